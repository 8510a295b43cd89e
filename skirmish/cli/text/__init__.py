"""`skirmish play --text`: the whole game in a terminal."""

from skirmish.cli.text.game import tell_result
from skirmish.cli.text.playing import play_text

__all__ = ["play_text", "tell_result"]
