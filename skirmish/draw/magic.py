"""How a spell or a status looks. That follows from what it does, so a user's own looks right."""

from enum import StrEnum

from skirmish.model import effects as fx
from skirmish.model.spells import CastOn, Spell


class Aura(StrEnum):
    """A kind of burst. Each is also the name of its part in `props/motes.svg`."""

    HARM = "harm"
    FIRE = "fire"
    HEALING = "healing"
    WARD = "ward"
    BOON = "boon"
    BANE = "bane"
    SNARE = "snare"
    DREAD = "dread"
    MIST = "mist"
    GLITTER = "glitter"
    DUST = "dust"


_OF_SIGNS = {
    "burning": Aura.FIRE,
    "mending": Aura.HEALING,
    "warded": Aura.WARD,
    "keen": Aura.BOON,
    "hasted": Aura.BOON,
    "exposed": Aura.BANE,
    "weakened": Aura.BANE,
    "slowed": Aura.BANE,
}
_OF_EFFECTS: dict[type[fx.Effect], Aura] = {
    fx.Harm: Aura.HARM,
    fx.Heal: Aura.HEALING,
    fx.Staunch: Aura.HEALING,
    fx.Tangle: Aura.SNARE,
    fx.Frighten: Aura.DREAD,
    fx.RaiseMist: Aura.MIST,
    fx.Draw: Aura.BOON,
    fx.Discard: Aura.BANE,
    fx.ChangeSide: Aura.BANE,
}


def status_sign(status: fx.Status) -> str:
    """The name of its badge. Of several things that it does, the gravest counts."""
    each_round = {type(effect) for effect in status.each_round}
    does = {
        "burning": fx.Harm in each_round,
        "weakened": status.hindrance > 0 or status.dealt < 0,
        "exposed": status.taken > 0,
        "slowed": status.move < 0,
        "warded": status.taken < 0,
        "keen": status.hindrance < 0 or status.dealt > 0,
        "mending": fx.Heal in each_round,
        "hasted": status.move > 0,
    }
    return next((sign for sign, so in does.items() if so), "status")


def status_aura(status: fx.Status) -> Aura:
    return _OF_SIGNS.get(status_sign(status), Aura.GLITTER)


def spell_aura(spell: Spell) -> Aura:
    """That of its first effect that has one. Harm that lasts, or covers an area, is fire."""
    found = [
        status_aura(effect.status) if isinstance(effect, fx.Give) else _OF_EFFECTS.get(type(effect))
        for effect in spell.effects
    ]
    auras = [aura for aura in found if aura and aura is not Aura.GLITTER]
    if Aura.FIRE in auras or (Aura.HARM in auras and spell.area):
        return Aura.FIRE
    return next(iter(auras), Aura.BANE if spell.on is CastOn.ENEMY else Aura.GLITTER)
