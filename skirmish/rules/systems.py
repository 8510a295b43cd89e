"""What a rule set's three systems do. Outside `rules/`, ask these, and never a system's name."""

from skirmish.model.ruleset import RuleSet
from skirmish.rules import damage, initiative, melee


def initiative_of(rules: RuleSet) -> initiative.InitiativeSystem:
    return initiative.SYSTEMS[rules.initiative]


def melee_of(rules: RuleSet) -> melee.MeleeSystem:
    return melee.SYSTEMS[rules.melee]


def damage_of(rules: RuleSet) -> damage.DamageSystem:
    return damage.SYSTEMS[rules.damage]


def has_secrets(rules: RuleSet) -> bool:
    """Whether two players at one screen have anything to hide from each other."""
    return initiative_of(rules).deals_cards or melee_of(rules).hides_aims
