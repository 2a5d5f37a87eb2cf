"""Rewrites a sentence's idioms in the plain forms that the other patterns know.

Each entry is a pattern over the sentence's line, and the words that take its place. To save time, it is
tried only if the sentence has one of the words between its backticks.
"""

import re

from .patterns import phrase

_RHETORICAL = {
    r"am i the `only` one (?:who|that) (?:thinks|finds)": "i think",
    r"(?:does )?(?:anyone|anybody) `else` (?:think|find|feel like)": "i think",
    r"(?:`how` about we|can we `please`|`why` (?:do not we|not))(?= {OUST}{AT} {NAME})": "let us",
}
"""These make a statement of a question."""

_CLAIMS = {
    r"(`am`) , (?:(?:in fact|of course|however|after all|you see|as i said|i assure you|i swear) )?,": r"\1",
    r"i (?:`m`|`happen` to be|`stand` (?:before you|here) as|am `nothing` (?:more than|but))": "i am",
    r"i `possess|have|hold` the (?:role|powers?|ability) of(?= {THE}{ROLE})": "i am",
    r"i (?:was|have been) `given|assigned`(?: the role of)?(?= {THE}{ROLE})": "i am",
    r"i `got|rolled`(?= {ROLE}$)|i (?:am the one `who` is|who am)(?= {THE}{ROLE})": "i am",
    r"i (?:have )?(?:`said|told`(?: you)?|keep `saying`) (?:that )?i am": "i am",
    r"my (?:`role` is that of|(?:true |real )?`identity` is)": "i am",
    r"i `may` (?:only )?be(?= (?:a|an) (?:mere|simple|humble|plain|ordinary) GOOD)": "i am",
    r"i `am` your(?= {THE}GOOD)": "i am the",
    r"i `am` (?:a|an|the) (?!fake|false|next|dead|supposed|alleged)[a-z]+ (GOOD\d+)$": r"i am \1",
    r"(?:i `am`|my `name` is) {NAME} , {THE}({ROLE})(?=$| , | and )": r"i am \1",
    r"^`i` , {THE}({ROLE}) ,": r"i am \1 , i",
    r"^`being` {THE}(GOOD\d+)(?= , i| i)": r"i am \1",
    r"^(?:this is )?{THE}({ROLE}) (?:`speaking|reporting`(?: in)?|`claim`(?: :|$))": r"i am \1 ,",
    r"^(GOOD\d+) (`result|report|check`)(?= : {NAME} (?:is|was|=|[A-Z]))": r"i am \1 , \2",
    r"^(?:yeah |yes )?`sure|right` (?:, )?i(?= am {THE}{KILLER} )": "suppose i",
    r"i am {THE}{ROLE} (?:, )?(?:`jk|kidding|joking`|`or` am i)": "i am joking",
    r"(?:^|speaking )as {THE}{ROLE} `would|will|should`": "as others do",
}
_CHECKS = {
    r"`when` i {CHECKED} ({NAME})": r"i checked \1 ,",
    r"i `chose|decided` to (?:divine|check|investigate|inspect)": "i checked",
    r"i `used` my (?:\S+ )?(?:ability|powers?|{RESULT})(?: last night)? on": "i checked",
    r"i `did|ran|made|performed|conducted` (?:a|an|my) (?:\S+ )?{RESULT} on": "i checked",
    r"my {RESULT} `target`(?: last night)? (?:was|is)": "i checked",
    r"my `first|second|third|last|next`(?: {RESULT})? was(?= {NAME} )": "i checked",
    r"(`n0|n1|n2|n3|n4`) ({NAME}) ({ROLE})": r", \1 : \2 = \3",
    r"(?:^|i )`looked` at(?= {NAME} (?:last night|{NIGHT}))": "i checked",
    r"({CHECKED} {NAME}) 's `role|card|soul|heart|identity|alignment`": r"\1",
    r"(i {CHECKED} ({NAME})(?: last night)? ,) `who`": r"\1 \2",
    r"(?:, )?`confirming|finding|revealing` (him|her|them|{NAME})(?= (?:as|to be) {THE}[A-Z])": r", \1",
    r"({RESULT} `:` {NAME}) [,—](?= {THE}[A-Z])": r"\1 =",
    r"(?:my (?:`crystal` ball|`ability|power|powers`)|`stars|spirit|spirits`)(?= {FEW}{SHOWED})": "my vision",
}
_HEARSAY = {
    r"^((?:\S+ ){2,8}?), (?:or )?(?:{NAME}|he|she|they) `say|says|claim|claims`$": r"people say \1",
    r"^((?:\S+ ){2,8}?), (?:`says|claims`|`according` to) {NAME}$": r"people say \1",
    r"`according` to ({NAME}|the GOOD\d+)(?: 's \S+)?(?: ,)?": r"\1 says",
    r"i (?:have )?`heard`(?! {NAME} (?:too|,))|`apparently|supposedly|allegedly`(?: ,)?": "people say",
    r"let us `say|assume`(?! we {OUST} )|^assume|^say(?= \S+ (?:am|is|was|were) )": "suppose",
    r"^`should`(?= {NAME} (?:be|flip|turn|come) )": "if",
    r"^(?:`hypothetically`|in `theory`)(?: speaking)?(?: ,)?": "suppose",
}
_VOTES = {
    r"(?:i (?:see|have)|there is) no `reason|need` to|i `refuse` to": "i will not",
    r"i `would` (not|never)(?= (?:{OUST}{AT}|trust) {NAME})": r"i will \1",
    r"i am `against`(?= {OUSTING} )": "i am not",
    r"""{OUSTING}{AT} ({NAME})(?: out| today)* (?:is|would be|will be|seems|feels) (?:\S+ ){0,3}?(?<! not )
    (?:`mistake|waste|wrong|unfair`|`bad` idea)""": r"do not vote \1",
    r"{OUSTING}{AT} ({NAME}) (?:\S+ ){0,2}`help|helps` the {KILLER}": r"do not vote \1",
    r"keep ({NAME}) `alive`": r"do not vote \1",
    r"(vote|switching) `from` {NAME} to": r"\1 to",
    r"my `votes`(?= on {NAME})": "my vote is",
    r"(?:^|i am )`switching` to(?= {NAME})|(?:`join` me in|we `should` be) {OUSTING}": "let us vote",
    r"^(?:`votes|pile|everyone` on|`locking` in) ({NAME})(?=$| please| today| now)": r"i vote \1",
    r"^({NAME}) `it` is$": r"i vote \1",
    r"`send|string` ({NAME}) (?:home|up|packing)": r"vote \1",
    r"`time` for ({NAME}) to go": r"i vote \1",
    r"i (?:call|am calling|vote) for ({NAME}) 's `execution|elimination|removal|exile|lynch`": r"i vote \1",
    r"({NAME}) (?:is|should be) the `one` (?:we|to) {OUST}": r"i vote \1",
    r"({NAME}) is (?:the|our) `best|right|safest|obvious` (?:lynch|vote|elimination|execution)": r"i vote \1",
}
_OPINIONS = {
    r"(?:there is )?no `way|chance`(?: that)?(?= {NAME}| it is)|i `disagree` that": "i do not think",
    r"i `doubt`(?= it is {NAME})": "i do not think",
    r"({NAME}) did `it`$": r"it is \1",
    r"""({NAME}) (?:says|said|claims|claimed) (?:he|she|they|to|{ROLE}) (?:\S+ ){0,6}
    but i do not `buy|believe` it""": r"i do not believe \1",
    r"({ROLE}) `lean|read|vibe|vibes` (?:on|from|off) ({NAME})": r"\2 seems \1",
    r"(?:bad|weird|sus|strange|shady) `vibe|vibes` (?:on|from|off) ({NAME})": r", i suspect \1",
    r"`nothing` (?:sus|suspicious) about ({NAME})": r"\1 is not suspicious",
    r"`stop|quit` (?:accusing|blaming|suspecting|attacking|voting){AT} ({NAME})": r"leave \1 alone",
    r"`makes` (?:him|her|them)(?= {THE}GOOD\d+(?:$| ,| possible))": ", they are",
    r"am `leaning` towards ({NAME}) being(?= {THE}{ROLE})": r"think \1 is",
    r"do not be `fooled` by": "i do not trust",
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
    r"(i `am` {THE}GOOD\d+) (?:,|and) not(?= {THE}{KILLER})": r"\1 , i am not",
    r"({NAME}) , `who`(?: (?:we|i) (?:know|think))?(?= is {THE}[A-Z])": r"\1 , \1",
}
_KEY = re.compile("`([^`]+)`")
IDIOMS = [
    (
        frozenset("|".join(_KEY.findall(source)).split("|")),
        phrase(_KEY.sub(r"(?:\1)", source)),
        f" {plain}",
        source in _RHETORICAL,
    )
    for table in (_RHETORICAL, _CLAIMS, _CHECKS, _HEARSAY, _VOTES, _OPINIONS, _LEFT_OUT)
    for source, plain in table.items()
]
_PLACES = {
    key: [place for place, (others, *_) in enumerate(IDIOMS) if key in others]
    for keys, *_ in IDIOMS
    for key in keys
}


def paraphrase(sentence: list[str], question: bool) -> tuple[list[str], bool]:
    """The sentence in plain forms, and whether it is still a question."""
    line = typed = f" {' '.join(sentence)} "
    for place in sorted({place for key in _PLACES.keys() & sentence for place in _PLACES[key]}):
        _, pattern, plain, rhetorical = IDIOMS[place]
        if pattern.search(line):
            line, question = pattern.sub(plain, line), question and not rhetorical
    return sentence if line is typed else line.split(), question
