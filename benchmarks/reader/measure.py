"""How well the reader hears real games: against labels, against the speakers' votes, and in time.

Usage: python benchmarks/reader/measure.py GAMES [--labels FILE] [--errors]

GAMES holds the folders llmafia, mafiascope and aiwolf, each in its source's own layout; aiwolf has
`static` of aiwolfdial/aiwolf-nlp-viewer and `data` of aiwolfdial/aiwolf-nlp-log-picker. The labels are
model-labelled, and name a speech by its game and index, or give its `text`, which is then Ann's.
docs/words.md gives the rules of labelling.
"""

import argparse
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import numpy as np
from corpus import DEVELOPMENT, KINDS, SOURCES, TEST, Speech, labelled, points, rules_for, speeches

from mafiazoo.prompts import read_speech
from mafiazoo.rules import Act
from mafiazoo.rules.core.moves import MAX_TEXT


def hear(speech: Speech) -> list[Act]:
    return read_speech(speech.text, rules_for(speech), speech.names, speech.speaker)


def against_labels(test: list[Speech], labels: Path, errors: bool) -> None:
    counts: Counter[tuple[str, str, str]] = Counter()
    rows = list(labelled(test, labels))
    games: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for speech, _, acts in rows:
        true, heard = points(acts), points(hear(speech))
        for result, found in ("right", true & heard), ("extra", heard - true), ("missed", true - heard):
            counts.update((group, point[0], result) for point in found for group in ("all", speech.source))
            games[speech.game].update((point[0], result) for point in found)
        if errors and true != heard:
            shown = [
                [
                    (kind, *(speech.names[a] if isinstance(a, int) else a for a in args))
                    for kind, *args in side
                ]
                for side in (heard - true, true - heard)
            ]
            print(f"{speech.names[speech.speaker]}: {speech.text!r}\n    extra {shown[0]}, missed {shown[1]}")
    absent = len(labels.read_text("utf-8").splitlines()) - 1 - len(rows)
    if absent:
        print(f"{absent} labelled speeches are left out, since their games are not in the folder")
    print(f"F1 on {len(rows)} labelled speeches (precision, recall, labelled acts)")
    for group in ("all", *SOURCES):
        cells = []
        for kind in dict.fromkeys(KINDS.values()):
            right, extra, missed = (counts[group, kind, result] for result in ("right", "extra", "missed"))
            f1, precision, recall = (
                right / (right + wrong or 1) for wrong in ((extra + missed) / 2, extra, missed)
            )
            cells.append(
                f"{kind} {f1:.2f} ({precision:.2f}, {recall:.2f}, {right + missed:3})"
                if right + missed
                else f"{kind} {'-':22}"
            )
        print(f"{group:11}", "  ".join(cells))
    print(f"95% intervals, by resampling the {len(games)} games:", ", ".join(intervals(list(games.values()))))


def intervals(games: list[Counter[tuple[str, str]]]) -> Iterator[str]:
    drawn = np.random.default_rng(0).integers(len(games), size=(2000, len(games)))
    for kind in dict.fromkeys(KINDS.values()):
        counts = [[game[kind, result] for result in ("right", "extra", "missed")] for game in games]
        right, extra, missed = np.array(counts)[drawn].sum(axis=1).T
        if (held := right + missed > 0).any():
            f1 = right[held] / (right + (extra + missed) / 2)[held]
            yield "{} {:.2f} to {:.2f}".format(kind, *np.quantile(f1, (0.025, 0.975)))


def last_named(speech: Speech) -> int | None:
    others = [name for seat, name in enumerate(speech.names) if seat != speech.speaker]
    found = re.findall(rf"\b(?:{'|'.join(map(re.escape, others))})\b", speech.text, re.IGNORECASE)
    return [name.casefold() for name in speech.names].index(found[-1].casefold()) if found else None


def against_votes(test: list[Speech]) -> None:
    print("\nHow often an unseen speech's first target is its speaker's next vote that day")
    for source in SOURCES:
        voted = [speech for speech in test if speech.source == source and speech.vote is not None]
        if not voted:
            continue
        heard = [next((act.args[0] for act in hear(s) if KINDS[act.verb] == "against"), None) for s in voted]
        cells = []
        for name, targets in ("reader", heard), ("last name", [last_named(speech) for speech in voted]):
            hits = [target == s.vote for target, s in zip(targets, voted, strict=True) if target is not None]
            cells.append(f"{name} {sum(hits) / (len(hits) or 1):.0%} of {len(hits)}")
        chance = sum(1 / speech.others for speech in voted) / len(voted)
        print(f"{source:11} {len(voted)} speeches: {', '.join(cells)}, chance {chance:.0%}")


def in_time(test: list[Speech]) -> None:
    print("\nCPU time for a speech")
    for source in SOURCES:
        said = [(speech, rules_for(speech)) for speech in test if speech.source == source]
        started = time.process_time()
        for speech, rules in said:
            read_speech(speech.text, rules, speech.names, speech.speaker)
        each, length = (
            (time.process_time() - started) / len(said),
            sum(len(s.text) for s, _ in said) / len(said),
        )
        print(f"{source:11} {each * 1000:.2f} ms for {length:.0f} characters")
    games = groupby((speech for speech in test if speech.source == "mafiascope"), lambda speech: speech.game)
    longest = [
        (said[0], " ".join(s.text for s in said)[:MAX_TEXT]) for said in (list(its) for _, its in games)
    ]
    rules, started = rules_for(longest[0][0]), time.process_time()
    for speech, text in longest:
        read_speech(text, rules, speech.names, speech.speaker)
    each = (time.process_time() - started) / len(longest)
    print(
        f"{'the limit':11} {each * 1000:.2f} ms for the first {MAX_TEXT} characters of each MafiaScope game"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", type=Path)
    parser.add_argument("--labels", type=Path, default=TEST)
    parser.add_argument("--errors", action="store_true", help="show each speech that is misheard")
    args = parser.parse_args()
    said = speeches(args.games)
    if missing := set(SOURCES) - {speech.source for speech in said}:
        parser.error(f"{args.games} holds no games of {', '.join(sorted(missing))}")
    against_labels(said, args.labels, args.errors)
    seen = {speech for speech, *_ in labelled(said, DEVELOPMENT)}
    # Of the other two sources, games were also read whole without being labelled.
    tested = {speech for speech, *_ in labelled(said, TEST)}
    against_votes([s for s in said if s in tested or (s.source == "mafiascope" and s not in seen)])
    in_time(said[::2])


if __name__ == "__main__":
    main()
