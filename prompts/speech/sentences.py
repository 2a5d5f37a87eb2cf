"""The voice's sentences. `{x}` is the player, `{what}` a role or finding, and `{why}` a reason."""


def lines(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.replace("|", "\n").splitlines() if line.strip())


CLAIM = lines("""
    I'm {what}. | I am {what}. | Cards on the table: I'm {what}. | For the record, I'm {what}.
    Time to say it. I am {what}. | You should all know that I'm {what}. | I'll be open with you: I am {what}.
    Here is where I stand. I'm {what}. | No point in keeping it back: I'm {what}. | Listen, I am {what}.
""")
CLAIM_COMMON = lines("""
    I'm {what}. | I'm just {what}. | For what it's worth, I'm {what}. | No big reveal from me: I'm {what}.
    I am only {what}. | Since people will ask, I'm {what}. | Nothing special here. I'm {what}.
""")
"""For a role of which there are many."""
CLAIM_AGAIN = lines("As I said, I'm {what}. | Once more: I am {what}. | Nothing has changed. I'm {what}.")
CLAIM_PRESSED = lines("""
    Before you vote, hear this: I'm {what}. | I see where this is going, so here it is: I'm {what}.
    Wait. I am {what}. | You leave me no choice. I'm {what}.
""")
CLAIM_CONTESTED = lines("""
    Whatever {x} says, I am {what}. | I heard {x} too, but I'm {what}. | No, {x}. I am {what}.
    There is only one of us, {x}, and I'm {what}.
""")
CHECK = lines("""
    I checked {x}, and {x} is {what}. | My check on {x} came back: {x} is {what}.
    I looked into {x}. {x} is {what}.
    My result: {x} is {what}. | I have a result on {x}, and it says {x} is {what}.
    I investigated {x}: {what}.
    My check shows that {x} is {what}.
""")
REPORT = lines("""
    I know for a fact that {x} is {what}. | I have learned that {x} is {what}.
    I can report that {x} is {what}.
    My information is that {x} is {what}. | I found out that {x} is {what}.
    I can confirm that {x} is {what}.
""")
ACCUSE = lines("""
    I suspect {x}. | I don't trust {x}. | {x} looks suspicious to me. | Something about {x} feels off.
    I have my doubts about {x}. | My main suspect is {x}. | I think {x} is hiding something.
    I'm keeping my eye on {x}. | {x}, I don't believe you. | I'm wary of {x}. | {x} worries me.
    My suspicion falls on {x}.
""")
ACCUSE_TOO = lines("""
    I don't trust {x} at all. | This is no idle guess: I suspect {x}. | I really do suspect {x}.
    {x} looks guilty to me. | I think {x} is lying to us. | The more I look, the more I suspect {x}.
""")
INTEND = lines("""
    I'm voting for {x}. | My vote goes to {x}. | I'll vote against {x}. | Let's vote {x} out.
    {x} gets my vote today. | I say we vote out {x}. | I plan to vote for {x}. | For now, my vote is on {x}.
    I think {x} should go. | Unless I hear something new, I'm voting {x}. | I want {x} out today.
    We should vote for {x}. | Sorry, {x}, but I'm voting for you.
""")
INTEND_THEN = lines("""
    So I'm voting for {x}. | That settles my vote. I'm voting {x}. | So {x} gets my vote.
    That is enough for me. Let's vote {x} out. | So my vote goes to {x}.
""")
INTEND_THEM = lines("""
    So they get my vote. | I'm voting them out. | That's why I'm voting for them. | Let's vote them out.
    My vote goes to them.
""")
"""After a sentence that names nobody else."""
INTEND_WITH = lines("""
    Like {other}, I'm voting for {x}. | I'll follow {other} and vote for {x}.
    Count me in: I'm voting {x} too.
    I heard {other}, and my vote goes to {x} as well.
""")
INTEND_INSTEAD = lines("""
    I've changed my mind. I'm voting for {x}. | On second thoughts, my vote goes to {x}.
    Forget {other}. I'll vote against {x}. | I'm moving my vote to {x}.
    {other} can wait. I'm voting {x}. | I said {other} before, but now I'm voting for {x}.
    New plan: let's vote {x} out. | Fine. {x} gets my vote instead.
""")
DEFEND = lines("""
    I trust {x}. | I believe {x}. | {x} seems genuine to me. | I think {x} is on our side.
    I'll vouch for {x}.
    Leave {x} alone. | I don't suspect {x}. | {x} looks honest to me. | I feel good about {x}.
""")
DEFEND_SELF = lines("""
    It's not me. | I have nothing to hide. | I'm on your side. | You have the wrong person. | I'm innocent.
    I did nothing wrong.
""")
REASON_FIRST = lines("""
    {x} {why}. | Remember, {x} {why}. | Look at the facts: {x} {why}. | Think about it. {x} {why}.
    One thing sticks with me: {x} {why}.
""")
REASON_LAST = lines("After all, {x} {why}. | {x} {why}. | Here is why: {x} {why}. | Remember that {x} {why}.")

# A team plans the coming day. Teams of every side use these, so none says whether it is meant sincerely.
TEAM = {
    "intend": lines("""
        Let's all vote for {x} tomorrow. | Tomorrow we should vote {x} out. | I say we vote {x} out next.
        Come morning, I'm voting for {x}. | Let's put our votes on {x} tomorrow.
        By day, my vote goes to {x}.
    """),
    "accuse": lines("""
        Let's keep the pressure on {x}. | I'll be pushing {x} in the morning. | {x} worries me.
        We should keep an eye on {x}. | Tomorrow I will accuse {x} openly.
    """),
    "defend": lines("""
        Let's stand by {x} tomorrow. | I'll speak up for {x} in the morning. | We should stick up for {x}.
        Tomorrow I will vouch for {x}.
    """),
}
TEAM_SELF = lines("My line tomorrow: I'm innocent. | Back me up tomorrow. It's not me.")
TEAM_REASON = lines("""
    We can point out that {x} {why}. | The whole table saw that {x} {why}. | It helps that {x} {why}.
""")

PLAIN = {
    "claim": "I am {what}.",
    "report": "I can report that {x} is {what}.",
    "accuse": "I suspect {x}.",
    "defend": "I trust {x}.",
    "intend": "I will vote against {x}.",
}
