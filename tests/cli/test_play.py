import os
import subprocess
import sys

import pytest

from skirmish import Battle, load, load_scenario, save
from skirmish.cli import main
from skirmish.rules.acts import Hold
from skirmish.ui.app import App
from skirmish.ui.menus.main import MainMenu
from skirmish.ui.replay import ReplayScreen
from tests.saves.battles import finished
from tests.ui.robot import battle_at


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
    battle = battle_at(opened[-1])
    assert (battle.scenario.rules.preset, battle.seed) == ("crt", 5)
    assert [side.player for side in battle.scenario.sides] == ["human", "human"]


def test_a_save_resumes_with_other_players_but_not_other_rules(opened, tmp_path, capsys):
    path = str(tmp_path / "ford.skirmish")
    save(Battle(load_scenario("ford"), 3), path)
    assert main(["play", path, "--players", "human"]) == 0
    assert battle_at(opened[-1]).decision == load(path).decision
    assert battle_at(opened[-1]).scenario.sides[1].player == "human"
    assert main(["play", path, "--rules", "crt"]) == 2
    assert "keeps its own rules" in capsys.readouterr().err


def test_a_crash_saves_the_battle_and_says_where(monkeypatch, capsys, home):
    def crash(app):
        while not app.screen.match.waits_for_human:
            app.screen.match.step()
        app.screen.match.seats["red"].answer([Hold()])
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


def test_a_finished_save_is_shown_and_adds_no_autosave(opened, tmp_path, home, capsys):
    path = tmp_path / "over.skirmish"
    save(finished(), path)
    assert main(["play", str(path)]) == 0
    assert isinstance(opened[-1], ReplayScreen)
    assert main(["play", str(path), "--text"]) == 0
    assert f"skirmish replay {path}" in capsys.readouterr().out
    assert set(home.rglob("*.skirmish")) <= {path}


class Mine:
    def __init__(self, seed):
        pass

    def choose(self, view, decision):
        return decision.options[0]


def test_a_rematch_keeps_the_users_own_bot_but_its_save_does_not(monkeypatch, tmp_path):
    bot, seats = f"{__name__}:Mine", []

    def run(app):
        app.navigator.rematch(battle_at(app.screen).scenario)
        seats.append([*app.screen.match.players.values()])
        save(battle_at(app.screen), tmp_path / "mine.skirmish")
        app.navigator.open_file(tmp_path / "mine.skirmish")
        seats.append([*app.screen.match.players.values()])
        app.navigator.rematch(load_scenario("ford").seated(["human", "not_named:Bot"]))
        seats.append([*app.screen.match.players.values()])
        app.quit()

    monkeypatch.setattr(App, "run", run)
    assert main(["play", "ford", "--players", f"human,{bot}"]) == 0
    assert seats == [[bot, "human"], ["normal", "human"], ["normal", "human"]]
