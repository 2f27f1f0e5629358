"""Time zones, by the names that people type."""

from zoneinfo import ZoneInfo, available_timezones

from office.core.text import nearest


def find_zone(name: str) -> ZoneInfo:
    """Accepts any letter case, and spaces for underscores. Raises ValueError with the nearest real name."""
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        zones = {zone.lower(): zone for zone in sorted(available_timezones())}
    typed = name.strip().replace(" ", "_").lower()
    if typed in zones:
        return ZoneInfo(zones[typed])
    cities = {zone.rpartition("/")[2]: zone for zone in zones.values()} | {"Beijing": "Asia/Shanghai"}
    guess = cities.get(nearest(typed.rpartition("/")[2], cities) or "")
    fix = f"Did you mean {guess!r}?" if guess else "Use a name such as 'Europe/Berlin' or 'Asia/Shanghai'."
    raise ValueError(f"{name!r} is not a time zone. {fix}")


def local_zone() -> ZoneInfo:
    import tzlocal

    try:
        return ZoneInfo(tzlocal.get_localzone_name() or "UTC")
    except (KeyError, ValueError):  # a TZ such as "CET-1" names no zone
        return ZoneInfo("UTC")
