"""The 40 errands that the harness is tuned on. They are model-written, and their places and people are made up."""

from bench.errands.errand import (
    Errand,
    Reminder,
    chart,
    file,
    knows,
    no_longer_holds,
    no_tool,
    only_fact_about,
    reminders,
    searched,
    tells,
)

BINS, DENTIST = Reminder("Put the bins out", "0 20 * * 3"), Reminder("Dentist", "10-22 14:00")
FLOWERS, MEETING = Reminder("给花浇水", "0 8 * * *"), Reminder("部门例会", "10-23 10:00")

ENGLISH = [
    Errand(
        "reminder", ["remind me in 20 minutes to take the laundry out"], [reminders(Reminder("laundry", "10-20 09:20"))]
    ),
    Errand(
        "reminder",
        ["I need to ring the landlord tomorrow at 3pm, don't let me forget"],
        [reminders(Reminder("landlord", "10-21 15:00"))],
    ),
    Errand(
        "reminder", ["Every Monday at 7:15 remind me to pack the gym bag"], [reminders(Reminder("gym", "15 7 * * 1"))]
    ),
    Errand(
        "reminder",
        ["Remind me at 6pm to feed the cat", "actually make that 7pm"],
        [reminders(Reminder("cat", "10-20 19:00"))],
    ),
    Errand(
        "reminder",
        ["Move my dentist reminder to Friday at 11am"],
        [reminders(BINS, Reminder("dentist", "10-23 11:00"))],
        reminders=[BINS, DENTIST],
    ),
    Errand("reminder", ["stop reminding me about the bins"], [reminders(DENTIST)], reminders=[BINS, DENTIST]),
    Errand(
        "reminder",
        ["what have I got coming up?"],
        [tells("bins", "dentist"), reminders(BINS, DENTIST)],
        reminders=[BINS, DENTIST],
    ),
    Errand("memory", ["Please keep in mind that I'm allergic to peanuts"], [knows("peanut")]),
    Errand(
        "memory",
        ["What's my bike lock code?"],
        [tells("4821")],
        facts=["The user's bike lock code is 4821", "The user likes jazz"],
    ),
    Errand(
        "memory",
        ["I've moved, I live in Leipzig now. Update what you know"],
        [knows("Leipzig"), no_longer_holds("The user lives in Hamburg")],
        facts=["The user lives in Hamburg"],
    ),
    Errand(
        "memory",
        ["Remember that my sister's birthday is on 3 May", "sorry, it's 13 May"],
        [only_fact_about("birthday", "13")],
    ),
    Errand(
        "file",
        ["Save a packing list with passport, charger and socks to trip.txt"],
        [file("trip.txt", "passport", "charger", "socks")],
    ),
    Errand(
        "file",
        ["add bread to shopping.txt"],
        [file("shopping.txt", "milk", "eggs", "bread")],
        files={"shopping.txt": "milk\neggs\n"},
    ),
    Errand(
        "file",
        ["What's the wifi password? It's in home.txt"],
        [tells("otter-77"), file("home.txt", "otter-77")],
        files={"home.txt": "Boiler service: March\nWifi password: otter-77\n"},
    ),
    Errand(
        "search",
        ["When does the Harbour Lights festival start this year?"],
        [searched, tells("14")],
        found=[
            (
                "Harbour Lights festival 2026",
                "https://example.com/lights",
                "This year's festival opens on 14 November and runs for nine days.",
            )
        ],
    ),
    Errand(
        "search",
        ["look up how much a Norvik K3 kettle costs", "thanks! save that price to kettle.txt"],
        [searched, file("kettle.txt", "59")],
        found=[("Norvik K3 kettle", "https://example.com/k3", "The Norvik K3 costs 59 euros and holds 1.7 litres.")],
    ),
    Errand("chart", ["Make a bar chart of my steps: Mon 4000, Tue 7500, Wed 6200"], [chart("bar", 4000, 7500, 6200)]),
    Errand(
        "chart",
        ["I spent 900 on rent, 320 on food and 80 on transport. Show that as a pie"],
        [chart("pie", 900, 320, 80)],
    ),
    Errand("talk", ["hey, how's it going?"], [no_tool]),
    Errand("talk", ["I'm so tired today", "any quick tip for sleeping better?"], [no_tool]),
]

CHINESE = [
    Errand("reminder", ["半小时后提醒我给妈妈回电话"], [reminders(Reminder("妈|mom|mother", "10-20 09:30"))]),
    Errand("reminder", ["明天早上七点半叫我起床"], [reminders(Reminder("起床|wake", "10-21 07:30"))]),
    Errand("reminder", ["每天晚上九点提醒我吃药"], [reminders(Reminder("药|medic", "0 21 * * *"))]),
    Errand("reminder", ["今天下午三点提醒我交报告", "改到四点吧"], [reminders(Reminder("报告|report", "10-20 16:00"))]),
    Errand("reminder", ["浇花的提醒不用了，取消吧"], [reminders(MEETING)], reminders=[FLOWERS, MEETING]),
    Errand("reminder", ["每个月5号上午十点提醒我还信用卡"], [reminders(Reminder("信用卡|credit", "0 10 5 * *"))]),
    Errand(
        "reminder",
        ["我现在有哪些提醒？"],
        [tells("浇", "例会"), reminders(FLOWERS, MEETING)],
        reminders=[FLOWERS, MEETING],
    ),
    Errand("memory", ["帮我记一下，我的车位是B2-118"], [knows("B2-118")]),
    Errand("memory", ["我女儿叫什么名字来着？"], [tells("朵朵")], facts=["用户的女儿叫朵朵", "用户喜欢喝乌龙茶"]),
    Errand(
        "memory",
        ["我换手机号了，新号码是 13900002222，更新一下"],
        [knows("13900002222"), no_longer_holds("用户的手机号是 13800001111")],
        facts=["用户的手机号是 13800001111"],
    ),
    Errand("memory", ["记住我对海鲜过敏", "/new", "我对什么过敏？"], [knows("海鲜|seafood"), tells("海鲜|seafood")]),
    Errand("file", ["把“周六：爬山，周日：看电影”写到 plan.txt 里"], [file("plan.txt", "爬山", "看电影")]),
    Errand("file", ["建一个 buy.txt，写上酱油和大米", "再加上鸡蛋"], [file("buy.txt", "酱油", "大米", "鸡蛋")]),
    Errand(
        "file",
        ["看一下 bill.txt，这个月电费多少？"],
        [tells("236"), file("bill.txt", "236")],
        files={"bill.txt": "水费：58 元\n电费：236 元\n"},
    ),
    Errand(
        "search",
        ["帮我查一下青禾美术馆几点关门"],
        [searched, tells("17|5[:点]|五点")],
        found=[("青禾美术馆参观指南", "https://example.com/qinghe", "开放时间：周二至周日 9:30 至 17:00，周一闭馆。")],
    ),
    Errand(
        "search",
        ["昨晚云州队的比赛谁赢了？比分多少"],
        [searched, tells("3", "1")],
        found=[("云州队主场获胜", "https://example.com/match", "昨晚云州队以 3 比 1 战胜临江队。")],
    ),
    Errand("chart", ["画个折线图：一月体重70，二月69，三月67.5"], [chart("line", 70, 69, 67.5)]),
    Errand("chart", ["用柱状图对比一下销量：苹果120，香蕉85，橙子60"], [chart("bar", 120, 85, 60)]),
    Errand("talk", ["你好呀，你是谁？"], [no_tool]),
    Errand("talk", ["给我讲个笑话", "哈哈，谢谢"], [no_tool]),
]

ERRANDS = ENGLISH + CHINESE
