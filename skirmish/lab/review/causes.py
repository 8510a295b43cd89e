"""What decided a battle, in a sentence or two. A side's name may be singular or plural."""

from skirmish import words
from skirmish.lab.review.blows import Means
from skirmish.lab.review.review import Factor, Review
from skirmish.lab.review.telling import signed
from skirmish.model.objectives import Goal
from skirmish.model.state import Ending, Verdict
from skirmish.rules.systems import initiative_of, melee_of

_WORTH_A_WORD = 1.0  # damage
_MOST_NAMED = 2
_LEAST_SHARE = 0.25  # of the greatest cause, for another to be named beside it
_BY_FIGHTING = (Goal.ROUT, Goal.DESTROY, Goal.SLAY)
_OTHER_WAYS = {
    Ending.OBJECTIVE: "on an objective",
    Ending.ROUND_LIMIT: "on time",
    Ending.CONCEDED: "by concession",
    Ending.RULING: "by the referee's ruling",
    Ending.ESCORT_LOST: "when the enemy's escort failed",
}
# For each factor: its name in a table, and in a sentence about the side that it favoured.
_NAMES = {
    Factor.DICE: ("Luck of the dice", "the luck of the dice"),
    Factor.DEAL: ("Luck of the deal", "the luck of the deal"),
    Factor.SPENT_CARDS: ("Cards spent", "the cards that the enemy spent on moving"),
    Factor.OWN_CHOICES: ("Own choices", "better aims and defences"),
    Factor.ENEMY_CHOICES: ("Enemy's choices", "the enemy's poor aims and defences"),
    Factor.GUESSES: ("Guessing right", "outguessing the enemy"),
    Factor.POSITION: ("Position, strength", "position and strength"),
}
_WITHOUT_CARDS = {Factor.DEAL: ("Luck of initiative", "the luck of the initiative rolls")}


def factors(review: Review) -> dict[Factor, str]:
    """Those that the battle's rules give room for, with their names."""
    rules = review.scenario.rules
    hides, deals = melee_of(rules).hides_aims, initiative_of(rules).deals_cards
    room = {Factor.GUESSES: hides, Factor.SPENT_CARDS: hides and deals}
    return {factor: _names(review, factor)[0] for factor in Factor if room.get(factor, True)}


def decided(review: Review) -> str:
    """It is told of the winner, or else of the team that had the better of the fighting."""
    outcome = review.end.verdict
    winner = outcome.winner if outcome else None
    team = winner or max(review.scenario.teams, key=lambda each: _margin(review, each))
    name, ahead, helps = words.side(team), _margin(review, team) > 0, _helps(review, team)
    better = f"the better of the fighting{f', mostly through {helps}' if helps else ''}"
    if outcome is None:
        told = f"Up to here, {name} had {better}." if ahead else "Up to here, nobody is ahead."
    elif winner is None:
        told = f"Nobody won, {f'but {name} had {better}' if ahead else 'and the fight was level'}."
    elif _was_fought_out(outcome):
        lead = f"{name} won, and the lead in damage came mostly from {helps}."
        told = lead if ahead and helps else f"{name} won a {'level' if ahead else 'costly'} fight."
    else:
        how = _OTHER_WAYS.get(outcome.ending, "by a turn of events")
        told = f"{name} won {how}, {f'and had {better}' if ahead else 'not by the fighting'}."
    return f"{told} {_score(review, team)}" if winner or ahead else told


def _was_fought_out(outcome: Verdict) -> bool:
    goal = outcome.objective.kind if outcome.objective else None
    return outcome.ending is Ending.LAST_TEAM or goal in _BY_FIGHTING


def _sides(review: Review, team: str) -> list[str]:
    return [side.name for side in review.end.sides if side.team == team]


def _margin(review: Review, team: str) -> int:
    return sum(review.sides[side].dealt - review.taken[side] for side in _sides(review, team))


def _helps(review: Review, team: str) -> str:
    """The factors that most favoured a team. Its choices count only as far as they were better."""
    sides = _sides(review, team)
    gains = {factor: sum(review.margins[side][factor] for side in sides) for factor in Factor}
    lesser, greater = sorted((Factor.OWN_CHOICES, Factor.ENEMY_CHOICES), key=gains.__getitem__)
    gains[greater] += gains.pop(lesser)
    best = sorted(gains, key=gains.__getitem__, reverse=True)[:_MOST_NAMED]
    least = max(_WORTH_A_WORD, _LEAST_SHARE * gains[best[0]])
    telling = [factor for factor in best if gains[factor] >= least]
    return words.listed([f"{_names(review, f)[1]} ({signed(gains[f])} damage)" for f in telling])


def _score(review: Review, team: str) -> str:
    sides = _sides(review, team)
    dealt, taken = sum(review.sides[s].dealt for s in sides), sum(review.taken[s] for s in sides)
    attacks = [blow for blow in review.blows if blow.is_attack]
    struck = sum(blow.sides[0] in sides for blow in attacks)
    noun = "blow" if all(blow.means is Means.BLOW for blow in attacks) else "attack"
    told = f"That side dealt {dealt} damage and took {taken}, in {words.counted(struck, noun)} to "
    told += f"the enemy's {len(attacks) - struck}"
    everyone = sum(hand.face_down for hand in review.upper_hands.values())
    own = sum(review.upper_hands[side].face_down for side in sides)
    return f"{told} (face down, {own} to {everyone - own})." if everyone else f"{told}."


def _names(review: Review, factor: Factor) -> tuple[str, str]:
    with_cards = initiative_of(review.scenario.rules).deals_cards
    return (_NAMES if with_cards else _NAMES | _WITHOUT_CARDS)[factor]
