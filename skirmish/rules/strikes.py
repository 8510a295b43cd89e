"""Striking a figure on the board."""

from skirmish.model.decisions import Kind
from skirmish.model.events import BlowEnded, Occasion
from skirmish.model.references import FigureId
from skirmish.rules.allowances import spend_attack
from skirmish.rules.attack import attacks, uses
from skirmish.rules.attacked import after_attack_on
from skirmish.rules.damage import land
from skirmish.rules.damage.blow import Blow
from skirmish.rules.falling import clear_up
from skirmish.rules.melee import bout_between
from skirmish.rules.melee.bout import choose_reply
from skirmish.rules.reach import why_not_strike
from skirmish.rules.referee import Referee


def strike(referee: Referee, attacker: FigureId, defender: FigureId) -> None:
    """A legal strike, under the battle's melee system."""
    pair = referee.state.figures[attacker], referee.state.figures[defender]
    use = referee.ask(Kind.MOTION, attacker, referee.once(uses, *pair), defender)
    bout = referee.once(bout_between, *pair, use)
    spend_attack(referee, attacker, defender)
    referee.announce(bout.attack.struck(Occasion.STRIKE))
    bout.resolve(referee)
    after_attack_on(referee, defender)
    clear_up(referee, defender, attacker)
    referee.announce(BlowEnded())


def free_blow(referee: Referee, attacker: FigureId, defender: FigureId) -> None:
    """Straight to damage, on the torso, if the strike is legal. It spends and provokes nothing."""
    pair = referee.state.figures[attacker], referee.state.figures[defender]
    if why_not_strike(referee.state, *pair):
        return
    attack = choose_reply(referee, referee.once(attacks, *pair))
    referee.announce(attack.struck(Occasion.FREE))
    referee.then(land, Blow(attack))
    clear_up(referee, defender)
    referee.announce(BlowEnded())
