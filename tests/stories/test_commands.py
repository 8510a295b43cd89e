import json

from skirmish.cli import main
from tests.stories.conftest import ROAD


def test_check_tells_the_ways_through_a_campaign(written, capsys):
    assert main(["check", str(written()), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [battle["lost"]["next"] for battle in found["battles"]] == ["end", "end"]
    assert found["points"]["red"] == sum(member["points"] for member in found["company"])
    assert main(["check", str(written())]) == 0
    assert "won   bridge" in capsys.readouterr().out


def test_check_refuses_a_faulty_campaign(written, capsys):
    assert main(["check", str(written(road=ROAD.replace("farm", "fram")))]) == 2
    assert "line 6" in capsys.readouterr().err


def test_list_has_the_campaigns(capsys):
    assert main(["list", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["campaigns"] == ["company", "tin-bell"]


def test_a_command_for_one_battle_says_what_to_do_with_a_campaign(written, tmp_path, capsys):
    for campaign in (str(written()), "tin-bell"):
        assert main(["render", campaign, "--out", str(tmp_path / "road.png")]) == 2
        assert "skirmish campaign" in capsys.readouterr().err
