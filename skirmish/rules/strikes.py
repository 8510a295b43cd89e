"""Striking a figure on the board, and clearing up afterwards."""

from skirmish.model.decisions import Kind
from skirmish.model.events import Fell, Occasion, Unstuck
from skirmish.model.references import FigureId
from skirmish.rules.allowances import lose_attack_if_dazed, spend_attack
from skirmish.rules.attack import attacks, uses
from skirmish.rules.damage import land
from skirmish.rules.damage.blow import Blow
from skirmish.rules.initiative.declared import after_attack_on
from skirmish.rules.melee import bout_between
from skirmish.rules.melee.bout import choose_reply
from skirmish.rules.objectives import call_off_if_decided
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
    _clear_up(referee, defender, attacker)


def free_blow(referee: Referee, attacker: FigureId, defender: FigureId) -> None:
    """Straight to damage, on the torso, if the strike is legal. It spends and provokes nothing."""
    pair = referee.state.figures[attacker], referee.state.figures[defender]
    if why_not_strike(referee.state, *pair):
        return
    attack = choose_reply(referee, referee.once(attacks, *pair))
    referee.announce(attack.struck(Occasion.FREE))
    referee.then(land, Blow(attack))
    _clear_up(referee, defender)


def _clear_up(referee: Referee, *names: FigureId) -> None:
    """Figures fall only now, so that blows which land at once all count."""
    fallen = [name for name in names if referee.state.figures[name].health == 0]
    for name in names:
        if name in fallen:
            referee.announce(Fell(name))
        else:
            lose_attack_if_dazed(referee, name)
    if fallen:
        for figure in referee.state.on_board():
            if figure.stuck_in in fallen:
                referee.announce(Unstuck(figure.name))
        call_off_if_decided(referee)
