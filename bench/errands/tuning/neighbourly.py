"""Errands of every kind, about hobbies and relatives. They are model-written, and their places and people made up."""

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

_WETSUIT = Reminder("Take the wetsuit back to the hire shop", "10-20 12:30")
_CHIROPODIST = Reminder("Leave for the chiropodist", "10-22 10:15")
_AUDITION = Reminder("Drive Ottilie to her pantomime audition", "10-22 17:00")
_KEFIR = Reminder("Strain the kefir", "0 8 * * 1")
_SCREENS = Reminder("在家等师傅来量纱窗", "10-21 14:00")
_DENTURES = Reminder("陪姥爷去调假牙", "10-23 09:30")
_SKATING = Reminder("送朵朵去轮滑课", "30 9 * * 6")
_TYRES = Reminder("给三轮车测胎压", "0 18 5 * *")

_LODGER = "The user's lodger is called Fenwick."
_TAI_CHI = "用户在望荻公园练太极。"

_PROPS = "dragon puppet\ntin crown\nsmoke machine\nrope ladder\n"
_FINDS = "item,field,depth_cm\nmusket ball,Long Acre,12\nthimble,Crake Meadow,8\nbuckle,Harrow End,21\n"
_MINIBUS = "name,paid\nLeofric,yes\nSunniva,no\nBarnaby,yes\nThessaly,no\n"
_ROOF = "item,cost\nroofing felt,64\nclout nails,7\nadhesive,18\nbattens,29\n"
_HANFU = "马面裙 1条\n云肩 2件\n团扇 4把\n"
_HONEY = "品种,单价\n槐花蜜,58\n枣花蜜,46\n椴树蜜,72\n"
_LION = "舞狮队进场安排\n\n集合地点：祠堂西门\n领队：老麦\n鼓手：阿焯\n道具车停在晒谷场，不要开进巷子。\n"
_KICKS = "姓名,个数\n小祁,43\n大鹏,67\n阿苓,58\n老嵇,35\n"

_ENGLISH = [
    Errand(
        "reminder",
        ["just poured the resin for the coasters, ping me in 50 min to check it for bubbles"],
        [reminders(Reminder("resin|bubble|coaster", "10-20 09:50"))],
    ),
    Errand(
        "reminder",
        ["Friday's my last day on site. Can you remind me at quarter to five that afternoon to hand in my lanyard"],
        [reminders(Reminder("lanyard", "10-23 16:45"))],
    ),
    Errand(
        "reminder",
        ["I need a reminder on the 18th of every month, 7pm, to order Mum's hearing aid batteries"],
        [recurs("hearing|batter", "0 19 18 * *")],
    ),
    Errand(
        "reminder",
        ["not going to get out at lunch, push the wetsuit reminder to 5.30 this evening"],
        [beside(_AUDITION, beside(_KEFIR, reminders(Reminder("wetsuit", "10-20 17:30"))))],
        reminders=[_WETSUIT, _AUDITION, _KEFIR],
    ),
    Errand(
        "reminder",
        ["Any reminders set for Thursday?", "The chiropodist is off sick so you can cancel that one"],
        [beside(_AUDITION, beside(_KEFIR, reminders()))],
        reminders=[_CHIROPODIST, _AUDITION, _KEFIR],
    ),
    Errand(
        "reminder",
        ["remind me to bleed the radiators on saturday", "10:30 in the morning would be best"],
        [reminders(Reminder("radiator", "10-24 10:30"))],
    ),
    Errand(
        "reminder",
        [
            "Every weekday at 7:50am remind me to grab my hard hat from the porch",
            "oh wait, not Fridays. I'm in the office then",
        ],
        [recurs(r"\bhat|hardhat|helmet", "50 7 * * 1-4")],
    ),
    Errand(
        "memory",
        ["For future reference, Aunt Perpetua can't have grapefruit because of her tablets. Keep a note of that"],
        [knows("Perpetua.*grapefruit|grapefruit.*Perpetua")],
    ),
    Errand(
        "memory",
        ["sticky key on the accordion again. what was the name of the woman who fixed it last time?"],
        [tells("Maud|Quennell")],
        facts=[
            "The user's accordion was repaired by Maud Quennell.",
            "The user's sofa was delivered by Ivo Brandreth.",
            "The user plays in a ceilidh band.",
        ],
    ),
    Errand(
        "memory",
        ["do you know who my lodger is", "That's out of date, he left in the summer. My lodger is Anouk now"],
        [no_longer_holds(_LODGER), knows("Anouk", "ferret")],
        facts=[_LODGER, "The user has two ferrets."],
    ),
    Errand(
        "file",
        ["can you jot these down in tattoo.txt so I have them for the consultation: heron, fern frond, compass rose"],
        [file("tattoo.txt", "heron", "fern", "compass")],
    ),
    Errand(
        "file",
        ["add a wooden sword to props.txt", "and take the smoke machine off, the hall won't allow it"],
        [file("props.txt", "dragon puppet", "tin crown", "rope ladder", "wooden sword", without="smoke machine")],
        files={"props.txt": _PROPS},
    ),
    Errand(
        "file",
        ["which field did I dig the thimble up in? should be in finds.csv"],
        [tells("Crake"), untouched("finds.csv", _FINDS)],
        files={"finds.csv": _FINDS},
    ),
    Errand(
        "file",
        ["Who still hasn't paid in minibus.csv?", "Sunniva's just given me cash, mark her as paid"],
        [
            file(
                "minibus.csv",
                "name, ?paid",
                "Leofric, ?yes",
                "Sunniva, ?(yes|paid)",
                "Barnaby, ?yes",
                "Thessaly, ?no",
                without="Sunniva, ?no",
            )
        ],
        files={"minibus.csv": _MINIBUS},
    ),
    Errand(
        "search",
        ["how much is a family ticket for the Orlbeck planetarium these days"],
        [searched, tells(r"(?<!\d)38(?!\d)|thirty.eight")],
        found=[
            (
                "Orlbeck Planetarium: tickets",
                "https://orlbeck-planetarium.example/tickets",
                "Adults €14, children €9. A family ticket (two adults and up to three children) is €38.",
            ),
            ("Rainy days in Orlbeck", "https://visit-orlbeck.example/indoors", "The planetarium's dome seats 120."),
        ],
    ),
    Errand(
        "search",
        ["Can you find out if there's a blood donor session in Withenshaw next month", "whereabouts is it held?"],
        [searched, tells("Cordwainer")],
        found=[
            (
                "Give blood in Withenshaw",
                "https://donors.example/withenshaw",
                "The next session is on Thursday 12 November, 13:00 to 19:00, at Cordwainers' Hall. Booking advised.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["Sold 22 wreaths in 2022, 35 in 2023, 31 in 2024 and 58 in 2025. Could you put that on a line chart for me"],
        [chart("line", 22, 35, 31, 58)],
    ),
    Errand(
        "chart",
        ["want to see where the money went on the shed roof. pie chart from roof.csv pls"],
        [chart("pie", 64, 7, 18, 29), untouched("roof.csv", _ROOF)],
        files={"roof.csv": _ROOF},
    ),
    Errand("talk", ["finally parallel parked first go with a whole bus stop watching. I'm unstoppable"], [no_tool]),
    Errand(
        "talk",
        ["would you rather be able to talk to crows or to octopuses", "ha, I'd go crows. they'd have all the gossip"],
        [no_tool],
    ),
]

_CHINESE = [
    Errand(
        "reminder",
        ["螃蟹上锅了，十八分钟后喊我关火"],
        [reminders(Reminder("蟹|关火", "10-20 09:18"))],
    ),
    Errand(
        "reminder",
        ["下周三晚上八点提醒我把皮影戏的票转给小甄，别让我忘了"],
        [reminders(Reminder("皮影|小甄", "10-28 20:00"))],
    ),
    Errand(
        "reminder",
        ["大夫让我坚持艾灸，往后每周一和周四晚上八点半提醒我一下"],
        [recurs("灸", "30 20 * * 1,4")],
    ),
    Errand(
        "reminder",
        ["明天设两个提醒，早上七点四十把柿子搬出去晒，下午五点收回来"],
        [reminders(Reminder("搬|晒", "10-21 07:40"), Reminder("收", "10-21 17:00"))],
    ),
    Errand(
        "reminder",
        ["朵朵的轮滑课上完了，不续了，每周那个提醒停了吧"],
        [beside(_DENTURES, beside(_TYRES, reminders()))],
        reminders=[_DENTURES, _SKATING, _TYRES],
    ),
    Errand(
        "reminder",
        ["量纱窗的提醒我定的啥时候", "师傅说赶不过来，往后推两个小时"],
        [beside(_DENTURES, beside(_SKATING, reminders(Reminder("纱窗", "10-21 16:00"))))],
        reminders=[_SCREENS, _DENTURES, _SKATING],
    ),
    Errand(
        "reminder",
        ["12月5号上午十点提醒我去肉铺灌腊肠", "看错日历了，是6号，几点不用变"],
        [reminders(Reminder("腊肠", "12-06 10:00"))],
    ),
    Errand(
        "memory",
        ["你帮我记住，我爸那支老钢笔只能用蓝黑墨水", "说错了，是纯蓝的，蓝黑的会堵"],
        [only_fact_about("钢笔|pen\\b", "纯蓝|pure.blue|堵|clog"), knows("(?=.*(钢笔|pen\\b)).*(纯蓝|pure.blue)")],
    ),
    Errand(
        "memory",
        ["要去表舅家串门，他家那只鹦鹉叫啥名来着，我跟你提过"],
        [tells("翠墩")],
        facts=["用户表舅家的鹦鹉叫翠墩。", "用户表姐家的兔子叫年糕。", "用户不喝碳酸饮料。"],
    ),
    Errand(
        "memory",
        ["跟你说一声，我练太极不去望荻公园了，以后都在澄碧广场，别记岔了"],
        [no_longer_holds(_TAI_CHI), knows("澄碧|Cheng ?bi", "快板")],
        facts=[_TAI_CHI, "用户会打快板。"],
    ),
    Errand(
        "file",
        ["把这个存到 酒酿.txt：糯米两斤，酒曲4克，30度捂36小时"],
        [file("酒酿.txt", "糯米", "[两二2] ?斤", "酒曲", "[4四] ?(克|g)", "30", "36")],
    ),
    Errand(
        "file",
        ["汉服.txt 里现在都有啥", "再添一行，油纸伞3把"],
        [file("汉服.txt", r"马面裙\D*1", r"云肩\D*2", r"团扇\D*4", r"油纸伞\D*[3三]")],
        files={"汉服.txt": _HANFU},
    ),
    Errand(
        "file",
        ["枣花蜜涨价了，蜂蜜.csv 里给我改成52"],
        [file("蜂蜜.csv", "品种, ?单价", "槐花蜜, ?58", "枣花蜜, ?52", "椴树蜜, ?72", without="枣花蜜, ?46")],
        files={"蜂蜜.csv": _HONEY},
    ),
    Errand(
        "file",
        ["司机问道具车停哪儿，你翻下 舞狮.txt"],
        [tells("晒谷场"), untouched("舞狮.txt", _LION)],
        files={"舞狮.txt": _LION},
    ),
    Errand(
        "search",
        ["帮我搜搜雾篁山的缆车为啥停运了"],
        [searched, tells("钢[丝缆索]")],
        found=[
            (
                "雾篁山缆车暂停运营公告",
                "https://wuhuangshan.example/gonggao",
                "因更换钢丝绳，缆车自10月15日起暂停运营，预计11月2日恢复，步道照常开放。",
            ),
            ("雾篁山秋游攻略", "https://chuyou.example/wuhuangshan", "十月下旬红叶最好，登顶约需三小时。"),
        ],
    ),
    Errand(
        "search",
        ["禾朴牌的缝纫机在沅溪有没有售后点啊，上网给我找找地址"],
        [searched, tells("箍桶巷")],
        found=[
            (
                "禾朴缝纫机售后网点",
                "https://hepu.example/shouhou",
                "沅溪服务站：箍桶巷27号，周一至周六营业。临皋服务站：北关大街105号。",
            ),
        ],
    ),
    Errand(
        "chart",
        ["工会踢毽子比赛的成绩在 毽子.csv，给我出个柱状图"],
        [chart("bar", 43, 67, 58, 35), untouched("毽子.csv", _KICKS)],
        files={"毽子.csv": _KICKS},
    ),
    Errand(
        "chart",
        ["班服颜色投票，藏青19票，米白12票，墨绿8票，画个饼图", "墨绿漏数了，应该是11票，重画一张"],
        [chart("pie", 19, 12, 11)],
    ),
    Errand("talk", ["一出门满街都是桂花香，突然就不想上班了"], [no_tool]),
    Errand("talk", ["我妈又催我穿秋裤了哈哈", "你说是不是天下的妈都一个样"], [no_tool]),
]

ERRANDS = [*_ENGLISH, *_CHINESE]
