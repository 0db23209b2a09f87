"""Zooming, panning and finding one's way on a large map."""

import re

import pytest
from playwright.sync_api import expect

from ..maps.samples import CONQUEST, white_land
from .players import button, cell_at, expect_armies, marker, menu, middle

LAPTOP = {"width": 1366, "height": 768}
ODD_NAMES = ["constructor", "__proto__", "12", "<b>Île & Ærø</b>"]
# 16 by 10 squares, with a continent to each column. Odd columns are yours.
GRID = f"""import risk_widget as rw, shapely
from risk_widget.engine.board import with_artwork
from risk_widget.maps.cartography import draw
name = {{(x, y): f"Pastureland {{x}}-{{y}}" for x in range(16) for y in range(10)}}
name.update(zip([(1, 0), (1, 1), (2, 1), (15, 9)], {ODD_NAMES}))
steps = (0, 1), (1, 0), (0, -1), (-1, 0)
near = {{name[x, y]: [name[p] for a, b in steps if (p := (x + a, y + b)) in name] for x, y in name}}
near["12"].remove("__proto__")
columns = {{
    f"Column {{x}}": dict(bonus=x - 1, territories=[name[x, y] for y in range(10)])
    for x in range(16)
}}
board = rw.Board(near, columns, one_way=True)
shapes = {{name[x, y]: shapely.box(x, y, x + 1, y + 1) for x, y in name}}
board = with_artwork(board, draw(board, shapes, credit="Drawn by <i>Ann</i>"))
owner = {{name[x, y]: 0 if x % 2 else 1 + y % 2 for x, y in name}}
game = rw.Game.from_position(owner, dict.fromkeys(owner, 2), 3, board=board, reserve=3, seed=1)
table = rw.RiskTable(game=game, level="easy")
table"""
ROOM_TO_SCROLL = "\n" * 120
SCROLLED = "frame => [frame.scrollLeft, frame.scrollTop]"
PAGE_SCROLLED = "document.querySelector('.jp-WindowedPanel-outer').scrollTop"
# The heights of the text on show, and the number of names that lie on one another.
LETTERING = """stage => {
    const shown = (selector) => [...stage.querySelectorAll(selector)]
        .filter((node) => node.checkVisibility({visibilityProperty: true}))
        .map((node) => node.getBoundingClientRect()).filter((box) => box.width);
    const names = shown(".rw-name");
    const touch = (a, b) => a !== b && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
    return {
        names: names.length,
        least: Math.min(...shown(".rw-name text, .rw-armies").map((box) => box.height)),
        overlaps: names.filter((a) => names.some((b) => touch(a, b))).length,
    };
}"""


def find(table, typed):
    table.press("f")
    table.page.keyboard.type(typed)
    table.page.keyboard.press("Enter")


def test_a_large_map_by_mouse_and_keyboard(notebook):
    nb = notebook(GRID, ROOM_TO_SCROLL, viewport=LAPTOP, animations=False)
    table, mouse, keyboard = nb.table(), nb.page.mouse, nb.page.keyboard
    zoom, frame, stage = (table.locator(f".rw-{part}") for part in ("zoom", "frame", "stage"))
    expect(table).to_have_attribute("data-asks", "reinforce")
    expect(table).to_be_in_viewport(ratio=0.99)
    expect(stage).to_be_in_viewport(ratio=0.99)
    expect(table.locator(".rw-credit")).to_have_text("Drawn by <i>Ann</i>")
    assert table.locator(".rw-legend").bounding_box()["y"] >= sum(
        frame.bounding_box()[side] for side in ("y", "height")
    )
    expect(table.locator(".rw-marker:not([tabindex='-1'])")).to_have_count(1)
    far = stage.evaluate(LETTERING)

    # With Ctrl the wheel zooms about the pointer. Without, it scrolls the notebook.
    button(table, "Zoom in").click()
    at = middle(marker(table, "Pastureland 7-5"))
    mouse.move(*at)
    keyboard.down("Control")
    for _ in range(3):
        mouse.wheel(0, -100)
    keyboard.up("Control")
    expect(zoom).to_have_attribute("data-zoomed", "")
    assert middle(marker(table, "Pastureland 7-5")) == pytest.approx(at, abs=4)
    near = stage.evaluate(LETTERING)
    assert near["names"] == 160
    assert (near["overlaps"], far["overlaps"]) == (0, 0)
    assert min(near["least"], far["least"]) >= 8.5
    before, top = frame.evaluate(SCROLLED), nb.page.evaluate(PAGE_SCROLLED)
    mouse.wheel(0, 30)
    nb.page.wait_for_function(f"{PAGE_SCROLLED} >= {top + 29}")
    assert frame.evaluate(SCROLLED) == before

    # A drag pans, and places no army.
    x, y = middle(marker(table, "Pastureland 7-5"))
    mouse.move(x, y)
    mouse.down()
    mouse.move(x - 60, y - 40, steps=4)
    mouse.up()
    assert middle(marker(table, "Pastureland 7-5")) == pytest.approx((x - 60, y - 40), abs=2)
    mouse.click(x - 60, y - 40)
    expect(table.locator(".rw-say")).to_contain_text("place 2 armies")
    expect_armies(table, "Pastureland 7-5", "You", 3)

    for typed, name in [("ILE aero", ODD_NAMES[3]), ("proto", "__proto__")]:
        find(table, typed)
        expect(marker(table, name)).to_be_focused()
        expect(marker(table, name)).to_be_in_viewport(ratio=0.99)
        keyboard.press("Enter")
        expect_armies(table, name, "You", 3)
    expect(table).to_have_attribute("data-asks", "attack")
    keyboard.press("Enter")
    expect(table.locator('[data-ring="target"]')).to_have_count(2)
    expect(marker(table, "12")).to_have_accessible_description(re.compile("One way from __proto__"))
    expect(stage.locator(".rw-one-way-head")).to_have_count(1)

    find(table, "column 0")
    expect(table.locator(".rw-land:not(.rw-faded)")).to_have_count(10)
    keyboard.press("Escape")
    expect(table.locator(".rw-faded")).to_have_count(0)
    expect(table.locator(".rw-pill").first).to_have_text("\u22121")
    keyboard.press("+")
    button(table, "Whole map").click()
    expect(zoom).not_to_have_attribute("data-zoomed", "")


def test_fingers_pan_and_pinch_and_then_scroll_the_notebook(notebook):
    phone = {"width": 390, "height": 844}
    context = {"has_touch": True, "is_mobile": True}
    nb = notebook(GRID, ROOM_TO_SCROLL, viewport=phone, animations=False, context=context)
    table, touch = nb.table(), nb.page.context.new_cdp_session(nb.page)
    frame, stage = table.locator(".rw-frame"), table.locator(".rw-stage")
    expect(table).to_have_attribute("data-asks", "reinforce")
    table.evaluate("node => node.scrollIntoView()")
    x, y = middle(frame)

    def stroke(*fingers):
        """Each finger goes from one offset to another, and rests there so as not to fling."""
        for step in [*range(9), *[8] * 4]:
            points = [
                {"x": x + a + (c - a) * step / 8, "y": y + b + (d - b) * step / 8, "id": finger}
                for finger, (a, b, c, d) in enumerate(fingers)
            ]
            kind = "touchMove" if step else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            nb.page.wait_for_timeout(40)
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    before, top = frame.evaluate(SCROLLED), nb.page.evaluate(PAGE_SCROLLED)
    stroke((40, 40, -40, -40))
    after = frame.evaluate(SCROLLED)
    assert min(after[0] - before[0], after[1] - before[1]) > 40
    width = stage.bounding_box()["width"]
    stroke((-30, 0, -60, 0), (30, 0, 60, 0))
    assert stage.bounding_box()["width"] == pytest.approx(2 * width, rel=0.02)
    assert nb.page.evaluate(PAGE_SCROLLED) == top
    assert nb.python("print(table.view().reserve)") == "3"

    button(table, "Whole map").tap()
    expect(stage).to_be_in_viewport(ratio=0.99)
    assert stage.evaluate(LETTERING)["least"] >= 8.5
    stroke((0, 60, 0, -60))
    nb.page.wait_for_function(f"{PAGE_SCROLLED} > {top + 60}")


def test_a_new_game_is_played_on_an_uploaded_map(notebook):
    table = notebook(cell_at('{"Peru": 3}, reserve=3'), viewport=LAPTOP, animations=False).table()
    expect(table).to_have_attribute("data-asks", "reinforce")
    menu(table, "New game")
    expect(table.get_by_role("radio", name="Europe")).to_be_attached()

    def upload(text):
        files = {"Shores.MAP": text.encode(), "SHORES.bmp": white_land()}
        parts = [{"name": name, "mimeType": "", "buffer": files[name]} for name in files]
        table.locator(".rw-map-picker [type=file]").set_input_files(parts)

    upload(CONQUEST.replace("East Bank=1", "East Bank=one"))
    expect(table.get_by_role("dialog")).to_contain_text("line 6: the bonus must be a whole number")
    upload(CONQUEST.replace("East Bank,Market", "East Bank"))
    table.get_by_label("Make them all two-way").check()
    button(table, "Start game").dblclick()
    expect(table.locator("[data-territory]")).to_have_count(4)
    expect(marker(table, "Isle")).to_have_accessible_description("In East Bank. Borders Market.")


def test_the_world_on_a_laptop_keeps_every_name_and_shows_what_borders_what(notebook):
    table = notebook(cell_at('{"Alaska": 9}, phase="attack"'), viewport=LAPTOP).table()
    expect(table).to_have_attribute("data-asks", "attack")
    assert table.locator(".rw-stage").evaluate(LETTERING)["names"] == 42
    expect(table.locator("[data-dot]")).to_have_count(0)
    expect(table.locator(".rw-stage .rw-legend")).to_contain_text("Sea route")
    marker(table, "Argentina").hover()
    outlines = [
        table.locator(f'[data-land="{name}"]').get_attribute("d") for name in ("Peru", "Brazil")
    ]
    assert table.locator(".rw-neighbors").get_attribute("d") in (
        "".join(outlines),
        "".join(outlines[::-1]),
    )
    marker(table, "Alaska").click()
    marker(table, "Kamchatka").click()
    expect(table.locator(".rw-arrow")).to_have_count(2)  # out at one edge, and in at the other
