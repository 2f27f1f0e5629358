import pytest

from office.chat.turn import CHAT
from office.core.datum import Point
from office.core.messages import Attachment, Message
from tests.fakes.search import KEYS
from tests.fakes.server import Answer, json_answer
from tests.harness import days

# One point in Beijing in both datums, as other converters give it.
GPS, SHIFTED = (39.915, 116.404), (39.916404, 116.410244)
SHOP = {"name": "瑞幸咖啡", "location": "116.410244,39.916404", "address": [], "tel": [], "biz_ext": {"rating": "4.6"}}
SQUARE = {"name": "Alexanderplatz", "display_name": "Alexanderplatz, Berlin", "lat": "52.5219", "lon": "13.4132"}
CAFES = [
    {"type": "way", "center": {"lat": 52.5309, "lon": 13.4132}, "tags": {"name": "Far", "opening_hours": "8-18"}},
    {"type": "node", "lat": 52.5228, "lon": 13.4132, "tags": {"name": "Near", "addr:street": "Weg"}},
]


def share(office, latitude, longitude, datum):
    pin = Attachment("location", details={"latitude": latitude, "longitude": longitude, "datum": datum})
    message = Message("user", "", "person", attachments=[pin])
    office.daemon.sessions.note("owner", "webhook:ana", message, origin=CHAT)


def test_the_datums_convert_both_ways_and_only_in_china():
    assert Point(*GPS).gcj02() == pytest.approx(SHIFTED, abs=1e-6)
    assert Point.of(*SHIFTED, "gcj02") == pytest.approx(GPS, abs=1e-6)
    for seoul_osaka_delhi_hanoi_berlin in [
        (37.57, 126.98),
        (34.69, 135.5),
        (28.6, 77.2),
        (21.03, 105.85),
        (52.5, 13.4),
    ]:
        assert Point.of(*seoul_osaka_delhi_hanoi_berlin, "gcj02") == seoul_osaka_delhi_hanoi_berlin
    harbin_kashgar_lhasa_sanya_shanghai = [(45.8, 126.5), (39.47, 75.99), (29.65, 91.1), (18.25, 109.5), (31.2, 121.5)]
    assert all(Point(*city).in_china for city in harbin_kashgar_lhasa_sanya_shanghai)


def test_with_no_map_service_the_tool_is_not_offered(start):
    assert "There is no tool 'search_nearby'" in start().call("search_nearby", keywords="cafe", location="Berlin")


@pytest.mark.parametrize(
    ("pin", "location"),
    [
        ((*GPS, "wgs84"), ""),
        ((*SHIFTED, "gcj02"), "附近"),
        ((*SHIFTED, "gcj02"), "39.9164, 116.41024"),
        (None, "116.404,39.915"),
    ],
)
def test_amap_is_asked_in_its_datum_and_the_model_is_told_wgs84(start, services, pin, location):
    office, services.found["amap"] = start("amap"), [SHOP]
    if pin:
        share(office, *pin)
    result = office.call("search_nearby", keywords="咖啡", location=location)
    assert services.requests["amap"][0].query["location"] == "116.410244,39.916404"
    assert "- 瑞幸咖啡; 0 m; rating: 4.6; latitude=39.915000 longitude=116.404000" in result


def test_a_location_that_is_old_or_someone_elses_is_not_used(start):
    office = start("amap")
    share(office, *GPS, "wgs84")
    assert "Ask the user where they are" in office.call("search_nearby", sender="ben", keywords="咖啡")
    office.clock.advance(days(2))
    assert "Ask the user where they are" in office.call("search_nearby", keywords="咖啡")


def test_a_landmark_that_amap_cannot_geocode_is_found_by_text_with_pauses_between_calls(start, services):
    office, services.found["amap"] = start("amap"), [SHOP]
    assert "Near 瑞幸咖啡, from Amap" in office.call("search_nearby", keywords="咖啡", location="瑞幸", city="北京")
    assert [request.path.rpartition("/")[2] for request in services.requests["amap"]] == ["geo", "text", "around"]
    assert office.clock.sleeps == pytest.approx([0.35, 0.35])


@pytest.mark.parametrize(
    ("infos", "said"),
    [
        ([], "Nothing was found within 2000 m"),
        (["CUQPS_HAS_EXCEEDED_THE_LIMIT"], "Nothing was found"),
        (["CUQPS_HAS_EXCEEDED_THE_LIMIT"] * 2, "Error: Amap is rate-limited"),
        (["USER_DAILY_QUERY_OVER_LIMIT"], "quota for today is used up"),
        (["USERKEY_PLAT_NOMATCH"], '"Web service" type'),
    ],
)
def test_amaps_errors_come_with_http_200(start, services, caplog, infos, said):
    caplog.set_level("INFO", "office")
    services.script["amap"] += [{"status": "0", "info": info} for info in infos]
    assert said in start("amap").call("search_nearby", keywords="咖啡", location="39.9,116.4")
    assert KEYS["amap"] not in caplog.text


def test_openstreetmap_gives_the_nearest_first_with_its_credit_and_asks_for_a_name_once(start, services):
    services.found |= {"nominatim": [SQUARE], "overpass": CAFES}
    office = start("nominatim", "overpass", "amap")
    for _ in range(2):
        assert office.call("search_nearby", keywords="Cafés", location="Alexanderplatz").splitlines()[1:4] == [
            "Near Alexanderplatz, from © OpenStreetMap contributors (ODbL):",
            "- Near; 100 m; Weg; latitude=52.522800 longitude=13.413200",
            "- Far; 1001 m; open: 8-18; latitude=52.530900 longitude=13.413200",
        ]
    assert len(services.requests["nominatim"]) == 1 and not services.requests["amap"]


def test_a_full_answer_from_overpass_is_asked_again_so_that_the_nearest_are_in_it(start, services):
    far = [{"lat": 52.525 + n / 1e5, "lon": 13.4132} for n in range(300)]
    services.script["overpass"] += [{"elements": far}, {"elements": CAFES[1:]}]
    result = start("nominatim", "overpass").call("search_nearby", keywords="cafe", location="52.5219,13.4132")
    assert "- Near; 100 m" in result


def test_other_words_never_enter_an_overpass_query_and_nominatim_gets_one_call_a_second(start, services):
    office, services.found["nominatim"] = start("nominatim", "overpass"), [SQUARE]
    assert "Nothing was found" in office.call("search_nearby", keywords='cafe"];out;', location="Alexanderplatz")
    assert not services.requests["overpass"] and office.clock.sleeps == [1]
    assert "'Atlantis' was not found" in office.call("search_nearby", keywords="cafe", location="Atlantis")


@pytest.mark.parametrize(
    ("service", "answer", "said"),
    [
        ("overpass", {"elements": []}, "Nothing was found"),
        ("overpass", {"elements": [], "remark": "runtime error: timed out"}, "Overpass ran out of time"),
        ("overpass", {"elements": CAFES[:1], "remark": "runtime error: timed out"}, "Overpass ran out of time"),
        ("overpass", Answer(b"<html>", 429), "Overpass is rate-limited"),
        ("overpass", Answer(b"<html>", 504), "Overpass answered HTTP 504"),
        ("nominatim", Answer(b"<html>", 429), "Nominatim is rate-limited"),
        ("nominatim", Answer(b"<html>", 500), "Nominatim answered HTTP 500"),
    ],
)
def test_openstreetmaps_failures_are_named(start, services, service, answer, said):
    services.found["nominatim"] = [SQUARE]
    services.script[service].append(answer)
    assert said in start("nominatim", "overpass").call("search_nearby", keywords="cafe", location="Alexanderplatz")


def test_places_that_were_found_and_not_sent_get_one_nudge(start, services):
    office, services.found["amap"] = start("amap"), [SHOP]
    office.model.calls("search_nearby", keywords="咖啡", location="39.915,116.404").says("There is a Luckin.")
    office.model.calls("send_location", address="瑞幸咖啡", latitude=39.915, longitude=116.404).says("Here it is.")
    assert office.say("coffee?") == "Here it is."
    assert "send_location" in office.offered()
    [pin] = [item for message in office.sent() for item in message.attachments]
    assert Point.of(pin["latitude"], pin["longitude"], pin["datum"]).gcj02() == pytest.approx(SHIFTED, abs=1e-6)


def test_finding_no_place_gets_no_nudge(start):
    office = start("amap")
    office.model.calls("search_nearby", keywords="咖啡", location="39.915,116.404").says("There is none.")
    assert office.say("coffee?") == "There is none."


def test_the_weather_reads_plainly_and_copes_with_gaps(start):
    assert start().call("get_weather", place="paris").splitlines() == [
        "Weather in Paris, France",
        "Now: light rain, 12 °C, feels like 0 °C, humidity 80 %, wind 14 km/h",
        "Tuesday 2026-10-20: overcast, low 7 °C, high 13 °C, chance of rain or snow 20 %",
        "Wednesday 2026-10-21: thunderstorm, low 8 °C, high 15 °C, chance of rain or snow 90 %",
        "Thursday 2026-10-22: no data",
        "Source: Open-Meteo.com (CC BY 4.0)",
    ]


@pytest.mark.parametrize(
    ("place", "latitude"), [("Paris, Texas", "33.66"), ("Paris, USA", "33.66"), ("北京", "39.91"), ("here", "12.35")]
)
def test_the_weather_is_for_the_place_that_was_meant(start, services, place, latitude):
    office = start(units="imperial")
    share(office, 12.3456, 7.0, "wgs84")
    assert "°F" in office.call("get_weather", place=place, days=99)
    assert services.requests["open_meteo"][0].query["latitude"] == latitude


def test_a_region_that_matches_no_town_gets_the_choices_and_not_another_countrys_weather(start, services):
    assert start().call("get_weather", place="Paris, Ontario").endswith("as written: Paris, France; Paris, Texas")
    assert not services.requests["open_meteo"]


def test_the_town_that_fits_most_regions_is_taken_and_a_doubt_gets_the_choices(start, services):
    countries = {"US": "United States", "CA": "Canada", "CN": "中国", "BR": "Brazil"}
    states = "Oregon US,Maine US,Mississippi US,Michigan US,British Columbia CA,California US,Indiana US,广东省 CN"
    states += ",Bahia BR"
    for state, code in (pair.rsplit(" ", 1) for pair in states.split(",")):
        town = {"name": "Avon", "admin1": state, "admin2": "Maine County", "latitude": 1, "longitude": 2}
        services.found["open_meteo_places"].append(town | {"country": countries[code], "country_code": code})
    office = start()
    for regions, said in {
        "ME, U.S.A.": "Weather in Avon, Maine,",
        "Maine": "Weather in Avon, Maine,",
        "MI": "Weather in Avon, Michigan,",
        "CA, USA": "Weather in Avon, California,",
        "British Columbia, Canada": "Weather in Avon, British Columbia,",
        "广东": "Weather in Avon, 广东省,",
        "CA": "as written: Avon, British Columbia, Canada; Avon, California, United States",
        "广东省, 中国": "Weather in Avon, 广东省,",
        "MI 48307, USA": "Weather in Avon, Michigan,",
        "ME, United States of America": "Weather in Avon, Maine,",
        "Michigan State, USA": "Weather in Avon, Michigan,",
        "BA": "Weather in Avon, Bahia,",
        "Calif.": "Weather in Avon, California,",
        "Okanagan, Canada": "Weather in Avon, British Columbia,",
        "SC, 中国": "Weather in Avon, 广东省,",
        "Midwest, USA": "More than one town matches",
        "Texas, USA": "No town matches",
        "India": "No town matches",
    }.items():
        assert said in office.call("get_weather", place=f"Avon, {regions}")


def test_the_weathers_failures_are_named(start, services):
    office = start()
    assert "No town called 'Atlantis'" in office.call("get_weather", place="Atlantis")
    services.script["open_meteo"] += [
        json_answer({"error": True, "reason": "Too far"}, status) for status in (400, 429)
    ]
    assert "Open-Meteo answered HTTP 400 (Too far)" in office.call("get_weather", place="Paris")
    assert "Open-Meteo is rate-limited" in office.call("get_weather", place="Paris")
