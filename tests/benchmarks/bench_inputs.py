"""The clicks and keys of a whole battle of `harvest`: python -m tests.benchmarks.bench_inputs

A robot commands Red in the window, with the default settings. It marches the army forward, and
whenever a figure is asked it sends all who have no order at the enemy nearest to that figure. It
never hands a figure to the computer. The run fails if a battle takes too many inputs.
"""

import argparse
import os
import tempfile

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

from skirmish import Battle, load_scenario
from skirmish.match.orders.giving import TURNS
from skirmish.ui.app import App
from tests.ui.battle.player import FRAME, Player

MOST_INPUTS = 150
RALLYING_POINT = (10, 9)
FRAMES_TO_SETTLE = 5  # for the camera


class CountingPlayer(Player):
    inputs = 0

    def press(self, *keys):
        self.inputs += len(keys)
        super().press(*keys)

    def click(self, target, button=pygame.BUTTON_LEFT):
        self.inputs += 1
        super().click(target, button)

    def send_everyone_free(self, cell):
        self.press("g")
        for key in "fq":  # if the cell is out of view, or under a button
            for _ in range(FRAMES_TO_SETTLE):
                self.screen.update(FRAME)
            point = self.at(cell)
            if self.screen.display.board.cell_under(point) and not self.screen.controls.at(point):
                break
            self.press(key)
        self.click(self.at(cell))
        assert self.screen.post.picker is None, "the order was refused"


def command(player, seed):
    screen = player.sit(Battle(load_scenario("harvest"), seed))
    player.wait()
    marched = False
    while True:
        while not (screen.picker or screen.ended):
            screen.update(FRAME)  # without drawing, which would take most of the time
        if screen.ended:
            return screen.view.state
        state, figure = player.question.state, player.question.figure
        if player.question.decision.kind not in TURNS:
            player.wait()
            player.press("1")
            continue
        foe = min(state.enemies(figure), key=lambda foe: state.board.gap(figure.cells, foe.cells))
        player.send_everyone_free(foe.at if marched else RALLYING_POINT)
        marched = True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    counts = []
    with tempfile.TemporaryDirectory() as home:
        os.environ["SKIRMISH_HOME"] = home
        app = App((1024, 640))
        for seed in range(1, parser.parse_args().seeds + 1):
            player = CountingPlayer(app)
            end = command(player, seed)
            app.quit()
            counts.append(player.inputs)
            winner = end.verdict.winner
            print(
                f"seed {seed}: {player.inputs} inputs, {end.round} rounds, {winner} wins",
                flush=True,
            )
    return int(max(counts) >= MOST_INPUTS)


if __name__ == "__main__":
    raise SystemExit(main())
