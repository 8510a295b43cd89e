"""A comparison as one HTML page that needs no other file, no script and no network."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape

from skirmish.draw.heat import heat_map
from skirmish.files.typed.spelling import printable
from skirmish.lab.batch import tables
from skirmish.lab.comparison import charts
from skirmish.lab.comparison.pairing import Comparison, Trial
from skirmish.release import VERSION

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #2c2016; max-width: 60rem; margin: 2rem auto;
       padding: 0 1rem; }
h2 { border-bottom: 2px solid #deb058; margin-top: 2.5rem; }
img { max-width: 100%; }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .8rem; text-align: right; border-bottom: 1px solid #e6dcc6; }
td { white-space: nowrap; }
th:first-child, td:first-child { text-align: left; padding-left: 0; white-space: normal; }
.maps { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fit, minmax(22rem, 1fr)); }
figure { margin: 0; }
summary { cursor: pointer; font-weight: 600; }
"""


def page(comparison: Comparison, seed: int) -> str:
    """For a comparison in which a game or more has finished."""
    title = _text(f"{comparison.baseline.variant.scenario.title}: a comparison")
    return "\n".join(
        [
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>",
            *_sections(comparison, seed),
            "</body>\n</html>\n",
        ]
    )


def _sections(comparison: Comparison, seed: int) -> Iterator[str]:
    trials, baseline = comparison.begun(), comparison.baseline.results
    yield _paragraph(
        f"Skirmish {VERSION} played each variant with the same dice seeds (from seed {seed}); "
        f"players: {', '.join(baseline.players)}. "
        f"The baseline has the {baseline.scenario.rules.preset} rules. "
        "Brackets hold 95% confidence intervals. "
        "A change whose interval spans 0 may be chance."
    )
    yield "<h2>Who wins</h2>"
    yield _image(charts.win_rates(trials), "svg+xml", "Each team's win rate under each variant")
    yield from map(_table, comparison.tables())
    yield "<h2>How long it takes</h2>"
    yield _image(charts.lengths(trials), "svg+xml", "The lengths of the games under each variant")
    yield "<h2>Where figures fall</h2>"
    yield from _heat_maps(trials)
    yield "<h2>Each variant's record</h2>"
    for trial in trials:
        yield f"<details><summary>{_text(trial.variant.label)}</summary>"
        yield _paragraph(tables.course(trial.results))
        yield _table(tables.teams(trial.results))
        yield _table(tables.figures(trial.results))
        yield "</details>"


def _heat_maps(trials: Sequence[Trial]) -> Iterator[str]:
    rates = [{at: n / t.results.games for at, n in t.results.falls.items()} for t in trials]
    most = max((rate for falls in rates for rate in falls.values()), default=0)
    yield _paragraph(
        "A disc's area shows how often a figure fell on that cell. All maps share one scale: "
        f"a full red disc is {most:.2f} falls a game."
        if most
        else "No figure fell."
    )
    yield '<div class="maps">'
    for trial, falls in zip(trials, rates, strict=True):
        shares = {at: rate / most for at, rate in falls.items()}
        picture = heat_map(trial.variant.scenario, shares, in_view=set().union(*rates))
        yield f"<figure>{_image(picture, 'jpeg', 'A heat map of where figures fell')}"
        yield f"<figcaption>{_text(trial.variant.label)}</figcaption></figure>"
    yield "</div>"


def _text(text: str) -> str:
    return escape(printable(text))


def _paragraph(text: str) -> str:
    return f"<p>{_text(text)}</p>"


def _image(content: bytes, kind: str, description: str) -> str:
    source = f"data:image/{kind};base64,{b64encode(content).decode()}"
    return f'<img alt="{_text(description)}" src="{source}">'


def _table(rows: tables.Rows) -> str:
    def row(cells: Sequence[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{_text(cell)}</{tag}>' for cell in cells)}</tr>"

    return "\n".join(["<table>", row(rows[0], "th"), *(row(r, "td") for r in rows[1:]), "</table>"])
