"""A review in sentences, for the screen and the chronicle. All of it is plain text."""

from collections.abc import Collection

from skirmish import words
from skirmish.engine.odds import Spread
from skirmish.engine.tally import Deeds
from skirmish.lab.review.blows import Means, ReviewedBlow
from skirmish.lab.review.review import Account, Factor, GuessTally, Review, UpperHand
from skirmish.model.figure import Fate
from skirmish.model.options import Option
from skirmish.release import VERSION
from skirmish.rules.systems import initiative_of
from skirmish.words.grammar import capital, counted, listed

_WORTH_A_WORD = 1.0  # damage; smaller gains and losses from choices go untold
_LONG_ODDS = 0.35
_FEWEST_FOR_A_HABIT = 4
_STRONG_HABIT = 0.4  # the share of its choices by which one outruns the best mix
_AGENTS = {
    Means.BLOW: "{}",
    Means.SHOT: "{}'s shot",
    Means.SPELL: "{}'s spell",
    Means.FALL: "{}'s push over the edge",
    Means.EFFECT: "Lingering harm from {}",
    Means.RULING: "The referee",
}


def signed(amount: float) -> str:
    return f"{amount:+.1f}".replace("-", "−") if round(amount, 1) else "0.0"


def expected(account: Account) -> str:
    """A dodged blow that might also have gone astray counts a shade under 0, which is not shown."""
    return f"{max(account.expected, 0):.1f}"


def fate(deeds: Deeds) -> str:
    figure = deeds.figure
    if figure.fate is Fate.OUT:
        if deeds.plunged:
            return f"Pushed over by {deeds.last_hit_by} in round {deeds.left_in}"
        by = f" to {deeds.last_hit_by}" if deeds.last_hit_by else ""
        return f"Fell{by} in round {deeds.left_in}"
    if figure.bled_out:
        return f"{figure.fate.capitalize()}, but bled out" if figure.fate else "Bled out afterwards"
    if deeds.surrendered:
        return f"Surrendered in round {deeds.left_in}"
    if figure.fate:
        return f"{figure.fate.capitalize()} in round {deeds.left_in}"
    full = figure.character.health
    if figure.health < full - figure.character.wounds - deeds.taken + deeds.healed:
        return f"Bled down to {figure.health} of {full}"
    return "Unhurt" if figure.health == full else f"Stands with {figure.health} of {full}"


def allegiance(deeds: Deeds) -> str:
    """`Red`, or `Blue, then Red`."""
    return ", then ".join(map(words.side, deeds.sides or [deeds.figure.side]))


def aftermath(records: Collection[Deeds]) -> str:
    """Who did the most, and who fled or bled out. Empty if nobody did any of that."""
    sentences = []
    best = max(records, key=lambda deeds: (deeds.dealt, len(deeds.felled)))
    if best.dealt:
        felled = f" and felled {listed(best.felled)}" if best.felled else ""
        sentences.append(f"{best.figure.name} did the most: dealt {best.dealt} damage{felled}.")
    if fled := [deeds.figure.name for deeds in records if deeds.figure.fate is Fate.FLED]:
        sentences.append(f"{listed(fled)} lost heart and left the fight.")
    if bled := [deeds.figure.name for deeds in records if deeds.figure.bled_out]:
        sentences.append(f"{listed(bled)} bled out after the battle.")
    return " ".join(sentences)


def verdict(review: Review, side: str) -> str:
    """What the dice and the deal did to the damage that a side dealt, and what its choices did."""
    sentences = _dice(side, review.sides[side]), _deal(review, side), _choices(review, side)
    own = review.own_harm[side]
    mishaps = f"That side took {own} damage that no enemy dealt." * bool(own)
    return " ".join(filter(None, (*sentences, _costly_habit(review, side), mishaps)))


def _dice(side: str, account: Account) -> str:
    name = words.side(side)
    if not (account.dealt or account.variance):
        return (
            f"{name} struck no blow that {'got through' if account.at_best else 'could do harm'}."
        )
    swings = abs(account.luck) / max(account.usual_swing, 1)
    mood = "kind" if account.luck > 0 else "unkind"
    dice = "about average" if swings < 1 else mood if swings < 2 else f"very {mood}"
    told = f"{name} dealt {account.dealt} damage against {expected(account)} expected: "
    return told + f"the dice were {dice} (they usually swing by {account.usual_swing:.0f} or so)."


def _deal(review: Review, side: str) -> str:
    hand = review.upper_hands[side]
    if not hand.fights:
        return ""
    source = "The deal" if initiative_of(review.scenario.rules).deals_cards else "Initiative"
    return (
        f"{source} gave the upper hand in {hand.dealt:.0f} of "
        f"{counted(round(hand.fights), 'fight')}, against {hand.expected:.0f} expected "
        f"({signed(hand.luck)} damage)."
    )


def _choices(review: Review, side: str) -> str:
    gain = review.margins[side][Factor.OWN_CHOICES]
    if abs(gain) < _WORTH_A_WORD:
        return ""
    return f"That side's aims and defences {'gained' if gain > 0 else 'lost'} {abs(gain):.1f}."


def _costly_habit(review: Review, side: str) -> str:
    """Empty unless it kept to one aim or defence, far beyond the best mix, and lost by that."""
    cost = -sum(review.margins[side][factor] for factor in (Factor.OWN_CHOICES, Factor.GUESSES))
    habits = [
        (played - best, kind, option, habit)
        for kind, habit in review.habits(side).items()
        for option, (played, best) in habit.shares().items()
        if habit.count >= _FEWEST_FOR_A_HABIT and played - best >= _STRONG_HABIT
    ]
    if not habits or cost < _WORTH_A_WORD:
        return ""
    _, kind, option, habit = max(habits, key=lambda found: found[0])
    return (
        f"That side was easy to read: the {kind} was {option_name(option).lower()} in "
        f"{habit.chosen[option]} of {habit.count} blows. "
        f"Choices and guesses cost that side {cost:.1f} damage."
    )


def face_down(hand: UpperHand) -> str:
    """Empty for a side that made no strike with cards."""
    strikes = hand.face_down + hand.face_up
    told = [f"Face down: {hand.face_down} of {counted(strikes, 'strike')}."] * bool(strikes)
    if hand.given_up:
        told.append(f"Moving gave up the upper hand in {counted(hand.given_up, 'strike')}.")
    return " ".join(told)


def turning_point(blow: ReviewedBlow) -> str:
    attacker, defender = blow.attacker, blow.defender
    agent, victim = _AGENTS[blow.means].format(attacker), defender
    if blow.means is Means.EFFECT and attacker == defender:
        agent = "A mishap"
    elif blow.friendly and attacker != defender:
        victim = f"the friendly {defender}"
    if defender in blow.fallen:
        deed = f"{agent} fells {victim}"
    elif blow.damage:
        deed = f"{agent} wounds {victim} for {blow.damage}"
    else:
        deed = f"{agent} {'spares' if blow.friendly else 'fails to harm'} {victim}"
    if blow.worth:
        deed += _against_odds(blow.damage, blow.worth.odds.damage)
    if attacker in blow.fallen and attacker != defender:
        deed += ", and falls to the reply"
    elif blow.backlash:
        deed += f", and takes {blow.backlash} in reply"
    lead = f" The lead goes to {words.side(blow.new_leader)}." if blow.new_leader else ""
    return f"{deed}.{lead}"


def _against_odds(damage: int, spread: Spread) -> str:
    """The chance of doing that much or more; or, for no harm, of doing none."""
    as_good = sum(p for amount, p in spread.items() if amount >= damage)
    chance = as_good if damage else spread.get(0, 0)
    return f" ({words.percent(chance)} chance)" if 0 < chance <= _LONG_ODDS else ""


def option_name(option: Option) -> str:
    """`Low`, `Left leg`, `Block high`."""
    return capital(str(option).partition(" ")[2].replace("-", " "))


def habit_line(habit: GuessTally) -> str:
    return ", ".join(
        f"{option_name(option).lower()} {words.percent(played)} (best {words.percent(best)})"
        for option, (played, best) in habit.shares().items()
        if played or best
    )


def caveat(review: Review, release: str) -> str:
    """What to bear in mind when the battle was fought under other rules. Often nothing."""
    notes = []
    if release != VERSION:
        notes.append(f"Fought in release {release}, and judged by the odds of {VERSION}.")
    if review.unjudged:
        notes.append(f"Left out: {counted(review.unjudged, 'blow')} that today's rules do not fit.")
    return " ".join(notes)
