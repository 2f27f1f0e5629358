"""Orders memories for a query, by a weighted sum of clues.

Keywords and vectors each score single messages. But in a conversation the subject is often named one message and
answered the next, so each score also counts for the neighbours and the episode. Who spoke and when do the rest.
"""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property, lru_cache
from itertools import chain
from operator import itemgetter
from typing import TypeVar

import msgspec
from msgspec import Struct

from office.chat.people import Person
from office.core.clock import DAY
from office.core.text import fold
from office.recall.dates import Period, mentions
from office.recall.records import EPISODE, POSTINGS, Item, Records
from office.recall.terms import is_pair, is_unspaced, subjects, terms

T = TypeVar("T")

NEAREST = 150
"""The vectors asked for. The least similar of them counts as unrelated."""
SEEDS = 40
"""The best matches by each method. They and their neighbours are the candidates."""
DATED = 80
"""The candidates from a period that the query names."""
SHORTLIST = 5
"""For recall in chat, the candidates for each memory that is wanted."""
READ_AT_ONCE = 64
ENOUGH_WORDS = 0.5
"""A memory that holds this share of a query's subjects is relevant, whatever its vector says."""
MAX_TERMS = 32
MAX_QUERY = 2000
NEARBY = {0: 1.0, -1: 0.8, 1: 0.6, -2: 0.6, 2: 0.5}
"""What a term counts for, by how many messages away it stands."""

WEIGHTS = {
    "words": 0.4,
    "words nearby": 1.3,
    "words of the question before": 0.9,
    "coverage": 0.3,
    "meaning": 0.9,
    "meaning of the question before": 0.4,
    "meaning after": 0.3,
    "meaning two away": 0.3,
    "meaning in the episode": 0.5,
    "echo": 2.4,
    "speaker": 2.5,
    "date": 3.1,
    "when": 1.6,
    "which": 1.0,
    "size": 0.3,
    "asks": -0.6,
    "first person": 0.3,
    "dated": 0.3,
    "place": -0.2,
    "fact": 2.0,
    "assistant": -1.5,
}
"""From `python -m bench.recall_fit`, but for the last two, which are set by hand."""

ASKS_WHEN = r"(?i)^\W*when\b|\bhow long\b|\b(?:what|which) (?:year|month|day|date)\b|什么时候|哪天|几号|多久"
ASKS_NAME = r"(?i)\b(?:where|which|who|names?|called)\b|哪|谁|叫什么"


@dataclass(frozen=True)
class Query:
    text: str
    gist: str
    """Without the speakers' names, which would make every greeting look relevant. This is what is embedded."""
    terms: list[str]
    subjects: list[str]
    """Those of the terms that say what it is about."""
    speakers: list[str]
    periods: list[Period]


class Nearest(Struct, frozen=True, array_like=True):
    """What the vectors say of a query, by id."""

    cosines: dict[int, float] = {}
    unrelated: float = 0
    """The cosine that this embedder gives to texts that have nothing in common."""
    tokens: str = ""
    """The vectors of the query's single words, for asking the child about echoes. Only a local embedder has them."""

    @classmethod
    def of(cls, answer: object) -> "Nearest":
        return msgspec.convert(answer or [], cls, str_keys=True)

    def similarities(self) -> dict[int, float]:
        return {key: (value - self.unrelated) / (1 - self.unrelated) for key, value in self.cosines.items()}


Look = Callable[..., Callable[[], object]]
"""Puts a request to the vectors, by its name and arguments. What it returns waits for the answer, which may be None."""


@dataclass(frozen=True)
class Match:
    item: Item
    score: float
    similarity: float
    """From 0 for unrelated texts to 1. It is 0 where there is no vector."""
    coverage: float
    """The share of the query's subjects that it holds."""
    timely: bool
    """It is from, or about, a period that the query names."""


@lru_cache(maxsize=8)
def understand(text: str, speakers: tuple[str, ...], today: date) -> Query:
    """A message is read when it arrives and again in its turn, so the last few answers are kept."""
    text = gist = undated = fold(text[:MAX_QUERY])
    found = mentions(text, today)
    for mention in reversed(found):
        if not mention.relative or is_unspaced(text[mention.start]):
            undated = f"{undated[: mention.start]} {undated[mention.end :]}"
    places = {}
    for speaker in speakers:
        parts = [fold(speaker)] if is_unspaced(speaker) else [part for part in terms(speaker) if len(part) > 1]
        pattern = rf"(?<![a-z])(?:{'|'.join(map(re.escape, parts))})(?:['’]s)?(?![a-z])"
        if parts and (match := re.search(pattern, text)):
            places[speaker] = match.start()
            gist, undated = re.sub(pattern, " ", gist), re.sub(pattern, " ", undated)
    if not terms(undated):
        gist = undated = text
    wanted, telling = list(dict.fromkeys(terms(undated)))[:MAX_TERMS], set(subjects(undated))
    return Query(
        text=text,
        gist=" ".join(gist.split()),
        terms=wanted,
        subjects=[term for term in wanted if term in telling],
        speakers=sorted(places, key=places.__getitem__),
        periods=[mention.period for mention in found][:3],
    )


def ask_nearest(ask: Callable[..., T], query: Query, limit: int) -> T:
    return ask("search", text=query.gist, limit=max(NEAREST, limit), facts=False)


class Ranking:
    """The clues for one query. The child works on those from vectors while the others are worked out here."""

    def __init__(self, records: Records, person: Person, query: Query, look: Look, limit: int) -> None:
        self._records, self._person, self._query, self._limit = records, person, query, limit
        searched = ask_nearest(look, query, limit)
        self._asks_when, self._asks_name = (bool(re.search(kind, query.text)) for kind in (ASKS_WHEN, ASKS_NAME))
        self._postings = records.matching(person.id, query.terms)
        self._coverage = self._covered()
        self._words: dict[int, float] = defaultdict(float)
        for scores in self._postings.values():
            for item_id, score in scores.items():
                self._words[item_id] += score
        # Halfway between the scores as they are and as a share of the best: a weak best match stays weak.
        self._unit = math.sqrt(8 * max(self._words.values(), default=1))
        self._timed = self._dated()
        nearest = Nearest.of(searched())
        self._similarity = nearest.similarities()
        self._meaning = _above_the_crowd(self._similarity)
        self._episode_meaning = {
            key // EPISODE: value for key, value in sorted(self._meaning.items(), key=itemgetter(1))
        }
        self._look, self._tokens = look, nearest.tokens

    @cached_property
    def _ids(self) -> set[int]:
        """The candidates, unless `narrow` has chosen them."""
        return self._around(self._words) | self._around(self._meaning) | self._timed

    def narrow(self, floor: float, but: set[int], tells: Callable[[str], bool]) -> None:
        """Keep only what is relevant by itself and `tells` something. Each turn pays for scoring it, so not much.

        What is said every day would take every place, so a repeat gets only one that is left over, unless it is from
        a period that the query names.
        """
        ids, room = self._relevant(floor, but), SHORTLIST * self._limit
        firsts: dict[tuple[str, str, int | None], int] = {}
        repeats: list[int] = []
        for start in range(0, len(ids), READ_AT_ONCE):
            for key, speaker, text in self._records.wordings(self._person.id, ids[start : start + READ_AT_ONCE]):
                if (wording := (speaker, text, key if key in self._timed else None)) in firsts:
                    repeats.append(key)
                elif tells(text):
                    firsts[wording] = key
            if len(firsts) >= room:
                break
        self._ids = set([*firsts.values(), *repeats][:room])

    def best(self) -> list[Match]:
        """Every candidate, best first. A fact that was replaced is none."""
        matches = [
            Match(item, _score(clues), self._similarity.get(item.id, 0), clues["coverage"], clues["date"] == 1)
            for item, clues in self.candidates()
        ]
        return sorted(matches, key=lambda match: (-match.score, -match.item.time))

    def candidates(self) -> list[tuple[Item, dict[str, float]]]:
        if not self._ids:
            return []
        echoed = self._look("echoes", tokens=self._tokens, among=list(self._ids)) if self._tokens else None
        before = {key - 1 for key in self._ids if key - 1 in self._words or key - 1 in self._meaning}
        items = {item.id: item for item in self._records.get(self._person.id, self._ids | before)}
        nearby = self._words_nearby()
        found = [
            (item, self._clues(item, items.get(key - 1), nearby[key]))
            for key, item in items.items()
            if key in self._ids and item.replaced_at is None
        ]
        if found and echoed:
            echoes = msgspec.convert(echoed() or {}, dict[int, float], str_keys=True)
            for item, clues in found:
                clues["echo"] = echoes.get(item.id, clues["echo"])
        return found

    def _relevant(self, floor: float, but: set[int]) -> list[int]:
        """Those of a period that the query names come first, then the best by their own words and meaning."""
        scored = self._coverage.keys() | self._similarity.keys() | (set() if floor else self._ids)
        ids = {key for key in scored if is_relevant(self._similarity.get(key, 0), self._coverage[key], floor)}
        words, meaning = self._words.get, self._meaning.get
        own = [(key in self._timed, words(key, 0) / self._unit + meaning(key, 0), key) for key in ids - but]
        return [key for _, _, key in sorted(own, reverse=True)[:POSTINGS]]

    def _around(self, scores: dict[int, float]) -> set[int]:
        seeds = heapq.nlargest(max(SEEDS, self._limit), scores, key=scores.__getitem__)
        return {item_id + step for item_id in seeds for step in NEARBY}

    def _dated(self) -> set[int]:
        ids: set[int] = set()
        for period in self._query.periods:
            start, end = (datetime.combine(day, time(), self._person.zone).timestamp() for day in period[:2])
            ids.update(self._records.between(self._person.id, start, end + 7 * DAY, DATED))
        return ids

    def _words_nearby(self) -> dict[int, float]:
        """Each term counts once, where it stands closest, so that an exchange which covers the query wins."""
        totals: dict[int, float] = defaultdict(float)
        ids = list(self._ids)
        near = [([item_id + step for item_id in ids], share) for step, share in NEARBY.items()]
        for scores in filter(None, self._postings.values()):
            lent = [[share * scores.get(key, 0) for key in keys] for keys, share in near]
            for item_id, score in zip(ids, map(max, *lent), strict=True):
                totals[item_id] += score
        return totals

    def _clues(self, item: Item, before: Item | None, nearby: float) -> dict[str, float]:
        words, meaning, traits = self._words.get, self._meaning.get, item.traits
        answers = before is not None and before.traits.asks
        episode, place = divmod(item.id, EPISODE)
        return {
            "words": words(item.id, 0) / self._unit,
            "words nearby": nearby / self._unit,
            "words of the question before": answers * words(item.id - 1, 0) / self._unit,
            "meaning": meaning(item.id, 0),
            "meaning of the question before": answers * meaning(item.id - 1, 0),
            "meaning after": meaning(item.id + 1, 0),
            "meaning two away": meaning(item.id - 2, 0) + meaning(item.id + 2, 0),
            "meaning in the episode": self._episode_meaning.get(episode, 0),
            "coverage": self._coverage[item.id],
            # How alike the words are, one by one, in and near it. Until the vectors say, the same words must do.
            "echo": 0.7 * nearby / self._unit,
            "speaker": self._spoke(item),
            "date": max([self._timely(item, period) for period in self._query.periods], default=0),
            "when": self._asks_when and bool(traits.days),
            "which": self._asks_name and traits.names,
            "size": math.log1p(min(traits.size, 60)),
            "asks": traits.ends_asking,
            "first person": min(traits.first_person, 3) / 3,
            "dated": bool(traits.days),
            "place": math.log1p(min(place, 20)),
            "fact": item.kind == "fact",
            "assistant": not item.own,
        }

    def _covered(self) -> dict[int, float]:
        """The share of the query's subjects that each memory holds.

        Most pairs of Chinese characters are no word, and keep that share low. Facts are few and short, so for them one
        pair in common is enough.
        """
        wanted = self._query.subjects
        held = Counter(chain.from_iterable(self._postings[term] for term in wanted))
        shares = {item_id: count / len(wanted) for item_id, count in held.items()}
        if paired := {item_id for term in filter(is_pair, wanted) for item_id in self._postings[term]}:
            for fact in paired & self._records.fact_ids(self._person.id):
                shares[fact] = max(shares[fact], ENOUGH_WORDS)
        return defaultdict(float, shares)

    def _spoke(self, item: Item) -> float:
        """Of several people in a question, the first is most often the one that it is about."""
        named = self._query.speakers
        if item.speaker in named:
            return 1 if item.speaker == named[0] else 0.6
        return item.kind == "fact" and any(fold(name) in fold(item.text) for name in named)

    def _timely(self, item: Item, period: Period) -> float:
        """1 if it was said in the period or speaks of it. People also tell of a thing in the days after."""
        said = self._person.day(item.time)
        shift = round((said.year - period.first.year) * 365.25) if period.yearless else 0
        first, last = period.first.toordinal() + shift, period.last.toordinal() + shift
        if any(
            start <= last and first <= end and end - start <= max(31, last - first) for start, end in item.traits.days
        ):
            return 1
        return math.exp(min(last - said.toordinal(), 0) / 7) if said.toordinal() >= first else 0


def is_relevant(similarity: float, coverage: float, floor: float) -> bool:
    return similarity >= floor or coverage >= ENOUGH_WORDS


def _score(clues: dict[str, float]) -> float:
    return sum([WEIGHTS[name] * value for name, value in clues.items()])


def _above_the_crowd(similarity: dict[int, float]) -> dict[int, float]:
    """About 1 for the best few and 0 for the crowd, whatever the embedder's own scale."""
    ordered = sorted(similarity.values(), reverse=True)
    crowd = ordered[-1] if len(ordered) >= NEAREST else 0
    best = ordered[:5] or [0]
    spread = max(sum(best) / len(best) - crowd, 0.1)
    return {item_id: (value - crowd) / spread for item_id, value in similarity.items() if value > crowd}
