"""The rules of `finnish`, `plain` and `mini`, from the deal to the win.

Each function plays on until it asks for moves. `close_batch` takes over when they have all been made.
"""

from . import lots
from .jit import compiled, count, first, has, nth, only, rest, without
from .state import (  # isort: skip
    ACCUSED, ANGEL, BALLOT, CHECK, CONFER, DAY, DEFENCE, DETECTIVE, DOCTOR, EVERYONE, EXECUTED, FINDING,
    FINNISH, KILL, KILLED, LAST_SAVED, MAFIA, MARK, MINI, MOVE, NIGHT, NO_MAJORITY, NOBODY, NOMINATE,
    NOMINATION, NOTE, NOTES, NOTHING, NOTICE, PASSED_WORD, PERIOD, PLAIN, QUIET_NIGHT, SAVE, SAY, SHERIFF,
    SHOW_NOTE, SPEECH, STATUS, TEAM_TALK, TIED, TOWN, UNSHOWN_NOTES, VALUE, VERDICT, VILLAGER, VOTE, Record,
)  # fmt: skip
from .table import NO_ACT, aim_of, ask, holding, reveal, role_of, speak, tell, tell_mark

# The deal, and the turning of day and night


@compiled
def deal(game: Record, rules: Record, seed: int) -> None:
    game.seed, game.period, game.over, game.winner = seed, 0, False, NOTHING
    game.living, game.first_speaker, game.first_accused = only(rules.seats) - 1, NOBODY, NOBODY
    for seat in range(rules.seats):
        game.role[seat], game.last_saved[seat], game.unshown[seat] = rules.cast[seat], NOBODY, 0
    lots.begin_lot(game, lots.DEAL)
    lots.shuffle(game, game.role, rules.seats)
    game.mafia = holding(game, rules, MAFIA)
    for seat in range(rules.seats):
        reveal(game, only(seat), seat)
    for seat in range(rules.seats):
        if has(game.mafia, seat) and count(game.mafia) > 1:
            reveal(game, without(game.mafia, seat), seat)
    game.topic, game.waiting = NOTHING, 0


@compiled
def begin_period(game: Record, rules: Record) -> None:
    by_day = game.period % 2 != rules.begins_by_day
    for seat in range(rules.seats):
        game.turns[seat] = 0
    tell(game, EVERYONE, PERIOD, NOBODY, NOBODY, DAY if by_day else NIGHT)
    if by_day:
        begin_day(game, rules)
    else:
        begin_night(game, rules)


@compiled
def end_period(game: Record, rules: Record) -> None:
    """Judge the game, and if it goes on, let the marks expire."""
    by_day, mafia = game.period % 2 != rules.begins_by_day, count(game.mafia & game.living)
    game.topic, game.waiting = NOTHING, 0
    if mafia == 0:
        game.winner = TOWN
    elif 2 * mafia >= count(game.living) or (rules.game == MINI and by_day):
        game.winner = MAFIA
    game.over = game.winner != NOTHING or (by_day and 1 + game.period // 2 >= rules.max_days)
    if game.over:
        return
    if game.first_accused != NOBODY:
        game.first_accused = NOBODY
        tell(game, EVERYONE, MARK, NOBODY, NOBODY, ACCUSED)
    for seat in range(rules.seats):
        if game.last_saved[seat] != NOBODY and game.saved_on[seat] + 2 <= game.period:
            game.last_saved[seat] = NOBODY
            tell_mark(game, seat, LAST_SAVED, 0)
    game.period += 1


@compiled
def close_batch(game: Record, rules: Record) -> None:
    """Go on from the topic on which all have moved. Between two periods there is none."""
    if game.topic == SPEECH:
        end_speech(game, rules)
    elif game.topic == NOTES:
        pass_notes(game, rules)
    elif game.topic == NIGHT:
        end_night_turn(game, rules)
    elif game.topic == NOMINATION:
        accuse(game, rules)
    elif game.topic == DEFENCE:
        end_defence(game)
    elif game.topic in (VERDICT, VOTE):
        count_votes(game, rules)
    elif game.topic == TEAM_TALK:
        end_team_talk(game, rules)
    else:
        begin_period(game, rules)


@compiled
def remove(game: Record, rules: Record, seat: int, cause: int) -> None:
    game.living = without(game.living, seat)
    tell(game, EVERYONE, STATUS, NOBODY, seat, cause)
    if rules.reveal:
        reveal(game, EVERYONE, seat)


# The night


@compiled
def begin_night(game: Record, rules: Record) -> None:
    killers, game.picks = game.mafia & game.living, 0
    if rules.game == MINI:
        play_fixed_night(game, rules)
    elif rules.mafia_chat and count(killers) > 1:
        ask(game, TEAM_TALK, killers)
    else:
        wake(game, rules)


@compiled
def play_fixed_night(game: Record, rules: Record) -> None:
    """RF-7: a Villager dies by lot, and the Detective learns who the Mafia member is."""
    villagers, victim = holding(game, rules, VILLAGER), NOBODY
    if villagers:
        lots.begin_lot(game, lots.VICTIM)
        victim = nth(villagers, lots.below(game, count(villagers)))
    tell(game, holding(game, rules, DETECTIVE), FINDING, NOBODY, first(game.mafia), MAFIA)
    morning(game, rules, victim)


@compiled
def end_team_talk(game: Record, rules: Record) -> None:
    team = game.mafia & game.living
    for seat in range(rules.seats):
        if has(team, seat) and game.aims[seat, 0] != NOBODY:
            speak(game, team, seat, NOBODY, CONFER, game.said[seat])
    wake(game, rules)


@compiled
def wake(game: Record, rules: Record) -> None:
    """The Mafia point in turn. All other roles move during the first turn."""
    ask(game, NIGHT, powers(game, rules) | only(first(game.mafia & game.living)))


@compiled
def powers(game: Record, rules: Record) -> int:
    return holding(game, rules, ANGEL) | holding(game, rules, DOCTOR) | holding(game, rules, SHERIFF)


@compiled
def end_night_turn(game: Record, rules: Record) -> None:
    killers = game.mafia & game.living
    movers = powers(game, rules) if game.picks == 0 else 0
    while movers:
        seat, movers = first(movers), rest(movers)
        if game.aims[seat, 0] != NOBODY:
            tell(
                game,
                only(seat),
                MOVE,
                seat,
                aim_of(game, seat),
                CHECK if game.role[seat] == SHERIFF else SAVE,
            )
    killer = nth(killers, game.picks)
    tell(game, killers, MOVE, killer, aim_of(game, killer), KILL)
    game.picked[game.picks] = game.aims[killer, 0]
    game.picks += 1
    if game.picks < count(killers):
        ask(game, NIGHT, only(nth(killers, game.picks)))
    else:
        resolve_night(game, rules)


@compiled
def resolve_night(game: Record, rules: Record) -> None:
    """FI-3 to FI-5: the kill, the saves and the checks. The most picked dies; in a tie, the latest pick."""
    clear_votes(game, rules)
    for pick in range(game.picks):
        game.votes[game.picked[pick]] += 1
    most_picked, victim = leaders(game, game.living), NOBODY
    for pick in range(game.picks):
        if has(most_picked, game.picked[pick] + 0):
            victim = game.picked[pick] + 0
    for seat in range(rules.seats):
        role, target = role_of(game, seat), aim_of(game, seat)
        if has(game.living, seat) and role in (ANGEL, DOCTOR):
            victim = NOBODY if target == victim else victim
            if role == ANGEL:
                game.last_saved[seat], game.saved_on[seat] = target, game.period
                tell_mark(game, seat, LAST_SAVED, only(target))
    sheriffs = holding(game, rules, SHERIFF)
    while sheriffs:
        seat, sheriffs = first(sheriffs), rest(sheriffs)
        role = role_of(game, aim_of(game, seat))
        tell(game, only(seat), FINDING, NOBODY, aim_of(game, seat), TOWN if role == SHERIFF else role)
    morning(game, rules, victim)


@compiled
def morning(game: Record, rules: Record, victim: int) -> None:
    if victim == NOBODY:
        tell(game, EVERYONE, NOTICE, NOBODY, NOBODY, QUIET_NIGHT)
    else:
        remove(game, rules, victim, KILLED)
    end_period(game, rules)


# The day's talk


@compiled
def begin_day(game: Record, rules: Record) -> None:
    """The first speaker is one seat further on each day."""
    later = game.living & ~(only(game.first_speaker + 1) - 1)
    game.first_speaker = first(later if later else game.living)
    game.round = 0
    begin_round(game, rules)


@compiled
def begin_round(game: Record, rules: Record) -> None:
    if game.round == rules.rounds:
        ask(game, NOMINATION if rules.game == FINNISH else VOTE, game.living)
        return
    start, speakers, game.floor = 0 if rules.game == MINI else game.first_speaker, 0, 0
    for step in range(rules.seats):
        seat = start + step - rules.seats * (start + step >= rules.seats)
        game.order[speakers] = seat
        speakers += has(game.living, seat)
    if rules.game == MINI:
        lots.begin_lot(game, lots.SPEAKERS + game.round)
        lots.shuffle(game, game.order, speakers)
    if rules.notes:
        ask(game, NOTES, game.living)
    else:
        give_floor(game)


@compiled
def give_floor(game: Record) -> None:
    ask(game, SPEECH, only(game.order[game.floor] + 0))


@compiled
def pass_notes(game: Record, rules: Record) -> None:
    """FI-9: the table sees who writes to whom, and only those two read the note."""
    senders = game.living
    while senders:
        sender, senders = first(senders), rest(senders)
        receiver = aim_of(game, sender)
        if receiver == NOBODY:
            continue
        tell(game, EVERYONE, NOTICE, sender, receiver, PASSED_WORD)
        speak(game, only(sender) | only(receiver), sender, receiver, NOTE, game.said[sender])
        game.pocket[receiver, sender, 0] = game.said[sender, 0]
        game.pocket[receiver, sender, 1] = game.said[sender, 1]
        if not has(game.unshown[receiver] + 0, sender):
            game.unshown[receiver] |= only(sender)
            tell_mark(game, receiver, UNSHOWN_NOTES, game.unshown[receiver] + 0)
    give_floor(game)


@compiled
def end_speech(game: Record, rules: Record) -> None:
    speaker = game.order[game.floor] + 0
    if game.ability == SHOW_NOTE:
        # FI-10: the note is heard as its writer's speech, and whoever shows it keeps the floor.
        sender = game.target
        speak(game, EVERYONE, sender, speaker, SHOW_NOTE, game.pocket[speaker, sender])
        game.unshown[speaker] &= ~only(sender)
        tell_mark(game, speaker, UNSHOWN_NOTES, game.unshown[speaker] + 0)
    else:
        say(game, speaker)
        game.floor += 1
    if game.floor < count(game.living):
        give_floor(game)
    else:
        game.round += 1
        begin_round(game, rules)


@compiled
def say(game: Record, speaker: int) -> None:
    if game.said[speaker, 0] != NO_ACT:
        speak(game, EVERYONE, speaker, NOBODY, SAY, game.said[speaker])


# The trial and the vote


@compiled
def accuse(game: Record, rules: Record) -> None:
    """FI-11: the two who are named most stand trial. Among equals, a shuffled list decides."""
    clear_votes(game, rules)
    voters = game.living
    while voters:
        voter, voters = first(voters), rest(voters)
        for place in range(2):
            game.votes[game.aims[voter, place]] += 1
            tell(game, only(voter), BALLOT, voter, game.aims[voter, place] + 0, NOMINATE)
    most = leaders(game, game.living)
    next_most = most if count(most) > 1 else leaders(game, game.living & ~most)
    named = 0
    for seat in range(rules.seats):
        game.order[named] = seat
        named += game.votes[seat] > 0
    if count(next_most) > 1:
        lots.begin_lot(game, lots.NOMINATIONS)
        lots.shuffle(game, game.order, named)
    game.first_accused = first_listed(game, most)
    game.second_accused = first_listed(game, without(next_most, game.first_accused))
    tell(game, EVERYONE, MARK, NOBODY, NOBODY, ACCUSED)
    tell(game, EVERYONE, VALUE, NOBODY, game.first_accused, ACCUSED)
    tell(game, EVERYONE, VALUE, NOBODY, game.second_accused, ACCUSED)
    game.floor = 0
    ask(game, DEFENCE, only(game.first_accused))


@compiled
def first_listed(game: Record, seats: int) -> int:
    place = 0
    while not has(seats, game.order[place] + 0):
        place += 1
    return game.order[place] + 0


@compiled
def end_defence(game: Record) -> None:
    """FI-12: each of the accused speaks once, and then all vote."""
    say(game, game.second_accused if game.floor else game.first_accused)
    game.floor += 1
    game.revoted = False
    if game.floor == 1:
        ask(game, DEFENCE, only(game.second_accused))
    else:
        ask(game, VERDICT, game.living)


@compiled
def count_votes(game: Record, rules: Record) -> None:
    """FI-13, RF-1, RF-8: most votes lose. A tie goes by lot, at a trial after one more vote."""
    clear_votes(game, rules)
    voters = game.living
    while voters:
        voter, voters = first(voters), rest(voters)
        game.votes[game.aims[voter, 0]] += 1
        tell(game, EVERYONE, BALLOT, voter, aim_of(game, voter), VOTE)
    most = leaders(game, game.living)
    if rules.game == FINNISH and count(most) > 1 and not game.revoted:
        game.revoted = True
        tell(game, EVERYONE, NOTICE, NOBODY, NOBODY, TIED)
        ask(game, VERDICT, game.living)
        return
    if rules.majority and 2 * game.votes[first(most)] <= count(game.living):
        tell(game, EVERYONE, NOTICE, NOBODY, NOBODY, NO_MAJORITY)
    elif count(most) == 1:
        remove(game, rules, first(most), EXECUTED)
    else:
        tie = (
            lots.FINNISH_TIE
            if rules.game == FINNISH
            else lots.PLAIN_TIE
            if rules.game == PLAIN
            else lots.MINI_TIE
        )
        lots.begin_lot(game, tie)
        remove(game, rules, nth(most, lots.below(game, count(most))), EXECUTED)
    end_period(game, rules)


@compiled
def clear_votes(game: Record, rules: Record) -> None:
    for seat in range(rules.seats):
        game.votes[seat] = 0


@compiled
def leaders(game: Record, seats: int) -> int:
    """Those of the seats with the most votes."""
    most, leading = 0, 0
    while seats:
        seat, seats = first(seats), rest(seats)
        if game.votes[seat] > most:
            most, leading = game.votes[seat], 0
        if game.votes[seat] == most:
            leading |= only(seat)
    return leading
