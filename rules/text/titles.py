"""Roles, sides and findings as they stand in a sentence."""

from ..core.ruleset import Rules


def label(word: str) -> str:
    """An id as it is shown, with spaces."""
    return word.replace("_", " ")


def role_title(role: str, rules: Rules) -> str:
    """`the Sheriff` where the cast has one, and otherwise `a Villager` or `a Mafia member`."""
    if role in rules.role and rules.role[role].title:
        return rules.role[role].title
    name = label(role).title()
    if rules.cast.count(role) == 1:
        return f"the {name}"
    return f"{'an' if name.startswith(tuple('AEIOU')) else 'a'} {name}{' member' * (role in rules.side)}"


def side_title(side: str, rules: Rules) -> str:
    """`the town`, or `the Mafia` for a side that is named after a role."""
    if side in rules.side and rules.side[side].title:
        return rules.side[side].title
    return f"the {label(side).title() if side in rules.role else label(side)}"


def word_title(word: str, rules: Rules) -> str:
    """A role, or else a side or a team."""
    return role_title(word, rules) if word in rules.role else side_title(word, rules)


def predicate(word: str, rules: Rules) -> str:
    """What a finding says of a player, such as `is not a Boss`. A side needs no article: `is mafia`."""
    if (finding := rules.finding.get(word)) and finding.phrase:
        return finding.phrase
    subject = word.removeprefix("not_")
    if subject in rules.role and (subject not in rules.side or rules.role[subject].title):
        return f"{'is' if subject == word else 'is not'} {role_title(subject, rules)}"
    return f"is {label(word)}"
