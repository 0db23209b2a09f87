"""Risk as a Gymnasium environment, for one agent against bots."""

from collections.abc import Sequence
from typing import Any, Literal

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ..bots.core.learning.stepping import FOR_AGENT, TERMINATED, TRUNCATED
from ..engine.board import Board
from ..engine.game import Game
from ..engine.rules import Rules
from ..inputs import integer
from . import reports
from .batch import Batch
from .encoding import EncodingName, checked_number, observations
from .settings import Opponent, checked_settings, lineup_of


class SingleAgentEnv(gymnasium.Env[Any, Any]):
    """`gymnasium.make("risk_widget.rl:Risk-v0")`. Its arguments are those of `vector_env`."""

    metadata = {"render_modes": reports.RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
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
    ) -> None:
        lineup = lineup_of(opponents, seats, game)
        settings = checked_settings(
            lineup, rules, board, game, max_rounds, encoding, modes, shaping
        )
        self._raises = reports.raises_on_illegal(on_illegal)
        self.render_mode = reports.checked_render_mode(render_mode)
        self._batch, self.encoding = Batch(settings, 1, is_recorded=True), settings.encoding
        self.observation_space = reports.observation_space(self.encoding)
        self.action_space = gymnasium.spaces.Discrete(self.encoding.actions)

    @property
    def game(self) -> Game:
        """A snapshot of the game, secrets included, for `Replay`."""
        return self._batch.episode(0).recorded()

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal now."""
        self._batch.check_ready()
        mask: NDArray[np.bool_] = self._batch.outputs.masks[0].astype(bool)
        return mask

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Deal a game, or start from `options={"game": game}` with new dice."""
        start = self._batch.settings.start_in(options)
        seed = None if seed is None else integer(seed, "seed")
        super().reset(seed=seed)
        self._batch.reset([seed], [start])
        return self._report()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        batch, numbers = self._batch, np.array([checked_number(action, self.encoding)])
        if batch.statuses[0] > FOR_AGENT:
            raise gymnasium.error.ResetNeeded("This episode has ended: call reset()")
        if self._raises:
            batch.refuse_illegal(numbers)
        batch.step(numbers)
        (seen, info), status = self._report(), batch.statuses.item(0)
        reward = batch.outputs.rewards.item(0, -1)
        return seen, reward, status == TERMINATED, status == TRUNCATED, info

    def _report(self) -> tuple[Any, dict[str, Any]]:
        features, masks, rewards, facts = self._batch.outputs
        info = reports.info_of(facts[0, -1].tolist())
        info["action_mask"], info["rewards"] = masks[0].copy(), rewards[0, :-1]
        if self.render_mode == "human":
            self.render()
        return observations(self.encoding, features[0]), info

    def render(self) -> Any:
        return reports.rendered(self._batch.episode(0).position(), self.render_mode)
