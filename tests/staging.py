"""Small battles for tests: draw the board, deal the cards, load the dice."""

import random

from msgspec.structs import replace

from skirmish.engine.battle import Battle
from skirmish.engine.stream import LoadedStream
from skirmish.files.scenario import scenario_from
from skirmish.model.apply import apply_all
from skirmish.model.cards import Suit, card, pips, suit
from skirmish.model.crowd import Crowd
from skirmish.model.events import Ranked, RoundBegan
from skirmish.model.figure import Standing
from skirmish.model.state import opening_state

SUITS = {"S": Suit.SPADES, "H": Suit.HEARTS, "D": Suit.DIAMONDS, "C": Suit.CLUBS}


def scenario_on(picture, grid="square", rules="skirmish", extra=None, sides=None, **figures):
    """Each letter of the picture is a figure of that name: capitals are red, the rest blue.
    `D` is a door, unless a figure has that name.

    A figure is a profile's name or a dict of fields. `extra` adds keys to the scenario, and
    `sides` to a side: `{"red": {"objectives": [...]}}`.
    """
    rows = picture.split()
    places = {mark: [x, y] for y, row in enumerate(rows) for x, mark in enumerate(row)}
    armies = {"red": [], "blue": []}
    for name, figure in figures.items():
        fields = {"profile": figure} if isinstance(figure, str) else figure
        armies["red" if name.isupper() else "blue"].append(
            {"name": name, "at": places[name], **fields}
        )
    ground = [
        "".join("." if mark.isalpha() and (mark != "D" or "D" in figures) else mark for mark in row)
        for row in rows
    ]
    return scenario_from(
        {
            "board": {"grid": grid, "rows": ground},
            "rules": rules,
            "sides": [
                {"name": name, "figures": army, **(sides or {}).get(name, {})}
                for name, army in armies.items()
            ],
            **(extra or {}),
        }
    )


def hand(text):
    """`hand("9S 4H")`, best card first."""
    return tuple(sorted((card(int(w[:-1]), SUITS[w[-1]]) for w in text.split()), reverse=True))


def state_on(picture, cards=None, scores=None, change=None, **setup):
    """The first round, begun. Figures act in the order in which they are given, unless `cards`
    (`{"S": "9S 4H"}`) or, without card initiative, `scores` say otherwise.

    `change` sets fields of figures: `{"w": {"prone": True}}`.
    """
    scenario = scenario_on(picture, **setup)
    state = opening_state(scenario)
    standings = {}
    for index, name in enumerate(name for name in setup if name in state.figures):
        character, score = state.figures[name].character, max(10 - index, 1)
        if scenario.rules.initiative == "cards":
            usual = " ".join([f"{score}S"] + ["1C"] * (character.skill - 1))
            held = hand((cards or {}).get(name, usual))
            score, tie_break = (pips(held[0]), int(suit(held[0]))) if held else (0, -1)
            standings[name] = Standing(score, (score, tie_break, character.dex, -index), held)
        else:
            score = (scores or {}).get(name, score)
            tokens = character.skill * (scenario.rules.melee == "cards")
            standings[name] = Standing(score, (score, character.dex, -index), (), tokens)
    state = apply_all(state, [RoundBegan(1), Ranked(standings)])
    changed = {name: replace(state.figures[name], **new) for name, new in (change or {}).items()}
    figures = state.figures | changed
    return replace(state, figures=figures, crowd=Crowd.of(figures.values(), state.board))


def battle_on(picture, dice=(), **setup):
    """`state_on` as a battle whose dice show these faces first, one for each die rolled."""
    return Battle.at(state_on(picture, **setup), LoadedStream(0, dice))


def play(battle, *answers):
    """Answer in notation, such as `"strike w"`, and return the events that this adds."""
    before = len(battle.events)
    for answer in answers:
        options = {str(option): option for option in battle.decision.options}
        assert answer in options, f"{answer!r} is not among {list(options)}"
        battle.answer(options[answer])
    return battle.events[before:]


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def random_play(battle, seed=0):
    """Play to the end at random, yielding before each answer."""
    rng = random.Random(seed)
    while (decision := battle.decision) is not None:
        yield decision
        battle.answer(rng.choice(decision.options))
