"""A campaign's slow questions, which the broker has worked out in other processes."""

import asyncio
from collections import Counter
from concurrent.futures import Future
from functools import partial
from typing import Any

import msgspec

from ..arms.campaign.campaign import state_of
from ..arms.campaign.state import State
from ..table.campaign.messages import AskBattleOdds
from ..table.campaign.prompts import answer
from ..table.campaign.referee import CampaignReferee, Player
from ..table.messages import Query
from .stand_ins import CAMPAIGN_WORKER, ODDS_WORKER, result_from

_MOST_WAITING = 40  # of one player
_ANSWERS_KEPT = 100


class Questions:
    """Players who ask the same share one answer. Campaigns take turns at each worker."""

    def __init__(self, referee: CampaignReferee) -> None:
        self._referee, self._state = referee, state_of(referee.campaign)
        self._answers: dict[bytes, Future[Any]] = {}
        self._waiting = Counter[str]()
        self._turns = {worker: asyncio.Lock() for worker in (CAMPAIGN_WORKER, ODDS_WORKER)}

    def ask(self, player: Player, query: Query) -> "Future[Any]":
        state = state_of(self._referee.campaign)
        if state is not self._state or len(self._answers) > _ANSWERS_KEPT:
            self._state, self._answers = state, {}
        key = msgspec.json.encode(msgspec.structs.replace(query, id=""))
        if key not in self._answers:
            if self._waiting[player.key] >= _MOST_WAITING:
                raise ValueError("The server is still busy with your earlier questions")
            self._waiting[player.key] += 1
            work = self._answer(player, state, query)
            self._answers[key] = asyncio.run_coroutine_threadsafe(work, asyncio.get_running_loop())
        return self._answers[key]

    async def _answer(self, player: Player, state: State, query: Query) -> Any:
        worker = ODDS_WORKER if isinstance(query, AskBattleOdds) else CAMPAIGN_WORKER
        try:
            async with self._turns[worker]:
                if state is not state_of(self._referee.campaign):
                    raise ValueError("The game has moved on since that question")
                work = partial(answer, state, query)
                return await result_from(worker, "The server could not answer", work)
        finally:
            self._waiting -= Counter([player.key])
