"""A battle that is being played."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, Self

from ...inputs import count, listed, named, printable_name, whole
from ...odds.dice import STANDARD, generator, throw_die
from ...odds.standard import FACES
from ..combat import stages
from ..combat.fire import (
    SIDES,
    Force,
    Hits,
    Shots,
    Side,
    having,
    minus,
    nobody,
    plus,
    units_of,
    ways_to_share,
)
from ..combat.order import Stage
from ..combat.setup import Setup, checked_targets
from ..combat.stages import Position, actor, after_choice, after_losses, victim
from ..combat.terms import Terms
from ..odds.report import Odds, headline
from ..units import IllegalOrder, Units, UnitsLike, in_words

Step = Literal["roll", "aim", "losses", "withdraw", "retreat", "over"]

_MOST_DICE_GIVEN = 100_000
_WANTED = {
    "roll": "the {}'s roll",
    "aim": "the {} to aim its guns",
    "losses": "the {} to choose its losses",
    "withdraw": "the {} to withdraw a cavalry or stay",
    "retreat": "the {} to retreat or stay",
}
_FIRING = {
    "bombard": "Battleships",
    "coastal": "Coastal guns",
    "flak": "AA fire",
    "strike": "Submarines",
}
_VERDICTS = {
    "attacker_wins": "The attacker wins, but aircraft cannot capture",
    "defender_wins": "The defender holds",
    "both_destroyed": "Both sides are destroyed",
    "stalemate": "Neither side can harm the other",
}


class Shot(NamedTuple):
    unit: str
    needs: int
    face: int


class Volley(NamedTuple):
    stage: Stage
    round: int
    side: Side
    shots: tuple[Shot, ...]
    hits: int


class FightState(NamedTuple):
    """What the rest of the package may know of a fight, beyond its public members."""

    terms: Terms
    at: Position
    hits: Hits  # for which losses have to be chosen
    watchers: list[Callable[[], None]]  # called after each step


def checked_faces(faces: Iterable[int]) -> list[int]:
    return [whole(face, "A die", 1, FACES) for face in listed(faces, "dice", _MOST_DICE_GIVEN, 0)]


class Fight:
    """`step` says what is wanted next, and `side` from whom. A refused step changes nothing."""

    def __init__(self, terms: Setup, seed: int | None, dice: Iterable[int] | None) -> None:
        if seed is not None and dice is not None:
            raise ValueError("Give either a seed or the dice, not both")
        self._terms, self._rng = Terms(terms), generator(seed)
        self._given = None if dice is None else checked_faces(dice)
        self._hits = Hits()
        self._is_aimed = False
        self._lost: dict[Side, Force] = dict.fromkeys(SIDES, nobody(self._terms.remote))
        self._watchers: list[Callable[[], None]] = []
        self.volleys: list[Volley] = []
        self.log: list[tuple[Side | None, str]] = []
        self.sunk: list[int] = []
        self.withdrawals: list[tuple[str, str | None]] = []
        self.retreated = False
        self.retreated_to: str | None = None
        self._go_to(stages.first_position(self._terms))

    @property
    def step(self) -> Step:
        stage = "withdraw" if self._at.stage == "evade" else self._at.stage
        if stage == "withdraw" or stage == "retreat" or stage == "over":
            return stage
        if any(self._hits):
            return "losses"
        return "aim" if stage == "coastal" and not self._is_aimed else "roll"

    @property
    def side(self) -> Side | None:
        return None if self.step == "over" else (victim if any(self._hits) else actor)(self._at)

    @property
    def stage(self) -> Stage:
        return self._at.stage

    @property
    def round(self) -> int:
        return self._at.round

    @property
    def attacker(self) -> Units:
        """In the territory, so not those that are still at sea or fire from next door."""
        return self._units(self._at.attacker)

    @property
    def defender(self) -> Units:
        return self._units(self._at.defender)

    @property
    def marked(self) -> Units:
        """Defenders that have been hit, and fire once more. They are not in `defender`."""
        return self._units(self._at.marked)

    @property
    def lost(self) -> dict[Side, Units]:
        return {side: self._units(force) for side, force in self._lost.items()}

    @property
    def to_roll(self) -> list[tuple[str, int]]:
        """The unit and the number that it needs, for each die of the next roll."""
        return [(each.unit, each.needs) for each in self._each_die()] if self.step == "roll" else []

    @property
    def to_lose(self) -> list[tuple[int, int]]:
        """Each (land units, aircraft) that the hits allow."""
        if self.step != "losses":
            return []
        return ways_to_share(self._terms.rules, stages.exposed(self._at), self._hits)

    @property
    def result(self) -> str | None:
        """Named as in `Odds`."""
        at = self._at
        return stages.result_of(at.attacker, at.defender) if self.step == "over" else None

    @property
    def captured(self) -> bool:
        at = self._at
        return self.step == "over" and stages.captures(self._terms, at.attacker, at.defender)

    def odds(self, *, losing: UnitsLike | None = None, aiming: Iterable[int] | None = None) -> Odds:
        """From here on, by the battle's loss orders and policies.

        `losing` or `aiming` tries out an answer to the step in hand, without giving it.
        """
        at = self._at if aiming is None else self._aimed(aiming)
        if any(self._hits) or losing is not None:
            at = after_losses(self._terms, at, self._checked_losses(losing))
        return Odds(self._terms, at)

    def roll(self, faces: Iterable[int] | None = None) -> Volley:
        """Roll the dice of `to_roll`, or take `faces` for them."""
        self._expect("roll", "B1")
        at, dice = self._at, self._each_die()
        shown = self._draw(len(dice)) if faces is None else checked_faces(faces)
        if len(shown) != len(dice):
            raise ValueError(f"This roll has {count(len(dice), 'die', 'dice')}, not {len(shown)}")
        scored = [n for n, face in enumerate(shown) if face <= dice[n].needs]
        shots = tuple(Shot(d.unit, d.needs, face) for d, face in zip(dice, shown, strict=True))
        self.volleys.append(fired := Volley(at.stage, at.round, actor(at), shots, len(scored)))
        if at.stage in ("strike", "attack") and (None, f"Round {at.round}") not in self.log:
            self.log.append((None, f"Round {at.round}"))
        who = _FIRING.get(at.stage, actor(at).capitalize())
        score = f"{count(len(scored), 'hit', 'hits')} with {count(len(dice), 'die', 'dice')}"
        self.log.append((actor(at), f"{who}: {score}"))
        if at.stage == "coastal":
            self._land(sorted({at.targets[gun] for gun in scored}))
        else:
            self._hits = Hits(*(sum(dice[n].reach == r for n in scored) for r in Hits._fields))
            self._go_to(at if any(self._usual_losses()) else self._unharmed())
        return fired

    def aim(self, targets: Iterable[int]) -> None:
        """Name a transport, by its index, for each gun that is to fire."""
        at, self._is_aimed = self._aimed(targets), True
        self._go_to(at)

    def lose(self, units: UnitsLike | None = None) -> None:
        """Give up these units, or by default the next in the battle's loss order."""
        losses, side = self._checked_losses(units), victim(self._at)
        there = after_losses(self._terms, self._at, losses)
        if self._terms.is_at_sea and side == "attacker":  # with any fighters that went down too
            losses = minus(self._at.attacker, there.attacker)
        self._lost[side] = plus(self._lost[side], losses)
        self.log.append((side, f"{side.capitalize()} loses {in_words(self._units(losses))}"))
        self._hits = Hits()
        self._go_to(there)

    def withdraw(self, to: str | None = None, number: int | None = None) -> None:
        """Pull one defending cavalry out, by default to the first territory that it can go to.

        At sea, pull out `number` submarines, or by default all.
        """
        terms, at, side = self._terms, self._at, actor(self._at)
        self._expect(
            "withdraw", "G17" if terms.is_at_sea else "6" if terms.allows_withdrawal else "7"
        )
        place = _chosen(to, terms.setup.withdraw_to, "7", "Cavalry can withdraw")
        most = terms.may_withdraw(getattr(at, side))
        number = most if number is None else whole(number, "The number to withdraw", 1, most)
        there = after_choice(terms, at, number)
        leaving = self._units(minus(getattr(at, side), getattr(there, side)))
        self.withdrawals += [(unit, place) for unit, n in leaving.items() for _ in range(n)]
        where = f" to {place}" if place else ""
        self.log.append((side, f"{in_words(leaving)} withdraw{'s' * (number == 1)}{where}"))
        self._go_to(there)

    def retreat(self, to: str | None = None) -> None:
        """Take every attacker out, by default to the first territory that they can go to."""
        terms = self._terms
        self._expect("retreat", "G19" if terms.is_at_sea else "B8" if terms.cargoes else "B7")
        place = _chosen(to, terms.setup.retreat_to, "B7", "The attack can retreat")
        self.retreated, self.retreated_to = True, place
        self.log.append(("attacker", "Attacker retreats" + f" to {place}" * bool(place)))
        self._go_to(after_choice(self._terms, self._at, leaves=True))

    def stay(self) -> None:
        """Decline to withdraw or to retreat."""
        self._expect("withdraw" if self.step == "withdraw" else "retreat", "C6")
        self._go_to(after_choice(self._terms, self._at, leaves=False))

    def advance(self) -> None:
        """Take the next step as the battle's loss orders and policies say."""
        terms, at = self._terms, self._at
        match self.step:
            case "aim":
                self.aim(at.targets)
            case "losses":
                self.lose()
            case "withdraw" if at.stage != "evade" and terms.withdraws(
                at.attacker, at.defender, at.round
            ):
                self.withdraw()
            case "retreat" if terms.retreats(at.attacker, at.defender, at.round):
                self.retreat()
            case "withdraw" | "retreat":
                self.stay()
            case _:
                self.roll()

    def finish(self) -> Self:
        """Advance to the end."""
        while self.step != "over":
            self.advance()
        return self

    def _units(self, force: Force) -> Units:
        return units_of(self._terms.rules, force)

    def _each_die(self) -> list[Shots]:
        return [each for each in stages.volley(self._terms, self._at) for _ in range(each.dice)]

    def _usual_losses(self) -> Force:
        return stages.usual_losses(self._terms, self._at, self._hits)

    def _unharmed(self) -> Position:
        self._hits = Hits()
        return after_losses(self._terms, self._at, self._usual_losses())

    def _expect(self, step: Step, rule: str) -> None:
        if self.step != step:
            now = "is over" if self.step == "over" else f"waits for {self._wanted()}"
            raise IllegalOrder(rule, f"That cannot be done now: the battle {now}")

    def _wanted(self) -> str:
        wanted = _WANTED[self.step].format(self.side)
        return wanted.replace("a cavalry", "submarines") if self._terms.is_at_sea else wanted

    def _draw(self, dice: int) -> list[int]:
        if self._given is None:
            return list(throw_die(STANDARD.attack_die, self._rng, (dice,)).tolist())
        if len(self._given) < dice:
            raise ValueError(
                f"The next roll has {dice} dice, and {len(self._given)} of those given are left"
            )
        faces, self._given = self._given[:dice], self._given[dice:]
        return faces

    def _aimed(self, targets: Iterable[int]) -> Position:
        self._expect("aim", "24")
        at = self._at._replace(targets=checked_targets(self._terms.setup, targets))
        return at if at.targets else stages.after_landing(self._terms, at, ())

    def _checked_losses(self, units: UnitsLike | None) -> Force:
        self._expect("losses", "B2")
        if units is None:
            return self._usual_losses()
        return stages.checked_losses(self._terms, self._at, self._hits, units)

    def _land(self, sunk: list[int]) -> None:
        self.sunk = sunk
        for cargo in (self._terms.cargoes[index] for index in sunk):
            self._lost["attacker"] = plus(self._lost["attacker"], cargo)
            self.log.append(("attacker", f"A transport sinks with {in_words(self._units(cargo))}"))
        self._go_to(stages.after_landing(self._terms, self._at, sunk))

    def _go_to(self, position: Position) -> None:
        self._at: Position = position
        while self.step == "roll" and not self._each_die():
            self._at = self._unharmed()
        if self.step == "over":
            self.log.append((None, verdict(self)))
        for watcher in self._watchers:
            watcher()

    def __copy__(self) -> Self:
        """It goes on by itself, but draws on the same seeded dice."""
        twin = object.__new__(type(self))
        for name, value in vars(self).items():
            vars(twin)[name] = value.copy() if isinstance(value, list | dict) else value
        return twin

    def __repr__(self) -> str:
        now = [] if self.step == "over" else [f"Waiting for {self._wanted()}"]
        lines = [text if side is None else f"  {text}" for side, text in self.log]
        left = f"Attacker: {in_words(self.attacker)}. Defender: {in_words(self.defender)}."
        return "\n".join([headline(self._terms), *lines, *now, left])


def fight_state(fight: Fight) -> FightState:
    return FightState(fight._terms, fight._at, fight._hits, fight._watchers)  # noqa: SLF001


def only_choice(fight: Fight) -> bool:
    """Whether the hits leave their owner nothing to decide."""
    if len(fight.to_lose) != 1:
        return False
    terms, at, *_ = fight_state(fight)
    force = stages.exposed(at)
    air = having(terms.rules, force, "air")
    return all(
        lost in (0, sum(part)) or sum(map(bool, part)) == 1
        for lost, part in zip(fight.to_lose[0], (minus(force, air), air), strict=True)
    )


def destroyed(fight: Fight) -> dict[Side, Units]:
    """`lost`, and the transports that were sunk."""
    lost = fight.lost
    if fight.sunk:
        lost["attacker"] = {**lost["attacker"], "transport": len(fight.sunk)}
    return lost


def verdict(fight: Fight) -> str:
    if fight.result == "attacker_wins" and fight_state(fight).terms.is_at_sea:
        return "The sea zone is cleared"
    if fight.captured:
        return "The territory is captured"
    return "The attack is called off" if fight.retreated else _VERDICTS[str(fight.result)]


def _chosen(place: str | None, allowed: tuple[str, ...] | None, rule: str, who: str) -> str | None:
    if place is None:
        return allowed[0] if allowed else None
    if allowed is None:
        return printable_name(place, "territory")
    try:
        return named(place, allowed, "territory")
    except ValueError:
        raise IllegalOrder(rule, f"{who} to {' or '.join(allowed)}, not to {place}") from None
