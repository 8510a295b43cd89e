"""Mist that has risen in a battle. It lies on the ground, so it hides no face."""

from pygame import Surface

from skirmish.draw.camera import Camera
from skirmish.draw.overlays.patches import patch
from skirmish.draw.overlays.traces import cloud
from skirmish.model.state import State
from skirmish.rules.sight import misted


def draw_mists(surface: Surface, camera: Camera, state: State) -> None:
    if state.mists:
        patch(camera.layout, misted(state)).strew(surface, camera, cloud(camera.cell))
