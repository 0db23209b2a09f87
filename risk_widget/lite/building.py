"""Building the site with `jupyter lite build`."""

import json
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyterlite_pyodide_kernel import constants

from ..publishing.folders import has_list, move_in
from .contents import gather
from .wheels import pack, shared_files

# What a kernel loads as it starts. The rest of our dependencies serve parts that can't run there.
CARRIED = ("risk_widget", "anywidget", "comm", "ipywidgets", "jupyter_core", "psygnal")
FROM_PYODIDE = (
    "charset-normalizer",
    "ipython",
    "jedi",
    "micropip",
    "msgspec",
    "numpy",
    "pillow",
    "platformdirs",
    "typing-extensions",
)

# Only these, whatever other extensions are installed.
_EXTENSIONS = {
    "anywidget": "anywidget",
    "jupyterlab-widgets": "@jupyter-widgets/jupyterlab-manager",
    "jupyterlite-pyodide-kernel": constants.PYODIDE_KERNEL_NPM_NAME,
}
# Pyodide reads a wheel's address from the kernel's script, in extensions/@jupyterlite/*/static.
_WHEELS_FROM_KERNEL = "../../../../pypi"
_STARTUP = b'get_ipython().extension_manager.load_extension("risk_widget.lite.extension")\n'


def check_folder(folder: Path) -> None:
    """Hidden files don't count, so that a new clone of an empty repository will do."""
    is_new = folder.exists() and not has_list(folder, "site")
    if is_new and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise ValueError("it has other files in it. Name a new or empty folder")


def _check_pyodide(pyodide: Path) -> None:
    lock = pyodide / constants.PYODIDE_LOCK
    if not (lock.is_file() and (pyodide / constants.PYODIDE_MJS).is_file()):
        raise ValueError(f"{pyodide} is not an unpacked Pyodide {constants.PYODIDE_VERSION}")
    python = json.loads(lock.read_bytes())["info"]["python"]
    if not python.startswith(f"{constants.PYODIDE_PYTHON_VERSION}."):
        raise ValueError(f"{pyodide} has Python {python}. Use Pyodide {constants.PYODIDE_VERSION}")


def pack_wheels(folder: Path) -> list[Path]:
    folder.mkdir()
    examples = shared_files("risk-widget", "share/risk-widget/")
    ours = {name: path.read_bytes() for name, path in examples.items()}
    ours["etc/ipython/startup/risk-widget.py"] = _STARTUP
    return [pack(name, folder, ours if name == "risk_widget" else {}) for name in CARRIED]


def _extension_folder(distribution: str, name: str) -> str:
    manifest = f"share/jupyter/labextensions/{name}/package.json"
    return str(shared_files(distribution, manifest)[manifest].parent)


def _page_settings(wheels: Sequence[Path], has_pyodide: bool) -> dict[str, Any]:
    addresses = [f"{_WHEELS_FROM_KERNEL}/{wheel.name}" for wheel in wheels]
    kernel: dict[str, Any] = {"loadPyodideOptions": {"packages": [*FROM_PYODIDE, *addresses]}}
    if has_pyodide:
        kernel["pyodideUrl"] = f"./static/pyodide/{constants.PYODIDE_MJS}"
    settings = {
        "appName": "Risk",
        "litePluginSettings": {constants.PYODIDE_KERNEL_PLUGIN_ID: kernel},
        "settingsOverrides": {"@jupyterlab/apputils-extension:themes": {"adaptive-theme": True}},
    }
    return {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}


def _run_jupyterlite(source: Path, built: Path) -> None:
    options = {
        "output_dir": str(built),
        "apps": ["lab", "notebooks", "tree", "edit"],
        "federated_extensions": [_extension_folder(*each) for each in _EXTENSIONS.items()],
        "ignore_contents": [],  # its own list would drop such names as Untitled.ipynb
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
    }
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    run = subprocess.run(command, cwd=source, capture_output=True, text=True, errors="replace")
    if run.returncode:
        reason = run.stderr.strip().rpartition("\n")[2]
        raise ValueError(f"jupyter lite build failed: {reason}")


def build(
    folder: Path, lessons: Sequence[Path], added: Sequence[Path], pyodide: Path | None
) -> None:
    """`folder` is not touched until the whole site has been built elsewhere."""
    check_folder(folder)
    for path in [*added, *filter(None, [pyodide])]:
        if not path.exists():
            raise ValueError(f"{path} does not exist")
        if folder.resolve().is_relative_to(path.resolve()):
            raise ValueError(f"it is inside {path}, which would be copied into it")
    if pyodide:
        _check_pyodide(pyodide)
    with TemporaryDirectory() as temporary:
        source, built = Path(temporary, "source"), Path(temporary, "site")
        gather(source / "files", lessons, added)
        settings = _page_settings(pack_wheels(source / "pypi"), has_pyodide=bool(pyodide))
        (source / "jupyter-lite.json").write_text(json.dumps(settings))
        _run_jupyterlite(source, built)
        if pyodide:
            shutil.copytree(pyodide, built / "static/pyodide", copy_function=shutil.copyfile)
        shutil.copyfile(Path(__file__).with_name("index.html"), built / "index.html")
        (built / ".nojekyll").touch()  # or GitHub Pages leaves out names that begin with _
        move_in(built, folder, "site")
