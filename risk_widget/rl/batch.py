"""The games behind every environment: arrays that the core steps, and their Python bots."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from ..bots.core.learning.episode_state import EPISODE_DTYPE, FACTS
from ..bots.core.learning.stepping import (
    FOR_AGENT,
    FOR_POLICY,
    FOR_PYTHON,
    NO_NUMBER,
    ON_PAUSE,
    Games,
    Outputs,
)
from ..bots.records import RecordArrays, play_on_address
from ..engine.board import numbering_of
from ..engine.public_state import setting_of
from ..engine.seeds import checked_seed, derived_seed
from ..engine.setting import Setting
from .encoding import coding_of, observations
from .episode import Episode, Seated, dealt
from .policy import chosen
from .settings import Settings, Start
from .threads import SEARCHING, Threads

Numbers = NDArray[np.int64]


def _first_state(episode: Episode, shaping: float) -> Any:
    state = np.zeros((), EPISODE_DTYPE)
    state["agents"] = sum(1 << seat for seat in episode.agents)
    state["policies"] = sum(1 << seat for seat in episode.policies)
    state["shaping"], state["keeps_moves"], state["is_new"] = shaping, episode.game.keeps_moves, 1
    return state


class Batch:
    """`outputs` are new arrays after each reset and step, so a caller may keep them."""

    outputs: Outputs

    def __init__(self, settings: Settings, size: int, is_recorded: bool, threads: int = 1) -> None:
        self.settings, self._is_recorded = settings, is_recorded
        self._threads, self._slots = Threads(threads), np.arange(size)
        self._episodes: dict[int, Episode] = {}
        self._seeds = [checked_seed(None) for _ in range(size)]
        self._reusable: dict[int, tuple[Any, int]] = {}  # how their episodes begin
        self._is_ready = False
        board, rules = settings.encoding.board, settings.rules
        self._coding, layout = coding_of(settings.encoding, rules), numbering_of(board).layout
        self._arrays = arrays = RecordArrays(layout, size)
        self._shares_board = not rules.blizzards and rules.goal != "missions"
        data: Any = Setting(board, rules, len(settings.lineup)).data
        boards = data if self._shares_board else np.repeat(data, size)
        self.statuses, self.seats = np.zeros(size, np.int64), np.zeros(size, np.int64)
        self._games = Games(
            *(arrays.states, boards, arrays.seatings, np.zeros(size, EPISODE_DTYPE)),
            *(self.statuses, self.seats, arrays.search, play_on_address(layout)),
        )

    def __len__(self) -> int:
        return len(self._seeds)

    def reset(self, seeds: Sequence[int | None], starts: Sequence[Start | None]) -> None:
        if not self._is_ready:
            self._threads.stop()  # in case a second interrupt came while they were stopping
        self._new_outputs()
        self._reset(seeds, starts, self._slots)

    def reset_some(
        self, seeds: Sequence[int | None], starts: Sequence[Start | None], slots: Numbers
    ) -> None:
        self.check_ready()
        self.outputs = Outputs(*(each.copy() for each in self.outputs))
        self._reset(seeds, starts, slots)

    def _reset(
        self, seeds: Sequence[int | None], starts: Sequence[Start | None], slots: Numbers
    ) -> None:
        self._is_ready = False
        for slot in slots.tolist():
            self._deal(slot, seeds[slot], starts[slot])
        self._play(np.full(len(self), NO_NUMBER), slots, slots[:0])

    def restart(self, slots: Numbers) -> None:
        """Deal the next game in some slots, and overwrite their outputs."""
        self._play(np.full(len(self), NO_NUMBER), self._slots[:0], slots)

    def step(self, numbers: Numbers) -> None:
        """A game that has ended is dealt anew instead. `numbers` is overwritten."""
        self.check_ready()
        self._new_outputs()
        ended = (self.statuses > FOR_AGENT).nonzero()[0]
        due = (self.statuses == FOR_AGENT).nonzero()[0] if len(ended) else self._slots
        self._play(numbers, due, ended)

    def episode(self, slot: int) -> Episode:
        if slot not in self._episodes:
            raise ResetNeeded("No game has been dealt: call reset() first")
        return self._episodes[slot]

    def check_ready(self) -> None:
        if not self._is_ready:
            self.episode(0)
            raise ResetNeeded("An error or an interrupt has cut a step short: call reset()")

    def refuse_illegal(self, numbers: Numbers) -> None:
        """Raise IllegalAction, with the reason, before anything has changed."""
        self.check_ready()
        for slot, number in enumerate(numbers.tolist()):
            if not self.outputs.masks.item(slot, number) and self.statuses[slot] == FOR_AGENT:
                self._explain(slot, number, f"In game {slot} of the batch" * (len(self) > 1))

    def _explain(self, slot: int, number: int, note: str) -> None:
        game = self._episodes[slot].position()
        try:
            game.play(self.settings.encoding.action(number, game.view(game.to_move)))
        except ValueError as error:
            if note:
                error.add_note(note)
            raise

    def _new_outputs(self) -> None:
        size, seats, encoding = len(self), len(self.settings.lineup), self.settings.encoding
        self.outputs = Outputs(
            np.empty((size, encoding.features), np.float32),
            np.empty((size, encoding.actions), np.int8),
            np.empty((size, seats + 1)),
            np.empty((size, seats + 1, FACTS), np.int64),
        )

    def _deal(self, slot: int, seed: int | None, start: Start | None) -> None:
        """Without a seed, it is the next in the series of the slot's last one."""
        seed = derived_seed(self._seeds[slot], "next game") if seed is None else seed
        self._seeds[slot] = seed
        if slot in self._reusable and not start:
            self._episodes[slot].deal_again(seed)
            self._games.episodes[slot], self.seats[slot] = self._reusable[slot]
        else:
            self._install(slot, dealt(self.settings, seed, start), is_dealt=not start)

    def _install(self, slot: int, seated: Seated, is_dealt: bool) -> None:
        settings, games = self.settings, self._games
        if slot in self._episodes:
            self._episodes[slot].finish()
        episode = Episode(
            seated, settings.max_rounds, self._arrays.by_game[slot], self._is_recorded
        )
        self._episodes[slot], keeps_moves = episode, episode.game.keeps_moves
        fresh = _first_state(episode, settings.shaping), episode.agents[0]
        games.episodes[slot], self.seats[slot] = fresh
        if any(player.entrant.effort and player.entrant.is_slow for player in episode.players):
            self._threads.pace = SEARCHING
        if not self._shares_board:
            games.boards[slot] = setting_of(seated.state).data[0]
        self._reusable.pop(slot, None)
        if is_dealt and not (keeps_moves or settings.has_pools or settings.rules.blizzards):
            self._reusable[slot] = fresh

    def _play(self, numbers: Numbers, due: Numbers, ended: Numbers) -> None:
        """Step the games that are due and deal those that have ended, up to the caller's turn."""
        self._is_ready = False
        threads, task = self._threads, (self._games, self._coding, numbers, self.outputs)
        try:
            work = threads.begin(task, due)
            for slot in ended.tolist():  # while the other threads step
                self._deal(slot, None, self.settings.start)
                numbers[slot] = NO_NUMBER
            if len(ended):
                threads.finish(threads.begin(task, ended))
            threads.finish(work)
            while len(waiting := (self.statuses < FOR_AGENT).nonzero()[0]):
                self._ask_bots(numbers, waiting.tolist())
                threads.finish(threads.begin(task, waiting))
        except BaseException:
            threads.stop()
            raise
        self._is_ready = True

    def _ask_bots(self, numbers: Numbers, waiting: list[int]) -> None:
        by_policy: defaultdict[Any, list[int]] = defaultdict(list)
        for slot, status in zip(waiting, self.statuses[waiting].tolist(), strict=True):
            episode = self._episodes[slot]
            if status == FOR_POLICY:
                by_policy[episode.players[episode.game.to_move].bot].append(slot)
            elif status == FOR_PYTHON:
                episode.play_users_bots()
                numbers[slot] = NO_NUMBER
            elif status == ON_PAUSE:
                episode.game.steps()  # empties the core's log
                numbers[slot] = NO_NUMBER
            else:
                self._explain(slot, numbers[slot], episode.who_is_playing())
        encoding = self.settings.encoding
        for bot, slots in by_policy.items():
            seen, masks = observations(encoding, self.outputs.features[slots]), self.outputs.masks
            answer = bot.policy({"observation": seen, "action_mask": masks[slots]})
            numbers[slots] = chosen(answer, masks[slots], encoding)

    def close(self) -> None:
        self._threads.stop()

    def __getstate__(self) -> tuple[Any, ...]:
        """The core's memory holds addresses, so a copy takes its games up afresh."""
        made_with = self.settings, len(self), self._is_recorded, self._threads.count
        if not self._is_ready:
            return made_with, self._seeds, None
        seated = [self._episodes[slot].seated() for slot in range(len(self))]
        arrays = self._games.episodes.tobytes(), self.statuses, self.seats, self.outputs
        return made_with, self._seeds, (seated, *arrays)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        made_with, seeds, under_way = state
        Batch.__init__(self, *made_with)
        self._seeds = seeds
        if under_way:
            seated, episodes, statuses, seats, self.outputs = under_way
            for slot, each in enumerate(seated):
                self._install(slot, each, is_dealt=False)
            self._games.episodes[:] = np.frombuffer(episodes, EPISODE_DTYPE)
            self.statuses[:], self.seats[:], self._is_ready = statuses, seats, True
