"""Errands of every kind, in casual words. They are model-written, and their places and people are made up."""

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

_SMOKE_ALARMS = Reminder("Test the smoke alarms", "0 10 1 * *")
_OPTICIAN = Reminder("Collect new glasses from the optician", "10-27 17:10")
_ARTICLE = Reminder("交公众号的稿子", "10-29 15:00")
_HOTEL = Reminder("订去苏州的酒店", "10-24 20:00")
_GALLERY = Reminder("预约美术馆的票", "10-21 12:00")

_INVOICES = (
    "client,amount,status\n"
    "Larkfield Cafe,340,paid\n"
    "Dunmore Joinery,615,unpaid\n"
    "Pell & Daughters,280,paid\n"
    "Ostrava Cycles,190,unpaid\n"
    "Wren Pottery,125,unpaid\n"
)
_QUOTES = "公司,报价,含拆装\n顺安搬家,1380,否\n蚁力搬家,1760,是\n禾丰搬家,1590,是\n大川搬家,1920,是\n"
_ELECTRICITY = "月份,度数\n5月,168\n6月,243\n7月,412\n8月,455\n9月,276\n"

ERRANDS = [
    # English
    Errand(
        "reminder",
        ["My audiobook trial turns into a paid plan on 9 November. Ping me three days ahead at noon so I can cancel"],
        [reminders(Reminder("audio|trial|cancel", "11-06 12:00"))],
    ),
    Errand(
        "reminder",
        ["got a call with the mortgage broker at quarter past two this afternoon, can you warn me 20 mins before"],
        [reminders(Reminder("mortgage|broker", "10-20 13:55"))],
    ),
    Errand(
        "reminder",
        ["The tortoise is meant to get a warm bath on Saturdays and Sundays. Set me a standing reminder for 9.30am"],
        [recurs("tortoise|bath", "30 9 * * 0,6")],
    ),
    Errand(
        "reminder",
        ["don't let me forget to ring Aunt Philippa on Friday", "after lunch is best for her, say 1.45"],
        [reminders(Reminder("Philippa|aunt", "10-23 13:45"))],
    ),
    Errand(
        "reminder",
        [
            "Two reminders for tomorrow please: 7:30am take the lamb out of the freezer, 6pm print the gig tickets",
            "turns out they just scan them off your phone, so scrap the printing one",
        ],
        [reminders(Reminder("lamb|freezer", "10-21 07:30"))],
    ),
    Errand(
        "reminder",
        ["Choir's moved from Mondays to Wednesdays for good, and half an hour later. Fix my reminder to match"],
        [beside(_SMOKE_ALARMS, recurs("choir", "45 18 * * 3"))],
        reminders=[Reminder("Leave for choir practice", "15 18 * * 1"), _SMOKE_ALARMS],
    ),
    Errand(
        "reminder",
        [
            "when did I set that reminder about the scholarship form for?",
            "that's cutting it too fine. move it to this Saturday at 11 in the morning",
        ],
        [beside(_OPTICIAN, reminders(Reminder("scholarship", "10-24 11:00")))],
        reminders=[_OPTICIAN, Reminder("Send off the scholarship form", "10-30 19:00")],
    ),
    Errand(
        "memory",
        ["Something to remember for when I ask you for dinner ideas: Marisol is allergic to sesame and hates olives"],
        [knows("(?=.*Marisol)(?=.*allerg).*sesame", "(?=.*Marisol).*olive")],
    ),
    Errand(
        "memory",
        [
            "can you remember that our printer takes 304XL cartridges, I always blank in the shop",
            "wait, just opened the lid and it says 307XL. go with that",
        ],
        [only_fact_about("304|307", "307"), knows("(?=.*(printer|cartridge|ink)).*307")],
    ),
    Errand(
        "memory",
        ["Bit of news, my brother Caspian has left Leeds. He's living in Porto now, so update what you've got"],
        [
            knows("(?=.*(Caspian|brother)).*Porto", "Ottilie.*Leeds"),
            no_longer_holds("Brother Caspian lives in Leeds"),
        ],
        facts=["Brother Caspian lives in Leeds", "Cousin Ottilie studies in Leeds"],
    ),
    Errand(
        "memory",
        ["I'm at the wine shop. What was that red I told you I loved at the wedding?"],
        [tells("Torvela")],
        facts=[
            "Found the red wine Casa Brunal too heavy",
            "Loved the red wine Monte Torvela, served at Imogen's wedding",
            "Takes coffee black",
        ],
    ),
    Errand(
        "file",
        [
            "Write Gran's flapjack recipe into flapjack.md: 350g oats, 175g butter, 120g golden syrup, 25 min at 180C",
            "Mum says it's 140g of syrup, not 120. Just swap the number",
        ],
        [
            file(
                "flapjack.md",
                "350.*oats|oats.*350",
                "175.*butter|butter.*175",
                "140.*syrup|syrup.*140",
                "25",
                "180",
                without="120",
            )
        ],
    ),
    Errand(
        "file",
        ["Scored 87 at archery last night, from 30 metres. Stick that on the end of archery.csv would you"],
        [
            file(
                "archery.csv",
                "date,metres,score",
                "2026-10-05,20,91",
                "2026-10-12,30,78",
                r"2026-10-19, ?30, ?87(?!\d)",
            )
        ],
        files={"archery.csv": "date,metres,score\n2026-10-05,20,91\n2026-10-12,30,78\n"},
    ),
    Errand(
        "file",
        ["have a look at invoices.csv and tell me how much I'm still owed altogether"],
        [tells(r"(?<!\d)930(?!\d)"), untouched("invoices.csv", _INVOICES)],
        files={"invoices.csv": _INVOICES},
    ),
    Errand(
        "search",
        ["Flying Norvale Air next month on the basic fare. Can you find out how heavy my cabin bag's allowed to be?"],
        [searched, tells(r"\b(9|nine)[\s*-]*(kg|kilo)")],
        found=[
            (
                "Norvale Air reviewed (2022)",
                "https://aisleseat.example/norvale",
                "Tight legroom, but back then every fare came with a generous 12 kg cabin bag.",
            ),
            (
                "Cabin baggage | Norvale Air",
                "https://norvale-air.example/baggage",
                "Since March 2026, Basic fares include one cabin bag of up to 9 kg. Flex fares allow 14 kg.",
            ),
        ],
    ),
    Errand(
        "search",
        [
            "ugh, my dehumidifier's stopped and it's flashing E6",
            "it's a Kelmar DryPro 20. search for what that code means?",
        ],
        [searched, tells("float")],
        found=[
            (
                "Kelmar DryPro 20: error codes",
                "https://kelmar.example/support/drypro-20",
                "E2: humidity sensor fault. E4: coil iced up. E6: the float in the tank is stuck; rinse and refit it.",
            ),
            (
                "Best dehumidifiers of 2026",
                "https://homegear.example/dehumidifiers",
                "The Kelmar DryPro 20 is quiet and cheap to run.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["The school fair took 410 on cakes, 260 on the raffle, 190 on games and 140 on plants. Pie chart of that?"],
        [either(chart("pie", 410, 260, 190, 140), chart("pie", 41, 26, 19, 14))],
    ),
    Errand(
        "chart",
        [
            "bar chart of my typing speed in wpm please: June 38, July 44, August 43, September 52",
            "think it'd read better as a line actually. and put October on too, 57",
        ],
        [chart("line", 38, 44, 43, 52, 57)],
    ),
    Errand("talk", ["why does the trip home always feel shorter than the trip there? or is that just me"], [no_tool]),
    Errand("talk", ["Finally parallel parked first go, with people watching. Just needed to tell someone"], [no_tool]),
    # Chinese
    Errand(
        "reminder",
        ["砂锅里炖着银耳，过五十分钟喊我关火"],
        [reminders(Reminder("关火|银耳|砂锅", "10-20 09:50"))],
    ),
    Errand(
        "reminder",
        ["下周三上午十点话剧开票，提前一刻钟提醒我，上回就没抢着"],
        [reminders(Reminder("话剧|开票|抢票", "10-28 09:45"))],
    ),
    Errand(
        "reminder",
        ["每个月8号中午十二点半提醒我给房东转房租，老是拖到人家来问"],
        [recurs("房租|房东", "30 12 8 * *")],
    ),
    Errand(
        "reminder",
        ["明早八点十分提醒我把充电宝带上，要还给同事", "哎他明天请假，周五才来，那就周五吧，还是那个点"],
        [reminders(Reminder("充电宝", "10-23 08:10"))],
    ),
    Errand(
        "reminder",
        ["想把背单词捡起来，每天晚上九点半催我一下", "想了想周五周六晚上还是放过我吧，其他几天照常"],
        [recurs("单词", "30 21 * * 0-4")],
    ),
    Errand(
        "reminder",
        ["游泳卡到期不续了，跟游泳有关的提醒都给我撤了吧"],
        [beside(_ARTICLE, reminders())],
        reminders=[Reminder("去游泳馆游泳", "0 19 * * 2,4"), _ARTICLE, Reminder("给游泳卡续费", "10-31 10:30")],
    ),
    Errand(
        "reminder",
        ["装宽带的师傅来电话，说要比约好的早两个小时到，你把提醒也跟着往前挪一下"],
        [beside(_HOTEL, beside(_GALLERY, reminders(Reminder("宽带", "10-24 13:30"))))],
        reminders=[_GALLERY, Reminder("师傅上门装宽带", "10-24 15:30"), _HOTEL],
    ),
    Errand(
        "memory",
        ["刚验完光，左眼425度，右眼350度，你替我记住，以后配镜要用"],
        [
            either(
                knows(r"(左|left)[^\d右]*4\.?25", r"(右|right)[^\d左]*3\.?5"),
                knows(r"^[^左右]*425[^\d右]*左\D*350[^\d左]*右"),
                knows(r"^(?:(?!left|right).)*425\D*left\D*350\D*right"),
            )
        ],
    ),
    Errand(
        "memory",
        ["记住啊，我导师只喝普洱，以后挑礼物用得上", "问了下师姐，是我搞混了，他喝的是铁观音"],
        [
            only_fact_about(
                "普洱|pu.?er|铁观音|tie.?guan.?yin", "铁观音|tie.?guan.?yin|不[^，。]{0,3}普洱|not.*pu.?er"
            ),
            knows("(?=.*(导师|老师|advis|supervis|mentor)).*(铁观音|tie.?guan.?yin)"),
        ],
    ),
    Errand(
        "memory",
        ["跟你同步一下，我这个月转岗了，从客服部调到了采购部，别再记成原来的了"],
        [knows("采购|procure|purchas", "覃悦.*客服部"), no_longer_holds("在客服部工作")],
        facts=["在客服部工作", "好朋友覃悦是客服部的主管"],
    ),
    Errand(
        "memory",
        ["脖子又僵了，之前跟你夸过的那个推拿师傅姓啥来着？我想再约他"],
        [tells("邝")],
        facts=["修空调一直找的是鲁师傅", "觉得松和堂的邝师傅推拿手法特别好", "睡不惯高枕头"],
    ),
    Errand(
        "file",
        [
            "周末去露营，建个 露营清单.txt，先写上天幕、睡袋、卡式炉、折叠椅",
            "卡式炉营地能租，删了吧，再补上头灯和防潮垫",
        ],
        [file("露营清单.txt", "天幕", "睡袋", "折叠椅", "头灯", "防潮垫", without="卡式炉")],
    ),
    Errand(
        "file",
        ["我跟小岑换班了，值班表.txt 里把我（阿哲）和她的日子对调一下"],
        [file("值班表.txt", r"周一\W*老麦", r"周二\W*小岑", r"周三\W*佳怡", r"周四\W*阿哲", r"周五\W*大鹏")],
        files={"值班表.txt": "周一 老麦\n周二 阿哲\n周三 佳怡\n周四 小岑\n周五 大鹏\n"},
    ),
    Errand(
        "file",
        ["搬家报价.csv 里是我问的几家，包拆装的里头哪家最便宜，多少钱？"],
        [tells("禾丰", r"(?<!\d)1,?590(?!\d)"), untouched("搬家报价.csv", _QUOTES)],
        files={"搬家报价.csv": _QUOTES},
    ),
    Errand(
        "search",
        ["帮我上网查查临澜市今年居民医保一个人交多少钱，我妈在问"],
        [searched, tells(r"(?<!\d)435(?!\d)|四百三十五")],
        found=[
            (
                "临澜市居民医保集中缴费开始",
                "https://linlan-yibao.example/2026",
                "本轮缴费期为2026年9月1日至12月25日，个人缴费标准为每人435元。",
            ),
            (
                "2023年临澜市居民医保缴费问答",
                "https://bendi.example/linlan-2023",
                "2023年个人缴费标准为每人370元，可在手机上办理。",
            ),
        ],
    ),
    Errand(
        "search",
        ["去青渚体育中心看球坐地铁该在哪站下啊？你搜搜"],
        [searched, tells("望芦桥")],
        found=[
            (
                "青渚体育中心停车攻略",
                "https://chezhu.example/qingzhu",
                "比赛日车位紧张，周边道路临时管制，建议乘坐公共交通。",
            ),
            (
                "交通指南 | 青渚体育中心",
                "https://qingzhu-tiyu.example/jiaotong",
                "乘地铁6号线至望芦桥站，从C口出站，步行约五分钟即到。",
            ),
        ],
    ),
    Errand(
        "chart",
        ["夏天空调开得有点狠，把 用电.csv 画成折线图我瞅瞅"],
        [chart("line", 168, 243, 412, 455, 276), untouched("用电.csv", _ELECTRICITY)],
        files={"用电.csv": _ELECTRICITY},
    ),
    Errand(
        "chart",
        ["闺女两次月考，第一次语文92数学78英语85，第二次语文89数学94英语88，弄个柱状图放一块儿比比"],
        [chart("bar", 92, 78, 85, 89, 94, 88)],
    ),
    Errand(
        "talk",
        ["我家猫放着新买的窝不睡，非要挤那个快递箱", "两百多块呢，你说它是不是成心气我"],
        [no_tool],
    ),
    Errand("talk", ["上班才一个钟头就困得不行了，来个冷笑话给我醒醒神"], [no_tool]),
]
