"""What is said of a company and its contracts, alike in the window, the terminal and the book."""

from collections import Counter
from collections.abc import Iterable, Sequence

from skirmish import words
from skirmish.campaign import contracts, growth, lineup, rewards
from skirmish.campaign.injuries import as_it_fights, injuries_of
from skirmish.campaign.lore import lore
from skirmish.campaign.run import Contract, Fought, Member, Outcome, Run
from skirmish.files.warbands import points
from skirmish.model.body import Armour
from skirmish.model.character import Character
from skirmish.model.scenario import Scenario
from skirmish.model.weapons import ShieldSize
from skirmish.words.grammar import a

DANGERS = {1: "Light", 2: "Stiff", 3: "Grim"}
OUTCOMES = {Outcome.WON: "Won", Outcome.LOST: "Lost", Outcome.RETREATED: "Retreated"}


def standing(run: Run) -> str:
    """How far the run has got."""
    won = len(run.battles) - run.defeats
    if run.end:
        how = "Completed" if run.end is Outcome.WON else "Ended in defeat"
        return f"{how}, with {won} of {words.counted(len(run.battles), 'battle')} won"
    record = f", {won} won and {run.defeats} lost" * bool(run.battles)
    if run.story:
        return f"Battle {run.number}{record}"
    return f"Battle {run.number} of {contracts.length()}{record}"


def stakes(run: Run) -> str:
    """What the generated campaign is for, and what would end it."""
    assert run.lord, "a story has its own words"
    lord, left = run.lord.character.name, contracts.defeats_left(run)
    if run.number >= contracts.length():
        return f"{lord} is here. This battle ends the run, won or lost."
    more = " more" * bool(run.defeats)
    limit = "The next lost contract ends" if left == 1 else f"{left}{more} lost contracts end"
    return (
        f"{lord} and the {lore().bands[run.lord.band].called} bar the road's end. {limit} the run."
    )


def outcome(fought: Fought) -> str:
    """`Won against Ketil the Crow`"""
    link = "from" if fought.outcome is Outcome.RETREATED else "against"
    return OUTCOMES[fought.outcome] + f" {link} {fought.enemy}" * bool(fought.enemy)


def trade(character: Character) -> str:
    return (character.profile or character.calling).replace("-", " ")


def rank(character: Character) -> str:
    return f"level {character.level} {trade(character)}"


def arms(character: Character) -> str:
    things = _grouped(words.weapon(name) for name in character.weapons)
    things += [f"{character.shield} shield"] * (character.shield is not ShieldSize.NONE)
    things += [f"{character.armour.torso} armour"] * (character.armour.torso is not Armour.NONE)
    return ", ".join(things) or "unarmed"


def health(member: Member) -> str:
    character = as_it_fights(member)
    return f"{character.health - character.wounds}/{character.health}"


def experience(member: Member) -> str:
    return f"{member.experience}/{growth.next_level_at(member.character)}"


def marks(member: Member) -> list[str]:
    """Its skills, traits, spells and injuries."""
    character = as_it_fights(member)
    skills = [f"{words.weapon(each.weapon)} skill {each.skill}" for each in character.skills]
    abilities = map(words.ability, (*character.traits, *character.spells))
    return [*skills, *abilities, *map(str, injuries_of(member))]


def service(member: Member) -> str:
    """`Level 3 spearman. 4 battles, 5 felled. Died at the ford.`"""
    fought = f"{words.counted(member.battles, 'battle')}, {member.felled} felled"
    return f"{words.capital(rank(member.character))}. {fought}. {member.end}".rstrip()


def life(member: Member) -> list[tuple[int, str]]:
    """Its deeds, a paragraph for each battle. 0 is before the first."""
    numbers = dict.fromkeys(deed.battle for deed in member.deeds)
    return [(number, deeds_in(member, number)) for number in numbers]


def deeds_in(member: Member, battle: int) -> str:
    return " ".join(deed.text for deed in member.deeds if deed.battle == battle)


def terms(contract: Contract) -> list[tuple[str, str]]:
    """All that a contract shows, under headings. The first heading is the ground."""
    field, mission, captain = (
        contracts.field_of(contract),
        contracts.mission_of(contract),
        contract.captain,
    )
    name = captain.character.name
    who = f"{name}, who got away before," if captain.escapes else name
    found = [
        ("Ground", f"{words.capital(field.country)}, with {a(field.feature)}"),
        ("Mission", f"{mission.title}. {mission.summary}"),
        ("Enemy", f"{who} ({rank(captain.character)}) with {_mustered(contract.troops)}"),
        ("Danger", DANGERS[contract.danger]),
    ]
    return found + [("Reward", rewards.described(r)) for r in [contract.reward] if r]


def odds(run: Run, contract: Contract) -> str:
    """For one contract alone. Side by side, points mislead: each mission has its own even fight."""
    theirs, ours = sum(map(points, contract.enemy)), lineup.strength(run, lineup.best_lineup(run))
    return (
        f"{DANGERS[contract.danger]}: {theirs} points against your {ours}. "
        "Danger allows for the mission as well as the points. More of it pays better."
    )


def orders(battle: Scenario) -> str:
    """A mission's briefing, without its story."""
    return battle.briefing.rpartition("\n\n")[-1]


def _mustered(troops: Sequence[Character]) -> str:
    return words.listed(_grouped(x.name or (x.profile or "").replace("-", " ") for x in troops))


def _grouped(names: Iterable[str]) -> list[str]:
    return [f"{name} ×{number}" if number > 1 else name for name, number in Counter(names).items()]
