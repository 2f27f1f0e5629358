"""Markdown as people and models type it, for chat apps, the console, pages and PDFs alike."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline

NEVER_MARKUP = r"""(?x)
    ://(?:(?!\*\*)[^\s`\\<>\[\]\x80-\U0010ffff])*[A-Za-z0-9/]                # an address, less the marks after it
  | (?: (?<=\b[A-Za-z]:)\\(?!\\) | (?<=\B\.)\\(?=_)                          # a Windows path: C:\a, .\_a,
      | \\(?=[^\W_] | __ | \*?\.\w | \*\*\\ | \\[\w.-]+\\[^\W_])             # a\b, a\__b, a\*.b, a\**\b or \\a\b,
    ) (?:[\w\\.$~%()&@\#+-] | \*+(?=\\) | [ ](?=(?:\w+[ ])?[\w()]+\\))*      # and the rest of it
  | (?<=[A-Za-z0-9)\]%]) (?:\*(?=[A-Za-z(]) | \*\*?(?=-?\d))                 # a*b, 2*3, x**2
  | (?<=[A-Za-z0-9])\*{3,}(?=[A-Za-z0-9@]) | (?<=\w)\*{4,}(?=\w)             # masks: 07***123, a***@b,
  | \*{4} | \*{3}(?=\d[^*]*\*{3}\d)                                          # ****1234, ***12 or ***34
  | (?<=[^*][/\\])\*(?!\*) | \*\.\*(?!\*) | \*(?:[\w-]+\*)?\.\b | \*_(?=\w)  # a/*, *.*, *.py, *a*.py, *_a
  | (?<=/)\*\*(?=/) | \*\*/(?:[\w.-]+/\*\*|(?=\*[^*]))                       # a/**/b, **/a/**, **/*
  | __[a-z0-9_]{1,40}__ | _\w{0,40}_(?=[./\\-]\w)                            # __init__, _a_.txt
"""
NEVER_OPENS = r"""(?x)
    (?<=[^\W_])\*(?!\* | \w+\*(?:[，。！？；：\n]|$))                              # 长*宽, but not 很*好*。
  | (?<=[./=])(?<!\*/)\*(?!\*) | \*(?=[/\\])                                 # .*a, */a
  | (?<=[!-~])\*(?=[!-)+-/:-@]) | (?<=/)\*\*(?=[,.;)])                       # count(*), a/**
  | (?<=[A-Za-z0-9)])\*\*(?=[A-Za-z(])(?![A-Za-z]{2,}\*\*)                   # a**b, but not pho**to**graph
  | (?<=\*{4})(?!\*\*\w+\*\*(?!\*))\*+                                       # the rest of a long mask
  | (?<=[/.=-])_+                                                            # a/_b
"""
"""These are markup only where they close emphasis."""
MASKED_NAME = r"\*\*(?:[，。、；：！？）”」』】》][^*]|（[^*]*\w\*\*（)"
"""The stars of 王**，李** and of 王**（男）、李**（女）."""
MORE_THAN = r">=? ?[$€£¥￥]?\d(?!\d*(?:[.)] |:\d\d|[、年月]|[/-]\d+[/-]))"
SIGN = rf"# of |{MORE_THAN}(?!.*\n *(?!{MORE_THAN})>)"
"""The start of a line where # is "number" or > is "more than", unless a quotation goes on below it."""


def as_typed(parser: "MarkdownIt") -> None:
    """A plugin for markdown-it."""
    from markdown_it import rules_block

    parser.disable("reference")  # one that nothing uses, such as a footnote's source, would vanish
    for rule, more in ((rules_block.heading, []), (rules_block.blockquote, ["list"])):
        parser.block.ruler.at(rule.__name__, partial(_unless_sign, rule), {"alt": ["paragraph", "blockquote", *more]})
    parser.core.ruler.after("block", "wide_tables", _widen_tables)
    parser.core.ruler.before("inline", "signs", _keep_signs)
    parser.inline.ruler.before("escape", "not_markup", _not_markup)
    parser.inline.ruler.before("emphasis", "chinese_bold", _chinese_bold)


def extra_cells(table: list[str]) -> int:
    """How many cells the longest of a table's lines has beyond its headings."""
    counts = [len(re.split(r"(?<!\\)\|", re.sub(r"^[\s>]*\||(?<!\\)\|\s*$", "", line))) for line in table[1:]]
    return max(counts) - counts[0]


def _unless_sign(rule: Callable[..., bool], state: "StateBlock", line: int, end: int, silent: bool) -> bool:
    is_sign = re.compile(SIGN).match(state.src, state.bMarks[line] + state.tShift[line])
    return (not is_sign or state.parentType == "table") and rule(state, line, end, silent)


def _widen_tables(state: "StateCore") -> None:
    """The parser drops cells that have no heading, so they get empty ones."""
    lines = state.src.split("\n")
    for start, end in (token.map for token in state.tokens if token.type == "table_open" and token.map):
        if extra := extra_cells(lines[start:end]):
            for at, cell in ((start, " |"), (start + 1, "-|")):
                lines[at] = re.sub(r"(?<!\\)\|$", "", lines[at].rstrip()) + " |" + cell * extra
    if (widened := "\n".join(lines)) != state.src:
        state.tokens.clear()
        state.md.block.parse(widened, state.md, state.env, state.tokens)


def _keep_signs(state: "StateCore") -> None:
    """In a list that mixes + and -, the one before a figure is a sign. It joins the text, and the item is `signed`."""
    tokens = state.tokens
    lists: list[list[int]] = []
    latest: dict[int, list[int]] = {}
    for at, token in enumerate(tokens):
        # To the parser, each change of bullet starts another list.
        if token.type == "bullet_list_open" and not (at and tokens[at - 1].type == "bullet_list_close"):
            lists.append([])
            latest[token.level + 1] = lists[-1]
        elif token.type == "list_item_open" and token.markup in ("+", "-"):
            latest[token.level].append(at)
    for at in (at for items in lists if len({tokens[item].markup for item in items}) > 1 for at in items):
        item, block, text = tokens[at : at + 3]
        if block.type == "paragraph_open" and re.match(r"\**[$€£¥￥]? ?\.?\d", text.content):
            item.meta["signed"], text.content = True, f"{item.markup} {text.content}"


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
    pattern = r"\*\*([^\s*`\[\\][^*`\[\\\n]*)(?<=\S)\*\*(?=\*{3}|(?!\*))"  # a mask may follow
    bold = re.compile(pattern).match(state.src, state.pos, state.posMax)
    if silent or not bold or not re.search("[\u2018-\u201d\u3001-\u303f\uff01-\uff20]", bold[1][0] + bold[1][-1]):
        return False
    if _is_open(state, "**") or re.compile(MASKED_NAME).match(state.src, state.pos):
        return False
    state.push("strong_open", "strong", 1)
    state.push("text", "", 0).content = bold[1]
    state.push("strong_close", "strong", -1)
    state.pos = bold.end()
    return True
