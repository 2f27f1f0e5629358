"""Puts a portrait into words: as evidence that a model may cite, and as the page of the soul report."""

from collections import Counter
from collections.abc import Iterator

from office.core.text import shorten
from office.core.words import Language, Phrase
from office.mirror.history import Said
from office.mirror.portrait import Fate, Intention, Portrait
from office.pages.page import Card, Chart, Page, Part, Quote, Series, Tile

SHOWN_INTENTIONS = 8

TITLE = Phrase("Your soul report", "你的灵魂报告")
SPAN = Phrase(
    "{first} to {last}. Counted from what you wrote to me, which is only a part of your life.",
    "{first} 至 {last}。根据你发给我的消息统计，这只是你生活的一部分。",
)
MESSAGES = Phrase("messages", "条消息")
COUNT = Phrase("Messages", "消息数")
SHARE = Phrase("Share of messages", "消息占比")
ACTIVE_DAYS = Phrase("active days", "个活跃日")
STREAK = Phrase("days in a row", "天最长连续")
PEAK = Phrase("your busiest hour", "最活跃的时段")
COUNTED = Phrase("counted", "统计")
WEEKDAYS = Phrase("Mon Tue Wed Thu Fri Sat Sun", "周一 周二 周三 周四 周五 周六 周日")
AREAS = {
    "work": Phrase("Work", "工作"),
    "health": Phrase("Health", "健康"),
    "family": Phrase("Family", "家庭"),
    "friends": Phrase("Friends", "朋友"),
    "money": Phrase("Money", "财务"),
    "learning": Phrase("Learning", "学习"),
    "leisure": Phrase("Leisure", "休闲"),
}
FATES: dict[Fate, Phrase] = {
    "returned": Phrase("Came back to it", "后来又提起"),
    "repeated": Phrase("Only said it again", "只是又说了一遍"),
    "dropped": Phrase("Not mentioned since that conversation", "那次对话后没再提"),
    "early": Phrase("Too early to tell", "为时尚早"),
}

RHYTHM = Phrase("Your day", "你的一天")
RHYTHM_FACT = Phrase(
    "You write most around {peak}:00. {night}% of your messages come between 22:00 and 5:00.",
    "你在 {peak}:00 前后消息最多，{night}% 的消息发于 22:00 到 5:00 之间。",
)
WEEK = Phrase("Your week", "你的一周")
WEEK_FACT = Phrase("{weekend}% of your messages come at the weekend.", "{weekend}% 的消息发于周末。")
TOPICS = Phrase("What you talk about", "你常聊什么")
TOPICS_FACT = Phrase("Your most frequent topics, in messages: {topics}.", "最常出现的话题（消息数）：{topics}。")
NO_TOPICS = Phrase("No topic has come up on more than one day.", "还没有哪个话题在不同的日子里反复出现。")
ATTENTION = Phrase("Where your attention goes", "你的注意力去向")
ATTENTION_HOW = Phrase("The share of your messages with a word from each area.", "含有各领域词语的消息所占的比例。")
ATTENTION_FACT = Phrase("Share of your messages by area: {areas}.", "各领域的消息占比：{areas}。")
NO_AREAS = Phrase("Too few of your messages touch the areas that I know.", "涉及这些生活领域的消息太少。")
PLANS = Phrase("What you said you would do", "你说过要做的事")
PLANS_FACT = Phrase(
    "You came back to {returned} of the {due:plan that has|plans that have} had time.",
    "已过一段时间的 {due} 个计划中，你后来提起过 {returned} 个。",
)
PLANS_HOW = Phrase("I see only what you mention, not what you do.", "我只看得到你提没提，看不到你做没做。")
NO_PLANS = Phrase("I found no sentence in which you say that you will do something.", "没有找到你说要做某件事的句子。")
PRIORITIES = Phrase("What you say matters", "你说什么最重要")
PRIORITIES_HOW = Phrase(
    "The share of your messages about each priority, beside the area that gets the most.",
    "每项优先事项的消息占比，与你谈得最多的领域对比。",
)
PRIORITY_FACT = Phrase("In {percent}% of your messages", "占消息的 {percent}%")
NO_PRIORITIES = Phrase(
    "You have named no priority. Tell me what matters most, and the next report will hold it against your attention.",
    "你还没说过什么最重要。告诉我，下次报告就能拿它和你的注意力作对比。",
)
INSIGHTS = Phrase("What stands out", "值得留意")
INSIGHTS_HOW = Phrase(
    "A model's reading, each with the evidence that it rests on.", "以下是模型的解读，并附上各自的依据。"
)
NO_INSIGHTS = Phrase("The model gave no reading that the evidence backs.", "模型没有给出有依据的解读。")


def evidence(portrait: Portrait, language: Language) -> list[Quote]:
    counted = [_rhythm_fact(portrait, language), _week_fact(portrait, language)]
    if portrait.topics:
        counted.append(TOPICS_FACT(language, topics=", ".join(f"{word} {n}" for word, n in portrait.topics)))
    if any(portrait.areas.values()):
        areas = ", ".join(f"{AREAS[area](language)} {portrait.percent(n)}%" for area, n in portrait.areas.items())
        counted.append(ATTENTION_FACT(language, areas=areas))
    counted.append(_plans_fact(portrait, language))
    return [
        *(Quote(fact, COUNTED(language)) for fact in counted if fact),
        *(
            _quote(item.said, PRIORITY_FACT(language, percent=portrait.percent(item.messages)))
            for item in portrait.priorities
        ),
        *(_quote(item.said, FATES[item.fate](language)) for item in _shown(portrait)),
    ]


def page(portrait: Portrait, insights: list[Card], language: Language) -> Page:
    tiles = [
        Tile(f"{len(portrait.history):,}", MESSAGES(language)),
        Tile(str(portrait.active_days), ACTIVE_DAYS(language)),
        Tile(f"{portrait.peak_hour}:00", PEAK(language)),
        Tile(str(portrait.streak), STREAK(language)),
    ]
    reading = Part(INSIGHTS(language), (INSIGHTS_HOW if insights else NO_INSIGHTS)(language), cards=insights)
    span = SPAN(language, first=portrait.history[0].at.date(), last=portrait.history[-1].at.date())
    return Page(TITLE(language), span, language, [reading, *_parts(portrait, language)], tiles)


def _parts(portrait: Portrait, language: Language) -> Iterator[Part]:
    hours = _bars([(str(hour), n) for hour, n in enumerate(portrait.hours)], COUNT(language))
    yield Part(RHYTHM(language), _rhythm_fact(portrait, language), hours)
    week = _bars(list(zip(WEEKDAYS(language).split(), portrait.weekdays, strict=True)), COUNT(language))
    yield Part(WEEK(language), _week_fact(portrait, language), week)
    if portrait.topics:
        yield Part(TOPICS(language), figure=_bars(portrait.topics, COUNT(language)))
    else:
        yield Part(TOPICS(language), NO_TOPICS(language))
    yield _attention(portrait, language)
    yield _priorities(portrait, language)
    yield _plans(portrait, language)


def _attention(portrait: Portrait, language: Language) -> Part:
    shares = [portrait.percent(messages) for messages in portrait.areas.values()]
    if not any(shares):
        return Part(ATTENTION(language), NO_AREAS(language))
    labels = [AREAS[area](language) for area in portrait.areas]
    radar = Chart("radar", labels, [Series(SHARE(language), [*shares])], [max(shares)] * len(shares), "%")
    return Part(ATTENTION(language), ATTENTION_HOW(language), radar)


def _priorities(portrait: Portrait, language: Language) -> Part:
    if not portrait.priorities:
        return Part(PRIORITIES(language), NO_PRIORITIES(language))
    shares = [(f"“{item.name}”", portrait.percent(item.messages)) for item in portrait.priorities]
    cards = [
        Card("", [_quote(item.said)], PRIORITY_FACT(language, percent=percent))
        for item, (_, percent) in zip(portrait.priorities, shares, strict=True)
    ]
    area, messages = Counter(portrait.areas).most_common(1)[0]
    if messages:
        shares.append((AREAS[area](language), portrait.percent(messages)))
    return Part(PRIORITIES(language), PRIORITIES_HOW(language), _bars(shares, SHARE(language), "%"), cards)


def _plans(portrait: Portrait, language: Language) -> Part:
    cards = []
    for item in _shown(portrait):
        quotes = [_quote(said) for said in (item.said, item.later) if said]
        cards.append(Card("", quotes, FATES[item.fate](language), good=item.fate == "returned"))
    content = f"{_plans_fact(portrait, language)} {PLANS_HOW(language)}" if cards else NO_PLANS(language)
    return Part(PLANS(language), content.strip(), cards=cards)


def _shown(portrait: Portrait) -> list[Intention]:
    """The newest of those that have had time, then fresh ones if there is room."""
    ordered = sorted(portrait.intentions, key=lambda item: (item.fate != "early", item.said.at), reverse=True)
    return ordered[:SHOWN_INTENTIONS]


def _rhythm_fact(portrait: Portrait, language: Language) -> str:
    night = portrait.percent(sum(portrait.hours[22:] + portrait.hours[:5]))
    return RHYTHM_FACT(language, peak=portrait.peak_hour, night=night)


def _week_fact(portrait: Portrait, language: Language) -> str:
    return WEEK_FACT(language, weekend=portrait.percent(sum(portrait.weekdays[5:])))


def _plans_fact(portrait: Portrait, language: Language) -> str:
    fates = [item.fate for item in portrait.intentions if item.fate != "early"]
    return PLANS_FACT(language, returned=fates.count("returned"), due=len(fates)) if fates else ""


def _bars(values: list[tuple[str, int]], name: str, unit: str = "") -> Chart:
    return Chart("bar", [label for label, _ in values], [Series(name, [value for _, value in values])], unit=unit)


def _quote(said: Said, remark: str = "") -> Quote:
    return Quote(f"“{shorten(said.text, 200)}”", " · ".join(filter(None, [said.at.date().isoformat(), remark])))
