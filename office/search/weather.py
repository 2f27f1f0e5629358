"""Forecasts from Open-Meteo, as a few lines for the model."""

import re
from datetime import date
from threading import Event
from typing import Any

from office.core.datum import Point
from office.core.errors import OfficeError
from office.core.text import CHINESE, shorten
from office.search.maps import Place
from office.search.services import Services

SKIES = {
    0: "clear",
    1: "mostly clear",
    2: "partly cloudy",
    3: "overcast",
    45: "fog",
    51: "drizzle",
    56: "freezing drizzle",
    61: "light rain",
    63: "rain",
    65: "heavy rain",
    66: "freezing rain",
    71: "light snow",
    73: "snow",
    75: "heavy snow",
    77: "snow grains",
    80: "showers",
    82: "violent showers",
    85: "snow showers",
    95: "thunderstorm",
    96: "thunderstorm with hail",
}
"""By WMO code. Each name holds up to the next."""
CURRENT = {
    "weather_code": "{}",
    "temperature_2m": "{}",
    "apparent_temperature": "feels like {}",
    "relative_humidity_2m": "humidity {}",
    "wind_speed_10m": "wind {}",
}
DAILY = {
    "weather_code": "{}",
    "temperature_2m_min": "low {}",
    "temperature_2m_max": "high {}",
    "precipitation_probability_max": "chance of rain or snow {}",
}
IMPERIAL = {"temperature_unit": "fahrenheit", "wind_speed_unit": "mph"}
COUNTRY_CODES = {"usa": "us", "uk": "gb"}
STATES = (
    ",al alabama,ak alaska,az arizona,ar arkansas,ca california,co colorado,ct connecticut,de delaware,"
    "dc district of columbia,fl florida,ga georgia,hi hawaii,id idaho,il illinois,in indiana,ia iowa,"
    "ks kansas,ky kentucky,la louisiana,me maine,md maryland,ma massachusetts,mi michigan,mn minnesota,"
    "ms mississippi,mo missouri,mt montana,ne nebraska,nv nevada,nh new hampshire,nj new jersey,nm new mexico,"
    "ny new york,nc north carolina,nd north dakota,oh ohio,ok oklahoma,or oregon,pa pennsylvania,"
    "ri rhode island,sc south carolina,sd south dakota,tn tennessee,tx texas,ut utah,vt vermont,va virginia,"
    "wa washington,wv west virginia,wi wisconsin,wy wyoming,ab alberta,bc british columbia,mb manitoba,"
    "nb new brunswick,nl newfoundland and labrador,ns nova scotia,on ontario,pe prince edward island,qc quebec,"
    "sk saskatchewan,nsw new south wales,nt northern territory,qld queensland,sa south australia,tas tasmania,"
    "vic victoria,wa western australia,act australian capital territory,yt yukon,nu nunavut,"
)
"""The postal codes of the United States, Canada and Australia."""
KNOWN = {part for entry in STATES.strip(",").split(",") for part in entry.split(" ", 1)}


def find_town(services: Services, name: str, cancel: Event) -> Place | None:
    """The service matches only a bare name, so the "Texas" of "Paris, Texas" picks among its answers."""
    town, *regions = (part.strip() for part in re.split("[,，]", name))
    language = "zh" if re.search(CHINESE, name) else "en"
    with services.using("open_meteo_places", cancel) as call:
        items = call("/v1/search", params={"name": town, "count": 20, "language": language}).get("results") or []
        if not items:
            return None
        regions = [bare for region in regions if (bare := re.sub(r"(?a)\w*\d[\w-]*|\.", "", region.lower()).strip())]
        found = _best(items, regions)
        if len(found) != 1:
            near = found or sorted(items, key=lambda item: -sum(_fit(item, region) for region in regions))
            known = "; ".join(dict.fromkeys(map(_full_name, near[:8])))
            count = "More than one" if found else "No"
            raise OfficeError(f"{count} town matches {name!r}. If one of these is meant, give it as written: {known}")
        return Place(_full_name(found[0]), Point(found[0]["latitude"], found[0]["longitude"]))


def forecast(services: Services, place: Place, days: int, cancel: Event) -> str:
    asked = {
        "latitude": round(place.point.latitude, 2),  # a kilometre is near enough, and gives away no address
        "longitude": round(place.point.longitude, 2),
        "timezone": "auto",
        "forecast_days": days,
        "current": ",".join(CURRENT),
        "daily": ",".join(DAILY),
    }
    with services.using("open_meteo", cancel) as call:
        reply = call("/v1/forecast", params=asked | (IMPERIAL if services.settings.units == "imperial" else {}))
        lines = [f"Weather in {place.name}", f"Now: {_described(CURRENT, reply['current'], reply['current_units'])}"]
        for index, day in enumerate(reply["daily"]["time"]):
            values = {key: column[index] for key, column in reply["daily"].items()}
            lines.append(f"{date.fromisoformat(day):%A %Y-%m-%d}: {_described(DAILY, values, reply['daily_units'])}")
    return "\n".join([*lines, "Source: Open-Meteo.com (CC BY 4.0)"])


def _full_name(item: dict[str, Any]) -> str:
    parts = dict.fromkeys(filter(None, (item.get(key) for key in ("name", "admin1", "country"))))
    return shorten(", ".join(parts), 100)


def _best(items: list[dict[str, Any]], regions: list[str]) -> list[dict[str, Any]]:
    """The town that fits the most regions, or those among which there is a doubt. The best-known come first."""
    if not regions:
        return items[:1]
    ranks = [_rank(item, regions) for item in items]
    best = max(ranks)
    found = [item for item, rank in zip(items, ranks, strict=True) if rank == best and any(rank)]
    if not found or len({item.get("country_code") for item in found}) > 1:
        return found
    first, size = found[0], found[0].get("population") or 0
    rivals = [item for item in found if (item.get("population") or 0) * 10 >= size]
    return found if best[0] < len(regions) and len(set(map(_full_name, rivals))) > 1 else [first]


def _rank(item: dict[str, Any], regions: list[str]) -> tuple[int, int]:
    """How many regions it fits, and how well. None counts if one names another state."""
    fits = {region: _fit(item, region) for region in regions}
    if (item.get("admin1") or "").lower() in KNOWN and any(region in KNOWN for region in fits if not fits[region]):
        return 0, 0
    return sum(fits[region] > 0 for region in regions), sum(fits.values())


def _fit(item: dict[str, Any], region: str) -> int:
    """2 for its state or country, 1 for its county or a name that is cut short or drawn out, else 0."""
    keys = ("admin1", "admin2", "country", "country_code")
    state, county, country, code = ((item.get(key) or "").lower().replace(".", "") for key in keys)
    if region in (state, country) or COUNTRY_CODES.get(region, region) == code or f",{region} {state}," in STATES:
        return 2
    if re.fullmatch("[a-z]{1,2}", region):  # the code of a state elsewhere, such as KA for Karnataka
        return int(region not in KNOWN and state not in KNOWN and state.startswith(region))
    if region == "india":  # which is not short for Indiana
        return 0
    names = [name.removeprefix("the ") for name in (state, county, country) if name]
    return int(any(name.startswith(region) or re.match(rf"{re.escape(name)}(?![a-z])", region) for name in names))


def _described(wordings: dict[str, str], values: dict[str, Any], units: dict[str, str]) -> str:
    parts = []
    for key, wording in wordings.items():
        if (value := values.get(key)) is None:
            continue
        if key == "weather_code":
            parts.append(SKIES[max(code for code in SKIES if code <= value)])
        else:
            parts.append(wording.format(f"{round(value)} {units[key]}"))
    return ", ".join(parts) or "no data"
