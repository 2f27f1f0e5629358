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

_VISA = Reminder("去签证中心录指纹", "10-27 10:20")
_CURTAINS = Reminder("等师傅上门量窗帘", "10-24 14:00")
_THESIS = Reminder("把开题报告发给滕老师", "10-29 20:00")
_STITCHES = Reminder("去口腔医院拆线", "10-23 15:30")
_STOCK = Reminder("盘点店里的库存", "0 21 * * 0")
_GAME = Reminder("上游戏领签到奖励", "30 12 * * *")
_INSURANCE = Reminder("交灵活就业社保", "0 10 15 * *")

_SHUTTLE = "用户每天在枫桥路口坐公司班车。"
_TEACHER = "用户儿子的班主任是郗老师。"

_CAMPING = "天幕\n卡式炉\n折叠椅\n防潮垫\n"
_FOR_SALE = "婴儿床\n跑步机\n空气炸锅\n旧显示器\n"
_HANDOVER = "交接事项\n\n合同原件在三号柜。\n盖章找行政部的茹晓岚。\n报销单交给财务部的祁建平。\n"
_DUTY = "日期,值班人\n周一,小翟\n周二,老卞\n周三,小甄\n周四,阿岳\n"
_GIFTS = "姓名,礼金\n二姑,800\n老邱,500\n小阮,300\n表哥,1000\n"
_GROUP_BUY = "房号,箱数\n301,2\n502,1\n803,4\n"
_FOLLOWERS = "月份,粉丝数\n5月,320\n6月,540\n7月,910\n8月,1260\n9月,1480\n"
_RENOVATION = "项目,花费\n水电,12000\n瓷砖,18000\n橱柜,15000\n油漆,7000\n"

ERRANDS = [
    Errand(
        "reminder",
        ["车停路边了，只免费半小时，二十分钟后叫我下去挪车"],
        [reminders(Reminder("车", "10-20 09:20"))],
    ),
    Errand(
        "reminder",
        ["明晚八点脱口秀开票！！七点五十提醒我抢，上回就没抢着"],
        [reminders(Reminder("脱口秀|票", "10-21 19:50"))],
    ),
    Errand(
        "reminder",
        ["麻烦您在11月6日上午九点半提醒我去社区办老年乘车卡，谢谢"],
        [reminders(Reminder("乘车卡", "11-06 09:30"))],
    ),
    Errand(
        "reminder",
        ["下周三下午两点一刻提醒我把投影仪还给隔壁部门"],
        [reminders(Reminder("投影", "10-28 14:15"))],
    ),
    Errand(
        "reminder",
        ["闺女的角膜塑形镜老忘戴，以后每天晚上九点四十提醒我一声"],
        [recurs("镜", "40 21 * * *")],
    ),
    Errand(
        "reminder",
        ["报了个尤克里里网课，每周二和周五晚上七点半喊我上课"],
        [recurs("尤克里里|课", "30 19 * * 2,5")],
    ),
    Errand(
        "reminder",
        ["量窗帘的师傅周六来不了了，提醒给我改到周日上午十点"],
        [beside(_VISA, beside(_INSURANCE, reminders(Reminder("窗帘", "10-25 10:00"))))],
        reminders=[_VISA, _CURTAINS, _INSURANCE],
    ),
    Errand(
        "reminder",
        ["退坑了，游戏都卸了，签到那个以后别提醒了"],
        [beside(_THESIS, beside(_STOCK, reminders()))],
        reminders=[_THESIS, _GAME, _STOCK],
    ),
    Errand(
        "reminder",
        ["看下我的提醒，录指纹是几号来着"],
        [tells(r"(?<!\d)27(?!\d)|二十七"), beside(_VISA, beside(_STITCHES, beside(_STOCK, reminders())))],
        reminders=[_STITCHES, _VISA, _STOCK],
    ),
    Errand(
        "reminder",
        ["帮我设个提醒，去裁缝店取改好的西裤", "后天傍晚六点十分吧"],
        [reminders(Reminder("裤|裁缝", "10-22 18:10"))],
    ),
    Errand(
        "reminder",
        ["这周五早上八点提醒我带上学位证复印件", "对了，那天中午十二点半再提醒我去拍证件照"],
        [reminders(Reminder("学位证|复印件", "10-23 08:00"), Reminder("证件照", "10-23 12:30"))],
    ),
    Errand(
        "reminder",
        ["我现在都有哪些提醒啊", "拆线那个删了吧，大夫说线能自己吸收"],
        [beside(_CURTAINS, beside(_GAME, reminders()))],
        reminders=[_STITCHES, _CURTAINS, _GAME],
    ),
    Errand(
        "reminder",
        ["发开题报告的提醒是哪天的？", "导师催了，提前三天吧，时间不变"],
        [beside(_VISA, beside(_INSURANCE, reminders(Reminder("开题", "10-26 20:00"))))],
        reminders=[_VISA, _THESIS, _INSURANCE],
    ),
    Errand(
        "reminder",
        ["每月25号下午四点提醒我给客户寄对账单", "财务说25号太晚了，改成每月22号"],
        [recurs("对账", "0 16 22 * *")],
    ),
    Errand(
        "memory",
        ["帮我记住，我的羽毛球拍穿线是24磅，每次去店里都说不上来"],
        [knows("(?=.*(羽毛球|球拍|badminton|racket|racquet)).*(24|二十四)")],
    ),
    Errand(
        "memory",
        ["你记着点，我婆婆最喜欢的花是芍药", "还有，她爱听黄梅戏，这个也记上"],
        [knows("(?=.*(婆婆|mother.in.law)).*(芍药|peon)", "黄梅|Huang ?mei")],
    ),
    Errand(
        "memory",
        ["脖子又僵了，我之前跟你说按得特别好的那个推拿师傅叫啥"],
        [tells("隋广田")],
        facts=["用户觉得推拿师傅隋广田按得最好。", "用户的理发师叫阿栋。", "用户怕坐过山车。"],
    ),
    Errand(
        "memory",
        ["要买墨盒了，我家打印机啥型号你还记得不"],
        [tells("3720")],
        facts=["用户家的打印机是朗印 K3720。", "用户家的净水器是清沅 R600。", "用户喜欢看悬疑剧。"],
    ),
    Errand(
        "memory",
        ["班车改线了，我以后不在枫桥路口上车，改在望塘东站，你记的那条更新下"],
        [no_longer_holds(_SHUTTLE), knows("望塘|Wang ?tang", "围棋")],
        facts=[_SHUTTLE, "用户会下围棋。"],
    ),
    Errand(
        "memory",
        ["我儿子班主任你记的是谁", "那是去年的啦，这学期换成佟老师了"],
        [no_longer_holds(_TEACHER), knows(r"佟|\bTong\b", "滑雪")],
        facts=[_TEACHER, "用户冬天喜欢滑雪。"],
    ),
    Errand(
        "file",
        ["给工作室想了几个名字：拾光、半山、一页纸，先存到 店名.txt 里"],
        [file("店名.txt", "拾光", "半山", "一页纸")],
    ),
    Errand(
        "file",
        ["上回摸黑吃的饭，露营.txt 里赶紧加上头灯和充电宝"],
        [file("露营.txt", "天幕", "卡式炉", "折叠椅", "防潮垫", "头灯", "充电宝")],
        files={"露营.txt": _CAMPING},
    ),
    Errand(
        "file",
        ["盖章该找谁啊？前任同事留的 交接.txt 里应该写了"],
        [tells("茹晓岚"), untouched("交接.txt", _HANDOVER)],
        files={"交接.txt": _HANDOVER},
    ),
    Errand(
        "file",
        ["小甄请假了，值班.csv 周三那天换成小詹"],
        [
            file(
                "值班.csv",
                "日期, ?值班人",
                "周一, ?小翟",
                "周二, ?老卞",
                "周三, ?小詹",
                "周四, ?阿岳",
                without="周三, ?小甄",
            )
        ],
        files={"值班.csv": _DUTY},
    ),
    Errand(
        "file",
        ["满月酒收的份子钱都在 礼金.csv，帮我算算一共多少"],
        [tells(r"(?<!\d)2[, ]?600(?!\d)|[两二]千六"), untouched("礼金.csv", _GIFTS)],
        files={"礼金.csv": _GIFTS},
    ),
    Errand(
        "file",
        ["闲置.txt 里还剩啥没卖", "跑步机昨天让人拉走了，删掉吧"],
        [file("闲置.txt", "婴儿床", "空气炸锅", "旧显示器", without="跑步机")],
        files={"闲置.txt": _FOR_SALE},
    ),
    Errand(
        "file",
        ["楼里团脐橙，团购.csv 里502订了几箱？", "他家说再多要两箱，你改一下"],
        [file("团购.csv", "房号, ?箱数", r"301, ?2\b", r"502, ?3\b", r"803, ?4\b", without="502, ?[12]")],
        files={"团购.csv": _GROUP_BUY},
    ),
    Errand(
        "file",
        ["建个 年会节目.txt，目前报上来的有三句半、魔术、小合唱", "销售部刚又报了个街舞，也写进去"],
        [file("年会节目.txt", "三句半", "魔术", "小合唱", "街舞")],
    ),
    Errand(
        "search",
        ["帮我搜搜栖霖市哪家宠物医院夜里有急诊"],
        [searched, tells("安爪")],
        found=[
            (
                "栖霖市宠物夜间急诊",
                "https://qilin-life.example/chongwu",
                "位于梧桐大道的安爪动物医院24小时接诊，是目前市内唯一设夜间急诊的宠物医院。",
            ),
            ("带宠物看病前的准备", "https://maogou.example/zhunbei", "就诊时请带好疫苗本和以往的化验单。"),
        ],
    ),
    Errand(
        "search",
        ["雾屏山的索道现在往返多少钱一个人？上网查下"],
        [searched, tells(r"(?<!\d)135(?!\d)|一百三十五")],
        found=[
            (
                "雾屏山索道票价",
                "https://wupingshan.example/suodao",
                "2026年雾屏山索道成人单程75元，往返135元，运行时间为8:00至17:00。",
            ),
        ],
    ),
    Errand(
        "search",
        ["听说泽溪县今年供暖提前了，查查是几号开始"],
        [searched, tells(r"11 ?[月/.-] ?0?7(?!\d)|十一月七")],
        found=[
            (
                "泽溪县今冬提前供暖",
                "https://zexi-news.example/gongnuan",
                "泽溪县2026年集中供暖将于11月7日开始，比往年提前八天。",
            ),
            ("暖气片怎么放气", "https://jujia.example/nuanqi", "拧开排气阀，见水流出后再关紧即可。"),
        ],
    ),
    Errand(
        "search",
        ["网上看看，沐川湾那个新开的攀岩馆收不收新手", "那家店叫啥名？我导个航"],
        [searched, tells("岩羊公社")],
        found=[
            (
                "沐川湾首家攀岩馆开业",
                "https://muchuanwan.example/panyan",
                "岩羊公社攀岩馆10月初在沐川湾开业，设有零基础体验课，每节98元，含装备。",
            ),
        ],
    ),
    Errand(
        "chart",
        ["四个门店上月的退货单数：城东23，城西41，高新16，老街9，给我出个柱状图"],
        [chart("bar", 23, 41, 16, 9)],
    ),
    Errand(
        "chart",
        ["想看看我的号涨粉快不快，拿 粉丝.csv 画个折线图呗"],
        [chart("line", 320, 540, 910, 1260, 1480), untouched("粉丝.csv", _FOLLOWERS)],
        files={"粉丝.csv": _FOLLOWERS},
    ),
    Errand(
        "chart",
        ["老公问钱都花哪去了，把 装修.csv 做成饼图"],
        [chart("pie", 12000, 18000, 15000, 7000), untouched("装修.csv", _RENOVATION)],
        files={"装修.csv": _RENOVATION},
    ),
    Errand(
        "chart",
        ["娃这四次跳绳测试分别是86、95、112、108个，画个柱状图", "还是换成折线的吧，看得出进步"],
        [chart("line", 86, 95, 112, 108)],
    ),
    Errand("talk", ["刚才地铁上睡着坐过了三站，我真是服了我自己"], [no_tool]),
    Errand("talk", ["早啊，今天一点干劲都没有，快夸我两句"], [no_tool]),
    Errand("talk", ["为啥洗澡的时候唱歌就觉得特别好听", "哈哈哈所以不是我唱得好是吧"], [no_tool]),
    Errand("talk", ["要是能隐身一天你会去干嘛", "就这？也太老实了吧"], [no_tool]),
]
