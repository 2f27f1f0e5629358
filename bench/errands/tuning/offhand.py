"""Errands of every kind, in offhand words. They are model-written, and their places and people are made up."""

from bench.errands.errand import (
    Errand,
    Reminder,
    beside,
    chart,
    file,
    knows,
    no_longer_holds,
    no_tool,
    only_fact_about,
    recurs,
    reminders,
    searched,
    tells,
    untouched,
)

_NOTARY = Reminder("Set off for the notary", "10-27 11:00")
_BALLOONS = Reminder("Collect the helium balloons", "10-24 09:15")
_GRAVEL = Reminder("Put a tarp down for the gravel delivery", "10-23 07:30")
_MAGAZINE = Reminder("Send the parish magazine to the printer", "0 19 2 * *")
_ELEVATOR = Reminder("去居委会签加装电梯的同意书", "10-22 15:00")
_BANNER = Reminder("去广告店拿锦旗", "10-26 10:30")
_CRICKET = Reminder("给蝈蝈换胡萝卜", "0 20 * * 3")
_PENSION = Reminder("帮大伯查养老金到没到账", "0 10 15 * *")

_NEWSAGENT = "The user's paper round is for Hobday's newsagent."
_STALL = "用户的修鞋摊在槐荫桥头。"

_KARAOKE = "Velvet Tram\nSalt on the Stairs\nGoodnight Marguerite\nTwo Left Boots\n"
_FUSES = "1 cooker\n2 upstairs sockets\n3 downstairs sockets\n4 immersion heater\n5 lights\n6 garage\n"
_CUBS = "name,badges\nCressida,7\nTobiah,4\nYevgenia,9\nLorcan,5\n"
_TURNSTILES = "stand,fans\nNorth,340\nRiverside,515\nFamily,186\nAway,92\n"
_OFFERINGS = "香烛\n黄酒\n绿豆糕\n白菊\n"
_WARD = "陪护须知\n\n探视时间：15:00-17:00\n打开水：走廊东头\n陪护床：到一楼杏林服务台租，押金200元\n"
_THREADS = "颜色,轴数\n绛红,14\n鹅黄,9\n黛蓝,21\n"
_SCRAP = "品类,公斤\n纸板,146\n塑料瓶,53\n易拉罐,28\n旧衣物,77\n"

_ENGLISH = [
    Errand(
        "reminder",
        ["oven cleaner's sprayed on and has to sit for 25 minutes. let me know when it's time to wipe it off"],
        [reminders(Reminder("oven|wipe|cleaner", "10-20 09:25"))],
    ),
    Errand(
        "reminder",
        ["I start jury service on Monday. Sunday night at quarter past eight, remind me to dig out the summons"],
        [reminders(Reminder("summons|jury", "10-25 20:15"))],
    ),
    Errand(
        "reminder",
        ["Inherited a grandfather clock and it stops if nobody winds it. Weekly reminder please, Wednesdays at 6.30pm"],
        [recurs("clock|wind", "30 18 * * 3")],
    ),
    Errand(
        "reminder",
        ["the notary can fit me in sooner! change that reminder to 2:20 tomorrow afternoon"],
        [beside(_BALLOONS, beside(_MAGAZINE, reminders(Reminder("notary", "10-21 14:20"))))],
        reminders=[_NOTARY, _BALLOONS, _MAGAZINE],
    ),
    Errand(
        "reminder",
        ["Did I ever set a reminder for the balloons?", "Right, well the shop is delivering them now, so take it off"],
        [beside(_GRAVEL, beside(_MAGAZINE, reminders()))],
        reminders=[_BALLOONS, _GRAVEL, _MAGAZINE],
    ),
    Errand(
        "reminder",
        ["i'm going to need reminding to post my proxy vote form", "monday at 12.40 so it's in my lunch break"],
        [reminders(Reminder("proxy|vot", "10-26 12:40"))],
    ),
    Errand(
        "reminder",
        [
            "Set a reminder for the 9th of each month at 10am: run the standby generator",
            "hmm, that's when the baby naps. 4 in the afternoon instead",
        ],
        [recurs("generator", "0 16 9 * *")],
    ),
    Errand(
        "memory",
        ["The dinghy's sail number is 5873. Remember that, every regatta form asks and I never know it"],
        [knows("(?=.*(sail|dinghy)).*5873")],
    ),
    Errand(
        "memory",
        ["Garden centre's asking what sort of plum tree we've already got. I mentioned it to you a while back"],
        [tells("Harbin|Purple")],
        facts=[
            "The user's plum tree is a Harbin Purple.",
            "The user's pear tree is a Lammas Gold.",
            "The user collects enamel signs.",
        ],
    ),
    Errand(
        "memory",
        ["which shop have you got me doing my paper round for", "not since September. I deliver for Quarrie's now"],
        [no_longer_holds(_NEWSAGENT), knows("Quarrie", "trombone")],
        facts=[_NEWSAGENT, "The user is learning the trombone."],
    ),
    Errand(
        "file",
        ["Bloke just reversed into me. Put this in prang.txt: silver estate, driver Gideon Marsk, insured by Pellucid"],
        [file("prang.txt", "silver", "Gideon Marsk", "Pellucid")],
    ),
    Errand(
        "file",
        ["Moth in the Lamplight needs to go on karaoke.txt", "oh and lose Two Left Boots, I can't hit the high bit"],
        [
            file(
                "karaoke.txt",
                "Velvet Tram",
                "Salt on the Stairs",
                "Goodnight Marguerite",
                "Moth in the Lamplight",
                without="Two Left Boots",
            )
        ],
        files={"karaoke.txt": _KARAOKE},
    ),
    Errand(
        "file",
        ["number 4 keeps tripping, what does fusebox.txt say is on it?"],
        [tells("immersion"), untouched("fusebox.txt", _FUSES)],
        files={"fusebox.txt": _FUSES},
    ),
    Errand(
        "file",
        ["How many badges is Tobiah on in cubs.csv?", "He earned two more at camp, so bump him up"],
        [
            file(
                "cubs.csv",
                "name, ?badges",
                r"Cressida, ?7\b",
                r"Tobiah, ?6\b",
                r"Yevgenia, ?9\b",
                r"Lorcan, ?5\b",
                without="Tobiah, ?4",
            )
        ],
        files={"cubs.csv": _CUBS},
    ),
    Errand(
        "search",
        ["anywhere in Dunstow Quay I can leave a suitcase for the day? have a search"],
        [searched, tells("Chandler")],
        found=[
            (
                "Left luggage in Dunstow Quay",
                "https://dunstow-quay.example/luggage",
                "The station has no lockers. Bags can be left at the Old Chandlery from 08:00 to 20:00, €6 each.",
            ),
            ("A day in Dunstow Quay", "https://daytrips.example/dunstow-quay", "The old town is steep and cobbled."),
        ],
    ),
    Errand(
        "search",
        ["Has the lido at Marrowby opened its sauna yet? Please check", "and what do they charge for a session?"],
        [searched, tells(r"(?<!\d)13(?!\d)|thirteen")],
        found=[
            (
                "Marrowby Lido: the sauna is open",
                "https://marrowby-lido.example/sauna",
                "Our poolside sauna opened on 3 October. A session of 45 minutes costs €13. Bring two towels.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["Cigarettes per week since I started cutting down: 70, 54, 41, 45, 26. Draw me a line chart to keep me going"],
        [chart("line", 70, 54, 41, 45, 26)],
    ),
    Errand(
        "chart",
        ["the match programme needs a bar chart of saturday's crowd, numbers are in turnstiles.csv"],
        [chart("bar", 340, 515, 186, 92), untouched("turnstiles.csv", _TURNSTILES)],
        files={"turnstiles.csv": _TURNSTILES},
    ),
    Errand("talk", ["put on my winter coat and there was a twenty in the pocket. past me is a legend"], [no_tool]),
    Errand(
        "talk",
        ["I'm thinking of growing a moustache, be honest, are they back?", "my wife says I'd look like a walrus"],
        [no_tool],
    ),
]

_CHINESE = [
    Errand(
        "reminder",
        ["刚打完针，护士让留观半个钟头，到点了跟我说一声可以走了"],
        [reminders(Reminder("留观|观察|走|针|离开", "10-20 09:30"))],
    ),
    Errand(
        "reminder",
        ["这礼拜天下午一点五十提醒我去给老战友送军号"],
        [reminders(Reminder("军号|战友", "10-25 13:50"))],
    ),
    Errand(
        "reminder",
        ["宿舍楼的灭火器归我管了，每月20号下午三点提醒我挨个检查一遍"],
        [recurs("灭火器", "0 15 20 * *")],
    ),
    Errand(
        "reminder",
        ["周五有两件事怕忘，上午十点一刻去弹棉花，晚上七点半给堂哥送梯凳，到时候都叫我"],
        [reminders(Reminder("棉花", "10-23 10:15"), Reminder("梯凳|堂哥", "10-23 19:30"))],
    ),
    Errand(
        "reminder",
        ["蝈蝈送给隔壁小孩养了，换胡萝卜的提醒以后用不着了"],
        [beside(_BANNER, beside(_PENSION, reminders()))],
        reminders=[_BANNER, _CRICKET, _PENSION],
    ),
    Errand(
        "reminder",
        ["拿锦旗是哪天提醒我？", "老板说能早一天做好，那就提前一天，钟点照旧"],
        [beside(_ELEVATOR, beside(_PENSION, reminders(Reminder("锦旗", "10-25 10:30"))))],
        reminders=[_ELEVATOR, _BANNER, _PENSION],
    ),
    Errand(
        "reminder",
        ["11月21号早上八点半提醒我带爷爷去拍全家福", "摄影师上午没空，换到那天下午两点吧"],
        [reminders(Reminder("全家福", "11-21 14:00"))],
    ),
    Errand(
        "memory",
        ["替我记着，我干妈是属兔的，回头给她挑挂件用", "哎呀算错年份了，她属蛇"],
        [only_fact_about("兔|蛇|rabbit|snake", "蛇|snake"), knows("(?=.*(干妈|godmother)).*(蛇|snake)")],
    ),
    Errand(
        "memory",
        ["菜刀又钝了，上回给我磨刀的那家铺子叫什么？你应该有印象"],
        [tells("砺石斋")],
        facts=["用户的菜刀是在砺石斋磨的。", "用户的旗袍是在绮云坊做的。", "用户坐大巴会晕车。"],
    ),
    Errand(
        "memory",
        ["桥头不让摆了，我的修鞋摊搬到菱角巷口了，往后你就记这个地方"],
        [no_longer_holds(_STALL), knows("菱角|Ling ?jiao", "评书")],
        facts=[_STALL, "用户爱听评书。"],
    ),
    Errand(
        "file",
        ["给宝宝想了三个名字：知遥、沐橙、予安，先放到 起名.txt 里，晚上跟她爸商量"],
        [file("起名.txt", "知遥", "沐橙", "予安")],
    ),
    Errand(
        "file",
        ["回老家扫墓要带的东西，念一下 祭扫.txt", "山上不让点火，香烛去掉，添上苹果"],
        [file("祭扫.txt", "黄酒", "绿豆糕", "白菊", "苹果", without="香烛")],
        files={"祭扫.txt": _OFFERINGS},
    ),
    Errand(
        "file",
        ["鹅黄的线用得只剩3轴了，绣线.csv 更新一下"],
        [file("绣线.csv", "颜色, ?轴数", "绛红, ?14", r"鹅黄, ?3(?!\d)", "黛蓝, ?21", without="鹅黄, ?9")],
        files={"绣线.csv": _THREADS},
    ),
    Errand(
        "file",
        ["今晚我守夜，陪护床上哪儿租啊，陪护.txt 里应该写了"],
        [tells("杏林"), untouched("陪护.txt", _WARD)],
        files={"陪护.txt": _WARD},
    ),
    Errand(
        "search",
        ["包落在泊宁市的公交车上了，快帮我查查失物招领处在哪"],
        [searched, tells("染坊街")],
        found=[
            (
                "泊宁公交失物招领",
                "https://boning-bus.example/shiwu",
                "车上遗失的物品统一送至染坊街16号客服中心，请携带身份证认领，保管期30天。",
            ),
            ("泊宁公交线路调整", "https://boning-bus.example/xianlu", "自10月起，9路末班车延长至22:30。"),
        ],
    ),
    Errand(
        "search",
        ["苇州动物园新生的那只小河马起名了没有？网上看看叫啥"],
        [searched, tells("泡芙墩")],
        found=[
            (
                "苇州动物园小河马征名结果",
                "https://weizhou-zoo.example/hema",
                "经游客投票，8月出生的小河马定名为“泡芙墩”，每天上午在河马馆与游客见面。",
            ),
        ],
    ),
    Errand(
        "chart",
        ["回收.csv 是我们小区这个月收的废品，想看看各占多少，来个饼图"],
        [chart("pie", 146, 53, 28, 77), untouched("回收.csv", _SCRAP)],
        files={"回收.csv": _SCRAP},
    ),
    Errand(
        "chart",
        ["昨天挖藕，老耿挖了85斤，二柱110斤，我96斤，做成柱状图", "把春生落下了，他72斤，补上再来一张"],
        [chart("bar", 85, 110, 96, 72)],
    ),
    Errand("talk", ["早上剥鸡蛋居然是个双黄的，今天是不是要走运了"], [no_tool]),
    Errand("talk", ["要是能穿越回古代待一天，你选哪个朝代", "我选宋朝，就想去夜市从头吃到尾"], [no_tool]),
]

ERRANDS = [*_ENGLISH, *_CHINESE]
