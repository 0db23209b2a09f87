"""Tables as CSV that a spreadsheet opens safely."""

import re

import pandas as pd

# Excel reads a file as UTF-8 only if it has a byte-order mark.
ENCODING = "utf-8-sig"
_STARTS_A_FORMULA = re.compile(r"^(?=\s*[=+\-@])")


def _as_text(cell: object) -> object:
    return _STARTS_A_FORMULA.sub("'", cell) if isinstance(cell, str) else cell


def without_formulas(table: pd.DataFrame) -> pd.DataFrame:
    """An apostrophe makes a spreadsheet take a name or a message as text."""
    categories = table.select_dtypes("category")
    plain = table.drop(columns=categories.columns).replace(_STARTS_A_FORMULA, "'", regex=True)
    mapped = {
        name: categories[name].map(_as_text, na_action="ignore") for name in categories.columns
    }
    return plain.assign(**mapped)[table.columns]
