"""Every released name that has moved or been renamed, and where it is now. Paths start below `mafiazoo`.

A key or a value is `MODULE`, `MODULE:NAME` or `MODULE:CLASS.MEMBER`. A renamed member is also accepted
as a keyword of its class's constructor.
"""

# A `Game` was a `Table`, and now holds one.
_TABLE_MEMBERS = (
    "add", "agenda", "ask", "assign", "call_probe", "consult", "disclose", "doomed", "emit", "expiry",
    "explain", "find", "finish", "get", "has_trait", "intents", "lot", "mark", "marked", "notify", "push",
    "reveal", "show", "speak", "spend", "tell_finding", "then", "unannounced", "unmark", "visits",
    "with_trait",
)  # fmt: skip

ALIASES = {
    # rules
    "rules.baseline": "rules.analysis.baseline",
    "rules.core:talk": "rules.mechanics.talk",
    "rules.core:voting": "rules.mechanics.voting",
    "rules.core:Part": "rules.core.declarations:Declaration",
    "rules.core.dealing:census": "rules.core.dealing:options_from_deal",
    "rules.core.declarations:Part": "rules.core.declarations:Declaration",
    "rules.core.declarations:Role.parts": "rules.core.declarations:Role.declarations",
    "rules.core.parts": "rules.core.declarations",
    "rules.core.ruleset:Rules.parts": "rules.core.ruleset:Rules.declarations",
    "rules.core.ruleset:Rules.screens": "rules.core.ruleset:Rules.night_filters",
    "rules.core.ruleset:Ruleset.census": "rules.core.ruleset:Ruleset.options_from_deal",
    "rules.core.table:Table.find": "rules.core.table:Table.tell_finding",
    "rules.core.table:Table.lot": "rules.core.table:Table.rng",
    "rules.core.handbook": "rules.text.handbook",
    "rules.core.legality": "rules.text.legality",
    "rules.core.names": "rules.text.names",
    "rules.core.narration": "rules.text.narration",
    "rules.core.notation": "rules.text.notation",
    "rules.core.suspicion": "rules.analysis.suspicion",
    "rules.core.talk": "rules.mechanics.talk",
    "rules.core.voting": "rules.mechanics.voting",
    "rules.deals": "rules.analysis.deals",
    "rules.documents": "rules.text.documents",
    "rules.facts": "rules.analysis.facts",
    **{f"rules.game:Game.{name}": f"rules.game:Game.table.{name}" for name in _TABLE_MEMBERS},
    # the games
    # envs
    "envs.features": "envs.encoding.features",
    "envs.layout": "envs.encoding.layout",
    "envs.single:play_agent": "envs.bots:play_agent",
    "envs.tokens": "envs.encoding.tokens",
    "envs.truth": "envs.encoding.truth",
    # prompts
    # agents
    "agents.network": "agents.policy.network",
    "agents.policy.network:Wiring": "agents.policy.wiring:Wiring",
    # evals
    "evals.asking": "evals.play.asking",
    "evals.fitting:TABLES": "evals.fitting.bayes:TABLES",
    "evals.fitting:fit": "evals.fitting.bayes:fit",
    "evals.fitting:main": "evals.fitting.bayes:main",
    "evals.forks": "evals.play.forks",
    "evals.inspection": "evals.play.inspection",
    "evals.match": "evals.play.match",
    "evals.players": "evals.play.players",
    "evals.processes": "evals.play.processes",
    "evals.redaction": "evals.records.redaction",
    "evals.simulation": "evals.play.simulation",
    # app
}
