"""Small helpers for text that people and programs hand us."""

import json
import re
import secrets
import unicodedata
from collections.abc import Callable, Collection, Container, Iterable
from textwrap import dedent
from typing import Any

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
CHINESE = "[\u4e00-\u9fff]"
UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003134f"
"""The characters of Chinese, Japanese and Korean, in which no space marks where a word ends."""
WORD = rf"[{UNSPACED}]|[^\W\d_{UNSPACED}]+"
"""One of those characters, or a run of other letters."""


def decode(data: bytes) -> str:
    """A file's text, however an editor saved it. Raises ValueError for what is not text."""
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    best = min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
    if best is None or "\0" in str(best):
        raise ValueError("it is not text in UTF-8, UTF-16, GBK or Windows-1252")
    return str(best)


def fold(text: str) -> str:
    """One spelling for letter case and for full-width forms."""
    return unicodedata.normalize("NFKC", text).casefold()


def shorten(text: str, limit: int) -> str:
    """One line of at most `limit` characters."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+|(?<=[。！？\n])", text)


def fenced(text: str) -> str:
    """A Markdown code block that the text cannot break out of."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def unfenced(source: str) -> str:
    """A file's text, from how a model writes one: perhaps indented, or in a Markdown code block."""
    text = re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff"))
    fence = re.fullmatch(r"(?s)\s*```\w*\n(.*?)\n?```\s*", text)
    return dedent(fence[1] if fence else text).strip() + "\n"


def json_in(answer: str) -> Any:
    """The JSON in a model's answer, whatever words or fences stand around it. Raises ValueError."""
    start = re.search(r'\{\s*"|\[\s*\{', answer)
    try:
        value = json.JSONDecoder(strict=False).raw_decode(answer, start.start() if start else 0)[0]
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()  # NaN and half an emoji cannot be stored
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    return value


def nearest(word: str, known: Iterable[str], closeness: float = 0.6) -> str | None:
    """The known spelling that `word` most likely stands for."""
    from difflib import get_close_matches

    spellings = {name.lower(): name for name in known}
    matches = get_close_matches(word.lower(), spellings, n=1, cutoff=closeness)
    return spellings[matches[0]] if matches else None


def suggest(name: str, known: Collection[str]) -> str:
    guess = nearest(name, known)
    return f"Did you mean {guess!r}?" if guess else f"There are: {', '.join(known) or 'none'}."


def count_tokens(text: str) -> int:
    """A cautious estimate for any tokenizer: a token for each Chinese character, or each three letters."""
    return len(text.encode()) // 3 + 1


def cut_to_tokens(text: str, tokens: int) -> str:
    """The start of a text, ending with a line break if there is one in its second half."""
    head = text.encode()[: max(tokens, 0) * 3].decode(errors="ignore")
    line_end = head.rfind("\n")
    return head[: line_end + 1] if head != text and line_end > len(head) // 2 else head


def rewritten(value: Any, rewrite: Callable[[str], str], spared: Container[str] = ()) -> Any:
    """A JSON value with its strings rewritten, but for those under `spared` keys. A number that would change is 0."""
    if isinstance(value, dict):
        return {key: item if key in spared else rewritten(item, rewrite, spared) for key, item in value.items()}
    if isinstance(value, list):
        return [rewritten(item, rewrite, spared) for item in value]
    if type(value) in (int, float):
        written = str(value).removesuffix(".0")
        return value if rewrite(written) == written else 0
    return rewrite(value) if isinstance(value, str) else value


def new_code(length: int = 6) -> str:
    """Characters to read and type on a phone, with none that look alike."""
    return "".join(secrets.choice("ABCDEFGHJKMNPQRSTUVWXYZ23456789") for _ in range(length))
