"""What a word suggests about a player, by the public cast alone."""

from ..core.ruleset import Rules


def is_hidden(rules: Rules, side: str) -> bool:
    """Whether this is a side that the others must find."""
    return side in rules.side and rules.side[side].hidden


def guilt(rules: Rules) -> dict[str, float]:
    """For each finding, the share of those who fit it that are on a hidden side."""
    if "guilt" not in rules.cache:
        rules.cache["guilt"] = {finding: _guilt(rules, finding) for finding in rules.finding}
    return rules.cache["guilt"]


def _guilt(rules: Rules, word: str) -> float:
    finding = rules.finding[word]
    if finding.mark:
        # Marks that can be checked are ill deeds, which the cast does not foretell.
        return 0.15 if finding.opposite else 0.85
    for roles in ([rules.role[role] for role in rules.cast], rules.roles):
        if fitting := [role for role in roles if finding.fits(role.id, role.side)]:
            return sum(is_hidden(rules, role.side) for role in fitting) / len(fitting)
    return float(any(is_hidden(rules, side) for side in finding.sides))
