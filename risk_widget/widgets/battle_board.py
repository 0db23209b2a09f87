"""The battle board: set up a battle or give a scenario's orders, and then fight."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import traitlets

from .. import arms
from ..arms.battles.fight import fight_state, only_choice
from ..arms.combat.fire import Side
from ..arms.theaters.theater import contents_of
from ..arms.theaters.turn import turn_state
from ..displays.battle_board import battle as pages
from ..displays.battle_board import requests
from ..displays.battle_board.theater import map_display, reach_display
from ..drawing.theater import theater_artwork
from ..frontend import linked_module
from ..inputs import named, shown
from ..odds.dice import generator
from ..table.battle_display import fight_display, odds_display, units_display
from ..table.messages import Json
from .base import Panel, Picture

if TYPE_CHECKING:
    from ..drawing.sheet import Sheet

_FIRST_BATTLE = arms.Battle(
    {"infantry": 3, "cavalry": 1, "armor": 2},
    {"infantry": 3, "trooper": 2, "cavalry": 1},
    remote_artillery=1,
)


@dataclass
class _Tab:
    """What is being played on one tab."""

    turn: arms.Turn | None = None
    fight: arms.Fight | None = None
    territory: str | None = None


class _BattleTrait(traitlets.Instance):  # type: ignore[type-arg]  # not generic in traitlets 5.7
    """Notifies of an equal battle too, because setting it must still open it."""

    def set(self, obj: Any, value: Any) -> None:
        is_equal = obj.trait_has_value("battle") and obj.battle == value
        super().set(obj, value)
        if is_equal:
            change = traitlets.Bunch(name="battle", old=value, new=value, owner=obj, type="change")
            obj.notify_change(change)


class BattleBoard(Panel):
    """Opens on a Battle, a scenario or its name, or a Turn in a theater of your own.

    `bot` is the side that the bot plays: "defender", "attacker", or "nobody" for two people.
    Setting `battle` or `scenario` goes to that one, and to the `bot` that it was left with.
    `seed` makes the dice repeat.
    """

    _esm = linked_module("battle_board.js")
    _requests = requests.AnyRequest

    battle: "traitlets.Instance[arms.Battle]" = _BattleTrait(arms.Battle).tag(setting=True)
    scenario = traitlets.Unicode(None, allow_none=True).tag(sync=True, setting=True)
    bot = traitlets.CaselessStrEnum(("defender", "attacker", "nobody"), "defender").tag(
        sync=True, setting=True
    )
    _artwork = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        battle: arms.Battle | arms.Scenario | arms.Turn | str | None = None,
        *,
        seed: int | None = None,
        **settings: Any,
    ) -> None:
        self._rng, self._player = generator(seed), arms.Bot()
        self._number, self._is_busy = 0, False
        self._tab = _Tab()
        self._tabs: dict[str | None, _Tab] = {None: self._tab}
        self._bots: dict[str | None, str] = {}  # by tab
        self._scenarios = {name: arms.scenario(name) for name in arms.SCENARIOS}
        given = battle if isinstance(battle, arms.Turn) else None
        if given:
            battle = arms.Scenario("Your theater", turn_state(given).start, given.power, "", "")
        if isinstance(battle, arms.Scenario):
            self._scenarios[battle.name], battle = battle, battle.name
        if not isinstance(battle, arms.Battle | str | None):
            raise ValueError(
                f"BattleBoard takes an rw.arms.Battle, a Turn or a scenario, not {shown(battle)}"
            )
        first = {"scenario" if isinstance(battle, str) else "battle": battle or _FIRST_BATTLE}
        super().__init__(**{"battle": _FIRST_BATTLE} | first | settings)
        self._draft: Json = pages.draft_display(self.battle)
        self._failure: str | None = None
        self._open(given)
        self.observe(self._follow_setting, self._settings())

    @property
    def fight(self) -> arms.Fight | None:
        """The battle being fought. A cell can take its steps too, and the board follows."""
        return self._tab.fight

    @property
    def turn(self) -> arms.Turn | None:
        """The scenario's turn. A cell can give it orders too."""
        return self._tab.turn

    def start(self) -> arms.Fight:
        """Begin to fight `battle`."""
        if self.scenario:
            raise ValueError(
                f"The board shows {self.scenario}. Begin one of its battles with "
                "board.turn.start(territory), or set board.battle first"
            )
        with self._changing():
            self._tab.fight = fight = self.battle.start(self._seed())
            fight_state(fight).watchers.append(self._follow_play)
            return fight

    def restart(self) -> None:
        """Go back to the set-up, or to the start of the scenario."""
        with self._changing():
            del self._tabs[self.scenario]
            self._open()

    @traitlets.validate("scenario")
    def _check_scenario(self, proposal: dict[str, Any]) -> str | None:
        name = proposal["value"]
        try:
            return None if name is None else named(name, self._scenarios, "scenario")
        except ValueError as error:
            raise traitlets.TraitError(str(error)) from None

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Shows the result once, however many steps it takes."""
        with self._lock, self.hold_sync():
            was_busy, self._is_busy = self._is_busy, True
            try:
                yield
            finally:
                self._is_busy = was_busy
                self._follow_play()

    def _seed(self) -> int:
        return int(self._rng.integers(2**63))

    def _open(self, turn: arms.Turn | None = None) -> None:
        """Go on with the game of the present tab, or begin one."""
        with self._changing():
            self._tab = tab = self._tabs.setdefault(self.scenario, _Tab())
            self.bot = self._bots.setdefault(self.scenario, self.bot)
            if self.scenario and not tab.turn:
                tab.turn = turn or self._scenarios[self.scenario].turn(self._seed())
                turn_state(tab.turn).watchers.append(self._follow_play)
            if tab.turn:
                theater = turn_state(tab.turn).start
                self._artwork = theater_artwork(theater.neighbors, contents_of(theater).art)

    def _follow_setting(self, change: dict[str, Any]) -> None:
        with self._changing():
            if change["name"] == "battle":
                self._draft, self._failure = pages.draft_display(self.battle), None
                self._tabs[None], self.scenario = _Tab(), None
            elif change["name"] == "bot":
                self._bots[self.scenario] = change["new"]
            self._open()

    def _follow_play(self) -> None:
        with self._lock:
            if self.turn and (fighting := turn_state(self.turn).fighting):
                self._tab.territory, self._tab.fight = fighting
            if not self._is_busy:
                self._number += 1
                self._show()

    @property
    def _is_automatic(self) -> bool:
        """Whether the next step needs no person. The page asks for it after a pause."""
        if self.fight:
            return self.fight.side == self.bot or only_choice(self.fight)
        if self.turn and self.bot == "attacker" and self.turn.phase == "orders":
            return not turn_state(self.turn).earlier  # orders that a person began stay theirs
        return False

    @property
    def _at_stake(self) -> str | None:
        """What a restart would throw away."""
        if self.turn:
            if self.turn.phase == "battles":
                return "The orders and the fighting so far will be lost."
            is_begun = self.turn.phase == "orders" and self.turn.log
            return "The orders so far will be lost." if is_begun else None
        is_fought = self.fight and self.fight.volleys and self.fight.step != "over"
        return "The battle so far will be lost. Its set-up stays." if is_fought else None

    def _display(self) -> Json:
        turn, territory = self.turn, self._tab.territory
        rules, colors = self.battle.rules, {"Attacker": "blue", "Defender": "red"}
        names: dict[Side, str] = {"attacker": "Attacker", "defender": "Defender"}
        if turn:
            theater = turn_state(turn).start
            rules, colors = theater.rules, {name: p.color for name, p in theater.powers.items()}
            names = {"attacker": turn.power, "defender": str(theater.owner.get(territory or ""))}
        if self.fight:
            kind, page = "fight", fight_display(self.fight, names, territory)
            page["odds"] = None if self.fight.step == "over" else odds_display(self.fight.odds)
        elif turn and self.scenario:
            scenario = self._scenarios[self.scenario]
            kind, page = "map", map_display(turn, scenario, self.bot == "attacker")
        else:
            kind, page = "setup", pages.setup_display(self.battle, self._draft, self._failure)
        return {
            "number": self._number,
            "scenarios": list(self._scenarios),
            "units": units_display(rules.units),
            "is_automatic": self._is_automatic,
            "at_stake": self._at_stake,
            "colors": colors,
            "view": kind,
            "page": page,
        }

    def _picture(self) -> Picture:
        with self._lock:  # the artwork and the page must be of the same tab
            return super()._picture()

    def _sheet(self, shown: Json) -> "Sheet":
        from ..displays.battle_board.pictures import sheet_of

        return sheet_of(shown, self._artwork)

    def _serve(self, request: Any) -> Json | None:
        match request, self.turn, self.fight:
            case requests.Reach(source=source), arms.Turn() as turn, _:
                return reach_display(turn_state(turn), source)
            case requests.Preview(losing=losing, aiming=aiming), _, arms.Fight() as fight:
                return odds_display(lambda: fight.odds(losing=losing, aiming=aiming))
            case requests.Reach() | requests.Preview(), _, _:
                pass  # about a page that has gone
            case requests.Answer(at=number), _, _ if number != self._number:
                pass  # a second click, or a second view, for a step that has been taken
            case _ if isinstance(request, requests.AnyRequest):
                self._play(request)
        return None

    def _play(self, request: Any) -> None:
        with self._changing():
            if isinstance(request, requests.Restart):
                self.restart()
            elif self.fight:
                self._serve_fight(self.fight, request)
            elif self.turn:
                self._serve_turn(self.turn, request)
            else:
                self._serve_setup(request)

    def _serve_setup(self, request: Any) -> None:
        match request:
            case requests.SetUp(battle=draft):
                changes = {key: draft[key] for key in self._draft}
                if changes["cavalry_withdraws"] and callable(self.battle.cavalry_withdraws):
                    del changes["cavalry_withdraws"]
                if changes["remote_artillery"].keys() == {"artillery"}:
                    changes["remote_artillery"] = changes["remote_artillery"]["artillery"]
                try:
                    self.battle, self._failure = self.battle.replace(**changes), None
                except ValueError as error:  # on the way to a battle, a draft need not be one
                    self._failure = str(error)
                self._draft = copy.deepcopy(draft)
            case requests.AimBest():
                self.battle = self.battle.replace(coastal_targets=self.battle.best_aim().targets)
            case requests.Begin() if not self._failure:
                self.start()

    def _serve_turn(self, turn: arms.Turn, request: Any) -> None:
        match request:
            case requests.Send(units=units, source=source, target=target):
                turn.send(units, source, target, next_door=request.next_door)
            case requests.Begin(territory=str(territory)):
                turn.start(territory)
            case requests.Command(name="undo"):
                turn.undo()
            case requests.Command(name="suggest"):
                self._suggest(turn)
            case requests.Command(name="launch"):
                turn.launch()
                if len(battles := turn_state(turn).contested()) == 1:
                    turn.start(battles[0])
            case requests.Command(name="advance") if self._is_automatic:
                self._give_orders(turn)
                turn.launch()

    @property
    def _objective(self) -> str:
        return self._scenarios[self.scenario or ""].objective

    def _give_orders(self, turn: arms.Turn) -> None:
        self._player.give_orders(turn, [self._objective] if self._objective else None)

    def _suggest(self, turn: arms.Turn) -> None:
        given = len(turn.log)
        self._give_orders(turn)
        if len(turn.log) == given:
            raise ValueError(
                "The bot has nothing to suggest: no unit that is still without orders can "
                f"attack {self._objective or 'anywhere'}."
            )

    def _act(self, fight: arms.Fight) -> None:
        """In a battle that was set up, the bot keeps to the choices that its odds were for."""
        if self.turn:
            self._player.act(fight)
        else:
            fight.advance()

    def _serve_fight(self, fight: arms.Fight, request: Any) -> None:
        match request:
            case requests.Command(name="advance") if self._is_automatic:
                self._act(fight)
            case requests.Command(name="finish"):
                while fight.step != "over":
                    self._act(fight)
            case requests.Command(name="leave") if fight.step == "over":
                self._tab.fight = None
            case requests.Command(name="roll"):
                fight.roll()
            case requests.Command(name="stay"):
                fight.stay()
            case requests.Aim(targets=targets):
                fight.aim(targets)
            case requests.Lose(units=units):
                fight.lose(units)
            case requests.PullOut(to=place):
                (fight.withdraw if fight.step == "withdraw" else fight.retreat)(place)

    def __repr__(self) -> str:
        return f"BattleBoard({self.scenario or self.battle!r})"
