"""Whether words stand for a job. In doubt they do not, since a miss shows the list and a wrong hit loses a reminder."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from office.core.text import WORD, fold
from office.jobs.records import Job

NUMBER = r"\d+(?:[.:]\d+)*|(?:(?<![周期拜])[二三四五六七八九])?十[一二三四五六七八九]?"
ENDING = r"(?:(?<=x)|(?<=[cs]h|ss|to))es$|(?<![su])s$|(?<=bus)es$|(?:(?<=([mnpt]))\1|(?<=....))ing$|:00$"
WITH_ITS_ID = r"(?i)^(?:reminder |task |提醒 ?|任务 ?)?#(\d+)"
NO_PART_OF_A_NAME = rf"{WITH_ITS_ID}|\b(?:the|my|reminders?)\b|的?提醒"


def words(text: str) -> set[str]:
    found = re.findall(f"{NUMBER}|{WORD}", re.sub(r"(?<=\d),(?=\d{3})", "", fold(text)))
    return {re.sub(ENDING, "", word) for word in found} - {""}


def has_whole(job: Job, text: str) -> bool:
    """Ann is not in "Call Anna", nor flat 1 in "flat 12" or "flat 1.5"."""
    return words(text) <= words(f"{job.name} {job.message}")


def is_described(job: Job, name: str) -> bool:
    """By its words in any order. A number among them may be its id, its time or its date."""
    due = datetime.fromtimestamp(job.due, ZoneInfo(job.zone))
    own, wanted = words(f"{job.name} {job.message}"), words(re.sub(NO_PART_OF_A_NAME, "", name))
    if not _numbers(own):
        own |= words(f"{job.id} {due:%H:%M %-H:%M %-I:%M %-H %-I %-d}")
    elif ":" in name:
        own |= words(f"{due:%H:%M %-H:%M}")
    return bool(wanted - _numbers(wanted)) and wanted <= own


def is_alike(first: str, second: str) -> bool:
    """Whether one name has all the words of the other."""
    return _naming(first) <= _naming(second) or _naming(second) <= _naming(first)


def is_part_of(part: str, name: str) -> bool:
    """An id is no part of any name."""
    return not re.match(rf"{WITH_ITS_ID}|\d+$", part) and set() < _naming(part) <= _naming(name)


def is_renamed(job: Job, name: str, message: str) -> bool:
    """Whether a move is of this job: it is given a longer name than its own, or its own name as the message."""
    own = words(job.name)
    return bool(own) and (own <= words(name) or own == words(message))


def _naming(name: str) -> set[str]:
    return words(re.sub(NO_PART_OF_A_NAME, "", name.replace("_", " ")))


def _numbers(among: set[str]) -> set[str]:
    return {word for word in among if word[0].isdigit()}
