"""Every widget draws once a frame, and a tab that gets no frames loses nothing."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from ..online.rig import until
from .players import button, cell_at, expect_armies

# A hidden tab gets no frames, but a browser under test never hides one. This holds back those that
# our modules ask for, and notes the changes to a part of the widget, one entry for each draw.
HOLD_FRAMES = """(part) => {
  const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = window;
  const [held, draws] = [new Map(), []];
  let id = 0;
  window.requestAnimationFrame = (callback) =>
    new Error().stack.includes("risk-widget/") ? held.set(--id, callback) && id : request(callback);
  window.cancelAnimationFrame = (each) => held.delete(each) || cancel(each);
  const observer = new MutationObserver(() => draws.push(part.textContent));
  observer.observe(part, { subtree: true, childList: true, characterData: true });
  return async () => {
    Object.assign(window, { requestAnimationFrame: request, cancelAnimationFrame: cancel });
    for (const callback of held.values()) request(callback);
    await new Promise((done) => request(() => request(done)));
    observer.disconnect();
    return draws;
  };
}"""


@contextmanager
def hidden(part):
    """Gives a list that is filled afterwards with what `part` showed at each draw."""
    draws, frames = [], part.evaluate_handle(HOLD_FRAMES)
    try:
        yield draws
    finally:
        draws += frames.evaluate("(release) => release()")


def test_a_table_draws_a_burst_of_moves_once_and_loses_none(notebook):
    nb = notebook(cell_at('{"Peru": 1, "Siam": 1, "Egypt": 1}'))
    table = nb.table()
    expect(table).to_have_attribute("data-asks", "reinforce")
    with hidden(table.get_by_label("Scoreboard")) as draws:
        nb.python("for name in 'Peru', 'Siam', 'Egypt': table.play(rw.Place(name))")
        expect(table.locator(".rw-log")).to_contain_text("You placed 3 in 3 territories")
        expect(table).to_have_attribute("data-asks", "reinforce")
    assert len(draws) == 1
    expect(table).to_have_attribute("data-asks", "attack")
    for name in "Peru", "Siam", "Egypt":
        expect_armies(table, name, "You", 2)


def test_the_other_widgets_draw_once_and_play_on_in_a_hidden_tab(notebook):
    nb = notebook(
        """import risk_widget as rw
replay = rw.Replay(rw.play([rw.bots.Greedy()] * 2, seed=1, max_rounds=1))
lab, board = rw.DiceLab(12, 12, view="chain"), rw.BattleBoard("Karelia", seed=1)
display(replay, lab, board)"""
    )
    replay, lab, board = (nb.table(index) for index in range(3))
    counter, chances = replay.locator(".rw-actions .rw-aside"), lab.get_by_role("status")
    orders = board.get_by_role("log", name="Orders")
    expect(counter).to_contain_text("Step 0 of")
    expect(chances).to_contain_text("Won")
    expect(board).to_contain_text("Take Karelia")

    with hidden(counter) as draws:
        nb.python("for replay.step in 1, 2, 3: pass")
    assert [text.split(" of ")[0] for text in draws] == ["Step 3"]
    with hidden(chances) as draws:
        nb.python("for lab.step in 5, 6, 7: pass")
    assert draws == [chances.text_content()]
    with hidden(orders) as draws:
        for unit in "armor", "artillery":
            nb.python(f"board.turn.move('{unit}', 'Germany', 'Eastern Europe')")
    assert len(draws) == 1
    assert re.search("armor from Germany.*artillery from Germany", draws[0])

    with hidden(orders):
        for widget in replay, lab:
            button(widget, "Play").dispatch_event("click")
        nb.python("board.restart(); board.bot = 'attacker'")
        is_done = "replay.step >= 6 and lab.step >= 10 and board.turn.phase != 'orders'"
        until(lambda: nb.python(f"print({is_done})") == "True")
    expect(orders).to_contain_text("to Karelia")
