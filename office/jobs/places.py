"""A time that is given on another place's clock, such as "9am New York time"."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

ZONES = {
    "beijing|shanghai|china|hong kong|taipei|北京|中国|国内|香港|台北": "Asia/Shanghai",
    "tokyo|japan|东京|日本": "Asia/Tokyo",
    "seoul|korea|首尔|韩国": "Asia/Seoul",
    "singapore|新加坡": "Asia/Singapore",
    "india|delhi|印度": "Asia/Kolkata",
    "dubai|迪拜": "Asia/Dubai",
    "sydney|melbourne|悉尼|墨尔本": "Australia/Sydney",
    "london|uk|british|伦敦|英国": "Europe/London",
    "berlin|german|paris|french|madrid|rome|amsterdam|central european|柏林|德国|巴黎|法国": "Europe/Berlin",
    "new york|nyc?|toronto|(?:us )?eastern|east coast|纽约|多伦多|美东|美国东部": "America/New_York",
    "chicago|us central|芝加哥": "America/Chicago",
    "denver|mountain|丹佛": "America/Denver",
    "los angeles|la|san francisco|california|seattle|vancouver|(?:us )?pacific|west coast|洛杉矶|旧金山|温哥华|美西"
    "|美国西部": "America/Los_Angeles",
}
PLACE_TIME = rf"(?<![a-z])(?:{'|'.join(ZONES)})(?: time(?![a-z])|时间)"


def apart(target: str, now: datetime) -> tuple[str, datetime]:
    """The lower-case `target` without the place that it names, and `now` on the clock there."""
    if not (named := re.search(PLACE_TIME, target)):
        return target, now
    zone = next(zone for names, zone in ZONES.items() if re.fullmatch(f"(?:{names})(?: time|时间)", named[0]))
    return target.replace(named[0], " ").strip(), now.astimezone(ZoneInfo(zone))
