import io

import pytest

from skirmish.cli.text import play_text
from skirmish.match import Match


@pytest.fixture
def type_in(monkeypatch, capsys):
    """Plays a battle with these lines for input, and returns all that was printed."""
    monkeypatch.setenv("COLUMNS", "200")

    def typing(battle, *lines, players=("human", "normal")):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        play_text(Match(battle, players))
        return capsys.readouterr().out

    return typing
