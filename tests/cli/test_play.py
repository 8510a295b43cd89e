import os
import subprocess
import sys

import pytest

from skirmish import Battle, load, load_scenario, save
from skirmish.cli import main
from skirmish.ui.app import App
from skirmish.ui.menus.main import MainMenu


@pytest.fixture
def opened(monkeypatch):
    """The screens that the window would have run."""
    screens = []

    def run(app):
        screens.extend(app.screens)
        app.quit()

    monkeypatch.setattr(App, "run", run)
    return screens


def test_no_arguments_open_the_menu(opened):
    assert main([]) == 0
    assert [type(screen) for screen in opened] == [MainMenu]


def test_a_scenario_starts_with_its_rules_players_and_seed(opened):
    assert main(["play", "ford", "--rules", "crt", "--players", "human", "--seed", "5"]) == 0
    battle = opened[-1].battle
    assert (battle.scenario.rules.preset, battle.seed) == ("crt", 5)
    assert [side.player for side in battle.scenario.sides] == ["human", "human"]


def test_a_save_resumes_with_other_players_but_not_other_rules(opened, tmp_path, capsys):
    path = str(tmp_path / "ford.skirmish")
    save(Battle(load_scenario("ford"), 3), path)
    assert main(["play", path, "--players", "human"]) == 0
    assert opened[-1].battle.decision == load(path).decision
    assert opened[-1].battle.scenario.sides[1].player == "human"
    assert main(["play", path, "--rules", "crt"]) == 2
    assert "keeps its own rules" in capsys.readouterr().err


def test_a_crash_saves_the_battle_and_says_where(monkeypatch, capsys, home):
    def crash(app):
        raise ZeroDivisionError("planted")

    monkeypatch.setattr(App, "run", crash)
    assert main(["play", "ford", "--seed", "8"]) == 70
    (saved,) = home.rglob("*.skirmish")
    assert str(saved) in capsys.readouterr().err
    assert load(saved).seed == 8


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_no_display_points_to_the_terminal_game():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-c", "import sys, skirmish.cli; sys.exit(skirmish.cli.main([]))"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "--text" in done.stderr and "simulate" in done.stderr
