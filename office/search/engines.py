"""The search engines: what each is asked, and how its answer becomes hits."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from office.core.text import shorten
from office.search.services import Call, ServiceError, refusal

FILLER = (
    r"(?ia)(?<![\w:/.-])(?:an?|and|or|not|the|for|on|in|of|to|with|is|are|what|which|find|best|top|popular"
    r"|latest|github|repos?|repositor(?:y|ies)|open[- ]source|projects?|hugging ?face|hf|models?)(?![\w:/.-])"
    r"|开源|项目|仓库|模型|[?？，]"
)
"""GitHub wants every word to match, and Hugging Face matches only names, so both get keywords and not a sentence."""


@dataclass(frozen=True)
class Hit:
    title: str
    url: str
    snippet: str
    date: str


def tavily(call: Call, query: str, count: int) -> list[Hit]:
    reply = call("/search", json={"query": query, "max_results": count})
    return [_hit(item, "title", "url", item.get("content"), "published_date") for item in reply["results"] or []]


def bocha(call: Call, query: str, count: int) -> list[Hit]:
    reply = call("/v1/web-search", json={"query": query, "count": count, "summary": True, "freshness": "noLimit"})
    if (status := int(reply["code"])) != 200:
        raise refusal("bocha", status, reply.get("msg") or reply.get("message") or "")
    items = ((reply.get("data") or {}).get("webPages") or {}).get("value") or []
    return [_hit(item, "name", "url", item.get("summary") or item.get("snippet"), "datePublished") for item in items]


def brave(call: Call, query: str, count: int) -> list[Hit]:
    asked = {"q": " ".join(query.split()[:50]), "count": count, "text_decorations": "false"}
    items = (call("/res/v1/web/search", params=asked).get("web") or {}).get("results") or []
    return [_hit(item, "title", "url", _without_tags(item.get("description") or ""), "page_age") for item in items]


def searxng(call: Call, query: str, count: int) -> list[Hit]:
    reply = call("/search", params={"q": query, "format": "json"})
    if not reply["results"] and reply.get("unresponsive_engines"):
        raise ServiceError("SearXNG got no answer from the engines behind it.")
    return [_hit(item, "title", "url", item.get("content"), "publishedDate") for item in reply["results"][:count]]


def github(call: Call, query: str, count: int) -> list[Hit]:
    reply = call("/search/repositories", params={"q": _keywords(query)[:256], "per_page": count})
    return [
        _hit(
            item,
            "full_name",
            "html_url",
            _facts(item, "description", "language", stars="stargazers_count"),
            "pushed_at",
        )
        for item in reply["items"]
    ]


def huggingface(call: Call, query: str, count: int) -> list[Hit]:
    items = call("/api/models", params={"search": _keywords(query), "sort": "downloads", "limit": count})
    items = [item | {"url": f"https://huggingface.co/{item['id']}"} for item in items]
    return [
        _hit(item, "id", "url", _facts(item, "pipeline_tag", downloads="downloads", likes="likes"), "createdAt")
        for item in items
    ]


ENGINES: dict[str, Callable[[Call, str, int], list[Hit]]] = {
    engine.__name__: engine for engine in (tavily, bocha, brave, searxng, github, huggingface)
}


def _hit(item: dict[str, Any], title: str, url: str, snippet: str | None, date: str) -> Hit:
    """`title`, `url` and `date` name the item's fields, any of which may be missing."""
    day = re.match(r"\d{4}-\d\d-\d\d", item.get(date) or "")
    return Hit(
        shorten(html.unescape(item.get(title) or ""), 150),
        (item.get(url) or "").strip(),
        shorten(snippet or "", 1000),
        day[0] if day else "",
    )


def _facts(item: dict[str, Any], *texts: str, **counts: str) -> str:
    figures = [f"{item[key]:,} {noun}" for noun, key in counts.items() if item.get(key)]
    return " · ".join([*figures, *(item[key] for key in texts if item.get(key))])


def _keywords(query: str) -> str:
    return " ".join(re.sub(FILLER, " ", query).split()) or query


def _without_tags(text: str) -> str:
    return html.unescape(re.sub(r"</?\w[^<>]*>", "", text))
