"""Risk as a PettingZoo environment in which agents take turns."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ..bots.base import BotLike
from ..bots.core.learning.episode_state import IS_DONE
from ..bots.core.learning.observing import encode
from ..bots.core.learning.stepping import FOR_AGENT, NO_NUMBER, TRUNCATED
from ..engine.board import Board
from ..engine.game import Game, state_of
from ..engine.rules import Rules
from ..engine.seeds import checked_seed
from ..inputs import shown, whole
from . import reports
from .batch import Batch, Numbers
from .encoding import Arrays, EncodingName, checked_number, coding_of, observations
from .settings import Opponent, Settings, checked_settings, seats_for


def env(
    seats: int | None = None,
    rules: Rules | None = None,
    *,
    bots: Mapping[int, BotLike | list[BotLike]] | None = None,
    board: Board | str | None = None,
    max_rounds: int = 200,
    render_mode: str | None = None,
    modes: bool | None = None,
    encoding: EncodingName = "flat",
    shaping: float = 0.0,
    game: Game | None = None,
) -> Any:
    """An AEC environment with an agent "player_N" in each seat that `bots` does not fill.

    The winner's reward is 1, and a seat that is put out gets -1 / (seats - 1). After
    `max_rounds` the rest are truncated, with no reward. An illegal action raises
    IllegalAction and changes nothing.

    In a team, every seat stays until its team wins or is out, and the rewards still add up to 0.
    There are four seats by default. The other arguments are those of `vector_env`.
    """
    lineup = _lineup(seats_for(seats, game), bots or {})
    settings = checked_settings(lineup, rules, board, game, max_rounds, encoding, modes, shaping)
    agents = {f"player_{seat}": seat for seat, bot in enumerate(lineup) if bot is None}
    return OrderEnforcingWrapper(RiskEnv(settings, agents, render_mode))


def _lineup(seats: int, bots: object) -> list[Opponent]:
    if not isinstance(bots, Mapping):
        raise ValueError(f"bots must be by seat, like {{1: Greedy()}}, not {shown(bots)}")
    given = {whole(seat, "A bot's seat", 0, seats - 1): bots[seat] for seat in bots}
    if None not in (lineup := [given.get(seat) for seat in range(seats)]):
        raise ValueError("Bots have every seat, which leaves none for an agent")
    return lineup


def _about_games(options: object) -> object:
    """PettingZoo expects an environment to accept options that it does not know."""
    if not isinstance(options, Mapping):
        return options if isinstance(options, Game) else None
    if "game" in options and "seat" in options:
        raise ValueError('Agents keep their seats here, so there is no option "seat"')
    return {key: each for key, each in options.items() if key == "game" or isinstance(each, Game)}


class RiskEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "risk_v0",
        "render_modes": reports.RENDER_MODES,
        "is_parallelizable": False,
    }
    agents: list[str]

    def __init__(self, settings: Settings, agents: dict[str, int], render_mode: object) -> None:
        super().__init__()
        self.render_mode = reports.checked_render_mode(render_mode)
        self._batch, self._seat_of = Batch(settings, 1, is_recorded=True), agents
        self.encoding, self.possible_agents = settings.encoding, list(agents)
        self.action_spaces = {agent: spaces.Discrete(self.encoding.actions) for agent in agents}
        self.observation_spaces = {agent: self._new_space() for agent in agents}
        self.state_space = reports.unit_box(len(settings.lineup) * self.encoding.features)

    def _new_space(self) -> spaces.Dict:
        features = reports.observation_space(self.encoding)
        mask = spaces.Box(0, 1, (self.encoding.actions,), np.int8)
        return spaces.Dict({"observation": features, "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    @property
    def game(self) -> Game:
        """A snapshot of the game, secrets included, for `Replay`."""
        return self._batch.episode(0).recorded()

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Deal a game, or start from `options={"game": game}` with new dice.

        Without a seed, it is the next in the series of the last seed.
        """
        start = self._batch.settings.start_in(_about_games(options))
        seed = None if seed is None else checked_seed(seed)
        self._batch.reset([seed], [start and start._replace(seat=0)])
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._move_on(np.array([NO_NUMBER]))  # in case the bots have already put an agent out

    def observe(self, agent: str) -> Arrays:
        batch, seat = self._batch, self._seat_of[agent]
        if seat != batch.seats.item(0) or batch.statuses.item(0) != FOR_AGENT:
            return self.encoding.observe(batch.episode(0).position().view(seat))
        row, mask = batch.outputs.features[0].copy(), batch.outputs.masks[0].copy()
        return {"observation": observations(self.encoding, row), "action_mask": mask}

    def state(self) -> NDArray[np.float32]:
        """Each seat's features in turn, with the fog lifted. So it has every hand and mission."""
        game, encoding = state_of(self._batch.episode(0).position()), self.encoding
        rows = np.empty((game.seats, encoding.features), np.float32)
        coding, mask = coding_of(encoding, game.rules), np.empty(encoding.actions, np.int8)
        for seat, row in enumerate(rows):
            encode(game.core, game.data, coding, seat, row, mask)
        return rows.ravel()

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        numbers = np.array([checked_number(action, self.encoding)])
        self._batch.refuse_illegal(numbers)
        self._cumulative_rewards[agent] = 0.0
        self._move_on(numbers)
        if self.render_mode == "human":
            self.render()

    def _move_on(self, numbers: Numbers) -> None:
        """Play up to an agent's decision, and settle with the agents that are done."""
        batch = self._batch
        batch.step(numbers)
        rewards, facts = batch.outputs.rewards[0].tolist(), batch.outputs.facts[0].tolist()
        seats = {agent: self._seat_of[agent] for agent in self.agents}
        self.rewards = {agent: rewards[seat] for agent, seat in seats.items()}
        self.infos = {agent: reports.info_of(facts[seat]) for agent, seat in seats.items()}
        self.terminations = {agent: bool(facts[seat][IS_DONE]) for agent, seat in seats.items()}
        is_cut_short = batch.statuses.item(0) == TRUNCATED
        self.truncations = {a: is_cut_short and not done for a, done in self.terminations.items()}
        self._accumulate_rewards()
        mover = f"player_{batch.episode(0).game.to_move}"
        self.agent_selection: str = mover if mover in self.agents else self.agents[0]
        self._skip_agent_selection = None
        self._deads_step_first()

    def render(self) -> Any:
        return reports.rendered(self._batch.episode(0).position(), self.render_mode)

    def close(self) -> None:
        """There is nothing to release. PettingZoo expects this of an environment that renders."""
