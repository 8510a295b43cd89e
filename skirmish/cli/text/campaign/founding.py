"""Choosing a company and a difficulty."""

from skirmish import words
from skirmish.campaign import shelf
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.lore import USUAL_DIFFICULTY, lore
from skirmish.cli.text.campaign.menu import pick
from skirmish.cli.text.terminal import Terminal


def found_company(banner: str | None, difficulty: str | None, seed: int | None) -> Campaign | None:
    """Asks for whatever is None but the seed. None if the player quits instead."""
    terminal = Terminal()
    try:
        return Campaign.found(
            banner or _banner(terminal), difficulty or _difficulty(terminal), seed
        )
    except EOFError:
        terminal.say()
        return None


def _banner(terminal: Terminal) -> str:
    banners = lore().banners
    rows = [(each.title, shelf.why_locked(name) or each.meaning) for name, each in banners.items()]
    while True:
        name = list(banners)[pick(terminal, "Which company is yours?", rows, default=0) or 0]
        if not (reason := shelf.why_locked(name)):
            return name
        terminal.say(f"Not yet. {reason}")


def _difficulty(terminal: Terminal) -> str:
    names = list(lore().difficulties)
    rows = [(words.capital(name), each.meaning) for name, each in lore().difficulties.items()]
    usual = names.index(USUAL_DIFFICULTY)
    return names[pick(terminal, "How hard is the road?", rows, default=usual) or 0]
