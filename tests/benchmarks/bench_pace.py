"""How a battle between `normal` players feels: its length, its wounds and its questions.

python -m tests.benchmarks.bench_pace [SCENARIO] [GAMES]
"""

import sys
from collections import Counter, defaultdict
from statistics import fmean

from skirmish.files.scenario import load_scenario
from skirmish.lab.batch.games import fixtures
from skirmish.lab.batch.workers import Workers, play_all
from skirmish.model import events as e

GAMES = 150


def blows(game):
    """Whether each aimed blow was face down, and its damage."""
    for action in game.actions:
        aims = [event for event in action.events if isinstance(event, e.Aimed)]
        if aims:
            wounds = [event for event in action.events if isinstance(event, e.Wounded)]
            yield aims[0].face_down, sum(w.damage for w in wounds if w.by == aims[0].attacker)


def measured(name, games, jobs=1):
    """Mean rounds, the share of scratches, mean questions, and mean damage face down and up."""
    scenario = load_scenario(name)
    schedule = fixtures(games, 7000, ["normal"] * len(scenario.sides), swap=False)
    rounds, questions, wounds, damage = [], [], Counter(), defaultdict(list)
    for game in play_all(scenario, schedule, Workers(jobs, None), keep_actions=True):
        rounds.append(game.rounds)
        questions += game.questions.values() if game.questions else ()
        for action in game.actions:
            wounds.update(x.damage == 1 for x in action.events if isinstance(x, e.Wounded))
        for face_down, dealt in blows(game):
            damage[face_down].append(dealt)
    scratches = wounds[True] / wounds.total()
    return fmean(rounds), scratches, fmean(questions), fmean(damage[True]), fmean(damage[False])


def main(name="ford", games=GAMES):
    rounds, scratches, questions, down, up = measured(name, int(games))
    print(f"rounds: {rounds:.1f}")
    print(f"wounds that are 1-point scratches: {scratches:.0%}")
    print(f"questions for one player: {questions:.1f}")
    print(f"damage of a face-down blow and a face-up one: {down:.2f}, {up:.2f} ({down / up:.2f}×)")


if __name__ == "__main__":
    main(*sys.argv[1:])
