"""Playing a match in the terminal, with or without a referee."""

from contextlib import suppress

from skirmish.cli.text.game import TerminalGame
from skirmish.cli.text.referee import RefereedGame
from skirmish.match import Match
from skirmish.match.tabletop import TabletopMatch


def play_text(match: Match) -> None:
    """Play until the battle ends, or the input does. However it stops, the battle is saved."""
    with suppress(ImportError):
        import readline  # noqa: F401 - it gives `input` its history and line editing

    game = RefereedGame(match) if isinstance(match, TabletopMatch) else TerminalGame(match)
    try:
        game.run()
    except EOFError:
        pass
    finally:
        game.leave()
