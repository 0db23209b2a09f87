"""Finding a map in a file, a folder, a zip or an upload, and our own map files."""

import json
import zipfile
from pathlib import Path

import pytest
import shapely

import risk_widget as rw
from risk_widget.engine.board import artwork_of
from risk_widget.maps.formats import SeveralMaps, read_with_oddities, sources

from .samples import CONQUEST, DOMINATION, NEIGHBORS, is_traced, white_land, zipped

SAMPLE = Path(__file__).parents[1] / "data" / "map-1.riskmap"
FILES = {
    "Shores/shores.map": CONQUEST.replace("=shores.bmp", r"=C:\Maps\shores.bmp").encode(),
    "Shores/SHORES.BMP": white_land(),
    "Shores/readme.txt": b"Put the [Territories] in order.",
    "Shores/._shores.map": CONQUEST.encode(),
    "__MACOSX/Shores/shores.map": CONQUEST.encode(),
    "Shores/.ipynb_checkpoints/shores-checkpoint.map": CONQUEST.encode(),
}


def read_files(files):
    return read_with_oddities(files)[0]


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)


@pytest.mark.parametrize("path", ["Shores/shores.map", "Shores", ".", "packed/shores", "packed"])
def test_a_map_is_found_with_its_picture(path):
    write({**FILES, "packed/shores": zipped(FILES)})
    board = rw.load_map(path)
    assert board.neighbors == NEIGHBORS
    assert is_traced(board)


def test_an_upload_is_read_as_a_folder_is():
    assert is_traced(read_files(FILES))
    assert is_traced(read_files({"shores.zip": zipped(FILES)}))
    assert not is_traced(read_files({"shores.map": CONQUEST.encode()}))


def test_a_map_cannot_reach_outside_its_folder():
    text = CONQUEST.replace("=shores.bmp", "=../shores.bmp")
    write({"inner/shores.map": text.encode(), "shores.bmp": white_land()})
    assert not is_traced(rw.load_map("inner/shores.map"))


def test_one_of_several_maps_can_be_chosen():
    write({"pack.zip": zipped({**FILES, "more/Two.map": DOMINATION, "more/shores.bmp": b""})})
    with pytest.raises(SeveralMaps, match=r"pack\.zip: it has 2 maps, so choose") as refusal:
        rw.load_map("pack.zip")
    assert refusal.value.names == ["Shores/shores.map", "more/Two.map"]
    assert rw.load_map("pack.zip", choose="two").name == "Two Shores"
    assert is_traced(rw.load_map("pack.zip", choose="Shores/shores.map"))
    with pytest.raises(ValueError, match=r"no map called 'three', only 'Shores/shores\.map'"):
        rw.load_map("pack.zip", choose="three")


def test_geojson_is_a_map_with_the_sea_routes_that_it_lists():
    features = [
        {
            "properties": {"name": name, "continent": "Shores"},
            "geometry": shapely.box(x, 0, x + 1, 1).__geo_interface__,
        }
        for name, x in zip(NEIGHBORS, (0, 1, 2, 5), strict=True)
    ]
    with pytest.raises(ValueError, match=r"Cannot load a\.txt: .*in pieces.*Isle"):
        read_files({"a.txt": json.dumps({"features": features}).encode()})
    features[3]["properties"]["neighbors"] = ["Market", "Atlantis"]
    write({"two_shores.json": json.dumps({"features": features}).encode()})
    with pytest.warns(UserWarning, match="Atlantis") as told:
        board = rw.load_map("two_shores.json")
    assert (board.name, board.neighbors, told[0].filename) == ("two shores", NEIGHBORS, __file__)
    assert list(board.continents) == ["Shores"]


def test_a_missing_file_is_not_found():
    with pytest.raises(FileNotFoundError, match=r"nowhere\.map"):
        rw.load_map("nowhere.map")


def with_password(content):
    at = content.index(b"PK\x01\x02") + 8
    return content[:at] + b"\x01" + content[at + 1 :]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no map was found"),
        (white_land(), "no map was found"),
        (b"<svg/>", "an SVG has no borders"),
        (zipped({}), "no map was found"),
        (zipped(FILES)[:-40], "the zip is damaged"),
        (zipped(FILES, zipfile.ZIP_STORED).replace(b"Ferry", b"Berry"), "damaged in the zip"),
        (zipped(FILES, zipfile.ZIP_BZIP2), "rare method"),
        (with_password(zipped(FILES)), "password"),
        (zipped({str(number): b"" for number in range(2001)}), "limit of 2,000 files"),
        (b"PK\x03\x04" + bytes(sources.MAX_FILE_BYTES), "limit of 32 MB"),
        (b'{"format": "risk-widget map", "version": 99}', "newer release"),
        (b'{"format": "risk-widget map", "version": 1, "board": {', "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_map_is_refused_with_the_cause(content, cause):
    with pytest.raises(ValueError, match=f"Cannot load download: .*{cause}"):
        read_files({"download": content})


def test_a_zip_is_refused_by_its_stated_size_before_it_is_unpacked():
    content = zipped({"shores.map": CONQUEST})
    at = content.index(b"PK\x01\x02") + 24
    with pytest.raises(ValueError, match="unpacks to more than the limit of 256 MB"):
        read_files({"a.zip": content[:at] + (2**30).to_bytes(4, "little") + content[at + 4 :]})


def test_an_imported_map_comes_back_from_our_own_file():
    board = read_files(FILES)
    board.save("saved")
    saved = json.loads(Path("saved").read_bytes())
    Path("sorted").write_text(json.dumps(saved, indent=2, sort_keys=True), encoding="utf-8-sig")
    for again in rw.load_map("saved"), rw.load_map("sorted"):
        assert (again, again.name, artwork_of(again)) == (board, board.name, artwork_of(board))


def test_version_1_of_our_own_file_still_opens():
    board = rw.load_map(SAMPLE)
    assert board.name == "Two Shores"
    assert board.neighbors == {**NEIGHBORS, "Isle": ("Old Mill", "Market")}
    assert board.continents["West Bank"] == rw.Continent(2, ("Old Mill", "Ferry"))
    assert [card.symbol for card in board.cards][::4] == ["infantry", "wild"]
    assert artwork_of(board).credit == "Map by A. Person"
    assert is_traced(board)


def test_an_outline_that_runs_far_off_the_page_is_refused():
    content = json.loads(SAMPLE.read_bytes())
    content["board"]["artwork"]["territories"]["Isle"]["outline"] = f"M1 1l{' 9999 9' * 5} 0 9z"
    with pytest.raises(ValueError, match="far off the page"):
        read_files({"a.riskmap": json.dumps(content).encode()})
