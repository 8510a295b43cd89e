"""What a fixed aim or guard costs against the bots that read habits.

python -m tests.benchmarks.bench_habits --against normal --games 400
"""

import argparse
from collections import Counter
from functools import cache

from joblib import Parallel, delayed

from skirmish import Battle, load_scenario
from skirmish.bots import make_bot
from skirmish.bots.driver import seat_seed
from skirmish.bots.exchanges import strike_in
from skirmish.bots.normal import NormalBot
from skirmish.bots.prices import prices_for
from skirmish.engine.tells import is_a_guess
from skirmish.model.body import Zone
from skirmish.model.decisions import Kind
from skirmish.model.options import GUARDED_ZONE, Aim, Defend

GAMES, SEED = 400, 1000
STYLES = {
    "mixes": None,
    **{f"aims-{zone}": Aim(zone) for zone in Zone},
    **{f"guards-{zone}": Defend(defence) for defence, zone in GUARDED_ZONE.items()},
}


class Stubborn(NormalBot):
    """`normal`, but it reads nobody, and makes one guess whenever it can."""

    def __init__(self, seed, guess):
        super().__init__(seed)
        self.guess = guess

    def _punishment(self, view, decision, strike):
        return self.guess if self.guess in decision.options and is_a_guess(view, decision) else None


@cache
def loaded(name):
    return load_scenario(name)


def play(name, seed, seat, style, against):
    """Whether the stubborn side won, and the face-down blows' worth: as played, and at best."""
    scenario, guess, sums = loaded(name), STYLES[style], Counter()
    battle, ours = Battle(scenario, seed), scenario.sides[seat]
    bots = {
        side.name: Stubborn(seat_seed(seed, index), guess)
        if side is ours
        else make_bot(against, seat_seed(seed, index))
        for index, side in enumerate(scenario.sides)
    }
    aim = None
    while decision := battle.decision:
        view = battle.view(decision.side)
        option = bots[decision.side].choose(view, decision)
        if decision.kind is Kind.AIM:
            aim = option
        elif is_a_guess(view, decision):
            bluff = strike_in(view, prices_for(view.state)).bluff
            if option in bluff.defences:
                way = "taken" if decision.side == ours.name else "dealt"
                sums[way] += bluff.payoffs[bluff.aims.index(aim)][bluff.defences.index(option)]
                sums[way, "at best"] += bluff.best_mixes.value
        battle.answer(option)
    sums["won"] = int(battle.result.winner == ours.team)
    return sums


def measured(style, name="ford", against="normal", games=GAMES, seed=SEED, jobs=1):
    """The games won, and the worth of the blows dealt and taken against the best mix's."""
    plays = (delayed(play)(name, seed + n // 2, n % 2, style, against) for n in range(games))
    sums = Counter()
    for game in Parallel(jobs)(plays):
        sums.update(game)
    return sums["won"], {way: sums[way] / sums[way, "at best"] for way in ("dealt", "taken")}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="ford")
    parser.add_argument("--against", default="normal")
    parser.add_argument("--styles", default="mixes,aims-low,guards-high")
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seed", type=int, default=SEED)
    args = parser.parse_args()
    for style in args.styles.split(","):
        won, worths = measured(style, args.scenario, args.against, args.games, args.seed)
        shares = ", ".join(f"{way} {worth:.0%}" for way, worth in worths.items())
        print(
            f"{style} against {args.against}: won {won} of {args.games} ({won / args.games:.1%}); "
            f"face down, against the best mix's worth: {shares}",
            flush=True,
        )


if __name__ == "__main__":
    main()
