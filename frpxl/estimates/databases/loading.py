"""Reading the published tables, with the row notes applied."""

from io import BytesIO
from pathlib import Path

import pandas as pd

from frpxl.core.arrays import Tests
from frpxl.core.words import fibres
from frpxl.estimates.databases.sources import WANG_PROBLEMS, Source, sources_of
from frpxl.estimates.problems import Problem

_HERE = Path(__file__).parent

# The files are pinned by hash, so columns are taken by position. The strain table's own eco column is
# shifted against its rows, and is left unread.
_COLUMNS = {
    "bond-kim": {1: "bc", 2: "fc", 3: "Ef", 4: "t", 5: "bf", 6: "L", 7: "Pu"},
    "bond-li": {0: "bc", 1: "fc", 2: "Ef", 3: "t", 4: "bf", 5: "L", 10: "Pu"},
    "strain-aramid": {0: "fco", 2: "D", 3: "H", 4: "ffu", 5: "Ef", 6: "t", 7: "ecu"},
    "strength-aramid": {0: "fco", 1: "D", 2: "H", 3: "ffu", 4: "Ef", 5: "t", 6: "fcc"},
}
_WANG_COLUMNS = {
    "D_mm": "D",
    "H_mm": "H",
    "fco_MPa": "fco",
    "eps_co": "eco",
    "Ef_GPa": "Ef",
    "ffu_MPa": "ffu",
    "tf_total_mm": "t",
    "fcc_MPa": "fcc",
    "eps_cu": "ecu",
}


def available(problem: Problem) -> bool:
    return all(source.is_at_hand() for source in sources_of(problem))


def load(problem: Problem, *, left_out_too: bool = False) -> Tests:
    """The tests that the models learn from; with `left_out_too`, every published row."""
    tables = [_read(source) for source in sources_of(problem)]
    if not left_out_too:
        tables = [table[table["left_out"].isna()] for table in tables]
    if problem in WANG_PROBLEMS:
        tables.append(_read_wang())
    return _as_tests(problem, pd.concat(tables))


def load_for_paper(problem: Problem) -> Tests:
    """A paper's own tests as they stand, repeats and all; or ours, where its table could not be had."""
    own = [_read(source) for source in sources_of(problem) if source.is_papers_own]
    return _as_tests(problem, pd.concat(own)) if own else load(problem)


def load_with_papers_repeats(problem: Problem) -> Tests:
    """The tests of `load`, then the rest of a paper's own table. `left_out` says why the models skip those."""
    rest = [_read(source).dropna(subset="left_out") for source in sources_of(problem) if source.is_papers_own]
    marked = (_as_tests(problem, table).assign(left_out=table["left_out"].to_numpy()) for table in rest)
    return pd.concat([load(problem).assign(left_out=None), *marked], ignore_index=True)


def count_papers_repeats(problem: Problem) -> int:
    """How many more rows that has than `load`. It is known without the databases."""
    notes = pd.read_csv(_HERE / "row-notes.csv")
    own = [source.name for source in sources_of(problem) if source.is_papers_own]
    return int(notes.loc[notes["table"].isin(own), "left_out"].count())


def _read(source: Source) -> pd.DataFrame:
    content = BytesIO(source.read())
    is_csv = source.file.endswith(".csv")
    raw = pd.read_csv(content, encoding="latin-1") if is_csv else pd.read_excel(content, engine="calamine")
    table = pd.DataFrame({name: raw.iloc[:, at].astype(float) for at, name in _COLUMNS[source.name].items()})
    if "ecu" in table:
        table["ecu"] /= 100
    notes = pd.read_csv(_HERE / "row-notes.csv").rename(columns={"table": "source"})
    return table.assign(fibre=source.fibre, source=source.name, row=table.index + 1).merge(notes, validate="1:1")


def _read_wang() -> pd.DataFrame:
    table = pd.read_csv(_HERE / "wang-2021.csv").rename(columns=_WANG_COLUMNS)
    return table.assign(
        fibre=table["frp_type"].map(fibres.kind_of), series="wang-2021", source="wang-2021", row=table.index + 1
    )


def _as_tests(problem: Problem, table: pd.DataFrame) -> Tests:
    numbers = problem.test_screen.names
    tests = table.reindex(
        columns=[*numbers, *["fibre"] * problem.specimen.has_fibre, "series", "source", "row"]
    ).reset_index(drop=True)
    return problem.to_base_units(tests.astype(dict.fromkeys(numbers, float)))
