"""Every key that a campaign file may hold."""

from skirmish.files.definitions.figures import FIGURE
from skirmish.files.scenario.document import DIFFICULTY
from skirmish.files.scenario.including import INCLUDE
from skirmish.files.typed.shapes import FileName, Key, Keys, ListOf, Shorthand, Text

END = "end"
MOST_BATTLES = 100
MOST_MEMBERS = 100  # of all who may ever serve
MOST_OPTIONS = 9  # each has a digit's key

_PROSE = Text(longest=20_000, prose=True, may_be_empty=True)
_MEMBER = Keys({name: key for name, key in FIGURE.keys.items() if name != "at"})
_JOINS = Key(ListOf(_MEMBER, MOST_MEMBERS), "figures who join the company")
_ONWARD = {
    "next": Key(Text(), f'a battle\'s name, or "{END}"; the next battle unless stated'),
    "text": Key(_PROSE, "what the player reads"),
    "joins": _JOINS,
}
_OPTION = Keys(
    {"answer": Key(Text(longest=200), "what the player picks", required=True), **_ONWARD}
)
_CHOICE = Keys(
    {
        "question": Key(Text(longest=500), "what the player is asked", required=True),
        "options": Key(
            ListOf(_OPTION, MOST_OPTIONS),
            'such as [{ answer = "North", next = "pass" }, { answer = "South", next = "fen" }]',
            required=True,
        ),
    }
)
_BRANCH = Shorthand(Keys({**_ONWARD, "choice": Key(_CHOICE, "a question")}), ("next",))
_BATTLE = Keys(
    {
        "name": Key(Text(), "what `won` and `lost` call it; its scenario's name unless stated"),
        "scenario": Key(FileName(), "a scenario or map beside this file", required=True),
        "title": Key(Text(longest=200), "its scenario's title unless stated"),
        "intro": Key(_PROSE, "what the player reads before it"),
        "joins": _JOINS,
        "won": Key(_BRANCH, "what follows a victory"),
        "lost": Key(_BRANCH, "what follows a defeat or a draw"),
    }
)
_ENDING = Keys(
    {
        "won": Key(_PROSE, "the last words, if the last battle was won"),
        "lost": Key(_PROSE, "the last words, if it was not"),
    }
)
CAMPAIGN = Keys(
    {
        "title": Key(Text(longest=200, may_be_empty=True), "what the menu calls it"),
        "intro": Key(_PROSE, "what the player reads first"),
        "difficulty": DIFFICULTY,
        "company": Key(FileName(), "a warband file beside this one", required=True),
        "side": Key(Text(), 'the side that the company joins, such as "red"', required=True),
        "heroes": Key(ListOf(Text(), MOST_MEMBERS, or_one=True), "members who never die"),
        "include": INCLUDE,
        "battles": Key(
            ListOf(_BATTLE, MOST_BATTLES), "a [[battles]] table for each battle", required=True
        ),
        "ending": Key(_ENDING, "what the player reads last"),
    }
)
