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

_TAICHI = Reminder("去公园打太极", "30 6 * * *")
_GAS = Reminder("交燃气费", "10-28 10:00")
_THESIS = Reminder("把开题报告发给导师", "10-26 09:00")
_CONTRACT = Reminder("找法务盖合同章", "10-23 10:30")
_REPORT = Reminder("写周报", "30 17 * * 5")
_RENT = Reminder("交店面租金", "0 10 5 * *")
_GRAPEFRUIT = Reminder("去批发市场拉柚子", "10-22 05:30")
_DRAWING = Reminder("送朵朵去画画课", "0 9 * * 6")
_VACCINE = Reminder("带朵朵打流感疫苗", "11-04 14:30")
_BATTERY = Reminder("去换电动车电瓶", "10-24 16:00")
_INSURANCE = Reminder("续意外险", "11-12 12:00")
_WORDS = Reminder("背单词", "0 22 * * *")
_INVOICES = Reminder("核对进项发票", "10-21 10:00")
_BANK = Reminder("去银行拿回单", "10-21 14:30")
_STOCK = Reminder("仓库盘点", "10-30 09:30")
_TILES = Reminder("催瓷砖送货", "10-23 08:00")

_HOME = "用户住在槐荫里小区。"
_RABBIT = "用户养了一只兔子，叫汤圆。"
_TEACHER = "用户的女儿朵朵的班主任是蒲老师。"
_MANGO = "用户的女儿朵朵对芒果过敏。"
_DOCTOR = "用户看膝盖一直找的是骨科的邝大夫。"
_OPERA = "用户喜欢听越剧。"
_TEA = "用户的客户岑总爱喝凤凰单丛。"
_FISHING = "用户的客户郦经理喜欢钓鱼。"

_ORDER = "苹果 10箱\n香蕉 6箱\n砂糖橘 8箱\n"
_PACKING = "身份证\n充电宝\n雨伞\n名片\n转换插头\n"
_CLAIMS = "姓名,项目,金额\n庞晓,打车,86\n裘安,住宿,420\n庞晓,餐费,135\n闵佳,快递,32\n"
_QUOTE = "项目,价格\n拆墙,1800\n水电改造,6500\n贴砖,7200\n刷墙,3900\n"
_SHIFTS = "本周夜班\n\n周一 阮小青\n周二 佟雪\n周三 卓玲\n周四 谷雨薇\n周五 柯楠\n"
_BOOKS = "# 想读\n\n- 乡土中国\n- 置身事内\n"
_DELIVERIES = "日期,单数\n周一,42\n周二,38\n周三,51\n周四,47\n周五,63\n"

ERRANDS = [
    Errand(
        "reminder",
        ["你好，后天上午九点半请提醒我去社区领老年卡，谢谢。"],
        [beside(_TAICHI, reminders(Reminder("老年卡", "10-22 09:30")))],
        reminders=[_TAICHI],
    ),
    Errand("reminder", ["锅里炖着排骨 50分钟后叫我关火"], [reminders(Reminder("关火|排骨", "10-20 09:50"))]),
    Errand(
        "reminder",
        ["提醒我抢回家的火车票！！", "这周五中午12点55"],
        [beside(_THESIS, reminders(Reminder("票", "10-23 12:55")))],
        reminders=[_THESIS],
    ),
    Errand(
        "reminder",
        ["明天上午11点提醒我订会议室，下午4点再提醒我给郦经理回电话"],
        [beside(_CONTRACT, reminders(Reminder("会议室", "10-21 11:00"), Reminder("郦经理|电话", "10-21 16:00")))],
        reminders=[_CONTRACT],
    ),
    Errand(
        "reminder",
        ["下周三晚上七点提醒我给婆婆打视频哈", "哎呀不对，那天我上夜班，改成下周四吧，还是七点"],
        [reminders(Reminder("婆婆|视频", "10-29 19:00"))],
    ),
    Errand(
        "reminder",
        ["老是忘打卡😭 以后周一到周五每天早上8点55提醒我一下"],
        [beside(_REPORT, recurs("打卡", "55 8 * * 1-5"))],
        reminders=[_REPORT],
    ),
    Errand(
        "reminder",
        ["请设置一个提醒：每月12号上午10点，申报个税。"],
        [beside(_STOCK, recurs("税", "0 10 12 * *"))],
        reminders=[_STOCK],
    ),
    Errand("reminder", ["每周二和周五晚上八点半提醒我给鱼缸换水呀～"], [recurs("鱼缸|换水", "30 20 * * 2,5")]),
    Errand(
        "reminder",
        ["柚子晚一天到货 那个提醒也往后推一天 时间不变"],
        [beside(_RENT, reminders(Reminder("柚子", "10-23 05:30")))],
        reminders=[_GRAPEFRUIT, _RENT],
    ),
    Errand(
        "reminder",
        ["朵朵的画画课以后都调到周日了，提醒帮我改成每周日下午两点"],
        [beside(_VACCINE, recurs("画", "0 14 * * 0"))],
        reminders=[_DRAWING, _VACCINE],
    ),
    Errand(
        "reminder", ["电瓶昨天换好了 不用提醒了"], [beside(_INSURANCE, reminders())], reminders=[_BATTERY, _INSURANCE]
    ),
    Errand(
        "reminder",
        ["我现在都有啥提醒来着", "背单词那个删了吧 已经考完啦"],
        [beside(_THESIS, reminders())],
        reminders=[_WORDS, _THESIS],
    ),
    Errand(
        "reminder",
        ["帮我看一下明天有哪些提醒。"],
        [tells("发票", "回单"), beside(_INVOICES, beside(_BANK, beside(_STOCK, reminders())))],
        reminders=[_INVOICES, _BANK, _STOCK],
    ),
    Errand(
        "reminder",
        ["我记得让你提醒我交燃气费，定的是几号呀？"],
        [tells("28|二十八"), beside(_GAS, beside(_TAICHI, reminders()))],
        reminders=[_GAS, _TAICHI],
    ),
    Errand("memory", ["记一下 我家净水器滤芯型号是QF-730 每次买都要翻半天"], [knows("QF.?730")]),
    Errand(
        "memory",
        ["跟你说一声，我不吃香菜也不吃羊肉，以后推荐吃的记着点哈"],
        [knows("香菜", "羊肉", "汤圆")],
        facts=[_RABBIT],
    ),
    Errand(
        "memory",
        ["我搬家啦，现在住望汀花园，不在槐荫里了"],
        [knows("望汀花园", "汤圆"), no_longer_holds(_HOME)],
        facts=[_HOME, _RABBIT],
    ),
    Errand(
        "memory",
        ["你那儿记的朵朵班主任是谁", "这学期换了，现在是滕老师，改一下"],
        [knows("滕", "芒果"), no_longer_holds(_TEACHER)],
        facts=[_TEACHER, _MANGO],
    ),
    Errand(
        "memory", ["我要挂号，给我看膝盖的那位大夫姓什么来着？我跟你说过的。"], [tells("邝")], facts=[_DOCTOR, _OPERA]
    ),
    Errand("memory", ["想给岑总带点茶叶，他爱喝哪种来着"], [tells("单[丛枞]")], facts=[_TEA, _FISHING]),
    Errand(
        "file",
        ["进货单.txt 里再加上 猕猴桃5箱 石榴3箱"],
        [file("进货单.txt", r"猕猴桃\W*5", r"石榴\W*3", r"苹果\W*10", r"香蕉\W*6", r"砂糖橘\W*8")],
        files={"进货单.txt": _ORDER},
    ),
    Errand(
        "file",
        ["这次不出国，把出差清单.txt里的转换插头去掉"],
        [file("出差清单.txt", "身份证", "充电宝", "雨伞", "名片", without="转换插头")],
        files={"出差清单.txt": _PACKING},
    ),
    Errand(
        "file",
        ["报销.csv 里庞晓一共报了多少钱？"],
        [tells("221|[二两]百二十一"), untouched("报销.csv", _CLAIMS)],
        files={"报销.csv": _CLAIMS},
    ),
    Errand(
        "file",
        ["跟业主谈好了贴砖按6800算你把报价.csv改一下别的不动"],
        [file("报价.csv", r"贴砖,\s*6800", "拆墙,1800", "水电改造,6500", "刷墙,3900", without=r"贴砖,\s*7200")],
        files={"报价.csv": _QUOTE},
        reminders=[_TILES],
    ),
    Errand(
        "file",
        ["帮我建个秋游.txt，写上要带的：水壶、湿巾、小面包、野餐垫", "对了还有遮阳帽"],
        [file("秋游.txt", "水壶", "湿巾", "小面包", "野餐垫", "遮阳帽")],
    ),
    Errand(
        "file",
        ["看下排班.txt 周四夜班是谁 我想找她换班"],
        [tells("谷雨薇"), untouched("排班.txt", _SHIFTS)],
        files={"排班.txt": _SHIFTS},
    ),
    Errand(
        "file",
        ["刚开完会，帮我存到 纪要.md：登录页先改版；搜索功能延到下个版本；测试由祁远负责"],
        [file("纪要.md", "登录页", "搜索", "祁远")],
    ),
    Errand(
        "file",
        ["书单.md里现在有哪几本", "再加一本《江村经济》"],
        [file("书单.md", "江村经济", "乡土中国", "置身事内")],
        files={"书单.md": _BOOKS},
    ),
    Errand(
        "search",
        ["请帮我查一查，栖澜植物园的菊花展办到几号？"],
        [searched, tells("18|十八")],
        found=[
            (
                "栖澜植物园金秋菊花展开幕",
                "https://qilan.example/news/juhua",
                "本届菊花展于2026年10月16日开幕，展至11月18日，地点在东区草坪。",
            ),
            ("栖澜植物园交通指南", "https://qilan.example/visit", "乘7路公交至植物园南门下车。"),
        ],
    ),
    Errand(
        "search",
        ["搜下云岫市地铁3号线末班车几点"],
        [searched, tells("(22|10|十)[:：点时 ]+(47|四十七)")],
        found=[
            (
                "云岫地铁首末班车时间",
                "https://metro.yunxiu.example/times",
                "3号线双向首班车6:10，末班车22:47。1号线末班车23:15。",
            )
        ],
    ),
    Errand(
        "search",
        ["帮我查个门票价格呗", "鹿汀海洋馆，儿童票"],
        [searched, tells("85|八十五")],
        found=[("鹿汀海洋馆票价", "https://luting.example/tickets", "成人票160元，儿童票85元，65岁以上老人60元。")],
    ),
    Errand(
        "search",
        ["网上查查砚溪建材市场搬哪去了"],
        [searched, tells("榆钱路")],
        found=[
            (
                "砚溪建材市场整体搬迁",
                "https://yanxi.example/notice",
                "市场已于10月8日迁至北郊榆钱路216号，原址停止营业。",
            ),
            ("砚溪建材市场商户名录", "https://yanxi.example/shops", "现有瓷砖、板材、五金商户三百余家。"),
        ],
    ),
    Errand("chart", ["各区三季度签单数画个柱状图：华东58，华南44，华北37，西南21"], [chart("bar", 58, 44, 37, 21)]),
    Errand(
        "chart",
        ["最近四周体重 63.5 63.1 62.4 62.6 公斤，帮我画个折线图看看～"],
        [chart("line", 63.5, 63.1, 62.4, 62.6)],
    ),
    Errand(
        "chart",
        ["跑单.csv 给我弄成柱状图"],
        [chart("bar", 42, 38, 51, 47, 63), untouched("跑单.csv", _DELIVERIES)],
        files={"跑单.csv": _DELIVERIES},
    ),
    Errand(
        "chart",
        ["请把办公室电费做成折线图：6月860元，7月1240元，8月1310元。", "再补上9月，920元。"],
        [chart("line", 860, 1240, 1310, 920)],
    ),
    Errand("talk", ["刚下夜班 累瘫了 还睡不着"], [no_tool]),
    Errand("talk", ["孙子老说“破防了”，这是什么意思？", "原来是这样，明白了，谢谢你。"], [no_tool]),
    Errand("talk", ["同事结婚，帮我想一句祝福语，别太俗"], [no_tool]),
    Errand("talk", ["煮鸡蛋咋样才好剥壳啊"], [no_tool]),
]
