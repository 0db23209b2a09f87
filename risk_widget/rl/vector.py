"""Many games at once, behind Gymnasium's vector API."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import joblib
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ..bots.base import Bot
from ..bots.core.learning.stepping import FOR_AGENT, TERMINATED, TRUNCATED
from ..bots.search import HAS_NUMBA
from ..engine.board import Board
from ..engine.game import Game
from ..engine.rules import Rules
from ..inputs import integer, listed, named, shown, whole
from . import reports
from .batch import Batch, Numbers
from .encoding import EncodingName, observations
from .settings import Opponent, Start, checked_settings, lineup_of

MOST_GAMES, MOST_THREADS = 16_384, 256
_AUTORESET_MODES = {mode.value: mode for mode in AutoresetMode}


def vector_env(
    num_envs: int,
    opponents: Sequence[Opponent] | None = None,
    *,
    seats: int | None = None,
    rules: Rules | None = None,
    board: Board | str | None = None,
    game: Game | None = None,
    max_rounds: int = 200,
    encoding: EncodingName = "flat",
    modes: bool | None = None,
    shaping: float = 0.0,
    on_illegal: Literal["ignore", "raise"] = "ignore",
    render_mode: str | None = None,
    threads: int | None = None,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
) -> "RiskVectorEnv":
    """`num_envs` games that are stepped together, and dealt anew when they end.

    opponents: for each other seat a bot, a list of bots that each game draws from, or None for a
        seat that you play too. By default, Greedy has the rest of `seats`, or of four.
    game: a position that every episode starts from, with new dice.
    max_rounds: after which an episode is truncated.
    encoding, modes: "flat" is `Encoding(board, modes=modes)`, and "graph" is `GraphEncoding`.
    shaping: the weight of a reward for gains in land, armies and income.
    on_illegal: an illegal action changes nothing, and is either noted in `info` or raises.
    threads: one a core by default. They make no difference to the games.
    """
    lineup = lineup_of(opponents, seats, game)
    settings = checked_settings(lineup, rules, board, game, max_rounds, encoding, modes, shaping)
    threads = joblib.cpu_count() if threads is None else whole(threads, "threads", 1, MOST_THREADS)
    size, mode = whole(num_envs, "num_envs", 1, MOST_GAMES), autoreset_mode
    mode = named(getattr(mode, "value", mode), _AUTORESET_MODES, "autoreset_mode")
    return RiskVectorEnv(
        Batch(settings, size, is_recorded=False, threads=threads if HAS_NUMBA else 1),
        reports.raises_on_illegal(on_illegal),
        reports.checked_render_mode(render_mode),
        _AUTORESET_MODES[mode],
    )


class RiskVectorEnv(VectorEnv[Any, Any, Any]):
    """Get one from `vector_env`."""

    def __init__(
        self, batch: Batch, raises: bool, render_mode: str | None, autoreset_mode: AutoresetMode
    ) -> None:
        self._batch, self._raises = batch, raises
        self.metadata = {"render_modes": reports.RENDER_MODES, "render_fps": 4}
        self.metadata["autoreset_mode"] = autoreset_mode
        self.num_envs, self.render_mode = len(batch), render_mode
        self.encoding = batch.settings.encoding
        self.single_observation_space = reports.observation_space(self.encoding)
        self.single_action_space = spaces.Discrete(self.encoding.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @property
    def games(self) -> tuple[Game, ...]:
        """A snapshot of each position, with its secrets and without its history."""
        return tuple(self._batch.episode(slot).position() for slot in range(self.num_envs))

    @property
    def lineups(self) -> tuple[tuple[Bot | None, ...], ...]:
        """The bot in each seat of each game, and None in yours."""
        episodes = map(self._batch.episode, range(self.num_envs))
        return tuple(tuple(player.bot for player in each.players) for each in episodes)

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal now, in each game."""
        self._batch.check_ready()
        masks: NDArray[np.bool_] = self._batch.outputs.masks.astype(bool)
        return masks

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """Game n gets `seed + n`, or its entry of a list. `options["game"]` may be a list too.

        With `options["reset_mask"]`, only the games that it marks are dealt anew.
        """
        chosen = None
        if isinstance(options, Mapping) and "reset_mask" in options:
            options = dict(options)
            chosen = self._marked(options.pop("reset_mask"))
        starts, seeds = self._starts(options), self._seeds(seed)
        super().reset(seed=seeds[0])
        if chosen is None:
            self._batch.reset(seeds, starts)
        else:
            self._batch.reset_some(seeds, starts, chosen)
        return self._report()

    def _marked(self, given: object) -> Numbers:
        mask = np.asarray(given)
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, one for each game")
        return np.flatnonzero(mask)

    def _seeds(self, seed: object) -> list[int | None]:
        size = self.num_envs
        if np.ndim(seed):  # type: ignore[arg-type]
            return [
                None if n is None else integer(n, "seed") for n in listed(seed, "seed", size, size)
            ]
        return [None if seed is None else integer(seed, "seed") + n for n in range(size)]

    def _starts(self, options: Any) -> list[Start | None]:
        start_in, size = self._batch.settings.start_in, self.num_envs
        if isinstance(options, Mapping) and isinstance(options.get("game"), list | tuple):
            games = listed(options["game"], "A list of games", size, size)
            return [start_in({**options, "game": game}) for game in games]
        return [start_in(options)] * size

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        batch, numbers = self._batch, self._checked(actions)
        mode = self.metadata["autoreset_mode"]
        if mode is AutoresetMode.DISABLED and (batch.statuses > FOR_AGENT).any():
            raise ResetNeeded('A game has ended: call reset(options={"reset_mask": ended})')
        if self._raises:
            batch.refuse_illegal(numbers)
        batch.step(numbers)
        rewards = batch.outputs.rewards[:, -1].copy()
        terminated, truncated = batch.statuses == TERMINATED, batch.statuses == TRUNCATED
        final = self._restart(terminated | truncated) if mode is AutoresetMode.SAME_STEP else {}
        seen, info = self._report()
        return seen, rewards, terminated, truncated, info | final

    def _checked(self, actions: Any) -> Numbers:
        given, most = np.asarray(actions), self.encoding.actions - 1
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise ValueError(
                f"actions must be {self.num_envs} whole numbers, one for each game, "
                f"not {given.dtype} of shape {shown(given.shape)}"
            )
        numbers = given.astype(np.int64)
        highest = numbers.view(np.uint64).argmax()  # or a negative one
        whole(given.item(highest), "An action's number", 0, most)
        return numbers

    def _restart(self, has_ended: NDArray[np.bool_]) -> dict[str, Any]:
        """Returns what `info` is to tell of the games that have ended."""
        if not has_ended.any():
            return {}
        outputs, last = self._batch.outputs, np.full(self.num_envs, None)
        for slot in has_ended.nonzero()[0]:
            last[slot] = observations(self.encoding, outputs.features[slot].copy())
        info = self._info(has_ended, rewards=outputs.rewards[:, :-1])
        info = {key: array.copy() for key, array in info.items()}
        self._batch.restart(has_ended.nonzero()[0])
        ends = {"final_obs": last, "final_info": info}
        return ends | {f"_{key}": has_ended for key in ends}

    def _info(self, has_it: NDArray[np.bool_], **more: Any) -> dict[str, Any]:
        facts = self._batch.outputs.facts[:, -1].T
        info = {key: facts[column] for key, column in reports.NUMBERS.items()} | more
        info |= {key: facts[column] != 0 for key, column in reports.FLAGS.items()}
        return info | {f"_{key}": has_it for key in info}

    def _report(self) -> tuple[Any, dict[str, Any]]:
        features, masks, rewards, _ = self._batch.outputs
        info = self._info(np.ones(self.num_envs, bool), action_mask=masks, rewards=rewards[:, :-1])
        if self.render_mode == "human":
            self.render()
        return observations(self.encoding, features), info

    def render(self) -> Any:
        frames = tuple(reports.rendered(game, self.render_mode) for game in self.games)
        return frames if self.render_mode in ("ansi", "rgb_array") else None

    def close_extras(self, **_: Any) -> None:
        self._batch.close()
