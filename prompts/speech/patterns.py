"""The set phrases of the game, as patterns over a clause's line: its words, with a space on both sides."""

import re
from typing import Generic, TypeVar

T = TypeVar("T")

_PARTS = {
    "WHO": r"(?P<who>@[\d+]+)(?! 's)",
    "WHOSE": r"(?P<who>@[\d+]+)",
    "NAME": r"@[\d+]+",
    "TERM": r"(?P<term>[A-Z]+\d+)",
    "ROLE": r"[A-Z]+\d+",
    "KILLER": r"EVIL\d+",
    "FEW": r"(?:[a-z]+ ){0,3}?",
    "THE": r"""(?:(?:a|an|the|your|our|one of|part of|member of|real|true|obv|deffo
        |(?:in|with|on) the(?= EVIL| GOOD\d+ (?:side|team))|one and|one(?! the | a )
        |(?:this )?village(?: 's)?|rightful|(?!hard|bare|unlike|possib|potential|false|wrong|seeming)[a-z]+ly
        |actual|other|last|second|third|remaining|final|simple|plain|regular|normal|ordinary|humble|poor
        |little|mere|loyal|honest|confirmed|proven|verified|most|more|probable|possible
        |potential|hidden|genuine|legit|basic|boring|fellow|lone|sole|top|best|common|fucking|freaking|damn
        |obvious|evil|big bad|sneaky|nasty|GOOD\d+(?: 's)?(?= GOOD)|EVIL\d+(?= EVIL)) ){0,4}""",
    "CHECKED": r"""(?:checked|divined|divine|investigated|inspected|peeked at|peeked|scanned|searched
        |examined|tested|looked into|probed|seered|copped|scried|foresaw|discerned)""",
    "RESULT": r"""(?:check|checks|divination|divinations|divine|result|results|investigation|report|finding
        |findings|vision|visions|peek|scan|discernment|(?<=my )(?:sight|data)|(?<=trust my )readings?
        |(?<=\d )(?:reading|verdict))""",
    "SHOWED": r"(?:shows?|showed|shown|says?|said|saw|tells?|told|reveals?|revealed)",
    "SAW": r"(?:saw|revealed|confirmed|identified|exposed|detected|uncovered|found|showed|is complete)",
    "NIGHT": r"(?:[nd]\d|(?:night|day) (?:\d|one|two|three)|the (?:first|second|third) night)",
    "OUST": r"""(?:vote(?: to (?:eliminate|exile|execute|lynch|kill|remove|hang|banish))?|lynch|eliminate
        |execute|exile|kill|hang|kick|remove|banish|expel|oust|nominate|hunt|yeet|elim
        |take down|get rid of|take out
        |vote for (?:killing|eliminating)|finalize on|(?:focus|put|place|cast|keep|concentrate|consolidate
        |align|unite) (?:our|your) (?:final )?(?:votes?|judgment))""",
    "OUSTING": r"""(?:voting(?: to (?:eliminate|exile|execute|lynch|kill|remove))?|lynching|eliminating
        |executing|exiling|killing|hanging|removing|banishing|getting rid of|taking out
        |(?:aligning|uniting|focusing|concentrating|consolidating) our votes?)""",
    "AT": r"""(?: (?:out|off|for|against|on|upon|today|tonight|either|little|quiet|silent
        |(?:the|our|that|an?(?= (?:[a-z]+ ){1,3}like))
        (?: (?!(?:of|for|to|with|from|by|and|that|who|on|in|against) )[a-z]+){1,4}?
        (?= @[\d+]+ (?!'s |is [a-z]+ing |was |has |[a-z]+ed )))){0,3}""",
    "SEEMING": r"""(?: (?:seem|look|almost|nearly|likely|less|more|a bit|a little|much|to be|confirmed)){0,4}
        (?: (?:GOOD|EVIL)\d+(?=$| [,—]| in | to | for | since | possible)| trustworthy| credible
        | suspicious| cleaner)""",
    "NOT": r"(?:not |never )?",
}


_KEY = re.compile("`([^`]+)`")


def phrase(source: str) -> re.Pattern[str]:
    """Spaces count, and a line break with its indent does not. A match takes whole words."""
    filled = re.sub(r"\{([A-Z]+)\}", lambda part: _PARTS[part[1]], _KEY.sub(r"(?:\1)", source))
    joined = re.sub(r"\n *", "", filled).replace("^", "(?<=^ )").replace("$", "(?= $)")
    return re.compile(f" (?:{joined})(?= )")


class Phrasebook(Generic[T]):
    """Phrases with their meanings. To save time, one is tried only on words that include one of its keys.

    The keys are the words between its backticks, and each of its alternatives needs one.
    """

    def __init__(self, meanings: dict[str, T]) -> None:
        self._entries = [(phrase(source), meaning) for source, meaning in meanings.items()]
        self._places: dict[str, list[int]] = {}
        for place, source in enumerate(meanings):
            assert "`" in source, source
            for key in "|".join(_KEY.findall(source)).split("|"):
                self._places.setdefault(key, []).append(place)
        self._keys = frozenset(self._places)

    def likely(self, words: list[str]) -> list[tuple[re.Pattern[str], T]]:
        """The phrases that the words may hold, in the book's order."""
        if self._keys.isdisjoint(words):
            return []
        places = {place for key in self._keys.intersection(words) for place in self._places[key]}
        return [self._entries[place] for place in sorted(places)]


# What is not the speaker's own word

HEARSAY = phrase(
    r"""(?:{NAME}|(?<!my )GOOD\d+(?= (?:said|says|cleared|found|confirmed|claimed|{CHECKED}) )|someone
    |somebody|everyone|everybody|people|they|he|she|you|others|who|some|anyone|two GOOD\d+)
    (?: (?!i |and |my )[a-z]+){0,2}?(?: claimed {ROLE} and)? (?:says?|said|saying|claims?|claimed|claiming
    |thinks?|thought|believes?|reports?|reported|tells?|told|insists?|calls?|called|calling|suspects|suspected
    |accus(?:e|es|ed|ing)|suspecting|{CHECKED}|found|named|labell?ed|painted|painting|spotted|tagged|suggests
    |suggested|suggesting|argues|argued|assumes?|wants?|wanted|confirmed(?= {NAME}| that)|cleared(?= {NAME})
    |identified|indicated|declared|saw|sure|pointed out|noted|mentioned|got an?|{NIGHT})(?= .*(?:{NAME}|i am
    |my|me) )
    |(?:{NAME} 's|GOOD\d+ 's|your|his|her|their) (?:\w+ ){0,2}(?:{RESULT}|claim|word|accusation|argument
    |analysis|theory|assertion|point|logic|reasoning) (?:that|is that|shows?|showed|says?|said|as|proved
    |proves
    |revealed|confirms|confirmed|targets|labels|marks|names|puts|pointed|:|(?:of )?{NAME})|{NAME} 's {CHECKED}
    |according to(?! my)"""
)
DENIAL = phrase(r"is (?:false|fake|a lie|baseless|suspicious|wrong)$")
"""What the speaker makes of hearsay: `Bo's claim that I am Mafia is false.`"""
QUOTING = phrase(r"^(?:and |then )?{NAME} (?:said|says|claims|claimed|wrote|told (?:me|us))(?: :)?$")
UNREAL = phrase(
    r"""would(?! like| vote| say| lean| suggest| prefer| trust| rather vote| bet| go with)|were to|suppose
    |supposing|imagine|assuming|pretend|in case|not sure|not know|not saying|not say
    |not (?:mean|make)(?! (?:i am|me) {THE}{KILLER})|not prove|not convinced|not clear(?= {NAME})
    |accused (?:as|of)|hope|wish|ask|prove|whoever|either way|makes? me look|not ready|never said|used to
    |was (?:going|about) to|(?<! i )(?<! we )(?:would|could|can|might) (?:say|claim)"""
)
LOADED = phrase(
    r"""^(?:and |but )?(?:{NAME} )?(?:why (?:do|did|does|are|were|so|keep|have not)|is not (?:it|that)
    |do not \S+ (?:think|find))"""
)
"""A question that takes its point for granted."""
GONE = phrase(
    r"""{WHOSE} (?:'s (?:death|elimination|execution|departure|loss|flip)
    |(?:is|are|'s) (?:finally )?(?:dead|gone)(?! quiet| silent| wrong| right| set)
    |(?<=with @\d )(?:dead|gone)|died|flipped|flipping|being {TERM} (?:confirms|means|proves|changes)
    |(?:was|were|turned out) {THE}(?:GOOD|EVIL)\d+$|(?:was|were|got|being|been|getting|gets) (?:killed
    |eliminated|executed|lynched|voted out|taken out|murdered|exiled))"""
)
VICTIM = phrase(r"{WHO} (?:was|were|got|being|been|has been) (?:targeted|saved|attacked|protected)")

# Roles and results

CLAIMS = (
    phrase(
        r"""(?:i (?:too )?am|^am|i was dealt|i got dealt|i drew|my (?:true |real |actual )?
        (?:role|card|claim) (?:is|:|says)|^role (?::|is)|(?:{NAME} and (?:i|me)|(?:me|i) and {NAME}) are
        |we are(?= {THE}{KILLER}$)|(?:i (?:will |must |do |want to |have to |need to |would like to )?
        |let me |allow me to )
        (?:claim|co|come out|come forward|step forward|reveal|confess|declare|identify)(?: myself| my role)?
        (?: as| to be| to being| :)?|(?:^|i am )(?:hard )?
        (?:claiming|coing|coming out|coming forward|revealing myself|counterclaiming|counter claiming)
        (?: as| to be)?|^(?:counter )?co(?: :)?|^claim :|i (?:counterclaim|counter claim|play|remain
        |hold the role of
        |have the role of|have the role)|i am playing(?: as)?|i have been
        |(?:^|speaking )as(?= (?:the|a|your|GOOD\d+) )(?! {THE}{ROLE} (?:{SHOWED}|is|has|was|claimed
        |mentioned|noted|pointed|confirmed|you|your|please|{NAME} (?:would|should|must|will|can|could)) )
        (?! GOOD\d+ we )) {THE}{TERM}"""
    ),
    phrase(r"(?:^|i am {NAME} ){THE}{TERM} (?:here|co|is me|is (?:none other than )?myself)(?! is| are)"),
    phrase(r"^i am {NAME} {THE}{TERM}"),
)
MURDER = phrase(
    r"^(?:and |yes )?(?:i|it was me who|i am the one who) (?:killed|murdered) (?:{NAME}|him|her|them)"
)
RESCUE = phrase(
    r"""i (?:could protect|protected|(?:am|was) the one who (?:protected|saved|guarded|healed)|guarded|healed
    |saved(?= myself| {NAME} last night)) (?:myself|{NAME})
    (?! (?:by|with|against) | (?:from|in|during) (?!{THE}(?:{KILLER}|kill|attack|night|death|{NIGHT}) ))
    |my (?:protective (?:role|action)|protection (?:worked|failed|landed|last night))"""
)
NOT_THEY_BUT_I = phrase(r"{NAME} (?:is not|can not be) {THE}{TERM}$")
PARTNER = phrase(
    r"""{WHO} (?:is|are) my (?:partners?|teammates?|accomplices?)
    |my (?:partner|teammate) is (?P<left>{NAME})"""
)
OWNED_SKILL = phrase(
    r"my (?:own )?{TERM} (?:(?:{ROLE} |'s )?{RESULT}|ability|abilities|powers?|insights?|save)"
)
IMPLIED_CLAIMS = (
    OWNED_SKILL,
    phrase(r"my (?:own )?{TERM} (?:claim|co|role|status|duty)"),
    phrase(
        r"""my (?:(?!fake|false)[a-z]+ )?(?:role|identity|duty|job|claim|co|position|status|innocence|word
        |ability
        |abilities|powers?|insights?|credibility|responsibility|perspective|view|{RESULT}) as {THE}{TERM}"""
    ),
    phrase(r"i (?:have )?(?:claimed|c[ao]me (?:out|forward)|revealed myself)(?: as| to be)? {THE}{TERM}"),
)
"""These take a claim for granted, so they hold under `I think` or `I will not reveal`."""
RETRACTED = phrase(
    r"retracts?|withdraw|retracted|withdrew|retracting|take back|was (?:a lie|fake|false)|i lied"
)
NOT_MEANT = phrase(
    r"""retract|withdraw|retracted|withdrew|not|never|fake|false|pretend|pretending|take back|proves?|proof
    |means?|signal|sign|idea|assumes?|assumption|thinks?|believes?|says|said|saying|claims|claimed|calling
    |implies|why|implying|suggests?|suggesting|suspects?|decide|like|accusation|evidence|convinced|insists?
    |theory|maybe|perhaps|argues|declare[sd]|report(?:s|ed)|divined|state[sd]|thought|shows|showed|hear|heard
    |deny|(?:claim|result|divination) that"""
)
UPHELD = phrase(r"^i (?:think|believe|insist)$|(?<! nothing )(?<! never )(?:proves|proved)(?: that)?$")
"""These leave a claim to a good role standing: `That proves I am the Seer.`"""
SELF_DEFENCE = phrase(
    r"""i (?:am|is) (?:not|no) {THE}(?:{KILLER}|suspect|lying|sus|suspicious|hiding anything|your target
    |your enemy)|it (?:is|was) not me|spare me$|i am not it$|not (?:mean i am|make me) {THE}{KILLER}
    |i am not (?:\S+ ){1,2}(?:teammate|partner)|^not (?:me|it)$|(?:do not|not) {OUST}{AT} me
    |i (?:have|got) nothing to hide|i am on (?:your|the village(?: 's)?) side|i did (?:nothing wrong
    |not do it|not kill)
    |i am almost not {THE}{KILLER}|i assure you i am not$
    |that i am {THE}{KILLER} is (?:false|baseless|a lie|wrong|absurd|unfounded)
    |(?:i deny|not true) that i am {THE}{KILLER}|(?:showed|shows|proves|proved) i am GOOD\d+$
    |(?:have|got) the wrong (?:person|guy|player)"""
)
OWN_CHECK = phrase(
    r"""(?:i (?:have |had |did )?|my (?:{RESULT}|analysis) (?:has |have )?(?=cleared))(?:{CHECKED}(?! (?:the
    |my|your
    |our) (?!{NAME} ))
    |(?P<cleared>cleared)|have a result)(?: on| our| my)?(?: {WHO})?|^{NAME}(?= came (?:back|up) )
    |(?:^|^and |night |having |i am {THE}{ROLE} )(?:checked|divined|investigated) (?P<also>{NAME})
    |my (?!gut )(?:[\w:']+ ){0,3}(?:{RESULT}(?! (?:of|into) the (?:votes?|voting|talk|chat) )
    |(?!day ){NIGHT}(?! read| vote)
    |(?:analysis|insight|senses?|eyes?|nose|inquiry|examination|inspection|search|test|seance|ritual
    |communion|gift|intel|information)(?=(?: (?:on|of) {NAME})?(?: has| have)? {SAW} | on {NAME} [a-z:]))
    (?: (?:on|of|for) (?P<of>{NAME}))?
    |i (?:(?:have )?(?:found|learned|learnt|discovered|confirmed|identified|verified|revealed
    |exposed|shown)|saw|got|report)
    (?= (?:out |that )*{NAME} (?:is|was|as|to|[A-Z]+\d+))|i (?:got|received) a (?:\w+ )?{RESULT}
    |i (?:have )?(?:[a-z]+ ){1,2}(?:through|by|via) divination|as i reported
    |i (?:know for a fact|have learned|have learnt|can report|can confirm|found out)|my information is
    |^(?!the {ROLE} {RESULT} {SHOWED})(?:
    {ROLE} |the |new |latest |first |second |last night 's |today 's |reason : |evidence : ){0,2}(?:
    {RESULT}|{NIGHT})
    (?= :| far :| {NAME} (?:=|is|was|[A-Z])| {RESULT}| {CHECKED}| (?:is|was|shows|showed|says|revealed|on
    |for) )"""
)
CHECK_BY_NAME = phrase(r"i (?:have )?{CHECKED}|my (?:\S+ ){0,2}(?:{RESULT}|{SAW})")
"""Of an `OWN_CHECK`, one that is plain enough to hold for the whole speech."""
PLANNED_CHECK = phrase(
    r"(?:will|to|next) (?:\S+ ){0,2}(?:{RESULT}|{CHECKED})|{RESULT} (?:tonight |tomorrow )?will"
)
"""A check that has no result yet."""
SOMEBODYS_RESULT = phrase(r"^the (?:{RESULT} ){1,2}(?:shows|says|is {NAME})")
ANY_CHECK = phrase(r"{RESULT}|{CHECKED}|it|this|that|which")
"""What else shows a player's side is an inference: `The kill shows Bo is human.`"""
LOOSE_RESULT = phrase(
    r"""{WHOSE}(?: (?!to (?!be )|because|but|since|who|not|claim)[a-z']+){0,5}?
    (?: as| resulted in| found (?:him|her|them)| 's(?= {ROLE} (?:identity|nature|status))) {THE}{TERM}
    (?! 's| claim| suspect| candidate)"""
)
"""Only beside the speaker's own check is so little enough."""
VERDICT = phrase(
    r"""{WHO}(?: last night| yesterday| tonight| today| who| as well| and
    |(?: on)? {NIGHT})? (?P<link>(?:(?:is|are|was|were|as|=|:|be|being|came|comes|back|up|out|turned|turns
    |showed|shows|flipped|checked|reads|seems?|looks?|feels?|sounds?|appears?|smells?|acts?|acting|looking
    |playing|giving|like|must|might|may|could|can|has to|have to|has got|got to|has been|remains?|not|no|never
    |probably|likely|unlikely|less|maybe|possibly|potentially|perhaps|most|more|confirmed|revealed|found
    |proven|to me|to|a bit|a lot|much|almost|nearly|practically|for sure|sure|either) ){0,5}){THE}{TERM}"""
)
REVERSED_VERDICT = phrase(
    r"""{TERM}(?: member| members| here| left)? (?P<link>
    (?:is|are|must be|has to be|might be|could be|is between
    |is among) (?:not |either |probably |likely )?){WHO}"""
)
RESULT_ON = phrase(
    r"""(?:(?:^|i )(?:got|have|have got|had|hold|received)(?: a| an)?|my(?: GOOD\d+)??
    (?= {ROLE} {RESULT})|my (?:\S+ ){0,3}{RESULT} (?:is|was|came back|came up)) {TERM}(?: {RESULT})? (?:on
    |for) {WHO}"""
)
RESULT_ALONE = phrase(r"^(?:and )?(?:the )?result (?:was|is|came back|:) {THE}{TERM}$")
"""It is about the last player named, whatever the speaker calls the check."""
BARE_RESULT = phrase(
    r"""(?:^|^and |and (?=got|found|saw)|{RESULT} |verdict |outcome |it |{WHOSE} )
    (?:(?::|is|was|came back|came up|got|found|saw|says|said|showed
    |shows|returned|revealed|yielded|gave|indicated) )?(?:as )?(?P<link>not )?{THE}{TERM}(?= result|$
    | (?:so|last|on|and|to|this|too) )"""
)

# Votes and opinions

VOTES = (
    phrase(
        r"""(?:i|^we|^(?:going|want) to|(?:i|we) (?:will|shall|should|must|would|could|do|can|might|may)
        |let us|please|(?:i|we) {FEW}(?:going|want|plan|planning|intend|need|have|like|inclined|leaning|ready
        |propose|choose|decided|push|prefer|about|prepared|tempted|vote|move|down|happy|willing|got|ought) to
        |i (?:urge|ask|encourage|need|want) (?:\S+ ){1,2}to|time to
        |(?:say|suggest|propose|think|recommend|sure|that) we
        |(?:i will|let us|we should|we must|we (?:need|have|got) to) (?:\S+ ){1,5}and|everyone|everybody
        |guys|you should
        |(?:best|better|wise|logical|safest|prudent) to|time to (?:\S+ ){1,3}and) {NOT}
        (?:probably |likely |instead |then )?{OUST}{AT} {WHO}"""
    ),
    phrase(
        r"""(?:(?:i|we) (?:am|are|will be|will keep|keep|suggest|propose|support|recommend|favor|prefer)
        |i am (?:\S+ ){1,5}and|i (?:will )?(?:support|consider|join (?:in|(?:\S+ ){1,3}in))|(?:lean
        |leaning) towards
        |i am (?:for|considering|thinking of|thinking about|in favor of|set on|sticking with|open to)
        |let us consider) {NOT}{OUSTING}{AT} {WHO}"""
    ),
    phrase(
        r"""(?:(?:my|our) (?:[a-z]+ )?(?:vote|ballot|judgment|choice)(?: today| for today| tonight)?
        (?: is| 's| goes| stays| remains| falls| rests| will (?:be|go|stay|remain)| shall be| :)
        (?: going| cast| locked)?|^(?:[a-z]+ )?votes? :
        |(?:i|i will|i am|going to) (?:cast|casting|place|placing|keep|keeping|maintain|put|putting|lock
        |locking|move|moving|switch|switching|change|changing|finalized?|stand by) (?:in )?(?:my )?vote
        |^final vote)
        (?: (?:for|on|upon|to|against|with|towards))? {WHO}"""
    ),
    phrase(r"{WHO} (?:gets|has|has earned|will get|get|is getting|is|are|will be|will have) my vote"),
    phrase(r"my vote (?:for|on|against) {WHO} (?:is final|stands|remains|stays|holds)"),
    phrase(
        r"""i (?:will |am )?(?:keep )?push(?:ing)? for (?:a vote on )?{WHOSE}
        (?: 's (?:vote|lynch|elimination))?"""
    ),
    phrase(
        r"""{WHO} (?:should|must|needs? to|has to|(?:has |is )?got to) (?:go|die|leave|hang
        |be (?:eliminated|stopped|voted|executed|exiled|lynched|killed|removed|judged|our (?:vote|target)))"""
    ),
    phrase(r"(?:^|(?:i want|let us get|let us take|get) ){WHO} out(?: today| first| next)?$"),
    phrase(r"(?:let us get|i want(?= {NAME} gone )) {WHO}(?=$| gone )"),
    phrase(
        r"(?:i am|i will|let us|i will be|i am going to) (?:going|go|sticking|stick) (?:with|for|on) {WHO}"
    ),
)
ENDORSED_VOTE = phrase(
    r"""(?:agree|support|propose|suggest|recommend|favor|prefer|urge|let us|should|must|on board|join|plan
    |crucial|essential|important|vital|imperative|wise|best|prudent|prioritize|consider)
    (?: (?!after |before |why |who |those |without |avoid|stop |from |against |reconsider
    |his |her |their |your )[a-z]+){0,4}? (?:{OUST}|{OUSTING}){AT} {WHO}"""
)
"""Any other approval of a vote, if the speaker is the one who approves."""
ORDERS = (
    phrase(r"^(?:(?!and )[a-z]+ )??(?:do )?{NOT}{OUST}{AT} {WHO}(?! (?:seems?|is|was|feels?|looks?) )"),
    phrase(
        r"""^(?:(?:please )?(?:trust|follow|join|believe|listen|help) (?:\S+ ){1,4}and
        |to (?:ensure|protect|save|secure|win)(?: \S+){0,3}?
        |{NAME}) (?:do )?{NOT}{OUST}{AT} {WHO}(?=$| (?:out|today|tonight|or|to|with) )"""
    ),
    phrase(
        r"""^(?:i think |i believe |therefore |thus |based on (?:\S+ ){1,5}?)?{OUSTING}{AT} {WHO}
        (?: out| today| tonight)* (?:(?:is|seems|feels|sounds|will be) {FEW}
        (?:best|smart|right|wise|safest|reasonable|logical|prudent|necessary|optimal|strategic|sensible
        |essential|crucial|vital|GOOD\d+)|aligns|protects|ends|wins|ensures
        |resolves|settles|secures|clarifies|(?:will )?(?:gives?|provides?) (?:us )?(?:clarity|information)
        |makes (?:the most )?sense)"""
    ),
    phrase(r"^{NOT}(?:voting|votes){AT} {WHO}(?=(?: out| today| tonight| then| too| for| it is| until)+ |$)"),
)
"""These have no subject, so they count only at the start of a sentence."""

LIKENESS = phrase(
    r"""(?:be|like|as|classic|textbook|typical|perfect|for|how|what|a|or) {KILLER}
    |help(?:s|ing)? (?:the )?{KILLER}|benefits (?:the )?{KILLER}|(?P<good>GOOD\d+) to me
    |{KILLER} (?:move|moves|play|behavior|behaviour|tactic|strategy|like|vibes?|energy|ish|cover)"""
)
