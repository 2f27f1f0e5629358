"""Markdown checklists, as people type them."""

import re

OPEN = r"\[[^\S\n]{0,3}\]|【[^\S\n]{0,3}】|［[^\S\n]{0,3}］|☐"
TICKED = r"[\[【［][xX✓✔√][\]】］]|[☑☒]"
BULLET = r"[^\S\n]*+(?:[-*+•]|\d+[.)、])?[^\S\n]*+"
COMMENT, CODE = r"(?s:<!--.*?-->)", r"(?s:```.*?```)"


def open_items(text: str) -> list[str]:
    """Unticked boxes, with the lines indented under them. Comments and code hold only examples."""
    prose = re.sub(f"{COMMENT}|{CODE}", "", "\n".join(text.splitlines()))
    return [item.strip() for item in re.findall(_item(OPEN), prose)]


def without_finished(text: str) -> str:
    """All but ticked items and examples: a heading, a list or code beside an open item may be part of it."""
    rest = re.sub(COMMENT, "", "\n".join(text.splitlines()))
    # Code with a box in it is an example, unless it is indented under an item.
    rest = re.sub(
        f"([ \t]?){CODE}", lambda code: code[0] if code[1] or not re.search(_item(OPEN), code[0]) else "", rest
    )
    return re.sub(r"\n{3,}", "\n\n", re.sub(_item(TICKED), "", rest)).strip()


def is_only_ticked(before: str, after: str) -> bool:
    old, new = (re.split(f"({OPEN}|{TICKED})", "\n".join(text.strip().splitlines())) for text in (before, after))
    changes = [(was, now) for was, now in zip(old, new, strict=False) if was != now]
    ticks = all(re.fullmatch(OPEN, was) and re.fullmatch(TICKED, now) for was, now in changes)
    return len(old) == len(new) and bool(changes) and ticks


def _item(box: str) -> str:
    return rf"(?m)^{BULLET}(?:{box})[^\S\n]*\S.*(?:\n(?!{BULLET}(?:{OPEN}|{TICKED}))[ \t]+\S.*)*"
