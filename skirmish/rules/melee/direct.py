"""Direct melee: the blow goes straight to damage."""

from skirmish.model.state import State
from skirmish.rules.attack import Attack
from skirmish.rules.damage import land
from skirmish.rules.damage.blow import Blow
from skirmish.rules.melee.bout import Bout, goes_astray
from skirmish.rules.referee import StageReferee


class DirectBlow(Bout, frozen=True):
    def resolve(self, referee: StageReferee) -> None:
        if not goes_astray(referee, self.attack):
            referee.then(land, Blow(self.attack))


def prepare(state: State, attack: Attack) -> DirectBlow:
    return DirectBlow(attack)
