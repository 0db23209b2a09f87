"""Players that know only what the page tells them."""

import re

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
POSITION = """import risk_widget as rw
CARD = {card.territory: card for card in rw.WORLD.cards}
def position(mine, theirs={}, **options):
    owner = dict.fromkeys(rw.WORLD.territories, 1) | {"Japan": 2} | dict.fromkeys(mine, 0)
    armies = dict.fromkeys(owner, 1) | theirs | mine
    return rw.Game.from_position(owner, armies, seed=1, **options)
"""


def cell_at(arguments, table_arguments=""):
    return f"{POSITION}table = rw.RiskTable(game=position({arguments}), {table_arguments})\ntable"


def marker(table, name):
    return table.locator(f'[data-territory="{name}"]')


def button(table, name):
    return table.get_by_role("button", name=name)


def choose(table, group, choice):
    group = table.get_by_role("radiogroup", name=group, exact=True)
    group.get_by_role("radio", name=choice, exact=True).check()


def middle(node):
    box = node.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def menu(table, item):
    button(table, "Menu").click()
    table.get_by_role("menuitem", name=item).click()


def expect_armies(table, name, owner, armies):
    expect(marker(table, name)).to_have_accessible_name(
        re.compile(f"^{name}, {owner}, {armies} arm")
    )


def markers(table, ring):
    """Territories with that ring, as (armies, name), the strongest first."""
    labels = table.locator(f'[data-ring="{ring}"]').evaluate_all("all => all.map(m => m.ariaLabel)")
    parts = [label.split(", ") for label in labels]
    return sorted(((int(p[2].split()[0].replace(",", "")), p[0]) for p in parts), reverse=True)


class Mouse:
    def __init__(self, table):
        self.table = table

    def pick(self, name, all=False):
        # Playwright's checks take longer than the move, and a click that misses stalls the game.
        marker(self.table, name).click(modifiers=["Shift"] if all else [], force=True)

    def command(self, label, key):
        button(self.table, label).click()


# The shortest way round the sources to a marker, in presses of N. Targets are gone through singly.
PRESSES_TO = """(name) => {
    if (document.activeElement.dataset.territory === name) return 0;
    const sources = [...document.querySelectorAll("[data-ring=source]")];
    const names = sources.map(marker => marker.dataset.territory);
    const [from, to] = [document.activeElement.dataset.territory, name].map(n => names.indexOf(n));
    if (from < 0 || to < 0 || document.querySelector("[data-ring=target]")) return 1;
    const forward = (to - from + names.length) % names.length;
    return forward > names.length / 2 ? forward - names.length : forward;
}"""


class Keys:
    """Reaches markers with N and Shift+N, and everything else by its shortcut."""

    def __init__(self, table):
        self.keyboard, self.page = table.page.keyboard, table.page

    def pick(self, name, all=False):
        for _ in range(43):
            if not (presses := self.page.evaluate(PRESSES_TO, name)):
                return self.keyboard.press("Shift+Enter" if all else "Enter")
            for _ in range(abs(presses)):
                self.keyboard.press("n" if presses > 0 else "Shift+N")
        raise AssertionError(f"N never reached {name}")

    def command(self, label, key):
        self.keyboard.press(key)


def move(table, hands, asks):
    """One plain move: mass at the front, blitz what is weaker, move everything in."""
    if asks == "setup":
        hands.command("Auto-place", "a")
    elif asks == "claim":
        hands.command("Claim at random", "a")
    elif asks == "capital":
        hands.pick(markers(table, "source")[0][1])
        hands.command("Make it my capital", "m")
    elif asks == "reinforce" and button(table, "Trade set").is_visible():
        hands.command("Trade set", "t")
    elif asks == "reinforce":
        hands.pick(markers(table, "source")[0][1], all=True)
    elif asks == "defend":
        hands.command("Defend with 2", "2")
    elif asks == "occupy":
        hands.command("Move in", "m")
    elif asks == "fortify":
        hands.command("End turn", "e")
    else:
        armies, source = markers(table, "source")[0]
        table.page.keyboard.press("Escape")
        table.page.keyboard.press("Escape")
        hands.pick(source)
        expect(marker(table, source)).to_have_accessible_name(re.compile("chosen as source"))
        defenders, target = markers(table, "target")[-1]
        if armies > defenders + 1:
            hands.pick(target)
            hands.command("Blitz", "b")
        else:
            hands.command("End attack", "e")


def play_to_the_end(table, hands):
    """Returns the phases that were played, once the result is on show."""
    played, number, root = set(), None, table.element_handle()
    for _ in range(1500):
        state = table.page.wait_for_function(
            """([root, last]) => root.querySelector("[role=dialog]") ? {} :
                root.dataset.asks && root.dataset.number !== last && {...root.dataset}""",
            arg=[root, number],
        ).json_value()
        if not state:
            return played
        number = state["number"]
        played.add(state["asks"])
        move(table, hands, state["asks"])
    raise AssertionError("The game did not end")


def introduce(table, name, color):
    table.get_by_label("Your name").fill(name)
    button(table, color).click()


def step(table):
    """Makes the quietest move, if it is this page's turn."""
    asks, number = table.get_attribute("data-asks"), table.get_attribute("data-number")
    if asks == "reinforce":
        table.locator("[data-territory][data-ring=source]").first.click(modifiers=["Shift"])
    elif asks:
        table.press("r" if asks == "defend" else "e")
    if asks:
        expect(table).not_to_have_attribute("data-number", number)
