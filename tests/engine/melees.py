"""Crowded little battles in which every rule gets its turn, under any rule set."""

from functools import cache
from itertools import product
from typing import get_args

from skirmish.model.ruleset import Damage, Initiative, Melee
from tests.staging import scenario_on

COMBINATIONS = list(
    product(get_args(Initiative), get_args(Melee), get_args(Damage), ("square", "hex"))
)


@cache
def crowded(initiative="cards", melee="cards", damage="crt", grid="square"):
    return scenario_on(
        """
        A.B.#...
        ..C.~.d.
        .a..+...
        ...c,b..
        """,
        grid=grid,
        rules={"initiative": initiative, "melee": melee, "damage": damage},
        extra={
            "rounds": 5,
            "weapons": {"fang": {"like": "dagger", "traits": ["pointed", "poisoned"]}},
        },
        A={"weapons": ["sword", "fang"], "shield": "medium", "skill": 4, "hero": True},
        B={"weapons": ["pike", "whip"], "skill": 3, "armour": "leather", "hand": "left"},
        C={"weapons": ["net", "fang"], "skill": 3, "dex": 15},
        a={"weapons": ["spear"], "shield": "small", "skill": 3, "armour": "mail"},
        b={"weapons": ["greatsword"], "size": "small", "skill": 3},
        c={"weapons": ["fang"], "skill": 4, "level": 3},
        d={"weapons": ["club", "claws"], "size": "large", "skill": 3},
    )
