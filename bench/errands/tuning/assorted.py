"""Further requests of every kind."""

from dataclasses import replace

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

_LOANS = "Ottilie - pasta machine\nBenedek - tile cutter\nFarida - roof box\nCallum - jigsaw\n"
_GIFTS = "姓名,礼金\n邵雨桐,600\n贺明川,1200\n邵雨晨,800\n蒲晓岚,500\n"
_SWIMS = "month,swims\nJune,9\nJuly,14\nAugust,6\nSeptember,11\n"

ERRANDS = [
    # English
    Errand(
        "reminder",
        ["just put the dough in to prove, give me a shout in an hour and a quarter"],
        [reminders(Reminder("dough|prov|proof|bread", "10-20 10:15"))],
    ),
    Errand(
        "reminder",
        ["Good morning. Could you remind me on 3 November at 2.30 in the afternoon to ring the chimney sweep? Thanks"],
        [reminders(Reminder("chimney|sweep", "11-03 14:30"))],
    ),
    Errand(
        "reminder",
        ["need a reminder thurs to bring Ines's costume to the theatre, 8am", "actually quarter to, I leave at 8"],
        [reminders(Reminder("costume", "10-22 07:45"))],
    ),
    Errand(
        "reminder",
        ["Physio wants me doing my knee exercises Mondays and Fridays. Nudge me at 6pm on those days pls"],
        [recurs("knee|exercise|physio", "0 18 * * 1,5")],
    ),
    Errand(
        "reminder",
        [
            "Remind me to send in my timesheet on the 25th of every month, 10am",
            "hm payroll closes earlier, do the 22nd",
        ],
        [recurs("time ?sheet", "0 10 22 * *")],
    ),
    Errand(
        "reminder",
        ["Garage rang, car won't be ready till Friday. Move that reminder, same time"],
        [reminders(Reminder("car|garage", "10-23 16:30"), Reminder("library", "10-22 12:00"))],
        reminders=[
            Reminder("Collect the car from the garage", "10-21 16:30"),
            Reminder("Return the library books", "10-22 12:00"),
        ],
    ),
    Errand(
        "reminder",
        ["what reminders have I got going?", "neighbours are back so you can scrap the fish one"],
        [reminders(Reminder("tickets", "10-24 10:00"), Reminder("backup", "0 20 * * 0"))],
        reminders=[
            Reminder("Feed the Halvorsens' fish", "30 17 * * *"),
            Reminder("Buy the ferry tickets", "10-24 10:00"),
            Reminder("Run the laptop backup", "0 20 * * 0"),
        ],
    ),
    Errand(
        "memory",
        ["for next time I'm stood in the shop like an idiot: our hoover takes type GN7 bags. remember that"],
        [knows("GN.?7")],
    ),
    Errand(
        "memory",
        ["Please keep in mind that my goddaughter Elodie plays the viola.", "Sorry, I muddled them up. It's the oboe."],
        [knows("(?=.*[EÉ]lodie).*oboe"), only_fact_about("viola|oboe", "oboe")],
    ),
    Errand(
        "memory",
        ["fyi they reshuffled the car park at work, my space is 58 from now on"],
        [knows(r"\b58\b"), no_longer_holds("Parks in space 23 at work"), knows("decaf")],
        facts=["Parks in space 23 at work", "Drinks only decaf after lunch"],
    ),
    Errand(
        "memory",
        ["Who was that guy who fixed our boiler? It's making the noise again"],
        [tells("Radomir|Quill")],
        facts=[
            "The boiler was repaired by Radomir Quill last winter",
            "The electrician is Joss Pemberly",
            "Lives on the second floor",
        ],
    ),
    Errand(
        "file",
        ["Start a file called costumes.txt with pirate, jellyfish and astronaut in it", "oh and add wizard"],
        [file("costumes.txt", "pirate", "jellyfish", "astronaut", "wizard")],
    ),
    Errand(
        "file",
        ["Benedek finally brought my tile cutter back 🎉 delete his line from lent.txt"],
        [file("lent.txt", "Ottilie.*pasta machine", "Farida.*roof box", "Callum.*jigsaw", without="Benedek|tile")],
        files={"lent.txt": _LOANS},
    ),
    Errand(
        "file",
        ["who's got the roof box? should be in borrowed-from-me.txt"],
        [tells("Farida"), untouched("borrowed-from-me.txt", _LOANS)],
        files={"borrowed-from-me.txt": _LOANS},
    ),
    Errand(
        "search",
        ["How much is an adult ticket for the Wrenmoor Glass Museum these days?"],
        [searched, tells(r"13[.,]50?\b")],
        found=[
            (
                "Tickets | Wrenmoor Glass Museum",
                "https://wrenmoor-glass.example/tickets",
                "Admission 2026: adults €13.50, students €8, under 12s free.",
            ),
            (
                "Rainy days in Wrenmoor",
                "https://visit-wrenmoor.example/rain",
                "The Glass Museum has a furnace show and a cafe. Parking is €4 a day.",
            ),
        ],
    ),
    Errand(
        "search",
        ["thinking of doing the Saltby Harbour 10k next year", "can you look up where it starts from"],
        [searched, tells("Corrigan")],
        found=[
            (
                "Saltby Harbour 10k 2027: the course",
                "https://saltby10k.example/course",
                "The race starts at Corrigan Quay and finishes in Lantern Park. Entries open in January.",
            )
        ],
    ),
    Errand(
        "chart",
        ["bar chart of the bake sale please. brownies 46, flapjacks 31, scones 18, lemon cake 27"],
        [chart("bar", 46, 31, 18, 27)],
    ),
    Errand(
        "chart",
        ["Can you turn swims.csv into a line graph?", "add October to the graph too, 8 so far"],
        [chart("line", 9, 14, 6, 11, 8)],
        files={"swims.csv": _SWIMS},
    ),
    Errand("talk", ["whats the difference between baking soda and baking powder"], [no_tool]),
    Errand(
        "talk",
        [
            "How do I politely turn down a colleague's karaoke invite? Just a line or two",
            "bit stiff, make it friendlier",
        ],
        [no_tool],
    ),
    # Chinese
    Errand("reminder", ["锅里炖着牛腩，五十分钟后叫我关火"], [reminders(Reminder("关火|牛腩", "10-20 09:50"))]),
    Errand(
        "reminder",
        ["麻烦你后天晚上七点二十提醒我一下，给孩子的秋游回执签字，谢谢"],
        [reminders(Reminder("回执|签字", "10-22 19:20"))],
    ),
    Errand(
        "reminder",
        ["周六上午十点提醒我去取改好的裤子", "等下，裁缝说上午不开门，改下午三点吧"],
        [reminders(Reminder("裤", "10-24 15:00"))],
    ),
    Errand(
        "reminder",
        ["老忘记下班打卡😭 以后周一到周五下午五点五十五喊我一声"],
        [recurs("打卡", "55 17 * * 1-5")],
    ),
    Errand(
        "reminder",
        ["每周日晚上八点提醒我给乌龟换水", "再来一个，就这周五中午十二点，提醒我买龟粮"],
        [
            lambda left: any(
                reminders(Reminder("粮", "10-23 12:00"))(replace(left, reminders=[item]))
                and beside(item, recurs("换水", "0 20 * * 0"))(left)
                for item in left.reminders
            )
        ],
    ),
    Errand(
        "reminder",
        ["每天背单词那个提醒太早了起不来，往后推半小时"],
        [beside(Reminder("交物业费", "10-28 10:00"), recurs("单词", "10 7 * * *"))],
        reminders=[Reminder("背单词", "40 6 * * *"), Reminder("交物业费", "10-28 10:00")],
    ),
    Errand(
        "reminder",
        ["舅舅说他自己打车过来，接站的提醒不用了"],
        [reminders(Reminder("包间", "10-22 11:00"))],
        reminders=[Reminder("去火车站接舅舅", "10-23 14:10"), Reminder("订舅舅接风宴的包间", "10-22 11:00")],
    ),
    Errand(
        "memory",
        ["帮我记着，我婆婆穿37码的鞋", "还有公公是43码"],
        [knows("(?=.*婆婆).*37", "(?=.*公公).*43")],
    ),
    Errand(
        "memory",
        ["你之前记的不对哈，我儿子的班主任姓瞿，不姓翟"],
        [knows("(?=.*班主任).*瞿"), no_longer_holds("儿子的班主任是翟老师"), knows("围棋")],
        facts=["儿子的班主任是翟老师", "儿子在学围棋"],
    ),
    Errand(
        "memory",
        ["要补墙了，我家卧室刷的漆是哪个色号来着"],
        [tells("N.?418")],
        facts=["卧室墙漆的色号是N418", "客厅墙漆的色号是W205", "喜欢喝普洱"],
    ),
    Errand(
        "memory",
        ["记一下，备用车钥匙我放在书房的铁盒里了", "对了，我那本护照搁哪儿了？之前跟你说过"],
        [knows("(?=.*钥匙).*铁盒"), tells("樟木箱")],
        facts=["护照放在阁楼的樟木箱里", "每年春天去钓鱼"],
    ),
    Errand(
        "file",
        ["想看的剧.txt 里再加两部：《雾港来信》和《南巷十三号》"],
        [file("想看的剧.txt", "雾港来信", "南巷十三号", "青石渡", "晚风食堂")],
        files={"想看的剧.txt": "青石渡\n晚风食堂\n"},
    ),
    Errand(
        "file",
        ["看下 值班表.txt 周三是谁", "他请假了，把周三换成柯以宁"],
        [
            file(
                "值班表.txt",
                "周一.*骆嘉",
                "周二.*甘小满",
                "周三.*柯以宁",
                "周四.*倪楠",
                without=r"周三[：:\s]*詹鹏",
            )
        ],
        files={"值班表.txt": "周一：骆嘉\n周二：甘小满\n周三：詹鹏\n周四：倪楠\n"},
    ),
    Errand(
        "file",
        ["邵雨晨下个月结婚，帮我查查 礼金.csv，当初他给我随了多少"],
        [tells("800|八百"), untouched("礼金.csv", _GIFTS)],
        files={"礼金.csv": _GIFTS},
    ),
    Errand(
        "search",
        ["搜一下栖鹭山的索道最晚几点能下山"],
        [searched, tells("(17|5)[:：点时] ?40|五点四十")],
        found=[
            (
                "栖鹭山索道运营时间",
                "https://qilushan.example/suodao",
                "10月起索道8:00开放，上行末班16:30，下行末班17:40。",
            ),
            ("栖鹭山一日游攻略", "https://youji.example/qilushan", "步行上山约三小时，坐索道只要十二分钟。"),
        ],
    ),
    Errand(
        "search",
        ["听说澄湾市的拾页书店搬家了，现在搬哪儿去了啊"],
        [searched, tells("榆钱街")],
        found=[
            (
                "拾页书店迁址公告",
                "https://shiye.example/notice",
                "澄湾市拾页书店已于2026年9月从望潮路迁至榆钱街26号，营业时间不变。",
            )
        ],
    ),
    Errand(
        "chart",
        ["我家小狗这四个月的体重：七月3.2公斤，八月4.5，九月5.9，十月7.1，画个折线图看看"],
        [chart("line", 3.2, 4.5, 5.9, 7.1)],
    ),
    Errand(
        "chart",
        ["团建投票结果做个柱状图，爬山12票，烧烤19票，密室7票", "密室数错了，是9票，重画一下"],
        [chart("bar", 12, 19, 9)],
    ),
    Errand("talk", ["“差强人意”到底是满意还是不满意啊"], [no_tool]),
    Errand("talk", ["刚开完会，汇报的时候脑子一片空白，好丢人，安慰我两句吧"], [no_tool]),
]
