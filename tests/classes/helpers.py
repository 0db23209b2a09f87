import zipfile
from io import BytesIO
from pathlib import Path

import nbformat
from typer.testing import CliRunner

from risk_widget.cli import app


def script(odds=0.6, inside="pass", after=""):
    """It plays as Attacker(odds) does."""
    return f"""import risk_widget as rw

class Hasty(rw.Bot):
    def attack(self, view):  # à l'attaque
        {inside}
        attacks = view.attacks()
        return attacks[0].blitz() if attacks and attacks[0].chance > {odds} else None
{after}
"""


def notebook(*cells):
    return nbformat.writes(nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)]))


def zipped(files):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def write(files, folder="in"):
    for name, content in files.items():
        (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def command(*arguments, exit_code=0):
    done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert done.exit_code == exit_code, done.output
    return done.output


def compete(*arguments, **expected):
    return command("tournament", "--seed=1", "--no-progress", *arguments, **expected)
