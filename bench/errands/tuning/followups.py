"""Errands that follow up on a file, a fact or a reminder. They are model-written; places and people are made up."""

from bench.errands.errand import (
    Errand,
    Reminder,
    beside,
    file,
    knows,
    no_longer_holds,
    no_tool,
    reminders,
    tells,
)

_SWEEP = Reminder("Clear the hearth for the chimney sweep", "10-22 08:30")
_TROUSERS = Reminder("Pick up the hemmed trousers", "10-23 16:45")
_AIRPORT = Reminder("Leave to fetch Odalys from the airport", "10-24 13:10")
_OPTICIAN = Reminder("Go to the optician", "10-28 11:20")
_SOFTENER = Reminder("Top up the water softener salt", "0 18 6 * *")
_FERRET = Reminder("Clean out Bramwell's ferret cage", "0 17 * * 4")
_GAS = Reminder("在家等燃气公司上门安检", "10-22 14:00")
_COAT = Reminder("去干洗店取羽绒服", "10-23 18:20")
_STATION = Reminder("出发去车站接三姨", "10-24 10:40")
_TYRES = Reminder("去修理厂换轮胎", "10-27 09:30")
_PARKING = Reminder("交车位租金", "0 12 8 * *")
_ORCHID = Reminder("去对门帮邱老师浇兰花", "0 19 * * 4")

_LOCKER = "The user's locker at work is number 214."
_CHOIR = "The user's choir rehearses on Mondays at Tansy Hall."
_NIECE = "The user's niece is called Marisol."
_VET = "The user's dog goes to the vet at Fenwick Cross."
_LANDLORD = "The user's landlord is Mr Ostrander."
_BAY = "用户的车位号是156。"
_DANCE = "用户的女儿每周六在云雀艺校学舞蹈。"
_HOMETOWN = "用户的岳父是澄溪县人。"
_PARCELS = "用户的快递都放在榆钱驿站。"
_TEACHER = "用户儿子的班主任是阮老师。"

_ENGLISH = [
    Errand(
        "file",
        ["just sold two of the damson, can you update jam.csv"],
        [file("jam.csv", "flavour, ?jars", r"quince, ?8\b", r"damson, ?11\b", r"rhubarb, ?5\b", without="damson, ?13")],
        files={"jam.csv": "flavour,jars\nquince,8\ndamson,13\nrhubarb,5\n"},
    ),
    Errand(
        "memory",
        ["they shuffled all the lockers at work, mine's 87 now"],
        [no_longer_holds(_LOCKER), knows(r"(?=.*locker).*\b87\b", "kayak")],
        facts=[_LOCKER, "The user owns a sea kayak."],
    ),
    Errand(
        "reminder",
        ["when's my reminder for the trousers?", "ah my sister was passing and got them for me, you can bin that one"],
        [beside(_SWEEP, beside(_SOFTENER, reminders()))],
        reminders=[_SWEEP, _TROUSERS, _SOFTENER],
    ),
    Errand(
        "file",
        ["Putting the beard trim up to 14. It's in prices.txt"],
        [file("prices.txt", r"Dry cut\W+19\b", r"Beard trim\W+14\b", r"Hot shave\W+23\b", without=r"trim\W+12\b")],
        files={"prices.txt": "Dry cut: €19\nBeard trim: €12\nHot shave: €23\n"},
    ),
    Errand(
        "memory",
        ["what night have you got down for my choir", "that's out of date, it's Thursdays now. same hall"],
        [no_longer_holds(_CHOIR), knows("(?=.*choir).*Thursday", "Tansy", "liquorice")],
        facts=[_CHOIR, "The user dislikes liquorice."],
    ),
    Errand(
        "reminder",
        [
            "What time are you reminding me to go and get Odalys?",
            "she's been put on a later flight, push it 2 hours later",
        ],
        [beside(_TROUSERS, beside(_OPTICIAN, reminders(Reminder("Odalys|airport", "10-24 15:10"))))],
        reminders=[_TROUSERS, _AIRPORT, _OPTICIAN],
    ),
    Errand("talk", ["got soaked walking in and now I'm sat at my desk in wet socks. great start"], [no_tool]),
    Errand(
        "file",
        ["how many bags of grout have we got in van.csv", "ok Perrin's just loaded another 6, add those on"],
        [file("van.csv", "item, ?bags", r"plaster, ?7\b", r"grout, ?9\b", r"sand, ?12\b", without=r"grout, ?[36]\b")],
        files={"van.csv": "item,bags\nplaster,7\ngrout,3\nsand,12\n"},
    ),
    Errand(
        "memory",
        ["I think I gave you my niece's name wrong. She's Maribel, not Marisol"],
        [no_longer_holds(_NIECE), knows("(?=.*niece).*Maribel", "Anselm")],
        facts=[_NIECE, "The user's nephew is called Anselm."],
    ),
    Errand(
        "reminder",
        ["any reminders on for tomorrow?", "ok then at 7pm tomorrow remind me to look up train times to Wexcombe"],
        [beside(_SWEEP, beside(_AIRPORT, beside(_SOFTENER, reminders(Reminder("train|Wexcombe", "10-21 19:00")))))],
        reminders=[_SWEEP, _AIRPORT, _SOFTENER],
    ),
    Errand(
        "file",
        ["What does owed.txt say Ludovic owes me?", "he gave me 15 back last night, knock that off"],
        [file("owed.txt", r"Saskia\W+20\b", r"Ludovic\W+45\b", r"Emeric\W+35\b", without=r"Ludovic\W+60\b")],
        files={"owed.txt": "Saskia: €20\nLudovic: €60\nEmeric: €35\n"},
    ),
    Errand(
        "memory",
        ["who's my piano tuner again? I did tell you", "and what does she charge"],
        [tells(r"(?<!\d)85(?!\d)|eighty.five"), knows("(?=.*Thackery).*85")],
        facts=["The user's piano tuner is Ilse Thackery, who charges €85 a visit.", "The user's cleaner charges €40."],
    ),
    Errand(
        "reminder",
        [
            "which day is the ferret one?",
            "Bramwell's back from his travels and has taken her home, so no need for it any more",
        ],
        [beside(_OPTICIAN, beside(_SOFTENER, reminders()))],
        reminders=[_OPTICIAN, _SOFTENER, _FERRET],
    ),
    Errand(
        "file",
        ["the Okonjos are bringing the kids after all so that's 5 of them. fix party.csv pls"],
        [file("party.csv", "family, ?guests", r"Varley, ?3\b", r"Okonjo, ?5\b", r"Brandt, ?4\b", without="Okonjo, ?2")],
        files={"party.csv": "family,guests\nVarley,3\nOkonjo,2\nBrandt,4\n"},
    ),
    Errand(
        "memory",
        ["Which vet do we take the dog to?", "oh that one shut in the summer, we're at Larkmead now"],
        [no_longer_holds(_VET), knows("Larkmead", "lurcher")],
        facts=[_VET, "The user's dog is a lurcher."],
    ),
    Errand(
        "reminder",
        ["when have I got the optician reminder", "they rang, she's off that day. make it the day after, same time"],
        [beside(_SWEEP, beside(_FERRET, reminders(Reminder("optician", "10-29 11:20"))))],
        reminders=[_SWEEP, _OPTICIAN, _FERRET],
    ),
    Errand("talk", ["skipped breakfast and my stomach just growled in the middle of a meeting lol"], [no_tool]),
    Errand(
        "file",
        ["how long do I bake the rye for? it's in baking.txt", "came out gummy last time, change it to 55"],
        [file("baking.txt", r"Focaccia\W+22\b", r"Rye\W+55\b", r"Soda bread\W+35\b", without=r"Rye\W+45\b")],
        files={"baking.txt": "Focaccia: 22 min\nRye: 45 min\nSoda bread: 35 min\n"},
    ),
    Errand(
        "memory",
        ["Ostrander sold the building btw, my landlord is a Mrs Quillfeather these days"],
        [no_longer_holds(_LANDLORD), knows("(?=.*landl).*Quillfeather", "third floor")],
        facts=[_LANDLORD, "The user lives on the third floor."],
    ),
    Errand(
        "reminder",
        [
            "What time's the trousers reminder on Friday?",
            "Thanks. Same day at 8pm remind me to compare car insurance prices, I keep putting it off",
        ],
        [beside(_TROUSERS, beside(_OPTICIAN, beside(_FERRET, reminders(Reminder("insurance", "10-23 20:00")))))],
        reminders=[_TROUSERS, _OPTICIAN, _FERRET],
    ),
]

_CHINESE = [
    Errand(
        "file",
        ["酸梅汤又进了5箱，库存.csv 改一下"],
        [
            file(
                "库存.csv",
                "品名, ?箱数",
                r"矿泉水, ?18(?!\d)",
                r"酸梅汤, ?12(?!\d)",
                r"豆奶, ?4(?!\d)",
                without="酸梅汤, ?[57]",
            )
        ],
        files={"库存.csv": "品名,箱数\n矿泉水,18\n酸梅汤,7\n豆奶,4\n"},
    ),
    Errand(
        "memory",
        ["小区车位重新抽签了，我现在是293号"],
        [no_longer_holds(_BAY), knows("(?=.*(车位|parking)).*293", "香菜")],
        facts=[_BAY, "用户不吃香菜。"],
    ),
    Errand(
        "reminder",
        ["接三姨那个提醒定的几点来着", "她说表弟开车送她过来，不用我接了，删了吧"],
        [beside(_GAS, beside(_PARKING, reminders()))],
        reminders=[_GAS, _STATION, _PARKING],
    ),
    Errand(
        "file",
        ["肉涨价了，菜单.txt 里的牛肉面改成22"],
        [file("菜单.txt", r"阳春面\W*10元", r"牛肉面\W*22(?!\d)", r"小馄饨\W*13元", without=r"牛肉面\W*19")],
        files={"菜单.txt": "阳春面 10元\n牛肉面 19元\n小馄饨 13元\n"},
    ),
    Errand(
        "memory",
        ["我闺女舞蹈课是周几，你那儿记着吧", "这学期换到周三了，地方没变"],
        [no_longer_holds(_DANCE), knows("(?=.*(舞|danc)).*(周三|星期三|Wednesday)", "云雀|Yun ?que", "钓鱼")],
        facts=[_DANCE, "用户喜欢钓鱼。"],
    ),
    Errand(
        "reminder",
        ["燃气安检是啥时候提醒我？", "师傅来电话说下午排满了，改成那天上午十点半"],
        [beside(_COAT, beside(_TYRES, reminders(Reminder("燃气|安检", "10-22 10:30"))))],
        reminders=[_GAS, _COAT, _TYRES],
    ),
    Errand("talk", ["昨晚追剧追到两点，这会儿困得眼皮直打架"], [no_tool]),
    Errand(
        "file",
        ["多肉.csv 里熊童子还剩几盆", "刚卖了三盆，帮我减掉"],
        [
            file(
                "多肉.csv",
                "品种, ?盆数",
                r"玉露, ?15(?!\d)",
                r"熊童子, ?8(?!\d)",
                r"桃蛋, ?6(?!\d)",
                without="熊童子, ?11",
            )
        ],
        files={"多肉.csv": "品种,盆数\n玉露,15\n熊童子,11\n桃蛋,6\n"},
    ),
    Errand(
        "memory",
        ["之前跟你说错了，我岳父不是澄溪县的，是柏渡县的"],
        [no_longer_holds(_HOMETOWN), knows("(?=.*(岳父|father-in-law)).*(柏渡|B(ai|o) ?du)", "越剧")],
        facts=[_HOMETOWN, "用户的岳母爱听越剧。"],
    ),
    Errand(
        "reminder",
        ["我明天有啥提醒没", "那明天中午十二点半提醒我查一下去鹭屿的机票"],
        [beside(_GAS, beside(_STATION, beside(_PARKING, reminders(Reminder("机票|鹭屿", "10-21 12:30")))))],
        reminders=[_GAS, _STATION, _PARKING],
    ),
    Errand(
        "file",
        ["看下 余额.txt，理发卡里还有多少钱", "今早剪头又划了45，给我更新下"],
        [file("余额.txt", r"洗车卡\W*120元", r"理发卡\W*215(?!\d)", r"面包卡\W*78元", without=r"理发卡\W*260")],
        files={"余额.txt": "洗车卡：120元\n理发卡：260元\n面包卡：78元\n"},
    ),
    Errand(
        "memory",
        ["我常找的那个推拿师傅姓啥来着", "他是在哪家店？"],
        [tells("松筠堂"), knows("(?=.*蒯).*松筠堂")],
        facts=["用户常找的推拿师傅姓蒯，在松筠堂上班。", "用户的眼镜是在澄明阁配的。"],
    ),
    Errand(
        "reminder",
        ["浇兰花是每周几提醒啊", "邱老师出院回家了，自己能浇，这个以后不用提醒了"],
        [beside(_COAT, beside(_PARKING, reminders()))],
        reminders=[_COAT, _PARKING, _ORCHID],
    ),
    Errand(
        "file",
        ["卷子加错分了，祁小满应该是91，成绩.csv 帮我改过来"],
        [
            file(
                "成绩.csv",
                "姓名, ?分数",
                r"闻一舟, ?78(?!\d)",
                r"祁小满, ?91(?!\d)",
                r"童可, ?95(?!\d)",
                without="祁小满, ?86",
            )
        ],
        files={"成绩.csv": "姓名,分数\n闻一舟,78\n祁小满,86\n童可,95\n"},
    ),
    Errand(
        "memory",
        ["你记的我快递是放哪个驿站？", "那家早关门了，现在都放麦垛驿站"],
        [no_longer_holds(_PARCELS), knows("麦垛|Mai ?duo", "乌龟")],
        facts=[_PARCELS, "用户养了一只乌龟。"],
    ),
    Errand(
        "reminder",
        ["换轮胎的提醒是哪天的", "厂里说货还没到，往后推两天，时间不变"],
        [beside(_STATION, beside(_ORCHID, reminders(Reminder("轮胎", "10-29 09:30"))))],
        reminders=[_STATION, _TYRES, _ORCHID],
    ),
    Errand("talk", ["今天穿了件白衬衫，刚出门就滴上豆浆了，服了我自己"], [no_tool]),
    Errand(
        "file",
        ["团购.txt 里602订了几斤橙子？", "她刚又说了，总共要8斤，改一下"],
        [file("团购.txt", r"301\W*5斤", r"602\W*8 ?斤", r"903\W*10斤", without=r"602\W*3 ?斤")],
        files={"团购.txt": "橙子团购\n301：5斤\n602：3斤\n903：10斤\n"},
    ),
    Errand(
        "memory",
        ["阮老师调走了，我儿子班主任换成靳老师了"],
        [no_longer_holds(_TEACHER), knows(r"(?=.*(班主任|teacher)).*(靳|\bJin\b)", "围棋")],
        facts=[_TEACHER, "用户的儿子在学围棋。"],
    ),
    Errand(
        "reminder",
        ["取羽绒服是周五几点提醒？", "行，那天晚上九点再提醒我搜一下哪款电暖器省电"],
        [beside(_COAT, beside(_TYRES, beside(_ORCHID, reminders(Reminder("电暖|取暖", "10-23 21:00")))))],
        reminders=[_COAT, _TYRES, _ORCHID],
    ),
]

ERRANDS = [errand for pair in zip(_ENGLISH, _CHINESE, strict=True) for errand in pair]
