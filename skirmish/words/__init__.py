"""The game's English: the log, questions and answers, refusals, and the names of things.

All of it is plain text, with users' names and narration just as they were typed. Whoever puts
it into Markdown, HTML or a terminal escapes it for that place.
"""

from skirmish.words.aftermath import effect
from skirmish.words.answers import explain, going, label
from skirmish.words.blows import opening
from skirmish.words.entry import Entry, Topic, Weight
from skirmish.words.folding import fold
from skirmish.words.goals import headline, objective, result, tally
from skirmish.words.grammar import capital, counted, listed
from skirmish.words.log import narrate
from skirmish.words.names import (
    bands,
    card,
    cell,
    gear,
    harm,
    intent,
    part,
    side,
    skills,
    traits,
    weapon,
)
from skirmish.words.numbers import cause, column_terms, modifier, modifiers, number, percent, signed
from skirmish.words.obstacles import why_no_strike
from skirmish.words.questions import defences_lacking, dice_read, question
from skirmish.words.refusals import NO_UNDO, refusal
from skirmish.words.running_log import RunningLog
from skirmish.words.status import conditions, meaning, odds, progress, standing, time_limit, tolls

__all__ = [
    "NO_UNDO",
    "Entry",
    "RunningLog",
    "Topic",
    "Weight",
    "bands",
    "capital",
    "card",
    "cause",
    "cell",
    "column_terms",
    "conditions",
    "counted",
    "defences_lacking",
    "dice_read",
    "effect",
    "explain",
    "fold",
    "gear",
    "going",
    "harm",
    "headline",
    "intent",
    "label",
    "listed",
    "meaning",
    "modifier",
    "modifiers",
    "narrate",
    "number",
    "objective",
    "odds",
    "opening",
    "part",
    "percent",
    "progress",
    "question",
    "refusal",
    "result",
    "side",
    "signed",
    "skills",
    "standing",
    "tally",
    "time_limit",
    "tolls",
    "traits",
    "weapon",
    "why_no_strike",
]
