"""A bot that evaluates nothing: a yardstick that `normal` should beat four times in five.

    skirmish simulate ford --players tests.benchmarks.blunt:Blunt,normal --games 200 --swap

It uses only the names in docs/bots.md, and never asks for odds. Like a person, it leaves the small
questions to standing orders. Without those, or without its sense of range, it is far weaker.
"""

import skirmish

LEFT_TO_ORDERS = ("motion", "free-motion", "nudge", "press", "inside")
CHORES = ("stand-up", "untangle", "pull-free", "reload")
REARMING = ("ready", "pick-up")
LONG_WEAPONS = ("spear", "halberd", "pike")


class Blunt:
    """Aims low, guards what is shown, hits the weakest, and walks at the nearest."""

    def __init__(self, seed):
        self.orders = skirmish.make_bot("normal", seed)

    def choose(self, view, decision):
        if decision.kind in LEFT_TO_ORDERS:
            return self.orders.choose(view, decision)
        options, me = decision.options, view.figures[decision.figure]
        by_choice = {option.choice: option for option in options}
        match decision.kind:
            case "act" | "follow-up":
                return self.act(view, me, options)
            case "intent":
                victims = [option for option in options if option.target]
                return min(
                    victims, key=lambda o: view.distance(me.cell, view.figures[o.target].cell)
                )
            case "where":
                return min(options, key=lambda option: self.way_to_go(view, me, option.cell))
            case "aim" | "counter-aim":
                return by_choice.get("low", options[0])
            case "defence":
                return by_choice.get(f"block-{view.aim or 'body'}", options[0])
        return options[0]

    def act(self, view, me, options):
        for kind in ("strike", "shoot"):
            if attacks := [option for option in options if option.kind == kind]:
                return min(attacks, key=lambda option: view.figures[option.target].health)
        rearming = () if me.weapon else REARMING
        for kind in (*CHORES, *rearming, "close-in", "move", "break-away", "hold"):
            for option in options:
                if option.kind == kind:
                    return option
        return options[0]

    def way_to_go(self, view, me, cell):
        """How far it would be from its weapon's length. Of equals, dry ground is better."""
        length = 3 if me.weapon in LONG_WEAPONS else 2
        foes = [figure for figure in view.figures.values() if figure.team != me.team]
        nearest = min(view.distance(cell, foe.cell) for foe in foes)
        return abs(nearest - length), view.terrain(cell) == "water"
