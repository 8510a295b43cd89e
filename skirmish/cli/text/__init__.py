"""`skirmish play --text`: the whole game in a terminal."""

from skirmish.cli.text.game import play_text

__all__ = ["play_text"]
