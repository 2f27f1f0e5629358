"""Markdown as a tree that the page builds node by node, so that nobody's text is ever parsed as HTML."""

from __future__ import annotations

from typing import TYPE_CHECKING

from office.core.markdown import as_typed

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

Tree = list[object]
"""Each entry is a text, or `[tag, attributes, *entries]`."""

MAX_DEPTH = 40


def to_tree(markdown: str) -> Tree:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    try:
        return _children(SyntaxTreeNode(MarkdownIt("js-default", {"html": False}).use(as_typed).parse(markdown)), 0)
    except RecursionError:
        return [["p", {}, markdown]]


def _children(node: SyntaxTreeNode, depth: int) -> Tree:
    if depth > MAX_DEPTH:
        raise RecursionError
    return [entry for child in node.children for entry in _entries(child, depth + 1)]


def _entries(node: SyntaxTreeNode, depth: int) -> Tree:
    inner = _children(node, depth)
    match node.type:
        case "text" | "text_special":
            return [node.content]
        case "inline":
            return inner
        case "softbreak" | "hardbreak":
            return [["br", {}]]
        case "code_inline":
            return [["code", {}, node.content]]
        case "fence" | "code_block":
            return [["pre", {}, node.content.removesuffix("\n")]]
        case "link" | "image":  # a picture that loaded by itself could carry a secret out in its address
            address = str(node.attrs.get("href") or node.attrs.get("src") or "")
            is_web = address.lower().startswith(("https://", "http://", "mailto:"))
            return [["a", {"href": address}, *(inner or [address])]] if is_web else inner
        case "ordered_list":
            return [["ol", {"start": node.attrs.get("start", 1)}, *inner]]
        case "th" | "td":
            return [[node.tag, {"class": str(node.attrs.get("style", "")).removeprefix("text-align:")}, *inner]]
    return inner if node.hidden else [[node.tag, {}, *inner]]
