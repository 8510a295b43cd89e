"""Saves as released formats wrote them. If one fails here, mend the reader and not the fixture."""

import json

import pytest

from skirmish.draw.ground import map_picture
from skirmish.engine.battle import RESTARTED
from skirmish.files.saves import FORMAT, load, read_record
from skirmish.model.cards import pips
from skirmish.model.decisions import Kind
from skirmish.model.events import Discarded
from tests.saves.make_fixtures import FIXTURES, facts
from tests.saves.mutation import use_fully

SAVES = sorted(FIXTURES.glob("*/*.skirmish"))


def test_every_format_has_fixtures_and_todays_cover_each_kind_of_decision():
    assert {path.parent.name for path in SAVES} == {f"format-{n + 1}" for n in range(FORMAT)}
    todays = {path.stem for path in SAVES if path.parent.name == f"format-{FORMAT}"}
    assert todays == {*Kind, "finished", "everything"}


@pytest.mark.parametrize("path", SAVES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_fixture_opens_whole_and_plays_to_the_end(path):
    expected = json.loads(path.with_name("expected.json").read_text())[path.stem]
    battle = load(path)
    if RESTARTED not in battle.notices:
        assert path.stem in (battle.decision.kind if battle.decision else "finished", "everything")
        assert facts(battle) == expected
    assert facts(battle)["actions"] >= expected["actions"]
    assert use_fully(path, answers=None).result is not None


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("format-1/*.skirmish")), ids=lambda path: path.stem
)
def test_a_format_1_battle_names_the_card_that_each_discard_bares(path):
    record = read_record(path)
    for event in record.events:
        if isinstance(event, Discarded):
            assert event.score == (0 if event.bared is None else pips(event.bared))


@pytest.mark.parametrize("path", [path for path in SAVES if path.stem == "finished"])
def test_a_fixtures_map_is_drawn_with_its_own_art(path):
    scenario = load(path).scenario
    picture = map_picture(scenario.board, scenario.art)
    colours = {tuple(picture.get_at((x, picture.height // 2)))[:3] for x in range(picture.width)}
    assert {(107, 142, 35), (70, 130, 180)} <= colours
