import pytest

HEROES = """figures = [
  { name = "Ivo", profile = "archer", wounds = 3, skills = { bow = 5 } },
  { profile = "swordsman", count = 2 },
]
"""
FARM = """[board]
rows = ["......", "......", "......"]

[zones]
yard = { from = [0, 0], to = [1, 2], side = "red" }

[[sides]]
name = "red"

[[sides]]
name = "blue"
figures = [{ name = "Grak", profile = "orc" }]
"""
ROAD = """title = "The long road"
company = "heroes.toml"
side = "red"

[[battles]]
scenario = "farm.toml"
lost = "end"

[[battles]]
name = "bridge"
scenario = "bridge.toml"
"""


@pytest.fixture
def written(tmp_path):
    """Writes a small campaign, with any of its files replaced, and gives its path."""

    def write(**changed):
        files = {"road": ROAD, "heroes": HEROES, "farm": FARM, "bridge": FARM} | changed
        for name, text in files.items():
            (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
        return tmp_path / "road.toml"

    return write
