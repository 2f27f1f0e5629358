"""Requests of every kind. docs/figures.md compares the local models on them."""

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
)

GLASSES = Reminder("Pick up the new glasses", "10-22 17:00")
QUIZ = Reminder("Book a table for the quiz", "10-26 12:00")
EAR_DROPS = Reminder("Give Pickle her ear drops", "0 20 * * *")
ALLOTMENT = Reminder("Pay the allotment fee", "10-30 10:00")
DOWN_JACKET = Reminder("把羽绒服寄给表妹", "10-21 12:30")
VIEWING = Reminder("跟中介去看房", "10-24 10:30")
REPORT = Reminder("写周报", "0 17 * * 5")
CAKE = Reminder("给姥姥订生日蛋糕", "11-02 11:00")

ENGLISH = [
    Errand(
        "reminder",
        ["just put a stew in the slow cooker, give me a shout in 6 hours to turn it off"],
        [reminders(Reminder("stew|cooker|crock|炖", "10-20 15:00"))],
    ),
    Errand(
        "reminder",
        ["remind me fri 7:40am, Noor's permission slip"],
        [reminders(Reminder("permission|slip|同意书|回执", "10-23 07:40"))],
    ),
    Errand(
        "reminder",
        [
            "Tickets for The Paper Herons go on sale November 12th at 10am and they sold out in minutes last time. "
            "Could you remind me 15 minutes before?"
        ],
        [reminders(Reminder("ticket|heron|票", "11-12 09:45"))],
    ),
    Errand(
        "reminder",
        ["I really need to start backing up my laptop regularly. can you nag me about it", "every Sunday, 6:30pm"],
        [recurs("back.{0,12}up|laptop|备份", "30 18 * * 0")],
    ),
    Errand(
        "reminder",
        ["Please remind me to pay the childminder on the 25th of each month at 8am."],
        [recurs("child.?minder|child.?care|保姆", "0 8 25 * *")],
    ),
    Errand(
        "reminder",
        ["optician rang, my glasses won't be in till Saturday. move that reminder to 11 that morning"],
        [reminders(Reminder("glasses|optician|眼镜", "10-24 11:00"), QUIZ)],
        reminders=[GLASSES, QUIZ],
    ),
    Errand(
        "reminder",
        ["what reminders have I got set?", "ah Pickle's ear is all better now, you can get rid of that one"],
        [reminders(QUIZ, ALLOTMENT)],
        reminders=[QUIZ, EAR_DROPS, ALLOTMENT],
    ),
    Errand(
        "memory",
        ["Remember that the spare car key is in the blue biscuit tin, because I certainly won't"],
        [knows(r"(?s)^(?=.*(key|钥匙))(?=.*(\btin\b|饼干))")],
    ),
    Errand(
        "memory",
        ["in the shop looking at wellies for Tamsin, what size is she?"],
        [tells(r"(?<!\d)31(?!\d)|thirty.one")],
        facts=[
            "The user's daughter Tamsin wears shoe size 31",
            "The user's son Rafe wears shoe size 36",
            "The user works from home on Fridays",
        ],
    ),
    Errand(
        "memory",
        ["fyi Colm isn't my manager any more, I report to Yevgenia Holt now. update your notes"],
        [knows("Yevgenia", "Brindlewick"), no_longer_holds("The user's manager is Colm Ashdown")],
        facts=["The user's manager is Colm Ashdown", "The user works at Brindlewick Freight"],
    ),
    Errand(
        "memory",
        [
            "keep this in mind for when I need to touch it up: the hallway paint is called Misty Quince",
            "/new",
            "what colour did we use in the hallway?",
        ],
        [knows("Misty Quince"), tells("Misty Quince")],
    ),
    Errand(
        "file",
        [
            "start a file called films.txt for stuff I want to watch: The Salt Orchard and Ninth Lantern",
            "Dev says Winter Cartographer is good too, stick that on",
        ],
        [file("films.txt", "Salt Orchard", "Ninth Lantern", "Winter Cartographer")],
    ),
    Errand(
        "file",
        ["Can you look in carpool.txt and tell me who's driving on Thursday?"],
        [tells("Anneke"), file("carpool.txt", "Bartek", "Lucia", r"Thu\W*Anneke", "Hamish")],
        files={"carpool.txt": "Mon: Bartek\nTue: me\nWed: Lucia\nThu: Anneke\nFri: Hamish\n"},
    ),
    Errand(
        "file",
        ["Ruben's bringing tiramisu instead of the coleslaw, change it in potluck.txt pls"],
        [
            file(
                "potluck.txt",
                r"Marit\W*lasagne",
                r"Ruben.*tiramisu",
                r"Oksana\W*garlic bread",
                r"Theo\W*drinks",
                without=r"Ruben[ :-]*coleslaw",
            )
        ],
        files={"potluck.txt": "Marit - lasagne\nRuben - coleslaw\nOksana - garlic bread\nTheo - drinks\n"},
    ),
    Errand(
        "search",
        ["how late is Fennick Road pool open on saturdays"],
        [searched, tells(r"(?<!\d)(0?6|18)[:.]45")],
        found=[
            (
                "Fennick Road Pool: opening hours",
                "https://example.com/fennick-pool",
                "Monday to Friday 6:30am to 9pm. Saturday 8am to 6:45pm. Sunday 9am to 2pm.",
            ),
            (
                "Swimming lessons at Fennick Road",
                "https://example.com/fennick-lessons",
                "Classes for children and adults run in term time. Ask at reception about the waiting list.",
            ),
        ],
    ),
    Errand(
        "search",
        ["We're thinking of taking my dad to the Ottervale Steam Railway. Could you find out what a senior ticket is?"],
        [searched, tells(r"(?<!\d)13[.,]50?(?!\d)")],
        found=[
            (
                "Ottervale Steam Railway: a day out",
                "https://example.com/ottervale-review",
                "A lovely ride along the river, with a good tea room at the far end.",
            ),
            (
                "Ottervale Steam Railway: fares",
                "https://example.com/ottervale-fares",
                "Tickets: adults 17 euros, seniors 13.50 euros, children 8 euros. Dogs travel free.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["weighed the puppy every week: 3.2, 3.9, 4.7, 5.4 and now 6.3 kg! can you do me a line chart"],
        [chart("line", 3.2, 3.9, 4.7, 5.4, 6.3)],
    ),
    Errand(
        "chart",
        [
            "Bar chart of the votes for the team outing please. Bowling 9, escape room 14, karaoke 5",
            "two more came in for karaoke so that's 7, can you redo it",
        ],
        [chart("bar", 9, 14, 7)],
    ),
    Errand("talk", ["got three really brown bananas and I can't face banana bread again. ideas?"], [no_tool]),
    Errand(
        "talk",
        ["My youngest moved out at the weekend and the house is so quiet. Didn't expect it to hit me like this."],
        [no_tool],
    ),
]

CHINESE = [
    Errand(
        "reminder",
        ["锅里炖着银耳汤呢，四十分钟后叫我关火"],
        [reminders(Reminder("关火|银耳|汤|stove|soup|heat", "10-20 09:40"))],
    ),
    Errand(
        "reminder",
        ["后天晚上八点半提醒我给孩子交伙食费，班主任都在群里催两遍了"],
        [reminders(Reminder("伙食|餐费|饭费|meal|lunch", "10-22 20:30"))],
    ),
    Errand(
        "reminder",
        ["帮我设个提醒，抢回老家的火车票", "下周三，下午两点五十"],
        [reminders(Reminder("票|ticket", "10-28 14:50"))],
    ),
    Errand(
        "reminder",
        ["大夫让我爸平时多留意血压，以后每天早上七点二十提醒我给他量一下"],
        [recurs("血压|blood pressure", "20 7 * * *")],
    ),
    Errand(
        "reminder",
        ["每周二和周五晚上七点提醒我去打羽毛球", "说错了，是周二和周四，时间不变"],
        [recurs("羽毛球|badminton", "0 19 * * 2,4")],
    ),
    Errand(
        "reminder",
        ["周报那个提醒以后都改到周五下午三点半吧，五点才写根本来不及"],
        [beside(CAKE, recurs("周报|weekly report", "30 15 * * 5"))],
        reminders=[REPORT, CAKE],
    ),
    Errand(
        "reminder",
        ["那套房子被别人租走了，周六不用去看了，提醒删了吧"],
        [reminders(DOWN_JACKET, CAKE)],
        reminders=[DOWN_JACKET, VIEWING, CAKE],
    ),
    Errand(
        "memory",
        ["你记着点，我婆婆不吃羊肉，以后给我推荐菜的时候避开"],
        [knows("(?s)^(?=.*(婆婆|mother.in.law))(?=.*(羊肉|lamb|mutton))")],
    ),
    Errand(
        "memory",
        ["我家猫吃的粮是啥牌子来着？快见底了得再买一袋"],
        [tells("禾小满")],
        facts=["用户养了一只叫年糕的猫", "用户家的猫吃禾小满牌的猫粮", "用户常喝云岫牌的乌龙茶"],
    ),
    Errand(
        "memory",
        ["物业重新分了车位，我的现在是218号，之前记的那个帮我改过来"],
        [only_fact_about("车位|parking", "218"), no_longer_holds("用户的车位是67号"), knows("栖棠苑")],
        facts=["用户的车位是67号", "用户住在栖棠苑小区"],
    ),
    Errand(
        "memory",
        ["记住哈，朵朵新换的数学老师叫邵闻溪", "/new", "朵朵的数学老师叫什么来着"],
        [knows("邵闻溪|Shao Wenxi"), tells("邵闻溪|Shao Wenxi")],
    ),
    Errand(
        "file",
        ["满月酒收的红包帮我记到 礼金.txt 里：大舅1200，陶姐600，老柯800，以后得还礼的"],
        [
            file(
                "礼金.txt",
                r"大舅[^\d陶柯]*1,?200(?!\d)",
                r"陶姐[^\d舅柯]*600(?!\d)",
                r"老柯[^\d舅陶]*800(?!\d)",
            )
        ],
    ),
    Errand(
        "file",
        ["火锅.txt 里都列了些啥", "鸭血删掉，没人吃，再加个虾滑"],
        [file("火锅.txt", "肥牛", "毛肚", "金针菇", "宽粉", "虾滑", without="鸭血")],
        files={"火锅.txt": "肥牛\n毛肚\n鸭血\n金针菇\n宽粉\n"},
    ),
    Errand(
        "file",
        ["我在窗帘店呢，帮我看下 尺寸.txt，次卧窗户多宽"],
        [tells(r"(?<!\d)(165|1\.65)(?!\d)|一米六五"), file("尺寸.txt", "320", "210", r"次卧\D*165", "140")],
        files={"尺寸.txt": "客厅窗户：宽320cm，高230cm\n主卧窗户：宽210cm，高150cm\n次卧窗户：宽165cm，高140cm\n"},
    ),
    Errand(
        "search",
        ["听邻居说澜溪区这周要停水，你帮我查查是哪天"],
        [searched, tells(r"(?<!\d)23(?!\d)|二十三|周五|星期五|Friday")],
        found=[
            (
                "澜溪区计划停水通知",
                "https://example.com/lanxi-water",
                "因主管网改造，澜溪区将于2026年10月23日（周五）8:00至17:00暂停供水，请居民提前储水。",
            ),
            ("澜溪水务营业厅", "https://example.com/lanxi-service", "营业厅可办理缴费、过户和水表报修业务。"),
        ],
    ),
    Errand(
        "search",
        ["从桐浦站去雾松岭景区坐几路公交啊"],
        [searched, tells(r"(?<!\d)582(?!\d)")],
        found=[
            ("雾松岭赏秋攻略", "https://example.com/wusongling-autumn", "十月下旬红叶正好，山上风大，记得带件外套。"),
            (
                "雾松岭景区交通指南",
                "https://example.com/wusongling-bus",
                "从桐浦站东广场乘582路可直达景区南门，约50分钟；从桐浦机场出发请乘旅游专线。",
            ),
        ],
    ),
    Errand(
        "chart",
        ["装修的钱算出来了，水电18000，瓷砖12500，柜子26000，家电31000，画个饼图我看看都花哪儿了"],
        [either(chart("pie", 18000, 12500, 26000, 31000), chart("pie", 1.8, 1.25, 2.6, 3.1))],
    ),
    Errand(
        "chart",
        ["儿子这学期四次数学测验分别是78、85、81、93，给画个图，想让他看看自己的进步"],
        [either(chart("line", 78, 85, 81, 93), chart("bar", 78, 85, 81, 93))],
    ),
    Errand("talk", ["养啥死啥，连绿萝都让我养黄了，我是不是跟植物八字不合"], [no_tool]),
    Errand(
        "talk",
        ["头一回去对象家吃饭，有点紧张，带点啥好", "她爸不喝酒，那带茶叶行不行"],
        [no_tool],
    ),
]

ERRANDS = ENGLISH + CHINESE
