"""Places, from Amap or from OpenStreetMap. Both take and give WGS-84."""

import re
from dataclasses import dataclass
from math import cos, radians
from threading import Event
from typing import Any, Protocol

from office.core.datum import Point
from office.core.errors import Cancelled
from office.core.text import shorten
from office.search.services import ServiceError, Services

METRES_PER_DEGREE = 111_320
REMEMBERED_NAMES = 200

OSM_KINDS = {
    "amenity=cafe": "caf[eé]|coffee(?: shop)?|咖啡[店馆厅]?",
    "amenity=restaurant": "restaurant|food|lunch|dinner|餐[厅馆]|饭店|美食",
    "amenity=fast_food": "fast food|快餐",
    "amenity=bar": "bar|酒吧",
    "amenity=pub": "pub",
    "amenity=pharmacy": "pharmacy|pharmacie|chemist|drugstore|药[店房]",
    "amenity=hospital": "hospital|医院",
    "amenity=doctors": "doctor|clinic|诊所",
    "amenity=dentist": "dentist|牙[医科]",
    "amenity=bank": "bank|银行",
    "amenity=atm": "atm|cash machine|取款机",
    "amenity=fuel": "fuel|(?:gas|petrol) station|加油站",
    "amenity=charging_station": "charger|charging station|充电[站桩]",
    "amenity=parking": "parking|car park|停车场",
    "amenity=toilets": "toilet|restroom|厕所|洗手间",
    "amenity=post_office": "post office|邮局",
    "amenity=library": "library|librarie|图书馆",
    "amenity=cinema": "cinema|电影院",
    "shop=supermarket": "supermarket|grocery(?: store)?|grocerie|超市",
    "shop=convenience": "convenience store|便利店",
    "shop=bakery": "bakery|bakerie|面包店",
    "shop=books": "book ?(?:shop|store)|书店",
    "shop=hairdresser": "hairdresser|barber|理发店",
    "tourism=hotel": "hotel|酒店|宾馆",
    "tourism=museum": "museum|博物馆",
    "leisure=park": "park|公园",
    "leisure=playground": "playground|游乐场",
    "leisure=fitness_centre": "gym|健身房",
    "railway=station": "(?:train |metro |subway )?station|火车站|地铁站",
    "highway=bus_stop": "bus stop|公交站",
    "cuisine=pizza": "pizza|pizzeria|披萨",
    "cuisine=sushi": "sushi|寿司",
}
"""Only these tags go into an Overpass query, never the user's words. Other words are looked up as names."""


@dataclass(frozen=True)
class Place:
    name: str
    point: Point
    address: str = ""
    facts: str = ""


class Map(Protocol):
    credit: str

    def locate(self, name: str, city: str, cancel: Event) -> Place | None: ...

    def around(self, centre: Point, keywords: str, radius: int, cancel: Event) -> list[Place]: ...


class Amap:
    credit = "Amap"

    def __init__(self, services: Services) -> None:
        self._services = services

    def locate(self, name: str, city: str, cancel: Event) -> Place | None:
        """The geocoder knows addresses, and the search by text knows shops and landmarks."""
        found = self._places("/v3/geocode/geo", "geocodes", cancel, address=name, city=city)
        found = found or self._places("/v3/place/text", "pois", cancel, keywords=name, city=city)
        return found[0] if found else None

    def around(self, centre: Point, keywords: str, radius: int, cancel: Event) -> list[Place]:
        location = "{1:.6f},{0:.6f}".format(*centre.gcj02())
        asked = {"location": location, "keywords": keywords, "radius": radius, "sortrule": "distance", "offset": 25}
        return self._places("/v3/place/around", "pois", cancel, **asked, extensions="all")

    def _places(self, path: str, key: str, cancel: Event, **parameters: object) -> list[Place]:
        parameters = {name: value for name, value in parameters.items() if value}
        with self._services.using("amap", cancel) as call:
            reply = call(path, params=parameters)
            if "QPS" in reply["info"]:
                if self._services.clock.sleep(1, cancel):
                    raise Cancelled
                reply = call(path, params=parameters)
            if reply["status"] != "1" and reply["info"] != "ENGINE_RESPONSE_DATA_ERROR":  # that is "not understood"
                raise _amap_refusal(reply["info"])
            return [_amap_place(item) for item in reply.get(key) or [] if item.get("location")]


class OpenStreetMap:
    credit = "© OpenStreetMap contributors (ODbL)"

    def __init__(self, services: Services) -> None:
        self._services = services
        self._answers: dict[str, list[Place]] = {}
        """Nominatim's policy asks for a cache."""

    def locate(self, name: str, city: str, cancel: Event) -> Place | None:
        query = name if city.lower() in name.lower() else f"{name}, {city}"
        return next(iter(self._by_name(cancel, q=query, limit=1)), None)

    def around(self, centre: Point, keywords: str, radius: int, cancel: Event) -> list[Place]:
        kinds = (tag for tag, words in OSM_KINDS.items() if re.fullmatch(f"(?i)(?:{words})s?", keywords))
        if (tag := next(kinds, None)) and self._services.has("overpass"):
            return self._by_tag(tag, centre, radius, cancel)
        north = radius / METRES_PER_DEGREE
        east = north / max(cos(radians(centre.latitude)), 0.01)
        corners = (centre.longitude - east, centre.latitude + north, centre.longitude + east, centre.latitude - north)
        return self._by_name(cancel, q=keywords, limit=40, bounded=1, viewbox=",".join(f"{n:.5f}" for n in corners))

    def _by_name(self, cancel: Event, **parameters: object) -> list[Place]:
        if (places := self._answers.get(key := repr(parameters))) is None:
            with self._services.using("nominatim", cancel) as call:
                items = call("/search", params={**parameters, "format": "jsonv2", "extratags": 1})
                places = [_nominatim_place(item) for item in items]
            self._answers = dict([*self._answers.items(), (key, places)][-REMEMBERED_NAMES:])
        return places

    def _by_tag(self, tag: str, centre: Point, radius: int, cancel: Event) -> list[Place]:
        """Overpass cuts its answer before anything can sort it, so a full one is asked again for a smaller circle."""
        key, value = tag.split("=")
        circle = f"around:{radius},{centre.latitude:.6f},{centre.longitude:.6f}"
        with self._services.using("overpass", cancel) as call:
            query = f'[out:json][timeout:20];nwr({circle})["{key}"="{value}"];out center 300;'
            reply = call("/api/interpreter", data={"data": query})
            if reply.get("remark"):  # what it found by then need not hold the nearest
                raise ServiceError("Overpass ran out of time. Try a smaller radius.")
            places = [_overpass_place(item, value.replace("_", " ")) for item in reply["elements"]]
        if len(places) < 300:
            return places
        enough = sorted(centre.metres_to(place.point) for place in places)[25]
        return self._by_tag(tag, centre, int(enough) + 1, cancel) if enough < radius * 0.9 else places


def _amap_refusal(info: str) -> ServiceError:
    if "QPS" in info:
        return ServiceError("Amap is rate-limited. Try again later.")
    if "OVER_LIMIT" in info:
        return ServiceError("Amap's quota for today is used up.")
    fix = ' The owner should check that search.amap.api_key is of the "Web service" type.' if "KEY" in info else ""
    return ServiceError(f"Amap refused ({shorten(info, 60)}).{fix}")


def _amap_place(item: dict[str, Any]) -> Place:
    """Amap writes an empty field as `[]`, and longitude first."""
    longitude, latitude = map(float, item["location"].split(","))
    facts = _facts({**item, **(item.get("biz_ext") or {})}, rating="rating", cost="¥ per person", tel="phone")
    point = Point.of(latitude, longitude, "gcj02")
    return Place(item.get("name") or item["formatted_address"], point, item.get("address") or "", facts)


def _nominatim_place(item: dict[str, Any]) -> Place:
    point, address = Point(float(item["lat"]), float(item["lon"])), item["display_name"]
    return Place(item.get("name") or address.partition(",")[0], point, address, _osm_facts(item.get("extratags") or {}))


def _overpass_place(item: dict[str, Any], kind: str) -> Place:
    tags, at = item.get("tags") or {}, item.get("center") or item
    address = " ".join(filter(None, (tags.get(f"addr:{part}") for part in ("street", "housenumber", "city"))))
    return Place(tags.get("name") or f"unnamed {kind}", Point(at["lat"], at["lon"]), address, _osm_facts(tags))


def _osm_facts(tags: dict[str, Any]) -> str:
    return _facts(tags, cuisine="cuisine", opening_hours="open", phone="phone")


def _facts(item: dict[str, Any], **labels: str) -> str:
    return "; ".join(f"{label}: {item[key]}" for key, label in labels.items() if item.get(key))
