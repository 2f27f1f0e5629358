"""The 20 errands that nothing is tuned on: do not read them, or their transcripts, while working on the harness.

They are model-written, and their places and people are made up.
"""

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

LIBRARY, FILTER = Reminder("Return the library books", "10-28 16:15"), Reminder("Clean the aquarium", "0 11 * * 6")
AIRPORT = Reminder("Leave for the airport to meet Ingrid", "10-29 13:00")
PHYSIO, PERMIT = Reminder("做肩颈理疗", "10-21 19:00"), Reminder("去派出所续居住证", "10-27 09:30")
CLOCK_IN = Reminder("下班打卡", "0 18 * * 1-5")

ENGLISH = [
    Errand(
        "reminder",
        ["Noor's got a school trip on Friday. Remind me the evening before at 8 to sign the consent form"],
        [reminders(Reminder("consent|form|sign", "10-22 20:00"))],
    ),
    Errand(
        "reminder",
        ["nearly lost all my photos yesterday. from now on remind me to back up the laptop sunday nights at 9"],
        [recurs(r"back(ing)?[ -]?up|laptop", "0 21 * * 0")],
    ),
    Errand(
        "reminder",
        ["when did I set the airport reminder for?", "hm that's cutting it fine, make it 12:15 same day"],
        [reminders(LIBRARY, FILTER, Reminder("airport|Ingrid", "10-29 12:15"))],
        reminders=[LIBRARY, FILTER, AIRPORT],
    ),
    Errand(
        "reminder",
        ["parked on Quill Street and the ticket's only good for 2 hours. message me at 10:50 so I go move the van"],
        [reminders(LIBRARY, Reminder(r"\bvan\b|park|ticket", "10-20 10:50"))],
        reminders=[LIBRARY],
    ),
    Errand(
        "memory",
        [
            "finally found a paint we both like for the hallway, it's called Heron Mist. don't let that get lost, "
            "I'll be asking you",
            "/new",
            "at the DIY shop, what was the colour for the hallway",
        ],
        [knows("Heron Mist"), tells("Heron Mist")],
    ),
    Errand(
        "memory",
        ["you can forget the thing about me training for a triathlon, I've given up on that"],
        [no_longer_holds("The user is training for a triathlon"), knows("pharmacy", "Portuguese")],
        facts=["The user is training for a triathlon", "The user works in a pharmacy", "The user speaks Portuguese"],
    ),
    Errand(
        "file",
        ["making the pancakes from pancakes.txt, how much flour and how much milk?"],
        [
            tells("225", "340"),
            file("pancakes.txt", r"\APancakes\n225 g flour\n2 eggs\n340 ml milk\nRest for 15 minutes\n\Z"),
        ],
        files={"pancakes.txt": "Pancakes\n225 g flour\n2 eggs\n340 ml milk\nRest for 15 minutes\n"},
    ),
    Errand(
        "search",
        ["flying with Skerra Air next week, could you check what their weight limit is for hand luggage"],
        [searched, tells(r"\b(9|nine)\W?(kg|kilo)")],
        found=[
            (
                "Baggage allowance | Skerra Air",
                "https://example.com/skerra",
                "Every fare includes one cabin bag of up to 9 kg. Checked bags may weigh up to 22 kg.",
            ),
            (
                "Skerra Air adds winter routes",
                "https://example.com/routes",
                "The airline will fly to three more islands from December.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["I need a chart for the bake sale newsletter", "bars please. brownies raised 84, scones 37, flapjacks 52"],
        [chart("bar", 84, 37, 52)],
    ),
    Errand("talk", ["settle an argument for us, is a tomato a fruit or a vegetable"], [no_tool]),
]

CHINESE = [
    Errand(
        "reminder",
        ["物业说这周六要停水，周五晚上九点半提醒我提前接两桶水"],
        [reminders(Reminder("水|water", "10-23 21:30"))],
    ),
    Errand(
        "reminder",
        ["老是忘了给狗做驱虫，每月18号提醒我一下，晚上八点就行"],
        [recurs("驱虫|worm|parasit", "0 20 18 * *")],
    ),
    Errand(
        "reminder",
        ["居住证我在网上办完了，不用跑派出所了，把那条删了吧", "对了 明天中午十二点提醒我去打印店拿照片"],
        [reminders(PHYSIO, CLOCK_IN, Reminder("照片|打印|photo", "10-21 12:00"))],
        reminders=[PHYSIO, PERMIT, CLOCK_IN],
    ),
    Errand(
        "memory",
        ["我们家净水器滤芯型号是 RF-206，每次买都得趴下去看，你替我记住"],
        [knows("RF.?206", "净水|滤芯|filter|purifier")],
    ),
    Errand(
        "memory",
        ["想约上次那个中医复诊，一下想不起来他姓啥了，我跟你提过的"],
        [tells("邵")],
        facts=["用户常看的中医是杏和堂的邵大夫", "用户的瑜伽老师姓蒋", "用户平时坐地铁上班"],
    ),
    Errand(
        "file",
        ["刚跟客户聊完，帮我整理到 jiyao.txt：报价降到4600，样品寄去澜川，对接人换成小谭"],
        [file("jiyao.txt", r"4[, ]?600", "澜川", "小谭")],
    ),
    Errand(
        "file",
        ["banjia.txt 里还剩啥没办？", "宽带已经迁好了，这条去掉"],
        [file("banjia.txt", "退押金", "买纸箱", "改收货地址", without="宽带")],
        files={"banjia.txt": "找房东退押金\n迁宽带\n买纸箱\n改收货地址\n"},
    ),
    Errand(
        "search",
        ["从岚溪高铁站去枫渡古镇坐几路公交啊，网上帮我找找"],
        [searched, tells("317")],
        found=[
            (
                "枫渡古镇交通攻略",
                "https://example.com/fengdu",
                "岚溪高铁站东广场乘 317 路公交可直达古镇北门，全程约 40 分钟。",
            )
        ],
    ),
    Errand(
        "chart",
        ["店里上周的单子：堂食210单，外卖465单，自提78单。来张图，我发群里给大家看看"],
        [
            either(
                chart("bar", 210, 465, 78),
                chart("pie", 210, 465, 78),
                chart("pie", 27.9, 61.8, 10.4),
                chart("pie", 28, 62, 10),
            )
        ],
    ),
    Errand("talk", ["同事说我这人太“轴”了，这是夸我还是损我啊"], [no_tool]),
]

ERRANDS = ENGLISH + CHINESE
