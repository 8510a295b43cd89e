"""Values that `alike_by` takes for alike really have the same odds."""

from random import Random

import pytest
from msgspec.structs import asdict, replace

from skirmish.engine.exploring import explore, stage_odds
from skirmish.engine.tables import ATTACKER, DEFENDER, stakes_of
from skirmish.model.body import Part, Zone
from skirmish.model.events import Source
from skirmish.model.modifiers import Cause, named
from skirmish.model.options import Use
from skirmish.model.state import opening_state
from skirmish.model.weapons import FISTS, ShieldSize, Slot
from skirmish.rules.arms import arms_of
from skirmish.rules.attack import attack_with
from skirmish.rules.damage import graze, land
from skirmish.rules.damage.blow import Blow
from skirmish.rules.melee import cards
from skirmish.rules.referee import LIKENESSES
from tests.engine.melees import crowded


def every_attack(state):
    return [
        attack_with(state, attacker, defender, Use(weapon.name, motion))
        for attacker in state.on_board()
        for defender in state.enemies(attacker)
        for weapon in arms_of(state, attacker).to_hand
        for motion in weapon.motions
    ]


def shuffled(value, others, rng):
    """With each flag tossed and each number raised or not, so that a new field is tried too."""
    fields = {name: getattr(rng.choice(others), name) for name in asdict(value)}
    for name, field in fields.items():
        if isinstance(field, bool):
            fields[name] = rng.random() < 0.4
        elif isinstance(field, int):
            fields[name] += rng.choice((0, 0, 1, 2))
    return replace(value, **fields)


def any_attack(attacks, rng):
    attack, fighters = shuffled(attacks[0], attacks, rng), [each.defender for each in attacks]
    return replace(
        attack,
        attacker=replace(shuffled(fighters[0], fighters, rng), name=ATTACKER),
        defender=replace(shuffled(fighters[0], fighters, rng), name=DEFENDER),
        edge=named((Cause.HEIGHT, rng.randrange(2))),
    )


def any_blow(attacks, rng):
    attack = any_attack(attacks, rng)
    return shuffled(Blow(attack), [Blow(attack, part) for part in Part], rng)


@pytest.mark.parametrize(
    ("melee", "damage", "options"),
    [
        ("cards", "crt", {"shield": "die", "exhaustion": "die"}),
        ("direct", "crt", {}),
        ("d20", "dice", {}),
    ],
)
def test_shared_odds_are_those_of_the_blow_itself(melee, damage, options):
    scenario = crowded(melee=melee, damage=damage)
    rules = replace(scenario.rules, weapon_effects=True, **options)
    attacks = every_attack(opening_state(replace(scenario, rules=rules)))
    rng, stakes, shared = Random(1), stakes_of(9, 9, exact=True), []
    for _ in range(600):
        blow = any_blow(attacks, rng)
        for stage, values in (land, (blow,)), (graze, (blow, Source.BARE_HANDED)):
            shared.append(stage_odds(stakes, stage, values))
            assert shared[-1] == explore(stakes, stage, values), blow
    assert len(set(map(id, shared))) < len(shared) / 2


def test_shared_odds_are_those_of_the_exchange_itself():
    attacks, rng = every_attack(opening_state(crowded())), Random(2)
    stakes, guards = stakes_of(9, 9, exact=True), [(FISTS, None), ("sword", Slot.WEAPON)]
    for _ in range(8):
        like, aim = any_attack(attacks, rng), rng.choice([*Zone])
        for _ in range(20):
            other = any_attack(attacks, rng)
            field = rng.choice([name for name in asdict(like) if name != "defender"])
            attack = replace(
                like, defender=replace(like.defender, shield=rng.choice([*ShieldSize]))
            )
            attack = replace(attack, **{field: getattr(other, field)})
            guard = cards.Guard(*rng.choice(guards), damaged=rng.random() < 0.5)
            stages = {
                cards._undefended: (attack, rng.choice([*Zone])),
                cards._block: (attack, aim, guard, rng.choice([*Zone])),
                cards._met: (attack, rng.choice([*Part]), guard),
            }
            for stage, values in stages.items():
                assert stage_odds(stakes, stage, values) == explore(stakes, stage, values), values
    assert {land, graze, *stages} == set(LIKENESSES)
