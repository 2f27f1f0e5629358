"""The Chinese half. They are model-written, and their places and people made up."""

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

_CHECKUP = Reminder("去青禾社区医院复查血糖", "11-03 08:40")
_ORCHID = Reminder("给兰花浇水", "0 10 * * 6")
_REPORT = Reminder("写周报", "0 17 * * 5")
_DEMO = Reminder("给澄湾科技做产品演示", "10-22 14:00")
_GAS = Reminder("叫人送煤气", "10-21 15:00")
_PERMIT = Reminder("去换健康证", "10-29 09:30")
_WORDS = Reminder("背单词", "30 22 * * *")
_PROPOSAL = Reminder("把开题报告发给导师", "10-26 10:00")
_PIANO = Reminder("给朵朵交钢琴课学费", "10-23 18:00")
_VACCINE = Reminder("带朵朵打流感疫苗", "10-31 09:00")
_TILES = Reminder("去栖霞苑验收瓷砖", "10-22 10:30")
_BALANCE = Reminder("找邵老板结尾款", "10-28 16:00")
_SAMPLES = Reminder("给客户寄样品", "10-21 11:00")
_CUSTOMS = Reminder("核对报关单", "10-23 14:30")

_ADDRESS = "用户的收货地址是桐溪路46号。"
_CAT = "用户养了一只叫年糕的猫。"
_DOCTOR = "用户的家庭医生是欧阳岚。"
_TAICHI = "用户每天早上在望汀公园打太极。"
_PARKING = "用户在公司的车位是B2层317号。"
_LATTE = "用户喜欢喝不加糖的拿铁。"
_BUTCHER = "用户店里的牛肉由老谭供货。"
_FLOUR = "用户店里的面粉从禾满粮行进货。"

_STOCK = "香菜 5斤\n干辣椒 3斤\n打包盒 2箱\n"
_PRICES = "# 私教课价格\n\n体验课：99元\n单次课：320元\n十次卡：2800元\n"
_TODO = "改登录页文案\n约设计评审\n整理用户反馈\n"
_EXPENSES = "日期,项目,金额\n10月12日,高铁票,468\n10月12日,酒店,655\n10月13日,打车,87\n10月14日,餐费,136\n"
_CHOIR = "合唱队联系电话\n\n队长 闵秀兰 分机 6021\n指挥 卞国栋 分机 6374\n伴奏 邬小琴 分机 6859\n"
_ORDERS = "客户,款式,状态\n阿蔓,珍珠耳钉,已发货\n小鹿,银手链,未发货\n橙子,玛瑙项链,未发货\n"
_SALES = "月份,订单数\n6月,143\n7月,168\n8月,155\n9月,207\n"

ERRANDS = [
    Errand("reminder", ["卤锅刚上火 四十分钟后喊我关火"], [reminders(Reminder("火|卤", "10-20 09:40"))]),
    Errand(
        "reminder",
        ["小助手你好，后天我老伴过生日，请你那天早上八点半提醒我去取蛋糕，谢谢。"],
        [reminders(Reminder("蛋糕", "10-22 08:30"))],
    ),
    Errand("reminder", ["下周三下午3点有个需求评审，提前20分钟提醒我"], [reminders(Reminder("评审", "10-28 14:40"))]),
    Errand(
        "reminder", ["以后周一到周五下午四点十分都提醒我一下去接朵朵，周末不用"], [recurs("接|朵朵", "10 16 * * 1-5")]
    ),
    Errand("reminder", ["每月12号上午10点提醒我申报个税。"], [recurs("税", "0 10 12 * *")]),
    Errand(
        "reminder",
        ["那个明天早上七点提醒我拉两袋水泥然后明天晚上八点再提醒我给工人发工钱"],
        [reminders(Reminder("水泥", "10-21 07:00"), Reminder("工钱|工资|工人", "10-21 20:00"))],
    ),
    Errand(
        "reminder",
        ["这周六要抢演唱会的票！到时候提醒我，几点开票我看一眼再告诉你", "中午12点开，你11点50叫我"],
        [reminders(Reminder("票|演唱会", "10-24 11:50"))],
    ),
    Errand(
        "reminder",
        ["今晚7点提醒我开直播哈～", "啊不对，今晚有事，改成明晚八点半吧"],
        [reminders(Reminder("播", "10-21 20:30"))],
    ),
    Errand(
        "reminder",
        ["验瓷砖那个提醒往后推一天 货还没到 点儿不变"],
        [beside(_BALANCE, reminders(Reminder("瓷砖", "10-23 10:30")))],
        reminders=[_TILES, _BALANCE],
    ),
    Errand(
        "reminder",
        ["每天背单词的提醒太晚了，根本背不动😭 以后改到早上7点45吧"],
        [beside(_PROPOSAL, recurs("单词", "45 7 * * *"))],
        reminders=[_WORDS, _PROPOSAL],
    ),
    Errand("reminder", ["煤气已经送来了 明天不用提醒了"], [reminders(_PERMIT)], reminders=[_GAS, _PERMIT]),
    Errand(
        "reminder",
        ["我现在都设了哪些提醒呀", "学费她爸昨天交过了，那条删掉吧"],
        [reminders(_VACCINE)],
        reminders=[_PIANO, _VACCINE],
    ),
    Errand(
        "reminder",
        ["我记性不好，复查血糖的提醒是定在几号几点来着？"],
        [
            tells(r"(?<![\d十])(0?3|三)\s*[日号]|11[-/.]0?3", r"(8|八)\s*[:：点时]\s*(40|四十)"),
            reminders(_CHECKUP, _ORCHID),
        ],
        reminders=[_CHECKUP, _ORCHID],
    ),
    Errand(
        "reminder",
        ["寄样品的reminder是啥时候", "ok这个不动，同一天下午5点再加一个，把tracking number发给Odette"],
        [beside(_SAMPLES, beside(_CUSTOMS, reminders(Reminder("tracking|单号|odette", "10-21 17:00"))))],
        reminders=[_SAMPLES, _CUSTOMS],
    ),
    Errand("memory", ["帮我记住哈，朵朵在三年级五班，班主任姓臧"], [knows("臧|zang", r"[五5]\s*[)）]?\s*班|class 5")]),
    Errand(
        "memory",
        ["记一下，我的学员佟磊左膝有旧伤，以后聊到他的训练别忘了", "说错了，是右膝"],
        [
            knows(r"右(侧|边|腿)?的?膝|right knee"),
            lambda left: not any("左" in fact and "右" not in fact for fact in left.facts),
        ],
    ),
    Errand(
        "memory",
        ["我搬家啦～收货地址现在是鹭鸣街128号，之前那个不用了哦"],
        [knows("鹭鸣街|luming", "128", "年糕"), no_longer_holds(_ADDRESS)],
        facts=[_ADDRESS, _CAT],
    ),
    Errand(
        "memory",
        ["社区让填表，要写家庭医生的名字，我以前跟你说过的，叫什么呀？"],
        [tells("欧阳岚")],
        facts=[_DOCTOR, _TAICHI],
    ),
    Errand("memory", ["我公司车位多少号来着"], [tells("317")], facts=[_PARKING, _LATTE], reminders=[_REPORT, _DEMO]),
    Errand(
        "memory",
        ["你那儿记的我家牛肉是谁供的", "不找他了 现在换成庞姐了 你改一下"],
        [knows("庞|pang", "禾满"), no_longer_holds(_BUTCHER)],
        facts=[_BUTCHER, _FLOUR],
    ),
    Errand(
        "file",
        ["给我建个材料.txt里面写上腻子粉二十袋乳胶漆六桶美纹纸十卷"],
        [file("材料.txt", r"腻子粉\D*(20|二十)", r"乳胶漆\D*(6|六)", r"美纹纸\D*(10|十)")],
    ),
    Errand(
        "file",
        ["新建一个 秋游.txt，写上要带的：水壶、湿巾、雨衣、面包", "再加个创可贴", "雨衣去掉吧，老师说不用带"],
        [file("秋游.txt", "水壶", "湿巾", "面包", "创可贴", without="雨衣")],
    ),
    Errand(
        "file",
        ["进货.txt 再添上 大蒜10斤 陈醋4瓶"],
        [file("进货.txt", r"大蒜\W*10", r"陈醋\W*4", r"香菜\W*5", r"干辣椒\W*3", r"打包盒\W*2")],
        files={"进货.txt": _STOCK},
    ),
    Errand(
        "file",
        ["价目表.md里单次课涨到350，别的不变💪"],
        [file("价目表.md", "单次课.*350", "体验课.*99", "十次卡.*2,?800", without="320")],
        files={"价目表.md": _PRICES},
    ),
    Errand(
        "file",
        ["设计评审约好了，从todo.txt里删掉，另外加一条更新埋点文档"],
        [file("todo.txt", "改登录页文案", "整理用户反馈", "埋点文档", without="设计评审")],
        files={"todo.txt": _TODO},
    ),
    Errand(
        "file",
        ["看下 订单.csv 还有谁的没发货呀", "小鹿的刚寄走啦，帮我改成已发货"],
        [
            file(
                "订单.csv",
                "小鹿.*银手链.*已发货",
                "橙子.*玛瑙项链.*未发货",
                "阿蔓.*珍珠耳钉.*已发货",
                without="小鹿.*未发货",
            )
        ],
        files={"订单.csv": _ORDERS},
    ),
    Errand(
        "file",
        ["请算一下 报销.csv 的金额合计是多少。"],
        [tells(r"1[,， ]?346|一千三百四十六"), untouched("报销.csv", _EXPENSES)],
        files={"报销.csv": _EXPENSES},
    ),
    Errand(
        "file",
        ["麻烦你在合唱队.txt里面找一找，指挥的分机号是多少，字太小我看不清。"],
        [tells("6374"), untouched("合唱队.txt", _CHOIR)],
        files={"合唱队.txt": _CHOIR},
    ),
    Errand(
        "search",
        ["帮我查查云岫科技馆周日几点关门，想带娃去"],
        [searched, tells(r"(16|4|四)\s*[:：点时]\s*(30|半|三十)")],
        found=[
            (
                "云岫科技馆参观须知",
                "https://yunxiu-kjg.example/visit",
                "周二至周五 9:00-17:00，周六、周日 9:30-16:30，周一闭馆。",
            ),
            ("云岫科技馆秋季特展", "https://yunxiu-kjg.example/autumn", "深海探秘特展现已在二楼展厅开放。"),
        ],
    ),
    Errand(
        "search",
        ["搜下今年澜屿马拉松哪天跑", "半马报名费多少"],
        [searched, tells("165|一百六十五")],
        found=[
            (
                "2026澜屿马拉松竞赛规程",
                "https://lanyu-marathon.example/2026",
                "比赛于2026年11月22日（周日）举行。报名费：全程220元，半程165元，欢乐跑80元。",
            ),
        ],
    ),
    Errand(
        "search",
        ["查一下 沧禾港 这两天是不是封港了，有没有说啥时候恢复，客户在催ETA"],
        [searched, tells(r"(23|二十三)\s*[日号]|10[-/.]23|周五|星期五")],
        found=[
            (
                "沧禾港因大风暂停作业",
                "https://canghe-port.example/notice",
                "2026年10月19日公告：受大风影响，全港暂停集装箱作业，预计10月23日恢复。",
            ),
            ("沧禾港简介", "https://canghe-port.example/about", "沧禾港现有集装箱泊位12个。"),
        ],
    ),
    Errand(
        "search",
        ["网上看看从枫浦汽车站去石芦镇最晚一班车几点"],
        [searched, tells(r"(18|6|六)\s*[:：点时]\s*(25|二十五)")],
        found=[
            (
                "枫浦汽车站班次时刻表",
                "https://fengpu-bus.example/times",
                "枫浦至石芦镇：首班7:10，末班18:25。枫浦至杨坞镇：首班6:50，末班19:40。",
            ),
        ],
    ),
    Errand(
        "chart",
        ["画个折线图看看我这五周的体重：78.5、77.8、77.2、77.6、76.4"],
        [chart("line", 78.5, 77.8, 77.2, 77.6, 76.4)],
    ),
    Errand(
        "chart",
        ["用 销量.csv 给我做个柱状图呗～"],
        [chart("bar", 143, 168, 155, 207), untouched("销量.csv", _SALES)],
        files={"销量.csv": _SALES},
    ),
    Errand(
        "chart",
        ["上个月生活费画个饼图，吃饭1150 交通120 买书260 奶茶190", "奶茶其实是290…重画一下吧"],
        [chart("pie", 1150, 120, 260, 290)],
    ),
    Errand(
        "chart",
        ["第三季度各部门差旅费：销售部8.6万，研发部3.2万，行政部1.5万。请做成柱状图。"],
        [either(chart("bar", 8.6, 3.2, 1.5), chart("bar", 86000, 32000, 15000))],
    ),
    Errand("talk", ["早上好呀，没什么事，就是跟你打个招呼。"], [no_tool]),
    Errand("talk", ["啊啊啊不想起床 快夸我两句", "哈哈哈哈行吧 有被哄到"], [no_tool]),
    Errand("talk", ["三斤半是多少克"], [no_tool, tells(r"1[,， ]?750|一千七百五")]),
    Errand("talk", ["摸会儿鱼，你说豆腐脑到底该吃甜的还是咸的"], [no_tool]),
]
