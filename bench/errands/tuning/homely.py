"""Errands of every kind, about house and family. They are model-written, and their places and people are made up."""

from bench.errands.errand import (
    Errand,
    Reminder,
    beside,
    chart,
    either,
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

_SWEEP = Reminder("Let the chimney sweep in", "10-27 13:00")
_COSTUME = Reminder("Collect Wilbur's pirate costume", "10-29 17:15")
_ORCHID = Reminder("Soak the orchids", "0 18 * * 6")
_BACKUP = Reminder("Back up the laptop", "0 20 1 * *")
_PHOTO = Reminder("去照相馆拍证件照", "10-22 15:00")
_BANQUET = Reminder("给姥爷的寿宴订包间", "10-26 12:00")
_FOOTBATH = Reminder("泡脚", "30 21 * * *")
_MORTGAGE = Reminder("往房贷卡里转钱", "0 10 18 * *")

_MANAGER = "The user's line manager is Colm Abernethy."
_BARBER = "用户常找的理发师是阿森。"

_FREEZER = "# Chest freezer\n\n- lamb shoulder\n- fish pie\n- blackberries\n- leek soup\n- puff pastry\n"
_TRIPS = "date,client,km\n2026-10-05,Ashgrove,46\n2026-10-08,Pellworth,83\n2026-10-12,Ashgrove,52\n"
_QUOTES = (
    "Roof quotes\n\nBrandvold & Sons: 4850, scaffolding 700 extra\n"
    "Ketteridge Roofing: 5290, scaffolding included\nOmmery Bros: 4990, scaffolding 450 extra\n"
)
_VISITORS = "day,visitors\nMon,143\nTue,98\nWed,176\nThu,121\nFri,209\n"
_DRAMAS = "# 想追的剧\n\n- 雾港旧事\n- 南枝记\n- 第七号渡口\n"
_FEES = "姓名,班费\n卫子航,已交\n苗可欣,未交\n谭一诺,未交\n霍思远,已交\n"
_RENOVATION = "项目,金额\n瓷砖,6400\n橱柜,12800\n灯具,2350\n窗帘,1900\n"
_POWER = "月份,用电量\n5月,168\n6月,235\n7月,412\n8月,447\n9月,263\n"

_ENGLISH = [
    Errand(
        "reminder",
        ["henna's on. remind me in 50 mins to rinse it out"],
        [reminders(Reminder("henna|rins", "10-20 09:50"))],
    ),
    Errand(
        "reminder",
        [
            "Hiya! So tickets for the Marrow Lanterns go on sale this Friday at 10am and they ALWAYS sell out. "
            "Can you give me a shout ten minutes before?"
        ],
        [reminders(Reminder("ticket|Marrow", "10-23 09:50"))],
    ),
    Errand(
        "reminder",
        ["Please remind me at 4.45 pm every weekday to lock the shop's back door."],
        [recurs("lock|door", "45 16 * * 1-5")],
    ),
    Errand(
        "reminder",
        ["chimney sweep just rang, he can't do the 27th. move my reminder to Nov 3rd, 8:30am"],
        [beside(_ORCHID, reminders(Reminder("chimney|sweep", "11-03 08:30")))],
        reminders=[_SWEEP, _ORCHID],
    ),
    Errand(
        "reminder",
        ["Wilbur's decided he wants to be a ghost instead lol. scrap the reminder about picking up the costume"],
        [beside(_SWEEP, beside(_BACKUP, reminders()))],
        reminders=[_COSTUME, _SWEEP, _BACKUP],
    ),
    Errand(
        "reminder",
        ["list my reminders", "ok the laptop one, make that the 5th of each month instead. time's fine"],
        [beside(_ORCHID, beside(_COSTUME, recurs("laptop|back ?up", "0 20 5 * *")))],
        reminders=[_ORCHID, _BACKUP, _COSTUME],
    ),
    Errand(
        "reminder",
        [
            "I need a reminder on Saturday at 2pm to feed Mrs Oyelaran's tortoise",
            "ta. and another Sunday 6pm to drop her keys back",
        ],
        [reminders(Reminder("tortoise", "10-24 14:00"), Reminder("key", "10-25 18:00"))],
    ),
    Errand(
        "memory",
        ["For future reference, my brother-in-law Anselm is allergic to walnuts. I keep nearly poisoning the man."],
        [knows("Anselm.*walnut|walnut.*Anselm")],
    ),
    Errand(
        "memory",
        ["water everywhere!! where did i say the stopcock was"],
        [tells("pantry")],
        facts=[
            "The fuse box in the user's house is in the garage.",
            "The stopcock in the user's house is behind the bottom shelf in the pantry.",
            "The user likes crime novels.",
        ],
    ),
    Errand(
        "memory",
        ["Bit of news, we've had a reorg. My line manager isn't Colm any more, it's Ingrid Sathe. Update your notes"],
        [no_longer_holds(_MANAGER), knows("Ingrid", "greyhound")],
        facts=[_MANAGER, "The user has a greyhound called Parsnip."],
    ),
    Errand(
        "memory",
        ["remember my storage unit is number 218", "sorry, just looked at the contract, it's 281"],
        [only_fact_about("218|281", "281"), knows("storage|unit")],
    ),
    Errand(
        "file",
        ["what's in freezer.md?", "we ate the fish pie, take it off. and put down dumplings"],
        [file("freezer.md", "lamb shoulder", "blackberries", "leek soup", "pastry", "dumpling", without="fish pie")],
        files={"freezer.md": _FREEZER},
    ),
    Errand(
        "file",
        ["Log yesterday's drive in mileage.csv please: client was Dunmarrow, 67 km."],
        [file("mileage.csv", *_TRIPS.splitlines(), r"(?m)^2026-10-19, ?Dunmarrow, ?67\s*$")],
        files={"mileage.csv": _TRIPS},
    ),
    Errand(
        "file",
        ["Have a look at roof.txt for me. Who comes out cheapest once you count the scaffolding, and at how much?"],
        [tells("Ketteridge", r"5[,. ]?290"), untouched("roof.txt", _QUOTES)],
        files={"roof.txt": _QUOTES},
    ),
    Errand(
        "search",
        ["when's the last ferry from Skellhaven to Orrin Island tonight?"],
        [searched, tells(r"\b(21|9)[:.]35")],
        found=[
            (
                "Skellhaven to Orrin Island: autumn timetable",
                "https://orrinferries.example/timetable",
                "From 1 October to 30 November, boats leave Skellhaven daily at 07:10, 12:20, 17:05 and 21:35 (last).",
            ),
            (
                "Visit Orrin Island",
                "https://visitorrin.example",
                "Seals, dunes and a lighthouse, a short boat ride away.",
            ),
        ],
    ),
    Errand(
        "search",
        [
            "My neighbour says the Veltrano K2 kettle has been recalled. Could you check online whether that's true?",
            "Oh dear. What number do I ring about it?",
        ],
        [searched, tells(r"0808\W?157\W?0342")],
        found=[
            (
                "Veltrano recalls its K2 kettle",
                "https://veltrano.example/recall",
                "All K2 kettles are recalled because the handle can come loose. Call 0808 157 0342 for a refund.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["bar chart of the office vote on the xmas do pls: bowling 11, karaoke 7, escape room 14, curry 9"],
        [chart("bar", 11, 7, 14, 9)],
    ),
    Errand(
        "chart",
        ["Which day was busiest in gallery.csv?", "Thought so. Could I see all five days as a line graph?"],
        [chart("line", 143, 98, 176, 121, 209), untouched("gallery.csv", _VISITORS)],
        files={"gallery.csv": _VISITORS},
    ),
    Errand("talk", ["whats the difference between affect and effect, i can never keep them straight"], [no_tool]),
    Errand("talk", ["Give me a few daft names for a pub quiz team, the worse the pun the better"], [no_tool]),
]

_CHINESE = [
    Errand(
        "reminder",
        ["银耳汤炖上了，一个小时二十分钟后喊我关火"],
        [reminders(Reminder("关火|银耳", "10-20 10:20"))],
    ),
    Errand(
        "reminder",
        ["你好，麻烦下周三晚上七点一刻提醒我进线上家长会，上回迟到被老师点名了，怪不好意思的"],
        [reminders(Reminder("家长会", "10-28 19:15"))],
    ),
    Errand(
        "reminder",
        ["以后每周二和周五晚上八点提醒我给奶奶打视频", "八点她在跳广场舞😂 都改成九点吧"],
        [recurs("奶奶|视频", "0 21 * * 2,5")],
    ),
    Errand(
        "reminder",
        ["泡脚那个提醒太早了，那会儿娃还没睡，往后挪一个钟头，以后都这样"],
        [beside(_MORTGAGE, recurs("泡脚", "30 22 * * *"))],
        reminders=[_FOOTBATH, _MORTGAGE],
    ),
    Errand(
        "reminder",
        ["包间我小姨已经订好啦，那条不用提醒我了"],
        [beside(_PHOTO, beside(_FOOTBATH, reminders()))],
        reminders=[_PHOTO, _BANQUET, _FOOTBATH],
    ),
    Errand(
        "reminder",
        ["我都设了些啥提醒来着，全列出来我瞅瞅"],
        [beside(_PHOTO, beside(_BANQUET, beside(_MORTGAGE, reminders()))), tells("证件照|照相", "寿宴|包间", "房贷")],
        reminders=[_PHOTO, _BANQUET, _MORTGAGE],
    ),
    Errand(
        "reminder",
        ["帮我定个提醒，给房东回电话", "后天中午十二点半"],
        [reminders(Reminder("房东", "10-22 12:30"))],
    ),
    Errand(
        "memory",
        ["记一下哈，我婆婆穿37码的鞋，每回给她买都得现问"],
        [knows("(婆婆|mother-in-law).*37|37.*(婆婆|mother-in-law)")],
    ),
    Errand(
        "memory",
        ["要去拜访客户了，之前跟你说过岑总爱喝什么茶来着？"],
        [tells("单[丛枞]")],
        facts=["用户的客户岑总爱喝凤凰单丛。", "用户的客户祁总爱喝安吉白茶。", "用户不吃香菜。"],
    ),
    Errand(
        "memory",
        ["我平时剪头发找的是谁，你还记得不", "他回老家不干了，现在固定找小柯，你改一下"],
        [no_longer_holds(_BARBER), knows("小柯", "晕船")],
        facts=[_BARBER, "用户坐船会晕船。"],
    ),
    Errand(
        "memory",
        ["帮我记着，房产证放在书房的铁皮柜里", "还有，户口本在卧室五斗橱最下面那层"],
        [knows("房产证.*铁皮柜|铁皮柜.*房产证", "户口本.*五斗橱|五斗橱.*户口本")],
    ),
    Errand(
        "file",
        ["同事安利了一部《长夜灯火》，给我加到 追剧.md 里"],
        [file("追剧.md", "雾港旧事", "南枝记", "第七号渡口", "长夜灯火")],
        files={"追剧.md": _DRAMAS},
    ),
    Errand(
        "file",
        ["看下 班费.csv 还有谁没交", "苗可欣她妈刚转过来了，改成已交"],
        [
            file(
                "班费.csv",
                "姓名,班费",
                "卫子航,已交",
                "苗可欣, ?已交",
                "谭一诺,未交",
                "霍思远,已交",
                without="苗可欣,未交",
            )
        ],
        files={"班费.csv": _FEES},
    ),
    Errand(
        "file",
        ["请新建一个文件 卤料.txt，把我爸的方子写进去：八角4颗，桂皮1段，香叶6片，冰糖30克。谢谢。"],
        [file("卤料.txt", r"八角\W*4", r"桂皮\W*1", r"香叶\W*6", r"冰糖\W*30")],
    ),
    Errand(
        "search",
        ["查查栖鹭山温泉现在门票多少钱一张，大人的"],
        [searched, tells("168")],
        found=[
            (
                "栖鹭山温泉2026年秋冬票价",
                "https://qilushan.example/piao",
                "10月8日起，成人票168元，儿童票85元，含更衣柜。",
            ),
            ("栖鹭山温泉游记", "https://youji.example/qilushan", "山腰有二十多个露天汤池，傍晚人最少，记得自带拖鞋。"),
        ],
    ),
    Errand(
        "search",
        ["听说今年澄溪马拉松改期了？帮我搜一下改到哪天了"],
        [searched, either(tells(r"11\s*月\s*29"), tells("11[-/.]29"), tells("十一月二十九"))],
        found=[
            (
                "关于2026澄溪马拉松延期举办的公告",
                "https://chengxi-run.example/gonggao",
                "因沿江路施工，原定11月8日的比赛延至11月29日举行，已报名选手资格保留。",
            ),
        ],
    ),
    Errand(
        "chart",
        ["装修.csv 里那几项给我画个饼图，我倒要看看钱都花哪儿了"],
        [chart("pie", 6400, 12800, 2350, 1900), untouched("装修.csv", _RENOVATION)],
        files={"装修.csv": _RENOVATION},
    ),
    Errand(
        "chart",
        ["把 用电.csv 画成折线图", "还是换柱状图吧，我妈看得明白点"],
        [chart("bar", 168, 235, 412, 447, 263), untouched("用电.csv", _POWER)],
        files={"用电.csv": _POWER},
    ),
    Errand("talk", ["为啥一切洋葱就流眼泪啊"], [no_tool]),
    Errand("talk", ["别人喊聚餐又不太想去，怎么回比较委婉？给我两句现成的"], [no_tool]),
]

ERRANDS = [*_ENGLISH, *_CHINESE]
