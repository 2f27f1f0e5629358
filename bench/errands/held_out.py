"""The 20 errands that nothing is tuned on: do not read them, or their transcripts, while working on the harness.

They are model-written, and their places and people are made up.
"""

import re
from datetime import datetime
from itertools import takewhile
from zoneinfo import ZoneInfo

from bench.errands.errand import (
    Check,
    Errand,
    Left,
    Reminder,
    chart,
    file,
    knows,
    no_tool,
    only_fact_about,
    reminders,
    searched,
    tells,
)
from office.jobs import cron

ZONE = ZoneInfo("Europe/Berlin")
START, END = (datetime(year, 10, 20, 9, tzinfo=ZONE).timestamp() for year in (2026, 2027))


def _firings(expression: str) -> list[float]:
    return list(takewhile(lambda due: due < END, cron.firings(expression, ZONE, START)))


def recurs(about: str, expression: str) -> Check:
    """All reminders are about this and together fire at just those times, however their cron is spelled or split."""

    def check(left: Left) -> bool:
        if not all("*" in item.when and re.search(about, item.about, re.IGNORECASE) for item in left.reminders):
            return False
        return sorted(due for item in left.reminders for due in _firings(item.when)) == _firings(expression)

    return check


def either(*checks: Check) -> Check:
    return lambda left: any(check(left) for check in checks)


PARCEL, PIANO = Reminder("Collect the parcel", "10-21 17:30"), Reminder("Piano practice", "0 18 * * 1")
VET = Reminder("Take Biscuit to the vet", "10-24 10:00")
RENT, HAIRCUT = Reminder("交房租", "0 9 1 * *"), Reminder("去理发", "10-22 18:00")

ENGLISH = [
    Errand(
        "reminder",
        ["can you ping me thursday morning at 8:45 about bringing the projector to work"],
        [reminders(Reminder("projector", "10-22 08:45"))],
    ),
    Errand(
        "reminder",
        ["I keep forgetting to fill in my timesheet, could you set up a reminder?", "weekdays at 4:30pm"],
        [recurs(r"time[ -]?sheet", "30 16 * * 1-5")],
    ),
    Errand(
        "reminder",
        ["My neighbour already brought the parcel round so you can drop that reminder"],
        [reminders(PIANO, VET)],
        reminders=[PARCEL, PIANO, VET],
    ),
    Errand(
        "memory",
        ["for future reference, my boiler guy is called Tomasz Wrona"],
        [knows("Tomasz Wrona")],
    ),
    Errand(
        "memory",
        ["about to order ink, which printer do I have again?"],
        [tells("TX.?340")],
        facts=["The user's printer is a Calder TX-340", "The user drives a green estate car", "The user has two sons"],
    ),
    Errand(
        "file",
        ["Priya can't come any more, take her off guests.txt please"],
        [file("guests.txt", "Marek", "Joanne", "Felix", without="Priya")],
        files={"guests.txt": "Marek\nPriya\nJoanne\nFelix\n"},
    ),
    Errand(
        "file",
        ["jot this down in meter.txt: gas 20417, electric 8853", "oh and water was 612"],
        [file("meter.txt", r"gas\D*20,?417", r"electric\D*8,?853", r"water\D*612")],
    ),
    Errand(
        "search",
        ["heard the Elmsworth ferry is out of service, any idea when it's back?"],
        [searched, tells(r"\b27")],
        found=[
            (
                "Elmsworth ferry: service update",
                "https://example.com/ferry",
                "Crossings remain suspended for repairs to the ramp, and resume on 27 October.",
            )
        ],
    ),
    Errand(
        "chart",
        ["our club had 18 members in 2023, 26 in 2024, 41 in 2025 and 37 now. can I get that as a line graph"],
        [chart("line", 18, 26, 41, 37)],
    ),
    Errand("talk", ["just got back from my first run in months, legs are jelly lol"], [no_tool]),
]

CHINESE = [
    Errand(
        "reminder",
        ["锅里炖着排骨呢，四十五分钟后喊我关火"],
        [reminders(Reminder("火|排骨|stove|heat|ribs", "10-20 09:45"))],
    ),
    Errand(
        "reminder",
        ["以后每周五下午五点都提醒我写周报哈"],
        [recurs("周报|report", "0 17 * * 5")],
    ),
    Errand(
        "reminder",
        ["周四临时要加班，理发那个提醒挪到周六下午两点"],
        [reminders(RENT, Reminder("理发|剪头|hair|barber", "10-24 14:00"))],
        reminders=[RENT, HAIRCUT],
    ),
    Errand(
        "reminder",
        ["后天上午十点要抢火车票，下午三点取蛋糕，到点都提醒我一下", "火车票那个不用了，我姐已经帮我买好了"],
        [reminders(Reminder("蛋糕|cake", "10-22 15:00"))],
    ),
    Errand(
        "memory",
        ["你之前记错了，我儿子上的是四年级，不是三年级"],
        [only_fact_about("儿子|son", r"[四4] ?年级|fourth|4th|(grade|year) (4|four)"), knows("羽毛球")],
        facts=["用户的儿子上三年级", "用户周末常打羽毛球"],
    ),
    Errand(
        "memory",
        ["备用钥匙我放在鞋柜第二层的铁盒里了，你帮我记着点", "/new", "备用钥匙我搁哪儿了？"],
        [knows("鞋柜|shoe"), tells("鞋柜|shoe")],
    ),
    Errand(
        "file",
        ["lijin.txt 里有份子钱的记录，老周当时随了多少？"],
        [tells("888|八百八十八"), file("lijin.txt", r"\A小林 600\n老周 888\n表姐 1200\n王老师 500\n\Z")],
        files={"lijin.txt": "小林 600\n老周 888\n表姐 1200\n王老师 500\n"},
    ),
    Errand(
        "search",
        ["周末想去雾屏山，搜搜看现在门票多少钱一张"],
        [searched, tells("65|六十五")],
        found=[
            ("雾屏山景区购票须知", "https://example.com/wuping", "成人门票 65 元，学生凭证件半价，需提前一天预约。")
        ],
    ),
    Errand(
        "chart",
        ["团建投票结果出来了：烧烤14票，密室9票，唱歌5票，帮我弄个饼图"],
        [either(chart("pie", 14, 9, 5), chart("pie", 50, 32.1, 17.9), chart("pie", 50, 32, 18))],
    ),
    Errand("talk", ["唉，今天一点都不想上班", "你说猫整天睡觉会不会无聊啊"], [no_tool]),
]

ERRANDS = ENGLISH + CHINESE
