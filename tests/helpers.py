from uuid import uuid4

import risk_widget as rw

SMALL = rw.Board(
    {
        "Ash": ["Birch", "Cedar"],
        "Birch": ["Ash", "Cedar", "Dune"],
        "Cedar": ["Ash", "Birch"],
        "Dune": ["Birch", "Elm", "Fen"],
        "Elm": ["Dune", "Glen"],
        "Fen": ["Dune", "Glen"],
        "Glen": ["Elm", "Fen", "Heath"],
        "Heath": ["Glen"],
    },
    {
        "Woods": {"bonus": 2, "territories": ["Ash", "Birch", "Cedar"]},
        "Wilds": {"bonus": 3, "territories": ["Dune", "Elm", "Fen", "Glen", "Heath"]},
    },
)
SLOPE = rw.Board(
    {
        "Peak": ["Ledge", "Ridge"],
        "Ridge": ["Peak", "Valley"],
        "Ledge": ["Pit", "Valley"],
        "Pit": [],
        "Valley": ["Ridge", "Ledge"],
    },
    {
        "Heights": {"bonus": 2, "territories": ["Peak", "Ridge"]},
        "Depths": {"bonus": -2, "territories": ["Pit"]},
    },
    one_way=True,
    name="Slope",
)
WILD = rw.Card(None, "wild")
CARD = {card.territory: card for card in rw.WORLD.cards}
INFANTRY, CAVALRY, ARTILLERY = (
    [card for card in rw.WORLD.cards if card.symbol == symbol]
    for symbol in ("infantry", "cavalry", "artillery")
)


def grid(columns, rows):
    """Territories named "column-row", in continents of two by two."""
    cells = {(x, y): f"{x}-{y}" for y in range(rows) for x in range(columns)}
    neighbors, continents = {}, {}
    for (x, y), name in cells.items():
        beside = (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
        neighbors[name] = [cells[cell] for cell in beside if cell in cells]
        home = continents.setdefault(f"{x // 2}-{y // 2}", {"bonus": 2, "territories": []})
        home["territories"].append(name)
    return rw.Board(neighbors, continents)


def position(mine, theirs=None, third=None, **options):
    """Seat 0 holds `mine` and seat 2 `third`, by default Japan. Seat 1 has the rest."""
    third = {"Japan": 1} if third is None else third
    owner = (
        dict.fromkeys(rw.WORLD.territories, 1) | dict.fromkeys(third, 2) | dict.fromkeys(mine, 0)
    )
    armies = dict.fromkeys(rw.WORLD.territories, 1) | (theirs or {}) | third | mine
    return rw.Game.from_position(owner, armies, **{"seed": 1, **options})


def fingerprint(game):
    """All that can be seen of a game, and its future dice."""
    return (
        [game.view(seat) for seat in range(game.seats)],
        game.history,
        bytes(game._state.core[0].dice_stream),
        bytes(game._state.core[0].deck_stream),
    )


def of_type(events, kind):
    return [event for event in events if isinstance(event, kind)]


class Attacker(rw.Bot):
    """Only says where to attack."""

    def __init__(self, odds=0.6):
        self.odds = odds

    def attack(self, view):
        attacks = view.attacks()
        return attacks[0].blitz() if attacks and attacks[0].chance > self.odds else None


class Through(rw.Bot):
    """Another bot, played from Python one view at a time."""

    def __init__(self, bot):
        self.bot = bot

    def start(self, view, seed):
        self.bot.start(view, seed)

    def act(self, view):
        return self.bot.act(view)


def tournament(bots, games=8, **options):
    return rw.tournament(bots, games, **{"seed": 1, "progress": False, **options})


def ask(panel, kind, key=None, **fields):
    """Send a panel a request as its page would, and return the answer."""
    answers = []
    panel.send = answers.append
    panel._receive(panel, {"type": kind, "id": key or str(uuid4()), **fields}, [])
    return answers[-1]
