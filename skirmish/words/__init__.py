"""The game's English: the log, questions and answers, refusals, and the names of things.

All of it is plain text, with users' names and narration just as they were typed. Whoever puts
it into Markdown, HTML or a terminal escapes it for that place.
"""

from skirmish.words.abilities import (
    spell_meaning,
    spell_reach,
    spell_sequel,
    status_meaning,
    trait_meaning,
)
from skirmish.words.aftermath import effect
from skirmish.words.answers import explain, going, label
from skirmish.words.blows import opening
from skirmish.words.entry import Entry, Topic, Weight
from skirmish.words.folding import fold
from skirmish.words.goals import headline, objective, result, result_for, tally
from skirmish.words.grammar import capital, counted, listed
from skirmish.words.log import narrate
from skirmish.words.names import (
    ability,
    bands,
    card,
    cell,
    door,
    gear,
    harm,
    intent,
    missile,
    part,
    purpose,
    side,
    skills,
    terrain,
    traits,
    weapon,
    without_epithet,
)
from skirmish.words.numbers import cause, column_terms, modifier, modifiers, number, percent, signed
from skirmish.words.obstacles import (
    why_no_attack,
    why_no_cast,
    why_no_shot,
    why_no_strike,
    why_unseen,
)
from skirmish.words.questions import defences_lacking, dice_read, question
from skirmish.words.refusals import NO_UNDO, refusal
from skirmish.words.running_log import RunningLog
from skirmish.words.status import (
    castings,
    conditions,
    meaning,
    odds,
    progress,
    standing,
    time_limit,
    tolls,
)

__all__ = [
    "NO_UNDO",
    "Entry",
    "RunningLog",
    "Topic",
    "Weight",
    "ability",
    "bands",
    "capital",
    "card",
    "castings",
    "cause",
    "cell",
    "column_terms",
    "conditions",
    "counted",
    "defences_lacking",
    "dice_read",
    "door",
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
    "missile",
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
    "purpose",
    "question",
    "refusal",
    "result",
    "result_for",
    "side",
    "signed",
    "skills",
    "spell_meaning",
    "spell_reach",
    "spell_sequel",
    "standing",
    "status_meaning",
    "tally",
    "terrain",
    "time_limit",
    "tolls",
    "trait_meaning",
    "traits",
    "weapon",
    "why_no_attack",
    "why_no_cast",
    "why_no_shot",
    "why_no_strike",
    "why_unseen",
    "without_epithet",
]
