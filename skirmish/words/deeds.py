"""The log's sentences for all that is not a blow: rounds, moves, manoeuvres and the end."""

from skirmish.model import events as e
from skirmish.model.decisions import Kind
from skirmish.model.dice import Purpose
from skirmish.model.effects import End
from skirmish.model.figure import Figure, Nerve, Standing
from skirmish.model.state import FollowUp, State
from skirmish.words import aftermath, goals, incidents, names
from skirmish.words.entry import Entry, Topic, Weight
from skirmish.words.grammar import a, counted, listed
from skirmish.words.numbers import against_target, faces, modifiers, number
from skirmish.words.passage import Passage
from skirmish.words.workings import costs, two_d20s

_CHARGING_GAP = 2  # a longer run that ends this near an enemy is called a charge

GAITS = {
    e.Gait.WALK: "moves {way}",
    e.Gait.FLIGHT: "flees {way}",
    e.Gait.PLACED: "is moved {way}",
    e.Gait.CLOSE_IN: "darts in",
    e.Gait.BREAK_AWAY: "gets clear",
    e.Gait.DODGE: "gives ground",
    e.Gait.PRESS: "presses the attack",
    e.Gait.PUSHED: "is driven back",
}
_WON_IN_A_CONTEST = (e.Gait.CLOSE_IN, e.Gait.BREAK_AWAY)
_COMBAT_EFFECTS = {
    FollowUp.STEP_INSIDE: "{0}, having outclassed {1}, steps inside.",
    FollowUp.REGAIN_DISTANCE: "{0}, having outclassed {1}, regains distance.",
    FollowUp.PUSH_BACK: "{1}, outclassed by {0}, is driven back.",
}
# Lost, and won.
_CONTESTS = {
    e.Contest.CLOSE_IN: ("tries to close in, but {} bars the way", "slips inside {}'s reach"),
    e.Contest.BREAK_AWAY: ("tries to break away, but {} stays close", "breaks away from {}"),
    e.Contest.ATTACK_WEAPON: (
        "beats at {0}'s weapon, but {0} whips it aside",
        "gets the better of {} and beats the weapon aside",
    ),
}


def opens_an_action(event: e.Event) -> bool:
    """Nothing before such an event bears on what is told next."""
    asked_to_act = isinstance(event, e.Answered) and event.kind is Kind.ACT
    return asked_to_act or isinstance(event, e.TaskTaken | e.RoundEnded | e.RoundBegan | e.Ruled)


def tell(event: e.Event, lead_up: Passage, before: State, after: State) -> Entry | None:
    """None for an event that needs no telling. `lead_up` holds the rolls and costs before it."""
    if entry := incidents.tell(event, lead_up, before):
        return entry
    match event:
        case e.Ranked():
            order = after.order_of_play()
            scores = tuple(f"{name}: {_score(event.standings[name])}" for name in order)
            return Entry(f"Round {after.round}", (), Topic.ROUND, Weight.NOTABLE, scores)
        case e.Deployed() | e.Ambushed():
            return _opening(event, lead_up)
        case e.Moved():
            return _step(event, lead_up, before, after)
        case e.Answered(_, name, Kind.ACT) if _chose(lead_up, "hold"):
            if before.figures[name].turn.moved:
                return None
            return Entry(f"{name} holds.", (name,), holds=True)
        case e.Contested():
            return _contest(event, lead_up)
        case e.Dropped(figure) | e.Lodged(figure) if before.figures[figure].stuck_in:
            if not _chose(lead_up, "let-go"):
                return None  # a move tears it loose, and is told with it
            text = f"{figure} lets go of the stuck {_weapon_of(before.figures[figure])}."
            return Entry(text, (figure,), Topic.MOVE, Weight.NOTABLE)
        case e.Dropped() | e.Damaged() | e.Broken() if clause := aftermath.clause(event, before):
            return Entry(f"{' '.join(clause)}.", (event.figure,), Topic.MOVE, Weight.NOTABLE)
        case e.Escaped(figure):
            return Entry(f"{figure} escapes.", (figure,), Topic.GOAL, Weight.DECISIVE)
        case e.ZoneHeld():
            return Entry(_hold(event), (), Topic.GOAL, Weight.TELLING, side=event.side)
        case e.Conceded(side):
            text = f"The field is conceded by {names.side(side)}."
            return Entry(text, (), Topic.GOAL, Weight.DECISIVE, side=side)
        case e.Ruled(ruling) if isinstance(ruling.effect, End):
            return Entry("The battle ends here.", (), Topic.GOAL, Weight.DECISIVE)
        case e.Ended():
            return Entry(goals.result(after), (), Topic.RESULT, Weight.DECISIVE)
        case e.Bled():
            return _bleeding(event, lead_up)
    doer = getattr(event, "figure", None)
    if doer is not None and (deed := _small_deed(event, lead_up, before.figures[doer], before)):
        roll = lead_up.roll(Purpose.WORK_FREE)
        details = (*costs(lead_up), *([against_target(roll)] if roll else []))
        marches = "mean to march" if isinstance(event, e.Declared) and event.intent.cell else ""
        return Entry(f"{doer} {deed}.", (doer,), details=details, marches=marches)
    return None


def _chose(lead_up: Passage, tag: str) -> bool:
    """Acts go by their saved tags here, since the log must not depend on today's rules."""
    asked = lead_up.last(e.Answered)
    return asked is not None and str(asked.option).partition(" ")[0] == tag


def _score(standing: Standing) -> str:
    if standing.cards:
        return " ".join(map(names.card, standing.cards))
    terms = f" ({modifiers(standing.modifiers)})" if standing.modifiers else ""
    return number(standing.score) + terms


def _opening(event: e.Deployed | e.Ambushed, lead_up: Passage) -> Entry:
    if isinstance(event, e.Deployed):
        text = f"The sides sight each other {counted(event.distance, 'cell')} apart."
        roll = lead_up.roll(Purpose.DISTANCE)
        details = (f"Encounter distance: {faces(roll)}",) if roll else ()
        return Entry(text, (), Topic.GOAL, Weight.NOTABLE, details)
    side = names.side(event.side)
    text = f"An ambush by {side} is spotted in time."
    if event.surprised:
        text = f"An ambush is sprung by {side}: this round, the enemy can only defend."
    terms, roll = (event.modifiers, event.opposing), lead_up.roll(Purpose.SURPRISE)
    sums = two_d20s(roll, (side, "The watch"), terms, event.margin)
    return Entry(text, (), Topic.GOAL, Weight.TELLING, sums, side=event.side)


def _step(moved: e.Moved, lead_up: Passage, before: State, after: State) -> Entry | None:
    """A step won in a contest is not told again, unless it tears a stuck weapon loose."""
    effect = _combat_effect(moved, lead_up)
    losers = [event.figure for event, _ in lead_up.steps if isinstance(event, e.Dropped | e.Lodged)]
    owners = [lead_up.state.figures[name] for name in losers]
    torn = [f"The stuck {_weapon_of(owner)} is torn from {owner.name}'s grasp." for owner in owners]
    if moved.gait in _WON_IN_A_CONTEST and not (effect or torn):
        return None
    text = " ".join([effect or _move(moved, before, after), *torn])
    cells = f"From {names.cell(before.figures[moved.figure].at)} to {names.cell(moved.path[-1])}"
    weight = Weight.NOTABLE if torn or moved.gait is e.Gait.FLIGHT else Weight.ROUTINE
    details, marches = (*costs(lead_up), cells), not torn and _is_a_march(moved, before, after)
    return Entry(text, (moved.figure,), Topic.MOVE, weight, details, marches="march" * marches)


def _is_a_march(moved: e.Moved, before: State, after: State) -> bool:
    """Whether it is a walk that neither begins nor ends close to an enemy."""
    ends, gap = (before.figures[moved.figure], after.figures[moved.figure]), after.board.gap
    return moved.gait is e.Gait.WALK and all(
        gap(mover.cells, foe.cells) > _CHARGING_GAP
        for foe in after.enemies(ends[0])
        for mover in ends
    )


def _combat_effect(moved: e.Moved, lead_up: Passage) -> str:
    """The sentence for a step that a combat effect caused, which is found from the agenda."""
    if moved.gait in (
        e.Gait.WALK,
        e.Gait.FLIGHT,
    ):  # a move unasked, after a task that came to nothing
        return ""
    task = lead_up.state.agenda[0] if lead_up.has(e.TaskTaken) else None
    return _COMBAT_EFFECTS.get(task.follow_up, "").format(task.figure, task.other) if task else ""


def _move(moved: e.Moved, before: State, after: State) -> str:
    name = moved.figure
    way = names.bearing(after.scenario, before.figures[name].at, moved.path[-1])
    mover, gap = after.figures[name], after.board.gap
    foe = min(after.enemies(mover), key=lambda foe: gap(mover.cells, foe.cells), default=None)
    if foe is None or moved.gait is not e.Gait.WALK:
        return f"{name} {GAITS[moved.gait].format(way=way)}."
    was, now = gap(before.figures[name].cells, foe.cells), gap(mover.cells, foe.cells)
    if now < was:
        verb = "charges at" if now <= _CHARGING_GAP < len(moved.path) else "advances on"
        # It may go on to strike any of those that it ends near, so none is singled out.
        near = max(now, _CHARGING_GAP)
        foes = [x.name for x in after.enemies(mover) if gap(mover.cells, x.cells) <= near]
        return f"{name} {verb} {'the enemy' if foes[2:] else listed(foes)}."
    if now > was:
        return f"{name} draws away from {foe.name}."
    return f"{name} shifts {way}."


def _contest(contest: e.Contested, lead_up: Passage) -> Entry:
    who, terms = (contest.figure, contest.opponent), (contest.modifiers, contest.opposing)
    deed = _CONTESTS[contest.contest][contest.margin > 0].format(contest.opponent)
    sums = two_d20s(lead_up.roll(Purpose.CONTEST), who, terms, contest.margin)
    topic = Topic.BLOW if contest.contest is e.Contest.ATTACK_WEAPON else Topic.MOVE
    return Entry(f"{contest.figure} {deed}.", who, topic, Weight.NOTABLE, costs(lead_up) + sums)


def _hold(held: e.ZoneHeld) -> str:
    side, zone = names.side(held.side), goals.zone(held.zone)
    if held.rounds == 0:
        return f"The round ends with {side} no longer holding {zone}."
    streak = f", {held.rounds} rounds in a row" * (held.rounds > 1)
    return f"The round ends with {side} holding {zone}{streak}."


def _bleeding(bled: e.Bled, lead_up: Passage) -> Entry:
    roll, name = lead_up.roll(Purpose.STAUNCH), bled.figure
    details = (f"Stopping the bleeding: {against_target(roll)}",) if roll else ()
    text, weight = f"{name}'s bleeding stops.", Weight.NOTABLE
    if bled.damage and bled.health_left:
        text, weight = f"{name} bleeds for {bled.damage} more damage, but lives.", Weight.TELLING
    elif bled.damage:
        text, weight = f"{name} bleeds out after the battle.", Weight.DECISIVE
    return Entry(text, (name,), Topic.RESULT, weight, details)


def _weapon_of(figure: Figure) -> str:
    return names.weapon(figure.held.name) if figure.held else "weapon"


def _small_deed(event: e.Event, lead_up: Passage, figure: Figure, before: State) -> str | None:
    weapon = _weapon_of(figure)
    match event:
        case e.Declared(_, intent) if intent.cell:
            return f"means to move {names.bearing(before.scenario, figure.at, intent.cell)}"
        case e.Declared(_, intent):
            return names.intent(intent)
        case e.Finished() if _is_thwarted(figure, before):
            return "can no longer do as declared, and holds"
        case e.AttackLost():
            return "is still dazed, and loses this round's attack"
        case e.Loaded(loaded=True):
            return f"reloads the {weapon}"
        case e.Discarded(_, card) if lead_up.has(e.DueTaken, e.Ruled):
            return f"loses the {names.card(card)}"
        case e.Tripped():
            return "is knocked flat"
        case e.Bleeding():
            return "starts to bleed"
        case e.StoodUp():
            return "scrambles up"
        case e.Readied(_, gear):
            return f"draws {a(names.gear(gear))}"
        case e.GripChanged(_, close):
            return f"{'shortens' if close else 'lengthens'} the grip on the {weapon}"
        case e.PickedUp(_, thing):
            return f"picks up {a(names.gear(thing.gear))}"
        case e.Unstuck():
            return f"wrenches the {weapon} free"
        case e.Wrenched(_, victim, gear):
            return f"wrenches the {names.gear(gear)} out" + f" of {victim}" * (
                victim != figure.name
            )
        case e.Untangled():
            return "struggles free"
        case e.Rolled(purpose=Purpose.WORK_FREE) if event.outcome < (event.needs or 0):
            if _chose(lead_up, "wrench-out"):
                return "tugs at the lodged weapon in vain"
            pulling = _chose(lead_up, "pull-free")
            return f"tugs at the {weapon} in vain" if pulling else "struggles in vain to get free"
    return None


def _is_thwarted(figure: Figure, state: State) -> bool:
    """Whether its round ends, with enemies about, before its declared move or victim was met."""
    turn = figure.turn
    if figure.nerve is Nerve.FLEEING:
        return False
    if turn.intent is None or turn.moved or turn.only_defends or not state.enemies(figure):
        return False
    victim_gone = turn.intent.target and state.figures[turn.intent.target].fate
    return bool(turn.intent.cell or victim_gone) and not turn.attack_spent
