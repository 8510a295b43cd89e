"""The clicks and keys of a whole battle of `harvest`: python -m tests.benchmarks.bench_inputs

A robot plays Red in the window, with the default settings, in each of the ways that
docs/orders.md describes. The run fails if a battle takes too many inputs.
"""

import argparse
import os
import tempfile
from statistics import median

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

from skirmish import Battle, load_scenario
from skirmish.match.orders.giving import TURNS
from skirmish.ui.app import App
from tests.ui.battle.player import FRAME, Player

MOST_INPUTS = 150
RALLYING_POINT = (10, 9)
LEADER = "Reeve Aldith"
WINGS = 3
FRAMES_TO_SETTLE = 5  # for the camera


class CountingPlayer(Player):
    """A key, a click and a drag each count as one input."""

    inputs = 0

    def press(self, *keys):
        self.inputs += len(keys)
        super().press(*keys)

    def click(self, target, button=pygame.BUTTON_LEFT):
        self.inputs += 1
        super().click(target, button)

    def drag(self, start, end):
        self.inputs += 1
        self.send(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
        self.send(pygame.MOUSEMOTION, pos=end, rel=(0, 0), buttons=(1, 0, 0))
        self.send(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT)

    def is_asked(self):
        """Waits without drawing, which would take most of the time. False once it is over."""
        while not (self.screen.picker or self.screen.ended):
            self.screen.update(FRAME)
        return not self.screen.ended

    def answer_by_hand(self):
        """The hint stands in for the player's judgement, so only the answer itself counts."""
        self.wait()
        self.screen.asker.hint()
        self.inputs += self.screen.picker.hinted in self.question.rare  # to open More
        self.press("return")

    def bring_into_view(self, *cells):
        board, controls = self.screen.display.board, self.screen.controls
        for key in "fq":  # if a cell is out of view, or under a button
            for _ in range(FRAMES_TO_SETTLE):
                self.screen.update(FRAME)
            if all(board.cell_under(at) and not controls.at(at) for at in map(self.at, cells)):
                return
            self.press(key)

    def order(self, cell, party=()):
        """Sends the party to the cell, or with none given, all who have no order."""
        self.press("g")
        if party:
            columns, rows = zip(*(cell for figure in party for cell in figure.cells), strict=True)
            corners = (min(columns), min(rows)), (max(columns), max(rows))
            self.bring_into_view(*corners, cell)
            if len(party) > 1:
                self.drag(*map(self.at, corners))
            else:
                self.click(self.on(party[0].name))
            if LEADER in self.screen.post.picker.selection.names:
                self.click(self.on(LEADER))
        else:
            self.bring_into_view(cell)
        self.click(self.at(cell))
        assert self.screen.post.picker is None, "the order was refused"


def nearest_enemy(state, figure):
    return min(state.enemies(figure), key=lambda foe: state.board.gap(figure.cells, foe.cells))


def wing_of(state, figure):
    """Its third of the line, by rows, without the leader."""
    army = [each for each in state.on_board() if each.side == figure.side and each.name != LEADER]
    army.sort(key=lambda each: each.at[1])
    wings = {each.name: WINGS * place // len(army) for place, each in enumerate(army)}
    return [each for each in army if wings[each.name] == wings[figure.name]]


def in_wings(player):
    player.order(RALLYING_POINT)
    while player.is_asked():
        state, figure = player.question.state, player.question.figure
        if figure.name == LEADER or player.question.decision.kind not in TURNS:
            player.answer_by_hand()
        else:
            player.order(nearest_enemy(state, figure).at, wing_of(state, figure))


def as_one(player):
    player.order(RALLYING_POINT)
    while player.is_asked():
        if player.question.decision.kind in TURNS:
            player.order(nearest_enemy(player.question.state, player.question.figure).at)
        else:
            player.answer_by_hand()


def leading_the_riders(player):
    state = player.question.state
    own = [each for each in state.on_board() if each.side == "red"]
    led = [each for each in own if each.name == LEADER or each.character.mount]
    player.press("g", "1")
    player.bring_into_view(*(figure.at for figure in led))
    for figure in led:
        player.click(player.on(figure.name))
    player.press("3")
    while player.is_asked():
        player.answer_by_hand()


def handed_over(player):
    player.press("g", "3")
    assert not player.is_asked()


WAYS = {"wings": in_wings, "riders": leading_the_riders, "as-one": as_one, "computer": handed_over}


def played(app, way, seed):
    """The inputs, and whether Red won."""
    player = CountingPlayer(app)
    screen = player.sit(Battle(load_scenario("harvest"), seed))
    player.is_asked()
    player.wait()
    WAYS[way](player)
    end = screen.view.state
    app.quit()
    winner = end.verdict.winner
    print(f"  seed {seed}: {player.inputs} inputs, {end.round} rounds, {winner} wins", flush=True)
    return player.inputs, winner == "red"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=list(WAYS))
    arguments, most = parser.parse_args(), 0
    with tempfile.TemporaryDirectory() as home:
        os.environ["SKIRMISH_HOME"] = home
        app = App((1024, 640))
        for way in arguments.ways:
            battles = [played(app, way, seed) for seed in range(1, arguments.seeds + 1)]
            counts, wins = zip(*battles, strict=True)
            spread = f"median {median(counts):g}, {min(counts)} to {max(counts)}"
            print(f"{way}: inputs {spread}; won {sum(wins)} of {len(wins)}", flush=True)
            most = max(most, *counts)
    return int(most >= MOST_INPUTS)


if __name__ == "__main__":
    raise SystemExit(main())
