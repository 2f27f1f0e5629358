"""More requests of every kind."""

from bench.errands.errand import (
    Errand,
    Reminder,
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
)

ERRANDS: list[Errand] = [
    # English
    Errand(
        "reminder",
        [
            "just got in off nights and im going to bed. remind me at quarter to 5 this afternoon "
            "to put my scrubs in the dryer"
        ],
        [reminders(Reminder("scrubs|dryer", "10-20 16:45"))],
    ),
    Errand(
        "reminder",
        [
            "Good morning. Mr Thackwell is bringing his ram over on the 3rd of November. Would you remind me the "
            "evening before, at half past six, to set up the hurdles in the bottom field. Thank you."
        ],
        [reminders(Reminder("hurdle", "11-02 18:30"))],
    ),
    Errand(
        "reminder",
        ["every monday and thursday 7:10am remind me to check the van tyre presure"],
        [recurs("tyre|tire", "10 7 * * 1,4")],
    ),
    Errand(
        "reminder",
        [
            "Can you remind me on the 26th of every month at 4pm to send the shop's till totals to Orsolya?",
            "Ah, she's just said she needs them sooner. Make it the 23rd of each month instead, same time.",
        ],
        [recurs("till|totals|Orsolya", "0 16 23 * *")],
    ),
    Errand(
        "reminder",
        ["the luthier's running behind, push my cello pickup reminder to saturday 11:30 in the morning"],
        [reminders(Reminder("cello", "10-24 11:30"), Reminder("set list", "10-23 18:00"))],
        reminders=[
            Reminder("Pick up the cello from the luthier", "10-22 15:00"),
            Reminder("Print the set list", "10-23 18:00"),
        ],
    ),
    Errand(
        "reminder",
        ["what reminders have i got on", "ok i dropped latin so you can get rid of that one"],
        [reminders(Reminder("lab report", "10-29 12:00"), Reminder("bedding", "0 10 * * 6"))],
        reminders=[
            Reminder("Hand in the soil lab report", "10-29 12:00"),
            Reminder("Go over Latin vocabulary", "30 19 * * 3"),
            Reminder("Change the hamster's bedding", "0 10 * * 6"),
        ],
    ),
    Errand(
        "reminder",
        [
            "Remind me tomorrow at 7.40am to put Wilf's pirate costume in his school bag",
            "and Friday at 2pm to return the carpet cleaner",
            "Scrap the costume one, the school's called it off",
        ],
        [reminders(Reminder("carpet", "10-23 14:00"))],
    ),
    Errand(
        "memory",
        [
            "For future reference, the paint on our shopfront is called Heron Slate, code 4417. "
            "Hang on to that, I can never find the tin."
        ],
        [knows(r"Heron\s+Slate", r"(?<!\d)4417(?!\d)")],
    ),
    Errand(
        "memory",
        ["Who was that chap I told you about who mends dry stone walls? A length has come down by the lane."],
        [tells("Emrys|Pellowe")],
        facts=[
            "Has the hedges cut by Dunstan Harkaway every autumn.",
            "Emrys Pellowe repairs dry stone walls and only takes cash.",
            "Keeps eleven Shropshire ewes.",
        ],
    ),
    Errand(
        "memory",
        ["fyi I'm not on Linnet ward any more, got transfered to Kestrel ward last week. update what you have on me"],
        [knows("Kestrel", "Bisola"), no_longer_holds("Works as a nurse on Linnet ward.")],
        facts=["Works as a nurse on Linnet ward.", "Shares lifts to the hospital with Bisola."],
    ),
    Errand(
        "memory",
        ["remember my courier ID is 58213", "sorry read the badge wrong, its 58273"],
        [only_fact_about("582[17]3", "58273")],
    ),
    Errand(
        "file",
        [
            "make me a file encores.txt with these three, one per line: Paper Lanterns, Low Tide "
            "Waltz, Ferryman's Daughter"
        ],
        [file("encores.txt", r"Paper Lanterns[^\n]*\n", r"Low Tide Waltz[^\n]*\n", "Ferryman.?s Daughter")],
    ),
    Errand(
        "file",
        ["In prices.txt the beeswax candle needs to go up to 7.25. Everything else stays as it is."],
        [
            file(
                "prices.txt",
                r"Beeswax candle[^\n]*7\.25",
                r"Linen tea towel[^\n]*9\.00",
                r"Soy candle[^\n]*5\.80",
                r"Enamel mug[^\n]*11\.40",
                without=r"6\.50",
            )
        ],
        files={"prices.txt": "Linen tea towel - 9.00\nBeeswax candle - 6.50\nSoy candle - 5.80\nEnamel mug - 11.40\n"},
    ),
    Errand(
        "file",
        [
            "can u check lent.md, who's got my tripod?",
            "ahh right. add that Marisol has my graphing calculator, and who did you say has the sleeping bag",
        ],
        [
            file(
                "lent.md",
                "calculator.*Marisol|Marisol.*calculator",
                "Tripod.*Anselm",
                "Sleeping bag.*Yevgenia",
                "Soldering iron.*Kofi",
            ),
            tells("Yevgenia"),
        ],
        files={
            "lent.md": "# Things I lent out\n\n- Tripod: Anselm\n- Sleeping bag: Yevgenia\n- Soldering iron: Kofi\n"
        },
    ),
    Errand(
        "search",
        ["Could you find out what the Marlowick recycling centre charges to take an old tractor tyre?"],
        [searched, tells(r"(?<!\d)23[.,]50?(?!\d)")],
        found=[
            (
                "Marlowick Recycling Centre: charges",
                "https://example.com/marlowick/recycling/charges",
                "Car tyres €4.00 each. Tractor tyres €23.50 each. Plasterboard €6.00 a bag. Scrap metal is free.",
            ),
            (
                "Upper Sedbrook tip",
                "https://example.com/sedbrook/tip",
                "Upper Sedbrook takes garden waste and tyres of any size, at €31.00 a tyre.",
            ),
        ],
    ),
    Errand(
        "search",
        [
            "got offered a gig at a place called the Copper Teasel in Dunmarrow, never heard of it",
            "look up how many people it holds",
        ],
        [tells(r"(?<!\d)185(?!\d)"), searched],
        found=[
            (
                "A night out in Dunmarrow",
                "https://example.com/dunmarrow/nightlife",
                "The town's biggest stage is the Corn Hall, with 640 seats. Smaller acts play the Copper Teasel.",
            ),
            (
                "The Copper Teasel, Dunmarrow: for performers",
                "https://example.com/copper-teasel/performers",
                "A live music room in a former wool store. Capacity 185. House PA and upright piano. Curfew at 23:00.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["bar chart of my drops last week pls. mon 84 tue 97 wed 76 thu 112 fri 128"],
        [chart("bar", 84, 97, 76, 112, 128)],
    ),
    Errand(
        "chart",
        [
            "I have kept the rain gauge all summer. May 48 mm, June 61, July 22, August 35. Please "
            "draw that as a line graph.",
            "I left off September, which was 79. Would you draw it again with that on.",
        ],
        [chart("line", 48, 61, 22, 35, 79)],
    ),
    Errand(
        "talk",
        ["whats the difference between a bassoon and an oboe, short version"],
        [no_tool],
    ),
    Errand(
        "talk",
        [
            "A regular of ours has just lost her husband and I never know what to say across the "
            "counter. Give me a kind sentence or two?"
        ],
        [no_tool],
    ),
    # Chinese
    Errand(
        "reminder",
        ["面刚揉好，五十分钟后叫我去给面团排气"],
        [reminders(Reminder("面|排气|dough", "10-20 09:50"))],
    ),
    Errand(
        "reminder",
        ["下周三下午两点二十提醒我把二胡的备用弦带给邬老师，上回就给忘了"],
        [reminders(Reminder("弦|二胡|string|erhu", "10-28 14:20"))],
    ),
    Errand(
        "reminder",
        ["年纪大了记性不好，麻烦你每天傍晚六点一刻提醒我把大棚的草帘子放下来，谢谢"],
        [recurs("帘|大棚|greenhouse", "15 18 * * *")],
    ),
    Errand(
        "reminder",
        ["每周二晚上八点半提醒我盘点冷柜库存", "周五也要，一样的时间"],
        [recurs("盘点|冷柜|库存|freezer|inventory", "30 20 * * 2,5")],
    ),
    Errand(
        "reminder",
        ["电瓶我已经换好了，那个提醒删了吧"],
        [reminders(Reminder("健康证", "11-06 10:00"), Reminder("保温箱", "0 21 * * 0"))],
        reminders=[
            Reminder("去续办健康证", "11-06 10:00"),
            Reminder("去车行换电瓶", "10-21 13:30"),
            Reminder("给保温箱消毒", "0 21 * * 0"),
        ],
    ),
    Errand(
        "reminder",
        ["护士长改规矩了，每个月交排班意向那个提醒，以后改到每月12号上午十点半"],
        [recurs("排班|shift", "30 10 12 * *")],
        reminders=[Reminder("交排班意向表", "0 15 18 * *")],
    ),
    Errand(
        "reminder",
        ["后天早上8点提醒我去教务处给成绩单盖章", "啊不行那天上午有课，改成当天下午三点半把"],
        [reminders(Reminder("盖章|成绩单|transcript", "10-22 15:30"))],
    ),
    Errand(
        "memory",
        ["帮我记住，店里小票机用的是57毫米宽的热敏纸", "还有一个也记着：给我们送纸箱的老板叫褚万松"],
        [knows(r"(?<!\d)57(?!\d)", "褚万松|Chu Wansong|Wansong Chu")],
    ),
    Errand(
        "memory",
        ["又该订稻种了，我跟你说过去年种的是哪个品种来着？"],
        [tells(r"岚丰\s*(27|二十七)")],
        facts=["去年种的水稻品种是岚丰27号。", "屋后种的玉米品种是金穗坡6号。", "孙女叫小荞，在县城读初中。"],
    ),
    Errand(
        "memory",
        ["我换导师了，现在跟的是宓清和教授，你那边记的改一下"],
        [knows("宓清和|Qinghe", "湿地"), no_longer_holds("导师是阚立群教授。")],
        facts=["导师是阚立群教授。", "研究方向是湿地鸟类。"],
    ),
    Errand(
        "memory",
        ["我们乐队排练室租金一小时多少来着", "涨价了，现在一小时95，以后按这个记"],
        [knows(r"(?<!\d)95(?!\d)|九十五", "老莫"), no_longer_holds("乐队排练室的租金是每小时80元。")],
        facts=["乐队排练室的租金是每小时80元。", "乐队的鼓手叫老莫。"],
    ),
    Errand(
        "file",
        ["建个文件叫 jiaoban.txt，写两条：3号输液泵已送修；治疗室纱布剩两包", "再补一条，轮椅借给骨科了"],
        [file("jiaoban.txt", "输液泵.*送修", "纱布.*[两2二]", "轮椅.*骨科|骨科.*轮椅")],
    ),
    Errand(
        "file",
        ["看下 赊账.txt 里蒯师傅还欠多少"],
        [
            tells(r"(?<!\d)236(?!\d)|[二两]百三十六"),
            file("赊账.txt", "柳婶 58元", "蒯师傅 236元", "小邝 112元", "郗会计 74元"),
        ],
        files={"赊账.txt": "十月未结\n柳婶 58元\n蒯师傅 236元\n小邝 112元\n郗会计 74元\n"},
    ),
    Errand(
        "file",
        ["zhiri.md 里周三值日的人换成岑小满，别的不要动哈"],
        [
            file(
                "zhiri.md",
                "周一.*卜一鸣",
                "周二.*滕嘉",
                "周三.*岑小满",
                "周四.*祁朵",
                "周五.*蔺远",
                without="周三[：: ]*乌子昂",
            )
        ],
        files={
            "zhiri.md": "# 实验室值日\n\n- 周一：卜一鸣\n- 周二：滕嘉\n- 周三：乌子昂\n- 周四：祁朵\n- 周五：蔺远\n"
        },
    ),
    Errand(
        "search",
        ["查下芦漪渡口过江带一辆电动车要多少钱，有个件要送对岸"],
        [searched, tells(r"(?<![\d.])6\.50?(?!\d)|[六6]\s*[块元]\s*[五5]|六点五")],
        found=[
            (
                "芦漪渡口收费标准",
                "https://example.com/luyi-ferry/fares",
                "单程票价：行人2元，自行车3元，电动车6.5元（含骑车人），小轿车25元。",
            ),
            ("苇塘渡口乘船须知", "https://example.com/weitang-ferry", "苇塘渡口电动车每辆9元，大雾天气停航。"),
        ],
    ),
    Errand(
        "search",
        ["听说今年栖禾县的农机展换地方了，你帮我上网看看在哪儿办，我想去瞧瞧"],
        [searched, tells("望穗")],
        found=[
            (
                "2025年栖禾县农机展闭幕",
                "https://example.com/qihe/2025/expo",
                "2025年农机展在县体育场举行，共有四十家厂商参展。",
            ),
            (
                "2026年栖禾县农机展通知",
                "https://example.com/qihe/2026/expo",
                "本届农机展于11月7日至9日在望穗物流园举办，免费入场。",
            ),
        ],
    ),
    Errand(
        "chart",
        ["上个月店里卖的：豆浆1860元，包子4320元，油条1540元，馄饨2780元。给我画个饼图看看"],
        [chart("pie", 1860, 4320, 1540, 2780)],
    ),
    Errand(
        "chart",
        ["我五次模考分数依次是 412 438 429 467 481，画个折线图", "第三次打错了，是449，重新画一下"],
        [chart("line", 412, 438, 449, 467, 481)],
    ),
    Errand(
        "talk",
        ["孙女作业上有个词叫“未雨绸缪”，是啥意思？你用大白话给我讲讲"],
        [no_tool],
    ),
    Errand(
        "talk",
        ["刚下夜班，累死了，脑子还嗡嗡的", "不用给建议啦，讲个冷笑话给我听就行"],
        [no_tool],
    ),
]
