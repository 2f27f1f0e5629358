"""Errands of every kind, with small talk. They are model-written, and their places and people are made up."""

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

_KILN = Reminder("Unload the kiln at the pottery studio", "10-22 18:00")
_TYRES = Reminder("Take the car in for winter tyres", "10-28 08:15")
_CHOIR = Reminder("Pack the choir folder", "30 17 * * 3")
_METER = Reminder("Send the gas meter reading", "0 19 28 * *")
_TIMESHEET = Reminder("Submit timesheet", "0 16 * * 5")
_PROJECTOR = Reminder("把投影仪还给老邵", "10-23 14:00")
_QUILT = Reminder("去干洗店取羽绒被", "10-24 11:00")
_TANK = Reminder("给鱼缸换水", "0 10 * * 0")
_WORDS = Reminder("背德语单词", "0 7 * * *")

_LESSON = "The user's cello teacher is Mr Halloran."
_DESK = "用户的工位在B栋3楼。"

_CAMPING = "# Camping kit\n\n- tent\n- two sleeping bags\n- gas stove\n- folding table\n- first aid kit\n"
_RAFFLE = "seller,tickets\nPriya,34\nGordon,18\nMarisol,52\nTobias,27\nWen,41\n"
_ROTA = "Stairwell cleaning\n\nWeek 43: Okafor\nWeek 44: Lindqvist\nWeek 45: Demir\nWeek 46: Baptiste\n"
_EGGS = "month,eggs\nMay,112\nJune,104\nJuly,97\nAugust,88\nSeptember,61\n"
_GIFTS = "婚礼礼金\n\n大舅 2000\n方晓岚 800\n邓启明 600\n表姐 1200\n老韩 666\n"
_STOCK = "品名,数量\n帆布袋,45\n冰箱贴,120\n明信片,300\n钥匙扣,68\n"
_PLAYERS = "周六羽毛球报名\n\n- 阿凯\n- 孙悦\n- 大鹏\n- 罗小雨\n"
_ORDERS = "口味,订单数\n原味,86\n抹茶,54\n芋泥,73\n巧克力,39\n"

_ENGLISH = [
    Errand(
        "reminder",
        ["just put the sourdough in the banneton, ping me in 2 and a half hours so i can preheat the oven"],
        [reminders(Reminder("oven|preheat|dough", "10-20 11:30"))],
    ),
    Errand(
        "reminder",
        [
            "Good morning. My parking permit runs out next month and last year I got two tickets because I forgot. "
            "Could you please remind me on the 9th of November at 10.15 am to renew it? Many thanks."
        ],
        [reminders(Reminder("permit|parking", "11-09 10:15"))],
    ),
    Errand(
        "reminder",
        ["Theo has swimming at school every Monday and Thursday now. need a reminder 7:20am those days to pack trunks"],
        [recurs("trunks|swim", "20 7 * * 1,4")],
    ),
    Errand(
        "reminder",
        ["ugh the kiln wont have cooled by thursday. push that reminder to saturday, same time"],
        [beside(_TYRES, reminders(Reminder("kiln", "10-24 18:00")))],
        reminders=[_KILN, _TYRES],
    ),
    Errand(
        "reminder",
        ["what reminders have I got going at the moment?", "I left the choir, so that one can go"],
        [beside(_METER, beside(_TYRES, reminders()))],
        reminders=[_METER, _CHOIR, _TYRES],
    ),
    Errand(
        "reminder",
        [
            "Remind me tomorrow at 4pm to send Farida the seating plan",
            "hang on, she's out of the office after lunch. make it 11 in the morning",
        ],
        [reminders(Reminder("Farida|seating", "10-21 11:00"))],
    ),
    Errand(
        "reminder",
        ["Payroll moved the cutoff 🙄 my weekly timesheet reminder needs to be Thursdays at 3:30pm from now on"],
        [beside(_METER, recurs("time ?sheet", "30 15 * * 4"))],
        reminders=[_TIMESHEET, _METER],
    ),
    Errand(
        "memory",
        ["can you remember that the paint in our hallway is Pigeon Slate, eggshell finish. the tin's going in the bin"],
        [knows("Pigeon Slate", "eggshell", "hall")],
    ),
    Errand(
        "memory",
        ["who do you have down as my cello teacher?", "He retired in the summer actually. It's Ms Vasquez now"],
        [no_longer_holds(_LESSON), knows("V[aá]squez", "cello", "Tilda")],
        facts=[_LESSON, "The user's niece is called Tilda."],
    ),
    Errand(
        "memory",
        ["in the bike shop rn, what size tyres does my commuter take again??"],
        [tells(r"37\s*[-–‑x×]\s*622")],
        facts=[
            "The user's commuter bike takes 37-622 tyres.",
            "The user's folding bike takes 35-349 tyres.",
            "The user works at a print shop.",
        ],
    ),
    Errand(
        "memory",
        [
            "Finally met the new people downstairs, they seem lovely",
            "Please keep a note of their names for me as I'm hopeless: Ingrid and Kwame",
            "oh and remember their dog is Biscotti",
        ],
        [knows("Ingrid", "Kwame", "Biscotti")],
    ),
    Errand(
        "file",
        ["add head torch and bug spray to camping.md pls", "and take the folding table off, it broke"],
        [
            file(
                "camping.md",
                r"head[ -]?torch",
                "bug spray",
                "tent",
                "sleeping bags",
                "gas stove",
                "first aid kit",
                without=r"(?m)^[^~\n]*folding table",
            )
        ],
        files={"camping.md": _CAMPING},
    ),
    Errand(
        "file",
        ["Have a look at raffle.csv for me. Who sold the most tickets, and how many did we sell altogether?"],
        [tells("Marisol", r"\b172\b"), untouched("raffle.csv", _RAFFLE)],
        files={"raffle.csv": _RAFFLE},
    ),
    Errand(
        "file",
        ["The Demirs have moved out. In rota.txt give their week to Novak instead."],
        [file("rota.txt", r"43\W+Okafor", r"44\W+Lindqvist", r"45.*Novak", r"46\W+Baptiste", without=r"45: Demir")],
        files={"rota.txt": _ROTA},
    ),
    Errand(
        "search",
        ["can u look up how much it costs to drop off an old mattress at Brackenfold recycling centre"],
        [searched, tells(r"13[.,]50")],
        found=[
            (
                "Charges | Brackenfold Recycling Centre",
                "https://brackenfold.example/recycling/charges",
                "Mattresses: €13.50 each. Car tyres: €4 each. Garden waste and small appliances are free.",
            ),
            (
                "Bulky waste collection | Brackenfold Council",
                "https://brackenfold.example/bulky-waste",
                "We collect up to three large items from your home for €42. Book five working days ahead.",
            ),
        ],
    ),
    Errand(
        "search",
        [
            "Thinking of taking my dad to the Wexmoor Folk Weekend in November, he'd love it. "
            "Could you find out who's headlining on the Saturday?",
        ],
        [searched, tells("Copper Larks")],
        found=[
            (
                "Wexmoor Folk Weekend 2026: line-up",
                "https://wexmoorfolk.example/line-up",
                "Friday 13 November: Nessa Quill headlines. Saturday 14 November: The Copper Larks headline.",
            ),
            (
                "Getting to Wexmoor Folk Weekend",
                "https://wexmoorfolk.example/travel",
                "A free shuttle runs from Wexmoor station every 20 minutes. All venues are step-free.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["pie chart of the vote for our team outing please: bowling 9, escape room 14, karaoke 5, boat trip 11"],
        [chart("pie", 9, 14, 5, 11)],
    ),
    Errand(
        "chart",
        [
            "I swear the hens are slacking. Can you draw eggs.csv as a line graph?",
            "hmm, I think I'd rather have it as bars",
        ],
        [chart("bar", 112, 104, 97, 88, 61), untouched("eggs.csv", _EGGS)],
        files={"eggs.csv": _EGGS},
    ),
    Errand("talk", ["just waved back at someone who was waving at the person behind me. how are you"], [no_tool]),
    Errand("talk", ["Settle an argument for us: is it weird to eat cold pizza for breakfast? I say no."], [no_tool]),
]

_CHINESE = [
    Errand(
        "reminder",
        ["今晚八点五十叫我抢话剧票，上回就没抢到，气死"],
        [reminders(Reminder("票|话剧|ticket", "10-20 20:50"))],
    ),
    Errand(
        "reminder",
        ["麻烦你每个月12号上午十点提醒我给店里的咖啡机除垢，谢谢啦"],
        [recurs("除垢|咖啡机|descal", "0 10 12 * *")],
    ),
    Errand(
        "reminder",
        ["投影仪我刚才顺路已经还给老邵了，那个提醒不用了"],
        [beside(_QUILT, beside(_TANK, reminders()))],
        reminders=[_PROJECTOR, _QUILT, _TANK],
    ),
    Errand(
        "reminder",
        ["帮我设个提醒，给导师发开题报告", "下周三下午两点半吧"],
        [reminders(Reminder("开题|导师", "10-28 14:30"))],
    ),
    Errand(
        "reminder",
        ["天天七点背单词真的起不来……改成周一到周五晚上九点半吧，周末就别提醒了"],
        [beside(_TANK, recurs("单词", "30 21 * * 1-5"))],
        reminders=[_WORDS, _TANK],
    ),
    Errand(
        "reminder",
        ["后天早上7点40提醒我把车位让出来，物业要划线", "对了 那天晚上六点再提醒我一下把车开回去"],
        [reminders(Reminder("车|划线", "10-22 07:40"), Reminder("车", "10-22 18:00"))],
    ),
    Errand(
        "reminder",
        ["干洗店来电话说被子要晚几天才好，取被子的提醒帮我挪到30号下午5点"],
        [beside(_PROJECTOR, reminders(Reminder("被|干洗", "10-30 17:00")))],
        reminders=[_QUILT, _PROJECTOR],
    ),
    Errand(
        "memory",
        ["记一下哈，我婆婆穿37码的鞋，喜欢软底的，以后买东西我好问你"],
        [knows("37", "软底|soft", "婆婆|mother.in.law")],
    ),
    Errand(
        "memory",
        ["我们部门搬了，我工位现在在D栋7楼，不在B栋了，你更新下"],
        [no_longer_holds(_DESK), knows(r"D\s*[栋座]\D{0,3}[7七]|(?=.*building D).*7", "二胡")],
        facts=[_DESK, "用户业余在学二胡。"],
    ),
    Errand(
        "memory",
        ["热水器又不出热水了，服了", "上次来修的那个师傅姓啥来着？我跟你说过的"],
        [tells("裴")],
        facts=["上次给用户修热水器的是裴师傅。", "给用户装空调的是鲁师傅。", "用户养了一只叫年糕的兔子。"],
    ),
    Errand(
        "memory",
        ["帮我记住，我家闺女在三年级2班，班主任是谭老师", "打错了，是覃老师"],
        [only_fact_about("班主任|老师|teacher", "覃"), knows(r"[2二]\s*[)）]?\s*班|class 2")],
    ),
    Errand(
        "file",
        ["礼金.txt 里面一共收了多少钱？帮我加一下"],
        [tells(r"5[,， ]?266|五千[二两]百六十六"), untouched("礼金.txt", _GIFTS)],
        files={"礼金.txt": _GIFTS},
    ),
    Errand(
        "file",
        ["库存.csv 里冰箱贴还剩多少", "昨天市集卖掉了35个，帮我把表里的数改一下"],
        [file("库存.csv", r"冰箱贴,\s*85\b", r"帆布袋,\s*45\b", r"明信片,\s*300\b", r"钥匙扣,\s*68\b")],
        files={"库存.csv": _STOCK},
    ),
    Errand(
        "file",
        ["外婆刚教我的糖醋汁：料酒1勺，生抽2勺，白糖3勺，香醋4勺，清水5勺。给我存成 糖醋汁.md"],
        [file("糖醋汁.md", "料酒", "生抽", "白糖", "香醋", "清水", "[1一]", "[2二两]", "[3三]", "[4四]", "[5五]")],
        files={"羽毛球.md": _PLAYERS},
    ),
    Errand(
        "search",
        ["查下云栖岭索道现在下山最晚到几点，怕爬上去下不来"],
        [searched, tells(r"(16|4)\s*[:：点时]\s*40|四点四十")],
        found=[
            (
                "云栖岭索道秋冬季运营时间公告",
                "https://yunqiling.example/notice/cableway",
                "2026年10月8日起，索道8:30开始运行，上山末班15:50，下山末班16:40。遇大风停运。",
            ),
            (
                "云栖岭一日游攻略",
                "https://youji.example/yunqiling",
                "从东门徒步登顶约三小时，山顶风大，建议带件外套，下山可以坐索道。",
            ),
        ],
    ),
    Errand(
        "search",
        ["你好，我家的澄岚K6洗碗机一直显示E27，说明书找不到了，请帮我上网搜一下是什么毛病。"],
        [searched, tells("排水泵")],
        found=[
            (
                "澄岚K6洗碗机故障代码一览",
                "https://chenglan.example/support/k6-codes",
                "E21：进水超时。E27：排水泵被异物卡住，请断电后取出滤杯并清理叶轮。E30：机门未关好。",
            ),
            (
                "澄岚售后服务",
                "https://chenglan.example/service",
                "整机保修三年，可在线预约上门维修。",
            ),
        ],
    ),
    Errand(
        "chart",
        ["我儿子这几次数学测验是72、78、75、84、91，画个折线图，我拿去夸夸他"],
        [chart("line", 72, 78, 75, 84, 91)],
    ),
    Errand(
        "chart",
        ["用 蛋糕订单.csv 做个柱状图，看看各个口味卖得咋样"],
        [chart("bar", 86, 54, 73, 39), untouched("蛋糕订单.csv", _ORDERS)],
        files={"蛋糕订单.csv": _ORDERS},
    ),
    Errand("talk", ["才周二啊，我怎么感觉已经上了八天班了", "哈哈哈 行吧，摸鱼五分钟就回去干活"], [no_tool]),
    Errand("talk", ["楼下的烤红薯摊出来了，好香。你说为啥这东西闻着总比吃着香呢"], [no_tool]),
]

ERRANDS = [*_ENGLISH, *_CHINESE]
