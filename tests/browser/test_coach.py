"""The hint, the bar of chances, the review, puzzles, the career and sounds."""

import re

from playwright.sync_api import expect

from ..online.rig import until
from .players import (
    POSITION,
    Mouse,
    button,
    cell_at,
    expect_armies,
    introduce,
    marker,
    menu,
    play_to_the_end,
)

KILL = (
    POSITION
    + """game = position({"Kamchatka": 3, "Peru": 9, "Brazil": 9}, hands={2: 4}, sets_traded=6)
rw.analyze(game.view(0))  # so that the search has been compiled
"""
)
BLUNDERED = (
    KILL
    + """table = rw.RiskTable(level="easy", game=game, seed=1, speed="instant")
table.always_defend_most = True
for action in rw.Place("Peru", 3), rw.EndPhase(), rw.EndPhase():
    table.play(action)
table.wait()
table"""
)


def test_a_hint_is_drawn_and_stays_while_it_is_followed(notebook):
    table = notebook(KILL + "rw.RiskTable(game=game)").table()
    expect(table).to_have_attribute("data-asks", "reinforce")
    button(table, "Hint").click()
    hint, plan = table.locator(".rw-hint"), table.locator(".rw-plan")
    expect(hint).to_contain_text(
        re.compile("wipe out Falcon for 4 cards .* Chance to win the game: ")
    )
    expect(plan.locator('.rw-arrow[data-kind="attack"]').first).to_be_visible()
    marker(table, "Kamchatka").click()
    expect(marker(table, "Kamchatka")).to_have_accessible_name(re.compile("4 armies"))
    expect(hint).to_be_visible()
    button(table, "Dismiss").click()
    expect(plan.locator(".rw-arrow")).to_have_count(0)
    marker(table, "Peru").press("h")
    expect(hint).to_be_visible()

    button(table, "Menu").click()
    table.get_by_role("menuitemcheckbox", name="Show chances to win").click()
    expect(table.get_by_role("img", name=re.compile(r"Chances to win: You: \d+%"))).to_be_visible()


def test_a_replay_reviews_its_game(notebook):
    table = notebook(
        KILL
        + """for action in rw.Place("Peru", 3), rw.EndPhase(), rw.EndPhase():
    game.play(action)
rw.Replay(rw.play([rw.bots.Greedy()] * 3, game=game, max_rounds=1))"""
    ).table()
    review = table.get_by_role("group", name="Review")
    expect(review).to_contain_text("The costliest turns:")
    button(table, "End").click()
    expect(table.locator(".rw-verdict")).to_be_hidden()
    button(review, "Round 1").click()
    expect(table.locator(".rw-verdict")).to_contain_text(re.compile("Played: .*Better: .*wipe out"))
    expect(table.locator(".rw-played")).to_contain_text("+3")
    table.get_by_role("radio", name="Better").check()
    expect(table.locator(".rw-played")).to_be_empty()
    review.get_by_role("combobox").select_option(index=1)
    expect(review).to_contain_text(re.compile("The dice .* Greedy 1"))


def test_a_review_shows_the_chances_of_all_six_seats_on_a_phone(notebook):
    table = notebook(
        """import risk_widget as rw
rw.Replay(rw.play([rw.bots.Greedy()] * 6, seed=1, max_rounds=1))""",
        viewport={"width": 390, "height": 844},
    ).table()
    caption = table.locator(".rw-chart-caption")
    expect(caption).to_contain_text(re.compile(r"Greedy\s5:\s\d+%"))
    assert caption.evaluate("el => el.scrollWidth <= el.clientWidth")
    text, chart = caption.bounding_box(), table.locator(".rw-chart").bounding_box()
    assert text["x"] + text["width"] <= chart["x"] + chart["width"] + 1


def test_a_finished_game_is_reviewed_retried_and_counted_at_its_table(notebook):
    table = notebook(BLUNDERED).table()
    menu(table, "Resign")
    button(table.get_by_role("dialog"), "Resign").click()
    button(table.get_by_role("dialog"), "Review this game").dblclick()
    review = table.page.get_by_role("group", name="Risk replay")
    expect(review.locator(".rw-verdict")).to_contain_text(
        "Falcon with four cards and one territory"
    )
    expect(review).to_have_count(1)
    expect(button(review, "Round 1")).to_be_in_viewport()
    expect(review.get_by_text("A stand-in had the seat")).to_be_visible()
    expect(review.locator(".rw-marker:not([tabindex='-1'])")).to_have_count(1)
    button(review, "Retry from here").click()
    expect(review).to_have_count(0)
    expect(table).to_have_attribute("data-asks", "reinforce")
    expect_armies(table, "Peru", "You", 9)
    expect(table.get_by_label("Scoreboard")).to_contain_text("Falconhunter")
    menu(table, "Back to the review")
    button(review, "End").click()
    expect(review).to_contain_text(re.compile(r"Step (\d+) of \1"))
    button(review, "Back to the game").click()

    menu(table, "New game")
    button(table, "Start game").click()
    expect(table.get_by_role("dialog")).to_have_count(0)
    menu(table, "Resign")
    button(table.get_by_role("dialog"), "Resign").click()
    close = button(table.get_by_role("dialog"), "Close")

    def has_settled():
        """One dialog tells of the defeat, and another may tell of the game's end."""
        is_over = table.get_by_text("won in round").count()
        if close.count():
            close.click()
        return is_over and not close.count()

    until(has_settled)
    menu(table, "Your career")
    expect(table.get_by_role("dialog")).to_contain_text(re.compile(r"Rating \d+ ± \d+.*Easy0 of"))
    button(table, "Play next at Easy").click()
    expect(table.get_by_role("radio", name="Easy")).to_be_checked()


def test_a_guest_without_a_kernel_reviews_an_online_game(notebook, guest):
    book = notebook(
        'import risk_widget as rw\ntable = rw.RiskTable(1, "easy", rw.Rules(round_limit=1))\ntable'
    )
    host, page = book.table(), guest(book.python("print(table.invite())"))
    introduce(page, "Bo", "Red")
    button(host, "Start game").click()
    book.python("table.resign(); print('done')")
    play_to_the_end(page, Mouse(page))
    button(page.get_by_role("dialog"), "Review this game").click()
    review = page.page.get_by_role("group", name="Risk replay")
    expect(review).to_contain_text(re.compile("The dice .* Bo"))
    button(review, "End").click()
    expect(review).to_contain_text(re.compile(r"Step (\d+) of \1"))
    expect(button(review, "Retry from here")).to_be_hidden()


def test_a_puzzle_is_failed_shown_and_solved(notebook):
    table = notebook(
        KILL
        + """for action in rw.Place("Peru", 3), rw.EndPhase(), rw.EndPhase():
    game.play(action)
rw.Puzzles(game)"""
    ).table()
    expect(table.get_by_role("group", name="Task")).to_contain_text("Wipe out a seat")
    hands = Mouse(table)
    hands.pick("Peru", all=True)
    button(table, "End attack").click()
    button(table, "End turn").click()
    expect(table).to_contain_text("There is a better turn")
    expect(table).to_contain_text("This left Yellow with four cards and one territory")
    laptop = table.page.viewport_size
    table.page.set_viewport_size({"width": 390, "height": 844})
    until(lambda: table.bounding_box()["width"] < 390)
    assert table.locator(".rw-info").evaluate("el => el.scrollHeight <= el.clientHeight")
    table.page.set_viewport_size(laptop)
    button(table, "Solution").click()
    expect(table.locator('.rw-plan .rw-arrow[data-kind="attack"]').first).to_be_visible()
    expect_armies(table, "Peru", "You", 9)
    hands.pick("Kamchatka", all=True)
    expect(button(table, "Blitz")).to_be_visible()
    expect(button(table, "Roll")).to_have_count(0)


def test_on_a_phone_each_puzzle_opens_at_the_players_largest_stack(notebook):
    book = notebook(
        "import risk_widget as rw\npuzzles = rw.Puzzles()\npuzzles",
        viewport={"width": 390, "height": 844},
    )
    table = book.table()
    for number in range(1, 7):
        expect(table.get_by_label("Puzzle", exact=True)).to_have_value(f"Puzzle {number}")
        stack = book.python("v = puzzles.view(); print(max(v.territories(), key=v.armies.get))")
        table.scroll_into_view_if_needed()
        expect(marker(table, stack.strip())).to_be_in_viewport(ratio=0.9)
        button(table, "Skip to the next puzzle").click()


def test_the_menu_opens_puzzles_in_the_tables_place_and_leads_back(notebook):
    book = notebook(cell_at('{"Peru": 30}'))
    table, page = book.table(), book.page
    marker(table, "Peru").click()
    expect_armies(table, "Peru", "You", 31)
    button(table, "Full screen").click()
    page.wait_for_function("document.fullscreenElement")
    menu(table, "Puzzles")
    page.wait_for_function("!document.fullscreenElement")
    task = page.get_by_role("group", name="Task")
    expect(page.get_by_role("group", name="Risk table")).to_be_focused()
    button(task, "Skip to the next puzzle").click()
    expect(task.get_by_role("combobox")).to_have_value("Puzzle 2")
    expect(page.get_by_role("group", name="Risk table")).to_have_count(1)
    for key in "m", "b", "Shift+Enter":  # each of which would edit or run a cell
        button(page, "Leave the puzzles").press(key)
    expect(task).to_have_count(0)
    expect(table).to_be_focused()
    expect_armies(table, "Peru", "You", 31)


def test_a_reviews_mistakes_are_played_as_puzzles(notebook):
    table = notebook(BLUNDERED, viewport={"width": 390, "height": 844}).table()
    menu(table, "Resign")
    button(table.get_by_role("dialog"), "Resign").click()
    button(table.get_by_role("dialog"), "Review this game").click()
    page, review = table.page, table.page.get_by_role("group", name="Risk replay")
    button(review, "Make puzzles").dblclick()
    expect(page.get_by_role("group", name="Task")).to_contain_text(
        re.compile("Wipe out a seat.*0 of 1 solved")
    )
    expect(review).to_be_hidden()
    expect(button(page, "Leave the puzzles")).to_be_in_viewport(ratio=0.9)
    button(page, "Leave the puzzles").click()
    expect(button(review, "Make puzzles")).to_be_visible()


def test_the_bar_of_chances_shows_no_label_in_part_on_a_phone(notebook):
    table = notebook(
        """import risk_widget as rw
game = rw.play([rw.bots.Greedy()] * 6, seed=1, max_rounds=2)
rw.analyze(game.view(0))
rw.RiskTable(level="easy", game=game, show_chances=True, speed="instant")""",
        viewport={"width": 390, "height": 844},
    ).table()
    bar = table.get_by_role("img", name=re.compile("Chances to win: You"))
    expect(bar).to_be_visible()
    labels = bar.evaluate(
        """bar => [...bar.querySelectorAll("span")].map((label) => {
            const [own, share] = [label, label.parentNode].map((el) => el.getBoundingClientRect());
            return own.top >= share.bottom ? "hidden" : own.width <= share.width ? "whole" : "cut";
        })"""
    )
    assert set(labels) == {"hidden", "whole"}


def test_sounds_are_off_until_they_are_switched_on(notebook):
    table = notebook(cell_at('{"Peru": 30}, phase="attack"'), context={"locale": "en-US"}).table()
    table.page.evaluate(
        "window.tones = 0; OscillatorNode.prototype.start = () => tones++;"
        "OscillatorNode.prototype.stop = () => {}; null"
    )
    hands = Mouse(table)
    for source, target in ("Peru", "Venezuela"), ("Venezuela", "Central America"):
        hands.pick(source)
        hands.pick(target)
        button(table, "Blitz").click()
        button(table, "Move in").click()
        expect(table).to_have_attribute("data-asks", "attack")
        if source == "Peru":
            assert table.page.evaluate("tones") == 0
            button(table, "Menu").click()
            table.get_by_role("menuitemcheckbox", name="Sounds").click()
            table.page.evaluate("tones = 0")
            table.press("Escape")
    assert table.page.evaluate("tones") == 6  # four for the dice, and two for the conquest
