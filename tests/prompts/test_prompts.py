import re
from random import Random

import pytest

from mafiazoo.prompts import Style, estimate_tokens, move_schema, prompt_for
from mafiazoo.prompts.transcript import Transcript
from mafiazoo.rules import BUILT_IN, HOST, Decision, Game, Offer, describe_rules, write_move
from mafiazoo.rules.text.handbook import describe_role
from support.model_seats import first_speech, sheriff_at_night, text_of


def views(ruleset, batches, seed=1):
    game, rng = Game(ruleset, seed), Random(seed)
    for _ in range(batches):
        game.pass_idle()
        for seat in game.waiting:
            view = game.view(seat)
            yield view
            game.submit(seat, view.decision.draw(rng))


def admits(schema, text):
    return text in schema["enum"] if "enum" in schema else bool(re.search(schema["pattern"], text))


def assert_strict(schema):
    if schema["type"] == "object":
        assert schema["required"] == list(schema["properties"])
        assert schema["additionalProperties"] is False
    assert 0 < len(schema.get("enum", "-")) <= 200
    for part in [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]:
        assert_strict(part)


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_schemas_are_strict_and_admit_the_legal_moves(ruleset):
    rng = Random(0)
    for view in views(ruleset, 40):
        schema = move_schema(view, Style())
        assert_strict(schema)
        move, fields = view.decision.draw(rng), schema["properties"]
        assert admits(fields["move"], write_move(move._replace(acts=()), view.names))
        assert not move.acts or admits(fields["acts"]["items"], write_move(move, view.names))
        assert not admits(fields["move"], "forfeit")


def test_a_small_schema_lists_the_legal_moves_and_no_others():
    schema = prompt_for(sheriff_at_night()).schema
    assert list(schema["properties"]) == ["reasoning", "notebook", "move"]
    assert schema["properties"]["move"]["enum"] == [
        f"check {n}" for n in ("Bo", "Cy", "Di", "Ed", "Fay", "Gus")
    ]


def nominating(barred=(), **options):
    view = Game("finnish", 1, **options).view(0)
    others = view.others
    offer = Offer("nominate", "nominate", (others, others), frozenset(barred), distinct=True)
    view.decision = Decision(view.rules.ability["nominate"].when[0].id, (offer,))
    return view


def test_a_large_schema_is_a_pattern_in_which_names_are_literal():
    moves = prompt_for(nominating(players=20, names=["Ann", "B.", "C (x|y)"])).schema["properties"]["move"]
    assert "enum" not in moves
    assert admits(moves, "nominate B. C (x|y)")
    assert not any(admits(moves, f"nominate {pair}") for pair in ("Bz Di", "C x Di", "Ann Di", "Di Ed Fay"))


def test_barred_combinations_are_spelled_out_the_shorter_way():
    few = text_of(prompt_for(nominating([(1, 2), (3, 3)])).messages)
    assert "where X, Y = Bo, Cy, Di, Ed, Fay, Gus; all different; but not `nominate Bo Cy`\n" in few
    most = text_of(prompt_for(nominating({(a, b) for a in range(7) for b in range(7)} - {(1, 2)})).messages)
    assert "where the move is one of `nominate Bo Cy`\n" in most


def test_the_rules_told_are_the_rules_played():
    view = sheriff_at_night(angel_self_save=True, rounds=3)
    system = prompt_for(view).messages[0]["content"]
    assert describe_rules(view.rules) in system
    assert "Rounds of talk: 3" in system
    assert "You may pick yourself" in system


def test_persona_and_language_follow_the_shared_text():
    view = first_speech().view(0)
    system, user = prompt_for(view, Style(persona="You are gruff.", language="Persian")).messages
    assert system == prompt_for(view).messages[0]
    assert "You are gruff.\nThe language of play is Persian" in user["content"]
    assert user["content"].endswith('Write "text" in Persian.')


def test_words_in_any_script_are_shown_as_written():
    game = first_speech(names=["Äijä", "Борис", "نیلوفر"])
    game.submit(0, "say; accuse نیلوفر: Я не верю. نمی‌دانم")
    assert '> Äijä says (accuses نیلوفر): "Я не верю. نمی‌دانم"' in text_of(prompt_for(game.view(1)).messages)


def test_a_table_that_hears_only_acts_is_not_asked_for_text():
    messages, schema = prompt_for(first_speech().view(0), Style(free_text=False))
    assert list(schema["properties"]) == ["reasoning", "notebook", "move", "acts"]
    assert '"text"' not in text_of(messages)


def test_trimmed_talk_leaves_each_players_latest_claim():
    game = first_speech()
    for move in ("claim angel: first", "claim sheriff; accuse Ann: second", *["pass"] * 10):
        game.submit(game.waiting[0], move)
    game.submit(0, "claim sheriff; report Bo mafia: third")
    view = game.view(2)
    assert [line for line in Transcript(view).facts(len(view.events)) if line.startswith(">")] == [
        "> Bo says (claims the role sheriff).",
        "> Ann says (claims the role sheriff; reports Bo as mafia).",
    ]


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_the_usual_budget_has_room_for_every_move_of_every_role(ruleset):
    view = Game(ruleset, 1).view(0)
    system = prompt_for(view).messages[0]["content"]
    moves = [ability for ability in view.rules.ability.values() if ability not in view.rules.host]
    assert [ability.id for ability in moves if f"`{ability.form}`: {ability.text}" not in system] == []


@pytest.mark.parametrize("ruleset", ["polish-full", "polish-short", "polish-chile"])
def test_the_polish_terms_are_explained_even_in_brief(ruleset):
    system = prompt_for(Game(ruleset, 1).view(0), Style(context=4000)).messages[0]["content"]
    assert "`search X`" not in system
    terms = ["The police are", "`police` means", "cover a player, which", "A search checks", "An agent is"]
    assert [term for term in terms if term not in system] == []
    assert ("Three stakes in one night" in system) == (ruleset == "polish-full")


def test_a_host_reads_who_was_told_each_private_line():
    game = Game("finnish", 1, deal=["sheriff", "mafia", "angel", "villager", "villager"], manual_host=True)
    for seat, move in enumerate(["check Bo", "kill Di", "save Ed"]):
        game.submit(seat, move)
    game.pass_idle()
    assert "\n(to Ann) Result: Bo is mafia.\n" in text_of(prompt_for(game.view(HOST)).messages)
    assert "\n(private) Result: Bo is mafia.\n" in text_of(prompt_for(game.view(0)).messages)


def test_the_reminder_has_the_powers_that_came_with_an_addition():
    game = Game("polish-full", 1, deal=["boss+green+werewolf", "commissar", "civilian", "maniac"])
    reminder = "and your role is boss. You also have the powers of the Werewolf. You play for the green clan."
    assert reminder in text_of(prompt_for(game.view(0)).messages)


def test_a_small_budget_has_a_seats_own_rules_in_full_and_the_others_in_brief():
    view = next(view for view in views("polish-full", 50) if view.rules.role[view.role].abilities)
    prompt = text_of(prompt_for(view, Style(context=12_000)).messages)
    assert describe_role(view.rules.role[view.role]) in prompt
    assert all(describe_role(role, brief=True) in prompt for role in view.rules.roles)
    others = [role for role in view.rules.roles if role.id != view.role and role.abilities]
    assert not any(describe_role(role) in prompt for role in others)


def test_the_27_seat_game_stays_within_the_budget_to_its_end():
    game, rng, style = Game("polish-full", 1), Random(1), Style()
    while game.pending:
        seat = game.waiting[0]
        decision = game.pending[seat]
        move = decision.draw(rng)
        spoken = decision.offer_for(move).spoken and not game.rules.topic[decision.topic].words
        game.submit(seat, move._replace(text="I have my doubts about that. " * 10) if spoken else move)
    for seat in game.rules.seats[::9]:
        view = game.view(seat)
        assert estimate_tokens(str(view)) > style.context
        assert estimate_tokens(prompt_for(view, style).messages) <= style.context
