"""Who can play a side: a person, or one of the built-in bots."""

from skirmish.model.scenario import HUMAN

# Each name with its caption, in the order that menus offer them.
BOTS = {
    "easy": "Computer: easy",
    "normal": "Computer: normal",
    "hard": "Computer: hard",
    "random": "Computer: random",
}
PLAYERS = {HUMAN: "Human", **BOTS}
