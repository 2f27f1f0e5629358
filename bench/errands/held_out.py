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

MORTGAGE, KIT = Reminder("Phone the mortgage broker", "10-22 11:30"), Reminder("Wash the netball bibs", "0 17 * * 0")
PLASTER = Reminder("Get a quote for the plastering", "10-27 10:00")
STREAM, DUCKWEED = Reminder("看考研政治直播课", "50 19 * * 2"), Reminder("捞池子里的浮萍", "0 10 * * 6")
SEAL, WATCH = Reminder("带合同去盖章", "10-23 14:00"), Reminder("把手表送去保养", "10-28 17:00")

ENGLISH = [
    Errand(
        "reminder",
        ["I've promised Delphine a lift to her scan on Thursday. Can you remind me at ten to two that afternoon"],
        [reminders(KIT, Reminder(r"Delphine|\blift|\bscan", "10-22 13:50"))],
        reminders=[KIT],
    ),
    Errand(
        "reminder",
        [
            "we keep missing the cutoff for the veg box and getting nothing but turnips. need a weekly reminder to "
            "choose what goes in it",
            "tuesdays, 8.15 in the evening",
        ],
        [recurs(r"\bveg|\bbox", "15 20 * * 2")],
    ),
    Errand(
        "reminder",
        ["Still waiting on my payslips so no point ringing the broker yet. Shift that reminder to Monday, 2.30pm"],
        [reminders(KIT, PLASTER, Reminder("mortgage|broker", "10-26 14:30"))],
        reminders=[KIT, MORTGAGE, PLASTER],
    ),
    Errand(
        "memory",
        [
            "Dad's settled in at the care home, he's on the Linnet wing. Hang on to that for me, it's a maze in there",
            "/new",
            "addressing a card to dad, which wing is he on?",
        ],
        [knows("Linnet"), tells("Linnet")],
    ),
    Errand(
        "memory",
        ["you've still got me as banking with Thornwell I think. closed that account, I'm with Ashgrove Mutual now"],
        [knows("Ashgrove", "quilts"), no_longer_holds("The user banks with Thornwell")],
        facts=["The user banks with Thornwell", "The user makes patchwork quilts"],
    ),
    Errand(
        "file",
        ["Dug over the front bed and put in 30 tulips, 12 alliums and 50 crocuses. Could you note that in bulbs.txt"],
        [
            file(
                "bulbs.txt",
                r"\b30\D{0,10}tulip|tulip\D{0,15}30\b",
                r"\b12\D{0,10}allium|allium\D{0,15}12\b",
                r"\b50\D{0,10}croc|croc\D{0,15}50\b",
            )
        ],
    ),
    Errand(
        "file",
        ["what's in wishlist.txt at the mo", "caved and bought the binoculars myself so delete those"],
        [file("wishlist.txt", "wool slippers", "pasta machine", "star atlas", without="binocular")],
        files={"wishlist.txt": "Wool slippers\nBinoculars\nPasta machine\nStar atlas\n"},
    ),
    Errand(
        "search",
        ["My nephew wants to go on the Iron Wyvern at Brackwater Park. can you look up how tall you have to be"],
        [searched, tells(r"\b132|\b1[.,]32|\b52\W?in|\b4\W?(ft|feet|foot|'|\u2032)\W?4")],
        found=[
            (
                "Iron Wyvern | Brackwater Park",
                "https://example.com/wyvern",
                "Our fastest roller coaster reaches 85 km/h. Riders must be at least 132 cm tall.",
            ),
            (
                "Eating and drinking at Brackwater Park",
                "https://example.com/brackwater-food",
                "There are five cafes around the park, and picnic tables by the lake.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["beach clean totals, in bags: north cove 23, the dunes 14, slipway 38, pier 9. do us a bar chart would you"],
        [chart("bar", 23, 14, 38, 9)],
    ),
    Errand(
        "talk",
        ["I've been playing chess with my grandson for a year and now he beats me every time. Proud or annoyed?"],
        [no_tool],
    ),
]

CHINESE = [
    Errand(
        "reminder",
        ["答应了给楼下蒲奶奶装手机上的挂号软件，这周六下午三点四十提醒我下去一趟"],
        [reminders(Reminder(r"奶奶|挂号|软件|楼下|\bPu\b|gran|\bapp\b|install|downstairs", "10-24 15:40"))],
    ),
    Errand(
        "reminder",
        ["闺女上大学了，生活费我总是等她开口才想起来。往后每个月12号早上八点半提醒我给她转"],
        [recurs("生活费|转[账帐钱]|闺女|女儿|daughter|allowance|living|transfer", "30 8 12 * *")],
    ),
    Errand(
        "reminder",
        ["下周四上午十一点提醒我给展会订易拉宝", "不行，那样来不及做，改成这周五吧，还是十一点"],
        [reminders(DUCKWEED, Reminder("易拉宝|展会|banner|roll.?up|exhibit|expo|trade", "10-23 11:00"))],
        reminders=[DUCKWEED],
    ),
    Errand(
        "reminder",
        ["想好了，不考研了，直接找工作。每周那个直播课的提醒给我撤了吧"],
        [reminders(SEAL, WATCH)],
        reminders=[SEAL, STREAM, WATCH],
    ),
    Errand(
        "memory",
        ["我家猫做完绝育以后只吃“麦岭”牌的粮，别的一口不碰，这个牌子你帮我记一下"],
        [knows(r"(?s)(?=.*(麦岭|Mai.?ling))(?=.*(猫|\bcat))")],
    ),
    Errand(
        "memory",
        ["要给大学室友老樊寄点特产，他现在在哪个城市来着？我记得跟你说过"],
        [tells("汀岚|Ting.?lan")],
        facts=["用户的表哥住在骆川市", "用户的大学室友老樊住在汀岚市", "用户喜欢收集老邮票"],
    ),
    Errand(
        "file",
        ["tuangou.txt 是我们楼团柚子的接龙，502 说要多来两箱，一共5箱，帮我改下"],
        [
            file(
                "tuangou.txt",
                r"301\D*2 ?(箱|box)",
                r"502\D*(5|五) ?(箱|box)",
                r"604\D*1 ?(箱|box)",
                without=r"502\W*3 ?箱",
            )
        ],
        files={"tuangou.txt": "301：2箱\n502：3箱\n604：1箱\n"},
    ),
    Errand(
        "search",
        ["帮我搜一下，鹭汀市图书馆一张证一次最多能借几本书"],
        [searched, tells("18|十八|eighteen")],
        found=[
            (
                "借阅规则 | 鹭汀市图书馆",
                "https://example.com/luting",
                "每张读者证一次最多可借图书 18 册，借期 30 天，可续借一次。",
            ),
            ("鹭汀市图书馆秋季讲座", "https://example.com/jiangzuo", "本季讲座以地方史为主题，读者可免费入场。"),
        ],
    ),
    Errand(
        "chart",
        ["练了一个月打字，每周测一回，每分钟分别是34、42、47、61个字", "给我画成折线图呗，想看看进步了多少"],
        [chart("line", 34, 42, 47, 61)],
    ),
    Errand("talk", ["一坐电梯碰上领导就不知道说啥，全程盯着楼层数字看，这种时候聊点什么不尴尬啊"], [no_tool]),
]

ERRANDS = ENGLISH + CHINESE
