"""The compiled code's cache, which may be missing, damaged or read-only, and its parts."""

import shutil
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

from risk_widget.engine.core.compiler import cache, compiled, entry_point, is_cached, share_compiled

from .test_package import run


@compiled
def _last_two(numbers):
    numbers[0, -1] += 1
    return numbers[-1, -2] + numbers[0, -1]


def total(numbers):
    return _last_two(numbers)


def called():
    """An entry point as a new process would have it, after its first call."""
    function = entry_point(total)
    assert function(np.array([[1, 2, 3], [40, 50, 60]])) == 54
    return function


def was_loaded(function):
    return sum(function.stats.cache_hits.values()) == 1


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "SHARED_FOLDER", tmp_path / "shared")
    monkeypatch.setattr(cache.platformdirs, "user_cache_dir", lambda *_, **__: tmp_path / "own")
    return tmp_path / "shared"


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda old: old[:30], lambda old: old[:-200] + bytes(100) + old[-100:]],
)
def test_a_damaged_file_is_compiled_again_and_mended(folder, suffix, damage):
    called()
    (file,) = folder.glob(f"*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert not is_cached(entry_point(total))
    assert not was_loaded(called())
    assert is_cached(entry_point(total))
    assert was_loaded(called())


def test_a_read_only_folder_is_read_and_what_it_lacks_goes_to_the_users_own(folder, monkeypatch):
    called()
    is_writable = cache._is_writable
    monkeypatch.setattr(cache, "_is_writable", lambda each: each != folder and is_writable(each))
    assert was_loaded(called())
    shutil.rmtree(folder)
    assert not was_loaded(called())
    assert was_loaded(called())
    assert not folder.exists()


def test_code_that_is_cached_takes_no_lock(folder):
    called()
    with mock.patch("filelock.FileLock", side_effect=AssertionError):
        assert was_loaded(called())


def test_a_full_disk_costs_only_time(folder, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(cache.caching.IndexDataCacheFile, "_open_for_write", fail)
    assert not was_loaded(called())


def test_another_process_can_read_the_progress(folder, monkeypatch):
    seen, save = [], cache.Cache.save_overload

    def look_and_save(*arguments):
        seen.append(share_compiled(entry_point(total)))
        save(*arguments)

    monkeypatch.setattr(cache.Cache, "save_overload", look_and_save)
    assert share_compiled(entry_point(total)) == 0
    assert (share_compiled(called()), seen) == (1, [0.8])


def test_with_nowhere_to_write_the_package_imports_and_plays():
    Path("file").touch()
    nowhere = dict.fromkeys(
        ["NUMBA_CACHE_DIR", "HOME", "XDG_CACHE_HOME"], str(Path.cwd() / "file/x")
    )
    code = """
import risk_widget as rw
owner = {name: n % 3 for n, name in enumerate(rw.WORLD.territories)}
game = rw.Game.from_position(owner, dict.fromkeys(owner, 2), phase="attack")
print(len(game.view(0).legal_actions()) > 1)
"""
    assert run(code, **nowhere).strip() == "True"


def test_without_numbas_private_methods_it_compiles_the_plain_way():
    code = """
import sys
sys.modules["risk_widget.engine.core.compiler.linking"] = None
import risk_widget as rw
owner = {name: n % 3 for n, name in enumerate(rw.WORLD.territories)}
game = rw.Game.from_position(owner, dict.fromkeys(owner, 2), phase="attack")
print(game.view(0).legal_actions())
"""
    plain = run(code, NUMBA_CACHE_DIR=str(Path.cwd()))
    assert "Blitz" in plain and plain == run(code.replace("sys.modules", "{}"))


def test_code_for_one_processor_does_not_count_on_another():
    code = """
from risk_widget.bots.compiling import RULES
print(RULES.is_cached)
"""
    run(f"{code}RULES.load()")
    assert (run(code).strip(), run(code, NUMBA_CPU_NAME="generic").strip()) == ("True", "False")


def test_easy_and_medium_never_touch_the_search():
    code = """
import risk_widget as rw
from risk_widget.bots.compiling import SEARCH
from risk_widget.bots.core.entry_points import run_search
SEARCH.start = None
table = rw.RiskTable(level="medium", watch=True, seed=1)
table.wait()
rw.tournament([rw.bots.Search("easy"), rw.bots.Search("medium")], 4, progress=False)
print(table.game.phase, table._connection.failures.shown, run_search.signatures)
"""
    assert run(code).strip() == "over None []"
