"""What an environment is told once: who plays, by which rules, and for what rewards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, NamedTuple

from ..bots.base import Bot, BotLike, checked_bot, checked_bots
from ..bots.kinds import Entrant, chooses_defense
from ..bots.simple import Greedy
from ..engine.board import WORLD, Board
from ..engine.collection import as_board
from ..engine.game import Game, continued
from ..engine.opening import check_setup
from ..engine.rules import MAX_SEATS, Rules
from ..engine.seeds import derived_seed
from ..inputs import count, instance, named, shown, whole
from .encoding import Encoding, encoding_for
from .policy import takes_batches

USUAL_SEATS = 4
_MOST_SHAPING = 1000

Opponent = BotLike | list[BotLike] | None  # a bot, a pool of them, or the caller


class Player(NamedTuple):
    """The caller has no bot. It and a batched policy are asked with arrays, and not with views."""

    bot: Bot | None
    entrant: Entrant
    takes_arrays: bool
    defends: bool


CALLER = Player(None, Entrant.without_views(), takes_arrays=True, defends=False)


def _player(given: object, encoding: Encoding) -> Player:
    bot = checked_bot(given)
    if takes_batches(bot, encoding):
        return CALLER._replace(bot=bot)
    return Player(bot, Entrant(bot), takes_arrays=False, defends=chooses_defense(bot))


def _checked_pool(pool: list[BotLike]) -> list[BotLike]:
    if not pool:
        raise ValueError("A pool of opponents needs at least one bot")
    return pool


class Start(NamedTuple):
    """A position to start from, and the seat that the line-up begins at."""

    game: Game
    seat: int


@dataclass(frozen=True)
class Settings:
    lineup: tuple[Player | list[BotLike], ...]  # a pool is the user's own list, and may change
    rules: Rules
    encoding: Encoding
    max_rounds: int
    shaping: float
    start: Start | None

    @property
    def has_pools(self) -> bool:
        return any(isinstance(each, list) for each in self.lineup)

    def players(self, seed: int, first_seat: int) -> list[Player]:
        """By seat, with a bot drawn from each pool."""
        drawn = [
            each if isinstance(each, Player) else self._drawn(each, derived_seed(seed, f"pool {n}"))
            for n, each in enumerate(self.lineup)
        ]
        return drawn[-first_seat:] + drawn[:-first_seat] if first_seat else drawn

    def _drawn(self, pool: list[BotLike], lot: int) -> Player:
        return _player(_checked_pool(pool)[lot % len(pool)], self.encoding)

    def checked_start(self, given: object, seat: object = None) -> Start:
        """By default, the line-up begins at the seat whose turn it is."""
        game = instance(given, Game, "game must be a Game, such as Game.load(path)").copy()
        for what, its, ours in (
            ("seats", game.seats, len(self.lineup)),
            ("rules", game.rules, self.rules),
            ("board", game.board, self.encoding.board),
        ):
            if its != ours:
                raise ValueError(
                    f"This game has {what}={its!r}, but the environment has {ours!r}. "
                    "Make one for it with game="
                )
        if game.winner is not None:
            raise ValueError("This game is over, so no episode can start from it")
        if game.round > self.max_rounds:
            raise ValueError(f"This game is in round {game.round}, which is past max_rounds")
        return Start(game, game.turn if seat is None else whole(seat, "seat", 0, game.seats - 1))

    def start_in(self, options: object) -> Start | None:
        """From the options of a reset."""
        given = {} if options is None else options
        if not isinstance(given, Mapping):
            raise ValueError(f'options must be like {{"game": game}}, not {shown(options)}')
        given = {named(key, ("game", "seat"), "option"): given[key] for key in given}
        game = given.get("game", self.start and self.start.game)
        if game is None and "seat" in given:
            raise ValueError('The option "seat" goes with a "game". A deal favors no seat')
        return None if game is None else self.checked_start(game, given.get("seat"))


def lineup_of(opponents: object, seats: object, game: object) -> list[Opponent]:
    """The caller in the first seat, and its opponents after it."""
    if opponents is None:
        return [None, *[Greedy()] * (seats_for(seats, game) - 1)]
    if not isinstance(opponents, list | tuple):
        raise ValueError(
            f"opponents must be a list with a bot for each other seat, not {shown(opponents)}"
        )
    if seats is not None and seats != len(opponents) + 1:
        given = count(len(opponents), "opponent", "opponents")
        raise ValueError(f"seats is {shown(seats)}, but you have {given}")
    return [None, *opponents]


def seats_for(seats: object, game: object) -> int:
    usual = game.seats if isinstance(game, Game) else USUAL_SEATS
    return usual if seats is None else whole(seats, "The number of seats", 2, MAX_SEATS)


def checked_settings(
    lineup: Sequence[Opponent],
    rules: Rules | None,
    board: Board | str | None,
    game: Game | None,
    max_rounds: int,
    encoding: str,
    modes: bool | None,
    shaping: Any,
) -> Settings:
    if game is not None:
        game = continued(game, rules, board, None)
        rules, board = game.rules, game.board
        if game.seats != len(lineup):
            raise ValueError(f"This game has {game.seats} seats, not {len(lineup)}")
    rules, board = Rules() if rules is None else rules, as_board(WORLD if board is None else board)
    coded = encoding_for(encoding, board, rules, check_setup(len(lineup), rules, board), modes)
    if (
        isinstance(shaping, bool)
        or not isinstance(shaping, Real)
        or not 0 <= float(shaping) <= _MOST_SHAPING
    ):
        raise ValueError(
            f"shaping is a weight from 0 to {_MOST_SHAPING:,}, such as 1.0, not {shown(shaping)}"
        )
    players = tuple(_seated(each, coded) for each in lineup)
    max_rounds = whole(max_rounds, "max_rounds", 1)
    settings = Settings(players, rules, coded, max_rounds, float(shaping), None)
    return settings if game is None else replace(settings, start=settings.checked_start(game))


def _seated(opponent: Opponent, encoding: Encoding) -> Player | list[BotLike]:
    if not isinstance(opponent, list):
        return CALLER if opponent is None else _player(opponent, encoding)
    checked_bots(_checked_pool(opponent))
    return opponent
