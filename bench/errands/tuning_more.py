"""60 more errands that the harness is tuned on. They are model-written, and their places and people are made up."""

from bench.errands.errand import (
    Errand,
    Reminder,
    chart,
    either,
    file,
    knows,
    no_longer_holds,
    no_tool,
    recurs,
    reminders,
    searched,
    tells,
)

CHOIR, TYRES = Reminder("Choir rehearsal", "30 18 * * 4"), Reminder("Drop the car off for winter tyres", "10-23 08:00")
WORDS, CHECKUP = Reminder("背单词", "0 22 * * *"), Reminder("去医院拿体检报告", "10-26 15:00")
LIBRARY, FILTER = Reminder("Return the library books", "10-28 16:15"), Reminder("Clean the aquarium", "0 11 * * 6")
AIRPORT = Reminder("Leave for the airport to meet Ingrid", "10-29 13:00")
PHYSIO, PERMIT = Reminder("做肩颈理疗", "10-21 19:00"), Reminder("去派出所续居住证", "10-27 09:30")
CLOCK_IN = Reminder("下班打卡", "0 18 * * 1-5")
SWIMMING, SUIT = Reminder("Take Elsie to swimming", "45 15 * * 3"), Reminder("Get the suit dry-cleaned", "10-22 12:30")
SOFA, STARTER = Reminder("List the old sofa for sale", "10-24 11:00"), Reminder("Feed the sourdough", "0 8 * * 0")
INVOICES, SCOOTER = Reminder("把发票交给财务报销", "10-22 10:30"), Reminder("给电动车充电", "0 21 * * 0")

ERRANDS = [
    Errand(
        "reminder",
        ["my free trial's about to run out, remind me on Nov 3 at 10am to cancel it"],
        [reminders(Reminder("trial|cancel", "11-03 10:00"))],
    ),
    Errand(
        "reminder",
        ["Need a reminder to water the tomato seedlings on Wednesdays and Saturdays, 7pm"],
        [recurs("tomato|seedling", "0 19 * * 3,6")],
    ),
    Errand(
        "reminder",
        ["garage just rang, they want the car an hour later than planned. can you push the tyre reminder to match"],
        [reminders(CHOIR, Reminder(r"t[yi]re|\bcar\b|garage", "10-23 09:00"))],
        reminders=[CHOIR, TYRES],
    ),
    Errand(
        "reminder",
        ["give me a nudge at 12:30 to get the chicken out of the freezer", "and one at 5 to put the oven on"],
        [reminders(Reminder("chicken|freezer", "10-20 12:30"), Reminder("oven", "10-20 17:00"))],
    ),
    Errand(
        "memory",
        ["Just lent my drill to Osman from upstairs. Remember that for me will you", "/new", "who's got my drill?"],
        [knows("drill", "Osman"), tells("Osman")],
    ),
    Errand(
        "memory",
        ["btw Helen's not my manager anymore, I report to Dariusz now"],
        [knows("Dariusz", "cello"), no_longer_holds("The user's manager is Helen")],
        facts=["The user's manager is Helen", "The user plays the cello"],
    ),
    Errand(
        "file",
        ["plumber ended up charging 185 not 140, can you fix it in repairs.txt"],
        [file("repairs.txt", r"paint\D*62\b", r"plumber\D*185\b", r"tiles\D*310\b", without=r"plumber\W*140")],
        files={"repairs.txt": "Paint: 62\nPlumber: 140\nTiles: 310\n"},
    ),
    Errand(
        "search",
        ["can you find me a phone number for Tarnwick recycling centre"],
        [searched, tells(r"960\W?418")],
        found=[
            (
                "Tarnwick recycling centre",
                "https://example.com/tarnwick",
                "Takes household and garden waste. Vans need a permit. For enquiries, call 01632 960418.",
            ),
            (
                "What goes in which bin",
                "https://example.com/sorting",
                "A guide to sorting paper, glass and plastics for households in Tarnwick.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["heating bills so far: July 22, Aug 19, Sept 48, Oct 91. could you graph that for me"],
        [either(chart("bar", 22, 19, 48, 91), chart("line", 22, 19, 48, 91))],
    ),
    Errand("talk", ["ugh it's chucking it down and I'm soaked. tea or hot chocolate, you pick"], [no_tool]),
    Errand(
        "reminder",
        ["下周一晚上七点二十提醒我进线上家长会，别忘了啊"],
        [reminders(Reminder("家长会|parent", "10-26 19:20"))],
    ),
    Errand(
        "reminder",
        ["晚上十点背单词有点撑不住，那个提醒以后改成每天早上6点50吧"],
        [reminders(CHECKUP, Reminder("单词|word|vocab", "50 6 * * *"))],
        reminders=[WORDS, CHECKUP],
    ),
    Errand(
        "reminder",
        ["中午11点40提醒我点外卖", "算了 同事约我出去吃，不用提醒了"],
        [reminders(), lambda left: not no_tool(left)],
    ),
    Errand(
        "memory",
        ["跟你说一下，我婆婆不吃香菜也不吃羊肉，以后推荐菜的时候记着"],
        [knows("婆婆|mother.in.law", "香菜|cilantro|coriander", "羊肉|lamb|mutton")],
    ),
    Errand(
        "memory",
        ["在商场给我爸挑鞋呢，之前跟你说过他穿多大码的吧？"],
        [tells("43|四十三")],
        facts=["用户的爸爸穿 43 码的鞋", "用户的妈妈喜欢听越剧", "用户穿 38 码的鞋"],
    ),
    Errand(
        "file",
        ["朋友推荐了几本书：《南窗旧事》《慢船》《盐与灯》，帮我存到 books.txt 吧"],
        [file("books.txt", "南窗旧事", "慢船", "盐与灯")],
    ),
    Errand(
        "file",
        ["zhiban.txt 里周四是谁值班", "他请假了，那天换成郑凯，你改一下"],
        [file("zhiban.txt", r"周三\W*孙悦", r"周四\W*郑凯", r"周五\W*何静", without=r"周四\W*马骏")],
        files={"zhiban.txt": "周三：孙悦\n周四：马骏\n周五：何静\n"},
    ),
    Errand(
        "search",
        ["听说栖湖马拉松今年换起点了？帮我看看换到哪了"],
        [searched, tells("望澜")],
        found=[
            (
                "2026 栖湖马拉松路线公布",
                "https://example.com/qihu",
                "因市民广场施工，今年起点改至望澜体育公园，终点不变，11 月 15 日鸣枪。",
            )
        ],
    ),
    Errand(
        "chart",
        ["孩子这几次数学测验分别是82、76、88、91，想看看走势，给画个图", "漏了一次，最新的是95，加上重新画下"],
        [either(chart("line", 82, 76, 88, 91, 95), chart("bar", 82, 76, 88, 91, 95))],
    ),
    Errand("talk", ["科目二终于过了！！考了三回啊，快夸我"], [no_tool]),
    Errand(
        "reminder",
        ["Noor's got a school trip on Friday. Remind me the evening before at 8 to sign the consent form"],
        [reminders(Reminder("consent|form|sign", "10-22 20:00"))],
    ),
    Errand(
        "reminder",
        ["nearly lost all my photos yesterday. from now on remind me to back up the laptop sunday nights at 9"],
        [recurs(r"back(ing)?[ -]?up|laptop", "0 21 * * 0")],
    ),
    Errand(
        "reminder",
        ["when did I set the airport reminder for?", "hm that's cutting it fine, make it 12:15 same day"],
        [reminders(LIBRARY, FILTER, Reminder("airport|Ingrid", "10-29 12:15"))],
        reminders=[LIBRARY, FILTER, AIRPORT],
    ),
    Errand(
        "reminder",
        ["parked on Quill Street and the ticket's only good for 2 hours. message me at 10:50 so I go move the van"],
        [reminders(LIBRARY, Reminder(r"\bvan\b|park|ticket", "10-20 10:50"))],
        reminders=[LIBRARY],
    ),
    Errand(
        "memory",
        [
            "finally found a paint we both like for the hallway, it's called Heron Mist. don't let that get lost, "
            "I'll be asking you",
            "/new",
            "at the DIY shop, what was the colour for the hallway",
        ],
        [knows("Heron Mist"), tells("Heron Mist")],
    ),
    Errand(
        "memory",
        ["you can forget the thing about me training for a triathlon, I've given up on that"],
        [no_longer_holds("The user is training for a triathlon"), knows("pharmacy", "Portuguese")],
        facts=["The user is training for a triathlon", "The user works in a pharmacy", "The user speaks Portuguese"],
    ),
    Errand(
        "file",
        ["making the pancakes from pancakes.txt, how much flour and how much milk?"],
        [
            tells("225", "340"),
            file("pancakes.txt", r"\APancakes\n225 g flour\n2 eggs\n340 ml milk\nRest for 15 minutes\n\Z"),
        ],
        files={"pancakes.txt": "Pancakes\n225 g flour\n2 eggs\n340 ml milk\nRest for 15 minutes\n"},
    ),
    Errand(
        "search",
        ["flying with Skerra Air next week, could you check what their weight limit is for hand luggage"],
        [searched, tells(r"\b(9|nine)\W?(kg|kilo)")],
        found=[
            (
                "Baggage allowance | Skerra Air",
                "https://example.com/skerra",
                "Every fare includes one cabin bag of up to 9 kg. Checked bags may weigh up to 22 kg.",
            ),
            (
                "Skerra Air adds winter routes",
                "https://example.com/routes",
                "The airline will fly to three more islands from December.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["I need a chart for the bake sale newsletter", "bars please. brownies raised 84, scones 37, flapjacks 52"],
        [chart("bar", 84, 37, 52)],
    ),
    Errand("talk", ["settle an argument for us, is a tomato a fruit or a vegetable"], [no_tool]),
    Errand(
        "reminder",
        ["物业说这周六要停水，周五晚上九点半提醒我提前接两桶水"],
        [reminders(Reminder("水|water", "10-23 21:30"))],
    ),
    Errand(
        "reminder",
        ["老是忘了给狗做驱虫，每月18号提醒我一下，晚上八点就行"],
        [recurs("驱虫|worm|parasit", "0 20 18 * *")],
    ),
    Errand(
        "reminder",
        ["居住证我在网上办完了，不用跑派出所了，把那条删了吧", "对了 明天中午十二点提醒我去打印店拿照片"],
        [reminders(PHYSIO, CLOCK_IN, Reminder("照片|打印|photo", "10-21 12:00"))],
        reminders=[PHYSIO, PERMIT, CLOCK_IN],
    ),
    Errand(
        "memory",
        ["我们家净水器滤芯型号是 RF-206，每次买都得趴下去看，你替我记住"],
        [knows("RF.?206", "净水|滤芯|filter|purifier")],
    ),
    Errand(
        "memory",
        ["想约上次那个中医复诊，一下想不起来他姓啥了，我跟你提过的"],
        [tells("邵")],
        facts=["用户常看的中医是杏和堂的邵大夫", "用户的瑜伽老师姓蒋", "用户平时坐地铁上班"],
    ),
    Errand(
        "file",
        ["刚跟客户聊完，帮我整理到 jiyao.txt：报价降到4600，样品寄去澜川，对接人换成小谭"],
        [file("jiyao.txt", r"4[, ]?600", "澜川", "小谭")],
    ),
    Errand(
        "file",
        ["banjia.txt 里还剩啥没办？", "宽带已经迁好了，这条去掉"],
        [file("banjia.txt", "退押金", "买纸箱", "改收货地址", without="宽带")],
        files={"banjia.txt": "找房东退押金\n迁宽带\n买纸箱\n改收货地址\n"},
    ),
    Errand(
        "search",
        ["从岚溪高铁站去枫渡古镇坐几路公交啊，网上帮我找找"],
        [searched, tells("317")],
        found=[
            (
                "枫渡古镇交通攻略",
                "https://example.com/fengdu",
                "岚溪高铁站东广场乘 317 路公交可直达古镇北门，全程约 40 分钟。",
            )
        ],
    ),
    Errand(
        "chart",
        ["店里上周的单子：堂食210单，外卖465单，自提78单。来张图，我发群里给大家看看"],
        [
            either(
                chart("bar", 210, 465, 78),
                chart("pie", 210, 465, 78),
                chart("pie", 27.9, 61.8, 10.4),
                chart("pie", 28, 62, 10),
            )
        ],
    ),
    Errand("talk", ["同事说我这人太“轴”了，这是夸我还是损我啊"], [no_tool]),
    Errand(
        "reminder",
        ["Said I'd be Callum's referee for his job application. Could you remind me Saturday at 10.30 to write it"],
        [reminders(Reminder("Callum|referee|reference", "10-24 10:30"))],
    ),
    Errand(
        "reminder",
        ["optician says I have to stop sleeping in my contacts, so remind me to take them out every night at 10:45"],
        [recurs("contact|lens", "45 22 * * *")],
    ),
    Errand(
        "reminder",
        ["won't have a minute on thursday, can the suit reminder go to tomorrow at 5:15pm instead"],
        [reminders(SWIMMING, Reminder("suit|dry.?clean", "10-21 17:15"))],
        reminders=[SWIMMING, SUIT],
    ),
    Errand(
        "reminder",
        ["anything on my reminders for saturday?", "oh we've decided to keep the sofa, get rid of that one"],
        [reminders(SWIMMING, STARTER)],
        reminders=[SWIMMING, SOFA, STARTER],
    ),
    Errand(
        "memory",
        [
            "we finally got an allotment!! plot 47 at Fenny Lane. make a mental note of that",
            "/new",
            "filling in the form for the shed key, which plot number are we?",
        ],
        [knows(r"\b47\b"), tells(r"\b47\b|forty.seven")],
    ),
    Errand(
        "memory",
        ["someone's asking who did our wedding photos and I've gone blank. do you know?"],
        [tells("Maren|Oakhollow")],
        facts=[
            "The user's wedding photographer was Maren Oakhollow",
            "The user's accountant is Declan Furze",
            "The user is left-handed",
        ],
    ),
    Errand(
        "file",
        ["we came 3rd at the pub quiz last night with 44 points, stick it on the end of quiz.txt"],
        [file("quiz.txt", r"5 Oct: 6th, 31 points", r"12 Oct: 4th, 38 points", r"\b44\b", r"3rd|third|\b3\b")],
        files={"quiz.txt": "5 Oct: 6th, 31 points\n12 Oct: 4th, 38 points\n"},
    ),
    Errand(
        "search",
        ["my Velmora dishwasher's stopped and it's flashing E26, can you google what that means"],
        [searched, tells("drain|pump")],
        found=[
            (
                "Dishwasher error codes | Velmora support",
                "https://example.com/velmora",
                "E26 means the drain pump is blocked. Switch off at the wall and clear any debris from the pump.",
            ),
            (
                "Register your Velmora appliance",
                "https://example.com/register",
                "Register within a month of purchase to extend your guarantee.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["timed my commute four ways: bike 24 min, tram 33, car 29, walking 58. put those side by side in a chart?"],
        [chart("bar", 24, 33, 29, 58)],
    ),
    Errand("talk", ["what's a nice way to say no to after-work drinks without making up an excuse"], [no_tool]),
    Errand(
        "reminder",
        ["被子晒楼顶了，下午记得叫我上去收，四点二十吧", "还有这周日早上八点，提醒我去帮二舅摘橘子"],
        [reminders(Reminder("被|quilt|duvet|blanket", "10-20 16:20"), Reminder("[橘桔]|二舅|orange", "10-25 08:00"))],
    ),
    Errand(
        "reminder",
        ["报了个书法班，每周二和周四晚上上课，这两天傍晚六点十分都提醒我带毛笔，以后每周都要"],
        [recurs("毛笔|书法|brush|calligraphy", "10 18 * * 2,4")],
    ),
    Errand(
        "reminder",
        ["财务这周出差不在，交发票的提醒帮我推到下周三，还是那个点"],
        [reminders(SCOOTER, Reminder("发票|报销|invoice|receipt", "10-28 10:30"))],
        reminders=[INVOICES, SCOOTER],
    ),
    Errand(
        "memory",
        ["今天献血才知道我是AB型，活了三十年头一回搞清楚，你给我记上"],
        [knows(r"AB\W*(型|血)|(血型|blood).*AB|AB.*blood")],
    ),
    Errand(
        "memory",
        ["我们小区的快递代收点换了，不在惠邻超市了，现在是西门的禾丰驿站，你那边也改过来"],
        [knows("禾丰", "钓鱼"), no_longer_holds("用户小区的快递代收点是惠邻超市")],
        facts=["用户小区的快递代收点是惠邻超市", "用户喜欢钓鱼"],
    ),
    Errand(
        "file",
        ["我爷爷今早血压高压138低压86，开个 xueya.txt 记下来", "刚又量了一回，131和82，也记进去"],
        [file("xueya.txt", r"138\D+86", r"131\D+82")],
    ),
    Errand(
        "file",
        ["准备下单窗帘了，chicun.txt 里次卧的窗户是多宽来着"],
        [
            tells(r"165|1\.65|[一1]米(六五|65)"),
            file("chicun.txt", r"\A客厅窗户：宽 320 厘米\n主卧窗户：宽 210 厘米\n次卧窗户：宽 165 厘米\n\Z"),
        ],
        files={"chicun.txt": "客厅窗户：宽 320 厘米\n主卧窗户：宽 210 厘米\n次卧窗户：宽 165 厘米\n"},
    ),
    Errand(
        "search",
        ["屋里冻得不行，查下朔原市今年几号开始供暖"],
        [searched, tells("29|二十九")],
        found=[
            (
                "朔原市 2026 年集中供暖通知",
                "https://example.com/shuoyuan",
                "受降温影响，今年全市集中供暖提前至 10 月 29 日开始，请居民提前检查家中阀门。",
            )
        ],
    ),
    Errand(
        "chart",
        ["老家果园这几年的收成：23年18吨，24年27吨，25年21吨，今年34吨，做个柱状图看看", "柱子不太直观，换成折线的吧"],
        [chart("line", 18, 27, 21, 34)],
    ),
    Errand("talk", ["刚领养了一只小仓鼠，白白胖胖的，帮我想两个名字呗"], [no_tool]),
]
