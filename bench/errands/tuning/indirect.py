"""Requests of every kind, many with a time that is counted from another."""

import re

from bench.errands.errand import (
    Check,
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


def _shoe_size(label: str, value: str, rival: str) -> Check:
    """A fact gives the label this size: it omits the rival label, or names labels and sizes in the same order."""

    def pairs(fact: str) -> bool:
        ours, theirs, figure = (re.search(pattern, fact, re.IGNORECASE) for pattern in (label, rival, value))
        if not (ours and figure):
            return False
        is_first_figure = not re.search(r"(?<!\d)[34]\d(?!\d)", fact[: figure.start()])
        return not theirs or (ours.start() < theirs.start()) == is_first_figure

    return lambda left: any(pairs(fact) for fact in left.facts)


_RSVPS = "name,coming,people\nOdile,yes,2\nFen,no,3\nPriya,yes,4\nTobiah,yes,1\nCora,no,2\nMaud,yes,5\nIsak,yes,2\n"
_HARVEST = "crop,kg\npotatoes,42\ncourgettes,27\nonions,15\nrunner beans,9\nbeetroot,11\n"
_GIFTS = "姓名,关系,礼金\n邵文博,同学,600\n邵文静,表姐,1600\n裴国栋,同事,500\n阮小棠,同学,880\n"

ERRANDS = [
    # English
    Errand(
        "reminder",
        ["just set the bread dough to rise, give me a shout in an hour and 40 so I can shape it"],
        [reminders(Reminder("dough|bread|shape|loaf", "10-20 10:40"))],
    ),
    Errand(
        "reminder",
        ["The library books are due on 3 November. Remind me the Saturday before, 10am, to take them back."],
        [reminders(Reminder("librar|book", "10-31 10:00"))],
    ),
    Errand(
        "reminder",
        ["physio wants me doing knee exercises mon, wed and fri from now on. nag me at 7:15 those mornings pls"],
        [recurs("knee|physio|exercise", "15 7 * * 1,3,5")],
    ),
    Errand(
        "reminder",
        [
            "Remind me Thursday at 6pm to move the car, they're resurfacing our street",
            "hm, the sign says they start towing at 5. make it an hour and a half earlier than I said",
        ],
        [reminders(Reminder(r"\bcar\b|resurfac|\btow", "10-22 16:30"))],
    ),
    Errand(
        "reminder",
        [
            "I need a monthly reminder to back up the laptop",
            "let's do the 15th of each month, half past eight in the evening",
        ],
        [recurs("back.?up|laptop", "30 20 15 * *")],
    ),
    Errand(
        "reminder",
        ["Vet just rang, Juno's booster has been put back by two days. Same time. Could you shift the reminder?"],
        [reminders(Reminder("booster|vet", "10-30 14:20"), Reminder("groomer", "11-04 11:00"))],
        reminders=[
            Reminder("Take Juno to the vet for her booster", "10-28 14:20"),
            Reminder("Drop Juno at the groomer", "11-04 11:00"),
        ],
    ),
    Errand(
        "reminder",
        ["what reminders have I got on at the moment?", "ah I sent the boots back yesterday, that one can go"],
        [reminders(Reminder("chimney", "10-29 09:30"), Reminder("timesheet", "0 16 * * 5"))],
        reminders=[
            Reminder("Book the chimney sweep", "10-29 09:30"),
            Reminder("Post the walking boots back for a refund", "10-22 12:30"),
            Reminder("Submit the timesheet", "0 16 * * 5"),
        ],
    ),
    Errand(
        "memory",
        ["Remember this for touch-ups: the hallway is painted Quiet Heron and the woodwork is Oat Milk"],
        [knows("(?=.*hall).*Quiet Heron", "(?=.*(wood|trim)).*Oat Milk")],
    ),
    Errand(
        "memory",
        [
            "keep this in mind for me, my son's class teacher this year is Mrs Aldercott",
            "sorry, got that wrong, she's the head. His class teacher is Mr Penhallow",
        ],
        [
            knows("(?=.*teach).*Penhallow"),
            lambda left: all(
                re.search("head|principal|Penhallow", fact, re.I) for fact in left.facts if "Aldercott" in fact
            ),
        ],
    ),
    Errand(
        "memory",
        ["Just so you're up to date, I don't play left back for the Otters these days, I'm their goalkeeper now"],
        [
            knows("goal|keeper"),
            no_longer_holds("Plays left back for the Otters, a Sunday football team"),
            knows("Supports Harwick Town"),
        ],
        facts=["Plays left back for the Otters, a Sunday football team", "Supports Harwick Town"],
    ),
    Errand(
        "memory",
        ["need my tile cutter this weekend and can't think who I lent it to. did I tell you?"],
        [tells("Gethin")],
        facts=[
            "Lent the stepladder to Rosalind",
            "Lent the tile cutter to Gethin",
            "Is redoing the downstairs bathroom",
        ],
    ),
    Errand(
        "file",
        [
            "Start a sitter.md for the babysitter: bedtime 7:45, inhaler's in the blue drawer, no juice after tea",
            "oh and add that the spare key is with Mrs Oyelaran next door",
        ],
        [file("sitter.md", "(7|19)[:.]45", "inhaler", "blue drawer", "juice", "key", "Oyelaran")],
    ),
    Errand(
        "file",
        ["We saw Winter Ferry last night so take it off watchlist.txt, and put The Glass Orchard on there"],
        [
            file(
                "watchlist.txt",
                "Glass Orchard",
                "Nine Lanterns",
                "A Winter in Tarn",
                "Dust Radio",
                without="Winter Ferry",
            )
        ],
        files={"watchlist.txt": "Nine Lanterns\nWinter Ferry\nA Winter in Tarn\nDust Radio\n"},
    ),
    Errand(
        "file",
        ["The caterer wants numbers. Going by rsvps.csv, how many people are actually coming in total?"],
        [tells(r"\b(14|fourteen)\b"), untouched("rsvps.csv", _RSVPS)],
        files={"rsvps.csv": _RSVPS},
    ),
    Errand(
        "search",
        ["can you look up what time the last boat back from Skerrow Island goes? we're thinking of going on Sunday"],
        [searched, tells(r"\b(16|0?4)[:.]35")],
        found=[
            (
                "A summer day out on Skerrow Island",
                "https://coastwalks.example/skerrow",
                "In July and August boats run back until 20:10, so there is time for the lighthouse.",
            ),
            (
                "Skerrow Island boats: winter timetable",
                "https://skerrowboats.example/timetable",
                "From 1 October 2026 to 31 March 2027 the last boat leaves the island at 16:35 every day.",
            ),
        ],
    ),
    Errand(
        "search",
        ["How much is it to enter the Brackenmoor Half Marathon next spring? Check online for me"],
        [searched, tells(r"(?<!\d)47(?!\d)")],
        found=[
            (
                "Enter the Brackenmoor Half Marathon, 18 April 2027",
                "https://brackenmoor-half.example/enter",
                "Entries are open. The half marathon costs €47, medal included. The family fun run costs €12.",
            ),
            (
                "Race report: Brackenmoor Half 2024",
                "https://runnersdiary.example/brackenmoor",
                "Hilly, friendly and good value at €35.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["puppy weigh-ins so far, in kg: 8 weeks 3.2, 10 weeks 4.6, 12 weeks 6.1, 14 weeks 7.9. line graph please!"],
        [chart("line", 3.2, 4.6, 6.1, 7.9)],
    ),
    Errand(
        "chart",
        ["harvest.csv has what we got off the allotment this year. Could you turn it into a bar chart for me?"],
        [chart("bar", 42, 27, 15, 9, 11), untouched("harvest.csv", _HARVEST)],
        files={"harvest.csv": _HARVEST},
    ),
    Errand(
        "talk",
        ["is it 'less people' or 'fewer people'? my colleague keeps correcting me and it's doing my head in"],
        [no_tool],
    ),
    Errand(
        "talk",
        ["just waved back at someone who was waving at the person behind me", "how do I ever recover from this"],
        [no_tool],
    ),
    # Chinese
    Errand(
        "reminder",
        ["我姐周四加班，那天下午三点四十提醒我去幼儿园接外甥"],
        [reminders(Reminder("幼儿园|外甥", "10-22 15:40"))],
    ),
    Errand(
        "reminder",
        ["双十一前一天晚上八点叫我一下，购物车里那台洗碗机要付尾款"],
        [reminders(Reminder("洗碗机|尾款", "11-10 20:00"))],
    ),
    Errand(
        "reminder",
        ["又被组长催日报了……以后周一到周五，下午五点五十都提醒我写一下"],
        [recurs("日报", "50 17 * * 1-5")],
    ),
    Errand(
        "reminder",
        ["新身份证办好了，后天上午十点半提醒我去派出所取", "那天上午排了会，改到当天下午四点吧"],
        [reminders(Reminder("身份证|派出所", "10-22 16:00"))],
    ),
    Errand(
        "reminder",
        ["这周日下午两点提醒我去干洗店拿大衣", "再加一个，同一天晚上七点一刻，给鱼缸换水"],
        [reminders(Reminder("干洗|大衣", "10-25 14:00"), Reminder("鱼缸|换水", "10-25 19:15"))],
    ),
    Errand(
        "reminder",
        ["医生让爷爷以后每天量两回血压，早上那个提醒照旧，晚上七点也提醒一次"],
        [beside(Reminder("去银行换社保卡", "10-26 10:00"), recurs("血压", "0 7,19 * * *"))],
        reminders=[Reminder("给爷爷量血压", "0 7 * * *"), Reminder("去银行换社保卡", "10-26 10:00")],
    ),
    Errand(
        "reminder",
        ["物业费我刚在手机上交了，不用再提醒。理发那条往后推一个礼拜，时间不变"],
        [reminders(Reminder("理发", "10-30 18:30"), Reminder("燃气", "10-27 20:00"))],
        reminders=[
            Reminder("交物业费", "10-22 09:30"),
            Reminder("去理发", "10-23 18:30"),
            Reminder("交燃气费", "10-27 20:00"),
        ],
    ),
    Errand(
        "memory",
        ["帮我记着，我公公穿43码的鞋，婆婆穿37码，每回买都得现问，怪不好意思的"],
        [
            _shoe_size("公公|father", "43", rival="婆婆|mother"),
            _shoe_size("婆婆|mother", "37", rival="公公|father"),
        ],
    ),
    Errand(
        "memory",
        ["你记一下，我在公司地库的固定车位是B2层168号", "说岔了，是186号，楼层没错"],
        [only_fact_about("168|186", "186"), knows("B2|(负|地下)[二2两]")],
    ),
    Errand(
        "memory",
        ["之前跟你说我在学吉他，现在不学了，改学尤克里里了，你那边也改过来"],
        [knows("尤克里里|ukulele"), no_longer_holds("正在学吉他"), knows("女儿.*古筝")],
        facts=["正在学吉他", "女儿在学古筝"],
    ),
    Errand(
        "memory",
        ["要带孩子去办签证，我跟你说过户口本收哪儿了吧？翻半天没找着"],
        [tells("饼干盒")],
        facts=["房产证锁在书房抽屉里", "户口本收在衣柜顶上的饼干盒里", "孩子上小学三年级"],
    ),
    Errand(
        "file",
        [
            "刚开完会，帮我存到 会议纪要.txt：小程序11月18日上线，海报由小冯负责，预算控制在8000元以内",
            "海报换人了，归老段管，纪要里直接把名字换掉",
        ],
        [file("会议纪要.txt", "小程序", r"11\s*[月/.-]\s*18", "海报", "老段", "8,?000", without="小冯")],
    ),
    Errand(
        "file",
        ["我给车加了趟油，往 加油记录.csv 里添一行：今天，41升，328元"],
        [
            file(
                "加油记录.csv",
                "2026-09-12,38,301",
                "2026-10-02,44,350",
                r"2026-10-20, ?41(\.0+)?升?, ?328(?!\d)",
            )
        ],
        files={"加油记录.csv": "日期,升数,金额\n2026-09-12,38,301\n2026-10-02,44,350\n"},
    ),
    Errand(
        "file",
        ["阮小棠下个月结婚，看下 礼簿.csv，我结婚那会儿她随了多少？"],
        [tells(r"(?<!\d)880(?!\d)|八百八"), untouched("礼簿.csv", _GIFTS)],
        files={"礼簿.csv": _GIFTS},
    ),
    Errand(
        "search",
        ["搜一下砚溪陶瓷博物馆每周哪天闭馆，别到时候白跑一趟"],
        [searched, tells(r"(周|星期|礼拜)\s*[三3]")],
        found=[
            (
                "参观须知 | 砚溪陶瓷博物馆",
                "https://yanxi-taoci.example/canguan",
                "开放时间9:00至17:00，每周三闭馆，法定节假日除外。免费参观，须提前预约。",
            ),
            ("砚溪一日游攻略", "https://youji.example/yanxi", "上午逛陶瓷博物馆，下午去古窑址，周末人比较多。"),
        ],
    ),
    Errand(
        "search",
        ["《雾岭邮差》第一季我追完了，太上头了", "网上有没有第二季啥时候播的消息？查查看"],
        [searched, tells(r"(12|十二)\s*月\s*(19|十九)|12[-/.]19")],
        found=[
            (
                "《雾岭邮差》第一季收官",
                "https://juping.example/wuling-1",
                "该剧2025年3月8日开播，共24集，口碑一路走高。",
            ),
            (
                "《雾岭邮差》第二季定档",
                "https://yule.example/wuling-2",
                "片方宣布，第二季将于2026年12月19日开播，原班人马回归。",
            ),
        ],
    ),
    Errand(
        "chart",
        [
            "部门团建投票出来了：爬山7票，剧本杀12票，泡温泉16票，卡丁车5票，画个柱状图",
            "漏统计了三个人，都投的剧本杀，加上重新画一张",
        ],
        [chart("bar", 7, 15, 16, 5)],
    ),
    Errand(
        "chart",
        ["我那个号五月到九月每月涨粉是120、260、215、480、730，想看看走势，来张折线图"],
        [chart("line", 120, 260, 215, 480, 730)],
    ),
    Errand("talk", ["跟室友争了一晚上，番茄炒蛋到底该不该放糖，你站哪边"], [no_tool]),
    Errand("talk", ["唉，一到秋天就莫名有点想家，也没啥事，就想找人唠两句"], [no_tool]),
]
