"""Where the published tables live, who compiled them, and how they are fetched."""

import hashlib
import os
import shutil
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from frpxl import paths
from frpxl.core.errors import FrpxlError
from frpxl.estimates.problems import BOND, STRAIN, STRENGTH, Problem

_TIMEOUT_SECONDS = 20
_AFRP = ("ccakiroglu/AFRP", "f04fbaa12e8927bc728615735785a7934790b9fc")
WANG_PROBLEMS = (STRAIN, STRENGTH)
WANG_CREDIT = (
    "wang-2021: six cylinders, each the mean of three tests, from Wang, Hajirasouliha, Guadagnini and "
    "Pilakoutas, Construction and Building Materials 267 (2021) 121023"
)


class Source(NamedTuple):
    file: str
    problem: Problem | None  # None for beams, from which no model learns
    credit: str
    repository: str
    commit: str
    path: str
    sha256: str
    fibre: str = ""
    is_papers_own: bool = False  # the very table on which a paper trained

    @property
    def name(self) -> str:
        return Path(self.file).stem

    @property
    def local_path(self) -> Path:
        return paths.home() / "data" / self.file

    @property
    def full_credit(self) -> str:
        return f"{self.name}: {self.credit} (github.com/{self.repository})"

    def is_at_hand(self) -> bool:
        try:
            self.read()
        except FrpxlError:
            return False
        return True

    def address(self) -> str:
        if mirror := os.environ.get("FRPXL_DATA_MIRROR"):
            return f"{mirror.rstrip('/')}/{self.file}"
        return f"https://raw.githubusercontent.com/{self.repository}/{self.commit}/{quote(self.path)}"

    def read(self) -> bytes:
        if not self.local_path.exists():
            raise FrpxlError(f"The {self.name.partition('-')[0]} database is not downloaded: run `frpxl data`.")
        content = self.local_path.read_bytes()
        if hashlib.sha256(content).hexdigest() != self.sha256:
            raise FrpxlError(f"{self.local_path} is damaged: run `frpxl data` to fetch it again.")
        return content


_YANG = ("cedavidyang/FRP_reliability", "a67d1bb10429d866ce4e838ba3bfdcb75285e582")
FLEXURE_SOURCE = Source(
    "flexure-yang.mat",
    None,
    "277 beams in flexure, compiled by the GitHub user cedavidyang from the studies that the rows name",
    *_YANG,
    "flexure_database.mat",
    "83957025d9c08cff728ef51a8c56103f449e77d982b42196b2517a2791f052bf",
)
SHEAR_SOURCE = Source(
    "shear-yang.mat",
    None,
    "381 beams in shear, compiled by the GitHub user cedavidyang from the studies that the rows name",
    *_YANG,
    "shear_database.mat",
    "87aef8b4af40373cd11b67c6ca8c084d4e1539522eff50a56fd0e29de9be226c",
)
SOURCES = (
    Source(
        "bond-kim.csv",
        BOND,
        "855 tests compiled from 34 studies by Kim et al., Mathematics 10 (2022) 231",
        "14Nivetha/bond_strength",
        "d119eef506f8b614d507cff7410bb8f94370443c",
        "model/bond.csv",
        "a522fca5244563f561096decbf0401b06ebf275fa9bc6b2cde90e05c7082ef8f",
        is_papers_own=True,
    ),
    Source(
        "bond-li.xlsx",
        BOND,
        "1,539 tests compiled by Guiqian Li",
        "GuiqianLi/Predictor-of-FRP-concrete-bond-strength",
        "a47c2a515ced78e7ecb1ef52cf774169f536f6c0",
        "Data  for FRP-to-concrete interfacial bond strength-10 Parameters 1539.xlsx",
        "25f8e58ad09664341f4b3d84efc2fbe93e87ef28d849e78b12bd3a85b993d455",
    ),
    Source(
        "strain-aramid.xlsx",
        STRAIN,
        "159 aramid-wrapped cylinders compiled by C. Cakiroglu",
        *_AFRP,
        "aramid_eps.xlsx",
        "b9c6cac18b668f880c519ada88c97d5ef0e39351ecaa52034ba84e7253a10cc4",
        fibre="aramid",
    ),
    Source(
        "strength-aramid.xlsx",
        STRENGTH,
        "225 aramid-wrapped cylinders compiled by C. Cakiroglu",
        *_AFRP,
        "aramid_fcc.xlsx",
        "637a8c1b9da4fd4f2b9ebc4ec8217682bf5e8564c985990f5f36943c65995dfb",
        fibre="aramid",
    ),
    FLEXURE_SOURCE,
    SHEAR_SOURCE,
)


def sources_of(problem: Problem) -> list[Source]:
    return [source for source in SOURCES if source.problem is problem]


def credits(problem: Problem) -> list[str]:
    lines = [source.full_credit for source in sources_of(problem)]
    return [*lines, WANG_CREDIT] if problem in WANG_PROBLEMS else lines


def download() -> list[str]:
    """Fetch whatever is missing or damaged. Returns one line for each table that could not be had."""
    import pooch

    pooch.get_logger().setLevel("WARNING")
    failures = []
    for source in SOURCES:
        address = source.address()
        over_http = address.startswith(("http://", "https://"))
        try:
            pooch.retrieve(
                address,
                known_hash=f"sha256:{source.sha256}",
                fname=source.file,
                path=source.local_path.parent,
                downloader=pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS) if over_http else _copy,
            )
        except OSError as error:
            failures.append(f"Could not fetch {source.file} from {address}: {_cause(error)}.")
        except ValueError:
            failures.append(f"Could not fetch {source.file} from {address}: its SHA-256 is not the pinned one.")
    return failures


def _copy(address: str, destination: str, _: object) -> None:
    shutil.copyfile(Path(address).expanduser(), destination)


def _cause(error: OSError) -> str:
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answered {response.status_code}"
    return error.strerror or "the connection failed or was cut off"
