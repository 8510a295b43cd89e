"""The report's charts, as SVG files. Their text stays text, for the browser's fonts to draw."""

import warnings
from collections.abc import Sequence
from io import BytesIO
from textwrap import fill

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from skirmish.draw.palette import side_styles
from skirmish.files.typed.spelling import printable
from skirmish.lab.comparison.pairing import Trial

_WIDTH_INCHES = 9
_METADATA = ("Creator", "Date", "Format", "Type")  # each is left out
_MARKERS = "osDh"  # as the sides' bases are shaped


def win_rates(trials: Sequence[Trial]) -> bytes:
    scenario = trials[0].variant.scenario
    styles = side_styles([side.name for side in scenario.sides])
    style_of = {side.team: styles[side.name] for side in reversed(scenario.sides)}
    axes = _axes(trials, row_inches=0.2 + 0.16 * len(scenario.teams))
    handles = []
    for index, team in enumerate(scenario.teams):
        rates = [trial.results.rate(trial.results.wins[team]) for trial in trials]
        spread = [
            [max(0, r.value - r.low) for r in rates],
            [max(0, r.high - r.value) for r in rates],
        ]
        nudge = 0.2 * (index - (len(scenario.teams) - 1) / 2)
        handles.append(
            axes.errorbar(
                [rate.value for rate in rates],
                [row + nudge for row in range(len(trials))],
                xerr=spread,
                fmt=_MARKERS[style_of[team].number],
                color="#{:02x}{:02x}{:02x}".format(*style_of[team].colour),
                capsize=3,
                clip_on=False,  # a marker at 0% or 100% would be cut in half
            )
        )
    axes.axvline(0.5, color="#999999", linewidth=0.8, linestyle="--")
    axes.set(xlim=(0, 1), xlabel="games won, with 95% intervals")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    names = [_plain(team) for team in scenario.teams]
    axes.legend(handles, names, loc="lower left", bbox_to_anchor=(0, 1), ncols=4, frameon=False)
    return _svg(axes)


def lengths(trials: Sequence[Trial]) -> bytes:
    """A row of bars for each variant: how many of its games ended in each round."""
    axes = _axes(trials, row_inches=0.6)
    tallest = max(max(t.results.rounds.values()) / t.results.games for t in trials)
    for row, trial in enumerate(trials):
        rounds, games = trial.results.rounds, trial.results.games
        heights = [-0.8 * count / games / tallest for count in rounds.values()]
        axes.bar(list(rounds), heights, bottom=row + 0.4, color="#b98a3c", width=0.85)
    axes.set(xlim=(0, None), xlabel="the round in which a game ended")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _svg(axes)


def _axes(trials: Sequence[Trial], row_inches: float) -> Axes:
    size = (_WIDTH_INCHES, 1 + row_inches * len(trials))
    axes = Figure(size, layout="constrained").subplots()
    axes.set_yticks(range(len(trials)), [fill(_plain(t.variant.label), 36) for t in trials])
    axes.set_ylim(len(trials) - 0.5, -0.5)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _plain(text: str) -> str:
    """Matplotlib reads what lies between dollar signs as a formula."""
    return printable(text).replace("$", r"\$")


def _svg(axes: Axes) -> bytes:
    file, figure = BytesIO(), axes.get_figure(root=True)
    assert figure is not None
    # The salt makes the file's ids the same each time.
    with warnings.catch_warnings(), rc_context({"svg.fonttype": "none", "svg.hashsalt": "s"}):
        # Matplotlib only measures the text, which the browser draws in its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently")
        figure.savefig(file, format="svg", metadata=dict.fromkeys(_METADATA))
    return file.getvalue()
