"""Made-up histories, as (days ago, hour, text)."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from office.core.messages import Message
from office.mirror.history import Said

NOW = datetime(2026, 10, 20, 9, tzinfo=ZoneInfo("Europe/Berlin"))
ENGLISH = [
    (20, 8, "Honestly, my health is my top priority this year."),
    (20, 9, "I'm going to learn Spanish. Any tips?"),
    (19, 23, "I need to call the landlord about the heating"),
    (18, 21, "I will finish the tax return this weekend."),
    (17, 7, "Thanks, Wang! Went running before breakfast"),
    (12, 19, "My first Spanish lesson was hard but fun"),
    (9, 22, "I really must finish the tax return."),
    (8, 13, "Family comes first, always. Should I book the flight?"),
    (3, 18, "Hey Wang, any present ideas for my sister? I'll keep you posted."),
    (1, 10, "I plan to repaint the kitchen."),
    (1, 11, "I want to know the capital of Peru. If I need to sell the car, tell me. I will not buy a boat."),
    *((day, 23, "Tighten the slides for the client") for day in (16, 14, 10, 7, 5, 2)),
    *((day, 23, "Is the client meeting still on?") for day in (15, 11, 6, 4)),
    *((day, 14, "The deadline moved again, and I need coffee") for day in (13, 6, 4)),
]
CHINESE = [
    (20, 8, "对我来说，健康最重要。"),
    (19, 9, "我打算学吉他。"),
    (18, 9, "我要把阳台的花盆换掉"),
    (10, 20, "今天吉他练了半小时，手指好疼"),
    (9, 7, "早上去跑步了"),
    (8, 7, "我想知道明天的天气"),
    *((day, 23, "客户又改需求了") for day in range(2, 12)),
    *((day, 15, "帮我写一下周报") for day in range(2, 8)),
]


def said(history):
    entries = [Said(NOW.replace(hour=hour) - timedelta(days=ago), text) for ago, hour, text in history]
    return sorted(entries, key=lambda entry: entry.at)


def remember(office, history, person="owner", chat="webhook:ana"):
    with office.store.transaction():
        for entry in said(history):
            words = Message("user", entry.text, "person", time=entry.at.timestamp())
            office.daemon.sessions.note(person, chat, words, Message("assistant", "Penguins!"), origin="chat")
