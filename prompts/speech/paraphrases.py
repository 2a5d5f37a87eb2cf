"""Rewrites a sentence's idioms in the plain forms that the other patterns know.

Each entry is a phrase of a `Phrasebook`, and the words that take its place.
"""

from .patterns import Phrasebook

_RHETORICAL = {
    r"am i the `only` one (?:who|that) (?:thinks|finds)": "i think",
    r"(?:does )?(?:anyone|anybody) `else` (?:think|find|feel like)": "i think",
    r"(?:`how` about we|can we `please`|`why` (?:do not we|not))(?= {OUST}{AT} {NAME})": "let us",
    r"can we (?:please )?`not`(?= {OUST}{AT} {NAME})": "let us not",
    r"(?:and )?`guess` what$": ",",
    r"do `not` you (?:think|agree|find)": "i think",
    r"^(?:did|have) you `forget|forgotten`(?: that)?(?= i )": ",",
}
"""These make a statement of a question."""

_LOST_COMMAS = {
    r"""^({NAME})(?= `as` {THE}{ROLE} i | `to` (?!me |us |be )[a-z]+ (?:our|the|us) | `stick|listen` (?:with
    |to) | `trust|believe|join` (?:me|my|us) )""": r"\1 ,",
    r"^{NAME}(?= `voting` {NAME} (?:is|seems) (?:our|the) best )": "",
    r"^(i (?:have )?`checked|divined|investigated` you) (?:, )?({NAME})(?! 's)": r"\2 , \1",
    r"""({NAME} (?:'s [a-z]+ )?`is|seems|feels|looks` (?:(?:the |a )?{ROLE}|stable|solid|odd|genuine|fine
    |suspicious))(?= {NAME} (?:'s|is|seems) )""": r"\1 ,",
    r"""(i (?:have )?`checked|divined|investigated`) you (?:as )?({THE}{ROLE}) (?:, )?(?:CALLED )?
    ({NAME})(?! 's)""": r"\1 \3 as \2 ,",
    r"(i am {NAME})(?= {ROLE} `please` )": r"\1 ;",
    r"(as {THE}{ROLE})(?= `please` )": r"\1 ,",
}
"""Chat drops commas, and AIWolf's logs lose them all."""

_PREFACES = {
    r"""^(?:(?!(?:{NAME}|he|she|they|people|others|some|anyone|anybody|to|not|never|if|unless|whether|why
    |who|how|would|could) )\S+ |(?:would like|want|wish|have|need|time|important|crucial|best) to ){0,8}?
    (?:(?<!you )|(?<=hope you ))(?:`reveal|admit|confess`|(?:`say|share|report|insist|announce|declare|state`
    |`mention|believe|trust|understand`)(?: me)?(?!(?: that)? i am {THE}{KILLER}))
    (?: that)?(?= i am {THE}{ROLE}| i (?:have )?{CHECKED} | my {RESULT} (?:{SHOWED}|is) )""": ",",
    r"""`when` i (?:say|tell you)(?: that)?(?= i am {THE}GOOD)|(?:, )?`if` i may(?: ,)?(?! [a-z]+ (?:you
    |a) )""": ",",
    r"""(?:i (?:will|am) not|(?:careful )?not to|without) `reveal|revealing|disclose|mention`(?: that)?
    (?= i (?:am {THE}GOOD\d+|protected|saved|{CHECKED}))""": ",",
    r"i `too`(?= {CHECKED})": "i",
    r"""^as (?:i (?:have )?)?(?:previously |earlier )?`stated|said|mentioned`(?: before| earlier)?
    (?= i | my )""": ",",
}
"""What only announces the speaker's own claim or result."""

_CLAIMS = {
    r"""(?:it is )?time (?:for me to|i) (?:`come|came` (?:out|forward)|`claim|co`)(?: as)?
    (?= {THE}{ROLE})""": ", i am",
    r"""(?:it is|{OUST}{AT}|{OUSTING}{AT}|trust|protect) `me`(?: ,| —)? ((?:the|a|an|your) {THE}GOOD\d+)
    (?! 's| is| has| said| can| should| will)""": r"me , i am \1 ,",
    r"((?:the|a) {THE}GOOD\d+ is) `i`(?=$| ,| not)": r"\1 me ,",
    r"""(`if` you {OUST}{AT} me)(?: ,)? (?:you|we) (?:will |would )?(?:lose|be losing)(?= (?:the|a
    |your) {THE}GOOD\d+$)""": "i am",
    r"""(?:i have `no` (?:special )?(?:role|ability|powers?)|{NAME} `here`)(?: ,| —)?(?= an? {THE}GOOD\d+(?:$
    | ,))""": "i am",
    r"`makes` me(?= an? {THE}GOOD\d+ who)": ", i am",
    r"""(`am`) (?:, ,|(?:, )?(?:in fact|of course|however|after all|you see|as i said|i assure you|i swear
    |no more than)(?: ,)?)""": r"\1",
    r"i (?:`m`|`happen` to be|`stand` (?:before you|here) as|am `nothing` (?:more than|but))": "i am",
    r"i `possess|have|hold` the (?:role|powers?|ability) of(?= {THE}{ROLE})": "i am",
    r"i (?:was|have been) `given|assigned`(?: the role of)?(?= {THE}{ROLE})": "i am",
    r"i `got|rolled`(?= {ROLE}$)|i (?:am the one `who` is|who am)(?= {THE}{ROLE})": "i am",
    r"(?:like )?i (?:have )?(?:`said|told|stated`(?: you)?|keep `saying`) (?:that )?i am": "i am",
    r"my (?:`role` is that of|(?:true |real )?`identity` is)": "i am",
    r"i `may` (?:only )?be(?= (?:a|an) (?:mere|simple|humble|plain|ordinary) GOOD)": "i am",
    r"i `am` your(?= {THE}GOOD)": "i am the",
    r"""i `am` (?:a|an|the|another) (?:(?!fake|false|next|dead|supposed|alleged
    |one |[a-z]+ing |[a-z]{1,2} |the |who
    |not )[a-z]+ ){0,2}(GOOD\d+)(?=$| ,| [a-z]+ing | who | like | and | here )""": r"i am \1",
    r"^{ROLE} `co`(?= please| or | if | first)": "please claim ,",
    r"{ROLE} `co`(?= [a-z]{3,}es )": "that claim",
    r"(?:`per|by`|`according` to) my (GOOD\d+) [a-z]+(?=$| ,)": r", according to my \1 result",
    r"(?:one|a|the) ({THE}GOOD\d+) (?:, |— )?(?:and )?(?:that|it) is `me`": r"one , i am \1 ,",
    r"((?:for|against|at) `me`)(?: ,| —)? (the (?:only|real|true) GOOD\d+)(?=$| ,)": r"\1 , i am \2",
    r"^(?:yes |yeah )?i `was`(?= {THE}{ROLE}(?:$| ,))": "i am",
    r"my `co` is|^`hard` claim": "i am",
    r"""(?:i `am`|my `name` is) {NAME} (?:, |(?=an? |the )){THE}({ROLE})(?=$
    | , | and | of | here )""": r"i am \1",
    r"^`i` , {THE}({ROLE}) ,": r"i am \1 , i",
    r"i `stand|serve|speak` as(?= {THE}{ROLE})": "i am",
    r"i (?:hold|have) the ({ROLE}) `role`": r"i am \1",
    r"(?:`trust|believe`(?: in)? me(?: as| ,)?)(?= the (?:real |true )?GOOD\d+(?:$| ,))": "i am",
    r"""(i `am` (?:not|no) {THE}{ROLE})(?: [,—]| but)?(?= (?:only )?an? {THE}GOOD\d+(?:$
    | [a-z]+ing | who ))""": r"\1 , i am",
    r"do not {OUST}{AT} `your`(?: only| own)?(?= GOOD\d+$)": "i am the",
    r"^`being` {THE}(GOOD\d+)(?= , i| i)": r"i am \1",
    r"^(?:this is )?{THE}({ROLE}) (?:`speaking|reporting`(?: in)?|`claim`(?: :|$))": r"i am \1 ,",
    r"""^(GOOD\d+) (`result|report|check|record`)(?= (?:: (?:{NIGHT} )?{NAME} (?:is|was|came|=|[A-Z])|(?:for
    |on) {NAME} :))""": r"i am \1 , \2",
    r"""^(?:just |only )?(?:a|an) (?:`simple|humble|plain|mere|regular|ordinary` )(GOOD\d+)(?=$| ,| here
    | [a-z]+ing | tasked )""": r"i am \1",
    r"^(?:yeah |yes )?`sure|right` (?:, )?i(?= am {THE}{KILLER} )": "suppose i",
    r"i am {THE}{ROLE} (?:, )?(?:`jk|kidding|joking`|`or` am i)": "i am joking",
    r"(?:^|speaking )as {THE}{ROLE} (?:{NAME} )?`would|will|should`": "as others do",
    r"""(?:^|(?<=[,—] ))(?:`claiming`|`coming` out)(?: as| to be)? {THE}{ROLE}
    (?= (?!and |because |with |here |today |too |i |my )[a-z])""": "doing that",
}
_CHECKS = {
    r"`when` i {CHECKED} ({NAME})": r"i checked \1 ,",
    r"i `chose|decided` to (?:divine|check|investigate|inspect)": "i checked",
    r"i `used` my (GOOD\d+) (?:ability|powers?)(?: last night)? on": r"i am \1 , i checked",
    r"i `used` my (?:\S+ )?(?:ability|powers?|{RESULT})(?: last night)? on": "i checked",
    r"i (?:have )?`did|ran|made|performed|conducted` (?:a|an|my) (?:\S+ )?{RESULT} on": "i checked",
    r"my (?:{RESULT}|analysis)(?: last night)? `targeted`": "i checked",
    r"my {RESULT} `target`(?: last night)? (?:was|is)": "i checked",
    r"my `first|second|third|last|next`(?: {RESULT})? was(?= {NAME} )": "i checked",
    r"(`n0|n1|n2|n3|n4`) ({NAME}) ({ROLE})": r", \1 : \2 = \3",
    r"""(?:^|i )`looked` at(?= {NAME} (?:last night|{NIGHT}|and (?:he|she|they) (?:is|was
    |are) {THE}{ROLE}))""": "i checked",
    r"({CHECKED} {NAME}) 's `role|card|soul|heart|identity|alignment`": r"\1",
    r"""i (?:`gazed|peered|saw` into|`communed` with|`heard`(?= {NAME} 's (?:spirit|soul))) ({NAME})
    (?: 's \S+)?""": r"i checked \1",
    r"i (?:speak|spoke|talk|talked|commune|communed) (?:to|with) (?:the )?`spirits|dead`": "my vision is in",
    r"((?:{CHECKED}|{RESULT} on) )the `late|executed`(?= {NAME})": r"\1",
    r"(`n0|n1|n2|n3|n4`) target ({NAME}) (?:, )?result": r"\1 \2 =",
    r"({NAME}) is `my` (?:confirmed|divined|checked) ({ROLE})(?=$| ,)": r"i checked \1 , \1 is \2",
    r"""^(i (?:know|{CHECKED}) )`you` ((?:are|as) {THE}{ROLE})(?: ,)? ({NAME})(?=$| ,
    | because)""": r"\3 , \1you \2",
    r"(?:the|a) {RESULT} i `performed|did|made|got|received`|`matches` mine(?= :)": ", my result",
    r"^(?:my )?`target` :(?= {NAME}$)": "i checked",
    r"(i {CHECKED} )@(\d+) (?:first )?(?:, )?(?:and )?`then` @(\d+)": r"\1@\2+\3",
    r"({NAME})(?: ,)? (the {KILLER}) (?:that )?i `checked|divined`": r"\1 , i checked \1 , \1 is \2",
    r"(i {CHECKED} ({NAME})(?: last night)? ,) `who`": r"\1 \2",
    r"(?:, )?`confirming|finding|revealing` (him|her|them|{NAME})(?= (?:as|to be) {THE}[A-Z])": r", \1",
    r"""({NAME}) (?:is|was|had|has|got) `my` (?:GOOD\d+ )?({ROLE}) (?:{RESULT})
    |i `gave` ({NAME}) a ({ROLE}) {RESULT}""": r"i checked \1\3 , \1\3 is \2\4",
    r"({NAME}) (?:, )?`whom|who` i (?:have )?{CHECKED}(?= as| to be)": r"\1 , i checked \1",
    r"""({NAME} is {THE}{ROLE}) (?:that )?i `checked|divined|investigated`(?=$| last night| yesterday
    | today)""": r"\1 , i checked ,",
    r"""(i `checked|divined|investigated`) @(\d+) (?:yesterday|first|{NIGHT}) and @(\d+)(?: today
    | last night| {NIGHT})?(?= are| were| BOTH)""": r"\1 @\2+\3 , @\2+\3",
    r"i (?:have )?`found` (?:a|the) ({KILLER}) [,:—] (?:it is )?({NAME})$": r"\2 is \1",
    r"""({NAME}) 's (?:true )?`soul|spirit|alignment|identity|nature` (is|was)(?: that of)?
    (?= {THE}{ROLE})""": r"\1 \2",
    r"({NAME}) (?:, )?who was `executed|eliminated|lynched`(?: yesterday)?(?: ,)?(?= was {THE}{ROLE})": r"\1",
    r"({NAME}) was {CHECKED} as ({THE}{ROLE}) by `me`": r"i checked \1 , \1 is \2",
    r"({NAME}) is the `one` i {CHECKED}(?= as)": r"i checked \1",
    r"(i `checked|divined|investigated` ({NAME})) : (?:he|she|they) (?:is|are|was)": r"\1 , \2 is",
    r"""(`is|was`) an? (?:(?!fake|false|possible|potential|dead|supposed|alleged|un|[a-z]{1,2} |for |the |with
    |not )[a-z]+ ){1,2}({KILLER})$""": r"\1 \2",
    r"({RESULT} `:` {NAME}) [,—](?= {THE}[A-Z])": r"\1 =",
    r"""(?:my (?:`crystal` ball|`ability|power|powers|magic`|spiritual `insight`)|`stars|spirit|spirits`)
    (?= {FEW}
    (?:{SHOWED}|spoken))""": "my vision",
}
_HEARSAY = {
    r"^((?:\S+ ){2,8}?), (?:or )?(?:{NAME}|he|she|they) `say|says|claim|claims`$": r"people say \1",
    r"^((?:\S+ ){2,8}?), (?:`says|claims`|`according` to) {NAME}$": r"people say \1",
    r"^`per` ({NAME})(?= {NAME})": r"\1 says",
    r"`according` to ({NAME}|the GOOD\d+)(?: 's \S+)?(?: ,)?": r"\1 says",
    r"i (?:have )?`heard`(?! {NAME} (?:too|,))|`apparently|supposedly|allegedly`(?: ,)?": "people say",
    r"let us `say|assume`(?! we {OUST} )|^assume|^say(?= \S+ (?:am|is|was|were) )": "suppose",
    r"""(?:, )?as {NAME} (?:have |has )?(?:`pointed` out|`noted|mentioned|said`)(?=$| ,)""": "",
    r"""{NAME} (?:makes?|made|raises?|raised|brings up|brought up|has) (?:a |some )?
    (?:GOOD\d+|valid|fair|solid|great|strong) `point|points`""": "agreed",
    r"^`should`(?= {NAME} (?:be|flip|turn|come) )": "if",
    r"^(?:`hypothetically`|in `theory`)(?: speaking)?(?: ,)?": "suppose",
}
_VOTES = {
    r"(?:i (?:see|have)|there is) no `reason|need` to|i `refuse` to": "i will not",
    r"i `would` (not|never)(?= (?:{OUST}{AT}|trust) {NAME})": r"i will \1",
    r"i (?:am `against|opposed`(?: to)?|`oppose`|`disagree` with)(?= {OUSTING} )": "i am not",
    r"""(support|propose|favor|with) ({NAME}) (?:'s
    |for) `execution|elimination|removal|exile|lynch`""": r"\1 voting \2",
    r"`vote` with (?:me|us)(?= (?:for|on|against) {NAME})|`unite|rally`(?= against {NAME})": "please vote",
    r"(?:today 's|the|our) `vote` (?:should|must) (?:be|go to)(?= {NAME})|i `choose`(?= {NAME}$)": "i vote",
    r"({NAME}) (?:is|will be) (?:my|our) `choice|pick|target`(?=$| today| for today| ,)": r"i vote \1",
    r"""(?:{OUSTING}|a vote|^to (?:{OUST}|pursue)|pursuing|targeting){AT} ({NAME})(?: out| today)* (?:(?:is
    |would be|will be|seems|feels) (?:\S+ ){0,3}?(?<! not )
    (?:`mistake|waste|wrong|unfair|illogical|premature|error|fruitless|pointless|unwise`|`bad` idea)
    |makes no `sense`)""": r"do not vote \1",
    r"^{OUSTING}{AT} ({NAME}) (?:\S+ ){0,6}(?:is|seems|feels) (?:too )?`risky|hasty`$": r"do not vote \1",
    r"""({NAME}) (?:is|should be|must be) (?:our|the (?:only )?logical) `vote|target`(?=$| out
    | today)""": r"i vote \1",
    r"^({NAME}) `1`$": r"i vote \1",
    r"{OUSTING}{AT} ({NAME}) (?:\S+ ){0,2}`help|helps` the {KILLER}": r"do not vote \1",
    r"keep ({NAME}) `alive`": r"do not vote \1",
    r"(vote|switching) `from` {NAME} to": r"\1 to",
    r"my `votes`(?= on {NAME})": "my vote is",
    r"(?:^|i am )`switching` to(?= {NAME})|(?:`join` me in|we `should` be) {OUSTING}": "let us vote",
    r"^(?:`votes|pile|everyone` on|`locking` in) ({NAME})(?=$| please| today| now)": r"i vote \1",
    r"^({NAME}) (?:`it` is|`today`)$": r"i vote \1",
    r"(?:no|little) `choice` but to": ", we must",
    r"""(?:i am|i will) (?:`inclined|leaning` towards|`join` the vote (?:on|for|against))
    (?= {NAME} for )""": "i vote",
    r"`insist` on(?= {OUSTING} )": "am",
    r"^`stick` with {OUSTING}|(?:victory|hope|best chance) `lies` in {OUSTING}": ", let us vote",
    r"`cast|place` your vote(?= (?:for|on|against) {NAME})": "please vote",
    r"""({NAME}) 's `removal|execution|elimination|exile` is (?:logical|necessary|best
    |essential)""": r"i vote \1",
    r"""(?:`ganging|piling` (?:up )?on|(?:this|the) `pile|wagon|bandwagon`(?: on)? (?:on|against)) (?:poor )?
    ({NAME}) (?:feels|is|seems) (?:wrong|unfair|rushed|forced)""": r"do not vote \1",
    r"`send|string` ({NAME}) (?:home|up|packing)": r"vote \1",
    r"`=` my vote": ", you get my vote",
    r"(let us|we should) (?:`blast|nail|finish`|`do`(?= {NAME}$)|`go` (?:after|with|for))": r"\1 vote",
    r"({NAME}) (?:you )?(?:(?:is|are|should be) `next`|(?:is|are) going `down`)$": r"i vote \1",
    r"({NAME}) `hangs|dies|goes` (?:today|next|first)$|`give` ({NAME}) (?:a|our|my) vote": r"i vote \1\2",
    r"^`judge`(?= {NAME}(?:$| who| today))": "please vote",
    r"`time` for ({NAME}) to go": r"i vote \1",
    r"i (?:call|am calling|vote) for ({NAME}) 's `execution|elimination|removal|exile|lynch`": r"i vote \1",
    r"({NAME}) (?:is|should be) the `one` (?:we|to) {OUST}": r"i vote \1",
    r"({NAME}) is (?:the|our) `best|right|safest|obvious` (?:lynch|vote|elimination|execution)": r"i vote \1",
}
_OPINIONS = {
    r"not `buy|buying|believe` (?:it|that|this) (?:, )?({NAME})$": r"not believe \1",
    r"(?:there is )?no `way|chance`(?: that)?(?= {NAME}| it is)|i `disagree` that": "i do not think",
    r"i `doubt`(?= it is {NAME})": "i do not think",
    r"""({NAME}) (?:, )?(?:did `it`|admit `it`|`it` is you)$|^`it` is you (?:, )?({NAME})$""": r"it is \1\2",
    r"^`maybe` ({NAME})$|^({NAME}) (?:, )?i `think`$": r"it is \1\2",
    r"(is|are) ({KILLER}) `confirmed`$": r"\1 \2",
    r"({NAME} is) the `murder`$": r"\1 suspicious",
    r"""({NAME}) (?:says|said|claims|claimed) (?:he|she|they|to|{ROLE}) (?:\S+ ){0,6}
    but i do not `buy|believe` it""": r"i do not believe \1",
    r"({ROLE}) `lean|read|vibe|vibes` (?:on|from|off) ({NAME})": r"\2 seems \1",
    r"(?:bad|weird|sus|strange|shady) `vibe|vibes` (?:on|from|off) ({NAME})": r", i suspect \1",
    r"(?:there is|i see|we have) no (?:\S+ )?`evidence|case|proof` against ({NAME})": r"\1 is not suspicious",
    r"^(?:no (?:, )?)?`not` ({NAME})$": r"it is not \1",
    r"`nothing` (?:sus|suspicious) about ({NAME})": r"\1 is not suspicious",
    r"`stop|quit` (?:accusing|blaming|suspecting|attacking|voting){AT} ({NAME})": r"leave \1 alone",
    r"^(that|this) `makes` ({NAME}) ((?:the|a) {KILLER})$": r"\1 means \2 is \3",
    r"`makes|making` (?:him|her|them)(?={SEEMING})(?: seem| look)?": ", they seem",
    r"`makes|making` ({NAME})(?={SEEMING})(?: seem| look)?": r", \1 seems",
    r"(?:and|but) is(?= `almost|likely|confirmed|probably` {THE}{ROLE})": ", they are",
    r"i am `giving` ({NAME})(?= the benefit of the doubt)": r"\1 has",
    r"""i `find` ({NAME})(?! 's)(?: to be)?(?= (?:the |a |most |more )*(?:credible|trustworthy|genuine
    |believable))""": r"\1 is",
    r"a (?:\S+ )?point in (their|his|her|{NAME} 's) `favor|favour`": r"\1 credibility",
    r"i am not `convinced` (?:that )?((?:{NAME}|he|she|they) (?:is|are))(?= {THE}{KILLER})": r"\1 not",
    r"""(`suspicious|wary|cautious|uneasy` (?:of|about)|`watching|suspect`|`eye|eyes` on|`attention` to)
    (?: (?!like )[a-z]+){1,12}(?: ,| :| —)? (?:like |(?<=[:—] ))({NAME})(?! 's)""": r"\1 \2",
    r"(?:watching|eyes? on) (?:those|these|you) `two|three`": r"watching BOTH",
    r"(?:`those|these`) (?:two|three)(?= are| have| stand)|`BOTH` of (?:them|you)": "BOTH",
    r"am `leaning` towards ({NAME}) being(?= {THE}{ROLE})": r"think \1 is",
    r"(?:his|her|their) `buddy|partner|teammate|accomplice` ({NAME})(?! 's)": r"\1 , i suspect \1",
    r"""({NAME} are) (?:the `team`|`partners|teammates|teaming`|(?:in it )?`together`
    |in `cahoots`)$""": r"\1 suspicious",
    r"""(?:`trusting|supporting|backing|believing|following`)(?: in)? ({NAME})(?: 's \S+)?(?: as {THE}{ROLE}
    | here)?
    (?: (?:is|seems|feels|might be|would be) (?:the )?(?:wise|crucial|key|sensible|best|right|safe
    |reasonable|logical
    |smart)| makes (?:the most )?sense| fits)""": r", i trust \1",
    r"""({NAME}(?: 's (?:\S+ )?\S+)?) is (?:`something|someone|one`) (?:that )?i (trust|suspect
    |believe)""": r"i \2 \1",
    r"({NAME}) is my (?:best|top|main|prime) `guess|bet`": r"i suspect \1",
    r"""not `trust|believe` (?:such |this |the |a )+(?:\S+ ){0,3}(?:claim|{RESULT}) (?:from|by)
    (?= {NAME})""": "not trust",
    r"(?:`find|catch|expose|identify|hunt`) (?:a|the) {KILLER}(?=$| ,)": "win",
    r"({NAME}) is (?:our|the) `real|true|confirmed` (?:guid[a-z]+|leader|star|source|ally)": r"i trust \1 ,",
    r"`screams|smells` (?:of |like )?{KILLER}": "is suspicious",
    r"(i am {THE}{KILLER} (?:, )?but (?:i know )?i am `not`)(?=$| ,)": r"\1 lying",
    r"^`look` at ({NAME}) (?:tomorrow|next)$": r"i suspect \1",
    r"(?:do|let us) not be `fooled|swayed|misled|deceived` by": "i do not trust",
    r"""(?:focus|focusing) on ({NAME}) as (?:a|the) (?:\S+ )?`threat`
    |the `threat` ({NAME}) poses""": r"\1\2 is suspicious",
    r"""`with` ({NAME}) (?:cleared|(?:divined|confirmed|checked|proven) (?:as )?GOOD\d+)(?= [a-z@,])
    (?! by)""": r"\1 is cleared ,",
    r"(?:`why` (?:should|would) (?:i|we)|no `reason` to) (?:doubt|suspect)(?= {NAME})": "i trust",
    r"""(?:not `make`|(?:is|seems|feels) `unfair|wrong|premature` to (?:suspect|accuse|blame|call)) ({NAME})
    (?: {THE}{KILLER}|(?= for | because |$))""": r", \1 is not suspicious ,",
    r"(?:i find )?({NAME}) (?:'s \S+ )?(?:is )?`hard|difficult` to (?:believe|trust)": r"i do not trust \1",
    r"is (?:`anything` but|`far` from)": "is not",
    r"`does` not (?:(?:seem|look|sound) like|strike me as)": "seems not",
    r"({NAME} is) (?:on the `village`(?: 's)? (?:side|team)|one of `us`)": r"\1 on our side",
    r"(?:something|it) is not `right` (?:with|about) ({NAME})": r"\1 is suspicious",
    r"(`believe|trust|suspect|onto|vote|voting`) you (?:, )?({NAME})$": r"\1 \2",
    r"`trust` (?:everyone|everybody) (?:except|but)(?= {NAME})": "do not trust",
}
_LEFT_OUT = {
    r"@([\d+]+) ((?:is|seems|looks) (?:\S+ ){1,3}?)(?:, |and ){0,2}`so` (?:is|does) @([\d+]+)": r"@\1+\3 \2",
    r"@([\d+]+) ((?:is|seems|looks) (?:\S+ ){1,3}?)(?:, |and ){1,2}@([\d+]+) (?:is )?`too`$": r"@\1+\3 \2",
    r"({NAME} is `not` ({THE}{ROLE})) (?:[,;—] |but ){0,2}({NAME}) is$": r"\1 , \3 is \2",
    r"(i am `not` ({THE}{KILLER})) (?:[,;—] |but ){0,2}({NAME}) is$": r"\1 , \3 is \2",
    r"(it is `not` (?:{NAME}|me))(?= it is )": r"\1 ,",
    r"^(?:`you` are|`your`|`stop`) ({THE}(?:{KILLER}|lying|sus|suspicious)) ({NAME})$": r"\2 is \1",
    r"(i (`trust|suspect`) {NAME}) (?:, |and |but )?not ({NAME})$": r"\1 , i do not \2 \3",
    r"(i `am` {THE}GOOD\d+)(?: ,| and)? not(?= {THE}{KILLER})": r"\1 , i am not",
    r"({NAME}) , `who`(?: (?:we|i) (?:know|think))?(?= is {THE}[A-Z])": r"\1 , \1",
}
_TABLES = _RHETORICAL, _LOST_COMMAS, _PREFACES, _CLAIMS, _CHECKS, _HEARSAY, _VOTES, _OPINIONS, _LEFT_OUT
_IDIOMS = Phrasebook(
    {source: (f" {plain}", table is _RHETORICAL) for table in _TABLES for source, plain in table.items()}
)


def paraphrase(sentence: list[str], question: bool) -> tuple[list[str], bool]:
    """The sentence in plain forms, and whether it is still a question."""
    line = typed = f" {' '.join(sentence)} "
    for pattern, (plain, rhetorical) in _IDIOMS.likely(sentence):
        if pattern.search(line):
            line, question = pattern.sub(plain, line), question and not rhetorical
    return sentence if line is typed else line.split(), question
