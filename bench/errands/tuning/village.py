"""Errands of every kind, about clubs and odd jobs. They are model-written, and their places and people made up."""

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

_SURVEY = Reminder("Unlock the side gate for the surveyor", "10-22 08:30")
_MARQUEE = Reminder("Collect the marquee", "10-24 12:00")
_DEFIB = Reminder("Check the village defibrillator", "0 10 3 * *")
_DARTS = Reminder("Text Ansgar about darts night", "0 20 * * 0")
_SEAL = Reminder("去刻章店取印章", "10-22 15:00")
_QUOTE = Reminder("给邵经理回报价", "10-23 10:00")
_TURTLE = Reminder("给乌龟换水", "0 19 * * 6")
_PATROL = Reminder("去校门口站护学岗", "10 7 * * 4")

_VESPA = "The user keeps their Vespa at Eddery Garages."
_COACH = "用户的乒乓球教练是闵教练。"

_LINEUP = "Copper Moon\nSlow Ferry\nTin Roof Waltz\nLast Tram Home\n"
_SWIM = "swimmer,lengths\nIsolde,26\nCormac,45\nNadira,19\nWystan,37\n"
_CALLOUTS = "month,callouts\nJune,17\nJuly,23\nAugust,12\nSeptember,31\n"
_HOSTS = "日期,主持人\n周一,小裴\n周二,老翟\n周三,阿岚\n周四,小邬\n"
_PICKLE = "外婆的糖蒜\n\n新蒜 2500克\n红糖 650克\n米醋 1200毫升\n盐 90克\n\n先用盐水泡一夜，晾干再装坛。\n"
_SOURCES = "渠道,人数\n熟人介绍,14\n传单,6\n路过,9\n团购,11\n"

_ENGLISH = [
    Errand(
        "reminder",
        ["tofu's pressing under a pile of books, needs 35 mins. give me a shout"],
        [reminders(Reminder("tofu", "10-20 09:35"))],
    ),
    Errand(
        "reminder",
        ["The tree surgeon comes Thursday. Remind me the evening before at 8:45 to get the trailer off the drive."],
        [reminders(Reminder("trailer", "10-21 20:45"))],
    ),
    Errand(
        "reminder",
        ["I'm looking after the neighbour's pony from now on, tuesdays and saturdays. reminder at 5pm both days pls"],
        [recurs("pony", "0 17 * * 2,6")],
    ),
    Errand(
        "reminder",
        ["Surveyor just rang, he's coming a week later than planned. Shift my reminder to match, same time."],
        [beside(_MARQUEE, reminders(Reminder("surveyor|gate", "10-29 08:30")))],
        reminders=[_SURVEY, _MARQUEE],
    ),
    Errand(
        "reminder",
        ["which reminders have I got running at the moment? lost track"],
        [tells("marquee", "defib", "darts"), beside(_MARQUEE, beside(_DEFIB, beside(_DARTS, reminders())))],
        reminders=[_MARQUEE, _DEFIB, _DARTS],
    ),
    Errand(
        "reminder",
        ["do I still have a reminder about darts?", "ok bin it, Ansgar's moved away and the team's folded"],
        [beside(_SURVEY, beside(_DEFIB, reminders()))],
        reminders=[_SURVEY, _DARTS, _DEFIB],
    ),
    Errand(
        "reminder",
        [
            "Remind me on Nov 4th at 9:30am to ring the upholsterer",
            "Thanks. And another on the 9th, same time, to order the velvet",
        ],
        [reminders(Reminder("upholster", "11-04 09:30"), Reminder("velvet", "11-09 09:30"))],
    ),
    Errand(
        "memory",
        ["Took me an hour to find it, so please remember: the locking wheel nut is under the passenger seat"],
        [knows("nut.*passenger|passenger.*nut")],
    ),
    Errand(
        "memory",
        ["someone at the stables is after a farrier. who was the one I told you I liked?"],
        [tells("Halloran")],
        facts=[
            "The user likes the farrier Edric Halloran.",
            "The user's window cleaner is Milo Trask.",
            "The user grows chillies.",
        ],
    ),
    Errand(
        "memory",
        ["Eddery Garages doubled their fees so I've moved the Vespa. It lives at Pellow Yard now, just so you know."],
        [no_longer_holds(_VESPA), knows("Pellow", "Portuguese")],
        facts=[_VESPA, "The user speaks Portuguese."],
    ),
    Errand(
        "memory",
        ["remember my godson Emeric is mad about volcanoes", "sorry, mixing him up with his brother. Emeric is sharks"],
        [only_fact_about("Emeric", "shark|brother"), knows("Emeric.*shark")],
    ),
    Errand(
        "file",
        ["Start a file called snags.txt for the builder: cracked skirting in hall, loose banister, porch light dead"],
        [file("snags.txt", "skirting", "banister", "porch")],
    ),
    Errand(
        "file",
        ["which bands are in lineup.txt", "swap Slow Ferry out for Paper Lanterns, they've pulled out"],
        [file("lineup.txt", r"(?s)Copper Moon.*Paper Lanterns.*Tin Roof Waltz.*Last Tram Home", without="Slow Ferry")],
        files={"lineup.txt": _LINEUP},
    ),
    Errand(
        "file",
        ["Have a look at swim.csv, how many lengths did we do between us?"],
        [tells(r"\b127\b|hundred (and )?twenty.seven"), untouched("swim.csv", _SWIM)],
        files={"swim.csv": _SWIM},
    ),
    Errand(
        "search",
        ["my Vantorre treadmill is flashing E7, can you look up what that means"],
        [searched, tells("incline")],
        found=[
            (
                "Vantorre treadmills: error codes",
                "https://vantorre.example/support/codes",
                "E2: safety key missing. E7: the incline motor is stuck. Unplug it and clear the track.",
            ),
            ("Vantorre treadmills", "https://vantorre.example/range", "Quiet models for small flats."),
        ],
    ),
    Errand(
        "search",
        ["Heard Skelmoor Bridge is shut for repairs. Could you check online where they're diverting the traffic?"],
        [searched, tells("Tanpit")],
        found=[
            (
                "Skelmoor Bridge closed for resurfacing",
                "https://skelmoor.example/roadworks",
                "The bridge is closed to vehicles from 19 October to 13 November. Traffic is diverted via Tanpit Lane.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["bar chart of the skittles scores for the group chat please: Otters 47, Know-Nowts 39, Table Six 52"],
        [chart("bar", 47, 39, 52)],
    ),
    Errand(
        "chart",
        ["which month was busiest in callouts.csv?", "Can I see all of them as a line graph"],
        [chart("line", 17, 23, 12, 31), untouched("callouts.csv", _CALLOUTS)],
        files={"callouts.csv": _CALLOUTS},
    ),
    Errand("talk", ["just waved back at someone who was waving at the person behind me. moving abroad"], [no_tool]),
    Errand("talk", ["Settle an argument, is it 'bated breath' or 'baited breath'?"], [no_tool]),
]

_CHINESE = [
    Errand(
        "reminder",
        ["充电桩刚插上，一个半小时后叫我下去拔枪，不然要收占位费"],
        [reminders(Reminder("枪|充电|占位", "10-20 10:30"))],
    ),
    Errand(
        "reminder",
        ["后天中午十二点一刻提醒我去取裱好的字画"],
        [reminders(Reminder("字画|裱", "10-22 12:15"))],
    ),
    Errand(
        "reminder",
        ["娃老不记得戴角膜塑形镜，以后每晚九点二十提醒我盯一下"],
        [recurs("塑形|OK ?镜|戴镜", "20 21 * * *")],
    ),
    Errand(
        "reminder",
        ["班里重新排了，我的护学岗从周四换成每周一了，提醒跟着改下，时间不变"],
        [beside(_TURTLE, recurs("护学岗", "10 7 * * 1"))],
        reminders=[_PATROL, _TURTLE],
    ),
    Errand(
        "reminder",
        ["印章同事顺路帮我拿回来了，那条不用提醒了"],
        [beside(_QUOTE, beside(_TURTLE, reminders()))],
        reminders=[_QUOTE, _SEAL, _TURTLE],
    ),
    Errand(
        "reminder",
        ["看看我都设了哪些提醒", "邵经理那个提前一天吧，还是那个点，他周五要出差"],
        [beside(_SEAL, beside(_TURTLE, reminders(Reminder("邵经理|报价", "10-22 10:00"))))],
        reminders=[_SEAL, _QUOTE, _TURTLE],
    ),
    Errand(
        "reminder",
        ["11月14号下午两点提醒我去试伴娘服", "店里刚回我说那天下午约满了，提醒改成上午十一点吧"],
        [reminders(Reminder("伴娘", "11-14 11:00"))],
    ),
    Errand(
        "memory",
        ["记一下哈，我婆婆喝茶只喝白牡丹，上回送错了怪尴尬的"],
        [knows("(婆婆|mother.in.law).*(白牡丹|peony|mu ?dan)|白牡丹.*婆婆")],
    ),
    Errand(
        "memory",
        ["想再配一节竿梢，我之前说的那根鱼竿是啥型号来着"],
        [tells("NW.?274")],
        facts=["用户的鱼竿型号是NW274。", "用户的渔轮型号是GY518。", "用户周末喜欢钓鱼。"],
    ),
    Errand(
        "memory",
        ["闵教练回老家不教了，我乒乓球现在跟着阮教练练，你那边更新下"],
        [no_longer_holds(_COACH), knows("阮|Ruan", "盆景")],
        facts=[_COACH, "用户喜欢养盆景。"],
    ),
    Errand(
        "memory",
        ["帮我记着，族谱放在书房的铁皮柜里", "还有，家里的备用门禁卡在对门窦阿姨那儿"],
        [knows("族谱.*铁皮柜|铁皮柜.*族谱|(genealog|family).*cabinet", "门禁卡.*窦|窦.*门禁卡|card.*Dou")],
    ),
    Errand(
        "file",
        ["建个 义卖.txt，把今天卖的记进去：手工皂800，旧绘本600，多肉500"],
        [file("义卖.txt", r"手工皂\D*800", r"绘本\D*600", r"多肉\D*500")],
    ),
    Errand(
        "file",
        ["主持.csv 里周三晨会轮到谁", "她请假了，换成小柯"],
        [file("主持.csv", "日期,主持人", "周一,小裴", "周二,老翟", "周三, ?小柯", "周四,小邬", without="周三, ?阿岚")],
        files={"主持.csv": _HOSTS},
    ),
    Errand(
        "file",
        ["人在超市，帮我瞅一眼 糖蒜.txt 红糖要多少"],
        [tells("650|六百五"), untouched("糖蒜.txt", _PICKLE)],
        files={"糖蒜.txt": _PICKLE},
    ),
    Errand(
        "search",
        ["查查岚浦灯会今年在哪儿办"],
        [searched, tells("汀洲")],
        found=[
            (
                "2026岚浦灯会观灯须知",
                "https://lanpu.example/denghui",
                "今年灯会于11月5日至15日在汀洲湿地公园举办，每晚六点亮灯。",
            ),
            ("岚浦灯会看点", "https://wanle.example/lanpu", "今年共有六十组花灯，主灯高十八米。"),
        ],
    ),
    Errand(
        "search",
        ["想带爸妈去栖鹤溪转转，你搜下那儿能不能坐竹筏", "坐全程一个人多少钱"],
        [searched, tells(r"(?<!\d)135(?!\d)|一百三十五")],
        found=[
            (
                "栖鹤溪景区竹筏乘坐指南",
                "https://qihexi.example/zhufa",
                "竹筏从南门码头出发，半程每人75元，全程每人135元，运行时间8:00至17:00。",
            ),
        ],
    ),
    Errand(
        "chart",
        ["这个月新客都是从哪来的，我统计在 客源.csv 了，弄个饼图给我，一会儿开会要放"],
        [chart("pie", 14, 6, 9, 11), untouched("客源.csv", _SOURCES)],
        files={"客源.csv": _SOURCES},
    ),
    Errand(
        "chart",
        ["我那个播客前五期的播放量是86、132、118、205、264，按顺序画成折线图"],
        [chart("line", 86, 132, 118, 205, 264)],
    ),
    Errand("talk", ["楼上又开始装修了，电钻一响我脑瓜子嗡嗡的"], [no_tool]),
    Errand("talk", ["抓了只小刺猬玩偶挂包上了，帮它起个名呗，要憨一点的"], [no_tool]),
]

ERRANDS = [*_ENGLISH, *_CHINESE]
