"""The bond paper's own CatBoost, shipped fitted so that it answers with no download."""

import tempfile
from pathlib import Path
from typing import Any

from frpxl import paths
from frpxl.core.errors import FrpxlError
from frpxl.estimates.models import array_files

NAME = "paper_catboost"
_TREES, _TERRITORY = "paper_catboost.cbm", "paper_catboost.npz"


def files(trees: Any, territory: dict[str, Any]) -> dict[str, bytes]:
    """From a fitted CatBoost, and the arrays that say where it answers."""
    metadata = trees.get_metadata()
    for key in list(metadata):  # times and a random id, which would change the file at every run
        del metadata[key]
    with tempfile.TemporaryDirectory() as folder:
        trees.save_model(str(Path(folder, _TREES)))
        return {_TREES: Path(folder, _TREES).read_bytes(), _TERRITORY: array_files.pack(territory)}


def restore() -> tuple[Any, dict[str, Any]]:
    """The reverse of `files`."""
    from catboost import CatBoostError, CatBoostRegressor

    folder = paths.bundled("models") / "paper"
    try:
        trees = CatBoostRegressor().load_model(blob=(folder / _TREES).read_bytes())
        return trees, array_files.unpack((folder / _TERRITORY).read_bytes())
    except (OSError, ValueError, CatBoostError) as error:
        raise FrpxlError(f"The model in {folder} is damaged or missing: install frpxl again.") from error
