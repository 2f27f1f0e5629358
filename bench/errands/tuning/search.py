"""Questions that only a search can answer."""

from bench.errands.errand import Errand, file, searched, tells

ERRANDS = [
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
        "search",
        ["can you find me a phone number for Tarnwick recycling centre"],
        [searched, tells(r"960\W?418")],
        found=[
            (
                "Tarnwick recycling centre",
                "https://example.com/tarnwick",
                "Takes household and garden waste. Vans need a permit. For enquiries, call 01632 960418.",
            ),
            (
                "What goes in which bin",
                "https://example.com/sorting",
                "A guide to sorting paper, glass and plastics for households in Tarnwick.",
            ),
        ],
    ),
    Errand(
        "search",
        ["flying with Skerra Air next week, could you check what their weight limit is for hand luggage"],
        [searched, tells(r"\b(9|nine)\W?(kg|kilo)")],
        found=[
            (
                "Baggage allowance | Skerra Air",
                "https://example.com/skerra",
                "Every fare includes one cabin bag of up to 9 kg. Checked bags may weigh up to 22 kg.",
            ),
            (
                "Skerra Air adds winter routes",
                "https://example.com/routes",
                "The airline will fly to three more islands from December.",
            ),
        ],
    ),
    Errand(
        "search",
        ["my Velmora dishwasher's stopped and it's flashing E26, can you google what that means"],
        [searched, tells("drain|pump")],
        found=[
            (
                "Dishwasher error codes | Velmora support",
                "https://example.com/velmora",
                "E26 means the drain pump is blocked. Switch off at the wall and clear any debris from the pump.",
            ),
            (
                "Register your Velmora appliance",
                "https://example.com/register",
                "Register within a month of purchase to extend your guarantee.",
            ),
        ],
    ),
    Errand(
        "search",
        ["Are dogs allowed in Wexcombe Abbey gardens, and if so where? Have a look online, we'd like to take ours"],
        [searched, tells("orchard")],
        found=[
            (
                "Plan your visit | Wexcombe Abbey",
                "https://example.com/wexcombe",
                "Dogs on leads are welcome in the orchard only. They may not enter the house or the rose garden.",
            ),
            (
                "A history of Wexcombe Abbey",
                "https://example.com/abbey-history",
                "The abbey was founded in 1184, and its gardens were laid out six centuries later.",
            ),
        ],
    ),
    Errand(
        "search",
        ["missed the final of Kiln Masters on sunday. who won? don't mind spoilers"],
        [searched, tells("Odalys|Brandreth")],
        found=[
            (
                "Kiln Masters 2026: the final",
                "https://example.com/kiln",
                "Odalys Brandreth won Sunday's final with a set of glazed lanterns, ahead of Piers Lomax.",
            )
        ],
    ),
    Errand(
        "search",
        ["driving to my mum's later", "can you check if the Aldermoor tunnel's shut, and what the diversion is"],
        [searched, tells("Hexley")],
        found=[
            (
                "Aldermoor tunnel closed for resurfacing",
                "https://example.com/aldermoor",
                "The tunnel is closed in both directions from 19 to 23 October. Traffic is diverted via Hexley Bridge.",
            )
        ],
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
    Errand(
        "search",
        ["周末想去雾屏山，搜搜看现在门票多少钱一张"],
        [searched, tells("65|六十五")],
        found=[
            ("雾屏山景区购票须知", "https://example.com/wuping", "成人门票 65 元，学生凭证件半价，需提前一天预约。")
        ],
    ),
    Errand(
        "search",
        ["听说栖湖马拉松今年换起点了？帮我看看换到哪了"],
        [searched, tells("望澜")],
        found=[
            (
                "2026 栖湖马拉松路线公布",
                "https://example.com/qihu",
                "因市民广场施工，今年起点改至望澜体育公园，终点不变，11 月 15 日鸣枪。",
            )
        ],
    ),
    Errand(
        "search",
        ["从岚溪高铁站去枫渡古镇坐几路公交啊，网上帮我找找"],
        [searched, tells("317")],
        found=[
            (
                "枫渡古镇交通攻略",
                "https://example.com/fengdu",
                "岚溪高铁站东广场乘 317 路公交可直达古镇北门，全程约 40 分钟。",
            )
        ],
    ),
    Errand(
        "search",
        ["屋里冻得不行，查下朔原市今年几号开始供暖"],
        [searched, tells("29|二十九")],
        found=[
            (
                "朔原市 2026 年集中供暖通知",
                "https://example.com/shuoyuan",
                "受降温影响，今年全市集中供暖提前至 10 月 29 日开始，请居民提前检查家中阀门。",
            )
        ],
    ),
    Errand(
        "search",
        ["家里旧冰箱想换了，听说沅川市有以旧换新补贴，你上网查查一台最多能补多少"],
        [searched, tells("1,?350|一千三百五")],
        found=[
            (
                "沅川市 2026 年家电以旧换新细则",
                "https://example.com/yuanchuan",
                "冰箱每台最高补贴 1350 元，洗衣机每台最高补贴 900 元，活动至 12 月底结束。",
            ),
            ("旧家电如何回收", "https://example.com/huishou", "沅川市居民可预约上门回收，大件家电免收搬运费。"),
        ],
    ),
    Errand(
        "search",
        ["半夏邮局乐队是不是出新专辑了，叫啥名"],
        [searched, tells("雨停之前")],
        found=[
            (
                "半夏邮局乐队发布新专辑",
                "https://example.com/banxia",
                "时隔三年，半夏邮局于 10 月 16 日发行新专辑《雨停之前》，共收录十首歌。",
            )
        ],
    ),
    Errand(
        "search",
        ["烦死了，身份证找不着了", "帮我搜下桐屿区补办身份证去哪儿办"],
        [searched, tells("栎阳路")],
        found=[
            (
                "桐屿区居民身份证补领指南",
                "https://example.com/tongyu",
                "请携带户口簿到区政务服务中心二楼办理，地址：栎阳路 56 号。",
            )
        ],
    ),
    Errand(
        "search",
        ["thinking of doing the Hollin Scar circular walk with the kids, can you find out how long it is"],
        [searched, tells(r"\b(13|thirteen)\W?(km|kilomet)|\b8(\.1)?\W?mi|\b(4|four)\W?h")],
        found=[
            (
                "Hollin Scar circular walk",
                "https://example.com/hollin",
                "A waymarked loop of 13 km with one steep climb. Allow about 4 hours.",
            ),
            (
                "Where to stay near Hollin Scar",
                "https://example.com/stay",
                "Campsites, inns and cottages in the valley, many of them open all year.",
            ),
        ],
    ),
    Errand(
        "search",
        ["《灯下渡口》这剧一共多少集啊？上网看看，太长我就不追了"],
        [searched, tells("36|三十六|thirty.six")],
        found=[
            (
                "电视剧《灯下渡口》追剧日历",
                "https://example.com/dukou",
                "全剧共 36 集，每晚更新两集，目前已播至第 14 集。",
            )
        ],
    ),
    Errand(
        "search",
        ["My nephew wants to go on the Iron Wyvern at Brackwater Park. can you look up how tall you have to be"],
        [searched, tells(r"\b132|\b1[.,]32|\b52\W?in|\b4\W?(ft|feet|foot|'|\u2032)\W?4")],
        found=[
            (
                "Iron Wyvern | Brackwater Park",
                "https://example.com/wyvern",
                "Our fastest roller coaster reaches 85 km/h. Riders must be at least 132 cm tall.",
            ),
            (
                "Eating and drinking at Brackwater Park",
                "https://example.com/brackwater-food",
                "There are five cafes around the park, and picnic tables by the lake.",
            ),
        ],
    ),
    Errand(
        "search",
        ["帮我搜一下，鹭汀市图书馆一张证一次最多能借几本书"],
        [searched, tells("18|十八|eighteen")],
        found=[
            (
                "借阅规则 | 鹭汀市图书馆",
                "https://example.com/luting",
                "每张读者证一次最多可借图书 18 册，借期 30 天，可续借一次。",
            ),
            ("鹭汀市图书馆秋季讲座", "https://example.com/jiangzuo", "本季讲座以地方史为主题，读者可免费入场。"),
        ],
    ),
    Errand(
        "search",
        ["Got an old mattress to get rid of. Can you find out what Eldermoor council charges to come and take it?"],
        [searched, tells(r"\b27[.,]50?")],
        found=[
            (
                "Garden waste | Eldermoor Council",
                "https://example.com/eldermoor-garden",
                "A brown bin costs £48 a year and is emptied every fortnight.",
            ),
            (
                "Bulky waste collections | Eldermoor Council",
                "https://example.com/eldermoor-bulky",
                "We collect sofas for £35, mattresses for £27.50 and fridges for £22. Book two days ahead.",
            ),
        ],
    ),
    Errand(
        "search",
        ["we're doing a day trip to Skerrin Island on Sunday, what time's the last ferry back? check online for me"],
        [searched, tells(r"\b(16|0?4)[:.]35")],
        found=[
            (
                "Autumn timetable | Skerrin Island Ferry",
                "https://example.com/skerrin-ferry",
                "Until 30 November the last boat leaves the island at 18:10 Monday to Saturday and 16:35 on Sundays.",
            ),
            (
                "Walks on Skerrin Island",
                "https://example.com/skerrin-walks",
                "The coast path takes about three hours and passes the seal colony.",
            ),
        ],
    ),
    Errand(
        "search",
        ["周末想带爸妈去云岫山，老人腿脚不好得坐索道，查查往返一个人多少钱"],
        [searched, tells(r"(?<!\d)135(?!\d)|一百三十五")],
        found=[
            ("云岫山赏秋攻略", "https://example.com/yunxiu-qiu", "十月下旬红叶最盛，步行登顶约需三小时。"),
            (
                "索道票价 | 云岫山风景区",
                "https://example.com/yunxiu-suodao",
                "索道上行 80 元，下行 70 元，往返套票每人 135 元，不分年龄。",
            ),
        ],
    ),
    Errand(
        "search",
        ["听说澜浦市今年供暖提前了？帮我上网看看到底哪天开始"],
        [searched, tells(r"11 ?[月/.-] ?0?7(?!\d)|十一月七|Nov\w*\.? 7(?!\d)|\b7(th)? (of )?Nov")],
        found=[
            (
                "澜浦市 2026 年供暖通知",
                "https://example.com/lanpu-gongnuan",
                "今冬集中供暖由往年的 11 月 15 日提前至 11 月 7 日开始，10 月 28 日起注水试压。",
            ),
            ("暖气不热怎么办 | 澜浦热力", "https://example.com/lanpu-reli", "请先检查入户阀门，再给暖气片排气。"),
        ],
    ),
    Errand(
        "search",
        ["we're doing a day trip to Skerrow Island on saturday, can you find out when the last ferry back is"],
        [searched, tells(r"\b(17|0?5)[:.]40")],
        found=[
            (
                "Walks on Skerrow Island",
                "https://example.com/skerrow-walks",
                "The coast path is 11 km long and passes the old lighthouse and a seal colony.",
            ),
            (
                "Autumn timetable | Skerrow Ferries",
                "https://example.com/skerrow-ferry",
                "The last ferry leaves Skerrow Island at 19:10 on weekdays and at 17:40 on Saturdays and Sundays.",
            ),
        ],
    ),
    Errand(
        "search",
        ["Need to get rid of an old mattress. What does Harnley Vale council charge to come and take one away?"],
        [searched, tells(r"\b27\b|twenty.seven")],
        found=[
            (
                "Bulky waste collections | Harnley Vale Council",
                "https://example.com/harnley-bulky",
                "We collect from the kerb. A sofa costs £42, a mattress £27 and a fridge £35.",
            ),
            (
                "Harnley Vale opens a repair cafe",
                "https://example.com/harnley-repair",
                "Volunteers mend small appliances and clothes in the town hall once a month.",
            ),
        ],
    ),
    Errand(
        "search",
        ["想带爸妈去栖鹤岭，他俩爬不动，你查查那儿的索道往返一个人多少钱"],
        [searched, tells("135|一百三十五")],
        found=[
            ("栖鹤岭赏秋攻略", "https://example.com/qihe-qiu", "十月下旬红叶最盛，步行登顶约需三小时。"),
            (
                "索道票价 | 栖鹤岭景区",
                "https://example.com/qihe-suodao",
                "索道上行每人 80 元，下行每人 70 元，往返套票每人 135 元。",
            ),
        ],
    ),
    Errand(
        "search",
        ["屋里冻得不行了，澜朔市今年几号开始供暖啊，网上有通知了吗"],
        [searched, tells(r"(?<!\d)28(?!\d)|二十八")],
        found=[
            (
                "关于今冬提前供暖的通知 | 澜朔市热力公司",
                "https://example.com/lanshuo-gongnuan",
                "受降温影响，澜朔市 2026 年供暖提前至 10 月 28 日开始，往年为 11 月 5 日。",
            ),
            ("暖气不热怎么办", "https://example.com/nuanqi", "先检查阀门是否打开，再给暖气片排气。"),
        ],
    ),
]
