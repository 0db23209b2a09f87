"""A live class: the teacher's lab, which students join from their phones."""

from statistics import median
from typing import TYPE_CHECKING, Any, Literal

import msgspec
import traitlets

from .. import odds
from ..engine import collection
from ..engine.rules import MAX_SEATS, Rules
from ..frontend import linked_module
from ..inputs import flag, instance, one_line, whole
from ..kernel.messages import AllowNetwork
from ..odds.counting import Losses
from ..odds.dice import STANDARD, checked_dice
from ..online import class_messages as messages
from ..online.classroom import checked_for_class
from ..online.timers import checked_timer
from ..scheduling import Debouncer, has_threads
from ..table.messages import Json, Read, Request, Text
from .base import Panel

if TYPE_CHECKING:
    import pandas as pd

    from ..drawing.sheet import Sheet

VIEWS = ("join", "roll", "tables")
_SECONDS_TO_GATHER = 0.05


class Look(Read):
    """A page wants all that is in no trait."""

    origin: Text


class NextQuestion(Request):
    attack: int
    defense: int


class DealTables(Request):
    seats: int
    board: Text
    timer: int | None


_Passed = messages.StartRolling | messages.ClearTables | messages.RemoveStudent | messages.EndClass


class Classroom(Panel):
    """A class that students join by one link, to predict and roll together or to play at tables.

    title: the same title in the same notebook has the same link, and returns to an open class.
    network, server, host_key: who can reach it, as for `RiskTable.invite`.
    """

    _esm = linked_module("classroom.js")
    _requests = Look | NextQuestion | DealTables | AllowNetwork | _Passed

    view = traitlets.CaselessStrEnum(VIEWS, "join").tag(sync=True, setting=True)

    def __init__(
        self,
        title: str = "Class",
        *,
        network: bool = False,
        server: str | None = None,
        host_key: str | None = None,
        **settings: Any,
    ) -> None:
        if not has_threads():
            raise ValueError("A live class needs threads, and this Python has none")
        from ..kernel.remote.classes import ClassConnection

        self._title = one_line(instance(title, str, "title must be text"))
        whole(len(self._title), "The length of the title", 1, messages.LONGEST_TITLE)
        network, self._is_watched = flag(network, "network"), False
        super().__init__(**settings)
        self._news = Debouncer(self._scheduler, _SECONDS_TO_GATHER, self._show)
        try:
            self._class = ClassConnection(self._title, server, host_key, self._news.request)
            if network:
                self._class.ask(self._class.sharing(network))
        except BaseException:
            self.close()
            raise
        self._show()

    @property
    def link(self) -> str:
        return self._class.link

    @property
    def students(self) -> "pd.DataFrame":
        """A row a student: their `prediction` in percent, `rolls`, `wins` and `table`."""
        import pandas as pd

        columns = ["name", "is_present", "prediction", "rolls", "wins", "table"]
        frame = pd.DataFrame(self._class.latest["students"], columns=columns).set_index("name")
        return frame.astype({"prediction": "Int64", "table": "Int64"})

    @property
    def counts(self) -> dict[Losses, int]:
        """How often the class has rolled each (attacker loses, defender loses), as in `DiceLab`."""
        latest = self._class.latest
        pairs, counts = min(latest["question"]["dice"]), latest["run"].get("counts")
        return {(lost, pairs - lost): counts[lost] if counts else 0 for lost in range(pairs + 1)}

    def ask(self, dice: odds.Dice = STANDARD) -> None:
        """Ask the class how often the attacker wins every pair with these dice."""
        self._class.ask(messages.AskClass(checked_for_class(checked_dice(dice))))
        self.view = "roll"

    def start_rolling(self) -> None:
        """Close the predictions, show them, and let the students roll."""
        self._class.ask(messages.StartRolling())
        self.view = "roll"

    def deal(
        self,
        seats: int = 4,
        *,
        board: str = "world",
        rules: Rules | None = None,
        timer: int | Literal["correspondence"] | None = None,
    ) -> None:
        """Seat every student who has no table yet. `board` is the name of a built-in map."""
        self._class.ask(_deal(seats, board, rules, timer))
        self.view = "tables"

    def end(self) -> None:
        """End the class for everyone. Closing this widget alone leaves it open for three hours."""
        self._class.ask(messages.EndClass())

    def close(self) -> None:
        if hasattr(self, "_class"):
            self._class.close()
        super().close()

    def _serve(self, request: Any) -> Any:
        match request:
            case Look(origin=origin):
                self._class.browser_origin, self._is_watched = origin, True
                return self._class.private_display()
            case NextQuestion(attack=attack, defense=defense):
                return self._class.send(
                    messages.AskClass(checked_for_class(odds.Dice(attack, defense)))
                )
            case DealTables(seats=seats, board=board, timer=timer):
                return self._class.send(_deal(seats, board, None, timer))
            case AllowNetwork(network=network):
                return self._class.send(self._class.sharing(network))
        return self._class.send(request) if isinstance(request, _Passed) else None

    def _show(self) -> None:
        if self.comm and hasattr(self, "_class"):
            super()._show()
            if self._is_watched:
                self.send({"type": "class", **msgspec.to_builtins(self._class.private_display())})

    def _display(self) -> Json:
        """The predictions are left out until they close, so that nobody follows the crowd."""
        latest = self._class.latest
        given = sorted(s["prediction"] for s in latest["students"] if s["prediction"] is not None)
        is_closed = latest["question"]["is_rolling"]
        return {
            "title": self._title,
            "maps": collection.names(),
            "question": latest["question"],
            "run": latest["run"],
            "students": len(latest["students"]),
            "predicted": len(given),
            "predictions": given if is_closed else [],
            "median": median(given) if given and is_closed else None,
        }

    def _sheet(self, shown: Json) -> "Sheet":
        from ..displays.dice_lab.pictures import run_sheet

        middle = shown["median"]
        facts = [] if middle is None else [("The class's median prediction", f"{middle:g}%")]
        return run_sheet(shown["title"], shown["run"], facts)

    def __repr__(self) -> str:
        return f"Classroom({self._title!r})"


def _deal(seats: object, board: object, rules: object, timer: object) -> messages.Deal:
    played = instance(Rules() if rules is None else rules, Rules, "rules must be a Rules")
    name = collection.name_of(board)
    return messages.Deal(whole(seats, "seats", 2, MAX_SEATS), played, name, checked_timer(timer))
