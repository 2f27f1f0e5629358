"""Errands of every kind, in Chinese. They are model-written, and their places and people made up."""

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
    recurs,
    reminders,
    searched,
    tells,
    untouched,
)

_DROPS = Reminder("滴眼药水", "0 21 * * *")
_PENSION = Reminder("去社区办养老金认证", "10-27 09:30")
_TAX = Reminder("申报增值税", "0 10 12 * *")
_AUDIT = Reminder("把对账单发给审计", "10-22 15:00")
_CEMENT = Reminder("催水泥厂送货", "10-21 08:00")
_SCAFFOLD = Reminder("检查脚手架", "0 7 * * 1")
_EXAM = Reminder("报名护师资格考试", "11-12 19:40")
_CAT = Reminder("给汤圆做驱虫", "10-31 11:00")
_WORDS = Reminder("背英语单词", "30 6 * * *")
_LIBRARY = Reminder("还图书馆的书", "10-23 17:00")
_WREATH = Reminder("给酒店送开业花篮", "10-24 09:00")
_LENS = Reminder("归还租的镜头", "10-26 18:00")
_ALBUM = Reminder("把相册送去印", "10-29 14:00")
_FEES = Reminder("交物业费", "11-02 10:00")

_GRANDSON = "用户的孙子叫乐言。"
_BARBER = "用户常去的理发师傅姓佟，店在桂溪巷。"
_OPERA = "用户爱听越剧。"
_FOREMAN = "用户工地上的电工是老崔。"
_HOMETOWN = "用户的老家在柳塘县。"
_WARD = "用户在儿科当护士。"
_PET = "用户养了一只猫，叫汤圆。"
_SPACE = "用户的车位是地下二层的B186。"
_JOB = "用户是一名房产中介。"

_ADVANCES = "姓名,部门,借款\n韩冬,市场部,3000\n苏蔓,人事部,1200\n江涛,工程部,4500\n"
_TRAVEL = "月份,差旅费\n6月,8400\n7月,11200\n8月,6900\n9月,13500\n"
_MATERIALS = "红砖 5000块\n黄沙 12吨\n水泥 80袋\n"
_SHIFTS = "本周排班\n\n周三：白班\n周四：夜班\n周五：休息\n周六：白班\n"
_FLOWERS = "红玫瑰 20扎\n洋桔梗 10扎\n满天星 6扎\n尤加利 8扎\n"
_SHOOT = "# 周六婚礼跟拍\n\n集合：早上7点，澄湖酒店大堂\n化妆师：阿黛\n司仪：闻人杰\n仪式：11点18分\n"
_BALANCES = "客户,尾款\n林小姐,1800\n赵先生,2600\n鹿鸣咖啡,950\n"

ERRANDS = [
    # 72, a retired teacher: polite and complete.
    Errand(
        "reminder",
        ["老同事约我本周五去看菊花展，麻烦你当天早上七点四十提醒我带上老年卡。"],
        [beside(_DROPS, reminders(Reminder("老年卡|老人卡|card", "10-23 07:40")))],
        reminders=[_DROPS],
    ),
    Errand(
        "reminder",
        ["大夫说我的眼睛已经好了，眼药水可以停了。晚上那个提醒往后就不必再发了，谢谢你。"],
        [beside(_PENSION, reminders())],
        reminders=[_DROPS, _PENSION],
    ),
    Errand(
        "memory",
        ["人老了记性差。我从前跟你说过常给我理发的那位师傅，他姓什么来着？"],
        [tells("佟")],
        facts=[_GRANDSON, _BARBER, _OPERA],
    ),
    Errand("talk", ["楼下的桂花开了，一开窗满屋子都是香的，叫人心里舒坦。"], [no_tool]),
    # 24, a game artist: slang, spaces for punctuation.
    Errand(
        "reminder",
        ["周四晚上七点五十五喊我抢演唱会门票 这次必须抢到", "草 看错了 是周五开票 时间一样 改下"],
        [reminders(Reminder("票|演唱会|ticket", "10-23 19:55"))],
    ),
    Errand(
        "file",
        ["建个 漫展.txt 把要带的写进去 假发 充电宝 身份证 别针"],
        [file("漫展.txt", "假发", "充电宝", "身份证", "别针")],
    ),
    Errand(
        "search",
        ["搜下云浦市那个拾光插画展 门票多少钱一张"],
        [searched, tells("68|六十八")],
        found=[
            (
                "拾光插画展购票须知 - 云浦市美术馆",
                "https://example.com/yunpu/shiguang",
                "展期至11月29日，门票每张68元，周一闭馆。",
            ),
            ("云浦市秋季看展指南", "https://example.com/yunpu/guide", "拾光插画展共展出原稿两百余幅，适合慢慢逛。"),
        ],
    ),
    Errand("talk", ["改了八版 最后他们说还是第一版好 我真的会谢", "算了 跟你吐槽完舒服多了"], [no_tool]),
    # 44, an accountant: formal, exact.
    Errand(
        "reminder",
        ["公司的办公室租约12月2日到期，请提前一周，在上午10点提醒我联系房东续签。"],
        [beside(_TAX, reminders(Reminder("房东|续签|租|lease|landlord", "11-25 10:00")))],
        reminders=[_TAX],
    ),
    Errand(
        "reminder",
        ["申报增值税的提醒，今后请改为每月8日下午2点半。"],
        [beside(_AUDIT, recurs("税|VAT|tax", "30 14 8 * *"))],
        reminders=[_TAX, _AUDIT],
    ),
    Errand(
        "file",
        ["请在 借款.csv 中补登一条：采购部的邵青，借款2800元。"],
        [
            file(
                "借款.csv",
                r"邵青, ?采购部, ?2800",
                r"韩冬, ?市场部, ?3000",
                r"苏蔓, ?人事部, ?1200",
                r"(?m)江涛, ?工程部, ?4500\s*$",
            )
        ],
        files={"借款.csv": _ADVANCES},
    ),
    Errand(
        "chart",
        ["请根据 差旅.csv 画一张折线图，我想看各月费用的走势。"],
        [chart("line", 8400, 11200, 6900, 13500), untouched("差旅.csv", _TRAVEL)],
        files={"差旅.csv": _TRAVEL},
    ),
    # 53, a building foreman: dictates, no punctuation.
    Errand(
        "reminder",
        ["喂水泥刚才已经拉到了明天早上催货那个提醒给我取消掉吧"],
        [beside(_SCAFFOLD, reminders())],
        reminders=[_CEMENT, _SCAFFOLD],
    ),
    Errand(
        "memory",
        ["跟你说一声啊老崔不干了现在我们工地的电工换成小庞了你记一下"],
        [knows("小庞|Pang", "柳塘"), no_longer_holds(_FOREMAN)],
        facts=[_FOREMAN, _HOMETOWN],
    ),
    Errand(
        "file",
        ["那个材料.txt里头黄沙写少了给我改成十八吨别的不用动"],
        [file("材料.txt", r"黄沙\W*(18|十八)\s*吨", r"红砖\W*5000", r"水泥\W*80", without=r"黄沙\W*12")],
        files={"材料.txt": _MATERIALS},
    ),
    Errand(
        "search",
        ["你上网给我查查从石岭客运站到柳塘县最晚一班车是几点"],
        [searched, tells(r"(18|6|六)\s*[:：点时]\s*(40|四十)")],
        found=[
            (
                "石岭客运站班次时刻表",
                "https://example.com/shiling/timetable",
                "石岭至柳塘县：首班6:20，末班18:40，票价35元。石岭至白沙镇：末班17:10。",
            )
        ],
    ),
    # 35, a product manager: brisk, some English words.
    Errand(
        "reminder",
        ["加个reminder：周一到周五每天下午5:45，更新项目看板"],
        [beside(_FEES, recurs("看板|board|kanban", "45 17 * * 1-5"))],
        reminders=[_FEES],
    ),
    Errand(
        "reminder",
        ["50分钟后提醒我进评审会", "再来一个，今天下午3点半，给Vivian发PRD"],
        [reminders(Reminder("评审|review", "10-20 09:50"), Reminder("Vivian|PRD", "10-20 15:30"))],
    ),
    Errand(
        "file",
        [
            "把刚才的会议结论存到 纪要.md：登录页改版延期；客服入口移到首页",
            "再补一条：埋点方案由阿哲负责",
        ],
        [file("纪要.md", "登录页.*延期", "客服入口.*首页", "埋点.*阿哲|阿哲.*埋点")],
    ),
    Errand(
        "chart",
        ["新用户来源做个饼图，应用商店46%，朋友推荐27%，短视频19%，其他8%"],
        [either(chart("pie", 46, 27, 19, 8), chart("pie", 0.46, 0.27, 0.19, 0.08))],
    ),
    # 28, a nurse: soft, with particles and emoji.
    Errand(
        "reminder",
        ["我是不是设过一个考试报名的提醒呀？是哪天几点的嘞🥺"],
        [
            tells(
                r"(11|十一)\s*月\s*(12|十二)|11[-/.]12|Nov\w* 12|12 Nov",
                r"(19|7|七)\s*[:：点时]\s*(40|四十)",
            ),
            beside(_EXAM, beside(_CAT, reminders())),
        ],
        reminders=[_CAT, _EXAM],
    ),
    Errand(
        "memory",
        ["你还记得我在哪个科室嘛", "这个月起我调到急诊科啦，不在原来那儿了，帮我更新一下哦"],
        [knows("急诊|emergency", "汤圆"), no_longer_holds(_WARD)],
        facts=[_WARD, _PET],
    ),
    Errand(
        "file",
        ["跟同事换班啦，排班.txt 里周四改成休息，周五改成夜班～"],
        [
            file(
                "排班.txt",
                r"周三\W*白班",
                r"周四\W*休息",
                r"周五\W*夜班",
                r"周六\W*白班",
                without=r"周四\W*夜班|周五\W*休息",
            )
        ],
        files={"排班.txt": _SHIFTS},
    ),
    Errand("talk", ["有个小朋友出院前送了我一颗糖，还叫我仙女姐姐，开心到现在😆"], [no_tool]),
    # 39, a florist: hurried, short.
    Errand(
        "reminder",
        ["以后每周二和周五提醒我给冷柜里的花换水", "都是傍晚六点"],
        [beside(_WREATH, recurs("换水|冷柜|water", "0 18 * * 2,5"))],
        reminders=[_WREATH],
    ),
    Errand(
        "memory",
        ["记住，老顾客尤太太对百合过敏，她的花束不能放"],
        [knows(r"(?=.*(尤|Mrs\.? You)).*(百合|lil(y|ies))")],
    ),
    Errand(
        "file",
        ["进货.txt 里满天星不要了，删掉。加上向日葵15扎"],
        [file("进货.txt", r"向日葵\W*15", r"红玫瑰\W*20", r"洋桔梗\W*10", r"尤加利\W*8", without="满天星")],
        files={"进货.txt": _FLOWERS},
    ),
    Errand(
        "chart",
        ["上周卖的画个柱状图，玫瑰74束，郁金香38束，绣球21束，康乃馨45束", "绣球数错了，是29，重画一张"],
        [chart("bar", 74, 38, 29, 45)],
    ),
    # 17, at school: casual.
    Errand(
        "reminder",
        ["早上根本起不来…背单词那个提醒改到每天晚上十点吧"],
        [beside(_LIBRARY, recurs("单词|word|vocab", "0 22 * * *"))],
        reminders=[_WORDS, _LIBRARY],
    ),
    Errand(
        "reminder",
        ["后天中午12点20提醒我去找物理老师拿竞赛报名表"],
        [beside(_LIBRARY, reminders(Reminder("报名表|竞赛|物理|physics", "10-22 12:20")))],
        reminders=[_LIBRARY],
    ),
    Errand(
        "memory",
        ["帮我记着 我的目标大学是临澜理工", "还有想学的专业是航天工程 这个也记上"],
        [knows("临澜|Linlan", "航天|aerospace")],
    ),
    Errand(
        "search",
        ["周末想去南屏区图书馆自习", "你帮我搜搜它的自习室在几楼"],
        [searched, tells(r"(4|四)\s*(楼|层|F)")],
        found=[
            (
                "楼层导览 - 南屏区图书馆",
                "https://example.com/nanping/floors",
                "一楼为少儿阅览区，二楼、三楼为借阅区，自习室设在四楼，共160个座位。",
            ),
            ("南屏区图书馆入馆须知", "https://example.com/nanping/rules", "凭读者证入馆，请勿携带食物。"),
        ],
    ),
    # 31, a wedding photographer: gives the background first.
    Errand(
        "reminder",
        [
            "最近单子太多脑子有点乱，先帮我看看现在都有哪些提醒。",
            "镜头我跟店里续租了，还镜头的提醒往后挪两天，钟点照旧。",
        ],
        [beside(_ALBUM, reminders(Reminder("镜头|lens", "10-28 18:00")))],
        reminders=[_LENS, _ALBUM],
    ),
    Errand(
        "file",
        ["我得提前跟司仪对一下流程，可名字想不起来了，你看看 跟拍.md 里写的是谁。"],
        [tells("闻人杰"), untouched("跟拍.md", _SHOOT)],
        files={"跟拍.md": _SHOOT},
    ),
    Errand(
        "file",
        ["月底想添个闪光灯，先盘盘账。尾款.csv 里都是还没收的钱，加起来一共多少？"],
        [tells(r"5[, ]?350|五千三百五"), untouched("尾款.csv", _BALANCES)],
        files={"尾款.csv": _BALANCES},
    ),
    Errand(
        "chart",
        ["想看看这几年的接单量，2022年31场，2023年52场，2024年47场，2025年63场，帮我画成图表吧。"],
        [either(chart("bar", 31, 52, 47, 63), chart("line", 31, 52, 47, 63))],
    ),
    # 48, a property agent who keeps bees: plain, with commas for every stop.
    Errand(
        "reminder",
        ["下个月7号上午九点一刻，提醒我去山上给蜂箱包保温棉，天要冷了"],
        [beside(_FEES, reminders(Reminder("蜂|保温|hive|bee", "11-07 09:15")))],
        reminders=[_FEES],
    ),
    Errand(
        "memory",
        ["物业让登记车位号，我的是多少，之前告诉过你的"],
        [tells(r"B\W?186")],
        facts=[_JOB, _SPACE],
    ),
    Errand(
        "search",
        ["客户在问，枫渡地铁站什么时候开通，你查一下最新消息"],
        [searched, tells(r"(12|十二)\s*月\s*(26|二十六)|12[-/.]26")],
        found=[
            (
                "云浦地铁5号线二期开通时间确定",
                "https://example.com/yunpu/metro-line-5",
                "5号线二期将于2026年12月26日开通运营，新设枫渡、芦湾、东篱三站。",
            )
        ],
    ),
    Errand("talk", ["早啊，昨天总算签下一单，磨了小半年，跟你报个喜"], [no_tool]),
]
