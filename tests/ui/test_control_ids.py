"""A control is known by its id, whatever its label says."""

from functools import partial

from skirmish.model.options import Go
from skirmish.ui.battle.top_bar import ChipId
from skirmish.ui.dialogs import ListDialog
from skirmish.ui.layout import columns
from skirmish.ui.menus.files import FileChooser
from skirmish.ui.screen import Screen
from skirmish.ui.widgets import button, page
from tests.ui.battle.player import Player, duel


class Counters(Screen):
    """Two buttons, each labelled with how often it has been pressed."""

    def __init__(self, app):
        super().__init__(app)
        self.counts = {"left": 0, "right": 0}

    def draw(self, canvas):
        boxes = columns(page(canvas, "Counters", self.back), 2)
        for box, (id, count) in zip(boxes, self.counts.items(), strict=True):
            button(canvas, box, f"Pressed {count}", partial(self.count, id), id=id)

    def count(self, id):
        self.counts[id] += 1


def test_the_focus_stays_on_a_control_whose_label_changes(app, robot):
    app.push(Counters(app))
    robot.tab_to("right")
    robot.press("return", "return", "return")
    assert app.screen.counts == {"left": 0, "right": 3}
    assert app.screen.controls.focused.label == "Pressed 3"


def test_two_controls_with_one_label_both_work(app, robot):
    app.push(Counters(app))
    robot.click("right")
    robot.click("left")
    assert robot.control("left").label == robot.control("right").label
    robot.press("tab", "return")
    assert app.screen.counts == {"left": 1, "right": 2}


def test_a_list_offers_both_of_two_choices_with_one_label(app, robot):
    picked = []
    app.push(Counters(app))
    for keys in (["return"], ["down", "return"]):
        app.push(ListDialog(app, "Pick", [("Same", partial(picked.append, n)) for n in (1, 2)]))
        robot.press(*keys)
    assert picked == [1, 2]


def test_a_folder_named_like_a_button_is_not_mistaken_for_it(app, robot, tmp_path):
    folder = tmp_path / "maps"
    (folder / "Up").mkdir(parents=True)
    app.push(FileChooser(app, "Open", (".toml",), print, {"Here": folder}))
    robot.press("return")
    assert app.screen.folder == (folder / "Up").resolve()


def test_a_move_has_a_plain_label_and_an_id_of_its_own(app):
    player = Player(app)
    player.sit(duel())
    player.await_turn()
    near, far = (player.question.choice_for(Go((column, 0))) for column in (1, 2))
    assert near.label == far.label
    assert near.id != far.id


def test_pointing_at_a_chip_shows_its_figure(app):
    player = Player(app)
    player.sit(duel(w="spearman"))
    player.await_turn()
    assert "Spear" not in player.proof().text
    player.hover(ChipId("w"))
    assert "Spear" in player.proof().text
