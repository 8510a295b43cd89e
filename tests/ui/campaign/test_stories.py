"""A story's file in the window, from its first page to its book."""

from skirmish.campaign import shelf
from skirmish.resources import user_dir
from skirmish.ui.campaign.journey import JourneyScreen
from skirmish.ui.menus.main import MainMenu
from skirmish.ui.replay import ReplayScreen
from tests.campaign.staging import TALE, write_tale
from tests.ui.campaign.staging import retreat

CHOICE = """lost.choice.question = "Which way?"
lost.choice.options = [
  { answer = "Home", next = "end" },
  { answer = "On", next = "second", text = "It is a long way." },
]"""


def test_a_storys_choice_bars_the_way_and_is_final(robot, tmp_path):
    path = write_tale(tmp_path)
    path.write_text(TALE.replace('lost = "end"', CHOICE) + 'intro = "Another yard."')
    yard = tmp_path / "yard.toml"
    yard.write_text(f'briefing = "Catch the rat."{yard.read_text()}')
    robot.drop(path)
    robot.finish_jobs()
    robot.press("f")
    assert "the story goes on" in retreat(robot)
    robot.click("To camp")
    robot.press("r")
    assert "Which way?" in robot.proof().text
    robot.press("2", "u")
    assert "It is a long way." in robot.proof().text
    robot.press("f")
    robot.finish_jobs()
    assert "Another yard. ORDERS Catch the rat." in robot.proof().text


def test_a_faulty_file_is_told_with_each_line_and_starts_no_run(robot, tmp_path):
    path = write_tale(tmp_path)
    path.write_text(TALE.replace("title", "titel").replace('"end"', '"ned"'))
    robot.drop(path)
    robot.finish_jobs()
    assert "line 2" in robot.app.screen.message and "line 9" in robot.app.screen.message
    robot.press("return")
    assert (type(robot.app.screen), list(shelf.shelved())) == (MainMenu, [])


def test_the_book_leads_to_a_replay_and_back_to_the_run(robot, in_a_battle):
    retreat(robot)
    robot.click("To camp")
    robot.press("b")
    robot.click(("replay", 1))
    assert isinstance(robot.app.screen, ReplayScreen)
    robot.press("escape", "return", "escape")
    assert isinstance(robot.app.screen, JourneyScreen)


def test_a_story_ends_and_its_book_replaces_no_file_unasked(robot, in_a_battle):
    assert "the story ends" in retreat(robot)
    robot.click("To camp")
    assert "Ended in defeat" in robot.proof().text
    robot.click("Read the book")
    path = user_dir() / "exports" / "Two yards.md"
    robot.press("e", "return", "return")
    assert path.read_text().startswith("# Two yards")
    path.write_text("mine")
    robot.press("e", "return", "return")
    assert path.read_text() == "mine"
    robot.press("e", "return")
    robot.click("Replace it")
    assert "Ada" in path.read_text()
