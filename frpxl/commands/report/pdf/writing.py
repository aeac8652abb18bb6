"""The package as a PDF. Typst's memory grows with the pages that it sets at once, so it gets a few at a time."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any

from pypdf import PdfReader, PdfWriter

from frpxl.commands.report.contents import Contents
from frpxl.commands.report.members import Member
from frpxl.commands.report.pdf.front_pages import Basis, front_pages
from frpxl.commands.report.pdf.member_pages import calculation, drawings_of, lines_of
from frpxl.commands.report.pdf.typesetter import Typesetter
from frpxl.core.files import replacing
from frpxl.estimates.evaluation.protocols import Progress

_AT_A_TIME, _THREADS = 4, 2  # calculations in one run of Typst, and such runs at once
_DRAWN_AT_A_TIME = 100


def write_pdf(contents: Contents, members: Sequence[Member], output: Path, progress: Progress) -> list[str]:
    """Returns a warning if no font has some of its letters."""
    by_content: dict[Any, list[Member]] = defaultdict(list)
    for member in members:
        if not member.is_refused:
            by_content[member.content].append(member)
    groups, basis, project = list(by_content.values()), Basis(), contents.project
    paper = "us-letter" if 2 * sum(member.us for member in members) > len(members) else "a4"
    typesetter = Typesetter(paper=paper, project=project.name, revision=project.revision, total=str(len(groups)))
    package, calculations = PdfWriter(), _calculations(groups, basis)

    with ThreadPoolExecutor(_THREADS) as pool:
        running: deque[Future[bytes]] = deque()
        for start in range(0, len(groups), _AT_A_TIME):
            progress("Setting the calculations", max(start - _AT_A_TIME * len(running), 0), len(groups))
            data = typesetter.as_json(calculations=list(islice(calculations, _AT_A_TIME)))
            running.append(pool.submit(typesetter.pdf, data))
            if len(running) > _THREADS:
                package.append(BytesIO(running.popleft().result()))
        for part in running:
            package.append(BytesIO(part.result()))

    progress("Setting the summary", len(groups), len(groups))
    numbers = {member: number for number, alike in enumerate(groups, 1) for member in alike}
    front = front_pages(contents, members, basis, numbers) | {"pages": len(package.pages)}
    typesetter.as_json(front=front)  # which finds the last of the missing letters
    warnings = _about_fonts(typesetter.missing)
    first = PdfReader(BytesIO(typesetter.pdf(typesetter.as_json(front=front | {"warnings": warnings}))))
    _put_first(first, package)
    with replacing(output) as scratch:
        package.write(scratch)
    return warnings


def _calculations(groups: Sequence[Sequence[Member]], basis: Basis) -> Iterator[dict[str, Any]]:
    for start in range(0, len(groups), _DRAWN_AT_A_TIME):
        some = groups[start : start + _DRAWN_AT_A_TIME]
        for at, drawings in enumerate(drawings_of([alike[0] for alike in some])):
            lines = lines_of(some[at][0])
            basis.add(some[at][0].check, lines)
            yield calculation(some[at], lines, drawings) | {"number": start + at + 1}


def _put_first(front: PdfReader, package: PdfWriter) -> None:
    """With its bookmarks before the calculations', and its title."""
    before = package.get_outline_root().get("/First")
    package.merge(0, front, import_outline=False)
    items: list[Any] = front.outline
    for item in items:
        package.add_outline_item(title=item.title, page_number=front.get_destination_page_number(item), before=before)
    package.add_metadata({"/Title": front.metadata.title if front.metadata else "", "/Producer": "frpxl"})


def _about_fonts(missing: dict[str, str]) -> list[str]:
    if not missing:
        return []
    return [
        f"No font on this computer has {len(missing)} of the letters, so the PDF has their Unicode numbers in "
        f"their place, such as {next(iter(missing.values()))}. Install a font that has them, and report again."
    ]
