"""Sets styled text in lines, on fpdf2. It picks a font for each character, and breaks Chinese between characters."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from fpdf import FPDF
from fpdf.enums import TextMode
from fpdf.fonts import TTFFont

from office.media.child import Refusal

FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts")
FACES = {
    "regular": ("NotoSans-Regular.ttf", "LiberationSans-Regular.ttf", "Arial.ttf", "DejaVuSans.ttf"),
    "bold": ("NotoSans-Bold.ttf", "LiberationSans-Bold.ttf", "Arial Bold.ttf", "DejaVuSans-Bold.ttf"),
    "italic": ("NotoSans-Italic.ttf", "LiberationSans-Italic.ttf", "Arial Italic.ttf", "DejaVuSans-Oblique.ttf"),
    "mono": ("DejaVuSansMono.ttf", "LiberationMono-Regular.ttf", "Courier New.ttf"),
    "chinese": ("wqy-microhei.ttc", "wqy-zenhei.ttc", "Arial Unicode.ttf", "STHeiti Light.ttc"),
    "symbols": ("DejaVuSans.ttf", "Apple Symbols.ttf"),
}
NO_FONT = "no font here has {character!r}. Run `sudo apt-get install fonts-dejavu-core fonts-wqy-microhei`"
STAND_INS = str.maketrans({"✅": "✓", "❌": "✗", "⭐": "★", "\t": "    "})

WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
OPENERS, CLOSERS = "（《【「『“‘(", "，。、；：！？）》】」』”’…,.;:!?)%"
WORD = re.compile(rf"\n| +|[{OPENERS}]*(?:[{WIDE}]|[^ \n{WIDE}]+)[{CLOSERS}]*")
"""What a line is not broken inside. No line starts with closing punctuation."""

Colour = tuple[int, int, int]
INK: Colour = (31, 41, 55)


@dataclass(frozen=True)
class Style:
    size: float = 10.5
    face: str = "regular"
    colour: Colour = INK
    link: str = ""
    struck: bool = False


@dataclass(frozen=True)
class Piece:
    text: str
    font: str
    style: Style
    width: float


Span = tuple[str, Style]
Line = list[Piece]


def width_of(pieces: Iterable[Piece]) -> float:
    return sum(piece.width for piece in pieces)


class Typesetter:
    """Lengths are in points."""

    def __init__(self, pdf: FPDF) -> None:
        self.left_out: set[str] = set()
        self._pdf = pdf
        found = {path.name: path for folder in FOLDERS for path in Path(folder).rglob("*.tt[fc]")}
        self._files = {face: found[name] for face, names in FACES.items() for name in reversed(names) if name in found}

    def words(self, spans: Iterable[Span]) -> Iterator[Line]:
        for text, style in spans:
            for word in WORD.findall(unicodedata.normalize("NFC", text).translate(STAND_INS)):
                yield [Piece("\n", "", style, 0)] if word == "\n" else self._pieces(word, style)

    def wrap(self, spans: Iterable[Span], width: float) -> list[Line]:
        lines: list[Line] = [[]]
        for word in filter(None, self.words(spans)):
            if word[0].text == "\n":
                lines.append([])
                continue
            too_long = width_of(word) > width + 0.01
            for part in [self._pieces(c, piece.style) for piece in word for c in piece.text] if too_long else [word]:
                hangs = part[0].text.isspace() or (len(part[0].text) == 1 and part[0].text in CLOSERS)
                if lines[-1] and not hangs and width_of(lines[-1] + part) > width + 0.01:
                    lines.append([])
                lines[-1] += part
        return lines

    def draw(self, line: Line, x: float, baseline: float) -> None:
        pdf = self._pdf
        for (font, style), group in groupby(line, key=lambda piece: (piece.font, piece.style)):
            pieces = list(group)
            width = width_of(pieces)
            pdf.set_font(font, size=style.size)
            pdf.set_text_color(*style.colour)
            pdf.set_draw_color(*style.colour)
            pdf.set_line_width(style.size / 30)
            outlined = style.face == "bold" and font != "bold"  # Chinese fonts come with no bold
            with pdf.local_context(text_mode=TextMode.FILL_STROKE if outlined else TextMode.FILL):
                pdf.text(x, baseline, "".join(piece.text for piece in pieces))
            if style.struck:
                pdf.line(x, baseline - style.size * 0.3, x + width, baseline - style.size * 0.3)
            if style.link:
                pdf.link(x, baseline - style.size, width, style.size * 1.3, style.link)
            x += width

    def _pieces(self, word: str, style: Style) -> Line:
        pieces = []
        for font, characters in groupby(word, key=lambda character: self._font_for(character, style.face)):
            if font:
                self._pdf.set_font(font, size=style.size)
                text = "".join(characters)
                pieces.append(Piece(text, font, style, self._pdf.get_string_width(text)))
        return pieces

    def _font_for(self, character: str, face: str) -> str:
        """Empty for a symbol that no font has. A letter is never left out."""
        if unicodedata.bidirectional(character) in ("R", "AL"):
            raise Refusal("right-to-left scripts cannot be set")
        if unicodedata.category(character) in ("Cc", "Cf") or character == "\ufe0f":
            return ""
        for font in filter(self._files.__contains__, (face, "regular", "symbols", "chinese")):
            if font not in self._pdf.fonts:
                self._pdf.add_font(font, fname=self._files[font])
            if isinstance(loaded := self._pdf.fonts[font], TTFFont) and ord(character) in loaded.cmap:
                return font
        if character.isalnum():
            raise Refusal(NO_FONT.format(character=character))
        self.left_out.add(character)
        return ""
