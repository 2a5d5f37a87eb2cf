"""The heuristic bot plays each role with sense."""

from mafiazoo.agents import make_agent
from mafiazoo.rules import write_move
from mafiazoo.rules.referee import referee
from support.scenes import script
from support.shorthand import expand

CAST = (
    "Ann: werewolf, Bo: werewolf, Cy: seer, Di: witch, Ed: hunter, Fay: possessed, Gus: villager,"
    " Hal: villager"
)
EXPOSED = "day 1 | Cy: claim seer; report Ann werewolf"


def chosen(moves, name, topic, seed=0, **options):
    """What the bot would do at a player's last decision on a topic."""
    found = []

    def watch(game):
        view = game.view(game.names.index(name))
        if game.topic.id == topic and view.decision and not view.decision.idle:
            found.append(write_move(make_agent("heuristic", seed).act(view), game.names))

    referee(script("werewolf", CAST, expand(moves), **options), watch)
    return found[-1]


def test_the_witch_heals_and_keeps_the_poison_for_a_suspect():
    assert chosen("night 1 | Ann: kill Gus", "Di", "potions") == "heal"
    assert chosen("night 1", "Di", "potions") == "pass"
    assert (
        chosen(f"night 1 | Ann: kill Gus | Di: heal | {EXPOSED} | night 2", "Di", "potions") == "poison Ann"
    )


def test_the_hunter_shoots_the_chief_suspect():
    assert chosen(f"{EXPOSED} | night 2 | Ann: kill Ed", "Ed", "on_death") == "shoot Ann"


def test_the_possessed_spares_the_exposed_werewolf_and_lies_in_the_seers_words():
    assert chosen(EXPOSED, "Gus", "vote") == "vote Ann"
    assert chosen(EXPOSED, "Fay", "vote") == "vote Cy"
    speeches = {chosen("day 1", "Fay", "speech", seed) for seed in range(4)}
    assert any(speech.startswith("claim seer; report") and speech.endswith("werewolf") for speech in speeches)


def test_the_office_goes_to_the_trusted_and_electing_is_no_attack():
    moves = "day 1 | Ann Cy: stand | Cy: claim seer; report Ann werewolf"
    assert chosen(moves, "Gus", "election", mayor=True) == "elect Cy"
    dying = "night 1 | Cy: check Hal | day 1 | Cy: stand, elect Cy | Ann: vote Cy"
    assert chosen(dying, "Cy", "succession", mayor=True) == "appoint Hal"

    def beliefs(moves):
        game = referee(script("werewolf", CAST, expand(moves), mayor=True)).game
        return make_agent("heuristic").believe(game.view(6))

    assert beliefs("day 1 | Gus: stand | Ann: elect Gus") == beliefs("day 1 | Gus: stand")
