"""Risk as a PettingZoo environment in which agents take turns."""

import copy
import io
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper
from PIL import Image

from ..bots.base import Bot, BotLike, answer, checked_bot, name_of
from ..bots.kinds import chooses_defense
from ..drawing.picture import picture
from ..engine.board import WORLD, Board, artwork_of
from ..engine.collection import as_board
from ..engine.game import Game, state_of
from ..engine.handovers import distinct_names
from ..engine.opening import check_setup
from ..engine.public_state import summary, team_of
from ..engine.rules import Rules, is_classic
from ..engine.seeds import checked_seed, derived_seed
from ..inputs import named, shown, whole
from .encoding import Arrays, Encoding


def env(
    seats: int = 4,
    rules: Rules | None = None,
    *,
    bots: Mapping[int, BotLike] | None = None,
    board: Board | str = WORLD,
    max_rounds: int = 200,
    render_mode: str | None = None,
    modes: bool | None = None,
) -> Any:
    """An AEC environment with an agent "player_N" in each seat that `bots` does not fill.

    The winner's reward is 1, and a seat that is put out gets -1 / (seats - 1). After
    `max_rounds` the rest are truncated, with no reward. An illegal action raises
    IllegalAction and changes nothing.

    In a team, every seat stays until its team wins or is out, and the rewards still add up to 0.
    `modes` is that of the `Encoding`. By default it is true unless the game is a classic one.
    """
    rules, board = Rules() if rules is None else rules, as_board(board)
    seats = check_setup(seats, rules, board)
    encoding = Encoding(board, modes=not is_classic(rules, seats) if modes is None else modes)
    return OrderEnforcingWrapper(
        RiskEnv(seats, rules, bots or {}, encoding, max_rounds, render_mode)
    )


class RiskEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "risk_v0",
        "render_modes": ["human", "ansi", "rgb_array"],
        "is_parallelizable": False,
    }
    agents: list[str]

    def __init__(
        self,
        seats: int,
        rules: Rules,
        bots: Mapping[int, BotLike],
        encoding: Encoding,
        max_rounds: int,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        if not isinstance(bots, Mapping):
            raise ValueError(f"bots must be by seat, like {{1: Greedy()}}, not {shown(bots)}")
        self._given = {whole(s, "A bot's seat", 0, seats - 1): checked_bot(bots[s]) for s in bots}
        self._seat_of = {f"player_{s}": s for s in range(seats) if s not in self._given}
        if not self._seat_of:
            raise ValueError("Bots have every seat, which leaves none for an agent")
        self._seats, self._rules, self._seed = seats, rules, checked_seed(None)
        self._max_rounds = whole(max_rounds, "max_rounds", 1)
        modes = self.metadata["render_modes"]
        self.render_mode = None if render_mode is None else named(render_mode, modes, "render mode")
        self.encoding, self.possible_agents = encoding, list(self._seat_of)
        self.action_spaces = {a: spaces.Discrete(self.encoding.actions) for a in self._seat_of}
        self.observation_spaces = {agent: self._new_space() for agent in self._seat_of}

    def _new_space(self) -> spaces.Dict:
        features = spaces.Box(0, 1, (self.encoding.features,), np.float32)
        mask = spaces.Box(0, 1, (self.encoding.actions,), np.int8)
        return spaces.Dict({"observation": features, "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    @property
    def game(self) -> Game:
        """A snapshot of the game, secrets included, for `Replay`."""
        return self._game.copy()

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Deal a game. Without a seed, it is the next in the series of the last seed."""
        self._seed = derived_seed(self._seed, "next game") if seed is None else checked_seed(seed)
        defenders = [seat for seat, bot in self._given.items() if chooses_defense(bot)]
        game = self._game = Game(
            self._seats, self._rules, self._seed, self.encoding.board, defenders
        )
        self._bots: dict[int, Bot] = {s: copy.deepcopy(bot) for s, bot in self._given.items()}
        names = {seat: name_of(bot) for seat, bot in self._bots.items()}
        state_of(game).names = distinct_names(
            [names.get(s, f"player_{s}") for s in range(self._seats)]
        )
        for seat, bot in self._bots.items():
            bot.start(game.view(seat), state_of(game).bot_seed(seat))
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._move_on()

    def observe(self, agent: str) -> Arrays:
        return self.encoding.observe(self._game.view(self._seat_of[agent]))

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._game.play(self.encoding.action(action, self._game.view(self._seat_of[agent])))
        self._cumulative_rewards[agent] = 0.0
        self._move_on()
        if self.render_mode == "human":
            self.render()

    def _move_on(self) -> None:
        """Play the bots up to an agent's decision, and settle with the agents that are done."""
        game = self._game
        while game.to_move in self._bots and self._goes_on():
            game.play(answer(self._bots[game.to_move], game.view(game.to_move)))
        self.rewards = dict.fromkeys(self.agents, 0.0)
        for agent in self.agents:
            seat = self._seat_of[agent]
            if game.winners or not self._has_hope(seat):
                self.terminations[agent] = True
                sides = self._rules.teams or self._seats
                self.rewards[agent] = 1.0 if seat in game.winners else -1 / (sides - 1)
            else:
                self.truncations[agent] = game.round > self._max_rounds
        self._accumulate_rewards()
        mover = f"player_{game.to_move}"
        self.agent_selection: str = mover if mover in self.agents else self.agents[0]
        self._skip_agent_selection = None
        self._deads_step_first()

    def _has_hope(self, seat: int) -> bool:
        return not set(team_of(seat, self._seats, self._rules)).isdisjoint(self._game.standing)

    def _goes_on(self) -> bool:
        game = self._game
        has_agent = any(map(self._has_hope, self._seat_of.values()))
        return has_agent and game.winner is None and game.round <= self._max_rounds

    def render(self) -> Any:
        game = self._game
        if self.render_mode == "rgb_array":
            png = picture(game, artwork_of(game.board), game.names, summary(game).capitalize())
            return np.array(Image.open(io.BytesIO(png)).convert("RGB"))
        if self.render_mode == "human":
            print(self._in_words())
        return self._in_words() if self.render_mode == "ansi" else None

    def _in_words(self) -> str:
        game = self._game
        owner, armies, lines = game.owner, game.armies, [summary(game).capitalize()]
        for seat, name in enumerate(game.names):
            land = (f"{each} {armies[each]}" for each in owner if owner[each] == seat)
            lines.append(f"{name}: {', '.join(land) or 'out'}")
        return "\n".join(lines)

    def close(self) -> None:
        """There is nothing to release. PettingZoo expects this of an environment that renders."""
