"""What the widgets that show a board have in common."""

import traitlets

from ..drawing.picture import picture_bundle
from ..kernel.connection import Scene
from .base import Picture, Widget


class BoardWidget(Widget):
    """Its saved picture is the position on the map."""

    _board = traitlets.Dict().tag(sync=True)
    position = traitlets.Dict(read_only=True, help="The public state, for observers.")

    def _scene(self) -> Scene | None:
        """What to draw, once there is a position."""
        raise NotImplementedError

    def _picture(self) -> Picture:
        scene = self._scene()
        if not scene:
            return {"text/plain": ""}, {}
        view, names, colors = scene
        state = (
            "won"
            if view.phase == "over"
            else f"to {'set up' if view.phase == 'setup' else view.phase}"
        )
        caption = f"Round {view.round}: {names[view.to_move]} {state}"
        if self.position.get("stalemate"):
            caption = f"Round {view.round}: stalemate"
        data, metadata = picture_bundle(view, names, caption, colors)
        return {**data, "text/plain": caption}, metadata
