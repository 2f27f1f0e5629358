"""Errands of every kind, about trades and pastimes. They are model-written, and their places and people made up."""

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

_KILT = Reminder("Go for the kilt fitting", "10-29 17:00")
_SNOOKER = Reminder("Pay the snooker league entry", "10-23 18:15")
_RETAINER = Reminder("Pick up Ines's new retainer", "10-27 15:40")
_WORMERY = Reminder("Drain the wormery", "0 11 * * 6")
_DRUM = Reminder("去文化站领腰鼓", "10-23 14:00")
_SWEETS = Reminder("帮表妹装喜糖", "10-28 19:00")
_BIOGAS = Reminder("检查沼气池的压力表", "0 8 * * 1")
_BATTERY = Reminder("给姥爷的助听器换电池", "0 9 12 * *")

_MOORING = "The user's houseboat is moored at Teasel Wharf."
_COACH = "用户的驾校教练是庞师傅。"

_COSTUMES = "pirate hat\nfeather boa\nmonk's robe\nplastic crown\n"
_CELLAR = "Closing up\n\nRinse the drip trays.\nTurn off the gas.\nThe cellar key goes in the blue teapot.\n"
_FIREWORKS = "item,boxes\nrockets,6\nsparklers,15\nfountains,8\nwheels,3\n"
_LAMBS = "field,lambs\nTop Acre,34\nMill Piece,21\nLong Meadow,47\nThe Dip,12\n"
_RIDDLES = "红纸\n毛笔\n麻绳\n铜铃\n"
_RICE_WINE = "外婆的米酒做法\n\n糯米泡一夜，蒸40分钟。\n酒曲用桂溪牌的，别家的发酸。\n裹上棉被放两天。\n"
_BASKETS = "品名,单价\n竹篮,45\n簸箕,30\n蒸笼,68\n"
_JUICE = "月份,杯数\n6月,420\n7月,655\n8月,710\n9月,380\n"

_ENGLISH = [
    Errand(
        "reminder",
        ["just put the henna on and it can't stay in longer than 50 minutes, give me a shout when it's time to rinse"],
        [reminders(Reminder("henna|rinse", "10-20 09:50"))],
    ),
    Errand(
        "reminder",
        ["Supposed to be clear skies on Thursday. Remind me at quarter to eleven that night to go out for the meteors"],
        [reminders(Reminder("meteor", "10-22 22:45"))],
    ),
    Errand(
        "reminder",
        ["I'm the one who does the defibrillator check at work now. Can you remind me every Friday at 8.20am"],
        [recurs("defib|AED", "20 8 * * 5")],
    ),
    Errand(
        "reminder",
        ["kilt shop rang, they're double booked. move my fitting reminder to this Saturday, 10:30 in the morning"],
        [beside(_SNOOKER, beside(_WORMERY, reminders(Reminder("kilt|fitting", "10-24 10:30"))))],
        reminders=[_KILT, _SNOOKER, _WORMERY],
    ),
    Errand(
        "reminder",
        ["When's my reminder about the snooker money?", "Turns out Fergal paid for both of us, you can scrap it"],
        [beside(_RETAINER, beside(_WORMERY, reminders()))],
        reminders=[_SNOOKER, _RETAINER, _WORMERY],
    ),
    Errand(
        "reminder",
        ["could do with a reminder to take the pumpkins over to the nursery", "28 October, ten past eight, morning"],
        [reminders(Reminder("pumpkin", "10-28 08:10"))],
    ),
    Errand(
        "reminder",
        [
            "On the 6th of every month at 7pm, remind me to renew my busking permit",
            "wait, their office is shut by then. make it 11am",
        ],
        [recurs("busk|permit", "0 11 6 * *")],
    ),
    Errand(
        "memory",
        ["Please remember my fencing jacket is a size 46. I've ordered the wrong one twice now"],
        [knows("(?=.*(fencing|jacket)).*46")],
    ),
    Errand(
        "memory",
        ["The prickly visitor is back on the patio! What did we name the hedgehog again? I did tell you"],
        [tells("Pomfret")],
        facts=[
            "The hedgehog in the user's garden is called Pomfret.",
            "The robin in the user's garden is called Bosun.",
            "The user dislikes liquorice.",
        ],
    ),
    Errand(
        "memory",
        ["where do you have my houseboat moored", "that's out of date, we moved her to Osier Basin in the summer"],
        [no_longer_holds(_MOORING), knows("Osier", "calligraphy")],
        facts=[_MOORING, "The user teaches calligraphy."],
    ),
    Errand(
        "file",
        ["Good day with the metal detector. Write these in finds.txt: brass thimble, musket ball, half a shoe buckle"],
        [file("finds.txt", "brass thimble", "musket ball", "shoe buckle")],
    ),
    Errand(
        "file",
        ["we've been given a wizard cloak, add it to costumes.txt", "and delete the feather boa, the dog got it"],
        [file("costumes.txt", "pirate hat", "monk's robe", "plastic crown", "wizard cloak", without="feather boa")],
        files={"costumes.txt": _COSTUMES},
    ),
    Errand(
        "file",
        ["first time shutting the pub on my own. where does closing.txt say to leave the cellar key?"],
        [tells("teapot"), untouched("closing.txt", _CELLAR)],
        files={"closing.txt": _CELLAR},
    ),
    Errand(
        "file",
        ["How many boxes of fountains have we got in fireworks.csv?", "Three more just arrived, add them on"],
        [
            file(
                "fireworks.csv",
                "item, ?boxes",
                r"rockets, ?6\b",
                r"sparklers, ?15\b",
                r"fountains, ?11\b",
                r"wheels, ?3\b",
                without="fountains, ?[38]",
            )
        ],
        files={"fireworks.csv": _FIREWORKS},
    ),
    Errand(
        "search",
        ["can you look up who hires out tandems in Wexcombe Sands"],
        [searched, tells("Pettifer")],
        found=[
            (
                "Cycle hire in Wexcombe Sands",
                "https://wexcombe-sands.example/cycling",
                "Tandems can be hired from Pettifer's on the promenade, €28 a day with helmets and a lock.",
            ),
            ("Wexcombe Sands beaches", "https://coast.example/wexcombe", "The north beach is sandy at low tide."),
        ],
    ),
    Errand(
        "search",
        ["Have a look online, can you still climb the lighthouse at Skerrow Point?", "how many steps are we talking?"],
        [searched, tells(r"(?<!\d)173(?!\d)|seventy.three")],
        found=[
            (
                "Visit Skerrow Point Lighthouse",
                "https://skerrow-light.example/visit",
                "The tower is open to visitors daily from 10:00 to 16:00. There are 173 steps to the lantern room.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["My typing speed over the five weeks of the course went 28, 33, 32, 41, 49. Can I see that as a line chart"],
        [chart("line", 28, 33, 32, 41, 49)],
    ),
    Errand(
        "chart",
        ["Dad wants to see which field did best. do a bar chart from lambs.csv"],
        [chart("bar", 34, 21, 47, 12), untouched("lambs.csv", _LAMBS)],
        files={"lambs.csv": _LAMBS},
    ),
    Errand("talk", ["waved back at someone who was waving at the person behind me. may never recover"], [no_tool]),
    Errand(
        "talk",
        [
            "would you rather be able to talk to animals or speak every language?",
            "animals for me, geese owe me answers",
        ],
        [no_tool],
    ),
]

_CHINESE = [
    Errand(
        "reminder",
        ["豆腐刚压上，得压四十分钟，时间到了喊我去揭布"],
        [reminders(Reminder("豆腐|揭布", "10-20 09:40"))],
    ),
    Errand(
        "reminder",
        ["这周六下午三点二十提醒我去江边帮着抬龙舟"],
        [reminders(Reminder("龙舟", "10-24 15:20"))],
    ),
    Errand(
        "reminder",
        ["市场要求电子秤按月校准，以后每个月8号早上七点提醒我去校秤"],
        [recurs("秤", "0 7 8 * *")],
    ),
    Errand(
        "reminder",
        ["后天帮我盯两件事：上午十一点给柿饼翻面，下午四点三刻去小姨家拿蜂箱，到点各提醒一下"],
        [reminders(Reminder("柿饼", "10-22 11:00"), Reminder("蜂箱", "10-22 16:45"))],
    ),
    Errand(
        "reminder",
        ["家里通天然气了，沼气池也填了，看压力表那个提醒撤了吧"],
        [beside(_DRUM, beside(_BATTERY, reminders()))],
        reminders=[_DRUM, _BIOGAS, _BATTERY],
    ),
    Errand(
        "reminder",
        ["装喜糖的提醒定的啥时候来着？", "糖盒还没到货，往后推两天，还是那个点"],
        [beside(_DRUM, beside(_BATTERY, reminders(Reminder("喜糖", "10-30 19:00"))))],
        reminders=[_DRUM, _SWEETS, _BATTERY],
    ),
    Errand(
        "reminder",
        ["11月14号上午九点提醒我去舅公家打糍粑", "他说上午要赶集，改成当天下午一点半"],
        [reminders(Reminder("糍粑", "11-14 13:30"))],
    ),
    Errand(
        "memory",
        ["记一下，我师父的老家是青芦镇，过年得去看他", "说岔了，那是师娘的娘家，师父老家在白鹭坪"],
        [
            knows("(?=.*(师父|师傅|master|mentor|teacher)).*(白鹭坪|Bai ?lu)"),
            only_fact_about("青芦|白鹭坪|Qing ?lu|Bai ?lu", "白鹭坪|Bai ?lu|师娘|wife"),
        ],
    ),
    Errand(
        "memory",
        ["有人问我空竹是跟谁学的，老爷子的名字到嘴边想不起来了，我跟你说过的"],
        [tells("鲍松年")],
        facts=["用户的空竹是跟鲍松年学的。", "用户的剪纸是跟邬巧云学的。", "用户不爱吃茴香。"],
    ),
    Errand(
        "memory",
        ["驾校给我换教练了，现在不是庞师傅，是蔺师傅，你那边改过来"],
        [no_longer_holds(_COACH), knows(r"蔺|\bLin\b", "陀螺")],
        facts=[_COACH, "用户喜欢抽陀螺。"],
    ),
    Errand(
        "file",
        ["新来的三只信鸽叫灰将军、雨点儿、追云，给我写到 鸽子.txt 里"],
        [file("鸽子.txt", "灰将军", "雨点儿", "追云")],
    ),
    Errand(
        "file",
        ["办猜灯谜要备的东西都有啥，看下 灯谜.txt", "铜铃不要了，删掉，再加个浆糊"],
        [file("灯谜.txt", "红纸", "毛笔", "麻绳", "浆糊", without="铜铃")],
        files={"灯谜.txt": _RIDDLES},
    ),
    Errand(
        "file",
        ["竹子涨价了，竹编.csv 里簸箕改成卖36"],
        [file("竹编.csv", "品名, ?单价", "竹篮, ?45", r"簸箕, ?36(?!\d)", "蒸笼, ?68", without="簸箕, ?30")],
        files={"竹编.csv": _BASKETS},
    ),
    Errand(
        "file",
        ["我在杂货铺呢，外婆说酒曲得买哪个牌子？米酒.txt 里有"],
        [tells("桂溪"), untouched("米酒.txt", _RICE_WINE)],
        files={"米酒.txt": _RICE_WINE},
    ),
    Errand(
        "search",
        ["搜一下岚浦县哪儿能把老录像带转成电子版"],
        [searched, tells("留影阁")],
        found=[
            (
                "岚浦县录像带转录",
                "https://lanpu-life.example/zhuanlu",
                "县城南门的留影阁可将录像带转存到U盘，每盘40元，三天可取。",
            ),
            ("录像带怎么保存", "https://jiuwu.example/baocun", "录像带应竖放在阴凉干燥处，远离磁铁。"),
        ],
    ),
    Errand(
        "search",
        ["今年澄屿市的风筝大赛是哪个队拿的冠军？帮我上网查查"],
        [searched, tells("扶摇社")],
        found=[
            (
                "澄屿市风筝大赛落幕",
                "https://chengyu-news.example/fengzheng",
                "2026年澄屿市风筝大赛10月11日落幕，扶摇社凭一条百米蜈蚣风筝夺得冠军。",
            ),
        ],
    ),
    Errand(
        "chart",
        ["甘蔗汁.csv 是我摊上这几个月卖的杯数，画个折线图看看走势"],
        [chart("line", 420, 655, 710, 380), untouched("甘蔗汁.csv", _JUICE)],
        files={"甘蔗汁.csv": _JUICE},
    ),
    Errand(
        "chart",
        ["班里投票选班服颜色，藏青18票，米白11票，墨绿7票，做个饼图", "漏了酒红的5票，加进去重画一下"],
        [chart("pie", 18, 11, 7, 5)],
    ),
    Errand("talk", ["开会的时候打嗝停不下来，全屋人都在憋笑，太丢人了"], [no_tool]),
    Errand("talk", ["你说粽子到底是甜的好吃还是咸的好吃", "我站咸的，为这个跟室友争了四年"], [no_tool]),
]

ERRANDS = [*_ENGLISH, *_CHINESE]
