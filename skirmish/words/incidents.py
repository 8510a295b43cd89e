"""The log's sentences for doors, prizes, a leader's trade, and going down or away with no blow."""

from skirmish.model import events as e
from skirmish.model.figure import Standing
from skirmish.model.objectives import Goal
from skirmish.model.state import State
from skirmish.words import goals, names, workings
from skirmish.words.entry import Entry, Topic, Weight
from skirmish.words.numbers import number
from skirmish.words.passage import Passage


def tell(event: e.Event, lead_up: Passage, before: State) -> Entry | None:
    costs = workings.costs(lead_up)
    match event:
        case e.DoorSwung(figure, cells, terrain):
            verb = "shuts" if terrain.cost is None else "opens"
            details = (*costs, f"At {names.cell(cells[0])}")
            text = f"{figure} {verb} the {names.door(terrain)}."
            return Entry(text, (figure,), Topic.MOVE, Weight.NOTABLE, details)
        case e.PrizeTaken(figure, prize):
            return Entry(
                f"{figure} seizes {names.prize(prize)}.",
                (figure,),
                Topic.GOAL,
                Weight.TELLING,
                costs,
            )
        case e.PrizeDropped(figure, prize):
            where = (f"It lies at {names.cell(before.figures[figure].at)}",)
            return Entry(
                f"{figure} drops {names.prize(prize)}.",
                (figure,),
                Topic.GOAL,
                Weight.TELLING,
                where,
            )
        case e.PrizeFetched(figure, prize, side):
            zones = [x.zone for x in before.side(side).objectives if x.kind is Goal.FETCH]
            where_to = f"to {goals.zone(zones[0])}" if len(zones) == 1 else "home"
            text = f"{figure} brings {names.prize(prize)} {where_to}."
            return Entry(text, (figure,), Topic.GOAL, Weight.DECISIVE)
        case e.Traded():
            return _trade(event, before)
        case e.Fled(figure, cornered):
            deed = "has nowhere to run, and surrenders" if cornered else "is gone from the field"
            return Entry(f"{figure} {deed}.", (figure,), Topic.GOAL, Weight.DECISIVE)
        case e.Fell(figure) if plunge := lead_up.last(e.Plunged):
            depths = names.terrain(before.board.terrain(plunge.at))
            text = (
                f"{plunge.by} drives {figure} over the edge, and {figure} is lost in the {depths}."
            )
            return Entry(text, (plunge.by, figure), Topic.BLOW, Weight.DECISIVE)
        case e.Fell(figure):
            return Entry(f"{figure} falls.", (figure,), Topic.GOAL, Weight.DECISIVE)
    return None


def _trade(traded: e.Traded, before: State) -> Entry:
    who = (traded.figure, traded.friend)
    mine, theirs = (before.figures[name].standing for name in who)
    text = f"{traded.figure} trades with {traded.friend}, giving {stake(mine)} for {stake(theirs)}."
    scores = tuple(
        f"{name}'s score: {number(before.figures[name].standing.score)} → {number(now.score)}"
        for name, now in traded.standings.items()
    )
    return Entry(text, who, Topic.MOVE, Weight.ROUTINE, scores)


def stake(standing: Standing) -> str:
    """What a figure gives in a trade. A best card is no secret."""
    if standing.cards:
        return f"the {names.card(standing.cards[0])}"
    return f"a score of {number(standing.score)}"
