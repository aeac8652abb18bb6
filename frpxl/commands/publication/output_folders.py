"""The folders that reports write into."""

from pathlib import Path

from frpxl.core.errors import FrpxlError
from frpxl.core.files import refuse_to_overwrite


def refuse_used_folder(folder: Path, *, overwrite: bool) -> None:
    """Call before the work starts: a folder that holds anything is written into only on request."""
    if folder.is_file():
        raise FrpxlError(f"{folder} is a file, and a folder is needed there. Choose another output.")
    if folder.is_dir() and any(folder.iterdir()):
        refuse_to_overwrite(folder, overwrite=overwrite)
