"""The search, map and weather services on one socket, each under its config name. Each is strict."""

import re
from collections import defaultdict, deque
from urllib.parse import parse_qs

from tests.fakes.server import Answer, FakeServer, json_answer

KEYS = {name: f"{name}-key-0123456789" for name in ("tavily", "bocha", "brave", "github", "huggingface", "amap")}
OPEN = ("tavily", "github", "huggingface", "open_meteo", "open_meteo_places")
"""Those that are on by default, and so must always be pointed here."""
ROUTES = {
    "tavily": ["POST /search"],
    "bocha": ["POST /v1/web-search"],
    "brave": ["GET /res/v1/web/search"],
    "searxng": ["GET /search"],
    "github": ["GET /search/repositories"],
    "huggingface": ["GET /api/models"],
    "amap": ["GET /v3/geocode/geo", "GET /v3/place/text", "GET /v3/place/around"],
    "nominatim": ["GET /search"],
    "overpass": ["POST /api/interpreter"],
    "open_meteo": ["GET /v1/forecast"],
    "open_meteo_places": ["GET /v1/search"],
}
OVERPASS_QUERY = r'\[out:json\]\[timeout:\d+\];nwr\(around:\d+,(-?[\d.]+),(-?[\d.]+)\)\["\w+"="\w+"\];out center (\d+);'
TOWNS = [
    {"name": "Paris", "latitude": 48.85341, "longitude": 2.3488, "country": "France", "country_code": "FR"},
    {"name": "Paris", "latitude": 33.66094, "longitude": -95.55551, "admin1": "Texas", "country_code": "US"},
    {"name": "北京", "latitude": 39.9075, "longitude": 116.39723, "country": "中国", "country_code": "CN"},
]
WEATHER = {
    "weather_code": (61, [3, 95, None]),
    "temperature_2m": (11.6, None),
    "apparent_temperature": (-0.2, None),
    "relative_humidity_2m": (80, None),
    "wind_speed_10m": (14.2, None),
    "temperature_2m_min": (None, [7.1, 8, None]),
    "temperature_2m_max": (None, [13.4, 15, None]),
    "precipitation_probability_max": (None, [20, 90, None]),
}


class FakeServices(FakeServer):
    def __init__(self):
        self.found = defaultdict(list)
        """By service: (title, url, snippet) for an engine, or items as the service writes them for a map."""
        self.script = defaultdict(deque)
        """By service: Answers to give first, or functions that return one."""
        self.requests = defaultdict(list)
        self.violations = []
        super().__init__()

    def config(self, *names, **more):
        """The config's `search`, with these services set up and the rest as they are by default."""
        section = {name: {"api_base": f"{self.url}/{name}"} for name in (*OPEN, *names)}
        for name in KEYS.keys() & names:
            section[name]["api_key"] = KEYS[name]
        return section | more

    def handle(self, request):
        _, name, path = request.path.split("/", 2)
        self.requests[name].append(request)
        try:
            assert f"{request.method} /{path}" in ROUTES[name], "no such route"
            assert request.headers["User-Agent"].startswith("xiaowang/"), "a library's default User-Agent"
            sent = f"{request.headers} {request.query} {request.body}"
            assert not any(key in sent for other, key in KEYS.items() if other != name), "another service's key"
            answer = getattr(self, f"_{name}")(request, self.found[name])
        except (AssertionError, LookupError, ValueError, TypeError) as error:
            self.violations.append(f"{name}: {error!r}")
            return json_answer({"error": repr(error)}, 400)
        if self.script[name]:
            answer = self.script[name].popleft()
            answer = answer() if callable(answer) else answer
        return answer if isinstance(answer, Answer) else json_answer(answer)

    def _tavily(self, request, found):
        body, key = request.json(), request.headers["Authorization"]
        keyless = request.headers["X-Tavily-Access-Mode"] == "keyless"
        assert not (key and keyless) and 0 < len(body["query"]) <= 400 and 0 < body["max_results"] <= 20
        if not keyless and key != f"Bearer {KEYS['tavily']}":
            return json_answer({"detail": {"error": "Unauthorized: missing or invalid API key."}}, 401)
        return {"results": [{"title": t, "url": u, "content": s} for t, u, s in found[: body["max_results"]]]}

    def _bocha(self, request, found):
        body = request.json()
        assert body["query"] and 1 <= body["count"] <= 50
        if request.headers["Authorization"] != f"Bearer {KEYS['bocha']}":
            return json_answer({"code": "401", "message": "Invalid API KEY"}, 401)
        day = "2026-10-19T08:00:00+08:00"
        pages = [{"name": t, "url": u, "snippet": s[:3], "summary": s, "datePublished": day} for t, u, s in found]
        return {"code": 200, "msg": None, "data": {"webPages": {"value": pages} if pages else None}}

    def _brave(self, request, found):
        query = request.query["q"]
        assert request.headers["Accept"] == "application/json" and int(request.query["count"]) <= 20
        assert len(query) <= 400 and len(query.split()) <= 50
        if request.headers["X-Subscription-Token"] != KEYS["brave"]:
            return json_answer({"error": {"detail": "The provided subscription token is invalid."}}, 422)
        results = [{"title": t, "url": u, "description": f"<strong>{s}</strong>"} for t, u, s in found]
        return {"type": "search"} | ({"web": {"results": results}} if results else {})

    def _searxng(self, request, found):
        assert request.query["q"] and request.query["format"] == "json"
        results = [{"title": t, "url": u, "content": s, "publishedDate": None} for t, u, s in found]
        return {"results": results, "unresponsive_engines": []}

    def _github(self, request, found):
        query = request.query["q"]
        assert len(query) <= 256 and len(re.findall(r"\b(?:AND|OR|NOT)\b", query)) <= 5
        if request.headers["Authorization"] not in (None, f"Bearer {KEYS['github']}"):
            return json_answer({"message": "Bad credentials"}, 401)
        more = {"stargazers_count": 1234, "language": None}
        return {"items": [{"full_name": t, "html_url": u, "description": s, **more} for t, u, s in found]}

    def _huggingface(self, request, found):
        assert request.query["search"] and request.query["sort"] in ("downloads", "likes", "trendingScore")
        if request.headers["Authorization"] not in (None, f"Bearer {KEYS['huggingface']}"):
            return json_answer({"error": "Invalid credentials in Authorization header"}, 401)
        return [{"id": t, "downloads": 5000, "likes": 0, "pipeline_tag": s} for t, _, s in found]

    def _amap(self, request, found):
        query, fine = request.query, {"status": "1", "info": "OK", "infocode": "10000"}
        if query.get("key") != KEYS["amap"]:
            return {"status": "0", "info": "INVALID_USER_KEY", "infocode": "10001"}
        if request.path.endswith("/geo"):
            known = [item for item in self.found["amap addresses"] if query["address"] in item["formatted_address"]]
            return fine | {"geocodes": known} if known else {"status": "0", "info": "ENGINE_RESPONSE_DATA_ERROR"}
        if request.path.endswith("/text"):
            return fine | {"pois": [item for item in found if query["keywords"] in item["name"]]}
        longitude, latitude = re.fullmatch(r"(-?\d+\.\d{1,6}),(-?\d+\.\d{1,6})", query["location"]).groups()
        assert abs(float(latitude)) <= 90 and abs(float(longitude)) <= 180, "longitude comes first"
        assert int(query["radius"]) <= 50000 and int(query["offset"]) <= 25
        return fine | {"pois": found}

    def _nominatim(self, request, found):
        assert request.query["format"] == "jsonv2" and int(request.query["limit"]) <= 40
        assert "bounded" not in request.query or len(request.query["viewbox"].split(",")) == 4
        return [item for item in found if request.query["q"].split(",")[0].lower() in item["display_name"].lower()]

    def _overpass(self, request, found):
        [query] = parse_qs(request.body.decode())["data"]
        match = re.fullmatch(OVERPASS_QUERY, query)
        assert match and abs(float(match[1])) <= 90, query
        return {"elements": found[: int(match[3])]}

    def _open_meteo_places(self, request, found):
        towns = [town for town in found or TOWNS if town["name"].lower() == request.query["name"].lower()]
        return {"generationtime_ms": 0.4} | ({"results": towns} if towns else {})

    def _open_meteo(self, request, found):
        query, days = request.query, int(request.query["forecast_days"])
        assert abs(float(query["latitude"])) <= 90 and abs(float(query["longitude"])) <= 180
        assert 0 < days <= 16 and query["timezone"] == "auto"
        degrees = "°F" if query.get("temperature_unit") == "fahrenheit" else "°C"
        units = {key: degrees if "temperature" in key else "km/h" if "wind" in key else "%" for key in WEATHER}
        daily = {key: WEATHER[key][1][:days] for key in query["daily"].split(",")}
        return {
            "current": {key: WEATHER[key][0] for key in query["current"].split(",")},
            "daily": {"time": ["2026-10-20", "2026-10-21", "2026-10-22"][:days], **daily},
            "current_units": units,
            "daily_units": units,
        }
