"""What `check` says of a scenario's events, prizes, spells and traits."""

from itertools import groupby
from typing import Any

import msgspec

from skirmish import words
from skirmish.cli.check_figures import figure_row, tell_figures
from skirmish.cli.output import aligned, say
from skirmish.files.consequences import entrances
from skirmish.files.scenario.event_keys import ALTERABLE
from skirmish.files.typed.spelling import quoted
from skirmish.model import effects as fx
from skirmish.model.scenario import Scenario
from skirmish.model.triggers import Cue, Step, Trigger, When, Whom
from skirmish.words.grammar import either
from skirmish.words.names import lasting


def story_document(scenario: Scenario) -> dict[str, Any]:
    return {
        "prizes": {prize.name: prize.cell for prize in scenario.prizes},
        "spells": msgspec.to_builtins(scenario.spells),
        "traits": msgspec.to_builtins(scenario.traits),
        "events": [
            {
                "when": _when(trigger.when),
                "if": _conditions(trigger),
                "repeat": trigger.repeat,
                "do": _doings(trigger),
            }
            for trigger in scenario.triggers
        ],
    }


def tell_story(scenario: Scenario) -> None:
    spells = [
        (name, words.spell_reach(spell), words.spell_meaning(spell))
        for name, spell in scenario.spells.items()
    ]
    traits = [(name, words.trait_meaning(trait)) for name, trait in scenario.traits.items()]
    for title, rows in (("Spells", spells), ("Traits", traits)):
        if rows:
            say(f"\n{title}")
            say(aligned(sorted(rows)))
    if later := [each.placement for each in entrances(scenario)]:
        say("\nWho may arrive")
        tell_figures([(f.name, f"for {f.side}", *figure_row(f.character, scenario)) for f in later])
    if scenario.triggers:
        say("\nEvents")
    for number, trigger in enumerate(scenario.triggers, 1):
        conditions = _conditions(trigger)
        terms = [words.capital(_when(trigger.when))]
        terms += [f"if {' and '.join(conditions)}"] if conditions else []
        terms += ["repeating"] if trigger.repeat else []
        say(f"  {number}. {', '.join(terms)}: {'; '.join(_doings(trigger)) or 'nothing'}")


def _conditions(trigger: Trigger) -> list[str]:
    return [*trigger.needs, *(f"not {flag}" for flag in trigger.unless)]


def _when(when: When) -> str:
    whom = when.whom
    who = whom.figure or (f"a figure of {whom.side}" if whom.side else "any figure")
    return {
        Cue.START: "at the start",
        Cue.ROUND: f"in round {when.round}",
        Cue.END: f"when {whom.side} has won" if whom.side else "at the end",
        Cue.ENTERS: f"when {who} enters {whom.zone}",
        Cue.OUT: f"when {who} is out",
        Cue.ATTACKED: f"when {who} is attacked",
    }[when.cue]


def _doings(trigger: Trigger) -> list[str]:
    """Figures that arrive together make one phrase."""
    phrases = []
    for arrival, steps in groupby(trigger.steps, _arrival):
        if arrival:
            phrases.append(f"bring on {words.counted(len(list(steps)), 'figure')} {arrival}")
        else:
            phrases += map(_doing, steps)
    return phrases


def _arrival(step: Step) -> str:
    if not isinstance(effect := step.effect, fx.Enter):
        return ""
    return f"for {effect.placement.side} at {effect.zone or list(effect.placement.at)}"


def _doing(step: Step) -> str:
    who = _whom(step.on)
    match step.effect:
        case fx.Say(text):
            return f"say {quoted(text)}" + (f" by {who}" if who else "")
        case fx.SetFlag(flag, on):
            return f"{'set' if on else 'clear'} {flag}"
        case fx.ChangeTerrain(terrain, cells):
            return f"make {words.counted(len(cells), 'cell')} {terrain.name}"
        case fx.RaiseMist(rounds, cells):
            return f"raise mist over {words.counted(len(cells), 'cell')} {lasting(rounds)}"
        case fx.SetObjectives(side, objectives):
            return f"give {side} new objectives ({either([*map(words.objective, objectives)])})"
        case fx.Harm(amount, dice) | fx.Heal(amount, dice):
            terms = [f"{dice.count}d{dice.sides}"] if dice else []
            terms += [str(amount)] if amount or not dice else []
            return f"{step.effect.__struct_config__.tag} {who} by {' + '.join(terms)}"
        case fx.Alter():
            fields = msgspec.to_builtins(step.effect)
            new = [f"{key} = {quoted(fields[key])}" for key in ALTERABLE if fields[key] is not None]
            return f"change {who} ({', '.join(new)})"
        case fx.End(winner):
            return f"end in a win for {winner}" if winner else "end in a draw"
        case fx.MoveTo(cell, zone):
            return f"move {who} to {zone or list(cell)}"
        case fx.ChangeSide(side):
            return f"bring {who} over to {side}"
        case fx.Give(status, rounds):
            return f"make {who} {status.name} {lasting(rounds)}"
        case fx.Lift(status):
            return f"lift {status} from {who}"
        case fx.Leave():
            return f"remove {who}"
        case fx.Draw() | fx.Discard():
            return f"make {who} {step.effect.__struct_config__.tag} a card"
    return f"{step.effect.__struct_config__.tag} {who}"


def _whom(whom: Whom | None) -> str:
    if whom is None:
        return ""
    if whom == Whom():
        return "that figure"
    who = whom.figure or (f"all of {whom.side}" if whom.side else "all")
    return f"{who} in {whom.zone}" if whom.zone else who
