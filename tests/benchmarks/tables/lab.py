"""The tables of docs/lab.md's two experiments."""

from tests.benchmarks.tables.measuring import DOCS, markdown, percent, skirmish

OPEN, DOORWAY = (DOCS / "examples" / f"hero-{name}.toml" for name in ("open", "doorway"))


def _compare(scenario, key, values, options):
    """Each value, with its variant's results."""
    vary = f"{key}={','.join(map(str, values))}"
    variants = skirmish("compare", scenario, "--vary", vary, *options)["variants"]
    return zip(values, variants, strict=True)


def exhaustion(effort):
    values = "off", "column", "level", "die"
    rows = [
        (f"`{value}`", f"{result['mean_rounds']:.1f}", percent(result["draws"], result["games"], 1))
        for value, result in _compare("veterans", "rules.exhaustion", values, effort.options(400))
    ]
    return markdown(("`exhaustion`", "mean rounds", "drawn"), rows)


def doorway(effort):
    def row(where, health, result):
        low, high = result["win_intervals"]["hero"]
        won = percent(result["wins"]["hero"], result["games"], 1)
        return where, health, f"{won} ({low:.1%} to {high:.1%})"

    tougher = _compare(OPEN, "Hero.health", (16, 24, 32), effort.options(200))
    rows = [
        row("in the open", 8, skirmish("simulate", OPEN, *effort.options(400))),
        row("at the doorway", 8, skirmish("simulate", DOORWAY, *effort.options(400))),
        *(row("in the open", *each) for each in tougher),
    ]
    return markdown(("where", "the hero's health", "the hero wins"), rows)
