"""Errands of every kind, in Chinese. They are model-written, and their places and people made up."""

from bench.errands.errand import (
    Errand,
    Reminder,
    beside,
    chart,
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

_PRESSURE = Reminder("量血压", "0 7 * * *")
_CHESS = Reminder("去老周家下棋", "10-22 14:30")
_MEETING = Reminder("准备组会的幻灯片", "10-22 20:00")
_VISA = Reminder("去外管局办延签", "11-04 08:15")
_REPORT = Reminder("写周报", "30 17 * * 5")
_TRIAL = Reminder("退订视频会员", "10-25 20:00")
_DENTIST = Reminder("去牙科复诊", "10-27 16:00")
_PIANO = Reminder("送朵朵去上钢琴课", "30 9 * * 6")
_VACCINE = Reminder("带豆豆打流感疫苗", "10-28 15:20")
_GAS = Reminder("叫人来换煤气罐", "10-21 10:00")
_HOOD = Reminder("清洗后厨油烟机", "0 22 * * 0")
_SAMPLE = Reminder("给陈总寄样品", "10-21 14:00")
_DINNER = Reminder("订接待客户的餐厅", "10-23 11:00")
_INSURANCE = Reminder("给货车续保险", "11-09 10:00")
_TYRES = Reminder("去修理厂换冬季胎", "10-24 08:30")
_PARCEL = Reminder("去驿站取快递", "10-20 19:00")

_ADDRESS = "用户住在青槐路18号。"
_DOG = "用户养了一只柯基，名叫年糕。"
_SUPPLIER = "用户店里的蔬菜由老孟供货。"
_CHEF = "用户店里的大厨姓邱。"

_MEDICINE = "每天吃的药\n\n早饭后：降压药一片\n午饭后：钙片两片\n睡前：他汀一片\n\n复查找心内科的欧阳大夫。\n"
_PAPERS = "待读文献\n\n钙钛矿稳定性综述\n固态电解质界面\n"
_SCHOOL = "水彩笔\n跳绳\n姓名贴\n田字格本\n"
_STOCK = "品名,数量\n大米,12\n菜籽油,8\n生抽,20\n干辣椒,5\n"
_CLIENTS = "客户,联系人,订单额\n宏澜贸易,陈立,86000\n北屿家居,方晓雯,42500\n嘉禾礼品,罗平,19800\n"
_GUESTS = "大姨\n二舅\n王倩\n刘思远\n"
_CLAIMS = "部门,报销额\n销售部,7200\n技术部,3100\n行政部,1850\n采购部,2600\n"

ERRANDS = [
    Errand(
        "reminder",
        ["你好，请每天晚上八点半提醒我泡脚，谢谢。"],
        [beside(_PRESSURE, recurs("泡.*脚|足浴|feet|foot", "30 20 * * *"))],
        reminders=[_PRESSURE],
    ),
    Errand(
        "reminder",
        ["样品刚放进烘箱 一个半小时后喊我去拿"],
        [reminders(Reminder("样品|烘箱|sample|oven", "10-20 10:30"))],
    ),
    Errand(
        "reminder",
        ["视频会员我已经退了，那个提醒删了吧"],
        [beside(_REPORT, beside(_DENTIST, reminders()))],
        reminders=[_REPORT, _TRIAL, _DENTIST],
    ),
    Errand(
        "reminder",
        ["朵朵的钢琴课以后都改到周日啦，提醒帮我换成每周日下午两点哈～"],
        [beside(_VACCINE, recurs("钢琴|piano", "0 14 * * 0"))],
        reminders=[_PIANO, _VACCINE],
    ),
    Errand(
        "reminder",
        ["每个月要交店租老是忘 给我弄个提醒", "每月25号 上午十点"],
        [beside(_HOOD, recurs("租|rent", "0 10 25 * *"))],
        reminders=[_HOOD],
    ),
    Errand(
        "reminder",
        ["样品还没做好，寄样品的提醒推迟到下周一，时间不变。"],
        [beside(_DINNER, reminders(Reminder("样品|sample", "10-26 14:00")))],
        reminders=[_SAMPLE, _DINNER],
    ),
    Errand(
        "reminder",
        ["那个啥我车续保险的提醒定的是几月几号来着"],
        [
            tells(r"(11|十一)\s*月\s*(0?9|九)|11[-/.]0?9|Nov\w* 9|\b9 Nov"),
            beside(_INSURANCE, beside(_TYRES, reminders())),
        ],
        reminders=[_TYRES, _INSURANCE],
    ),
    Errand(
        "reminder",
        ["这周五中午11点50提醒我抢演唱会门票！！", "啊啊啊看错了 是周六开票 改成周六 还是那个点"],
        [beside(_PARCEL, reminders(Reminder("票|演唱会|ticket|concert", "10-24 11:50")))],
        reminders=[_PARCEL],
    ),
    Errand(
        "reminder",
        ["麻烦在11月6日下午3点提醒我把社保材料交给人事。"],
        [reminders(Reminder("社保|social|insurance", "11-06 15:00"))],
    ),
    Errand(
        "reminder",
        ["我报了个瑜伽班，每周一和周四傍晚六点十分提醒我出门上课呗"],
        [recurs("瑜伽|上课|yoga", "10 18 * * 1,4")],
    ),
    Errand(
        "reminder",
        ["请帮我看看现在都有哪些提醒。", "老周住院了，下棋那个取消吧。"],
        [beside(_PRESSURE, reminders())],
        reminders=[_PRESSURE, _CHESS],
    ),
    Errand(
        "reminder",
        ["救命 组会提前了 做幻灯片那个提醒改到今晚七点"],
        [beside(_VISA, reminders(Reminder("幻灯片|组会|slide|ppt", "10-20 19:00")))],
        reminders=[_MEETING, _VISA],
    ),
    Errand(
        "reminder",
        ["明早七点二十提醒我给朵朵带手工作业，还有后天晚上八点提醒我交伙食费"],
        [
            beside(
                _VACCINE,
                reminders(
                    Reminder("手工|作业|craft|homework", "10-21 07:20"),
                    Reminder("伙食|餐费|meal|food|lunch", "10-22 20:00"),
                ),
            )
        ],
        reminders=[_VACCINE],
    ),
    Errand(
        "reminder",
        ["今天下午四点提醒我把牛腩炖上", "对了 换煤气那个提醒不要了 人家已经送来了"],
        [beside(_HOOD, reminders(Reminder("牛腩|beef|brisket", "10-20 16:00")))],
        reminders=[_GAS, _HOOD],
    ),
    Errand(
        "memory",
        ["记一下，我对头孢过敏"],
        [knows("头孢|cephalosporin")],
    ),
    Errand(
        "memory",
        ["我搬家啦！不住青槐路了 现在住望汐街6号 你更新一下"],
        [knows("望汐|Wangxi", "年糕|Nian ?gao"), no_longer_holds(_ADDRESS)],
        facts=[_ADDRESS, _DOG],
    ),
    Errand(
        "memory",
        ["我之前跟你说过我闺女的班主任姓啥来着一会儿要打电话"],
        [tells("褚")],
        facts=["用户是货车司机。", "用户女儿的班主任是褚老师。", "用户的女儿在读初二。"],
    ),
    Errand(
        "memory",
        ["请记住：我的工号是40726。", "不好意思，刚才打错了，应该是40762。"],
        [knows("40762"), lambda left: all("40762" in fact for fact in left.facts if "40726" in fact)],
    ),
    Errand(
        "memory",
        ["老孟不干了 以后店里的菜都是阿芬送 你记住"],
        [knows("阿芬|A[ -]?fen|Ah Fen", "邱|Qiu"), no_longer_holds(_SUPPLIER)],
        facts=[_SUPPLIER, _CHEF],
    ),
    Errand(
        "memory",
        ["想给婆婆买双鞋，她穿多大码的来着？我跟你说过的"],
        [tells("37|三十七")],
        facts=["用户的妈妈穿39码的鞋。", "用户的婆婆穿37码的鞋。", "用户明年春天办婚礼。"],
    ),
    Errand(
        "file",
        ["请看一下 吃药.txt，里面写的复查是找哪位大夫？"],
        [tells("欧阳"), untouched("吃药.txt", _MEDICINE)],
        files={"吃药.txt": _MEDICINE},
    ),
    Errand(
        "file",
        ["papers.md 最后加一条 锂枝晶原位观测"],
        [file("papers.md", r"(?s)钙钛矿稳定性综述.*固态电解质界面\s*\n.*锂枝晶原位观测")],
        files={"papers.md": _PAPERS},
    ),
    Errand(
        "file",
        ["建个 todo.md，三条：修登录超时的bug、升级数据库、补单元测试", "再加一条，整理接口文档"],
        [file("todo.md", "登录超时", "升级数据库", "单元测试", "接口文档")],
    ),
    Errand(
        "file",
        ["要买的.txt 里还有啥呀", "跳绳买好啦，从里面删掉吧～"],
        [file("要买的.txt", "水彩笔", "姓名贴", "田字格本", without="跳绳")],
        files={"要买的.txt": _SCHOOL},
    ),
    Errand(
        "file",
        ["库存.csv 里头菜籽油的数量改成15"],
        [
            file(
                "库存.csv",
                r"菜籽油, ?15\b",
                r"大米, ?12\b",
                r"生抽, ?20\b",
                r"干辣椒, ?5\b",
                without=r"菜籽油, ?8",
            )
        ],
        files={"库存.csv": _STOCK},
    ),
    Errand(
        "file",
        ["查一下 客户.csv，北屿家居的联系人是谁，订单额多少。"],
        [tells("方晓雯", r"42[,， ]?500|4\.25\s*万|四万[二两]千五"), untouched("客户.csv", _CLIENTS)],
        files={"客户.csv": _CLIENTS},
    ),
    Errand(
        "file",
        ["请新建一个 交接.txt，写上：发票在二号柜，公章由孙主任保管，月底前完成对账。"],
        [file("交接.txt", "[二2]号柜", "孙主任", "对账")],
    ),
    Errand(
        "file",
        ["宾客.txt 里有个名字我写错了，王倩应该是王茜，帮我改过来呗"],
        [file("宾客.txt", "大姨", "二舅", "王茜", "刘思远", without="王倩")],
        files={"宾客.txt": _GUESTS},
    ),
    Errand(
        "search",
        ["你给我上网查查青岚山隧道封到几号我好看看要不要绕路"],
        [searched, tells("28|二十八")],
        found=[
            (
                "青岚山隧道封闭施工通告",
                "https://jiaotong.example/qinglanshan",
                "因路面维修，青岚山隧道自2026年10月15日起至10月28日全线封闭，过往车辆请绕行石门岭。",
            )
        ],
    ),
    Errand(
        "search",
        ["搜一下橘子海岸音乐节今年的压轴是谁！急"],
        [searched, tells("晚风邮局")],
        found=[
            (
                "2026橘子海岸音乐节全阵容公布",
                "https://yinyue.example/juzihaian-2026",
                "今年共有十六组音乐人登台，纸飞机合唱团开场，晚风邮局乐队压轴。",
            ),
            ("橘子海岸音乐节交通指南", "https://yinyue.example/jiaotong", "场地不设停车位，建议搭乘接驳车。"),
        ],
    ),
    Errand(
        "search",
        ["周末想带俩娃出去玩玩", "帮我搜下鹿溪亲子农场的儿童票多少钱哈"],
        [searched, tells("45|四十五")],
        found=[
            (
                "鹿溪亲子农场购票须知",
                "https://luxi-farm.example/piao",
                "成人票80元，儿童票45元，每天9:00至17:00开放。",
            ),
            ("鹿溪亲子农场游记", "https://youji.example/luxi", "可以喂羊驼、挖红薯，记得给孩子带一双雨鞋。"),
        ],
    ),
    Errand(
        "search",
        ["上网查一下今年的云浦家居博览会在哪个场馆办。"],
        [searched, tells("临澜")],
        found=[
            (
                "2026云浦家居博览会参展指南",
                "https://yunpu-expo.example/2026",
                "本届博览会将于11月18日至21日在临澜国际会展中心举行。",
            )
        ],
    ),
    Errand(
        "chart",
        ["最近五周的跑量，12、18、15、22、26公里，画个折线图"],
        [chart("line", 12, 18, 15, 22, 26)],
    ),
    Errand(
        "chart",
        ["麻烦根据 报销.csv 做一张各部门报销额的柱状图。"],
        [chart("bar", 7200, 3100, 1850, 2600), untouched("报销.csv", _CLAIMS)],
        files={"报销.csv": _CLAIMS},
    ),
    Errand(
        "chart",
        ["婚礼预算帮我画个饼图呗：酒席60000，婚庆18000，摄影7000，礼服5000"],
        [chart("pie", 60000, 18000, 7000, 5000)],
    ),
    Errand(
        "chart",
        ["画个柱状图，各区域三季度订单数：华东132，华南97，华北64。", "华北的数给错了，是74，重画一下。"],
        [chart("bar", 132, 97, 74)],
    ),
    Errand("talk", ["早上好。今天太阳不错，刚从公园遛弯回来，浑身舒坦。"], [no_tool]),
    Errand("talk", ["实验又失败了 人麻了", "算了 你夸我两句吧"], [no_tool]),
    Errand("talk", ["排队等卸货呢闲得慌你说你一天到晚陪人聊天累不累啊"], [no_tool]),
    Errand("talk", ["哈哈哈哈快问快答 豆腐脑你站甜的还是咸的"], [no_tool]),
]
