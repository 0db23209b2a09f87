"""Random legal games, and what has to hold at every moment of one."""

import random
from collections import Counter, defaultdict

from risk_widget import arms
from risk_widget.arms import (
    AimGuns,
    Buy,
    Campaign,
    EndPhase,
    Finish,
    Fire,
    Lose,
    Move,
    Place,
    Raid,
    Research,
    Ship,
    Withdraw,
)

from .helpers import NEIGHBORS, SEA, SHIPS, position

PLANES, FIXTURES = ("fighter", "bomber"), ("aa_gun", "industrial_complex")
TEAM = {name: power.team for name, power in arms.POWERS.items()}


def crowded(seed):
    """Fleets and armies around Europe, where ships meet far sooner than from the opening."""
    rng, owner, units = random.Random(seed), Campaign().owner, defaultdict(dict)
    zones = ["North Sea", "Baltic Sea", "Barents Sea", "Iberian Coast", "Labrador Sea"]
    for zone in [*zones, "Western Mediterranean", "Central Mediterranean", "North Atlantic"]:
        if rng.random() < 0.8:
            side = rng.choice([["Germany", "Japan"], ["UK", "USA", "USSR"]])
            for power in rng.sample(side, 2):
                units[zone][power] = {ship: rng.randrange(3) for ship in SHIPS}
            first, second = units[zone].values()
            rng.choice([first, second])["fighter"] = rng.randint(0, 2 * first["carrier"])
            rng.choice([first, second])["infantry"] = rng.randint(0, 2 * first["transport"])
    for place in {near for zone in units for near in NEIGHBORS[zone]} - SEA:
        if power := owner[place]:
            army = ("infantry", "armor", "cavalry", "artillery", "trooper", *PLANES, *FIXTURES)
            draw = random.Random(f"{seed}{place}")
            units[place][power] = {unit: draw.randrange(2 + (unit == "cavalry")) for unit in army}
    return Campaign(
        seed=seed,
        units=dict(sorted(units.items())),
        developments={power: rng.sample(arms.DEVELOPMENTS, rng.randrange(6)) for power in TEAM},
        power=rng.choice(list(TEAM)),
    )


def _order(game, rng):
    if not (own := game.pieces(power=game.power)):
        return EndPhase()
    first = rng.choice(own)
    others = [p for p in own if p.place == first.place and p != first and rng.random() < 0.3]
    walk = [first.place]
    for _ in range(rng.randint(1, 4 if first.unit in PLANES else 3)):
        walk.append(rng.choice(NEIGHBORS[walk[-1]]))
    if game.phase == "combat_move" and rng.random() < 0.7:
        near = [*walk[1:], *NEIGHBORS[walk[1]]]
        walk.append(next((p for p in near if not game.is_friendly(p)), walk[-1]))
    special = {"bomber": Raid, "artillery": Fire, "aa_gun": Fire, "battleship": Fire}
    kind = rng.choice([Move, Move, special.get(first.unit, Ship)])
    group = [p for p in [first, *others] if p.unit == first.unit or kind is Move]
    via = tuple(walk[1:-1]) if rng.random() < 0.15 else None
    if kind is Ship and via is not None:
        ships = [p.id for p in game.pieces(walk[1]) if p.unit == "transport"]
        return Ship([first.id], None, walk[-1], rng.choice([*ships, None]), via[1:])
    return kind([piece.id for piece in group], None, walk[-1], via=via)


def _battle_choice(game, rng):
    fight, legal = game.fight, game.legal_actions()
    if rng.random() < 0.1:
        return Finish(rng.choice([None, *game.battles]))
    if fight and rng.random() < 0.3:
        there = [piece.id for piece in game.pieces(game.battle)]
        some = rng.sample(there, min(len(there), rng.randint(1, 2)))
        if fight.step == "withdraw":
            return Withdraw(rng.choice(NEIGHBORS[game.battle]), some)
        return AimGuns((rng.randrange(3),)) if fight.step == "aim" else Lose(some)
    return rng.choice(legal)


def random_action(game, rng):
    """One that has a fair chance of being legal."""
    match game.phase:
        case "research" if rng.random() < 0.3:
            return Research(rng.randrange(4))
        case "research" | "purchase":
            return Buy(Counter(rng.choices(list(game.prices), k=rng.randrange(5))))
        case "combat":
            return _battle_choice(game, rng)
        case "placement" if game.purchases and rng.random() < 0.7:
            unit = rng.choice(list(game.purchases))
            return Place({unit: rng.randint(1, 2)}, rng.choice([*game.sites(unit), "Karelia"]))
        case "combat_move" | "noncombat_move" if rng.random() < 0.97:
            return _order(game, rng)
    return EndPhase()


def random_step(game, rng):
    """Plays one action, and returns it. Ending a phase outside combat is never refused."""
    for _ in range(1000):
        action, before = random_action(game, rng), position(game)
        try:
            game.play(action)
        except ValueError:
            assert position(game) == before
            assert action != EndPhase()
            assert game.phase != "combat" or action not in game.legal_actions()
        else:
            return action
    raise AssertionError(f"The game is stuck in {game.phase}")


def check_ledger(first, game):
    money = Counter(dict(first.treasury))
    units = Counter((piece.power, piece.unit) for piece in first.pieces())
    for event in game.log:
        money[event.power] += event.ipc
        units.update({(event.power, unit): n for unit, n in event.units.items()})
    assert money == Counter(dict(game.treasury)) and min(money.values()) >= 0
    assert units == Counter((piece.power, piece.unit) for piece in game.pieces())


def check_position(game):
    pieces, owner = {piece.id: piece for piece in game.pieces()}, game.owner
    is_fighting = game.phase in ("combat_move", "combat")
    sides, loads, fixtures = defaultdict(set), Counter(), Counter()
    for piece in pieces.values():
        place, is_flying = piece.place, piece.unit in PLANES and piece.power == game.power
        is_flying &= game.phase not in ("placement", "over")
        assert place in SEA or piece.unit not in SHIPS
        if piece.unit in FIXTURES and place not in SEA:
            fixtures[place, piece.unit] += 1
        if is_flying or (piece.unit in PLANES and game.phase == "combat"):
            continue
        sides[place] |= {TEAM[piece.power], TEAM[owner.get(place) or piece.power]}
        if place in SEA and piece.unit not in SHIPS:
            ship = pieces[piece.ship]
            assert ship.unit == ("carrier" if piece.unit == "fighter" else "transport")
            assert ship.place == place and piece.unit != "bomber"
            loads[ship] += 1 if piece.unit in ("fighter", "infantry", "trooper") else 2
    assert max(loads.values(), default=0) <= 2 and max(fixtures.values(), default=0) <= 1
    assert is_fighting or all(len(teams) == 1 for teams in sides.values())
