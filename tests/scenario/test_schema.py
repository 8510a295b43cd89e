import json
import re

import jsonschema
import pytest
import tomli

from skirmish.files import catalogue
from skirmish.files.scenario import scenario_from
from skirmish.files.scenario.schema import scenario_schema
from skirmish.resources import data_dir
from tests.scenario.samples import FULL, document

VALIDATOR = jsonschema.Draft7Validator(scenario_schema())
PAGES = ("scenarios.md", "events.md", "homebrew.md")
MANUAL = "".join((data_dir("docs") / page).read_text(encoding="utf-8") for page in PAGES)


def test_the_published_schema_is_current():
    """To renew it: python -m skirmish.files.scenario.schema > docs/scenario.schema.json"""
    published = json.loads((data_dir("docs") / "scenario.schema.json").read_text())
    jsonschema.Draft7Validator.check_schema(published)
    assert published == scenario_schema()


@pytest.mark.parametrize("path", catalogue.scenarios().values(), ids=catalogue.scenarios())
def test_built_in_scenarios_fit_it(path):
    VALIDATOR.validate(tomli.loads(path.read_text(encoding="utf-8")))


@pytest.mark.parametrize("change", [("level", "levle"), ("level = 3", "level = 31"), ("hex", "x")])
def test_it_finds_faults(change):
    assert VALIDATOR.is_valid(tomli.loads(FULL))
    assert not VALIDATOR.is_valid(tomli.loads(FULL.replace(*change)))


def test_the_manuals_whole_scenarios_fit_it_and_load():
    examples = [text for text in re.findall(r"```toml\n(.*?)```", MANUAL, re.S) if "title" in text]
    assert len(examples) >= 3
    for example in map(tomli.loads, examples):
        VALIDATOR.validate(example)
        assert scenario_from(example).title == example["title"]


def test_the_manual_names_every_key():
    keys = set(re.findall(r'"([\w-]+)": \{"description"', json.dumps(scenario_schema())))
    assert {key for key in keys if not re.search(rf"`\[*{key}\b", MANUAL)} == set()


def test_the_manuals_home_brew_fits_it_and_loads():
    examples = re.findall(r"```toml\n(\[(?:traits|statuses).*?)```", MANUAL, re.S)
    brew = document([{"profile": "wizard", "spells": ["frost"]}], **tomli.loads("".join(examples)))
    VALIDATOR.validate(brew)
    assert scenario_from(brew).spells["frost"].area == 1
