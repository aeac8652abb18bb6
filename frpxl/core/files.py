"""Writing a file so that nobody ever sees half of it."""

import os
import platform
import secrets
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from frpxl.core.errors import FrpxlError


def refuse_to_overwrite(output: Path, *, overwrite: bool, source: Path | None = None) -> None:
    """Call before the work starts: an input is never replaced, and another file only on request."""
    if not output.exists():
        return
    if source is not None and source.exists() and output.samefile(source):
        raise FrpxlError(f"{output} is the input file, which is never changed. Choose another output.")
    if not overwrite:
        raise FrpxlError(f"{output} already exists. Add --force to replace it, or choose another output.")


def _scratch_prefix() -> str:
    """A folder may be shared with other computers, whose processes we cannot see."""
    return f".frpxl-{zlib.crc32(platform.node().encode()):08x}-"


def _remove_leftovers(folder: Path) -> None:
    """The scratch files of processes that were killed."""
    for scratch in folder.glob(f"{_scratch_prefix()}*-*.part*"):
        import psutil

        with suppress(OSError, ValueError):
            if not psutil.pid_exists(int(scratch.name.split("-")[2])):
                scratch.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` when the block ends without an error."""
    scratch = path.with_name(f"{_scratch_prefix()}{os.getpid()}-{secrets.token_hex(4)}.part{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _remove_leftovers(path.parent)
        try:
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except PermissionError as error:
        raise FrpxlError(f"Cannot write {path}: it is open in another program, or read-only.") from error
    except OSError as error:
        raise FrpxlError(f"Cannot write {path}: {error.strerror or error}.") from error


def unused_name(folder: Path, stem: str, suffix: str) -> Path:
    """With a number added if a file, or its folder of figures, has this stem."""
    taken = {path.stem.removesuffix("-figures").casefold() for path in folder.glob("*")}
    stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return folder / (next(each for each in stems if each.casefold() not in taken) + suffix)
