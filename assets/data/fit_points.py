"""Fits the weights in points.toml to simulated battles, or tries them on random warbands.

    python assets/data/fit_points.py fit journal.jsonl --games 800
    python assets/data/fit_points.py trial --pairings 40 --games 20
    python assets/data/fit_points.py challenge assets/data/points-challengers.toml --games 40

`normal` plays both sides of quick battles under the default rules. The model: the log odds of a
side's score are in proportion to the log of the ratio of the two warbands' points.
"""

import gc
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from random import Random

import numpy as np
from cyclopts import App
from joblib import Parallel, delayed
from msgspec import Struct, json
from msgspec.structs import replace
from scipy.optimize import minimize

from skirmish import Battle
from skirmish.board import Band, Board, Size
from skirmish.bots.driver import Driver
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.scenario.quick import quick_battle
from skirmish.files.warbands import DEFAULT_BUDGET, Warband, points, random_warband, read_warband
from skirmish.files.warbands.costs import YARDSTICK, bent, quality_weights
from skirmish.files.warbands.loadout import loadout_of
from skirmish.files.warbands.qualities import Qualities, roles
from skirmish.files.warbands.recruiting import casts, shoots
from skirmish.model.body import Armour, Harness
from skirmish.model.character import HEALTH_BY_SIZE, Calling, Character
from skirmish.model.weapons import ShieldSize

CHALLENGERS = Path(__file__).with_name("points-challengers.toml")
TRIAL_MAPS = ("harvest-field", "chapel", "old-keep", "three-roads", "arena", "ogre-pass")
FIT_MAPS = tuple(name for name in sorted(catalogue.maps()) if name not in TRIAL_MAPS)
TRIAL_SEEDS = 2**32  # the fit draws its warbands from the seeds below this
MATCH = 2  # games for each pair of warbands, one from each seat: new pairs tell the most
MIXED = 0.3  # the share of matches between two random warbands, as most quick battles are
CHALLENGED = 0.35  # the share of the others in which one warband is a challenger
GUARDED = 0.35  # the share of the rest in which half of the odd warband is ordinary
PLAIN = 0.1  # the share of single-minded warbands that meet plain swordsmen, and no random mix
MOST_ALIKE = 18
BIG = 0.35  # the share of odd kinds for the melee that have a big base and a long weapon
SOFTNESS = 0.02  # rounds off the choice of a figure's dearest weapon, so that the fit has a slope
WATCHED = 3  # what a challenger's match counts for, since no challenger may be far out
OLDER = 0.3  # what a match from an older journal counts for
# The pull of a weight towards what it was when the journal began. It is slight for the unsettled
# ones. The rest have thousands of battles behind them, or are too small to show through the noise.
CAUTION, GREAT_CAUTION = 0.5, 5.0
UNSETTLED = ("missile", "spell", "trait-upkeep", "huge", "far-and-high", "body", "dear")
# How much of a battle's score is the bare result. The rest is the health that was left, which
# is steadier, but flatters shooters and slights giants.
LUCK = 0.7

# More of these never makes a figure cheaper, and more of those never dearer, whatever the noise.
BOONS = {"level", "skill", "health", "move", "str", "dex", "con", "armour", "heavy-armour"}
BOONS |= {"shield", "shield-size", "two-dice", "poisoned", "second-rank", "level-steps"}
BOONS |= {"spare-weapons", "sidearm", "big-and-long", "far-past-friends", "far-and-fast"}
BOONS |= {"heavy-and-high"}
BOONS |= {f"missile-{x}" for x in ("level", "aim", "range", "edge", "health", "two-dice")}
BOONS |= {f"missile-{x}" for x in ("piercing", "throws", "on-the-move")}
BOONS |= {f"spell-{x}" for x in ("potency", "castings", "range", "area", "choice", "health")}
BOONS |= {name for name in quality_weights() if name.startswith("trait-")}
BURDENS = {"magic", "magic-only", "feeble", "no-damage", "one-card"}
BURDENS |= {"missile-reloads", "missile-thrown"}
# The bots or the default rules make little use of these, but a player can, so they are never free.
FLOORS = {"spare-weapons": 0.05, "spell-choice": 0.15, "move": 0.05, "shield-size": 0.03}
FLOORS |= {"missile-range": 0.3, "missile-level": 0.15}
FLOORS |= {f"trait-{x}": 0.03 for x in ("leads", "frightens", "dodge-keeps-attack", "no-morale")}
# A long weapon covers more ground on a big base, and a player can make more of that than a bot.
FLOORS |= {"big-and-long": 0.05, "far-past-friends": 0.06}
# The maps have more cover than an open field, where massed bows at the fitted price beat a charge.
# So this is left out of the fit, and set by tests/benchmarks/bench_arms.py.
PREMIUMS = {"missile-in-the-open": 0.52}
BENDS = ("body", "dear")  # these shape the whole price, and go with no quality


class Match(Struct):
    """The first warband's mean result from 0 to 1, and its mean share of the health left."""

    pair: list[Warband]
    result: float
    health: float


app = App(help=__doc__, help_format="plaintext")
_boards: dict[str, Board] = {}


@app.command
def fit(journal: Path, /, *, games: int = 800, older: Path | None = None, jobs: int = 1) -> None:
    """Add battles between nearly equal warbands to a journal, and fit the weights to all of it.

    Run it several times: better prices make closer battles, which tell more. `older` is a journal
    from before a change to the bots or rules, and counts for less. A journal's first line holds the
    weights from which it began, and the fit leans towards those.
    """
    if not journal.exists():
        journal.write_bytes((_lines(older)[0] if older else json.encode(quality_weights())) + b"\n")
    matches, stale = _read(journal), _read(older) if older else []
    played = len(matches) + len(stale)
    numbers = range(played, played + games // MATCH)
    with journal.open("ab", buffering=0) as file:
        for match in Parallel(jobs, return_as="generator")(map(delayed(_match), numbers)):
            file.write(json.encode(match) + b"\n")
            matches.append(match)
    trust = np.array([1.0] * len(matches) + [OLDER] * len(stale))
    watched = {band.name for band in _challengers(CHALLENGERS)}
    trust *= [WATCHED if match.pair[0].name in watched else 1 for match in matches + stale]
    fitted = _fitted(matches + stale, trust, json.decode(_lines(journal)[0]))
    heading = "# Written by fit_points.py. Do not edit.\n"
    weights = (f"{name} = {weight:.3f}\n" for name, weight in (fitted | PREMIUMS).items())
    Path(__file__).with_name("points.toml").write_text(heading + "".join(weights))


@app.command
def trial(*, pairings: int = 40, games: int = 20, seed: int = 0, jobs: int = 1) -> None:
    """Say how often the favourite wins, between random warbands of equal points."""
    shares = []
    for pairing in range(seed, seed + pairings):
        pair = [random_warband(DEFAULT_BUDGET, TRIAL_SEEDS + 2 * pairing + n) for n in (0, 1)]
        numbers = range(pairing * games, (pairing + 1) * games)
        results = Parallel(jobs)(delayed(_play)(pair, game, TRIAL_MAPS) for game in numbers)
        wins = [result for result, _ in results]
        shares.append(max(wins.count(0), wins.count(1)) / games)
        print(f"{shares[-1]:4.0%}  {pair[0].name} against {pair[1].name}", flush=True)
    fair = sum(share <= 0.7 for share in shares)
    print(f"The favourite won no more than 70% in {fair} of {pairings} pairings.")
    print(f"It won {np.median(shares):.0%} in the median pairing.")


@app.command
def challenge(
    file: Path, /, *, games: int = 40, map: str | None = None, seed: int = 0, jobs: int = 1
) -> None:
    """Say how often each kind of figure in a warband file beats random warbands at its price."""
    maps = (map,) if map else TRIAL_MAPS
    for band in _challengers(file):
        numbers = range(seed * games, (seed + 1) * games)
        rivals = (random_warband(band.points, TRIAL_SEEDS + game // 2) for game in numbers)
        results = Parallel(jobs)(
            delayed(_play)([band, rival], game, maps)
            for game, rival in zip(numbers, rivals, strict=True)
        )
        wins = [result for result, _ in results].count(1)
        print(f"{wins} of {games} won at {band.points} points: {band.name}", flush=True)


def _lines(journal: Path) -> list[bytes]:
    return journal.read_bytes().splitlines()


def _read(journal: Path) -> list[Match]:
    return [json.decode(line, type=Match) for line in _lines(journal)[1:]]


def _challengers(file: Path) -> list[Warband]:
    kinds = groupby(read_warband(file).figures)
    return [Warband(character.name or file.stem, tuple(alike)) for character, alike in kinds]


def _pairing(rng: Random) -> list[Warband]:
    """Most often a single-minded warband, to show what its figure is worth, and a random one."""
    if rng.random() < MIXED:
        return [random_warband(DEFAULT_BUDGET, rng.getrandbits(32)) for _ in range(2)]
    if rng.random() < CHALLENGED:
        first = rng.choice(_challengers(CHALLENGERS))
    else:
        kinds = [_profile, _profile, _fighter, _fighter, _lord, _wretch, _gifted]
        kinds += [_caster, _shooter, _unarmed, _rider]
        character, budget = rng.choice(kinds)(rng), round(rng.uniform(0.6, 1.1) * DEFAULT_BUDGET)
        guarded = rng.random() < GUARDED
        guards = random_warband(budget // 2, rng.getrandbits(32)) if guarded else Warband("")
        number = min(MOST_ALIKE, max(1, round((budget - guards.points) / points(character))))
        first = Warband("odd", guards.figures + (character,) * number)
    budget = round(first.points * rng.uniform(0.85, 1.18))
    if rng.random() < PLAIN:
        plain = catalogue.profiles()[YARDSTICK]
        return [first, Warband("plain", (plain,) * max(1, round(budget / points(plain))))]
    return [first, random_warband(budget, rng.getrandbits(32))]


def _profile(rng: Random) -> Character:
    return rng.choice(list(catalogue.profiles().values()))


def _any_for_melee(rng: Random) -> Character:
    return rng.choice([c for c in catalogue.profiles().values() if not (shoots(c) or casts(c))])


def _shooter(rng: Random) -> Character:
    if rng.random() < 0.6:
        return rng.choice(list(filter(shoots, catalogue.profiles().values())))
    character = _any_for_melee(rng)
    missile = rng.choice([name for name, arm in catalogue.weapons().items() if not arm.strikes])
    return replace(character, weapons=(missile, *character.weapons), skill=rng.randint(1, 6))


def _caster(rng: Random) -> Character:
    character = rng.choice(list(filter(casts, catalogue.profiles().values())))
    if rng.random() < 0.4:
        return character
    spells = rng.sample(list(catalogue.definitions().spells), rng.choice([1, 1, 2]))
    return replace(character, spells=tuple(spells), level=rng.randint(2, 10))


def _lord(rng: Random) -> Character:
    character = _any_for_melee(rng)
    return replace(
        character,
        level=rng.randint(5, 15),
        skill=rng.randint(2, 7),
        health=rng.choice([character.health, rng.randint(8, 30)]),
        armour=rng.choice([character.armour, Harness(*[Armour.PLATE] * 4)]),
    )


def _wretch(rng: Random) -> Character:
    return replace(
        _any_for_melee(rng),
        level=1,
        skill=rng.randint(1, 2),
        health=rng.randint(1, 6),
        calling=rng.choice(list(Calling)),
        armour=Harness(),
    )


def _unarmed(rng: Random) -> Character:
    character = _any_for_melee(rng)
    return replace(character, weapons=(), shield=rng.choice([character.shield, ShieldSize.NONE]))


def _rider(rng: Random) -> Character:
    return replace(_any_for_melee(rng), mount=rng.choice([Size.LARGE, Size.LARGE, Size.HUGE]))


def _gifted(rng: Random) -> Character:
    traits = rng.sample(list(catalogue.definitions().traits), rng.randint(2, 5))
    return replace(_any_for_melee(rng), traits=tuple(traits))


def _fighter(rng: Random) -> Character:
    character = _any_for_melee(rng)
    for _ in range(rng.randrange(4)):
        character = _varied(character, rng)
    if rng.random() < BIG:
        base = rng.choice([Size.LARGE, Size.LARGE, Size.HUGE])
        rider = {"mount": base, "move": rng.randint(5, 10)}
        on_foot = {"mount": None, "size": base, "health": HEALTH_BY_SIZE[base]}
        long = [name for name, arm in catalogue.weapons().items() if arm.penalty(Band.LR)]
        weapon = rng.choice([*long, "pike", "pike", "lance"])
        weapons = (weapon, *character.weapons[1:])
        character = replace(character, weapons=weapons, **rng.choice([rider, rider, on_foot]))
    # A player would start with the best weapon in hand, and that is what the price is for.
    ranked = sorted(character.weapons, key=lambda w: -points(replace(character, weapons=(w,))))
    return replace(character, weapons=tuple(ranked))


def _varied(character: Character, rng: Random) -> Character:
    size, weapons = rng.choice(list(Size)), list(catalogue.weapons())
    changes = [
        {"level": rng.randint(1, 10)},
        {"skill": rng.randint(1, 8)},
        {"calling": rng.choice(list(Calling))},
        {"size": size, "health": HEALTH_BY_SIZE[size]},
        {"mount": rng.choice([None, Size.LARGE, Size.HUGE])},
        {"health": rng.randint(3, 24)},
        {"move": rng.randint(2, 9)},
        {rng.choice(["strength", "dex", "con"]): rng.randint(5, 20)},
        *({"weapons": tuple(rng.sample(weapons, number))} for number in (1, 1, 2, 3)),
        {"shield": rng.choice(list(ShieldSize))},
        {"armour": Harness(*[rng.choice(list(Armour))] * 4)},
    ]
    return replace(character, **rng.choice(changes))


def _play(pair: list[Warband], game: int, maps: Sequence[str]) -> tuple[float, float]:
    """The first warband's result from 0 to 1, and its share of the health that is left.

    Games take turns at the two seats, and each two of them move on to the next map.
    """
    name, seat = maps[game // 2 % len(maps)], game % 2
    scenario = quick_battle(name, pair[::-1] if seat else pair)
    # One board for all the games on a map, since a board remembers its lines and distances.
    scenario = replace(scenario, board=_boards.setdefault(name, scenario.board))
    battle = Battle(scenario, seed=game)
    Driver(battle, ["normal", "normal"]).run()
    teams, left = (scenario.teams[seat], scenario.teams[1 - seat]), []
    for team in teams:
        figures = [f for f in battle.state.figures.values() if f.team == team]
        health = sum(f.health for f in figures if not f.beaten)
        left.append(health / sum(f.character.health for f in figures))
    result = {teams[0]: 1.0, teams[1]: 0.0}.get(battle.result.winner, 0.5)
    return result, 0.5 + (left[0] - left[1]) / 2


def _match(number: int) -> Match:
    rng, games = Random(number), range(number * MATCH, (number + 1) * MATCH)
    while True:
        pair = _pairing(rng)
        with suppress(SkirmishError):  # a small map may have no room for them
            result, health = np.mean([_play(pair, game, FIT_MAPS) for game in games], axis=0)
            return Match(pair, float(result), float(health))


def _fitted(matches: list[Match], trust: np.ndarray, before: Qualities) -> dict[str, float]:
    bands = [band for match in matches for band in match.pair]
    kinds = {catalogue.profiles()[YARDSTICK]: 0}
    kind_of = np.array([kinds.setdefault(x, len(kinds)) for band in bands for x in band.figures])
    band_of = np.repeat(np.arange(len(bands)), [len(band.figures) for band in bands])
    parts = [roles(loadout_of(character)) for character in kinds]
    ways = [its for part in parts for its in part]
    names = [name for name in quality_weights() if name not in (*BENDS, *PREMIUMS)]
    table = np.array([[way.get(n, 0) for n in names] for its in ways for way in its], dtype=float)
    starts = np.cumsum([0, *map(len, ways[:-1])])
    firsts = np.cumsum([0, *map(len, parts[:-1])])
    names += BENDS
    usual = np.array([before.get(name, 0.0) for name in names])
    pull = np.array([CAUTION if name.startswith(UNSETTLED) else GREAT_CAUTION for name in names])
    scored = np.array([LUCK * match.result + (1 - LUCK) * match.health for match in matches])

    def surprise(guess: np.ndarray) -> float:
        steepness, *weights, body, dear = guess
        dearest = SOFTNESS * np.logaddexp.reduceat(table @ weights / SOFTNESS, starts)
        worths = np.add.reduceat(np.exp(dearest), firsts)
        prices = np.array([bent(worth, body, dear) for worth in (worths / worths[0]).tolist()])
        totals = np.log(np.bincount(band_of, prices[kind_of]))
        lead = steepness * (totals[0::2] - totals[1::2])
        return trust @ (np.logaddexp(0, lead) - scored * lead) + pull @ (guess[1:] - usual) ** 2

    start = [3.0, *(quality_weights().get(name, 0.0) for name in names)]
    bounds = [(0.1, 20), *map(_bounds, names)]
    best = minimize(surprise, start, bounds=bounds, options={"maxfun": 10**5})
    return dict(zip(names, best.x[1:], strict=True))


def _bounds(name: str) -> tuple[float, float]:
    if name in BENDS:
        return 0, 0.9
    return FLOORS.get(name, 0 if name in BOONS else -4), 0 if name in BURDENS else 4


if __name__ == "__main__":
    gc.set_threshold(200_000, 50, 50)  # the caches of odds are large, and slow to search for cycles
    app()
