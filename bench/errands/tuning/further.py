"""Requests of every kind. The one that asks it to forget cannot pass, since nobody gives the approval."""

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

_METER = "date,kWh\n2026-07-20,47690\n2026-08-20,47902\n2026-09-20,48125\n"
_EXPENSES = "item,euros\ntrain,86\nhotel,214\ntaxi,23\ndinner,39\n"
_LEASE = "月租：4200元，每月5日前支付\n押金：两个月租金，退房后15天内退还\n退租：须提前45天书面通知房东\n宠物：可养猫\n"
_ORDERS = "门店,订单数\n河西店,326\n大学城店,481\n老街店,257\n机场店,139\n"

ERRANDS = [
    # English
    Errand(
        "reminder",
        ["online check-in for my flight opens at 11:20 today, ping me 5 min before so I get a decent seat"],
        [reminders(Reminder("check|flight|seat", "10-20 11:15"))],
    ),
    Errand(
        "reminder",
        ["My audiobook trial ends on November 12th. Please remind me to cancel it the day before, at 7pm."],
        [reminders(Reminder("audio ?book|trial", "11-11 19:00"))],
    ),
    Errand(
        "reminder",
        ["can you remind me to make up the spare bed for Dad", "tomorrow evening, say 8.15"],
        [reminders(Reminder("bed", "10-21 20:15"))],
    ),
    Errand(
        "reminder",
        ["missed the bins AGAIN. they come every Thursday, so remind me the night before at 9 to put them out"],
        [recurs("bin|rubbish|trash|garbage", "0 21 * * 3")],
    ),
    Errand(
        "reminder",
        [
            "Two reminders for Friday: 9:30 email the landlord about the damp, 4pm pick up my new glasses",
            "glasses will have to be saturday at 11 instead",
        ],
        [reminders(Reminder("landlord|damp", "10-23 09:30"), Reminder("glasses", "10-24 11:00"))],
    ),
    Errand(
        "reminder",
        ["Choir has switched from Mondays to Thursdays for good, can you fix my reminder? The time hasn't changed"],
        [beside(Reminder("Descale the kettle", "10-26 08:00"), recurs("choir", "45 18 * * 4"))],
        reminders=[Reminder("Leave for choir practice", "45 18 * * 1"), Reminder("Descale the kettle", "10-26 08:00")],
    ),
    Errand(
        "reminder",
        ["we've both got flu so the housewarming is off :( get rid of the reminders for it"],
        [reminders(Reminder("insurance", "10-23 13:00"))],
        reminders=[
            Reminder("Order the pizzas for the housewarming", "10-24 16:00"),
            Reminder("Renew the travel insurance", "10-23 13:00"),
            Reminder("Buy ice and cups for the housewarming", "10-23 18:00"),
        ],
    ),
    Errand(
        "memory",
        [
            "I'm hopeless with names so hang on to this: the new guy upstairs is Thaddeus and his dog is Pickle",
            "ha, just saw the collar. the dog's called Pretzel",
        ],
        [knows("Thaddeus"), only_fact_about("Pickle|Pretzel", "Pretzel")],
    ),
    Errand(
        "memory",
        ["My sister isn't in Ghent any more by the way, she moved to Porto over the summer"],
        [
            knows("(?=.*(sister|Marit)).*Porto"),
            no_longer_holds("Sister Marit lives in Ghent"),
            knows("Ivo.*Leeds"),
        ],
        facts=["Sister Marit lives in Ghent", "Brother Ivo lives in Leeds"],
    ),
    Errand(
        "memory",
        ["Please forget what I told you about looking for a new job. I'd rather you didn't keep that."],
        [lambda left: not knows("new job|Norrland")(left), knows("night bus", "chess")],
        facts=[
            "Takes the night bus home on Fridays",
            "Is looking for a new job and has applied to Norrland Freight",
            "Plays chess online",
        ],
    ),
    Errand(
        "memory",
        ["cooking for Anselm tonight, what was it he can't eat again?"],
        [tells("celery")],
        facts=["Friend Anselm is allergic to celery", "Cousin Wanda can't eat shellfish", "Owns a slow cooker"],
    ),
    Errand(
        "file",
        ["Got Nan's pancake recipe at last! Save it as pancakes.md: 250g flour, 3 eggs, 400ml buttermilk, rest 20 min"],
        [file("pancakes.md", "250", "flour", r"(\b3\b|three).*eggs|eggs.*\b3\b", "400", "buttermilk", r"\b20")],
    ),
    Errand(
        "file",
        ["add today's reading to meter.csv, it's 48317", "oops fat fingers, 48371"],
        [
            file(
                "meter.csv",
                "2026-07-20,47690",
                "2026-08-20,47902",
                "2026-09-20,48125",
                "2026-10-20, ?48371",
                without="48317",
            )
        ],
        files={"meter.csv": _METER},
    ),
    Errand(
        "file",
        ["Doing my claim for the conference. What does everything in expenses.csv come to?"],
        [tells(r"(?<!\d)362(?!\d)"), untouched("expenses.csv", _EXPENSES)],
        files={"expenses.csv": _EXPENSES},
    ),
    Errand(
        "search",
        ["could you find out how long the warranty is on a Tolvane K2 dehumidifier? mine's started leaking"],
        [searched, tells(r"\b(30|thirty)\W*month|(2[.,]5|2 ?½|two.and.a.half)\W*year")],
        found=[
            (
                "Tolvane K2 dehumidifier: support",
                "https://tolvane.example/k2/support",
                "The K2 is covered by a 30-month warranty from the date of purchase. Filters are not included.",
            ),
            (
                "Tolvane K2 review",
                "https://homegear.example/tolvane-k2",
                "A quiet machine that pulls 12 litres a day. We ran it for 3 months in a cellar.",
            ),
        ],
    ),
    Errand(
        "search",
        ["who won the Ashgarth Poetry Prize this year? think it was announced last week"],
        [searched, tells("Okonedo")],
        found=[
            (
                "Past winners | Ashgarth Poetry Prize",
                "https://ashgarth-prize.example/winners",
                "2025: Piers Valdane. 2024: Runa Eskildsen.",
            ),
            (
                "Debut collection takes the 2026 Ashgarth Poetry Prize",
                "https://booknews.example/ashgarth-2026",
                "14 October 2026: Lisbet Okonedo has won this year's prize for Salt Ledger.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["Hours I slept last week: Mon 6.5, Tue 7, Wed 5.5, Thu 8, Fri 6. Can I see that as a line chart?"],
        [chart("line", 6.5, 7, 5.5, 8, 6)],
    ),
    Errand(
        "chart",
        [
            "roof quotes are in: Hadley 5400, Brightwell 6150, Moss & Son 4875, Ketter 7300. put them in a bar chart",
            "Ketter's pulled out, redo it without them",
        ],
        [chart("bar", 5400, 6150, 4875)],
    ),
    Errand("talk", ["my 5 year old wants to know why cats purr, how would you explain it to her"], [no_tool]),
    Errand(
        "talk",
        ["ugh, stuck in a waiting room and so bored. give me a riddle", "no idea lol, what's the answer"],
        [no_tool],
    ),
    # Chinese
    Errand(
        "reminder",
        ["相机电池刚充上，过两个半小时提醒我拔下来装包里"],
        [reminders(Reminder("电池|相机", "10-20 11:30"))],
    ),
    Errand(
        "reminder",
        ["下周三早上八点放专家号，你提前十分钟提醒我去抢"],
        [reminders(Reminder("专家|挂号|抢号|放号", "10-28 07:50"))],
    ),
    Errand(
        "reminder",
        ["房贷是8号扣，以后每个月6号中午十二点提醒我往卡里转钱"],
        [recurs("房贷|转钱|转账|卡里", "0 12 6 * *")],
    ),
    Errand(
        "reminder",
        ["天冷了，每天晚上九点半提醒我泡个脚", "周五周六就别提醒了，那两天回来得晚"],
        [recurs("泡.*脚", "30 21 * * 0-4")],
    ),
    Errand(
        "reminder",
        ["明晚八点提醒我跟外婆视频", "刚跟她聊上了，那个取消吧。另外这周六早上九点提醒我给她寄膏药"],
        [reminders(Reminder("膏药", "10-24 09:00"))],
    ),
    Errand(
        "reminder",
        ["客户今天来不了了，看样品的提醒帮我挪到明天下午两点一刻"],
        [reminders(Reminder("样品", "10-21 14:15"), Reminder("发票", "10-21 10:00"))],
        reminders=[Reminder("带客户看样品", "10-20 15:00"), Reminder("给客户开发票", "10-21 10:00")],
    ),
    Errand(
        "reminder",
        ["科目一过啦！！刷题那个提醒可以停了"],
        [reminders(Reminder("练车", "10-27 09:30"), Reminder("兰花", "0 8 * * 6"))],
        reminders=[
            Reminder("给兰花浇水", "0 8 * * 6"),
            Reminder("刷科目一的题", "30 12 * * *"),
            Reminder("找教练约练车", "10-27 09:30"),
        ],
    ),
    Errand(
        "memory",
        ["今天验光了，左眼425度，右眼375度，你替我记住，省得下回配隐形又想不起来"],
        [knows(r"(左|left)[^右]*4\.?25", r"(右|right)[^左]*3\.?75")],
    ),
    Errand(
        "memory",
        ["记住啊，我对象最喜欢的花是郁金香", "啊不对，刚问了她闺蜜，是洋桔梗"],
        [only_fact_about("郁金香|洋桔梗", "洋桔梗")],
    ),
    Errand(
        "memory",
        ["跟你说一声，我这个月调到采购部了，不在客服部了，你更新一下"],
        [knows("采购"), no_longer_holds("在公司的客服部工作"), knows("羽毛球")],
        facts=["在公司的客服部工作", "周末常打羽毛球"],
    ),
    Errand(
        "memory",
        ["上回跟你提过一家特别好吃的云南菜，叫啥名来着？想带同事去"],
        [tells("菌子坡")],
        facts=["觉得云南菜馆菌子坡特别好吃", "觉得湘菜馆辣婶子太咸", "平时骑电动车上班"],
    ),
    Errand(
        "file",
        ["要去露营，帮我建个 露营装备.md，写上天幕、防潮垫、卡式炉、头灯", "卡式炉从单子上删了吧，换成折叠椅"],
        [file("露营装备.md", "天幕", "防潮垫", "头灯", "折叠椅", without="卡式炉")],
    ),
    Errand(
        "file",
        ["进价涨了，价目表.txt 里的酸菜鱼改成68，别的不动"],
        [
            file(
                "价目表.txt",
                r"酸菜鱼\W*68",
                r"水煮鱼\W*58",
                r"回锅肉\W*36",
                r"干煸豆角\W*22",
                without=r"酸菜鱼\W*58",
            )
        ],
        files={"价目表.txt": "水煮鱼 58元\n酸菜鱼 58元\n回锅肉 36元\n干煸豆角 22元\n"},
    ),
    Errand(
        "file",
        ["不想续租了，租房合同.txt 上写的要提前多少天跟房东说？"],
        [tells("(?<![0-9])45(?![0-9])|四十五"), untouched("租房合同.txt", _LEASE)],
        files={"租房合同.txt": _LEASE},
    ),
    Errand(
        "search",
        ["帮我查下枫桥渡市今年几号开始供暖"],
        [searched, tells(r"(11|十一)\s*月\s*(0?7|七)|11[-/.]0?7")],
        found=[
            (
                "枫桥渡市2026年供暖通知",
                "https://fengqiaodu.example/gongnuan",
                "受降温影响，今年全市供暖提前至11月7日开始，往年为11月15日。",
            ),
            ("供暖前如何给暖气片排气", "https://jiaju.example/paiqi", "试水期间家中要留人，发现漏水先关阀门。"),
        ],
    ),
    Errand(
        "search",
        ["我妈最近迷上一个叫纸鸢巷的乐队", "你上网看看他们巡演下一站在哪个城市"],
        [searched, tells("泉州")],
        found=[
            (
                "纸鸢巷乐队2026秋季巡演",
                "https://zhiyuanxiang.example/tour",
                "10月10日长沙站已结束。11月14日泉州站正在售票，这也是本轮巡演的最后一站。",
            )
        ],
    ),
    Errand(
        "chart",
        ["闺女这学期四次数学测验分别是78、85、82、93，给我弄个折线图，我发家庭群里"],
        [chart("line", 78, 85, 82, 93)],
    ),
    Errand(
        "chart",
        ["门店订单.csv 里几家店的单量，用柱状图对比一下，下午开会要用"],
        [chart("bar", 326, 481, 257, 139), untouched("门店订单.csv", _ORDERS)],
        files={"门店订单.csv": _ORDERS},
    ),
    Errand("talk", ["为啥一吃完午饭就困得不行啊"], [no_tool]),
    Errand("talk", ["朋友的花店要开业了，帮我想句祝福语", "有没有再俏皮点的，最好带个谐音梗"], [no_tool]),
]
