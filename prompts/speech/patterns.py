"""The set phrases of the game, as patterns over a clause's words."""

import re

_PARTS = {
    "WHO": r"(?P<who>@[\d+]+)(?! 's)",
    "WHOSE": r"(?P<who>@[\d+]+)",
    "NAME": r"@[\d+]+",
    "TERM": r"(?P<term>[A-Z]+\d+)",
    "KILLER": r"EVIL\d+",
    "THE": r"""(?:(?:a|an|the|your|our|one of the|one of|part of the|in the|with the|on the|member of the
    |real|true
        |only|one|actual|other|last|second|remaining|final|simple|plain|regular|normal|ordinary|humble|poor
        |little|mere
        |loyal|honest|confirmed|proven|verified|likely|most|more|probably|probable|possible|potential
        |hidden|genuine|legit
        |basic|boring|fellow|lone|sole|top|best|of|GOOD\d+(?= [A-Z])) ){0,4}""",
    "CHECKED": r"""(?:checked|divined|divine|investigated|inspected|peeked|peeked at|scanned|searched
    |examined|tested
        |looked into|probed|seered|copped)""",
    "RESULT": r"""(?:check|checks|divination|divinations|divine|result|results|investigation|report|finding
    |vision|peek|scan)""",
    "NIGHT": r"(?:[nd]\d|night \d)",
    "OUST": r"""(?:vote|votes|voting|lynch|lynching|eliminate|eliminating|execute|executing|exile|exiling
    |kill|killing
        |hang|hanging|kick|remove|removing|banish|get rid of|take out|vote to \w+|votes? for (?:killing
        |eliminating))""",
}


def _pattern(source: str) -> re.Pattern[str]:
    """Spaces count, and a line break with its indent does not. A match takes whole words."""
    filled = re.sub(r"\{([A-Z]+)\}", lambda part: _PARTS[part[1]], source)
    joined = re.sub(r"\n *", "", filled)
    return re.compile(f"(?<![^ ])(?:{joined})(?![^ ])")


CLAIMS = (
    _pattern(
        r"""(?:i am|am|i was dealt|i got dealt|i drew|my (?:true |real )?(?:role|card|claim) (?:is|:|says)
        |role :
        |i (?:will |must |do |want to |have to |would like to )?(?:claim|co|come out|reveal|confess
        |declare)(?: myself| my role)?(?: as| to be| to being| :)?
        |(?:^|i am )(?:hard )?(?:claiming|coming out|counterclaiming|counter claiming)(?: as| to be)?
        |^co(?: :)?|^claim(?: :)?
        |i (?:counterclaim|counter claim|play|hold the role of|have the role of|have the role)
        |i am playing(?: as)?
        |(?:^|speaking )as(?= (?:the|a|your) )|me being|my role as|you are looking at) {THE}{TERM}"""
    ),
    _pattern(r"(?:^|i am {NAME} ){THE}{TERM} (?:here|co|speaking|is me|that is me)(?! is| are)"),
    _pattern(r"^i am {NAME} {THE}{TERM}"),
    _pattern(r"my (?:own )?{TERM} (?:claim|co|result|results|check|role|report|ability)"),
)
RETRACTION = _pattern("retract|withdraw|retracted|withdrew|not|never|fake|false|pretend|pretending|take back")
SELF_DEFENCE = _pattern(
    r"""i (?:am|is) (?:not|no) {THE}(?:{KILLER}|suspect|lying|sus|suspicious|hiding anything|your target)
    |(?:it is|is|was) not me
    |^not me$|(?:do not|not) {OUST} (?:for |against )?me|i (?:have|got) nothing to hide|i am on your side
    |i did (?:nothing wrong|not do it|not kill)|you have the wrong (?:person|guy|player)"""
)

OWN_CHECK = _pattern(
    r"""i (?:have |had |did )?{CHECKED}(?: on)?(?: {WHO})?|(?:^|^and |night )(?:checked|divined
    |investigated) (?P<also>{NAME})
    |my (?:[\w:]+ ){0,3}(?:{RESULT}|{NIGHT})(?: (?:on|of|for) (?P<of>{NAME}))?|i (?:found|saw|learned
    |learnt|got|report|discovered)(?= (?:out |that )*{NAME} (?:is|was|as|to|[A-Z]+\d+))
    |i (?:know for a fact|have learned|have learnt|can report|can confirm|found out
    |have a result on (?P<on>{NAME}))
    |my information is
    |^(?:[A-Z]+\d+ |the |last night 's |today 's |reason : )?(?:{RESULT}|{NIGHT})(?= :| {NAME}| {RESULT}
    | {CHECKED}| (?:is|was|shows|showed|says|on|for))"""
)
VERDICT = _pattern(
    r"""{WHO}(?: last night| yesterday| tonight| today| who| as well)? (?P<link>(?:(?:is|are|was|were|as|=
    |:|be|being
    |came|comes|back|up|out|turned|turns|showed|shows|flipped|checked|reads|seems?|looks?|feels?|sounds?
    |appears?
    |smells?|acts?|acting|playing|like|must|might|may|could|can|has|have|got|been|remains?|not|no|never
    |probably|likely
    |unlikely|less|maybe|possibly|perhaps|most|more|confirmed|revealed|found|proven|to me|to|a bit|a lot
    |much|almost) ){0,5})
    {THE}{TERM}"""
)
REVERSED_VERDICT = _pattern(
    r"""{TERM}(?: member| members| here| left)? (?P<link>(?:is|are|must be|has to be|might be
    |could be) (?:not |either |probably |likely )?){WHO}"""
)
BARE_RESULT = _pattern(
    r"""(?:^|^and |{RESULT} |it )(?::|is|was|came back|came up|got|found|says|said|showed
    |shows)? ?(?:as )?(?P<link>not )?{THE}{TERM}(?: result)?$"""
)
HEARSAY = _pattern(
    r"""(?:{NAME}|someone|somebody|everyone|everybody|people|they|he|she|you|others|who|some
    |anyone)(?: (?!i )\w+){0,2}?
    [ ](?:says?|said|saying|claims?|claimed|claiming|thinks?|thought|believes?|reports?|reported|tells?
    |told|insists?|calls?|called
    |calling|accus(?:e|es|ed|ing)|suspects|suspected|suspecting|{CHECKED}|found|named|labell?ed|painted
    |painting|suggests|suggested|suggesting
    |argues|argued|assumes?|wants?|wanted|confirmed|cleared|declared|{NIGHT})(?= .*(?:{NAME}|i am))
    |(?:{NAME} 's|your|his|her|their) (?:\w+ ){0,2}(?:{RESULT}|claim|word|accusation|argument|theory
    |assertion|point)
    [ ](?:that|shows?|showed|says?|said|as|of|on|about|proved|proves|revealed|confirms|confirmed|{NAME})
    |according to"""
)
UNREAL = _pattern(
    r"""would(?! like| vote| say| lean| suggest| prefer| trust)
    |were to|suppose|supposing|imagine|assuming|pretend|what if|in case|wonder|not sure|not know
    |not saying
    |not say|not mean|not make|not prove|not convinced|hope|wish|ask|asked|asking|prove|whoever|either way"""
)

VOTES = (
    _pattern(
        r"""{OUST}(?: (?:out|off|for|against|on|to|is|goes|stays|remains|will be|will go|today|tonight
        |going|:|CALLED)){0,4} {WHO}"""
    ),
    _pattern(r"""(?:votes?|pick|choice|ballot|judgment|finalize) (?:\w+ ){0,2}(?:on|upon|to|is|:) {WHO}"""),
    _pattern(r"{WHO} (?:gets|has|will get|is getting|is|will have) my vote"),
    _pattern(
        r"""{WHO} (?:should|must|needs to|has to|got to|need to) (?:go|die|leave|hang|be (?:eliminated
        |voted|executed|exiled|lynched|killed|removed|next))"""
    ),
    _pattern(r"(?:^|(?:want|get|take|send) ){WHO} (?:out|gone|home)(?: today| first| next)?$"),
    _pattern(r"(?:i am|i will|let us|i will be) (?:going|go) (?:with|for|on) {WHO}"),
)
STANCES = (
    (
        -1.5,
        _pattern(
            r"""(?:suspect|suspecting|accuse|accusing|distrust|mistrust|doubt|sus|sus on|fos|(?:suspicious
            |wary|skeptical|sceptical) (?:of|about)
        |(?:suspicions?|doubts?|concerns?) (?:\w+ ){0,3}?(?:on|of|about|towards|is|are|regarding|with|to
        |around)
        |(?:suspects?|pick|guess|bet|candidate|suspicious|list|money)(?: \w+){0,3}? (?:is|are|on|:|remains)
        |lean(?:ing|s)?(?: \w+){0,2}? (?:towards|on|to)|leaning|(?:point|points
        |pointing)(?: \w+){0,2}? (?:to|at)) {WHOSE}"""
        ),
    ),
    (
        -1.0,
        _pattern(
            r"""(?:watching|eyeing|(?:eyes?)(?: is| are)? on|looking (?:hard |closely |hardest )?at
            |(?:worried|concerned|uneasy) (?:about|by)
        |pressure(?: on)?|pressuring|scrutinize|push|pushing|press|calling out|call out) {WHOSE}"""
        ),
    ),
    (
        -0.5,
        _pattern(
            r"""(?:focus on|focusing on|look at|watch|question|examine|investigate|closer look at
            |attention to) {WHOSE}"""
        ),
    ),
    (
        1.2,
        _pattern(
            r"""(?:trust|trusting|trust in|vouch for|defend|defending|stand by|stand with|side with
            |siding with|faith in|clear|rule out
        |good about|spare|back off|lay off|speak up for|stick up for) {WHOSE}"""
        ),
    ),
    (
        1.2,
        _pattern(
            r"""(?:believe|back|am with) {WHOSE}(?: 's (?:\w+ )?(?:claim|result|story)| on this| here
            | today| for now|$)(?! is)"""
        ),
    ),
    (1.2, _pattern(r"leave {WHO} (?:alone|be|out of)")),
    (
        -1.0,
        _pattern(
            r"""(?:^|^and |(?:think|guess|bet|say|sure|believe|maybe) )it (?:is|must be|has to be|might be
            |could be|is got to be)(?: probably| either| not)? {WHO}(?= *$| for sure| guys| i | then| too)"""
        ),
    ),
    (-1.0, _pattern(r"i (?:think|guess|say|bet) {WHO}$")),
)
