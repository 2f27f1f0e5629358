"""The text of a Word document, with tracked changes accepted."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from office.media.child.tables import FROM_ABOVE, FROM_LEFT, MAX_COLUMNS, table

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
BODY = r"word/(document\d*|footnotes|endnotes)\.xml"
MARKS = {f"{WORD}tab": "\t", f"{WORD}br": "\n", f"{WORD}cr": "\n", f"{WORD}noBreakHyphen": "-"}
SHAPES = {"num": "({})", "den": "/({})", "sup": "^({})", "sub": "_({})", "lim": "_({})", "deg": "[{}]"}
SHAPES |= {"rad": "√({})", "mr": "[{}]", "fName": "{} "}
"""The parts of an equation. Run together, a half would read 12."""
SYMBOLS = {
    "Wingdings": {"FE": "☑", "FD": "☒", "78": "☒", "A8": "☐", "6F": "☐", "71": "☐", "FC": "✓", "FB": "✗"},
    "Wingdings 2": {"52": "☑", "53": "☒", "54": "☒", "A3": "☐", "50": "✓", "4F": "✗"},
}


def pieces(archive: ZipFile) -> Iterator[str]:
    def parts(pattern: str) -> Iterator[Element]:
        return (fromstring(archive.read(name)) for name in sorted(archive.namelist()) if re.fullmatch(pattern, name))

    for part in parts(BODY):
        yield from _blocks(part)
    for kind in ("header", "footer"):
        texts = dict.fromkeys("".join(_blocks(part)) for part in parts(rf"word/{kind}\d*\.xml"))
        yield from (f"[Page {kind}] {text}" for text in texts if text)
    for comments in parts(r"word/comments\.xml"):
        for comment in comments:
            if text := "".join(_blocks(comment)):
                yield f"[Comment {comment.get(f'{WORD}id')}] {comment.get(f'{WORD}author', '')}: {text}"


def _blocks(parent: Element) -> Iterator[str]:
    for item in parent:
        if item.tag == f"{WORD}tbl":
            yield from table(map(_row, _within(item, "tr")))
        elif item.tag != f"{WORD}p":
            yield from _blocks(item)
        elif text := _inline(item).strip():
            text = text.replace("\2\1", "").replace("\1", "^").replace("\2", "")
            text = text.replace("\3\3", "").replace("\3", "~~")
            heading = re.fullmatch(r"(?:heading ?)?([1-6])", _setting(item, "pPr/pStyle") or "", re.I)
            listed = _setting(item, "pPr/numPr") is not None
            yield f"{'#' * int(heading[1]) + ' ' if heading else '- ' if listed else ''}{text}\n"


def _within(parent: Element, name: str) -> Iterator[Element]:
    """Its rows or its cells, also those that a content control wraps."""
    for item in parent:
        yield from [item] if item.tag == WORD + name else _within(item, name)


def _row(row: Element) -> list[str]:
    def count(item: Element, path: str) -> int:
        return min(int(number), MAX_COLUMNS) if (number := _setting(item, path) or "").isdecimal() else 0

    texts, cells = [""] * count(row, "trPr/gridBefore"), list(_within(row, "tc"))
    for cell in cells:
        text = " ".join(_blocks(cell)) or FROM_ABOVE * (_setting(cell, "tcPr/vMerge") in ("", "continue"))
        texts += [text, *[FROM_LEFT if text and len(cells) > 1 else ""] * (count(cell, "tcPr/gridSpan") - 1)]
    return texts


def _inline(item: Element) -> str:
    """Without what tracked changes removed, and without the second copy that Word keeps of a text box.

    Word splits words into runs, so raised and struck runs get control characters, for `_blocks` to join them by.
    """
    name = item.tag.rpartition("}")[2]
    if name in ("pPr", "del", "moveFrom", "Fallback"):
        return ""
    if item.tag in (f"{WORD}t", f"{MATH}t"):
        return item.text or ""
    if item.tag.startswith(MATH):
        return _equation(item, name)
    if name == "sym":
        return SYMBOLS.get(item.get(f"{WORD}font", ""), {}).get(item.get(f"{WORD}char", "")[-2:].upper(), "[symbol]")
    if name == "checkBox":
        return "☑" if _is_on(item, "default" if _setting(item, "checked") is None else "checked") else "☐"
    if name == "commentReference":
        return f"[Comment {item.get(f'{WORD}id')}]"
    text = MARKS.get(item.tag, "") + "".join(map(_inline, item))
    if name == "r" and text.strip():
        text = f"\1{text}\2" if _setting(item, "rPr/vertAlign") == "superscript" else text
        text = f"\3{text}\3" if _is_on(item, "rPr/strike") or _is_on(item, "rPr/dstrike") else text
    return text + "\n" * (item.tag == f"{WORD}p")


def _equation(item: Element, name: str) -> str:
    def sign(key: str, usual: str) -> str:
        found = item.find(f"{MATH}{name}Pr/{MATH}{key}")
        return usual if found is None else found.get(f"{MATH}val", "")

    parts = list(filter(None, map(_inline, item)))
    if name == "d":
        return sign("begChr", "(") + sign("sepChr", "|").join(parts) + sign("endChr", ")")
    text = ("; " if name in ("mr", "eqArr", "oMathPara") else "").join(parts)
    return sign("chr", "∫") + text if name == "nary" else text and SHAPES.get(name, "{}").format(text)


def _setting(item: Element, path: str) -> str | None:
    """Empty if it is there with no value."""
    for name in path.split("/"):
        if (found := item.find(WORD + name)) is None:
            return None
        item = found
    return item.get(f"{WORD}val", "")


def _is_on(item: Element, path: str) -> bool:
    return _setting(item, path) in ("", "1", "true", "on")
