"""A battle as a story in Markdown: the sides, each round's deeds, and the reckoning."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from skirmish import words
from skirmish.engine.tally import counts_in_use, tally
from skirmish.engine.timeline import Timeline
from skirmish.lab.export.markdown import plain, table
from skirmish.lab.review import causes, retelling, telling
from skirmish.lab.review.hindsight import Hindsight
from skirmish.lab.review.review import Review, findings
from skirmish.model.character import Character
from skirmish.model.decisions import Kind
from skirmish.model.events import Gait, Moved, Ranked, RoundBegan
from skirmish.model.references import FigureId
from skirmish.model.scenario import Scenario, Side
from skirmish.model.state import State
from skirmish.words import Entry, Topic, Weight
from skirmish.words.grammar import listed

_MOST_NAMED = 8  # a larger body of figures is counted instead
_SENTENCES_A_PARAGRAPH = 4
_HABITS = {Kind.AIM: "Aims", Kind.DEFENCE: "Defences"}


def chronicle(timeline: Timeline) -> str:
    scenario = timeline.record.scenario
    blocks = [
        f"# {plain(scenario.title)}",
        *[f"*{plain(line)}*" for line in scenario.briefing.split("\n\n") if plain(line)],
        "*A referee ran this battle.*" if scenario.stock else "",
        *[_muster(scenario, side) for side in scenario.sides],
        *_rounds(timeline),
        *_outcome(timeline),
        *_chances(timeline),
        *_reckoning(timeline),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _muster(scenario: Scenario, side: Side) -> str:
    characters = [placed.character for placed in scenario.figures if placed.side == side.name]
    if len(characters) <= _MOST_NAMED:
        company = listed([_introduced(character) for character in characters]) or "nobody yet"
    else:
        kinds = Counter(_trade(character) or "other" for character in characters)
        company = f"{len(characters)} figures ({', '.join(f'{k} × {n}' for k, n in kinds.items())})"
    tasks = [words.objective(objective) for objective in side.objectives]
    task = ", or ".join(task[0].lower() + task[1:] for task in tasks)
    told = f"{company}, to {task}." if task else f"{company}."
    return f"For **{plain(words.side(side.name))}**: {plain(told)}"


def _trade(character: Character) -> str:
    return (character.profile or "").replace("-", " ")


def _introduced(character: Character) -> str:
    named_for_it = _trade(character) in character.name.lower().replace("-", " ")
    return character.name if named_for_it else f"{character.name} the {_trade(character)}"


def _rounds(timeline: Timeline) -> Iterator[str]:
    for number, steps in groupby(timeline.steps(), lambda step: timeline.round_at(step[0] + 1)):
        _, states, actions = zip(*steps, strict=True)
        events = list(chain.from_iterable(actions))
        kinds = set(map(type, events))
        walkers = [e.figure for e in events if isinstance(e, Moved) and e.gait is Gait.WALK]
        story = [
            entry
            for entry in words.narrate(events, states[0])
            if entry.weight > Weight.ROUTINE and entry.topic not in (Topic.ROUND, Topic.RESULT)
        ]
        if not story and RoundBegan in kinds and Ranked not in kinds:
            continue  # it waits for a referee's cards or dice
        fighters = {name for entry in story for name in entry.figures}
        marching = _marching(states[-1], set(walkers) - fighters)
        yield f"## Round {number}" if number else "## Before the battle"
        yield from _paragraphs(story)
        yield plain(f"Elsewhere, {marching}." if story and marching else "")
        yield plain("" if story else f"No blow falls: {marching or 'everyone waits'}.")


def _marching(state: State, walkers: set[FigureId]) -> str:
    if len(walkers) == len(state.figures):
        return "everyone is on the move"
    clauses = []
    for side in state.sides:
        company = [name for name in state.figures if state.is_on(side.name, name)]
        moving = [name for name in company if name in walkers]
        if len(moving) > 1 and moving == company:
            clauses.append(f"every figure of {words.side(side.name)} is on the move")
        elif len(moving) > _MOST_NAMED:
            clauses.append(f"{len(moving)} figures of {words.side(side.name)} change ground")
        elif moving:
            clauses.append(f"{listed(moving)} {'changes' if len(moving) == 1 else 'change'} ground")
    return (", while " if len(clauses) == 2 else "; ").join(clauses)


def _paragraphs(story: Sequence[Entry]) -> Iterator[str]:
    """A paragraph ends with speech, or where the story moves on after a fall or a long stretch."""
    sentences: list[str] = []
    cast: set[FigureId] = set()
    after_a_fall = False
    for entry in story:
        long = len(sentences) >= _SENTENCES_A_PARAGRAPH and cast.isdisjoint(entry.figures)
        if entry.topic is Topic.SPEECH or long or (after_a_fall and cast != set(entry.figures)):
            yield " ".join(sentences)
            sentences, after_a_fall = [], False
        cast = set(entry.figures)
        if entry.topic is Topic.SPEECH:
            said = plain(entry.text)
            yield f"> {plain(entry.figures[0])}: “{said}”" if entry.figures else f"> *{said}*"
        elif entry.weight is Weight.DECISIVE:
            sentences.append(f"**{plain(entry.text)}**")
            after_a_fall = True
        else:
            sentences.append(plain(entry.text))
    yield " ".join(sentences)


def _outcome(timeline: Timeline) -> Iterator[str]:
    records = tally(timeline).values()
    yield "## The outcome" if timeline.end.verdict else "## The story so far"
    yield f"**{plain(words.result(timeline.end))}** {plain(telling.aftermath(records))}".rstrip()
    counts = counts_in_use(records)
    yield table(
        ("Figure", "Side", *map(str.capitalize, counts), "Felled", "Fate"),
        [
            (
                *(deeds.figure.name, telling.allegiance(deeds)),
                *(getattr(deeds, count) for count in counts),
                *(listed(deeds.felled), telling.fate(deeds)),
            )
            for deeds in records
        ],
    )


def _chances(timeline: Timeline) -> Iterator[str]:
    hindsight = Hindsight.of(timeline)
    for title, (headings, *rows) in retelling.tables(hindsight).items():
        yield f"## {title}"
        yield table([plain(heading) for heading in headings], rows)
    for side, regrets in hindsight.regrets.items():
        yield f"## The decisions that cost {plain(words.side(side))} most"
        yield "\n".join(
            f"{number}. {plain(retelling.cost(regret))}. {plain(retelling.advice(regret))}"
            for number, regret in enumerate(regrets, 1)
        )
        yield plain(retelling.search_note(hindsight, side))


def _reckoning(timeline: Timeline) -> Iterator[str]:
    review = Review(timeline.end, findings(timeline))
    if points := review.turning_points():
        yield "## Turning points"
        yield "\n".join(f"- Round {b.round}: {plain(telling.turning_point(b))}" for b in points)
    if len(review.blows) > review.unjudged:
        yield "## Luck and play"
        yield f"**{plain(causes.decided(review))}**"
        yield table(
            ("Damage gained or lost by", *(plain(words.side(side)) for side in review.sides)),
            [
                (name, *(telling.signed(margin[factor]) for margin in review.margins.values()))
                for factor, name in causes.factors(review).items()
            ],
        )
        for side, hand in review.upper_hands.items():
            yield plain(f"{telling.verdict(review, side)} {telling.face_down(hand)}")
            yield "\n".join(
                f"- {_HABITS[kind]} ({habit.count}): {plain(telling.habit_line(habit))}"
                for kind, habit in review.habits(side).items()
            )
        yield plain(telling.caveat(review, timeline.record.release))
