"""What goes into a JupyterLite site, and what its command refuses."""

import builtins
import re
import sys
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from matplotlib import pyplot
from typer.testing import CliRunner

from risk_widget.cli import LESSONS, app
from risk_widget.lite.building import CARRIED, FROM_PYODIDE, check_folder, pack_wheels
from risk_widget.lite.contents import START, gather
from risk_widget.lite.on_demand import libraries_for
from risk_widget.publishing.folders import move_in

COURSE = [Path(__file__).parents[1] / "examples/course" / name for name in LESSONS]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def read(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("mine", "has other files in it"),
        ("mine/notes.txt", "Not a directory"),
        ("new --add nothing", "nothing does not exist"),
        ("mine/new --add mine", "is inside mine"),
        ("new --add mine/notes.txt --add old/notes.txt", "two of the added files are named"),
        ("new --pyodide mine", "not an unpacked Pyodide"),
        ("new --pyodide old", "has Python 3.12.7"),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(tmp_path, monkeypatch, arguments, reason):
    files = {"mine/notes.txt": "a", "old/notes.txt": "b", "old/pyodide.mjs": ""}
    files["old/pyodide-lock.json"] = '{"info": {"python": "3.12.7"}}'
    monkeypatch.chdir(write(tmp_path, files))
    result = CliRunner().invoke(app, ["site", *arguments.split()])
    assert result.exit_code == 1
    assert reason in result.stderr and result.output.count("\n") == 1
    assert read(tmp_path) == files


def test_without_jupyterlite_the_command_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlite_pyodide_kernel", None)
    result = CliRunner().invoke(app, ["site", str(tmp_path)])
    assert result.exit_code == 1 and 'pip install ".[lite]"' in result.stderr


def test_a_second_build_replaces_the_first_and_keeps_the_owners_files(tmp_path):
    site = write(tmp_path / "site", {".git/HEAD": "main"})
    check_folder(site)
    move_in(
        write(tmp_path / "first", {"index.html": "1", "a/b/old": "", "files/old": ""}), site, "site"
    )
    write(site, {"CNAME": "mine", "files/notes": "mine"})
    check_folder(site)
    move_in(write(tmp_path / "second", {"index.html": "2"}), site, "site")
    kept = {".git/HEAD": "main", "CNAME": "mine", "files/notes": "mine"}
    assert read(site) == {**kept, "index.html": "2", ".risk-widget-site": "index.html"}
    assert not (site / "a").exists()


def test_the_start_notebook_links_to_the_lessons_and_to_added_notebooks(tmp_path):
    own = write(tmp_path / "week 2", {"a (b).ipynb": "{}", "rolls.csv": "6", ".secret": ""})
    gather(folder := tmp_path / "files", COURSE, [own])
    files = read(folder)
    links = re.findall(r"\]\((.*?)\)", files.pop("start.ipynb"))
    lessons = [f"course/{name}" for name in LESSONS]
    assert links == [*lessons, "week%202/a%20%28b%29.ipynb"]
    assert set(files) == {*lessons, "week 2/a (b).ipynb", "week 2/rolls.csv"}


def test_a_teachers_start_notebook_and_lessons_replace_ours(tmp_path):
    theirs = {"start.ipynb": "mine", f"course/{LESSONS[0]}": "mine too"}
    own = write(tmp_path / "own", theirs)
    gather(tmp_path / "files", COURSE, list(own.iterdir()))
    files = read(tmp_path / "files")
    assert theirs.items() <= files.items() and len(files) == 6


def test_the_wheels_have_sources_examples_and_licenses_and_nothing_of_this_computer(tmp_path):
    names = []
    for path in pack_wheels(tmp_path / "wheels"):
        with ZipFile(path) as wheel:
            names += wheel.namelist()
            assert any("LICENSE" in name for name in wheel.namelist()), path
    stem = f"risk_widget-{metadata.version('risk-widget')}"
    lesson = f"{stem}.data/data/share/risk-widget/examples/course/{LESSONS[0]}"
    assert {"risk_widget/js/table.js", f"{stem}.dist-info/METADATA", lesson} <= set(names)
    assert [name for name in names if re.search(r"\.(so|pyd|pyc|pth)$|direct_url", name)] == []


@pytest.mark.parametrize("path", [START, *COURSE], ids=lambda path: path.stem)
def test_each_library_that_a_cell_leads_us_to_import_is_fetched_by_then(path, monkeypatch):
    """On this Python, since the Pyodide of the browser tests has none of the heavy ones."""
    fetched = {*CARRIED, *FROM_PYODIDE, "IPython", "traitlets", *sys.stdlib_module_names}
    fetched |= {"numba", "llvmlite", "filelock"}  # which only compiling asks for
    imported, real_import = set(), builtins.__import__

    def watch(name, globals=None, locals=None, fromlist=(), level=0):
        if not level and (globals or {}).get("__name__", "").startswith("risk_widget"):
            imported.add(name.partition(".")[0].replace("_normalizer", "-normalizer"))
        return real_import(name, globals, locals, fromlist, level)

    monkeypatch.setattr(builtins, "__import__", watch)
    names = {"__name__": "__main__"}
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code" and "RiskTable" not in cell.source:
            fetched |= {*libraries_for(cell.source), *re.findall(r"(?m)^import (\w+)", cell.source)}
            exec(cell.source, names)
            assert imported <= fetched, cell.source
    pyplot.close("all")
    assert "scipy" not in fetched
