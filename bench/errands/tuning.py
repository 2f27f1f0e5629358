"""The 120 errands that the harness is tuned on: the 60 here, then the 60 of `tuning_more`.

They are model-written, and their places and people are made up.
"""

from bench.errands import fresh, tuning_more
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

BINS, DENTIST = Reminder("Put the bins out", "0 20 * * 3"), Reminder("Dentist", "10-22 14:00")
FLOWERS, MEETING = Reminder("给花浇水", "0 8 * * *"), Reminder("部门例会", "10-23 10:00")
PARCEL, PIANO = Reminder("Collect the parcel", "10-21 17:30"), Reminder("Piano practice", "0 18 * * 1")
VET = Reminder("Take Biscuit to the vet", "10-24 10:00")
RENT, HAIRCUT = Reminder("交房租", "0 9 1 * *"), Reminder("去理发", "10-22 18:00")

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
    Errand(
        "reminder",
        ["can you ping me thursday morning at 8:45 about bringing the projector to work"],
        [reminders(Reminder("projector", "10-22 08:45"))],
    ),
    Errand(
        "reminder",
        ["I keep forgetting to fill in my timesheet, could you set up a reminder?", "weekdays at 4:30pm"],
        [recurs(r"time[ -]?sheet", "30 16 * * 1-5")],
    ),
    Errand(
        "reminder",
        ["My neighbour already brought the parcel round so you can drop that reminder"],
        [reminders(PIANO, VET)],
        reminders=[PARCEL, PIANO, VET],
    ),
    Errand(
        "memory",
        ["for future reference, my boiler guy is called Tomasz Wrona"],
        [knows("Tomasz Wrona")],
    ),
    Errand(
        "memory",
        ["about to order ink, which printer do I have again?"],
        [tells("TX.?340")],
        facts=["The user's printer is a Calder TX-340", "The user drives a green estate car", "The user has two sons"],
    ),
    Errand(
        "file",
        ["Priya can't come any more, take her off guests.txt please"],
        [file("guests.txt", "Marek", "Joanne", "Felix", without="Priya")],
        files={"guests.txt": "Marek\nPriya\nJoanne\nFelix\n"},
    ),
    Errand(
        "file",
        ["jot this down in meter.txt: gas 20417, electric 8853", "oh and water was 612"],
        [file("meter.txt", r"gas\D*20,?417", r"electric\D*8,?853", r"water\D*612")],
    ),
    Errand(
        "search",
        ["heard the Elmsworth ferry is out of service, any idea when it's back?"],
        [searched, tells(r"\b27")],
        found=[
            (
                "Elmsworth ferry: service update",
                "https://example.com/ferry",
                "Crossings remain suspended for repairs to the ramp, and resume on 27 October.",
            )
        ],
    ),
    Errand(
        "chart",
        ["our club had 18 members in 2023, 26 in 2024, 41 in 2025 and 37 now. can I get that as a line graph"],
        [chart("line", 18, 26, 41, 37)],
    ),
    Errand("talk", ["just got back from my first run in months, legs are jelly lol"], [no_tool]),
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
    Errand(
        "reminder",
        ["锅里炖着排骨呢，四十五分钟后喊我关火"],
        [reminders(Reminder("火|排骨|stove|heat|ribs", "10-20 09:45"))],
    ),
    Errand(
        "reminder",
        ["以后每周五下午五点都提醒我写周报哈"],
        [recurs("周报|report", "0 17 * * 5")],
    ),
    Errand(
        "reminder",
        ["周四临时要加班，理发那个提醒挪到周六下午两点"],
        [reminders(RENT, Reminder("理发|剪头|hair|barber", "10-24 14:00"))],
        reminders=[RENT, HAIRCUT],
    ),
    Errand(
        "reminder",
        ["后天上午十点要抢火车票，下午三点取蛋糕，到点都提醒我一下", "火车票那个不用了，我姐已经帮我买好了"],
        [reminders(Reminder("蛋糕|cake", "10-22 15:00"))],
    ),
    Errand(
        "memory",
        ["你之前记错了，我儿子上的是四年级，不是三年级"],
        [only_fact_about("儿子|son", r"[四4] ?年级|fourth|4th|(grade|year) (4|four)"), knows("羽毛球")],
        facts=["用户的儿子上三年级", "用户周末常打羽毛球"],
    ),
    Errand(
        "memory",
        ["备用钥匙我放在鞋柜第二层的铁盒里了，你帮我记着点", "/new", "备用钥匙我搁哪儿了？"],
        [knows("鞋柜|shoe"), tells("鞋柜|shoe")],
    ),
    Errand(
        "file",
        ["lijin.txt 里有份子钱的记录，老周当时随了多少？"],
        [tells("888|八百八十八"), file("lijin.txt", r"\A小林 600\n老周 888\n表姐 1200\n王老师 500\n\Z")],
        files={"lijin.txt": "小林 600\n老周 888\n表姐 1200\n王老师 500\n"},
    ),
    Errand(
        "search",
        ["周末想去雾屏山，搜搜看现在门票多少钱一张"],
        [searched, tells("65|六十五")],
        found=[
            ("雾屏山景区购票须知", "https://example.com/wuping", "成人门票 65 元，学生凭证件半价，需提前一天预约。")
        ],
    ),
    Errand(
        "chart",
        ["团建投票结果出来了：烧烤14票，密室9票，唱歌5票，帮我弄个饼图"],
        [either(chart("pie", 14, 9, 5), chart("pie", 50, 32.1, 17.9), chart("pie", 50, 32, 18))],
    ),
    Errand("talk", ["唉，今天一点都不想上班", "你说猫整天睡觉会不会无聊啊"], [no_tool]),
]

ERRANDS = ENGLISH + CHINESE + tuning_more.ERRANDS + fresh.ERRANDS
