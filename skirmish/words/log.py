"""From events to the entries of the log. No rule is run, so an old replay reads as it did."""

from collections.abc import Iterable

from msgspec.structs import replace

from skirmish.model import events as e
from skirmish.model.apply import apply
from skirmish.model.state import State
from skirmish.words import blows, deeds, runs
from skirmish.words.entry import Entry, Topic, Weight
from skirmish.words.passage import Passage


def narrate(events: Iterable[e.Event], state: State) -> list[Entry]:
    """The entries for one action or many, given the state before the first.

    The last action may be under way. Its entry then trails off, and is to be replaced by
    narrating the whole action afresh. Secrets that the events lack stay untold.
    """
    log = _Log(state)
    for index, event in enumerate(events):
        log.read(index, event)
    return log.finish()


def _speech(event: e.Event) -> Entry | None:
    match event:
        case e.Answered(figure=figure, narration=line) | e.Said(figure, line) if line.strip():
            return Entry(line, (figure,) if figure else (), Topic.SPEECH, Weight.TELLING)
    return None


class _Log:
    def __init__(self, state: State) -> None:
        self._state = state
        self._entries: list[Entry] = []
        self._blows: list[Passage] = []  # a strike, and the blows that answer it
        self._run: Passage | None = None  # like events, to be told as one
        self._untold = Passage(0, state)  # what has led up to the next entry
        self._last_turn = self._untold  # a spell's card is paid as its caster's round ends
        self._ruled = False  # whether the next entry tells what a ruling did

    def read(self, index: int, event: e.Event) -> None:
        if self._run and not runs.goes_on(self._run, event, self._state):
            self._tell_run()
            self._untold = Passage(index, self._state)
        if isinstance(event, e.BlowEnded | e.Conceded | e.Ended) and self._blows:
            if isinstance(event, e.Ended):  # an effect of the blow has ended the battle
                self._blows[-1].add(event, self._state)
            self._tell_blows()
            self._untold = Passage(index, self._state)
        self._ruled |= isinstance(event, e.Ruled)
        before, self._state = self._state, apply(self._state, event)
        if (speech := _speech(event)) and not (self._blows and isinstance(event, e.Said)):
            self._add(speech, (self._blows or [self._untold])[0].start)
        if isinstance(event, e.Opening) and not isinstance(event, e.Tried):  # a contest is a deed
            self._blows.append(Passage(index if self._blows else self._untold.start, before))
        if self._blows:
            self._blow_of(event).add(event, before)
            return
        if self._run or runs.kind(event, before):
            self._run = self._run or Passage(index, before)
            self._run.add(event, before)
            return
        if deeds.opens_an_action(event):
            self._untold = Passage(index, before)
        self._untold.add(event, before)
        if entry := deeds.tell(event, self._untold, before, self._state):
            self._add(entry, self._untold.start)
        # A declared move opens with no answer, so it would inherit the turn that ended before it.
        if entry or isinstance(event, e.Finished | e.BlowEnded):
            self._last_turn, self._untold = self._untold, Passage(index + 1, self._state)

    def finish(self) -> list[Entry]:
        waiting = self._blows.pop() if self._blows and self._state.scenario.stock else None
        self._tell_blows()
        if waiting:
            self._add(blows.tell_so_far(waiting), waiting.start)
        self._tell_run()
        return self._entries

    def _tell_run(self) -> None:
        if self._run:
            for entry in runs.tell(self._run, self._untold):
                self._add(entry, self._run.start)
        self._run = None

    def _blow_of(self, event: e.Event) -> Passage:
        """Figures fall after all the blows of a strike. Each fall goes to the blow that did it."""
        if isinstance(event, e.Fell | e.PrizeDropped):
            for blow in reversed(self._blows):
                if any(wound.figure == event.figure for wound in blow.all(e.Wounded)):
                    return blow
        return self._blows[-1]

    def _tell_blows(self) -> None:
        for blow in self._blows:
            if not isinstance(blow.steps[-1][0], e.StatusActed):  # else the status did nothing
                self._add(blows.tell(blow, self._last_turn), blow.start)
            for speech in filter(None, map(_speech, blow.all(e.Said))):
                self._add(speech, blow.start)
        self._blows.clear()

    def _add(self, entry: Entry, start: int) -> None:
        if self._ruled and entry.topic is not Topic.SPEECH:
            weight = max(entry.weight, Weight.TELLING)
            entry = replace(entry, text=f"The referee rules: {entry.text}", weight=weight)
        self._ruled = False
        side = self._state.figures[entry.figures[0]].side if entry.figures else entry.side
        self._entries.append(replace(entry, side=side, round=self._state.round, start=start))
