"""Phrases in which speakers take sides, each with a weight: below zero if it is against the player."""

from .patterns import Phrasebook

STANCES = Phrasebook({
    r"""(?:`suspect|suspecting|accuse|accusing|distrust|mistrust|doubted|blame|sus|fos|leaning`
    |`doubt`(?! {NAME} (?:is|are) )|not `listen` to|am `onto`|sus on|not `buying|buy`
    |`sus|suspicious|wary|skeptical|sceptical|doubtful` (?:[a-z]+ )?(?:of|about)
    |(?:`suspicion|suspicions|doubt|doubts|concern|concerns`) {FEW}
    (?:on|of|about|towards|is|are|regarding|with|to|around|upon)
    |(?:`suspect|suspects|pick|guess|bet|candidate|suspicious|list|money`|my `top` two) {FEW}
    (?:is|are|on|:|remains)|`lean|leaning` {FEW}(?:towards|on)
    |(?:evidence|everything|signs?|it|that) `point|points` (?:[a-z]+ )?(?:to|at)
    |`gut|instinct` (?:says|tells me|is)|(?:clear|strong) `evidence` against
    |(?:hard|harder|tough|difficult) (?:for (?:us|me) )?to `trust`)
    (?: that| either| how| the way| an| (?:[a-z]+ )?players like)? {WHOSE}""": -3.0,
    r"""(?:`watching|eyeing|pressuring|scrutinize|push|pushing`|`watch`(?= {NAME} (?:closely|carefully))
    |`eye|eyes`(?: is| are)? on|`looking` (?:hard|closely|hardest) at|am looking at
    |`worried|concerned|uneasy|nervous|cautious` (?:about|by|with|of)(?: (?:[a-z]+ )?players like)?
    |not `like`|`pressure`(?: on)?|am `questioning`|am `calling` out|bad `feeling` about
    |`close|closer` (?:watch|look) (?:on|at)|(?:going|coming) `back` to) {WHOSE}""": -1.4,
    r"that `leaves` {WHO}(?=$| as )(?<!\+\d)": -1.0,
    r"""(?:`focus` (?:is |remains |stays )?on|`focusing` on|`bothers` me (?:most |more )?is(?: that| how)?
    |`stands` out (?:to me )?is(?: that| how)?|`look` at|`watch|question|examine|target`|`attention` to
    |`curious` about) {WHOSE}""": -0.5,
    r"""(?:`trust`|trust in|(?:am|towards) `trusting`|`clearing|defend|spare`|`vouch` for|am `defending`
    |`stand` (?:by|with)|`side|siding|safe|safer|comfortable` with|`faith|confident|believe` in|`rule` out
    |GOOD\d+ (?:feeling )?`about`|the `credible|trustworthy|trusted`|(?:back|lay|get) `off`
    |`speak|stick` up for|me trust
    |trust (?:our|the) {FEW}[a-z]+|why `blame|suspect`) {WHOSE}""": 1.5,
    r"""(?:`believe|buy|back|support|accept|follow|heed`|`am` with) {WHOSE}
    (?: 's (?:\w+ )?(?:claim|results?|story|word|divination|testimony|stuff)(?! is)| on this| here| today
    | for now
    | for a second| at all| anymore|$)""": 1.5,
    r"""`leave` {WHO} (?:alone|be|out of)
    |(?P<left>{NAME})(?: is the (?:only )?one)? i `trust`(?! least| less| {NAME})""": 1.5,
    r"""{WHOSE} `'s` (?:\w+ )?(?:claim|{RESULT}|info|story|testimony|defen[cs]e
    |explanation)(?: as)?(?: {ROLE})? (?:is|are|was|were|ha(?:s|ve) been
    |seems?|rings?|looks?|sounds?|feels?|appears?) (?:more |most |looking |proven )?
    (?:true|valid|solid|right|correct|accurate|real|spot on|strong|stronger|consistent|sound|convincing
    |plausible)|we (?:must|should|need to|have to|got to) `protect|keep` (?P<left>{NAME})
    (?=$| (?:safe|alive|tonight) )""": 1.2,
    r"""(?:^|^and |^but |(?:think|guess|bet|say|sure|believe|maybe|feel|like|guys|know|you
    |feeling|convinced|certain|thinking|reckon|suspect) )`it` (?:is
    |must be|has to be|might be|could be|can not be|is got to be|was)
    (?: probably| either| not| between)? {WHO}(?=$| for sure| guys| i | then| too| because
    | as | or | right )""": -2.0,
    r"""i (?:`think|guess|say|bet|pick`|am `thinking`) {WHO}(?=$| first)
    |(?:^|think )(?P<left>{NAME})(?: `killed` {NAME}| is the `one`(?=$| i | guys)| i think$| `maybe`$
    | for `sure`$| is (?:the )?`top` of my list)""": -1.4,
})  # fmt: skip
