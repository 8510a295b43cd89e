"""The conditions that the rules themselves know, as an effect sets and clears them."""

from skirmish.model import events as e
from skirmish.model.effects import Plight
from skirmish.model.figure import Figure, Nerve
from skirmish.model.references import FigureId


def is_in(figure: Figure, plight: Plight) -> bool:
    return {
        Plight.PRONE: figure.prone,
        Plight.TANGLED: figure.tangled,
        Plight.BLEEDING: figure.bleeding,
        Plight.SHAKEN: figure.nerve is Nerve.SHAKEN,
        Plight.FLEEING: figure.nerve is Nerve.FLEEING,
    }[plight]


def plight_set(name: FigureId, plight: Plight, on: bool) -> e.Event:
    match plight:
        case Plight.PRONE:
            return e.Tripped(name) if on else e.StoodUp(name)
        case Plight.TANGLED:
            return e.Tangled(name) if on else e.Untangled(name)
        case Plight.BLEEDING:
            return e.Bleeding(name) if on else e.Staunched(name)
        case Plight.SHAKEN | Plight.FLEEING:
            return e.NerveChanged(name, Nerve(plight.value) if on else Nerve.STEADY)
