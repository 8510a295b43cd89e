"""`skirmish play --text`: the whole game in a terminal."""

from skirmish.cli.text.game import play_text, tell_result

__all__ = ["play_text", "tell_result"]
