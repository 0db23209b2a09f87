"""The hint, the bar of chances and the review."""

import re

from playwright.sync_api import expect

from .players import POSITION, button, marker

KILL = (
    POSITION
    + """game = position({"Kamchatka": 3, "Peru": 9, "Brazil": 9}, hands={2: 4}, sets_traded=6)
rw.analyze(game.view(0))  # so that the search has been compiled
"""
)


def test_a_hint_is_drawn_and_stays_while_it_is_followed(notebook):
    table = notebook(KILL + "rw.RiskTable(game=game)").table()
    expect(table).to_have_attribute("data-asks", "reinforce")
    button(table, "Hint").click()
    hint, plan = table.locator(".rw-hint"), table.locator(".rw-plan")
    expect(hint).to_contain_text(
        re.compile("wipe out Bot 2 for 4 cards .* Chance to win the game: ")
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
