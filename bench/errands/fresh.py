"""60 new errands, to find where a small model goes wrong.

They are model-written, and their places and people are made up.
"""

from bench.errands.errand import (
    Errand,
    Reminder,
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
)

SWEEP, POTTERY = Reminder("Let the chimney sweep in", "10-27 08:30"), Reminder("Pottery class", "0 19 * * 3")
COSTUME, HENS = Reminder("Finish Milo's costume", "10-29 20:00"), Reminder("Shut the hens in", "30 19 * * *")
LADDER, CROSSWORD = Reminder("Bring the ladder to Gwen", "10-23 16:00"), Reminder("Post the crossword", "10-21 12:00")
SPEECH = Reminder("Go over the retirement speech", "10-23 10:15")

PAPER, TURTLE = Reminder("把论文初稿发给导师", "10-23 16:00"), Reminder("给乌龟换水", "0 20 * * 3")
HEATER, BEANS = Reminder("等师傅上门修热水器", "10-22 14:30"), Reminder("泡黄豆", "30 21 * * *")
GLASSES, STOCK = Reminder("去取新配的眼镜", "10-21 18:30"), Reminder("仓库盘点", "0 16 * * 5")
SHOW = Reminder("出门去看话剧", "10-24 18:15")

ENGLISH = [
    Errand(
        "reminder",
        ["Just put the first coat of varnish on the bench. Tin says recoat after 3 hours so give me a shout then"],
        [reminders(Reminder("varnish|coat|bench", "10-20 12:00"))],
    ),
    Errand(
        "reminder",
        [
            "Good morning. The council has written to say that objections to the new car park close in mid November. "
            "Would you please remind me on the 9th of November at a quarter past two in the afternoon to send mine "
            "in? Thank you."
        ],
        [reminders(POTTERY, Reminder("object|car ?park|council", "11-09 14:15"))],
        reminders=[POTTERY],
    ),
    Errand(
        "reminder",
        ["I mustn't forget to defrost the windscreen tomorrow, can you do me a reminder", "6.40 in the morning"],
        [reminders(Reminder("frost|windscreen|windshield", "10-21 06:40"))],
    ),
    Errand(
        "reminder",
        ["I've been made treasurer of the rowing club, lucky me. 25th of every month, 7pm, tell me to chase the subs"],
        [recurs("subs|rowing|dues", "0 19 25 * *")],
    ),
    Errand(
        "reminder",
        [
            "remind me to make Jonah's packed lunch every monday and wednesday at 7:20am",
            "oh and fridays too, same time, he's gone off the fish fingers",
        ],
        [recurs("lunch", "20 7 * * 1,3,5")],
    ),
    Errand(
        "reminder",
        [
            "three reminders for thursday pls: 9:30 email the caterer, 1pm pick up the name badges, "
            "4:45pm test the microphones"
        ],
        [
            reminders(
                Reminder("cater", "10-22 09:30"), Reminder("badge", "10-22 13:00"), Reminder(r"\bmic", "10-22 16:45")
            )
        ],
    ),
    Errand(
        "reminder",
        [
            "Remind me tonight at 9 to pump up the air bed, and tomorrow at 8am to buy croissants. Cousins are coming",
            "make the croissants 7:30, they sell out",
        ],
        [reminders(Reminder("air.?bed|pump|mattress", "10-20 21:00"), Reminder("croissant", "10-21 07:30"))],
    ),
    Errand(
        "reminder",
        ["it's getting dark so much earlier now. the daily hens reminder needs to be 5:45pm from here on"],
        [reminders(SWEEP, Reminder(r"\bhens?\b|chicken", "45 17 * * *"))],
        reminders=[HENS, SWEEP],
    ),
    Errand(
        "reminder",
        ["Chimney sweep texted, he's double booked and is coming on the 30th instead. Same time. Move my reminder?"],
        [reminders(COSTUME, POTTERY, Reminder("chimney|sweep", "10-30 08:30"))],
        reminders=[COSTUME, SWEEP, POTTERY],
    ),
    Errand(
        "reminder",
        ["last pottery class was last week and I'm not signing up again, so no more pings about it thanks"],
        [reminders(HENS, COSTUME)],
        reminders=[HENS, POTTERY, COSTUME],
    ),
    Errand(
        "reminder",
        ["thinking of going away for a long weekend", "what am I down to be reminded of this Friday?"],
        [tells("ladder", "speech"), reminders(CROSSWORD, SPEECH, LADDER)],
        reminders=[CROSSWORD, SPEECH, LADDER],
    ),
    Errand(
        "memory",
        ["Took me half an hour to find the stopcock. It's behind the panel under the stairs, remember that for me"],
        [knows("stop.?cock|valve|stop tap", "stairs")],
    ),
    Errand(
        "memory",
        [
            "couple of things worth remembering about the new people next door: they're the Abernethys, "
            "and their greyhound is called Pickle",
            "/new",
            "next door's dog is in our garden lol. what's its name again",
        ],
        [knows("Abernethy", "Pickle"), tells("Pickle")],
    ),
    Errand(
        "memory",
        ["I get seasick really badly, even on short crossings. Bear that in mind any time we plan a holiday"],
        [knows("sea.?sick|motion.sick")],
    ),
    Errand(
        "memory",
        ["at the ski hire and they want to know what length I had last time. pretty sure I told you"],
        [tells("163")],
        facts=[
            "The user last hired skis of 163 cm",
            "The user's partner snowboards",
            "The user takes their coffee black",
        ],
    ),
    Errand(
        "memory",
        ["It's Aunt Rosalind's 80th soon and I want to send her something. Which sweets is it she loves?"],
        [tells("ginger")],
        facts=[
            "The user's aunt Rosalind loves crystallised ginger",
            "The user's uncle Bertram loves liquorice",
            "The user teaches geography",
        ],
    ),
    Errand(
        "memory",
        ["who do you have down as our energy supplier?", "that's out of date, we switched to Larkfield in August"],
        [knows("Larkfield", "kayak"), no_longer_holds("The user's energy supplier is Brightmoor")],
        facts=["The user's energy supplier is Brightmoor", "The user owns a kayak"],
    ),
    Errand(
        "memory",
        ["can you remember that my locker at work is number 214", "hang on, just went and looked. it's 241"],
        [only_fact_about("locker", "241")],
    ),
    Errand(
        "file",
        [
            "We did the secret santa draw. Imogen has Rafferty, Rafferty has Suki, Suki has Imogen, and the limit is "
            "15 euros. Put all that in santa.txt before I lose the napkin"
        ],
        [file("santa.txt", "Imogen.*Rafferty", "Rafferty.*Suki", "Suki.*Imogen", r"\b15")],
    ),
    Errand(
        "file",
        ["saw a kingfisher down by the weir! one for birds.txt", "and now a goldcrest, add that as well"],
        [file("birds.txt", "nuthatch", "grey wagtail", "redwing", "kingfisher", "goldcrest")],
        files={"birds.txt": "Nuthatch\nGrey wagtail\nRedwing\n"},
    ),
    Errand(
        "file",
        ["I'm up in the loft looking for the fairy lights. does loft.txt say which box they're in"],
        [
            tells(r"\b(12|twelve)\b"),
            file("loft.txt", r"\ABox 7: tent, stove\nBox 9: baby clothes\nBox 12: tinsel, fairy lights\n\Z"),
        ],
        files={"loft.txt": "Box 7: tent, stove\nBox 9: baby clothes\nBox 12: tinsel, fairy lights\n"},
    ),
    Errand(
        "file",
        ["what are we closing with in setlist.txt?", "Bea's voice won't manage that. Replace it with Slow Harbour"],
        [file("setlist.txt", r"Copper Moon[\s\S]*Tin Roof Rain[\s\S]*Slow Harbour", without="High Wire")],
        files={"setlist.txt": "1. Copper Moon\n2. Tin Roof Rain\n3. High Wire\n"},
    ),
    Errand(
        "file",
        ["Candles are going up to 11 euros at the next market, wax has got so dear. Update stall.txt accordingly"],
        [file("stall.txt", r"soap\D*4\b", r"candles\D*11\b", r"lip balm\D*3\b", without=r"candles\W*9\b")],
        files={"stall.txt": "Soap: 4 euros\nCandles: 9 euros\nLip balm: 3 euros\n"},
    ),
    Errand(
        "search",
        ["Are dogs allowed in Wexcombe Abbey gardens, and if so where? Have a look online, we'd like to take ours"],
        [searched, tells("orchard")],
        found=[
            (
                "Plan your visit | Wexcombe Abbey",
                "https://example.com/wexcombe",
                "Dogs on leads are welcome in the orchard only. They may not enter the house or the rose garden.",
            ),
            (
                "A history of Wexcombe Abbey",
                "https://example.com/abbey-history",
                "The abbey was founded in 1184, and its gardens were laid out six centuries later.",
            ),
        ],
    ),
    Errand(
        "search",
        ["missed the final of Kiln Masters on sunday. who won? don't mind spoilers"],
        [searched, tells("Odalys|Brandreth")],
        found=[
            (
                "Kiln Masters 2026: the final",
                "https://example.com/kiln",
                "Odalys Brandreth won Sunday's final with a set of glazed lanterns, ahead of Piers Lomax.",
            )
        ],
    ),
    Errand(
        "search",
        ["driving to my mum's later", "can you check if the Aldermoor tunnel's shut, and what the diversion is"],
        [searched, tells("Hexley")],
        found=[
            (
                "Aldermoor tunnel closed for resurfacing",
                "https://example.com/aldermoor",
                "The tunnel is closed in both directions from 19 to 23 October. Traffic is diverted via Hexley Bridge.",
            )
        ],
    ),
    Errand(
        "chart",
        ["My class did a survey of their pets. 45% have a dog, 30% a cat, 15% fish and 10% none. Pie chart please!"],
        [chart("pie", 45, 30, 15, 10)],
    ),
    Errand(
        "chart",
        [
            "line graph of what the solar panels made, in kWh: June 412, July 438, August 371, September 265",
            "oops misread my own writing, August was 391. redo it?",
        ],
        [chart("line", 412, 438, 391, 265)],
    ),
    Errand("talk", ["waved back at someone who was waving at the person behind me. how do I go on living"], [no_tool]),
    Errand("talk", ["Is it 'affect' or 'effect' in \"this won't ___ the deadline\"? I never know"], [no_tool]),
]

CHINESE = [
    Errand(
        "reminder",
        ["染发膏刚抹上，说明书写的停留35分钟，到时间叫我去洗"],
        [reminders(Reminder("洗|染|hair|dye|rinse", "10-20 09:35"))],
    ),
    Errand(
        "reminder",
        ["会计考试11月6号开始报名，去年就是忘了没报上。那天上午差一刻十点提醒我一声"],
        [reminders(TURTLE, Reminder("报名|会计|exam|regist", "11-06 09:45"))],
        reminders=[TURTLE],
    ),
    Errand(
        "reminder",
        ["买的那双靴子磨脚，得退掉，帮我定个提醒", "后天中午十二点半吧"],
        [reminders(Reminder("靴|退|boot|return", "10-22 12:30"))],
    ),
    Errand(
        "reminder",
        ["新公司要戴工牌，我都被保安拦两回了😂 以后周一到周五早上7点35提醒我带上"],
        [recurs("工牌|badge", "35 7 * * 1-5")],
    ),
    Errand(
        "reminder",
        ["每周六晚上八点提醒我跟外婆视频", "她八点要看电视剧，还是每周六七点吧"],
        [recurs("外婆|视频|grand|video", "0 19 * * 6")],
    ),
    Errand(
        "reminder",
        ["明天事儿多，帮我定三个提醒：早上八点一刻送孩子打疫苗，下午两点去银行换卡，晚上九点把面发上"],
        [
            reminders(
                Reminder("疫苗|vaccin", "10-21 08:15"),
                Reminder("银行|换卡|bank", "10-21 14:00"),
                Reminder("面|dough", "10-21 21:00"),
            )
        ],
    ),
    Errand(
        "reminder",
        ["今晚七点提醒我腌鸡翅，十点半提醒我给相机充电", "再来一个，明早六点 叫我装帐篷"],
        [
            reminders(
                Reminder("鸡翅|wing", "10-20 19:00"),
                Reminder("相机|camera", "10-20 22:30"),
                Reminder("帐篷|tent", "10-21 06:00"),
            )
        ],
    ),
    Errand(
        "reminder",
        ["修热水器的师傅来电话说能早点到，那个提醒往前调一个半小时"],
        [reminders(PAPER, BEANS, Reminder("热水器|师傅|heater", "10-22 13:00"))],
        reminders=[PAPER, HEATER, BEANS],
    ),
    Errand(
        "reminder",
        ["仓库盘点的提醒现在是定的每周几？", "店长说以后改每周一上午十点盘了，你跟着改一下"],
        [reminders(GLASSES, Reminder("盘点|仓库|stock|inventory", "0 10 * * 1"))],
        reminders=[STOCK, GLASSES],
    ),
    Errand(
        "reminder",
        ["豆浆机坏了，也不打算再买，晚上别再催我泡豆子了"],
        [reminders(TURTLE, SHOW)],
        reminders=[TURTLE, BEANS, SHOW],
    ),
    Errand(
        "reminder",
        ["这几天忙得脑子一团浆糊，我都让你提醒我些啥了，给我捋一遍"],
        [tells("眼镜", "论文|初稿", "话剧"), reminders(GLASSES, PAPER, SHOW)],
        reminders=[GLASSES, PAPER, SHOW],
    ),
    Errand(
        "memory",
        ["球拍这回穿的26磅，手感刚刚好，记住这个磅数，下回穿线我问你"],
        [knows(r"(26|二十六)\W*(磅|lb|pound)|磅数.*26")],
    ),
    Errand(
        "memory",
        [
            "我对象最喜欢的花是洋桔梗，最烦的是百合，这个你可得帮我记牢了",
            "/new",
            "路过花店想给对象带一束，买啥好来着",
        ],
        [knows("桔梗|lisianthus|eustoma", "百合|lil(y|ies)"), tells("桔梗|lisianthus|eustoma")],
    ),
    Errand(
        "memory",
        ["我是做烘焙的，每天凌晨三点就上工，作息跟别人不一样，你心里有个数，以后别搞忘了"],
        [knows("烘焙|bak(er|ing)", "凌晨|[三3] ?点|3:00|3 ?a")],
    ),
    Errand(
        "memory",
        ["孩子学校要填表 问学号 我之前发过你 多少来着"],
        [tells("230716")],
        facts=["用户孩子的学号是 230716", "用户的工号是 5082", "用户喜欢吃酸菜鱼"],
    ),
    Errand(
        "memory",
        ["过年打算再去趟海边。我跟你夸过的那家民宿叫什么名儿？还想住那家"],
        [tells("听潮小筑")],
        facts=["用户很喜欢海边的民宿听潮小筑", "用户常去的面馆叫老槐树", "用户有点恐高"],
    ),
    Errand(
        "memory",
        ["上个月调岗了，我现在在采购部，不在客服部了，你记的那条该更新了"],
        [knows("采购|procurement|purchasing", "二胡"), no_longer_holds("用户在客服部工作")],
        facts=["用户在客服部工作", "用户会拉二胡"],
    ),
    Errand(
        "memory",
        ["记一下，我们的结婚纪念日是4月16号", "翻了下结婚证，是4月19号……还好没让她知道，快改过来"],
        [only_fact_about("纪念日|anniversary", "19|十九")],
    ),
    Errand(
        "file",
        ["我妈刚在电话里说了腌萝卜的方子，萝卜两斤、盐30克、糖80克、白醋120毫升，给我写进 luobo.txt"],
        [file("luobo.txt", "萝卜", r"盐\D?30|30 ?克盐", r"糖\D?80|80 ?克糖", r"醋\D?120|120 ?毫升白?醋")],
    ),
    Errand(
        "file",
        ["jiayou.txt 添一笔：10月20日，加油285元"],
        [file("jiayou.txt", r"9月26日\D*300", r"10月8日\D*260", r"20\D+285")],
        files={"jiayou.txt": "9月26日 300元\n10月8日 260元\n"},
    ),
    Errand(
        "file",
        ["马上到酒店了，帮我瞅一眼 zuowei.txt，三姨一家安排在哪桌"],
        [
            tells("牡丹"),
            file("zuowei.txt", r"\A海棠桌：大伯一家、姑姑\n牡丹桌：三姨一家、小舅\n玉兰桌：大学同学\n\Z"),
        ],
        files={"zuowei.txt": "海棠桌：大伯一家、姑姑\n牡丹桌：三姨一家、小舅\n玉兰桌：大学同学\n"},
    ),
    Errand(
        "file",
        ["队服要下单了，duifu.txt 里阿杰报的什么码", "他说最近胖了，给他改成XXL"],
        [file("duifu.txt", r"大刘\W*XL\b", r"阿杰\W*XXL", r"小邱\W*M\b", without=r"阿杰\W*L\b")],
        files={"duifu.txt": "大刘：XL\n阿杰：L\n小邱：M\n"},
    ),
    Errand(
        "file",
        ["新建个 mianshi.txt，把下午面试想问的记上：有没有双休，试用期多长", "还有公积金按什么比例交，补到后面"],
        [file("mianshi.txt", "双休", "试用期", "公积金")],
    ),
    Errand(
        "search",
        ["家里旧冰箱想换了，听说沅川市有以旧换新补贴，你上网查查一台最多能补多少"],
        [searched, tells("1,?350|一千三百五")],
        found=[
            (
                "沅川市 2026 年家电以旧换新细则",
                "https://example.com/yuanchuan",
                "冰箱每台最高补贴 1350 元，洗衣机每台最高补贴 900 元，活动至 12 月底结束。",
            ),
            ("旧家电如何回收", "https://example.com/huishou", "沅川市居民可预约上门回收，大件家电免收搬运费。"),
        ],
    ),
    Errand(
        "search",
        ["半夏邮局乐队是不是出新专辑了，叫啥名"],
        [searched, tells("雨停之前")],
        found=[
            (
                "半夏邮局乐队发布新专辑",
                "https://example.com/banxia",
                "时隔三年，半夏邮局于 10 月 16 日发行新专辑《雨停之前》，共收录十首歌。",
            )
        ],
    ),
    Errand(
        "search",
        ["烦死了，身份证找不着了", "帮我搜下桐屿区补办身份证去哪儿办"],
        [searched, tells("栎阳路")],
        found=[
            (
                "桐屿区居民身份证补领指南",
                "https://example.com/tongyu",
                "请携带户口簿到区政务服务中心二楼办理，地址：栎阳路 56 号。",
            )
        ],
    ),
    Errand(
        "chart",
        ["下午汇报要用，公众号粉丝数7月1260、8月1580、9月2140、10月2390，出个图，能看出在涨就行"],
        [either(chart("line", 1260, 1580, 2140, 2390), chart("bar", 1260, 1580, 2140, 2390))],
    ),
    Errand(
        "chart",
        ["运动会各班得分：一班56，二班73，三班48，来个柱状图", "四班的也报上来了，64分，一起画进去"],
        [chart("bar", 56, 73, 48, 64)],
    ),
    Errand("talk", ["米饭水放多了，煮得跟粥似的，还有救吗"], [no_tool]),
    Errand("talk", ["昨晚梦见又回去高考了，一道题都不会，吓醒了", "都毕业十年了，为啥还老做这种梦"], [no_tool]),
]

ERRANDS = ENGLISH + CHINESE
