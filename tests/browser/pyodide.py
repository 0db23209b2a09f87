"""A Pyodide for the tests, which reach the package registries and not Pyodide's own host.

The runtime is npm's. The packages are PyPI's, in the versions that the runtime's lock file names,
except for two that PyPI has for WebAssembly only in later versions. It has no such build of SciPy,
pandas, Matplotlib or Pillow, so those stay in the lock file, and fail to download.
"""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

from packaging.utils import canonicalize_name, parse_wheel_filename

from risk_widget.lite.building import FROM_PYODIDE

RUNTIME = Path(__file__).parents[2] / "node_modules/pyodide"
LATER_VERSIONS = {"numpy": "2.6.0", "msgspec": "0.23.0"}
UNAVAILABLE = {"pillow"}


def read_lock():
    return json.loads((RUNTIME / "pyodide-lock.json").read_bytes())


def with_dependencies(names, packages):
    found = set(map(canonicalize_name, names))
    return found.union(*(with_dependencies(packages[name]["depends"], packages) for name in found))


def assemble(folder):
    shutil.copytree(RUNTIME, folder)
    lock = read_lock()
    info, packages = lock["info"], lock["packages"]
    names = with_dependencies(FROM_PYODIDE, packages) - UNAVAILABLE
    wanted = [f"{name}=={LATER_VERSIONS.get(name, packages[name]['version'])}" for name in names]
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", f"--dest={folder}"]
    command += ["--only-binary=:all:", f"--python-version={info['python']}"]
    command += [f"--platform=pyemscripten_{info['abi_version']}_wasm32"]
    subprocess.run([*command, *wanted], check=True, timeout=300)
    for wheel in folder.glob("*.whl"):
        name, version, *_ = parse_wheel_filename(wheel.name)
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        packages[name] |= {"file_name": wheel.name, "version": str(version), "sha256": digest}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return folder
