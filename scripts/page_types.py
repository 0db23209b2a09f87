"""Writes js/messages.js from the messages' definitions in Python. A test keeps it current."""

import json
from typing import Any

import msgspec.inspect as info

from risk_widget.displays.map_editor.files import MapFile
from risk_widget.displays.map_editor.messages import EditorDisplay, ToEditor
from risk_widget.displays.map_editor.testing import BalanceDisplay
from risk_widget.frontend import JS
from risk_widget.kernel import messages
from risk_widget.kernel.campaign.messages import CampaignTableUpdate, ToCampaignTable
from risk_widget.kernel.remote.classes import PrivateDisplay
from risk_widget.online.class_messages import FromStudent, StudentUpdate
from risk_widget.online.messages import GameList
from risk_widget.table.map_picker import MapList, MapNames
from risk_widget.table.risk.messages import ModeList, ReplayOutline, ReplayStep, Review, SavedReplay
from risk_widget.widgets.battle_board import BattleBoard
from risk_widget.widgets.classroom import Classroom
from risk_widget.widgets.dice_lab import DiceLab

PATH = JS / "messages.js"
_SENT_BY_COACH = ReplayOutline, ReplayStep, Review, SavedReplay, messages.CareerDisplay
_SENT = *_SENT_BY_COACH, messages.TableUpdate, MapList, MapNames, ModeList, GameList
_SENT_IN_CLASS = PrivateDisplay, StudentUpdate
_SENT_BY_EDITOR = EditorDisplay, BalanceDisplay, MapFile
_ASKED = messages.ToTable, messages.ToPuzzles, ToEditor, DiceLab._requests, BattleBoard._requests  # noqa: SLF001
_ASKED_IN_CLASS = Classroom._requests, FromStudent  # noqa: SLF001
_PLAIN = {
    info.AnyType: "any",
    info.BoolType: "boolean",
    info.BytesType: "ArrayBuffer",
    info.FloatType: "number",
    info.IntType: "number",
    info.NoneType: "null",
    info.StrType: "string",
}


def _fields(kind: Any, typedefs: dict[str, str], is_request: bool = False) -> str:
    """A page may leave out a request's defaults, but is sent every field of any other class."""
    is_partial = is_request or isinstance(kind, info.TypedDictType)
    parts = [
        f"{each.encode_name}{'?' * (is_partial and not each.required)}: {_js(each.type, typedefs)}"
        for each in kind.fields
        if not (is_request and each.name == "id")
    ]
    return f"{{{', '.join(parts)}}}"


def _js(kind: Any, typedefs: dict[str, str]) -> str:
    match kind:
        case info.Metadata():
            return _js(kind.type, typedefs)
        case info.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case info.UnionType():
            return " | ".join(_js(each, typedefs) for each in kind.types)
        case info.TupleType():
            return f"[{', '.join(_js(each, typedefs) for each in kind.item_types)}]"
        case info.CollectionType():
            return f"Array<{_js(kind.item_type, typedefs)}>"
        case info.DictType():
            return f"Record<string, {_js(kind.value_type, typedefs)}>"
        case info.StructType() | info.TypedDictType() | info.DataclassType():
            typedefs[kind.cls.__name__] = _fields(kind, typedefs)
            return str(kind.cls.__name__)
    return _PLAIN[type(kind)]


def source() -> str:
    typedefs: dict[str, str] = {}
    for kind in *_SENT, *_SENT_BY_EDITOR, *_SENT_IN_CLASS, CampaignTableUpdate:
        _js(info.type_info(kind), typedefs)
    unions: Any = info.multi_type_info([*_ASKED, *_ASKED_IN_CLASS, ToCampaignTable])
    asked = {kind.tag: _fields(kind, typedefs, True) for each in unions for kind in each.types}
    return "\n".join(
        [
            "// Written by scripts/page_types.py. Change the messages.py files, and run that.\n",
            *(f"/** @typedef {{{body}}} {name} */" for name, body in sorted(typedefs.items())),
            "/**\n * The fields of each request.\n * @typedef {object} Requests",
            *(f" * @property {{{body}}} {name}" for name, body in sorted(asked.items())),
            " */\n\nexport {};\n",
        ]
    )


if __name__ == "__main__":
    PATH.write_text(source(), "utf-8")
