from typing import Annotated, Any

import typer

from ..arguments import AsJson, Settings, print_json, read_settings


def command(
    ruleset: Annotated[str | None, typer.Argument(metavar="[ID]")] = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """List the rulesets, or show one's rules and options, or one numbered rule such as GF-2."""
    from ...rules import describe_rules, load_rules, ruleset_ids
    from ...rules.text.rulebooks import find_rule

    if ruleset is None:
        if as_json:
            print_json({"rulesets": ruleset_ids()})
            return
        for name in ruleset_ids():
            rules = load_rules(name)
            print(f"{name:14}{len(rules.seats):3} seats  {rules.ruleset.title}")
        return
    if ruleset not in ruleset_ids() and (found := find_rule(ruleset)):
        if as_json:
            print_json({"rule": found[0], "text": found[1]})
        else:
            print(*found)
        return
    rules = load_rules(ruleset, **read_settings(settings))
    values: dict[str, Any] = rules.options.model_dump(mode="json")
    if as_json:
        summary = {
            "rulesets": [rules.id],
            "title": rules.ruleset.title,
            "options": values,
            "cast": rules.cast,
        }
        print_json(summary | {"sides": list(rules.side), "rules": describe_rules(rules)})
        return
    print(f"{describe_rules(rules)}\n\n## Options")
    for key, option in rules.ruleset.options.model_fields.items():
        print(f"- {key}{'' if values[key] is None else f' = {values[key]}'}: {option.description}")
