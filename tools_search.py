"""Tools that look things up: the web, one page of it, places nearby and the weather."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from threading import Event
from typing import Annotated
from urllib.parse import parse_qsl, urlsplit

from office.chat.journal import to_message
from office.chat.nudges import Rule
from office.chat.turn import Turn
from office.core.clock import DAY, MINUTE
from office.core.datum import Point
from office.core.health import Finding
from office.core.text import CHINESE, cut_to_tokens, shorten
from office.core.words import Language, Phrase
from office.daemon import Office
from office.media.documents import page_text
from office.search import public, weather
from office.search.engines import ENGINES, Hit
from office.search.maps import Amap, Map, OpenStreetMap, Place
from office.search.services import SERVICES, ServiceError, Services
from office.search.settings import SearchSettings
from office.toolkit.profiles import USUAL, Profile
from office.toolkit.tool import Result, ToolError, tool
from office.web.deadlines import begin

SPOKEN_TOO: tuple[Profile, ...] = (*USUAL, "voice")
WEB_ENGINES = ("tavily", "brave", "searxng", "bocha")
SPECIALISTS = {
    "github": r"(?ia)\bgithub\b|\brepos?\b|\brepositor|open[- ]source|开源|代码仓库",
    "huggingface": r"(?ia)hugging ?face|\b(?:gguf|safetensors|lora)\b|model weights|模型权重",
}
HERE = r"(?i)|here|near ?me|nearby|(?:my |current )+location|这里|这儿|附近|当前位置|我的位置"
SEND_ONE = "Send the best one with send_location, copying its latitude and longitude."

READY = Phrase("Web search asks {engines}.", "网页搜索使用 {engines}。")
KEYLESS = Phrase(" Tavily has no key, so its rate limit is low.", " Tavily 未配置密钥，调用频率受限。")
NO_ENGINE = Phrase("No web search engine is switched on.", "没有启用任何网页搜索引擎。")
ADD_ENGINE = Phrase("Set search.tavily.api_key, or another engine's.", "请配置 search.tavily.api_key 或其他引擎。")


def plug(office: Office, settings: SearchSettings) -> None:
    services = Services(settings, office.http, office.clock)
    office.toolbox.provide(services, Reader(office, settings))
    office.toolbox.add(web_search, read_url)
    if services.has("amap") or services.has("nominatim"):
        office.toolbox.provide(Atlas(services))
    office.toolbox.add(search_nearby)
    if services.has("open_meteo"):
        office.toolbox.add(get_weather)
    office.checks.append(partial(_check, services))
    office.nudges.rules += NUDGES


def _check(services: Services, language: Language) -> Iterator[Finding]:
    if engines := _web_engines(services, ""):
        keyless = KEYLESS(language) if engines == ["tavily"] and not services.account("tavily").api_key else ""
        yield Finding("search", "ok", READY(language, engines=_labels(engines)) + keyless)
    else:
        yield Finding("search", "warning", NO_ENGINE(language), ADD_ENGINE(language))


@tool(everyday=True, profiles=SPOKEN_TOO)
def web_search(
    turn: Turn,
    services: Services,
    query: str,
    source: Annotated[str, "auto, github or huggingface"] = "auto",
    count: int = 5,
) -> Result:
    """Search the web for news and facts."""
    query, count = shorten(query, 400), min(max(count, 1), 20)
    if not query:
        raise ToolError("query is empty. Give a few keywords.")
    first, spare = _route(services, query, source)
    answers, failures = _ask(services, first, query, count, turn.cancel)
    if spare and not any(answers.get(name) for name in WEB_ENGINES):
        answers_too, failures_too = _ask(services, spare, query, count, turn.cancel)
        answers, failures = answers | answers_too, failures + failures_too
    if not answers:
        raise ToolError(f"The search failed. {' '.join(failures)} Tell the user.")
    hits = _merged(answers)[:count]
    snippet_tokens = min(max(turn.room // max(len(hits), 1) - 110, 20), 200)
    lines = [_hit_lines(number, hit, engines, snippet_tokens) for number, (hit, engines) in enumerate(hits, 1)]
    lines = lines or [f"No results from {_labels(list(answers))}. Try fewer or other words."]
    return Result("\n".join([*(f"[{failure}]" for failure in failures), *lines]), outside_text=bool(hits or failures))


def _route(services: Services, query: str, source: str) -> tuple[list[str], list[str]]:
    """The engines to ask at once, and those to ask if no web engine finds anything. A made-up source means auto."""
    source, ready = re.sub(r"[^a-z]", "", source.lower()), list(filter(services.has, ENGINES))
    web, at_once = _web_engines(services, query), services.settings.engines_at_once
    special = [name for name, signs in SPECIALISTS.items() if name in ready and re.search(signs, query)]
    if source in ready or (source == "all" and ready):
        return ready if source == "all" else [source], []
    if not special + web:
        raise ToolError("No web search engine is switched on. Tell the user.")
    return special + web[:at_once], web[at_once:]


def _web_engines(services: Services, query: str) -> list[str]:
    """Best first: Bocha for Chinese, and whatever the operator set up before Tavily's keyless trial."""
    chinese = re.search(CHINESE, query)
    keyless = not services.account("tavily").api_key
    ready = filter(services.has, WEB_ENGINES)
    return sorted(ready, key=lambda name: (not (chinese and name == "bocha"), keyless and name == "tavily"))


def _ask(
    services: Services, engines: list[str], query: str, count: int, cancel: Event
) -> tuple[dict[str, list[Hit]], list[str]]:
    """The hits of each engine that answered, and what went wrong with the others."""

    def search(name: str) -> list[Hit]:
        with services.using(name, cancel) as call:
            hits = [replace(hit, url=hit.url.strip().replace(" ", "%20")) for hit in ENGINES[name](call, query, count)]
            return [hit for hit in hits if re.fullmatch(r"https?://\S{1,1000}", hit.url)]

    answers, failures = {}, []
    for name, errand in [(name, begin(partial(search, name))) for name in engines]:
        try:
            answers[name] = errand.result()
        except ServiceError as error:
            failures.append(str(error))
    return answers, failures


def _merged(answers: dict[str, list[Hit]]) -> list[tuple[Hit, list[str]]]:
    """The engines take turns, and what several of them found comes first."""
    merged: dict[object, tuple[Hit, list[str]]] = {}
    for rank in zip_longest(*answers.values()):
        for engine, hit in zip(answers, rank, strict=True):
            if hit:
                kept, engines = merged.get(key := _identity(hit.url), (hit, []))
                snippet = max(kept.snippet, hit.snippet, key=len)
                kept = replace(kept, snippet=snippet, date=kept.date or hit.date)
                merged[key] = kept, list(dict.fromkeys([*engines, engine]))
    return sorted(merged.values(), key=lambda found: -len(found[1]))


def _identity(url: str) -> object:
    """What is the same in two spellings of one page's address."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    query = {pair for pair in parse_qsl(parts.query, True) if not re.match(r"utm_|spm$|[gf]b?clid$", pair[0])}
    route = parts.fragment.strip("!/") if parts.fragment.startswith(("/", "!")) else ""  # a page of a one-page app
    return re.sub(r"^(?:www|m)\.", "", parts.netloc.lower()), parts.path.rstrip("/"), frozenset(query), route


def _hit_lines(number: int, hit: Hit, engines: list[str], tokens: int) -> str:
    """The engines stand after the address. After the title, a small model takes them for part of a name."""
    about = "; ".join(filter(None, [hit.date, _labels(engines)]))
    snippet = cut_to_tokens(hit.snippet, tokens)
    return f"{number}. {hit.title}\n{hit.url} ({about})\n{snippet}{'' if snippet == hit.snippet else '…'}".rstrip()


def _labels(engines: list[str]) -> str:
    return ", ".join(SERVICES[name].label for name in engines)


class Reader:
    """Turns a URL into text, and keeps the last few for a while so that reading on needs no second download."""

    def __init__(self, office: Office, settings: SearchSettings, resolver: public.Resolver = public.system_resolver):
        self._office, self._settings, self._resolver = office, settings, resolver
        self._recent: deque[tuple[tuple[str, str], float, str]] = deque(maxlen=3)

    def text(self, turn: Turn, url: str, reading_on: bool) -> str:
        key, now = (turn.person.id, url), self._office.clock.monotonic()
        for other, fetched_at, text in reversed(list(self._recent)):
            if reading_on and other == key and now - fetched_at < 10 * MINUTE:
                return text
        allowed = self._settings.allow_hosts if turn.person.role == "owner" else []
        page = public.fetch(url, self._resolver, allowed, self._settings.timeout, turn.cancel)
        text = page_text(page.body, page.url, page.media_type, page.charset, turn.cancel, self._office.sandbox)
        self._recent.append((key, now, text))
        return text


@tool(everyday=True, profiles=SPOKEN_TOO)
def read_url(turn: Turn, reader: Reader, url: str, offset: int = 0) -> Result:
    """Read a web page or online PDF."""
    url, offset = url.strip().strip("<>"), max(offset, 0)
    text = reader.text(turn, url if "://" in url else f"https://{url}", reading_on=offset > 0)
    if not text.strip():
        raise ToolError("The page has no readable text. It may need a browser or a login. Try another source.")
    if offset >= len(text):
        raise ToolError(f"The page has only {len(text)} characters.")
    part = cut_to_tokens(text[offset:], turn.room - 40)
    end = offset + len(part)
    rest = f"\n[Characters {offset}-{end} of {len(text)}. For more: offset={end}]" if end < len(text) else ""
    return Result(part + rest, outside_text=True)


class Atlas:
    def __init__(self, services: Services) -> None:
        self._amap: list[Map] = [Amap(services)] if services.has("amap") else []
        self._osm: list[Map] = [OpenStreetMap(services)] if services.has("nominatim") else []

    def maps(self, china_first: bool) -> list[Map]:
        return self._amap + self._osm if china_first else self._osm + self._amap


@tool(profiles=SPOKEN_TOO, for_attachments=("location",))
def search_nearby(
    turn: Turn,
    office: Office,
    atlas: Atlas,
    keywords: Annotated[str, "Such as cafe or pharmacy"],
    location: Annotated[str, "An address, or latitude,longitude. Leave out for the location that the user shared"] = "",
    city: str = "",
    radius: Annotated[int, "Metres"] = 2000,
    count: int = 5,
) -> Result:
    """Find shops, food and other places near somewhere."""
    keywords, radius, count = shorten(keywords, 80), min(max(radius, 50), 50_000), min(max(count, 1), 20)
    if not keywords:
        raise ToolError("keywords is empty. Say what to look for, such as cafe.")
    location, city = shorten(location, 200), shorten(city, 80)
    pinned = _pinned(office, turn, location)
    name = city if re.fullmatch(HERE, location) else location
    if not pinned and not name:
        raise ToolError("location is needed. Ask the user where they are, or to share their location.")
    problems: list[str] = []
    outcome = ""
    for source in atlas.maps(pinned.point.in_china if pinned else bool(re.search(CHINESE, name + city))):
        try:
            if centre := pinned or source.locate(name, city, turn.cancel):
                places = source.around(centre.point, keywords, radius, turn.cancel)
                if lines := _nearest(centre, places, radius)[:count]:
                    heading = f"Near {shorten(centre.name, 100)}, from {source.credit}:"
                    return Result("\n".join([*problems, heading, *lines, SEND_ONE]), outside_text=True)
                outcome = f"Nothing was found within {radius} m. Try a larger radius or other keywords."
        except ServiceError as error:
            problems.append(str(error))
    if outcome:
        return Result("\n".join([*problems, outcome]))
    raise ToolError(" ".join(problems) or f"{name!r} was not found on the map. Add the city, or give an address.")


def _nearest(centre: Place, places: list[Place], radius: int) -> list[str]:
    lines = []
    for place in sorted(places, key=lambda place: centre.point.metres_to(place.point)):
        if (metres := centre.point.metres_to(place.point)) <= radius * 1.1:  # a large place's middle may lie outside
            about = shorten("; ".join(filter(None, [place.name, f"{metres:.0f} m", place.address, place.facts])), 300)
            lines.append(f"- {about}; latitude={place.point.latitude:.6f} longitude={place.point.longitude:.6f}")
    return lines


def _pinned(office: Office, turn: Turn, location: str) -> Place | None:
    """The point that `location` means, if it is not a name. Figures copied from a shared location keep its datum."""
    shared = _shared_locations(office, turn)
    if re.fullmatch(HERE, location):
        return next((place for _, place in shared), None)
    figures = re.fullmatch(r"\(?(-?\d+(?:\.\d+)?)\s*[,， ]\s*(-?\d+(?:\.\d+)?)\)?", location)
    if not figures:
        return None
    latitude, longitude = float(figures[1]), float(figures[2])
    if abs(latitude) > 90:  # Amap's order
        latitude, longitude = longitude, latitude
    if abs(latitude) > 90 or abs(longitude) > 180:
        raise ToolError(f"{location} is not on the map. Write latitude,longitude such as 52.52,13.40.")
    point = Point(latitude, longitude)
    return next((place for written, place in shared if written.metres_to(point) < 20), Place(location, point))


def _shared_locations(office: Office, turn: Turn) -> Iterator[tuple[Point, Place]]:
    """Those of the last day, newest first: the figures as the model saw them, and the place."""
    rows = office.store.all(
        "SELECT messages.* FROM turns JOIN messages ON messages.turn = turns.id WHERE session = ? AND time > ?"
        " AND source = 'person' AND attachments != '[]' ORDER BY messages.id DESC",
        *(turn.session, office.clock.now() - DAY),
    )
    for item in (item for row in rows for item in reversed(to_message(row).attachments)):
        if item.kind == "location" and None not in (item.details.get("latitude"), item.details.get("longitude")):
            written = Point(float(item.details["latitude"]), float(item.details["longitude"]))
            yield written, Place("the user's shared location", Point.of(*written, item.details.get("datum", "wgs84")))


@tool(profiles=SPOKEN_TOO)
def get_weather(
    turn: Turn,
    office: Office,
    services: Services,
    place: Annotated[str, "A town, such as Paris or Paris, Texas"],
    days: int = 3,
) -> str:
    """The weather now, and the forecast."""
    place = shorten(place, 100)
    found = _pinned(office, turn, place)
    if not found and re.fullmatch(HERE, place):
        raise ToolError("Ask the user which town they are in.")
    if not found and services.has("open_meteo_places"):
        found = weather.find_town(services, place, turn.cancel)
    if not found:
        raise ToolError(f"No town called {place!r} was found. Give the bare name of a town, in English or pinyin.")
    return weather.forecast(services, found, min(max(days, 1), 16), turn.cancel)


def _found_places_and_sent_none(turn: Turn, draft: str) -> bool:
    tools = {record.id: record.tool for record in turn.journal.records()}
    if "search_nearby" not in tools.values() or "send_location" in tools.values():
        return False
    results = (message for message in turn.journal.messages() if tools.get(message.call_id) == "search_nearby")
    return any(" latitude=" in result.text for result in results)


NUDGES = (Rule("places", _found_places_and_sent_none, f"You found places and sent none. {SEND_ONE}", "send_location"),)
