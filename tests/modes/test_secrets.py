"""Two games that differ only in what a seat cannot know give it the same of everything."""

import random

import pytest

import risk_widget as rw
from risk_widget.bots.compiling import compile_bots, load_rules

from ..helpers import fingerprint
from ..table.helpers import Held, Page, eventually
from .secrets import is_about_to_pass_unseen, timeless, twins, unseen_turn


def attempts(game, draw):
    names = game.board.territories
    for _ in range(60):
        a, b, armies = draw.choice(names), draw.choice(names), draw.choice([1, 2, 99])
        kinds = (
            rw.Place(a, armies),
            rw.Blitz(a, b, armies),
            rw.Fortify(a, b, armies),
            rw.PickCapital(a),
        )
        yield draw.choice(kinds)


def refusal(game, action):
    try:
        game.copy().play(action)
    except rw.IllegalAction as error:
        return str(error)


@pytest.mark.parametrize("seed", range(24))
def test_in_the_engine(seed):
    wants_move = seed % 3 > 0
    one, other = twins(seed, lambda game: (game.to_move == 0) == wants_move)
    views = one.view(0), other.view(0)
    assert views[0] == views[1]
    assert views[0].legal_actions() == views[1].legal_actions()
    assert fingerprint(views[0].sample(7)) == fingerprint(views[1].sample(7))
    for action in attempts(one, random.Random(seed)) if wants_move else ():
        assert refusal(one, action) == refusal(other, action)


def with_other_secrets(game, draw):
    """Seat 0's sight is worked out here from the map, and not by the engine."""
    side, near = {0, *game.view(0).allies}, game.board.neighbors
    own = {name for name, seat in game.owner.items() if seat in side}
    seen = {name for name in near if name in own or own & {*near[name]}}
    seen |= {other for name in own for other in near[name]}
    hidden = [name for name in near if name not in seen and name not in game.frozen]
    hidden = hidden if game.rules.fog else []
    owners = draw.sample([game.owner[name] for name in hidden], len(hidden))
    is_unseen = game.rules.fog and game.turn not in side
    phase = draw.choice(["reinforce", "attack", "fortify"]) if is_unseen else "attack"
    return rw.Game.from_position(
        game.owner | dict(zip(hidden, owners, strict=True)),
        game.armies | {name: draw.randint(1, 30) for name in hidden},
        game.seats,
        game.turn,
        phase,
        draw.randint(1, 9) if phase == "reinforce" else None,
        {
            seat: game.view(seat).hand if seat in side else game.hand_sizes[seat]
            for seat in game.standing
        },
        conquered=bool(is_unseen and draw.randrange(2)),
        bonus_taken=bool(is_unseen and draw.randrange(2)),
        rules=game.rules,
        seed=draw.randrange(2**30),
        board=game.board,
        capitals=game.capitals or None,
        missions={0: game.missions[0]} if game.missions[0] else None,
    )


@pytest.mark.parametrize("seed", range(24))
def test_changing_what_the_rulings_hide_changes_no_view(seed):
    game, _ = twins(
        seed, lambda game: game.phase == "attack" and 0 in game.standing and not any(game.misses)
    )
    draw = random.Random(seed)
    one, other = (with_other_secrets(game, draw) for _ in range(2))
    assert one.position_key() != other.position_key() or not game.rules.fog
    assert one.view(0) == other.view(0)


def compile_for(game):
    """Or else only the first of two tables would say that it is compiling."""
    load_rules(game.board)
    compile_bots(game.board)


def all_that_a_table_shows(game):
    bots = [Held() for _ in range(game.seats - 1)]
    table = rw.RiskTable(bots, game=game, show_chances=True)
    page, names = Page(table), game.board.territories
    at, shown = page.hello["frames"][-1]["number"], [page.hello]
    shown.append(page.ask("AskHint", at=at))
    for source in names[:12]:
        target = (*game.board.neighbors[source], source)[0]
        shown.append(page.ask("Odds", source=source, target=target, keep=1, in_full=True))
    traits = {name: getattr(table, name) for name in ("position", *table.keys) if name[0] != "l"}
    shown += [{**traits, "_comm_id": None}, table._picture()[0]]
    table.close()
    return timeless(shown)


@pytest.mark.parametrize("seed", range(8))
def test_at_a_solo_table(seed):
    phases = ("attack", "reinforce", "fortify")[: 1 + seed % 3]
    one, other = twins(
        seed, lambda game: game.phase in phases and len(game.view(0).legal_actions()) > 1
    )
    compile_for(one)
    assert all_that_a_table_shows(one) == all_that_a_table_shows(other)


class Scripted(Held):
    def __init__(self, actions):
        super().__init__()
        self.actions, self.is_waiting = [*actions], False

    def act(self, view):
        self.is_waiting = not self.actions
        return self.actions.pop(0) if self.actions else super().act(view)


@pytest.mark.parametrize("seed", [1, 2, 3, 5, 6])
def test_a_solo_page_is_told_nothing_of_moves_in_the_fog(seed):
    received = []
    for is_fussy, game in enumerate(twins(seed, is_about_to_pass_unseen)):
        compile_for(game)
        bot = Scripted([*unseen_turn(game, is_fussy)[1], *[rw.EndPhase()] * is_fussy])
        table = rw.RiskTable([bot] * (game.seats - 1), game=game)
        page = Page(table)
        page.ask("Play", at=page.hello["frames"][-1]["number"], action={"type": "EndPhase"})
        eventually(lambda bot=bot: bot.is_waiting)
        page.ask("Hello", view="again")
        received.append(timeless([each for each in page.received if each.get("frames") != []]))
        table.close()
        bot.go.set()
    strip = [[{**each, "serial": 0} for each in messages] for messages in received]
    assert strip[0] == strip[1]
