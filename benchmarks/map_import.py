"""The time to import a map of 255 territories with its picture, or the maps at the given paths."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage
from scipy.spatial import KDTree

WIDTH, HEIGHT = 1500, 920
ROWS, COLUMNS = 15, 17
_TIMED = """
import sys, time, warnings
import risk_widget as rw
warnings.simplefilter("ignore")
for _ in range(2):
    began, working = time.perf_counter(), time.process_time()
    rw.load_map(sys.argv[1])
    print(time.perf_counter() - began, time.process_time() - working)
"""


def make_map(folder: Path) -> Path:
    """A Conquest map: white land with ragged black borders, in a blue sea."""
    random = np.random.default_rng(1)
    cells = np.indices((ROWS, COLUMNS)).reshape(2, -1).T
    spots = (cells + random.uniform(1.25, 1.75, cells.shape)) / (ROWS + 2, COLUMNS + 2)
    noise = ndimage.gaussian_filter(random.normal(size=(HEIGHT, WIDTH, 2)), (5, 5, 0))
    pixels = np.indices((HEIGHT, WIDTH)).transpose(1, 2, 0) + 2.5 * noise / noise.std()
    spots *= HEIGHT, WIDTH
    distance, nearest = KDTree(spots).query(pixels)
    owners = np.where(distance < 48, nearest, -1)
    is_line = owners != ndimage.maximum_filter(owners, 3)
    picture = Image.fromarray(np.where(is_line, 2, owners >= 0).astype(np.uint8))
    picture.putpalette([40, 120, 220, 255, 255, 255, 0, 0, 0])
    picture.save(folder / "large.bmp")

    near: list[set[int]] = [set() for _ in cells]
    for first, second in (owners[1:], owners[:-1]), (owners[:, 1:], owners[:, :-1]):
        meet = (first != second) & (first >= 0) & (second >= 0)
        for a, b in set(zip(first[meet].tolist(), second[meet].tolist(), strict=True)):
            near[a].add(b)
            near[b].add(a)
    homes = [f"Realm {row // 3 + 1}{'ABCDE'[column // 4]}" for row, column in cells]
    lines = ["[Map]", "image=large.bmp", "[Continents]"]
    lines += [f"{home}=5" for home in dict.fromkeys(homes)]
    lines.append("[Territories]")
    for number, (y, x) in enumerate(spots):
        neighbors = ",".join(f"Province {other}" for other in sorted(near[number]))
        lines.append(f"Province {number},{x:.0f},{y:.0f},{homes[number]},{neighbors}")
    (folder / "large.map").write_text("\n".join(lines))
    return folder / "large.map"


def report(path: Path, repeats: int = 3) -> None:
    command = [sys.executable, "-c", _TIMED, str(path)]
    runs = [map(float, subprocess.check_output(command).split()) for _ in range(repeats)]
    first, first_cpu, again, again_cpu = map(statistics.median, zip(*runs, strict=True))
    print(
        f"{path.name}: {first:.2f} s in a new process ({first_cpu:.2f} s of CPU), "
        f"and {again:.2f} s a second time ({again_cpu:.2f} s)"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for path in [*map(Path, sys.argv[1:])] or [make_map(Path(folder))]:
            report(path)
