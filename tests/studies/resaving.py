"""Saves a table again in the ways that people and their programs do, and judges what is read back.

pandas and the csv module write the cells. What is expected comes from the DataFrame alone.
"""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import causant

Way = dict[str, Any]

# The first choice of each is that of the clean file.
CHOICES: dict[str, list[Any]] = {
    "writer": ["pandas", "csv module", "aligned"],
    "separator": [",", ";", "\t", " ", "|"],
    "decimal": [".", ","],
    "thousands": [False, True],
    "encoding": ["utf-8", "utf-8-sig"],
    "newline": ["\n", "\r\n", "\r"],
    "quoting": [csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC],
    "padding": [False, True],
    "title": [None, "plain", "spreadsheet", "comments"],
    "header": [True, False],
    "empty_rows": [None, "blank", "separators"],
    "empty_columns": [0, 2],
    "index": [None, "pandas", "pandas twice", "R"],
    "missing": ["NA", "", "NaN", "?", "#N/A", "null"],
    "flags": [("yes", "no"), ("Yes", "No"), ("YES", "no")],
    "dates": ["%Y-%m-%d", "%Y-%m-%d %H:%M:%S", "%d.%m.%Y", "%m/%d/%Y", "%d/%m/%y", "%d %b %Y"],
    "names": ["{}", "重さ{}", "вес_{}", "{} وزن", "{} (m², mean)", "{}; 2"],
    # Whether it has more than its own cells: gaps, and columns of dates, of flags and of text.
    "extended": [True, False],
}
CLEAN: Way = {key: choices[0] for key, choices in CHOICES.items()}
TITLE = "Readings of the second survey"
TOWNS = ["Zürich", "São Paulo", "東京", 'St. John\'s, "old"', "a;b"]


def single_changes() -> Iterator[Way]:
    yield CLEAN
    for key, choices in CHOICES.items():
        for choice in choices[1:]:
            yield possible(CLEAN | {key: choice})


def random_way(random: np.random.Generator) -> Way:
    way = {key: choices[random.integers(len(choices))] for key, choices in CHOICES.items()}
    return possible(way | {"header": random.random() < 0.8})


def possible(way: Way) -> Way:
    """Without the combinations that no program writes."""
    if way["writer"] == "aligned":
        way = way | {"separator": " ", "missing": way["missing"] or "NaN"}
    if way["separator"] == " ":
        way = way | {"padding": False, "empty_columns": 0}
    return way if way["header"] else way | {"index": None}


def changes(way: Way) -> Way:
    return {key: choice for key, choice in way.items() if choice != CLEAN[key]}


def contents(table: pd.DataFrame, way: Way) -> pd.DataFrame:
    """What the file will mean."""
    frame = table.copy()
    if way["extended"]:
        rows = np.arange(len(frame))
        gappy = frame.columns[len(frame.columns) // 2]
        frame[gappy] = frame[gappy].where(rows % 17 != 5)
        frame.insert(1, "taken", pd.Timestamp("2001-01-03") + pd.to_timedelta(3 * rows, "D"))
        frame["town"] = np.take(TOWNS, rows % len(TOWNS))
        frame["passed"] = pd.Series(np.where(rows % 3, "yes", "no")).where(rows % 29 != 11)
    names = [way["names"].format(name) for name in frame]
    return frame.set_axis(names if way["header"] else map(str, range(len(names))), axis=1)


def number_text(number: float, way: Way) -> str:
    text = format(number, "," if way["thousands"] else "")
    return text.translate(str.maketrans(".,", ",.")) if way["decimal"] == "," else text


def cells(column: "pd.Series[Any]", way: Way) -> "pd.Series[Any]":
    """Numbers stay numbers where pandas can format them."""
    if column.dtype.kind == "M":
        column = column.dt.strftime(way["dates"])
    elif column.dtype.kind not in "if":
        column = column.replace(dict(zip(("yes", "no"), way["flags"], strict=True)))
    elif way["writer"] != "pandas" or way["thousands"] or way["padding"]:
        column = column.map(lambda number: number_text(number, way), na_action="ignore")
    return column.map("  {} ".format, na_action="ignore") if way["padding"] else column


def quoted_if_spaced(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if " " in text else text


def table_text(frame: pd.DataFrame, way: Way) -> str:
    frame = pd.DataFrame({name: cells(column, way) for name, column in frame.items()})
    if way["index"] == "pandas twice":
        frame.insert(0, "Unnamed: 0", frame.index)
    for _ in range(way["empty_columns"]):
        frame.insert(frame.shape[1], "", "", allow_duplicates=True)
    frame.index += way["index"] == "R"
    has_index = way["index"] is not None
    if way["writer"] == "pandas":
        return frame.to_csv(
            sep=way["separator"],
            decimal=way["decimal"],
            quoting=way["quoting"],
            na_rep=way["missing"],
            header=way["header"],
            index=has_index,
            index_label=False if way["index"] == "R" else None,
        )
    frame = frame.astype(object).fillna(way["missing"])
    if way["writer"] == "aligned":
        frame = frame.astype(str).map(quoted_if_spaced).rename(columns=quoted_if_spaced)
        return frame.to_string(index=has_index, header=way["header"]) + "\n"
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=way["separator"], quoting=way["quoting"], lineterminator="\n"
    )
    if way["header"]:
        writer.writerow([""] * (has_index and way["index"] != "R") + list(frame))
    writer.writerows(frame.itertuples(index=has_index, name=None))
    return text.getvalue()


def title_lines(way: Way, empty_row: str) -> list[str]:
    return {
        None: [],
        "plain": [TITLE],
        "spreadsheet": ["Survey" + empty_row, "Exported 2024-03-15" + empty_row, empty_row],
        "comments": ["# second survey, all sites", "# saved on 15 March 2024"],
    }[way["title"]]


def save(frame: pd.DataFrame, way: Way, path: Path) -> None:
    lines = table_text(frame, way).splitlines()
    width = frame.shape[1] + way["empty_columns"]
    width += {None: 0, "pandas twice": 2}.get(way["index"], 1)
    empty_row = way["separator"] * (width - 1)
    if way["empty_rows"]:
        for place in (len(lines), len(lines) // 2, 4):
            lines.insert(place, empty_row if way["empty_rows"] == "separators" else "")
    lines = title_lines(way, empty_row) + lines
    path.write_text("\n".join(lines) + "\n", way["encoding"], newline=way["newline"])


def is_same(table: causant.Table, frame: pd.DataFrame) -> bool:
    if table.names != list(frame) or len(table) != len(frame):
        return False
    for values, (name, column) in zip(np.asarray(table).T, frame.items(), strict=True):
        if column.dtype.kind == "M":
            column = (column - pd.Timestamp(0)).dt.days
        elif column.dtype.kind not in "if":
            codes = {label: code for code, label in enumerate(table.labels(name))}
            if codes.keys() != set(column.dropna()):
                return False
            column = column.map(codes)
        elif table.labels(name):
            return False
        if not np.array_equal(values, column.to_numpy(float), equal_nan=True):
            return False
    return True


def outcome(table: pd.DataFrame, way: Way, path: Path) -> str:
    """Either "same", "asked" if it took options that messages asked for, or what went wrong."""
    frame = contents(table, way)
    # With a word for each column, or for each but an index, it is a header to any reader.
    is_like_header = frame.shape[1] - len(TITLE.split()) in (0, 1)
    if way["separator"] == " " and not way["header"] and way["title"] == "plain" and is_like_header:
        way = way | {"title": "comments"}
    save(frame, way, path)
    answers = {
        "header": "yes" if way["header"] else "no",
        "decimal": "point" if way["decimal"] == "." else "comma",
        "date_order": "day_first" if way["dates"].startswith("%d") else "month_first",
    }
    options: dict[str, Any] = {}
    while True:
        try:
            read = causant.read_csv(path, **options)
            if is_same(read, frame):
                return "asked" if options else "same"
            told = f"misread as {len(read)} rows of {read.names}; {read.describe().warnings}"
        except causant.Error as error:
            told = f"refused: {error}"
        asked = re.search(r"(?:with |\()(header|decimal|date_order|skip)=(\w+)", told)
        if not asked or asked[1] in options:
            return told
        options[asked[1]] = answers.get(asked[1], asked[2])
