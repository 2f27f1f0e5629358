"""Errands of every kind, with changes to what is already there."""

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

_TRIAL = Reminder("Cancel the Streamlark trial", "10-30 19:00")
_FRAMER = Reminder("Ring the picture framer", "10-23 11:00")
_PHYSIO = Reminder("Do the physio exercises", "15 7 * * *")
_STARTER = Reminder("Feed the sourdough starter", "0 19 * * 3")
_THESIS = Reminder("把开题报告发给导师", "10-23 16:00")
_RETURN = Reminder("把羽绒服寄回去退货", "10-21 18:30")
_REPORT = Reminder("写周报", "0 17 * * 5")
_DROPS = Reminder("给猫滴耳药", "0 20 * * *")

_CHOIR = "The user's choir rehearses at Tollgate Hall."
_OFFICE = "用户在望澜大厦上班。"

_GUESTS = "# Leaving drinks\n\n- Priyanka\n- Osric\n- Maud\n- Teodor\n"
_RATES = "service,price\nhem trousers,14\nreplace zip,18\ntake in dress,35\n"
_MINUTES = (
    "Rowing club committee, 14 October\n\nPresent: Hesper, Lorcan, Bettina, Yusuf\n\n"
    "Subscriptions stay as they are for next year.\nLorcan will get the trailer serviced.\n"
    "Bettina will renew the boat insurance by 6 November.\nYusuf will order new oars.\n"
)
_HONEY = "year,jars\n2022,34\n2023,58\n2024,41\n2025,77\n"
_CAMPING = "# 露营要带的\n\n- 帐篷\n- 防潮垫\n- 卡式炉\n- 小风扇\n- 头灯\n"
_CLAIMS = "事项,金额\n高铁票,553\n酒店,760\n打车,87\n"
_STOCK = "品名,数量\n帆布袋,42\n明信片,310\n冰箱贴,65\n"
_WORDS = "周次,单词数\n第一周,120\n第二周,185\n第三周,90\n第四周,240\n"

_ENGLISH = [
    Errand(
        "reminder",
        ["remind me tomorrow 7:20am that Odile needs her cello for school"],
        [reminders(Reminder("cello", "10-21 07:20"))],
    ),
    Errand(
        "reminder",
        ["Just put the first coat of varnish on the desk. Can you nudge me in four hours to do the second?"],
        [reminders(Reminder("varnish|coat", "10-20 13:00"))],
    ),
    Errand(
        "reminder",
        ["I've missed the timesheet deadline twice now and payroll are not amused. Remind me Thursdays at 3:30pm"],
        [recurs("time ?sheet", "30 15 * * 4")],
    ),
    Errand(
        "reminder",
        ["the physio reminder woke me up on sunday. can it be mon to fri only, same time"],
        [beside(_STARTER, recurs("physio", "15 7 * * 1-5"))],
        reminders=[_PHYSIO, _STARTER],
    ),
    Errand(
        "reminder",
        ["We've got hooked on a series so we're keeping Streamlark after all. You can delete that reminder."],
        [beside(_FRAMER, beside(_STARTER, reminders()))],
        reminders=[_FRAMER, _TRIAL, _STARTER],
    ),
    Errand(
        "reminder",
        [
            "Could you set a reminder for 12 November at 6pm to pay the allotment rent?",
            "Hang on, I'm away that day. Make it the day before.",
        ],
        [reminders(Reminder("allotment", "11-11 18:00"))],
    ),
    Errand(
        "reminder",
        ["what time's my reminder about the framer", "ah im in a meeting then, push it to 2:15 that afternoon"],
        [beside(_TRIAL, reminders(Reminder("framer", "10-23 14:15")))],
        reminders=[_TRIAL, _FRAMER],
    ),
    Errand(
        "memory",
        ["finally found a foundation that matches me, it's Lumora in shade 24W. remember that for when I run out"],
        [knows("Lumora.*24 ?W|24 ?W.*Lumora")],
    ),
    Errand(
        "memory",
        ["About to see Fenwick and I've blanked on his wife's name again. I did tell you, didn't I?"],
        [tells("Rosalind")],
        facts=[
            "The user's colleague Fenwick is married to Rosalind.",
            "The user's friend Dacre is married to Imogen.",
            "The user cycles to work.",
        ],
    ),
    Errand(
        "memory",
        ["fyi choir has left Tollgate Hall for good, we rehearse at Wrenfield Library now"],
        [no_longer_holds(_CHOIR), knows("Wrenfield", "left-handed")],
        facts=[_CHOIR, "The user is left-handed."],
    ),
    Errand(
        "memory",
        [
            "Please keep in mind that I've lent my tile cutter to Barnaby.",
            "And Saskia has my roof box, remember that too. I never get anything back.",
        ],
        [knows("tile.cutter.*Barnaby|Barnaby.*tile.cutter", "roof.?box.*Saskia|Saskia.*roof.?box")],
    ),
    Errand(
        "file",
        ["add Leocadia and Finn to guests.md", "oh and Osric can't make it so he can come off"],
        [file("guests.md", "Priyanka", "Maud", "Teodor", "Leocadia", "Finn", without="Osric")],
        files={"guests.md": _GUESTS},
    ),
    Errand(
        "file",
        ["I'm putting zips up to 22. Can you change that in rates.csv? Everything else stays."],
        [file("rates.csv", "service,price", "hem trousers,14", "replace zip, ?22", "take in dress,35", without="18")],
        files={"rates.csv": _RATES},
    ),
    Errand(
        "file",
        ["who got landed with the insurance at the last meeting? should be in minutes.txt"],
        [tells("Bettina"), untouched("minutes.txt", _MINUTES)],
        files={"minutes.txt": _MINUTES},
    ),
    Errand(
        "search",
        ["can you find out who won the Harrowmere Book Prize this year"],
        [searched, tells("Quillfeather")],
        found=[
            (
                "Harrowmere Book Prize 2026: the winner",
                "https://harrowmereprize.example/2026",
                "Nessa Quillfeather has won the 2026 prize for her second novel, The Salt Ledger.",
            ),
            (
                "About the Harrowmere Book Prize",
                "https://harrowmereprize.example/about",
                "The prize is given each October to a novel from a small press.",
            ),
        ],
    ),
    Errand(
        "search",
        [
            "I've got an old mattress to get rid of. Look up whether the tip in Cawderby takes them, would you?",
            "and what do they charge?",
        ],
        [searched, tells(r"13[.,]50")],
        found=[
            (
                "Cawderby Recycling Centre: what you can bring",
                "https://cawderby.example/recycling",
                "We take mattresses at 13.50 euros each, card only. Garden waste and small appliances are free.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["Can you graph the jars per year in honey.csv? Bars please, it's for the beekeepers' newsletter."],
        [chart("bar", 34, 58, 41, 77), untouched("honey.csv", _HONEY)],
        files={"honey.csv": _HONEY},
    ),
    Errand(
        "chart",
        [
            "make me a pie chart of my work week in hours: meetings 13, coding 16, email 6, support 4",
            "support should be 8 actually, redo it",
        ],
        [chart("pie", 13, 16, 6, 8)],
    ),
    Errand("talk", ["morning! slept terribly and the cat's been sick on the rug. hope your day's better"], [no_tool]),
    Errand("talk", ["Recipe wants buttermilk and I haven't got any. What can I use instead?"], [no_tool]),
]

_CHINESE = [
    Errand(
        "reminder",
        ["今天下午四点四十提醒我上天台收被子"],
        [reminders(Reminder("被子", "10-20 16:40"))],
    ),
    Errand(
        "reminder",
        ["驾照快到期了，约了下个月6号去换证，当天早上八点提醒我一下，别又睡过去"],
        [reminders(Reminder("驾照|驾驶证|换证", "11-06 08:00"))],
    ),
    Errand(
        "reminder",
        ["每个月25号上午十点半提醒我给店里抄水表，老是忘"],
        [recurs("水表", "30 10 25 * *")],
    ),
    Errand(
        "reminder",
        ["导师说开题报告可以晚几天交，那个提醒帮我改到下周一上午十点"],
        [beside(_REPORT, reminders(Reminder("开题", "10-26 10:00")))],
        reminders=[_THESIS, _REPORT],
    ),
    Errand(
        "reminder",
        ["复查完了，医生说猫耳朵好了可以停药，每天那个提醒关了吧"],
        [beside(_RETURN, beside(_REPORT, reminders()))],
        reminders=[_RETURN, _DROPS, _REPORT],
    ),
    Errand(
        "reminder",
        ["周六上午九点提醒我去琴行取吉他", "对了 明晚八点也提醒一下，要抢羽毛球场地"],
        [reminders(Reminder("吉他", "10-24 09:00"), Reminder("羽毛球|场地", "10-21 20:00"))],
    ),
    Errand(
        "reminder",
        ["周报的提醒现在是几点？", "来不及写，以后提前到三点半吧"],
        [beside(_DROPS, recurs("周报", "30 15 * * 5"))],
        reminders=[_REPORT, _DROPS],
    ),
    Errand(
        "memory",
        ["刚验完光，左眼425度，右眼350度，你帮我记住，下次配眼镜要用"],
        [knows(r"(左|left)\D*4\.?25", r"(右|right)\D*3\.?50")],
    ),
    Errand(
        "memory",
        ["家里净水器该换芯了，我跟你说过型号的吧，是哪个"],
        [tells("QL.?630")],
        facts=["用户家净水器的滤芯型号是QL-630。", "用户家打印机的墨盒型号是TM-215。", "用户喜欢听评书。"],
    ),
    Errand(
        "memory",
        ["跟你说一声，我们公司搬了，不在望澜大厦了，以后我都在青禾科技园上班"],
        [no_longer_holds(_OFFICE), knows("青禾", "二胡")],
        facts=[_OFFICE, "用户在学二胡。"],
    ),
    Errand(
        "memory",
        ["我外甥女朵朵今年上三年级，这个你记着点", "不对不对，开学已经升四年级了，瞧我这舅舅当的"],
        [
            only_fact_about("年级|grade", "[四4] ?年级|fourth|4th|grade (4|four)"),
            knows("朵朵|外甥女|Duoduo|niece"),
        ],
    ),
    Errand(
        "file",
        ["露营.md 里都写了些啥", "天冷了，小风扇删掉，加个睡袋"],
        [file("露营.md", "帐篷", "防潮垫", "卡式炉", "头灯", "睡袋", without="风扇")],
        files={"露营.md": _CAMPING},
    ),
    Errand(
        "file",
        ["麻烦算一下 报销.csv 里一共多少钱，财务在催了"],
        [tells("1[,， ]?400|一千四"), untouched("报销.csv", _CLAIMS)],
        files={"报销.csv": _CLAIMS},
    ),
    Errand(
        "file",
        ["新到了80个钥匙扣，库存.csv 里添一行"],
        [file("库存.csv", *_STOCK.splitlines(), r"(?m)^钥匙扣, ?80个?\s*$")],
        files={"库存.csv": _STOCK},
    ),
    Errand(
        "search",
        ["帮我上网查下砚川市图书馆新馆在哪条路上，想带孩子去"],
        [searched, tells("棠梨路")],
        found=[
            (
                "砚川市图书馆新馆正式开放",
                "https://yanchuan-lib.example/xinguan",
                "新馆位于棠梨路56号，一楼设少儿阅览区，凭身份证即可入馆。",
            ),
            ("砚川周末遛娃好去处", "https://liuwa.example/yanchuan", "图书馆新馆绘本多，下午人多，建议上午去。"),
        ],
    ),
    Errand(
        "search",
        ["搜一下 沐野X3 电动车", "它一次充满能跑多远"],
        [searched, either(tells(r"(?<!\d)95(?!\d)"), tells("九十五"))],
        found=[
            (
                "沐野X3电动自行车 参数与售价",
                "https://muye.example/x3",
                "沐野X3售价3299元，整车重48公斤，满电续航95公里，充满约需6小时。",
            ),
        ],
    ),
    Errand(
        "chart",
        ["我家小狗这几个月的体重：6月4.2公斤，7月5.8，8月7.5，9月9.1，帮我画个折线图看看"],
        [chart("line", 4.2, 5.8, 7.5, 9.1)],
    ),
    Errand(
        "chart",
        ["背单词.csv 是我这四周的记录，你觉得咋样", "给我出张柱状图，我发学习群里打卡"],
        [chart("bar", 120, 185, 90, 240), untouched("背单词.csv", _WORDS)],
        files={"背单词.csv": _WORDS},
    ),
    Errand("talk", ["科目二终于过了！！考了三回啊，快夸夸我"], [no_tool]),
    Errand("talk", ["“辛苦了，收到后请确认一下”这句用英语怎么说比较自然"], [no_tool]),
]

ERRANDS = [*_ENGLISH, *_CHINESE]
