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


def find_town(services: Services, name: str, cancel: Event) -> Place | None:
    """The service matches only a bare name, so the "Texas" of "Paris, Texas" picks among its answers."""
    town, *regions = (part.strip() for part in re.split("[,，]", name))
    language = "zh" if re.search(CHINESE, name) else "en"
    with services.using("open_meteo_places", cancel) as call:
        items = call("/v1/search", params={"name": town, "count": 20, "language": language}).get("results") or []
        if not items:
            return None
        best = max(items, key=lambda item: sum(_lies_in(item, region.lower()) for region in regions if region))
        if any(regions) and not any(_lies_in(best, region.lower()) for region in regions if region):
            known = "; ".join(dict.fromkeys(map(_full_name, items[:8])))
            raise OfficeError(f"No town matches {name!r}. If one of these is meant, give it as written: {known}")
        return Place(_full_name(best), Point(best["latitude"], best["longitude"]))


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


def _lies_in(item: dict[str, Any], region: str) -> bool:
    names = [(item.get(key) or "").lower() for key in ("admin1", "admin2", "country")]
    code = (item.get("country_code") or "").lower()
    return COUNTRY_CODES.get(region, region) == code or any(name.startswith(region) for name in names)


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
