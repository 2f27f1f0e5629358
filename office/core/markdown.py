"""Markdown as people and models type it, for chat apps, the console, pages and PDFs alike."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

NEVER_MARKUP = r"""(?x)
    ://(?:(?!\*\*)[^\s`\\<>\[\]\x80-\U0010ffff])*[A-Za-z0-9/]                # an address, less the marks after it
  | (?: (?<=\b[A-Za-z]:)\\(?!\\) | (?<=\B\.)\\(?=_)                          # a Windows path: C:\a, .\_a,
      | \\(?=[^\W_] | __ | \*?\.\w | \*\*\\ | \\[\w.-]+\\[^\W_])             # a\b, a\__b, a\*.b, a\**\b or \\a\b,
    ) (?:[\w\\.$~%()&@\#+-] | \*+(?=\\) | [ ](?=(?:\w+[ ])?[\w()]+\\))*      # and the rest of it
  | (?<=[A-Za-z0-9)\]%]) (?:\*(?=[A-Za-z(]) | \*\*?(?=-?\d))                 # a*b, 2*3, x**2
  | (?<=[^*][/\\])\*(?!\*) | \*\.\*(?!\*) | \*(?:[\w-]+\*)?\.\b | \*_(?=\w)  # a/*, *.*, *.py, *a*.py, *_a
  | (?<=/)\*\*(?=/) | \*\*/(?:[\w.-]+/\*\*|(?=\*[^*]))                       # a/**/b, **/a/**, **/*
  | __[a-z0-9_]{1,40}__ | _\w{0,40}_(?=[./\\-]\w)                            # __init__, _a_.txt
"""
NEVER_OPENS = r"""(?x)
    (?<=[^\W_])\*(?!\* | \w+\*(?:[，。！？；：\n]|$))                              # 长*宽, but not 很*好*。
  | (?<=[./=])(?<!\*/)\*(?!\*) | \*(?=[/\\])                                 # .*a, */a
  | (?<=[!-~])\*(?=[!-)+-/:-@]) | (?<=/)\*\*(?=[,.;)])                       # count(*), a/**
  | (?<=[A-Za-z0-9)])\*\*(?=[A-Za-z(])(?![A-Za-z]{2,}\*\*)                   # a**b, but not pho**to**graph
  | (?<=[/.=-])_+                                                            # a/_b
"""
"""These are markup only where they close emphasis."""


def as_typed(parser: "MarkdownIt") -> None:
    """A plugin for markdown-it."""
    parser.disable("reference")  # one that nothing uses, such as a footnote's source, would vanish
    parser.inline.ruler.before("escape", "not_markup", _not_markup)
    parser.inline.ruler.before("emphasis", "chinese_bold", _chinese_bold)


def _not_markup(state: "StateInline", silent: bool) -> bool:
    """CommonMark would take characters out of arithmetic, addresses and paths. In doubt they stay."""
    where = state.src, state.pos, state.posMax
    found = re.compile(NEVER_MARKUP).match(*where)
    if not found and (marks := re.compile(NEVER_OPENS).match(*where)) and not _is_open(state, marks[0]):
        found = marks if "_" in marks[0] or state.scanDelims(state.pos, True).can_open else None
    if silent or not found:
        return False
    state.push("text", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _is_open(state: "StateInline", marks: str) -> bool:
    """Whether the same marks have opened emphasis, and none has closed it yet."""
    same = [each for each in state.delimiters if chr(each.marker) * each.length == marks]
    opened = False
    for run in same[:: len(marks)]:
        opened = not run.close if opened else run.open
    return opened


def _chinese_bold(state: "StateInline", silent: bool) -> bool:
    """CommonMark wants a space beside bold that starts or ends in punctuation, and Chinese has no spaces."""
    bold = re.compile(r"\*\*([^\s*`\[\\][^*`\[\\\n]*)(?<=\S)\*\*(?!\*)").match(state.src, state.pos, state.posMax)
    if silent or not bold or not re.search("[\u2018-\u201d\u3001-\u303f\uff01-\uff20]", bold[1][0] + bold[1][-1]):
        return False
    if _is_open(state, "**"):
        return False
    state.push("strong_open", "strong", 1)
    state.push("text", "", 0).content = bold[1]
    state.push("strong_close", "strong", -1)
    state.pos = bold.end()
    return True
