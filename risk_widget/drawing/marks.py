"""What pictures and plots draw alike: the continents' colors and bonuses, and one-way arrows."""

from .artwork import Point, Route

# js/styles/theme.css has the same colors.
RIM_COLORS = (
    *("#39a7ad", "#df7c93", "#668fdd", "#d9854f", "#6fab5e", "#a583d0"),
    *("#b39b35", "#cf6fc0", "#3fae8a", "#d8625a", "#7f8fa3", "#a9805f"),
)
ONE_WAY_COLOR = "#7a3e00"


def rim_color(index: int) -> str:
    return RIM_COLORS[index % len(RIM_COLORS)]


def land_color(index: int) -> str:
    """The rim's color, made pale enough to write on."""
    return "#" + bytes((part + 255) // 2 for part in bytes.fromhex(rim_color(index)[1:])).hex()


def title_color(index: int) -> str:
    """The rim's color, made dark enough to read."""
    return "#" + bytes(round(0.62 * part) for part in bytes.fromhex(rim_color(index)[1:])).hex()


def signed(bonus: int) -> str:
    return f"{bonus:+}" if bonus else "0"


def arrowhead(route: Route, length: float) -> list[Point]:
    """The triangle at the end that a one-way route leads to."""
    start, bend, tip = route.curves[0] if len(route.curves) == 1 else route.curves[1][::-1]
    end = complex(*tip)
    along = (end - complex(*bend)) or (end - complex(*start)) or 1
    back = -length * along / abs(along)
    corners = end, end + back * (1 + 0.5j), end + back * (1 - 0.5j)
    return [(corner.real, corner.imag) for corner in corners]
