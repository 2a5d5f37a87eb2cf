from random import Random

import pytest

from mafiazoo.prompts import hear, read_speech, speak
from mafiazoo.prompts.speech import sentences
from mafiazoo.prompts.speech.hearing import NOBODY, speaker_of
from mafiazoo.prompts.speech.manners import MANNERS
from mafiazoo.prompts.speech.reasons import History
from mafiazoo.prompts.speech.titles import title
from mafiazoo.prompts.speech.voice import drafts
from mafiazoo.rules import BUILT_IN, Act, Decision, Game, Move, Offer, load_rules
from mafiazoo.rules.checks import CheckFailed, check_twins
from mafiazoo.rules.text.legality import read_legal_move
from support.model_seats import first_speech


def acts_of(view):
    return [Act(offer.verb, args) for offer in view.decision.acts for args in offer.uses()]


def spoken_move(view):
    offer = next(offer for offer in view.decision.offers if offer.spoken)
    return Move(offer.verb, next(offer.uses()))


def speeches(ruleset, count):
    """Views and moves from games in which everybody says one or two acts by lot."""
    rng, game = Random(ruleset), Game(ruleset, 0)
    while count > 0:
        game.pass_idle()
        if game.outcome:
            game = Game(ruleset, game.seed + 1)
            continue
        view = game.view(game.waiting[0])
        move = view.decision.draw(rng)
        if view.decision.acts:
            verbs = rng.sample(view.decision.acts, rng.randint(1, 2))
            acts = [Act(offer.verb, tuple(map(rng.choice, offer.choices))) for offer in verbs]
            # Nobody means both to defend a player and to vote against or accuse that one.
            move = spoken_move(view)._replace(acts=tuple({act.args[0]: act for act in acts}.values()))
            count -= 1
            yield view, move
        game.submit(view.seat, speak(view, move))


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_the_reader_recovers_the_voices_acts(ruleset):
    first_drafts = []
    for view, move in speeches(ruleset, 60):
        said = read_legal_move(view, speak(view, move))
        assert said.acts == move.acts and set(hear(view, said).acts) == set(move.acts), said
        heard = read_speech(next(drafts(view, move)), view.rules, view.names, speaker_of(view, move))
        first_drafts.append(set(heard) == set(move.acts))
    assert sum(first_drafts) >= 57


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_every_role_and_finding_can_be_said(ruleset):
    view, move = next(speeches(ruleset, 1))
    for act in {
        (act.verb, act.args[-1]): act for act in acts_of(view) if isinstance(act.args[-1], str)
    }.values():
        assert hear(view, speak(view, move._replace(acts=(act,)))).acts == (act,)


@pytest.mark.parametrize(
    ("verb", "lines"),
    [
        ("accuse", sentences.ACCUSE + sentences.ACCUSE_TOO + sentences.TEAM["accuse"]),
        (
            "intend",
            sentences.INTEND + sentences.INTEND_THEN + sentences.INTEND_WITH + sentences.INTEND_INSTEAD,
        ),
        ("intend", sentences.TEAM["intend"]),
        ("defend", sentences.DEFEND + sentences.TEAM["defend"]),
    ],
)
def test_each_sentence_makes_its_act_and_no_other(verb, lines):
    for line in lines:
        said = line.format(x="Bo", other="Cy")
        assert read_speech(said, load_rules("plain"), ["Ann", "Bo", "Cy"], 0) == [Act(verb, (1,))], said


@pytest.mark.parametrize("manner", MANNERS)
def test_what_is_said_around_an_act_makes_none(manner):
    def heard(text):
        return read_speech(text, load_rules("plain"), ["Ann", "Bo", "Cy"], 0)

    for line in (*manner.death, *manner.no_death, *manner.few_left, *manner.answer):
        assert heard(f"{line.format(x='Cy')} I'm voting for Bo.") == [Act("intend", (1,))], line
    for line in (*manner.hunch, *manner.heard, *manner.unheard):
        assert heard(f"I'm voting for Bo. {line.format(x='Bo')}") == [Act("intend", (1,))], line


def test_a_question_is_taken_up_and_a_vote_without_a_reason_is_not_left_bare():
    game = first_speech()
    game.submit(0, Move("say", text="Who do we trust?"))
    said = speak(game.view(1), Move("say", acts=(Act("intend", (3,)),))).text
    manner = MANNERS[1]
    assert said.startswith(tuple(line.format(x="Ann") for line in manner.answer))
    assert said.endswith(tuple(line.format(x="Di") for line in (*manner.hunch, *manner.unheard)))


def test_wording_varies():
    said = [
        speak(view, move._replace(acts=(Act("accuse", (view.others[0],)),)))
        for view, move in speeches("plain", 40)
    ]
    assert len({move.text for move in said}) > 30


def test_roles_get_their_articles():
    finnish, paris = load_rules("finnish"), load_rules("notre-dame")
    assert [title(finnish, role) for role in ("sheriff", "villager", "mafia")] == [
        "the Sheriff",
        "a Villager",
        "Mafia",
    ]
    assert title(paris, "esmeralda") == "Esmeralda"
    assert title(load_rules("werewolf"), "witch") == "the Witch"


def test_reasons_are_what_the_table_saw():
    game = first_speech()
    for move in ("claim sheriff; report Bo mafia", "claim sheriff; accuse Ann", "intend Di"):
        game.submit(game.waiting[0], move)
    history = History(game.rules, game.names, game.view(4).events, 4)
    assert {reason.words for reason in history.against(1)} == {
        "claimed to be the Sheriff only after Ann did",
        "was called Mafia by Ann",
    }
    assert history.against(5) == history.in_favour(5) == []


def test_a_reporter_recalls_the_report_and_nobody_blames_a_vote_that_they_shared():
    game = Game("plain", 1)
    while not any(event.kind == "ballot" and event.public for event in game.events):
        view = game.view(game.waiting[0])
        voting = any(offer.verb == "vote" for offer in view.decision.offers)
        target, other = view.living[-1], view.living[0]
        if voting:
            game.submit(view.seat, Move("vote", (other if view.seat == target else target,)))
        else:
            game.skip(view.seat)
    first, second = game.view(0).living[:2]
    assert History(game.rules, game.names, game.events, first).against(second) == []
    blamed = History(game.rules, game.names, game.events, target).against(second)
    assert [reason.words for reason in blamed] == ["voted against me"]

    game = first_speech()
    game.submit(0, "claim sheriff; report Bo mafia")
    (reason,) = History(game.rules, game.names, game.events, 0).against(1)
    assert "I reported" in reason.words


def test_a_team_is_told_a_plan_and_not_the_days_words():
    game = Game("finnish", 1, mafia_chat=True)
    view = next(view for view in map(game.view, game.waiting) if view.decision.acts)
    said = speak(view, Move("confer", acts=(Act("intend", (view.others[0],)),)))
    assert said.text in [line.format(x=view.names[view.others[0]]) for line in sentences.TEAM["intend"]]


def test_a_private_word_is_never_a_reason():
    game = Game("finnish", 1)
    while game.topic.id != "notes":
        game.skip(game.waiting[0])
    sender, reader = game.waiting[:2]
    for seat in game.waiting:
        game.submit(seat, Move("note", (reader,), (Act("claim", ("mafia",)),)) if seat == sender else "pass")
    assert any(event.acts for event in game.view(reader).events)
    assert History(game.rules, game.names, game.view(reader).events, reader).against(sender) == []


def talk_of_all(voice):
    """What the table would get from each speaker, made from that speaker's own view with all its secrets."""

    def lens(game, _watcher):
        views = [game.view(seat) for seat in game.waiting if not game.topic.secret]
        said = []
        for view in (view for view in views[:2] if view.decision.acts):
            move, acts = spoken_move(view), acts_of(view)
            said += [voice(view, move._replace(acts=(act,))) for act in Random(1).sample(acts, 2)]
            said.append(hear(view, move._replace(text=f"I'm the cop. {view.names[1]} is mafia, vote him")))
        return said

    return {"speech": lens}


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_twins_are_worded_and_heard_alike(ruleset):
    rules = load_rules(ruleset)
    assert sum(check_twins(rules, seed, talk_of_all(speak)) for seed in range(1 + 20 // len(rules.seats))) > 0


def test_twins_catch_a_voice_that_draws_on_private_events():
    def leaking(view, move):
        view.events = tuple(event._replace(public=True) for event in view.events)
        return speak(view, move)

    with pytest.raises(CheckFailed, match="by the speech"):
        for seed in range(30):
            check_twins(load_rules("finnish"), seed, talk_of_all(leaking))


def test_unsigned_words_do_not_give_their_writer_away():
    game = Game("polish-short", 1)
    view = game.view(0)
    press = Offer("publish", "publish", spoken=True)
    view.decision = Decision("press", (press,), (Offer("defend", "defend", (tuple(game.rules.seats),)),))
    assert speaker_of(view, Move("publish")) == NOBODY
    assert hear(view, Move("publish", text="I am innocent")).acts == ()
    assert "Ann" in speak(view, Move("publish", acts=(Act("defend", (0,)),))).text
