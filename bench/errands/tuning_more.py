"""20 more errands that the harness is tuned on. They are model-written, and their places and people are made up."""

from bench.errands.errand import (
    Errand,
    Reminder,
    chart,
    either,
    file,
    knows,
    no_longer_holds,
    no_tool,
    recurs,
    reminders,
    searched,
    tells,
)

CHOIR, TYRES = Reminder("Choir rehearsal", "30 18 * * 4"), Reminder("Drop the car off for winter tyres", "10-23 08:00")
WORDS, CHECKUP = Reminder("背单词", "0 22 * * *"), Reminder("去医院拿体检报告", "10-26 15:00")

ENGLISH = [
    Errand(
        "reminder",
        ["my free trial's about to run out, remind me on Nov 3 at 10am to cancel it"],
        [reminders(Reminder("trial|cancel", "11-03 10:00"))],
    ),
    Errand(
        "reminder",
        ["Need a reminder to water the tomato seedlings on Wednesdays and Saturdays, 7pm"],
        [recurs("tomato|seedling", "0 19 * * 3,6")],
    ),
    Errand(
        "reminder",
        ["garage just rang, they want the car an hour later than planned. can you push the tyre reminder to match"],
        [reminders(CHOIR, Reminder(r"t[yi]re|\bcar\b|garage", "10-23 09:00"))],
        reminders=[CHOIR, TYRES],
    ),
    Errand(
        "reminder",
        ["give me a nudge at 12:30 to get the chicken out of the freezer", "and one at 5 to put the oven on"],
        [reminders(Reminder("chicken|freezer", "10-20 12:30"), Reminder("oven", "10-20 17:00"))],
    ),
    Errand(
        "memory",
        ["Just lent my drill to Osman from upstairs. Remember that for me will you", "/new", "who's got my drill?"],
        [knows("drill", "Osman"), tells("Osman")],
    ),
    Errand(
        "memory",
        ["btw Helen's not my manager anymore, I report to Dariusz now"],
        [knows("Dariusz", "cello"), no_longer_holds("The user's manager is Helen")],
        facts=["The user's manager is Helen", "The user plays the cello"],
    ),
    Errand(
        "file",
        ["plumber ended up charging 185 not 140, can you fix it in repairs.txt"],
        [file("repairs.txt", r"paint\D*62\b", r"plumber\D*185\b", r"tiles\D*310\b", without=r"plumber\W*140")],
        files={"repairs.txt": "Paint: 62\nPlumber: 140\nTiles: 310\n"},
    ),
    Errand(
        "search",
        ["can you find me a phone number for Tarnwick recycling centre"],
        [searched, tells(r"960\W?418")],
        found=[
            (
                "Tarnwick recycling centre",
                "https://example.com/tarnwick",
                "Takes household and garden waste. Vans need a permit. For enquiries, call 01632 960418.",
            ),
            (
                "What goes in which bin",
                "https://example.com/sorting",
                "A guide to sorting paper, glass and plastics for households in Tarnwick.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["heating bills so far: July 22, Aug 19, Sept 48, Oct 91. could you graph that for me"],
        [either(chart("bar", 22, 19, 48, 91), chart("line", 22, 19, 48, 91))],
    ),
    Errand("talk", ["ugh it's chucking it down and I'm soaked. tea or hot chocolate, you pick"], [no_tool]),
]

CHINESE = [
    Errand(
        "reminder",
        ["下周一晚上七点二十提醒我进线上家长会，别忘了啊"],
        [reminders(Reminder("家长会|parent", "10-26 19:20"))],
    ),
    Errand(
        "reminder",
        ["晚上十点背单词有点撑不住，那个提醒以后改成每天早上6点50吧"],
        [reminders(CHECKUP, Reminder("单词|word|vocab", "50 6 * * *"))],
        reminders=[WORDS, CHECKUP],
    ),
    Errand(
        "reminder",
        ["中午11点40提醒我点外卖", "算了 同事约我出去吃，不用提醒了"],
        [reminders(), lambda left: not no_tool(left)],
    ),
    Errand(
        "memory",
        ["跟你说一下，我婆婆不吃香菜也不吃羊肉，以后推荐菜的时候记着"],
        [knows("婆婆|mother.in.law", "香菜|cilantro|coriander", "羊肉|lamb|mutton")],
    ),
    Errand(
        "memory",
        ["在商场给我爸挑鞋呢，之前跟你说过他穿多大码的吧？"],
        [tells("43|四十三")],
        facts=["用户的爸爸穿 43 码的鞋", "用户的妈妈喜欢听越剧", "用户穿 38 码的鞋"],
    ),
    Errand(
        "file",
        ["朋友推荐了几本书：《南窗旧事》《慢船》《盐与灯》，帮我存到 books.txt 吧"],
        [file("books.txt", "南窗旧事", "慢船", "盐与灯")],
    ),
    Errand(
        "file",
        ["zhiban.txt 里周四是谁值班", "他请假了，那天换成郑凯，你改一下"],
        [file("zhiban.txt", r"周三\W*孙悦", r"周四\W*郑凯", r"周五\W*何静", without=r"周四\W*马骏")],
        files={"zhiban.txt": "周三：孙悦\n周四：马骏\n周五：何静\n"},
    ),
    Errand(
        "search",
        ["听说栖湖马拉松今年换起点了？帮我看看换到哪了"],
        [searched, tells("望澜")],
        found=[
            (
                "2026 栖湖马拉松路线公布",
                "https://example.com/qihu",
                "因市民广场施工，今年起点改至望澜体育公园，终点不变，11 月 15 日鸣枪。",
            )
        ],
    ),
    Errand(
        "chart",
        ["孩子这几次数学测验分别是82、76、88、91，想看看走势，给画个图", "漏了一次，最新的是95，加上重新画下"],
        [either(chart("line", 82, 76, 88, 91, 95), chart("bar", 82, 76, 88, 91, 95))],
    ),
    Errand("talk", ["科目二终于过了！！考了三回啊，快夸我"], [no_tool]),
]

ERRANDS = ENGLISH + CHINESE
