"""What happened on the board is what lasts."""

from collections import Counter

import pytest
from msgspec.structs import replace

from skirmish.board import Band
from skirmish.campaign import camp, growth, kit
from skirmish.campaign.aftermath import after_battle
from skirmish.campaign.injuries import as_it_fights
from skirmish.campaign.run import Engagement, Outcome
from skirmish.errors import SkirmishError
from skirmish.model import events as e
from skirmish.model.body import Part
from skirmish.model.state import Ending
from skirmish.model.weapons import Gear, Motion, Slot
from tests.campaign.staging import named, told


def blow(attacker, defender, damage, part=Part.TORSO, weapon="sword"):
    return (
        e.Struck(attacker, defender, weapon, Motion.SWING, Band.MR, e.Occasion.STRIKE),
        e.Landed(attacker, defender, part),
        e.Wounded(defender, attacker, part, damage),
    )


def after(*events, **setup):
    return after_battle(*told(*events, **setup))


def put_out(seed, part=Part.LEFT_LEG, **setup):
    return named(after(*blow("x", "A", 8, part), e.Fell("A"), seed=seed, **setup), "A")


def test_half_of_a_survivors_wounds_are_left():
    assert named(after(*blow("x", "A", 5)), "A").character.wounds == 2


def test_one_who_stayed_in_camp_is_whole():
    run, timeline = told(B={"profile": "spearman", "wounds": 4})
    run = replace(run, engagement=Engagement(None, (named(run, "A").id,)))
    bob = named(after_battle(run, timeline), "B")
    assert (bob.character.wounds, bob.battles) == (0, 0)


@pytest.mark.parametrize(("winner", "deadly"), [("red", {1}), ("blue", {1, 2})])
def test_the_fate_die_kills_more_on_a_lost_field(winner, deadly):
    fallen = [put_out(seed, winner=winner) for seed in range(24)]
    faces = [
        int(each.deeds[-1].text.split("fate die ")[1][0]) if each.end else 0 for each in fallen
    ]
    assert set(faces) == {0, *deadly}
    assert {each.injuries for each in fallen if not each.end} == {(), (Part.LEFT_LEG,)}


@pytest.mark.parametrize(
    ("part", "field", "left"),
    [
        (Part.RIGHT_LEG, "move", 4),
        (Part.TORSO, "health", 6),
        (Part.HEAD, "will", 7),
        (Part.RIGHT_ARM, "skill", 1),
        (Part.LEFT_ARM, "dex", 8),
    ],
)
def test_an_injury_is_to_the_part_that_was_hit(part, field, left):
    injured = next(m for seed in range(20) if (m := put_out(seed, part)).injuries)
    assert injured.injuries == (part,)
    assert getattr(as_it_fights(injured), field) == left


def test_bleeding_out_is_no_deadlier_than_being_put_out_and_spares_a_hero():
    dead = []
    for seed in range(12):
        run, timeline = told(*blow("x", "A", 6), e.Bleeding("A"), e.Bled("A", 4, 0), seed=seed)
        dead.append(bool(named(after_battle(run, timeline), "A").end))
        assert dead[-1] == bool(put_out(seed, Part.TORSO).end)
        assert not named(after_battle(run, timeline, {named(run, "A").id}), "A").end
    assert any(dead) and not all(dead)


def test_deeds_bring_experience_and_idleness_none():
    run = after(*blow("A", "x", 8), e.Fell("x"))
    assert (named(run, "A").experience, named(run, "A").felled) == (5, 1)
    assert named(run, "B").experience == 0


@pytest.mark.parametrize(
    ("winner", "ending", "result"),
    [
        ("red", Ending.LAST_TEAM, "In round 0, no enemy is left standing."),
        ("blue", Ending.LAST_TEAM, "In round 0, none of the company is left standing."),
        (
            "red",
            Ending.ROUND_LIMIT,
            "In round 0, time runs out, and the company is the least hurt.",
        ),
        ("blue", Ending.ROUND_LIMIT, "In round 0, time runs out, and the enemy is the least hurt."),
        (None, Ending.LAST_TEAM, "A draw: in round 0, nobody is left standing."),
    ],
)
def test_the_result_is_told_as_the_company_saw_it(winner, ending, result):
    assert after(winner=winner, ending=ending).battles[-1].result == result


def test_the_underdog_learns_faster():
    def earned(**setup):
        return named(after(*blow("A", "x", 1), **setup), "A").experience

    assert (earned(), earned(winner="blue"), earned(x={"profile": "hero", "level": 12})) == (
        2,
        4,
        4,
    )


def test_skill_comes_with_the_weapon_that_was_used():
    ann = named(after(*blow("A", "x", 1) * 6), "A").character
    assert (ann.skill_with("sword"), ann.skill_with("spear")) == (3, 2)


def test_an_odd_level_brings_a_choice_between_two_traits():
    run = after()
    run = run.with_members(growth.with_experience(run, named(run, "A"), 8, 1))
    (choice,) = camp.choices(run)
    traits = [named(pick.after, "A").character.traits for pick in choice.picks]
    assert named(run, "A").character.level == 3
    assert len(set(traits)) == 2 and all(len(each) == 1 for each in traits)
    assert not list(camp.choices(choice.picks[0].after))


def test_a_dropped_weapon_is_found_only_on_a_won_field():
    dropped = e.Dropped("B", Slot.WEAPON)
    assert named(after(dropped), "B").character.weapons == ("spear", "dagger")
    assert named(after(dropped, winner="blue"), "B").character.weapons == ("dagger",)


def test_nobody_is_left_unarmed():
    assert named(after(e.Broken("A", Slot.WEAPON)), "A").character.weapons == ("club",)


def test_what_a_friend_picked_up_is_not_found_again():
    spear, lying = Gear("spear"), Counter()
    assert kit.brought_off([Gear("sword")], [spear, Gear("sword")], lying) == [Gear("sword"), spear]
    assert kit.brought_off([spear], [], lying) == []


def test_a_retreat_is_told_from_a_defeat():
    assert after(winner="blue", ending=Ending.CONCEDED).battles[0].outcome is Outcome.RETREATED
    assert after(winner=None).battles[0].outcome is Outcome.LOST


def test_kit_moves_about_and_is_never_lost_or_doubled():
    def everything(run):
        return Counter(
            [*run.baggage, *(g for m in run.serving for g in kit.kit_of(run, m.character))]
        )

    spare = (Gear("axe"), Gear("mace"), Gear("large", Slot.SHIELD))
    start = run = replace(after(), baggage=spare)
    bob = named(run, "B").id
    for gear in spare:
        run = kit.take(run, bob, gear)
    assert run.member(bob).character.weapons == ("mace", "axe", "spear")
    assert run.member(bob).character.shield == "large"
    run = kit.stow(kit.take(run, bob, Gear("spear")), bob, Gear("axe"))
    assert run.member(bob).character.weapons == ("spear", "mace")
    assert everything(run) == everything(start)
    with pytest.raises(SkirmishError):
        kit.take(run, bob, Gear("pike"))
