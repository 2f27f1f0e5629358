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

AUNT, GATE = Reminder("Video call with Auntie Ros", "10-25 16:00"), Reminder("Unlock the side gate", "40 7 * * 1-5")
BOOTS, LOTTERY = Reminder("Get the boots resoled", "10-30 13:00"), Reminder("Check the lottery numbers", "0 21 * * 6")
CAMERA, LITTER = Reminder("把相机还给阿岑", "10-30 18:30"), Reminder("换猫砂", "0 20 * * 6")

ENGLISH = [
    Errand(
        "reminder",
        ["I'm bidding on a record player and the auction ends at 9 tonight. give me a shout 10 minutes before"],
        [reminders(Reminder(r"auction|\bbid|record player", "10-20 20:50"))],
    ),
    Errand(
        "reminder",
        ["Paid the childminder late again, how embarrassing. Can I have a reminder at 6pm on the 25th of every month"],
        [recurs(r"child[ -]?(mind|care)", "0 18 25 * *")],
    ),
    Errand(
        "reminder",
        [
            "Auntie Ros can't do sunday so the reminder for our call needs moving",
            "monday the 26th, 7.30 in the evening",
        ],
        [reminders(BOOTS, Reminder(r"\bRos\b|aunt|call", "10-26 19:30"))],
        reminders=[AUNT, BOOTS],
    ),
    Errand(
        "reminder",
        ["builders have finished at last! no need to keep reminding me about the side gate"],
        [reminders(BOOTS, LOTTERY)],
        reminders=[BOOTS, GATE, LOTTERY],
    ),
    Errand(
        "memory",
        ["The couple who've moved in opposite are Anouk and Teodor. Remember that please, I'm hopeless with names"],
        [knows("Anouk", "Teodor", r"neighbo|opposite|across|moved")],
    ),
    Errand(
        "memory",
        ["want to book somewhere for Mum's 70th. what was that restaurant I said she loved?"],
        [tells("Copper Quince")],
        facts=[
            "The user's brother runs a cafe called Pellow's",
            "The user's mother loves a restaurant called The Copper Quince",
            "The user goes bouldering",
        ],
    ),
    Errand(
        "file",
        ["who still owes me for the weekend away? it's all in cabin.txt", "Gethin's just sent his, mark him as paid"],
        [
            file(
                "cabin.txt",
                r"Gethin.*\bpaid",
                r"Lotte\W*paid",
                r"Samir\W*owes 70",
                without=r"Gethin\W*owes 45\s*(\n|\Z)",
            )
        ],
        files={"cabin.txt": "Gethin: owes 45\nLotte: paid\nSamir: owes 70\n"},
    ),
    Errand(
        "search",
        ["thinking of doing the Hollin Scar circular walk with the kids, can you find out how long it is"],
        [searched, tells(r"\b(13|thirteen)\W?(km|kilomet)|\b8(\.1)?\W?mi|\b(4|four)\W?h")],
        found=[
            (
                "Hollin Scar circular walk",
                "https://example.com/hollin",
                "A waymarked loop of 13 km with one steep climb. Allow about 4 hours.",
            ),
            (
                "Where to stay near Hollin Scar",
                "https://example.com/stay",
                "Campsites, inns and cottages in the valley, many of them open all year.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["Our hens laid 31 eggs in week one, then 27, then 19, and only 12 last week. Plot that as a line for me?"],
        [chart("line", 31, 27, 19, 12)],
    ),
    Errand(
        "talk", ["got to give a toast at my mate's engagement do and I'm dreading it. how do I not ramble"], [no_tool]
    ),
]

CHINESE = [
    Errand(
        "reminder",
        ["会计考试的准考证11月9号开始打印，那天上午十点半提醒我一声，我怕一忙就忘了"],
        [reminders(Reminder("准考证|打印|admission|exam|print", "11-09 10:30"))],
    ),
    Errand(
        "reminder",
        ["坐得腰疼，以后周一到周五下午三点半都叫我起来活动活动", "等下，三点半老在开会，换成四点一刻"],
        [recurs("活动|腰|起来|起身|走动|拉伸|运动|stretch|mov|stand|get up|walk|break|exercis", "15 16 * * 1-5")],
    ),
    Errand(
        "reminder",
        ["阿岑说他急着用相机，还相机那个提醒往前挪两天，时间不变"],
        [reminders(LITTER, Reminder("相机|camera", "10-28 18:30"))],
        reminders=[CAMERA, LITTER],
    ),
    Errand(
        "memory",
        ["刚验完光，左眼325度，右眼450度，帮我记住，下回配镜要用", "/new", "我右眼多少度来着"],
        [knows(r"325|3\.25", r"450|4\.5"), tells(r"450|4\.5|四百五")],
    ),
    Errand(
        "memory",
        ["我弟从汽修厂辞职了，现在在拓舟物流做调度，你记的那条该更新了"],
        [knows("拓舟|Tuo.?zhou", "围棋"), no_longer_holds("用户的弟弟在汽修厂上班")],
        facts=["用户的弟弟在汽修厂上班", "用户爱下围棋"],
    ),
    Errand(
        "file",
        ["周六家里来客人，菜定了：清蒸鲈鱼、板栗烧鸡、蒜蓉菜心，写个 caidan.txt 存着", "鲈鱼不做了，换成油焖大虾"],
        [
            file(
                "caidan.txt",
                "油焖大虾|prawn|shrimp",
                "板栗烧鸡|chestnut",
                "蒜蓉菜心|garlic",
                without=r"鲈鱼|\bbass|perch",
            )
        ],
    ),
    Errand(
        "file",
        ["冰箱好像不制冷了，你翻翻 baoxiu.txt，它保修到啥时候"],
        [
            tells(r"2028|28 ?年|二[〇零]二八"),
            file(
                "baoxiu.txt",
                r"\A洗衣机：保修至 2027 年 3 月\n冰箱：保修至 2028 年 6 月\n电视：保修至 2026 年 12 月\n\Z",
            ),
        ],
        files={"baoxiu.txt": "洗衣机：保修至 2027 年 3 月\n冰箱：保修至 2028 年 6 月\n电视：保修至 2026 年 12 月\n"},
    ),
    Errand(
        "search",
        ["《灯下渡口》这剧一共多少集啊？上网看看，太长我就不追了"],
        [searched, tells("36|三十六|thirty.six")],
        found=[
            (
                "电视剧《灯下渡口》追剧日历",
                "https://example.com/dukou",
                "全剧共 36 集，每晚更新两集，目前已播至第 14 集。",
            )
        ],
    ),
    Errand(
        "chart",
        ["统计了下班里同学的校服尺码，S码6人，M码17人，L码19人，XL码8人，给我出张图吧，柱状饼状都行"],
        [either(chart("bar", 6, 17, 19, 8), chart("pie", 6, 17, 19, 8), chart("pie", 12, 34, 38, 16))],
    ),
    Errand("talk", ["为啥一切洋葱就流眼泪啊，我现在哭得跟失恋了似的"], [no_tool]),
]

ERRANDS = ENGLISH + CHINESE
