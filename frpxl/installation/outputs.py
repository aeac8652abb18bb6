"""The workbooks that the installer writes. One that the user has changed is never replaced."""

import json
from collections.abc import Callable
from pathlib import Path

from frpxl import paths
from frpxl.core.files import replacing
from frpxl.estimates.databases import SOURCES
from frpxl.estimates.models import store
from frpxl.estimates.models.stored_model import digest
from frpxl.estimates.problems import PROBLEMS


def _example_files() -> list[Path]:
    """Without the lock files of a spreadsheet program that has one open."""
    return sorted((paths.bundled("workbook") / "examples").glob("[!.~]*"))


def examples() -> dict[Path, Path | None]:
    """Each table to fill, with its file of forces if it has one."""
    files = _example_files()
    forces = {file: file.with_stem(f"{file.stem}-forces") for file in files if not file.stem.endswith("-forces")}
    return {file: its if its in files else None for file, its in forces.items()}


class Outputs:
    """A folder, with a record of each file as it was written and of what it was made from."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._record_file = folder / ".written.json"
        self._origin = _origin()
        try:
            self._record = dict(json.loads(self._record_file.read_bytes()))
        except OSError, ValueError, TypeError:
            self._record = {}  # so every file that is there counts as the user's

    def write(self, name: str, make: Callable[[Path], object]) -> str:
        """Returns a line that says where the file is."""
        file = self.folder / name
        if file.exists():
            content, origin = self._record.get(name, (None, None))
            if content != digest(file.read_bytes()):
                return f"{file} (kept, because you have changed it: rename it to get a new one)"
            if origin == self._origin:
                return str(file)
        make(file)
        self._record[name] = (digest(file.read_bytes()), self._origin)
        with replacing(self._record_file) as scratch:
            scratch.write_text(json.dumps(self._record, indent=1))
        return str(file)


def _origin() -> str:
    """Changes with the code, the examples, the active models and the databases at hand."""
    files = [*Path(paths.__file__).parent.rglob("*.py"), *_example_files()]
    return digest(
        json.dumps(
            [
                [digest(file.read_bytes()) for file in sorted(files)],
                [store.active(problem).id for problem in PROBLEMS.values()],
                [source.local_path.exists() for source in SOURCES],
            ]
        ).encode()
    )
