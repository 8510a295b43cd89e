"""`skirmish list`."""

import shutil
import textwrap

from skirmish.campaign.lore import COMPANY
from skirmish.cli.arguments import AsJson
from skirmish.cli.output import aligned, print_json, say
from skirmish.files import catalogue


def listing(*, as_json: AsJson = False) -> None:
    """List the built-in scenarios, campaigns, maps, profiles, weapons, spells and more."""
    known = catalogue.definitions()
    campaigns = {COMPANY: "A new road for every run"} | catalogue.titles(catalogue.campaigns())
    names = {
        "scenarios": list(catalogue.scenarios()),
        "campaigns": list(campaigns),
        "maps": list(catalogue.maps()),
        "profiles": list(catalogue.profiles()),
        "weapons": list(catalogue.weapons()),
        "spells": list(known.spells),
        "traits": list(known.traits),
        "statuses": list(known.statuses),
        "presets": list(catalogue.presets()),
        "terrains": list(catalogue.terrains()),
        "tables": list(catalogue.tables()),
    }
    if as_json:
        print_json(names)
        return
    presets = [
        (name, f"{rules.initiative} initiative", f"{rules.melee} melee", f"{rules.damage} damage")
        for name, rules in catalogue.presets().items()
    ]
    blocks = {kind: _wrapped(listed) for kind, listed in names.items()}
    blocks["scenarios"] = aligned(list(catalogue.titles().items()))
    blocks["campaigns"] = aligned(list(campaigns.items()))
    blocks["presets"] = aligned(presets)
    for kind in ("spells", "traits", "statuses"):
        blocks[kind] = aligned([(name, x.meaning) for name, x in getattr(known, kind).items()])
    say("\n\n".join(f"{kind.capitalize()}\n{block}" for kind, block in blocks.items()))


def _wrapped(names: list[str]) -> str:
    width = shutil.get_terminal_size().columns - 2
    return textwrap.indent(textwrap.fill(", ".join(names), width, break_on_hyphens=False), "  ")
