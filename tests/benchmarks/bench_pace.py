"""How a battle between `normal` players feels: its length, its wounds and its questions.

python -m tests.benchmarks.bench_pace [SCENARIO] [GAMES]
"""

import sys
from collections import Counter, defaultdict
from statistics import fmean

from skirmish.files.scenario import load_scenario
from skirmish.lab.batch.games import fixtures, play
from skirmish.model import events as e


def blows(game):
    """Whether each aimed blow was face down, and its damage."""
    for action in game.actions:
        aims = [event for event in action.events if isinstance(event, e.Aimed)]
        if aims:
            wounds = [event for event in action.events if isinstance(event, e.Wounded)]
            yield aims[0].face_down, sum(w.damage for w in wounds if w.by == aims[0].attacker)


def main(name="ford", games="150"):
    scenario = load_scenario(name)
    schedule = fixtures(int(games), 7000, ["normal"] * len(scenario.sides), swap=False)
    rounds, questions, wounds, damage = [], [], Counter(), defaultdict(list)
    for game in (play(scenario, fixture, keep_actions=True) for fixture in schedule):
        rounds.append(game.rounds)
        questions += game.questions.values() if game.questions else ()
        for action in game.actions:
            wounds.update(x.damage == 1 for x in action.events if isinstance(x, e.Wounded))
        for face_down, dealt in blows(game):
            damage[face_down].append(dealt)
    print(f"rounds: {fmean(rounds):.1f}")
    print(f"wounds that are 1-point scratches: {wounds[True] / wounds.total():.0%}")
    print(f"questions for one player: {fmean(questions):.1f}")
    down, up = fmean(damage[True]), fmean(damage[False])
    print(f"damage of a face-down blow and a face-up one: {down:.2f}, {up:.2f} ({down / up:.2f}×)")


if __name__ == "__main__":
    main(*sys.argv[1:])
