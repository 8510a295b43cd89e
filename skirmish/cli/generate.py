"""`skirmish generate`: a Tiled map that is a whole scenario, made from a seed."""

from pathlib import Path
from secrets import randbelow
from typing import Annotated, Any

from cyclopts import Parameter

from skirmish.campaign.fields import COUNTRIES, Field, make_field
from skirmish.campaign.fields.luck import Luck, named_or_drawn
from skirmish.campaign.fields.saving import TILES_FOLDER, save_map
from skirmish.campaign.missions import MISSIONS, Force, Mission, mission_data
from skirmish.cli.arguments import AsJson
from skirmish.cli.destinations import require_writable
from skirmish.cli.output import for_the_shell, print_json, say
from skirmish.errors import SkirmishError
from skirmish.files.warbands.recruiting import DEFAULT_BUDGET, company_names, random_warband

FRESH_SEEDS = 1_000_000  # few enough to read out


def generate(
    *,
    out: Path,
    seed: int | None = None,
    grid: str | None = None,
    country: Annotated[str | None, Parameter(help=f"One of {', '.join(COUNTRIES)}.")] = None,
    idea: str | None = None,
    mission: Annotated[str | None, Parameter(help=f"One of {', '.join(MISSIONS)}.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write a new battle as a Tiled map. The seed chooses whatever you do not.

    Parameters
    ----------
    out
        The map to write, such as battle.tmx.
    seed
        The same seed and options give the same file. The default is a fresh one.
    grid
        The shape of the cells: square or hex.
    idea
        What the ground is fought over for, such as ford, gate or hill.
    """
    if out.suffix.lower() != ".tmx":
        raise SkirmishError(f"--out {out}: that is not a Tiled map's name. End it with .tmx.")
    seed = randbelow(FRESH_SEEDS) if seed is None else seed
    field = make_field(seed, grid=grid, country=country, idea=idea)
    kind = MISSIONS[named_or_drawn("mission", mission, list(MISSIONS), seed)]
    field, data = staged(field, kind)
    require_writable("--out", out)
    save_map(out, field, data)
    chosen = {"grid": field.grid, "country": field.country, "idea": field.idea}
    chosen["mission"] = kind.name
    if as_json:
        print_json({"out": str(out), "title": data["title"], "seed": seed} | chosen)
        return
    say(f"Wrote {out}: {data['title']}.")
    say(f"Seed {seed}, {', '.join(f'{what} {name}' for what, name in chosen.items())}.")
    say(f"For Tiled, keep the folder {TILES_FOLDER} beside it.")
    say(f"To fight it: skirmish play {for_the_shell(out)}")


def staged(field: Field, mission: Mission) -> tuple[Field, dict[str, Any]]:
    """The mission between two warbands that the seed draws, and the field made fit for them."""
    luck = Luck(field.seed, "warbands")
    budgets = DEFAULT_BUDGET, round(DEFAULT_BUDGET * mission.odds)
    ours, theirs = (
        random_warband(budget, luck.between(0, FRESH_SEEDS), company=company).figures
        for budget, company in zip(budgets, luck.shuffled(company_names()), strict=False)
    )
    red, blue = Force("red", ours, "human"), Force("blue", theirs)
    field = field.opened_for([*ours, *theirs])
    return field, mission_data(field, mission, red, blue, field.seed)
