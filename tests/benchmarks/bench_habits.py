"""What a fixed aim or guard costs against the bots that read habits.

python -m tests.benchmarks.bench_habits --against normal --games 400
"""

import argparse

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


def play(scenario, seed, seat, guess, against, worths):
    """Whether the stubborn side wins. Adds each face-down blow's worth, and its worth at best."""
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
                sums = worths["taken" if decision.side == ours.name else "dealt"]
                sums[0] += bluff.payoffs[bluff.aims.index(aim)][bluff.defences.index(option)]
                sums[1] += bluff.best_mixes.value
        battle.answer(option)
    return battle.result.winner == ours.team


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="ford")
    parser.add_argument("--against", default="normal")
    parser.add_argument("--styles", default="mixes,aims-low,guards-high")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()
    scenario = load_scenario(args.scenario)
    for style in args.styles.split(","):
        worths = {"dealt": [0, 0], "taken": [0, 0]}
        won = sum(
            play(scenario, args.seed + game // 2, game % 2, STYLES[style], args.against, worths)
            for game in range(args.games)
        )
        shares = ", ".join(f"{name} {got / best:.0%}" for name, (got, best) in worths.items())
        print(
            f"{style} against {args.against}: won {won} of {args.games} ({won / args.games:.1%}); "
            f"face down, against the best mix's worth: {shares}",
            flush=True,
        )


if __name__ == "__main__":
    main()
