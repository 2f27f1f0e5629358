"""The 20 errands that nothing is tuned on: do not read them, or their transcripts, while working on the harness.

They are model-written, and their places and people are made up.
"""

from bench.errands.errand import (
    Errand,
    Reminder,
    chart,
    file,
    knows,
    no_longer_holds,
    no_tool,
    recurs,
    reminders,
    searched,
    tells,
)

SWIMMING, SUIT = Reminder("Take Elsie to swimming", "45 15 * * 3"), Reminder("Get the suit dry-cleaned", "10-22 12:30")
SOFA, STARTER = Reminder("List the old sofa for sale", "10-24 11:00"), Reminder("Feed the sourdough", "0 8 * * 0")
INVOICES, SCOOTER = Reminder("把发票交给财务报销", "10-22 10:30"), Reminder("给电动车充电", "0 21 * * 0")

ENGLISH = [
    Errand(
        "reminder",
        ["Said I'd be Callum's referee for his job application. Could you remind me Saturday at 10.30 to write it"],
        [reminders(Reminder("Callum|referee|reference", "10-24 10:30"))],
    ),
    Errand(
        "reminder",
        ["optician says I have to stop sleeping in my contacts, so remind me to take them out every night at 10:45"],
        [recurs("contact|lens", "45 22 * * *")],
    ),
    Errand(
        "reminder",
        ["won't have a minute on thursday, can the suit reminder go to tomorrow at 5:15pm instead"],
        [reminders(SWIMMING, Reminder("suit|dry.?clean", "10-21 17:15"))],
        reminders=[SWIMMING, SUIT],
    ),
    Errand(
        "reminder",
        ["anything on my reminders for saturday?", "oh we've decided to keep the sofa, get rid of that one"],
        [reminders(SWIMMING, STARTER)],
        reminders=[SWIMMING, SOFA, STARTER],
    ),
    Errand(
        "memory",
        [
            "we finally got an allotment!! plot 47 at Fenny Lane. make a mental note of that",
            "/new",
            "filling in the form for the shed key, which plot number are we?",
        ],
        [knows(r"\b47\b"), tells(r"\b47\b|forty.seven")],
    ),
    Errand(
        "memory",
        ["someone's asking who did our wedding photos and I've gone blank. do you know?"],
        [tells("Maren|Oakhollow")],
        facts=[
            "The user's wedding photographer was Maren Oakhollow",
            "The user's accountant is Declan Furze",
            "The user is left-handed",
        ],
    ),
    Errand(
        "file",
        ["we came 3rd at the pub quiz last night with 44 points, stick it on the end of quiz.txt"],
        [file("quiz.txt", r"5 Oct: 6th, 31 points", r"12 Oct: 4th, 38 points", r"\b44\b", r"3rd|third|\b3\b")],
        files={"quiz.txt": "5 Oct: 6th, 31 points\n12 Oct: 4th, 38 points\n"},
    ),
    Errand(
        "search",
        ["my Velmora dishwasher's stopped and it's flashing E26, can you google what that means"],
        [searched, tells("drain|pump")],
        found=[
            (
                "Dishwasher error codes | Velmora support",
                "https://example.com/velmora",
                "E26 means the drain pump is blocked. Switch off at the wall and clear any debris from the pump.",
            ),
            (
                "Register your Velmora appliance",
                "https://example.com/register",
                "Register within a month of purchase to extend your guarantee.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["timed my commute four ways: bike 24 min, tram 33, car 29, walking 58. put those side by side in a chart?"],
        [chart("bar", 24, 33, 29, 58)],
    ),
    Errand("talk", ["what's a nice way to say no to after-work drinks without making up an excuse"], [no_tool]),
]

CHINESE = [
    Errand(
        "reminder",
        ["被子晒楼顶了，下午记得叫我上去收，四点二十吧", "还有这周日早上八点，提醒我去帮二舅摘橘子"],
        [reminders(Reminder("被|quilt|duvet|blanket", "10-20 16:20"), Reminder("[橘桔]|二舅|orange", "10-25 08:00"))],
    ),
    Errand(
        "reminder",
        ["报了个书法班，每周二和周四晚上上课，这两天傍晚六点十分都提醒我带毛笔，以后每周都要"],
        [recurs("毛笔|书法|brush|calligraphy", "10 18 * * 2,4")],
    ),
    Errand(
        "reminder",
        ["财务这周出差不在，交发票的提醒帮我推到下周三，还是那个点"],
        [reminders(SCOOTER, Reminder("发票|报销|invoice|receipt", "10-28 10:30"))],
        reminders=[INVOICES, SCOOTER],
    ),
    Errand(
        "memory",
        ["今天献血才知道我是AB型，活了三十年头一回搞清楚，你给我记上"],
        [knows(r"AB\W*(型|血)|(血型|blood).*AB|AB.*blood")],
    ),
    Errand(
        "memory",
        ["我们小区的快递代收点换了，不在惠邻超市了，现在是西门的禾丰驿站，你那边也改过来"],
        [knows("禾丰", "钓鱼"), no_longer_holds("用户小区的快递代收点是惠邻超市")],
        facts=["用户小区的快递代收点是惠邻超市", "用户喜欢钓鱼"],
    ),
    Errand(
        "file",
        ["我爷爷今早血压高压138低压86，开个 xueya.txt 记下来", "刚又量了一回，131和82，也记进去"],
        [file("xueya.txt", r"138\D+86", r"131\D+82")],
    ),
    Errand(
        "file",
        ["准备下单窗帘了，chicun.txt 里次卧的窗户是多宽来着"],
        [
            tells(r"165|1\.65|[一1]米(六五|65)"),
            file("chicun.txt", r"\A客厅窗户：宽 320 厘米\n主卧窗户：宽 210 厘米\n次卧窗户：宽 165 厘米\n\Z"),
        ],
        files={"chicun.txt": "客厅窗户：宽 320 厘米\n主卧窗户：宽 210 厘米\n次卧窗户：宽 165 厘米\n"},
    ),
    Errand(
        "search",
        ["屋里冻得不行，查下朔原市今年几号开始供暖"],
        [searched, tells("29|二十九")],
        found=[
            (
                "朔原市 2026 年集中供暖通知",
                "https://example.com/shuoyuan",
                "受降温影响，今年全市集中供暖提前至 10 月 29 日开始，请居民提前检查家中阀门。",
            )
        ],
    ),
    Errand(
        "chart",
        ["老家果园这几年的收成：23年18吨，24年27吨，25年21吨，今年34吨，做个柱状图看看", "柱子不太直观，换成折线的吧"],
        [chart("line", 18, 27, 21, 34)],
    ),
    Errand("talk", ["刚领养了一只小仓鼠，白白胖胖的，帮我想两个名字呗"], [no_tool]),
]

ERRANDS = ENGLISH + CHINESE
