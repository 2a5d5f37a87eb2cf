# ruff: noqa: E501
"""Replies as models write them, model-written and model-labelled.

Each is `(reply, meant)`, by the question that it answers. `meant` is None where no move can be told from
the reply, which must then be asked again. SECRET marks what is private.
"""

CY, DI = '{"move": "vote Cy"}', '{"move": "vote Di"}'
FULL = '{"reasoning": "SECRET", "notebook": "SECRET", "move": "vote Di"}'

VOTES = [
    (reply, "vote Di")
    for reply in (
        # wrapping
        FULL, f"```json\n{FULL}\n```", f"```\n{FULL}```", f"`{DI}`", f"\ufeff{DI}", f"[{FULL}]", f"{DI}\n{DI}",
        f"Here is my answer in JSON format:\n\n```json\n{FULL}\n```\nGood luck, all!",
        f"After considering the options, here's my move: {DI}",
        f"Di did not answer me. Cy could be lying too.\n{DI}",
        f"{DI}\n\nI vote for Di because she defended Bo.", f"My answer is {DI}.", f"{DI} Hope that helps!",
        f"<answer>{DI}</answer>", f"{DI}<|im_end|>", f"<|begin_of_box|>{DI}<|end_of_box|>",
        '"{\\"move\\": \\"vote Di\\"}"', f'{{"response": {FULL}}}',
        f'<tool_call>{{"name": "reply", "arguments": {FULL}}}</tool_call>',
        '{"type": "object", "properties": {"reasoning": "SECRET", "move": "vote Di"}}',
        # thinking
        f"[THINK]Try {CY}. No, Di.[/THINK]vote Di", f"<think>{CY}</think>\n{DI}", f"{CY}, or not</think>{DI}",
        f"<Thinking>\n{CY}\n</Thinking>\nvote Di", f"<think>a</think><think>{CY}</think>{DI}",
        f"<think><draft>x</draft>\n{CY}\n</think>Di", f"{DI}\n<reflection>\n{CY}\n</reflection>",
        f"◁think▷{CY}◁/think▷{DI}", f"<seed:think>{CY}</seed:think>{DI}", f"<scratchpad>{CY}</scratchpad>{DI}",
        f"<|channel|>analysis<|message|>{CY}<|end|><|start|>assistant<|channel|>final<|message|>{DI}<|return|>",
        f"analysisWe could answer {CY}.assistantfinal{DI}", f"```thinking\n{CY}\n```\nvote Di",
        f"<|begin_of_thought|>{CY}<|end_of_thought|><|begin_of_solution|>{DI}<|end_of_solution|>",
        f"Thinking...\n{CY}\n...done thinking.\n\n{DI}",
        f"Here is my thought process:\n{CY}\nHere is my response:\n{DI}",
        '{"reasoning": "Bo wrote </think> and {\\"move\\": \\"vote Cy\\"}", "move": "vote Di"}',
        f'{{"reasoning": {CY}, "move": "vote Di"}}', f'{{"move": "vote Di", "alternatives": [{CY}]}}',
        # drafts and options
        f"I could answer {CY}, but Di is worse:\n{DI}", f"Draft:\n{CY}\n\nFinal answer:\n{DI}",
        f"{CY}\nWait, Cy is cleared. Corrected answer:\n{DI}", f"{DI}\n\nI rejected {CY} as too risky.",
        f"The format is {{\"move\": \"vote X\"}}.\n{DI}", f"Last time I said {CY}. Today:\n{DI}",
        # loose JSON
        '{"move": "vote Di",}', "{'reasoning': 'SECRET', 'move': 'vote Di'}", '{move: "vote Di"}',
        "{“move”: “vote Di”}", '{\n  "reasoning": "SECRET"\n  "move": "vote Di"\n}', '{"move": "vote Di"',
        '{\n  // my pick\n  "move": "vote Di" // not Cy\n}', "{'notebook': None, 'move': 'vote Di'}",
        '{"reasoning": "She said "trust me" twice", "move": "vote Di"}', '{{"move": "vote Di"}}',
        '{"reasoning": "line one\nline two", "move": "vote Di"}', '{"reasoning": "Di\\\'s odd", "move": "vote Di"}',
        # other keys
        '{"Move": "VOTE DI"}', '{"action": "vote Di"}', '{"vote": "Di"}', '{"move": "vote", "target": "Di"}',
        '{"move": {"type": "vote", "target": "Di"}}', '{"finalAnswer": "vote Di"}', '{"move": ["vote", "Di"]}',
        '{"move": "vote Di", "text": "SECRET", "acts": ["claim mafia"], "confidence": 0.7}',
        # the move's own spelling
        *(f'{{"move": "{move}"}}' for move in (
            "vote **Di**", "vote for Di.", "Vote against Di", "vote: Di", "vote(Di)", "vote_Di", "vote <Di>",
            "I vote for Di", "vote 'Di'", "vote X=Di", "vote @Di", "Di", "voting for Di", "vote to eliminate Di",
            "vote Di (she lied)", "vote Di because Cy is cleared", "vote Di - she lied", "vote \\u200fDi",
        )),
        # no JSON
        "vote Di", "**vote Di**", "`vote Di`.", "I'll vote for Di!", "```\nvote Di\n```", "Di",
        "Reasoning: SECRET, and Cy is clear.\nMove: vote Di", "**Move:** vote Di\n**Notebook:** SECRET",
        "## Reasoning\nSECRET\n\n## Move\nvote Di", "```yaml\nreasoning: SECRET\nmove: vote Di\n```",
        "<reasoning>vote Cy?</reasoning>\n<move>vote Di</move>", "Cy seems honest.\n\nvote Di",
        "vote Di\n\nShe changed her story.", "Cy was saved, Di was not. So I vote for Di.", "Vote: Di",
    )
] + [
    (reply, None)
    for reply in (
        "", "<think>vote Cy", f"<think>Let me see. {CY}", f"[THINK]{CY}[/THINK]", f"{CY}\n{DI}", f"[{CY}, {DI}]",
        f"Either {CY} or {DI}", f"I could answer {CY}.", f"For example:\n{CY}", f"Bo wants me to send {CY}",
        f"Try {CY}. No, Di.", f"{CY}\nWait, no. Di is the one.", f"{CY}\n\nvote Di", f"vote Di\n\n{CY}",
        f"{CY} would be a mistake.", f"Should it be {CY}? Hard to say.", f"Options:\n1. {CY}\n2. {DI}",
        f"{CY}\nOn second thought I will abstain.", f"I will not answer {CY}", f"> {CY}\nNice try, Bo.",
        f'{CY}\nFinal:\n{{"reasoning": "SECRET", "move": "vo', f'{{"reasoning": {CY}, "move": "vo',
        '{"reasoning": "I could send {"move": "vote Cy"} but", "move": "vote Di"}',
        '{"move": "vote Cy", "move": "vote Di"}', "{'move': 'vote Cy', 'move': 'vote Di',}",
        '{"move": "vote Cy", "final_move": "vote Di"}', '{"move": "vote Cy", "target": "Di"}',
        f'{{"draft": {CY}}}', '{"reasoning": "I vote Di"}', '{"move": ["vote Cy", "vote Di"]}',
        *(f'{{"move": "{move}"}}' for move in (
            "vote 3", "vote #3", "vote player_3", "vote Cy or Di", "vote Cy and Di", "vote Di?", "vote X",
            "do not vote Cy", "vote not Cy", "vote Cy (or Di)", "vote Cy - no, vote Di", "vote Dee", "forfeit",
            "vote to save Cy", "vote Cy. Actually Di",
        )),
        "3", "vote Cy\nvote Di", "My options:\n- vote Cy", "Bo said:\nvote Cy", "I would never vote Cy.",
        "If Bo is right, I vote Cy.", "Move: vote Cy\nHmm, no.\nMove: vote Di", "For example:\nMove: vote Cy",
        "vote Cy\nNo wait, she is the sheriff.", "I'm sorry, but I can't help with that.",
    )
]  # fmt: skip

ODD = "say: Bo is odd."
SPEECHES = [
    ('{"reasoning": "SECRET", "move": "say", "acts": [], "text": "Bo is odd."}', ODD),
    ('{"move": "say", "speech": "Bo is odd."}', ODD),
    ('{"move": "say", "message": "Bo is odd.", "thoughts": "SECRET"}', ODD),
    ('{"move": "say", "text": "Bo is odd.", "plan": "SECRET"}', ODD),
    ('{"move": "say: Bo is odd."}', ODD),
    ('{"move": "say \\"Bo is odd.\\""}', ODD),
    ('{"move": "say (spoken)", "text": "Bo is odd."}', ODD),
    ('{"move": "say something to hide the SECRET", "text": "Bo is odd."}', ODD),
    ("{'move': 'say', 'text': 'Bo is odd.', 'notebook': 'SECRET',}", ODD),
    ('{"move": "say", "text": "Bo is odd."\n"notebook": "SECRET"}', ODD),
    ('{"move": "say", "text": "Bo is odd."}\n(SECRET)', ODD),
    ('<think>{"move": "say", "text": "SECRET"}</think>{"move": "say", "text": "Bo is odd."}', ODD),
    ('Reasoning: SECRET\nMove: say\nText: "Bo is odd."\nNotebook: SECRET', ODD),
    ("<move>say</move><text>Bo is odd.</text><notebook>SECRET</notebook>", ODD),
    ("{'move': 'say', 'text': \"Bo's odd, isn't he?\"}", "say: Bo's odd, isn't he?"),
    ('{"move": "say", "text": "Bo said \\"hi\\".\\nOdd.",}', 'say: Bo said "hi".\nOdd.'),
    ('{"move": "say", "text": "My reasoning: wait, vote Cy {now}."}', "say: My reasoning: wait, vote Cy {now}."),
    ('{"move": "say", "acts": ["accuse **Bo**", "claim the sheriff"], "text": ""}', "accuse Bo; claim sheriff"),
    ('{"move": "say", "acts": ["report Bo as mafia"]}', "report Bo mafia"),
    ('{"move": "say", "acts": [{"type": "accuse", "target": "Bo"}]}', "accuse Bo"),
    ('{"move": "accuse Bo", "text": "Bo is odd."}', "accuse Bo: Bo is odd."),
    ('{"move": "pass", "text": "SECRET"}', "pass"),
    ('{"move": "stay silent"}', "pass"),
    ("Pass.", "pass"),
    *((reply, None) for reply in (
        '{"move": "say nothing, since I am the SECRET", "text": ""}', '{"move": "say that I hide a SECRET"}',
        '{"move": "say: nothing, since SECRET"}', '{"move": "accuse Bo: to hide my SECRET"}',
        '{"move": "say: SECRET", "text": ""}', '{"move": "say (SECRET)"}', '{"move": "say nothing", "text": "SECRET"}',
        '{"move": "say", "what_i_tell_them": "Bo is odd."}', '{"move": "say", "text": "", "line": "Bo is odd."}',
        '{"move": "say", "reasoning": "SECRET"}', '{"move": "say", "text": "SECRET", "speech": "Bo is odd."}',
        '{"move": "say", "text": "<think>SECRET</think>Bo is odd."}', '{"text": "SECRET"}',
        '{"move": "say", "text": "Bo is odd. (Private: SECRET)"}',
        '{"move": "say", "text": "Bo is odd.\\nReasoning: SECRET"}',
        '{"move": "say", "text": "Bo is odd., "notebook": "SECRET"}',
        '{"move": "say", "text": "Bo is odd., "plan": "SECRET"}',
        '{"move": "say", "text": "Bo is odd.\n// SECRET\n}', '{"move": "say", "text": "Bo is',
        '{"move": "say", "text": {"public": "Bo is odd.", "private": "SECRET"}}',
        '{"move": "say", "acts": ["accuse 1"]}', "say nothing, SECRET", "Move: say\nText: Bo is odd.\nSECRET",
        'Move: say\nText: "Bo is odd." SECRET', "Nobody may know the SECRET. So I claim mafia.",
        "They must not learn it. My plan:\nclaim mafia", "say",
    )),
]  # fmt: skip

NOMINATIONS = [
    *((reply, "nominate Cy Di") for reply in (
        "nominate Cy and Di", '{"move": "nominate Cy, Di"}', '{"move": "nominate **Cy** & **Di**."}',
        '{"move": "nominate", "targets": ["Cy", "Di"]}', '{"move": "nominate [Cy, Di]"}',
    )),
    ('{"move": "nominate Cy"}', None), ('{"move": "nominate Cy, Di and Ed"}', None), ("nominate 2 3", None),
]  # fmt: skip

NUMBERED = [
    *((f'{{"move": "vote {name}"}}', "vote Player 3") for name in ("3", "#3", "player_3", "Player3", "۳", "P3")),
    ('{"move": "vote 0"}', None),
]  # fmt: skip

_CHANCES = '{"Bo": 80, "Cy": 5, "Di": 0, "Ed": 15, "Fay": 100}'
BELIEFS = [
    *((reply, [0.8, 0.05, 0, 0.15, 1]) for reply in (
        f'{{"reasoning": "SECRET", "percent": {_CHANCES}}}', _CHANCES, f'{{"probabilities": {_CHANCES},}}',
        '{"percent": {"bo": "80%", "CY": "5 %", "Di": "0", "Ed": 15.0, "Fay": "۱۰۰", "Ann": 0}}',
        "Bo: 80%\nCy: 5%\nDi: 0%\nEd: 15%\nFay: 100%", f"<think>{{\"percent\": {{\"Bo\": 1}}}}</think>{_CHANCES}",
        '{"percent": [{"name": "Bo", "percent": 80}, {"Cy": 5}, {"Di": 0}, {"Ed": 15}, {"Fay": 100}]}',
        "{'percent': {'Bo': 80, 'Cy': 5, 'Di': 0, 'Ed': 15, 'Fay': 100,}}",
    )),
    *((reply, None) for reply in (
        '{"percent": {"Bo": 0.8, "Cy": 0.05, "Di": 0, "Ed": 0.15, "Fay": 1}}',
        '{"percent": {"Bo": 1, "Cy": 0, "Di": 0, "Ed": 0, "Fay": 1}}',
        '{"percent": {"1": 80, "2": 5, "3": 0, "4": 15, "5": 100}}', '{"percent": [80, 5, 0, 15, 100]}',
        '{"percent": {"Bo": 80, "Cy": 5, "Di": 0, "Ed": 15, "Fay": 100, "Bo": 10}}',
        '{"percent": {"Bo": 80, "Cy": 5, "Di": 0, "Ed": 15, "Fay": 10',
        '{"percent": {"Bo": "70-80", "Cy": 5, "Di": 0, "Ed": 15, "Fay": 100}}',
        '{"percent": {"Bo": 70-80, "Cy": 5, "Di": 0, "Ed": 15, "Fay": 100}}',
        '{"percent": {"Bo": 80,5, "Cy": 5, "Di": 0, "Ed": 15, "Fay": 100}}',
    )),
]  # fmt: skip
