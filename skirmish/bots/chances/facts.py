"""The numbers that describe a position to the network. They tell no side's secrets.

Most lie between 0 and 1. A blow is given as a share of what its victim is worth. Nothing here names
a weapon, a spell or a profile, so a scenario's own are judged like the built-in ones. After any
change here, learn the weights again.
"""

from typing import NamedTuple


class TeamFacts(NamedTuple):
    # The rules.
    deals_cards: float
    declares_intents: float
    hides_aims: float
    calls_shots: float
    dodges_freely: float
    morale: float
    # The clock.
    first_round: float
    near_the_limit: float
    ahead_at_the_limit: float
    # Its objectives.
    fights: float
    to_beat: float  # how many more enemies would win it the battle
    share_to_beat: float
    slays: float
    holds: float
    held: float
    holding: float  # whether this round would count towards a hold, if it ended now
    holding_to_win: float
    contesting: float
    escapes: float
    share_to_escape: float
    survives: float
    survived: float
    fetches: float
    fetched: float
    escorts: float
    has_won: float  # as it will be judged when the round ends
    has_lost: float


class FigureFacts(NamedTuple):
    root_of_worth: float  # when unhurt. The root keeps a giant's within bounds
    remaining: float  # the share of its worth that it has left
    decisive: float  # whether the battle hangs on it
    hurt: float
    accuracy: float
    helpless: float
    bleeding: float
    shaken: float
    fleeing: float
    # What it can do.
    skill: float
    big: float
    castings: float
    unloaded: float
    # Its round.
    waits: float
    may_attack: float
    may_move: float
    may_manoeuvre: float
    may_dodge: float
    has_declared: float
    score: float
    cards: float
    # Its place.
    unstable: float
    cover: float
    prizes: float
    to_prize: float
    to_own_zone: float
    in_own_zone: float
    to_their_zone: float
    in_their_zone: float


class CrowdFacts(NamedTuple):
    """What the other figures make of one."""

    acts_next: float
    outnumbered: float
    badly_outnumbered: float
    has_enemy_inside: float


class ThreatFacts(NamedTuple):
    """What a figure could do to one enemy."""

    present: float  # 0 in the padding for a figure with few enemies left
    nearness: float
    engages: float
    inside: float
    at_bay: float
    higher: float
    acts_first: float
    leads: float
    ties: float
    declared: float
    # From where it stands.
    blow_now: float
    blow_next_round: float
    shot_now: float
    shot_next_round: float
    # With a move.
    best_blow: float
    within_a_move: float
    within_two_moves: float
    charge_now: float
    charge_next_round: float
    shot_after_a_move: float


class AttemptFacts(NamedTuple):
    """What a figure is doing to one enemy at this very moment."""

    strikes: float = 0
    blow: float = 0  # of that strike
    met_blow: float = 0  # once a defence other than a dodge is chosen
    free_blow: float = 0  # either half of a counter
    shot: float = 0
    casts: float = 0
    closes_in: float = 0
    breaks_away: float = 0
    attacks_weapon: float = 0
    may_press: float = 0
    follows_up: float = 0


# The facts that the network reads apart from the others.
RULES = TeamFacts._fields[: TeamFacts._fields.index("first_round")]
GOALS = FigureFacts._fields[FigureFacts._fields.index("prizes") :]
BLOWS = (
    *("blow_now", "blow_next_round", "shot_now", "shot_next_round", "best_blow"),
    *("charge_now", "charge_next_round", "shot_after_a_move"),
    *("blow", "met_blow", "free_blow", "shot"),
)
