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
    only_fact_about,
    recurs,
    reminders,
    searched,
    tells,
    untouched,
)

_TEETH = Reminder("去口腔医院洗牙", "10-24 09:30")
_PROPERTY = Reminder("交物业费", "10-26 10:00")
_PARENTS = Reminder("参加朵朵的家长会", "10-29 15:20")
_STATION = Reminder("去高铁站接二姨", "10-23 18:00")
_CLAIM = Reminder("把报销单交给财务", "10-22 11:00")
_FILTER = Reminder("等师傅上门换净水器滤芯", "11-02 14:00")
_REPORT = Reminder("写周报", "0 17 * * 5")
_WORDS = Reminder("背单词", "30 21 * * *")
_MORTGAGE = Reminder("还房贷", "0 10 18 * *")

_HOME = "用户住在柳岸花园小区。"
_CAT = "用户养了一只叫汤圆的橘猫。"
_TEACHER = "用户儿子的班主任是邵老师。"
_TEA = "用户的岳父最爱喝雾岭毛尖。"
_BARBER = "用户常找的理发师叫阿隆。"

_SHOPPING = "生抽\n抽纸\n鸡蛋\n垃圾袋\n"
_GIFTS = "姓名,事由,金额\n曹磊,结婚,800\n孟佳,孩子满月,500\n"
_MENU = "周一：番茄炒蛋\n周二：清蒸鲈鱼\n周三：红烧排骨\n周四：麻婆豆腐\n"
_DINNER = "聚餐名单\n\n罗晓峰\n唐雨\n贺子明\n袁莉\n"
_MINUTES = "10月19日例会\n\n新版海报由施敏负责，周五前出初稿。\n客户回访由卢正阳负责。\n下次例会改到三楼会议室。\n"
_PHONES = "物业前台：分机8016\n维修班：分机8352\n门卫室：分机8107\n"
_SALES = "门店,销量\n城东店,326\n城西店,278\n大学城店,451\n老街店,193\n"

ERRANDS = [
    Errand(
        "reminder",
        ["锅里炖着银耳汤，40分钟后叫我关火"],
        [reminders(Reminder("关火|银耳|汤|stove|heat|soup", "10-20 09:40"))],
    ),
    Errand(
        "reminder",
        ["今晚七点半提醒我去驿站拿快递，再不拿要退回去了"],
        [beside(_REPORT, reminders(Reminder("快递|驿站|包裹|parcel|package|deliver", "10-20 19:30")))],
        reminders=[_REPORT],
    ),
    Errand(
        "reminder",
        ["下周三下午两点有个面试，提前半小时提醒我一下"],
        [reminders(Reminder("面试|interview", "10-28 13:30"))],
    ),
    Errand(
        "reminder",
        ["11月6号中午12点演唱会开票，那天11点55提醒我抢票"],
        [beside(_FILTER, reminders(Reminder("票|演唱会|ticket|concert", "11-06 11:55")))],
        reminders=[_FILTER],
    ),
    Errand(
        "reminder",
        ["后天早上八点提醒我带户口本", "还有，那天下午四点提醒我去取眼镜"],
        [
            reminders(
                Reminder("户口|hukou|household", "10-22 08:00"),
                Reminder("眼镜|glasses", "10-22 16:00"),
            )
        ],
    ),
    Errand(
        "reminder",
        ["明天上午十点提醒我给车续保险", "哎不行，上午要开会，改成下午三点吧"],
        [beside(_MORTGAGE, reminders(Reminder("保险|续保|车险|insurance", "10-21 15:00")))],
        reminders=[_MORTGAGE],
    ),
    Errand(
        "reminder",
        ["以后每天晚上十点一刻提醒我滴眼药水"],
        [recurs(r"眼药|滴眼|eye.?drop", "15 22 * * *")],
    ),
    Errand(
        "reminder",
        ["帮我设个提醒，每周二和周四傍晚6点20送孩子去跆拳道"],
        [beside(_PROPERTY, recurs("跆拳道|taekwondo", "20 18 * * 2,4"))],
        reminders=[_PROPERTY],
    ),
    Errand(
        "reminder",
        ["想设个每月给我妈充话费的提醒，我先看下哪天扣费", "就每月3号晚上8点吧"],
        [recurs("话费|充值|phone|top.?up", "0 20 3 * *")],
    ),
    Errand(
        "reminder",
        ["二姨改签了，接她的那个提醒往后推两个小时"],
        [beside(_TEETH, beside(_WORDS, reminders(Reminder("二姨|高铁|aunt|station", "10-23 20:00"))))],
        reminders=[_STATION, _TEETH, _WORDS],
    ),
    Errand(
        "reminder",
        ["我们周报改成周四交了，写周报的提醒以后换到每周四下午4点"],
        [beside(_MORTGAGE, recurs("周报|report", "0 16 * * 4"))],
        reminders=[_REPORT, _MORTGAGE],
    ),
    Errand(
        "reminder",
        ["考完啦，每天背单词那个提醒不用了"],
        [beside(_CLAIM, beside(_REPORT, reminders()))],
        reminders=[_WORDS, _CLAIM, _REPORT],
    ),
    Errand(
        "reminder",
        ["看看我现在都有啥提醒", "物业费已经交过了，那条删了吧"],
        [beside(_TEETH, beside(_FILTER, reminders()))],
        reminders=[_TEETH, _PROPERTY, _FILTER],
    ),
    Errand(
        "reminder",
        ["家长会的提醒我定的是几点来着？"],
        [
            beside(_PARENTS, beside(_CLAIM, reminders())),
            tells(r"(15|3|三|十五)\s*[:：点时]\s*(20|二十)"),
        ],
        reminders=[_CLAIM, _PARENTS],
    ),
    Errand(
        "memory",
        ["记一下，我不吃香菜，以后推荐菜的时候注意点"],
        [knows("香菜|cilantro|coriander")],
    ),
    Errand(
        "memory",
        ["帮我记住我老婆穿37码的鞋", "对了，她生日是4月16号，也记一下"],
        [knows(r"(?<!\d)37(?!\d)|三十七", r"4\s*月\s*16|四月十六|Apr(il|\.)? 16|16(th)? (of )?Apr|4[-/.]16")],
    ),
    Errand(
        "memory",
        ["我搬家了，现在住青枫里，不在柳岸花园了，你记的改一下"],
        [knows("青枫里|Qing ?feng", "汤圆"), no_longer_holds(_HOME)],
        facts=[_HOME, _CAT],
    ),
    Errand(
        "memory",
        ["我儿子班主任姓啥来着", "这学期换人了，现在是翟老师，更新一下"],
        [
            only_fact_about("班主任|teacher", "翟|Zhai"),
            no_longer_holds(_TEACHER),
            knows("阿隆"),
        ],
        facts=[_TEACHER, _BARBER],
    ),
    Errand(
        "memory",
        ["想给岳父带点茶叶，我之前说过他爱喝哪种来着？"],
        [tells("雾岭毛尖"), knows("雾岭毛尖")],
        facts=[_CAT, _TEA, _HOME],
    ),
    Errand(
        "memory",
        ["理发店问我约哪位，我平时找的那个理发师叫什么？"],
        [tells("阿隆"), knows("阿隆")],
        facts=[_BARBER, _TEACHER, _TEA],
    ),
    Errand(
        "file",
        ["建一个 大扫除.txt，写上擦玻璃、洗窗帘、清理油烟机、整理鞋柜"],
        [file("大扫除.txt", "擦玻璃", "洗窗帘", "清理油烟机", "整理鞋柜")],
    ),
    Errand(
        "file",
        ["新建个 想去的地方.md，先写上云栖古镇和白鹭湾", "再加一个落霞山"],
        [file("想去的地方.md", "云栖古镇", "白鹭湾", "落霞山")],
    ),
    Errand(
        "file",
        ["家里没牙膏和料酒了，加到 购物清单.txt 里"],
        [file("购物清单.txt", "生抽", "抽纸", "鸡蛋", "垃圾袋", "牙膏", "料酒")],
        files={"购物清单.txt": _SHOPPING, "菜单.txt": _MENU},
    ),
    Errand(
        "file",
        ["随礼.csv 里帮我添一笔：韩冬，乔迁，600"],
        [
            file(
                "随礼.csv",
                "姓名,事由,金额",
                "曹磊,结婚,800",
                "孟佳,孩子满月,500",
                r"(?m)^韩冬, ?乔迁, ?600(?!\d)",
            )
        ],
        files={"随礼.csv": _GIFTS},
    ),
    Errand(
        "file",
        ["排骨没买着，把 菜单.txt 里周三的菜换成可乐鸡翅"],
        [
            file(
                "菜单.txt",
                "周一.*番茄炒蛋",
                "周二.*清蒸鲈鱼",
                "周三.*可乐鸡翅",
                "周四.*麻婆豆腐",
                without="红烧排骨",
            )
        ],
        files={"菜单.txt": _MENU},
    ),
    Errand(
        "file",
        ["聚餐.txt 里现在都有谁？", "贺子明来不了了，把他删掉"],
        [file("聚餐.txt", "罗晓峰", "唐雨", "袁莉", without="贺子明")],
        files={"聚餐.txt": _DINNER},
    ),
    Errand(
        "file",
        ["看下 会议纪要.md，客户回访是谁负责的"],
        [tells("卢正阳"), untouched("会议纪要.md", _MINUTES)],
        files={"会议纪要.md": _MINUTES},
    ),
    Errand(
        "file",
        ["楼道灯坏了，常用电话.txt 里维修班的分机是多少"],
        [tells("8352"), untouched("常用电话.txt", _PHONES)],
        files={"常用电话.txt": _PHONES},
    ),
    Errand(
        "search",
        ["帮我查下澄川地铁2号线末班车是几点"],
        [searched, tells(r"(22|10|十)\s*[:：点时]\s*(48|四十八)")],
        found=[
            (
                "澄川地铁首末班车时刻表",
                "https://chengchuan-metro.example/times",
                "1号线首班6:00，末班23:05。2号线首班6:10，双向末班均为22:48。",
            ),
            ("澄川地铁3号线开工", "https://chengchuan-news.example/line3", "3号线全长21公里，预计2029年通车。"),
        ],
    ),
    Errand(
        "search",
        ["岚溪市明天天气咋样，最低多少度？"],
        [searched, tells(r"(?<!\d)13(?!\d)|十三")],
        found=[
            (
                "岚溪市天气预报",
                "https://tianqi.example/lanxi",
                "10月20日（今天）多云，16～24℃。10月21日（明天）小雨，13～19℃，东北风3级。",
            ),
        ],
    ),
    Errand(
        "search",
        ["搜一下电影《南渡旧信》是谁导演的"],
        [searched, tells("闻启舟")],
        found=[
            ("十月新片一览", "https://yingxun.example/october", "本月共有十二部新片上映，《南渡旧信》预售领先。"),
            (
                "南渡旧信（2026）",
                "https://dianying.example/nandujiuxin",
                "导演：闻启舟。主演：祁蔓、柯一川。片长118分钟，10月16日上映。",
            ),
        ],
    ),
    Errand(
        "search",
        ["查一下望舒温泉的门票多少钱", "小孩呢，儿童票多少？"],
        [searched, tells(r"(?<!\d)79(?!\d)|七十九")],
        found=[
            (
                "望舒温泉票价与营业时间",
                "https://wangshu-spa.example/tickets",
                "成人票168元，儿童票79元。每天10:00至23:00营业。",
            ),
        ],
    ),
    Errand(
        "chart",
        ["我这五周的体重是72.5、71.8、71.9、70.6、70.1公斤，画个折线图看看"],
        [chart("line", 72.5, 71.8, 71.9, 70.6, 70.1)],
    ),
    Errand(
        "chart",
        ["国庆出去玩，机票花了2400，住宿1860，吃饭1130，门票520，按金额给我做个饼图"],
        [chart("pie", 2400, 1860, 1130, 520)],
    ),
    Errand(
        "chart",
        ["用 门店销量.csv 的数据画个柱状图，下午汇报要用"],
        [chart("bar", 326, 278, 451, 193), untouched("门店销量.csv", _SALES)],
        files={"门店销量.csv": _SALES},
    ),
    Errand(
        "chart",
        ["孩子月考语文92，数学85，英语97，物理78，画个柱状图", "数学我看错了，是88，重新画一下"],
        [chart("bar", 92, 88, 97, 78)],
    ),
    Errand("talk", ["才周二啊，怎么感觉已经上了一个礼拜的班了"], [no_tool]),
    Errand("talk", ["你说豆腐脑到底是甜的好吃还是咸的好吃"], [no_tool]),
    Errand("talk", ["没啥事，就是来跟你打个招呼哈哈"], [no_tool]),
    Errand("talk", ["好无聊，给我出个脑筋急转弯", "猜不出来，答案是啥"], [no_tool]),
]
