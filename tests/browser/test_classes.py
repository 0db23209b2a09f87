"""A live class between JupyterLab and phones, and the pages that need no kernel."""

import re
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

import risk_widget as rw

from ..classes.helpers import compete, script, write
from ..online.test_classes import Phone
from .players import PHONE, button, marker

HOSTILE = "<img src=x id=hit>"


def test_a_class_predicts_rolls_and_is_dealt_to_tables(notebook, guest):
    nb = notebook("import risk_widget as rw\nroom = rw.Classroom('Stats 101')\nroom")
    teacher = nb.table()
    expect(teacher.get_by_role("img", name="QR code")).to_be_visible()
    link = teacher.get_by_label("Class link").input_value()
    ann, bo = guest(link, **PHONE), Phone(link, "Bo")
    ann.get_by_label("Your name").fill(HOSTILE)
    button(ann, "Join").dblclick()
    expect(teacher.get_by_role("list", name="Students")).to_contain_text(HOSTILE)

    teacher.get_by_role("radio", name="Predict and roll").click()
    expect(ann).to_contain_text("How often will the attacker win?")
    ann.get_by_label("Your prediction").fill("42")
    button(ann, "Predict").click()
    bo.answer("Predict", percent=60)
    expect(teacher).to_contain_text("2 of 2 have predicted")
    ann.page.reload()
    expect(ann).to_contain_text("You predicted 42%")
    button(teacher, "Start rolling").click()
    button(ann, "Roll 100").dblclick()
    expect(teacher).to_contain_text("200 rolls by the whole class")
    expect(teacher).to_contain_text(f"The median51%The closest{HOSTILE}")
    expect(ann).to_contain_text("Exactly41.7%")

    teacher.get_by_role("radio", name="Tables").click()
    teacher.get_by_label("Map").select_option("australasia")
    button(teacher, "Deal 2 students").dblclick()
    expect(marker(ann, "Tasmania")).to_be_attached()
    expect(teacher.get_by_role("listitem")).to_contain_text(["Table 1Round 1"])
    watcher = guest(teacher.get_by_role("link", name="Table 1").get_attribute("href"))
    expect(watcher).to_contain_text("Bo")
    ann.page.get_by_role("link", name="Back to the class").click()
    expect(button(ann, "Go to table 1")).to_be_visible()
    assert link.partition("#class.")[2] not in nb.saved()
    assert not ann.page.locator("#hit").count() + nb.page.locator("#hit").count()
    button(ann, "Go to table 1").click()
    expect(marker(ann, "Tasmania")).to_be_attached()
    nb.python("room.ask()")
    expect(ann.page.get_by_role("link", name="new question")).to_be_visible()
    ann.page.reload()  # as if it had been asked while the page was connecting
    expect(ann.page.get_by_role("link", name="new question")).to_be_visible()
    teacher.get_by_role("radio", name="Tables").click()
    button(teacher, "Clear the tables").click()
    button(teacher.get_by_role("dialog"), "Clear the tables").click()
    expect(ann).to_contain_text("3 dice against 2")
    nb.python("room.end()")
    expect(ann).to_contain_text("The class has ended.")


def opened_offline(guest, path):
    root = guest(Path(path).absolute().as_uri(), offline=True)
    return root, root.page


def test_a_site_on_disk_leads_from_the_standings_to_the_step_of_an_error(guest, compiled):
    write({"<script> Ann.py": script(inside="assert view.round < 3")})
    compete("in", "greedy", "--games=2", "--seats=2", "--site=site", "--board=australasia")
    replay, page = opened_offline(guest, "site/index.html")
    page.get_by_role("link", name="<script> Ann").first.click()
    expect(page.locator("pre")).to_contain_text("AssertionError")
    page.get_by_role("link", name="round 3 of game").click()
    step = int(page.url.partition("#")[2])
    expect(replay).to_contain_text(f"Step {step} of")
    expect(replay).to_contain_text("Round 3")
    page.keyboard.press("ArrowLeft")
    expect(replay).to_contain_text(f"Step {step - 1} of")


def test_a_saved_replay_is_one_page_that_shows_each_seats_view(guest, compiled):
    results = rw.tournament(
        {"</script><!--": rw.bots.Greedy()}, 1, 3, 1, progress=False, rules=rw.Rules(fog=True)
    )
    with closing(rw.Replay(game := results.game(0))) as widget:
        widget.save_html("game.html")
    replay, _ = opened_offline(guest, "game.html")
    hidden = next(
        name
        for name, seat in rw.Game(3, game.rules, results.games.seed[0]).view(1).owner.items()
        if seat is None
    )
    expect(marker(replay, hidden)).to_have_accessible_name(re.compile("</script><!--"))
    replay.get_by_label("Show").select_option(index=2)
    expect(marker(replay, hidden)).not_to_have_accessible_name(re.compile("</script><!--"))
    button(replay, "End").click()
    expect(replay).to_contain_text(f"Step {widget.last_step} of {widget.last_step}")
