"""Running Typst on package.typ. Users' text reaches it as data, so none of it is ever taken for markup."""

import json
import unicodedata
from pathlib import Path
from typing import Any

import typst

_HERE = Path(__file__).parent


def with_marks(document: Path) -> bytes:
    """A document's source, after what draws the marks of a picture."""
    return (_HERE / "marks.typ").read_bytes() + document.read_bytes()


class Typesetter:
    """Sets parts of one package. `missing` has the letters that no font has, which are printed as their codes."""

    def __init__(self, **common: str) -> None:
        self._common, self._fonts = common, typst.Fonts()
        self._seen: set[str] = set()
        self.missing: dict[str, str] = {}

    def as_json(self, **content: Any) -> str:
        """The data for `pdf`."""
        text = json.dumps(self._common | content, ensure_ascii=False)
        new = sorted(letter for letter in set(text) - self._seen if not letter.isascii())
        self._seen.update(new)
        self.missing |= {letter: f"[U+{ord(letter):04X}]" for letter in self._without_a_font(new)}
        return text.translate(str.maketrans(self.missing)) if self.missing else text

    def pdf(self, data: str) -> bytes:
        """It may run in several threads at once."""
        compiler = typst.Compiler(with_marks(_HERE / "package.typ"), font_paths=self._fonts, sys_inputs={"data": data})
        return compiler.compile(pdf_tags=False)  # type: ignore[return-value]

    def _without_a_font(self, letters: list[str]) -> list[str]:
        """Typst draws a box for such a letter in silence, except in a PDF for archives, which it refuses."""
        try:
            if letters and all(unicodedata.category(letter) != "Cs" for letter in letters):
                probe = typst.Compiler(
                    b"#sys.inputs.text", font_paths=self._fonts, sys_inputs={"text": " ".join(letters)}
                )
                probe.compile(pdf_standards="a-2b", timestamp=0)
                return []
        except typst.TypstError:
            pass
        half = len(letters) // 2
        return self._without_a_font(letters[:half]) + self._without_a_font(letters[half:]) if half else letters
