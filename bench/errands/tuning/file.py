"""Writing, reading and changing files."""

from bench.errands.errand import Errand, file, tells

ERRANDS = [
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
        "file",
        ["plumber ended up charging 185 not 140, can you fix it in repairs.txt"],
        [file("repairs.txt", r"paint\D*62\b", r"plumber\D*185\b", r"tiles\D*310\b", without=r"plumber\W*140")],
        files={"repairs.txt": "Paint: 62\nPlumber: 140\nTiles: 310\n"},
    ),
    Errand(
        "file",
        ["making the pancakes from pancakes.txt, how much flour and how much milk?"],
        [
            tells("225", "340"),
            file("pancakes.txt", r"\APancakes\n225 g flour\n2 eggs\n340 ml milk\nRest for 15 minutes\n\Z"),
        ],
        files={"pancakes.txt": "Pancakes\n225 g flour\n2 eggs\n340 ml milk\nRest for 15 minutes\n"},
    ),
    Errand(
        "file",
        ["we came 3rd at the pub quiz last night with 44 points, stick it on the end of quiz.txt"],
        [file("quiz.txt", r"5 Oct: 6th, 31 points", r"12 Oct: 4th, 38 points", r"\b44\b", r"3rd|third|\b3\b")],
        files={"quiz.txt": "5 Oct: 6th, 31 points\n12 Oct: 4th, 38 points\n"},
    ),
    Errand(
        "file",
        [
            "We did the secret santa draw. Imogen has Rafferty, Rafferty has Suki, Suki has Imogen, and the limit is "
            "15 euros. Put all that in santa.txt before I lose the napkin"
        ],
        [file("santa.txt", "Imogen.*Rafferty", "Rafferty.*Suki", "Suki.*Imogen", r"\b15")],
    ),
    Errand(
        "file",
        ["saw a kingfisher down by the weir! one for birds.txt", "and now a goldcrest, add that as well"],
        [file("birds.txt", "nuthatch", "grey wagtail", "redwing", "kingfisher", "goldcrest")],
        files={"birds.txt": "Nuthatch\nGrey wagtail\nRedwing\n"},
    ),
    Errand(
        "file",
        ["I'm up in the loft looking for the fairy lights. does loft.txt say which box they're in"],
        [
            tells(r"\b(12|twelve)\b"),
            file("loft.txt", r"\ABox 7: tent, stove\nBox 9: baby clothes\nBox 12: tinsel, fairy lights\n\Z"),
        ],
        files={"loft.txt": "Box 7: tent, stove\nBox 9: baby clothes\nBox 12: tinsel, fairy lights\n"},
    ),
    Errand(
        "file",
        ["what are we closing with in setlist.txt?", "Bea's voice won't manage that. Replace it with Slow Harbour"],
        [file("setlist.txt", r"Copper Moon[\s\S]*Tin Roof Rain[\s\S]*Slow Harbour", without="High Wire")],
        files={"setlist.txt": "1. Copper Moon\n2. Tin Roof Rain\n3. High Wire\n"},
    ),
    Errand(
        "file",
        ["Candles are going up to 11 euros at the next market, wax has got so dear. Update stall.txt accordingly"],
        [file("stall.txt", r"soap\D*4\b", r"candles\D*11\b", r"lip balm\D*3\b", without=r"candles\W*9\b")],
        files={"stall.txt": "Soap: 4 euros\nCandles: 9 euros\nLip balm: 3 euros\n"},
    ),
    Errand("file", ["把“周六：爬山，周日：看电影”写到 plan.txt 里"], [file("plan.txt", "爬山", "看电影")]),
    Errand("file", ["建一个 buy.txt，写上酱油和大米", "再加上鸡蛋"], [file("buy.txt", "酱油", "大米", "鸡蛋")]),
    Errand(
        "file",
        ["看一下 bill.txt，这个月电费多少？"],
        [tells("236"), file("bill.txt", "236")],
        files={"bill.txt": "水费：58 元\n电费：236 元\n"},
    ),
    Errand(
        "file",
        ["lijin.txt 里有份子钱的记录，老周当时随了多少？"],
        [tells("888|八百八十八"), file("lijin.txt", r"\A小林 600\n老周 888\n表姐 1200\n王老师 500\n\Z")],
        files={"lijin.txt": "小林 600\n老周 888\n表姐 1200\n王老师 500\n"},
    ),
    Errand(
        "file",
        ["朋友推荐了几本书：《南窗旧事》《慢船》《盐与灯》，帮我存到 books.txt 吧"],
        [file("books.txt", "南窗旧事", "慢船", "盐与灯")],
    ),
    Errand(
        "file",
        ["zhiban.txt 里周四是谁值班", "他请假了，那天换成郑凯，你改一下"],
        [file("zhiban.txt", r"周三\W*孙悦", r"周四\W*郑凯", r"周五\W*何静", without=r"周四\W*马骏")],
        files={"zhiban.txt": "周三：孙悦\n周四：马骏\n周五：何静\n"},
    ),
    Errand(
        "file",
        ["刚跟客户聊完，帮我整理到 jiyao.txt：报价降到4600，样品寄去澜川，对接人换成小谭"],
        [file("jiyao.txt", r"4[, ]?600", "澜川", "小谭")],
    ),
    Errand(
        "file",
        ["banjia.txt 里还剩啥没办？", "宽带已经迁好了，这条去掉"],
        [file("banjia.txt", "退押金", "买纸箱", "改收货地址", without="宽带")],
        files={"banjia.txt": "找房东退押金\n迁宽带\n买纸箱\n改收货地址\n"},
    ),
    Errand(
        "file",
        ["我爷爷今早血压高压138低压86，开个 xueya.txt 记下来", "刚又量了一回，131和82，也记进去"],
        [file("xueya.txt", r"138\D+86", r"131\D+82")],
    ),
    Errand(
        "file",
        ["准备下单窗帘了，chicun.txt 里次卧的窗户是多宽来着"],
        [
            tells(r"165|1\.65|[一1]米(六五|65)"),
            file("chicun.txt", r"\A客厅窗户：宽 320 厘米\n主卧窗户：宽 210 厘米\n次卧窗户：宽 165 厘米\n\Z"),
        ],
        files={"chicun.txt": "客厅窗户：宽 320 厘米\n主卧窗户：宽 210 厘米\n次卧窗户：宽 165 厘米\n"},
    ),
    Errand(
        "file",
        ["我妈刚在电话里说了腌萝卜的方子，萝卜两斤、盐30克、糖80克、白醋120毫升，给我写进 luobo.txt"],
        [file("luobo.txt", "萝卜", r"盐\D?30|30 ?克盐", r"糖\D?80|80 ?克糖", r"醋\D?120|120 ?毫升白?醋")],
    ),
    Errand(
        "file",
        ["jiayou.txt 添一笔：10月20日，加油285元"],
        [file("jiayou.txt", r"9月26日\D*300", r"10月8日\D*260", r"20\D+285")],
        files={"jiayou.txt": "9月26日 300元\n10月8日 260元\n"},
    ),
    Errand(
        "file",
        ["马上到酒店了，帮我瞅一眼 zuowei.txt，三姨一家安排在哪桌"],
        [
            tells("牡丹"),
            file("zuowei.txt", r"\A海棠桌：大伯一家、姑姑\n牡丹桌：三姨一家、小舅\n玉兰桌：大学同学\n\Z"),
        ],
        files={"zuowei.txt": "海棠桌：大伯一家、姑姑\n牡丹桌：三姨一家、小舅\n玉兰桌：大学同学\n"},
    ),
    Errand(
        "file",
        ["队服要下单了，duifu.txt 里阿杰报的什么码", "他说最近胖了，给他改成XXL"],
        [file("duifu.txt", r"大刘\W*XL\b", r"阿杰\W*XXL", r"小邱\W*M\b", without=r"阿杰\W*L\b")],
        files={"duifu.txt": "大刘：XL\n阿杰：L\n小邱：M\n"},
    ),
    Errand(
        "file",
        ["新建个 mianshi.txt，把下午面试想问的记上：有没有双休，试用期多长", "还有公积金按什么比例交，补到后面"],
        [file("mianshi.txt", "双休", "试用期", "公积金")],
    ),
    Errand(
        "file",
        ["who still owes me for the weekend away? it's all in cabin.txt", "Gethin's just sent his, mark him as paid"],
        [
            file(
                "cabin.txt",
                r"Gethin.*\bpaid",
                r"Lotte\W*paid",
                r"Samir\W*owes 70",
                without=r"Gethin\W*owes 45\s*(\n|\Z)",
            )
        ],
        files={"cabin.txt": "Gethin: owes 45\nLotte: paid\nSamir: owes 70\n"},
    ),
    Errand(
        "file",
        ["周六家里来客人，菜定了：清蒸鲈鱼、板栗烧鸡、蒜蓉菜心，写个 caidan.txt 存着", "鲈鱼不做了，换成油焖大虾"],
        [
            file(
                "caidan.txt",
                "油焖大虾|prawn|shrimp",
                "板栗烧鸡|chestnut",
                "蒜蓉菜心|garlic",
                without=r"鲈鱼|\bbass|perch",
            )
        ],
    ),
    Errand(
        "file",
        ["冰箱好像不制冷了，你翻翻 baoxiu.txt，它保修到啥时候"],
        [
            tells(r"2028|28 ?年|二[〇零]二八"),
            file(
                "baoxiu.txt",
                r"\A洗衣机：保修至 2027 年 3 月\n冰箱：保修至 2028 年 6 月\n电视：保修至 2026 年 12 月\n\Z",
            ),
        ],
        files={"baoxiu.txt": "洗衣机：保修至 2027 年 3 月\n冰箱：保修至 2028 年 6 月\n电视：保修至 2026 年 12 月\n"},
    ),
    Errand(
        "file",
        ["Dug over the front bed and put in 30 tulips, 12 alliums and 50 crocuses. Could you note that in bulbs.txt"],
        [
            file(
                "bulbs.txt",
                r"\b30\D{0,10}tulip|tulip\D{0,15}30\b",
                r"\b12\D{0,10}allium|allium\D{0,15}12\b",
                r"\b50\D{0,10}croc|croc\D{0,15}50\b",
            )
        ],
    ),
    Errand(
        "file",
        ["what's in wishlist.txt at the mo", "caved and bought the binoculars myself so delete those"],
        [file("wishlist.txt", "wool slippers", "pasta machine", "star atlas", without="binocular")],
        files={"wishlist.txt": "Wool slippers\nBinoculars\nPasta machine\nStar atlas\n"},
    ),
    Errand(
        "file",
        ["tuangou.txt 是我们楼团柚子的接龙，502 说要多来两箱，一共5箱，帮我改下"],
        [
            file(
                "tuangou.txt",
                r"301\D*2 ?(箱|box)",
                r"502\D*(5|五) ?(箱|box)",
                r"604\D*1 ?(箱|box)",
                without=r"502\W*3 ?箱",
            )
        ],
        files={"tuangou.txt": "301：2箱\n502：3箱\n604：1箱\n"},
    ),
    Errand(
        "file",
        ["start me a list for the camping weekend, call it camping.txt. so far: head torch, mallet, gas, bug spray"],
        [file("camping.txt", "torch|头灯", "mallet|锤", r"\bgas\b|燃气|气罐", "spray|喷雾")],
    ),
    Errand(
        "file",
        ["Wilf's just gone off with my tile cutter, stick that on the end of lent.txt before I forget who has it"],
        [file("lent.txt", "Marguerite.*ladder", "Dov.*fondue set", "Wilf.*tile.?cutter|tile.?cutter.*Wilf")],
        files={"lent.txt": "Marguerite - ladder\nDov - fondue set\n"},
    ),
    Errand(
        "file",
        ["Nobody wants fish. In dinners.txt can you make Thursday mushroom risotto instead"],
        [
            file(
                "dinners.txt",
                "Wed.*lentil soup",
                "Thu.*mushroom risotto",
                "Fri.*pizza",
                "Sat.*chicken curry",
                without=r"Thu\w*\W*fish pie",
            )
        ],
        files={"dinners.txt": "Wednesday: lentil soup\nThursday: fish pie\nFriday: pizza\nSaturday: chicken curry\n"},
    ),
    Errand(
        "file",
        ["Priyam can't make the quiz after all, take her off team.txt would you"],
        [file("team.txt", "Anneke", "Barnaby", "Lucan", "Sunniva", without="Priyam")],
        files={"team.txt": "Anneke\nBarnaby\nPriyam\nLucan\nSunniva\n"},
    ),
    Errand(
        "file",
        ["how wide was the bedroom window? I wrote it down in measurements.txt"],
        [
            tells(r"\b146|\b1[.,]46"),
            file("measurements.txt", "Kitchen.*92.*105", "Bedroom window.*146.*118", "Bedroom door.*76.*198"),
        ],
        files={
            "measurements.txt": "Kitchen window: 92 cm wide, 105 cm high\n"
            "Bedroom window: 146 cm wide, 118 cm high\n"
            "Bedroom door: 76 cm wide, 198 cm high\n"
        },
    ),
    Errand(
        "file",
        ["满月酒收的红包帮我存到 lijin.txt 里，以后好还礼：三舅800，小甄600，老阚1200"],
        [
            file(
                "lijin.txt",
                r"三舅\D{0,15}800(?!\d)",
                r"小甄\D{0,15}600(?!\d)",
                r"老阚\D{0,15}1,?200(?!\d)",
            )
        ],
    ),
    Errand(
        "file",
        ["同事推荐了两部剧，《雾港旧事》和《南坡有雨》，加到 juji.txt 里，回头慢慢看"],
        [file("juji.txt", "长街灯火", "第九个渡口", "雾港旧事", "南坡有雨")],
        files={"juji.txt": "长街灯火\n第九个渡口\n"},
    ),
    Errand(
        "file",
        ["看下 zhiban.txt 这周都是谁值班", "周四小褚有事，换成老晏顶上，你改一下"],
        [file("zhiban.txt", "周三.*阿岑", "周四.*老晏", "周五.*大邝", without=r"周四\W*小褚")],
        files={"zhiban.txt": "周三：阿岑\n周四：小褚\n周五：大邝\n"},
    ),
    Errand(
        "file",
        ["婴儿车已经卖掉啦，xianzhi.txt 里那行可以删了"],
        [file("xianzhi.txt", r"跑步机\D*600", r"婴儿床\D*280", r"电烤箱\D*90", without="婴儿车|350")],
        files={"xianzhi.txt": "跑步机 600元\n婴儿车 350元\n婴儿床 280元\n电烤箱 90元\n"},
    ),
    Errand(
        "file",
        ["装修的账都记在 zhuangxiu.txt 了，帮我瞅一眼瓷砖花了多少钱"],
        [
            tells(r"(?<!\d)7[,，]?360(?!\d)|七千三百六"),
            file("zhuangxiu.txt", r"水电\D*9800", r"瓷砖\D*7360", r"橱柜\D*12500", r"灯具\D*2140"),
        ],
        files={"zhuangxiu.txt": "水电 9800元\n瓷砖 7360元\n橱柜 12500元\n灯具 2140元\n"},
    ),
    Errand(
        "file",
        ["Measured the alcove for shelves: 86 cm wide, 214 high, 31 deep. stick that in alcove.txt before I lose it"],
        [
            file(
                "alcove.txt",
                r"\b86[^\d\n,;]{0,10}(\bw\b|wid|宽)|(\bw\b|wid|宽)[^\d\n,;]{0,20}86",
                r"\b214[^\d\n,;]{0,10}(\bh\b|high|height|tall|高)|(\bh\b|high|height|tall|高)[^\d\n,;]{0,20}214",
                r"\b31[^\d\n,;]{0,10}(\bd\b|deep|depth|深)|(\bd\b|deep|depth|深)[^\d\n,;]{0,20}31",
            )
        ],
    ),
    Errand(
        "file",
        ["Fergus has just gone off with our tile cutter, add it to lent.txt or we'll never see it again"],
        [
            file(
                "lent.txt",
                "Stepladder.*Maud",
                "Roof box.*Anselm",
                r"(?m)^(?=.*Fergus)(?=.*(tile.?cutter|瓷砖))",
            )
        ],
        files={"lent.txt": "Stepladder - Maud\nRoof box - Anselm\n"},
    ),
    Errand(
        "file",
        ["Petra can't do the 14th so Idris is covering the kiosk that day. could you fix rota.txt"],
        [
            file(
                "rota.txt",
                r"\b7 Nov\W*Petra",
                "14 Nov.*Idris",
                r"21 Nov\W*Lowell",
                r"28 Nov\W*Yara",
                without=r"14 Nov[: ]*Petra",
            )
        ],
        files={"rota.txt": "Kiosk rota\n7 Nov: Petra\n14 Nov: Petra\n21 Nov: Lowell\n28 Nov: Yara\n"},
    ),
    Errand(
        "file",
        ["Someone's bought the rowing machine at last! Take it off forsale.txt"],
        [file("forsale.txt", r"Cot\W*40", r"Sewing machine\W*55", r"Bookcase\W*25", without=r"rowing|\b120")],
        files={"forsale.txt": "Cot - 40\nRowing machine - 120\nSewing machine - 55\nBookcase - 25\n"},
    ),
    Errand(
        "file",
        ["which of the roofers in quotes.txt came in cheapest, and how much was it?"],
        [
            tells("Pellow", r"2[,. ]?380"),
            file("quotes.txt", "Harker & Sons: 2940", "Pellow Roofing: 2380", "Dunmore Slate: 2615"),
        ],
        files={"quotes.txt": "Harker & Sons: 2940\nPellow Roofing: 2380\nDunmore Slate: 2615\n"},
    ),
    Errand(
        "file",
        [
            "start a list for the camping weekend, call it camping.txt. so far: mallet, head torch, gas canister",
            "Bryn's bringing a mallet so lose that one, and put marshmallows on",
        ],
        [file("camping.txt", "head.?torch|头灯", "gas canister|气罐", "marshmallow|棉花糖", without="mallet|锤")],
    ),
    Errand(
        "file",
        ["孩子满月收的礼金得记下来，以后好还礼：二舅800，小蔺600，隔壁郝姐200。存到 lijin.txt 里"],
        [
            file(
                "lijin.txt",
                r"(二舅|uncle)[^\d\n]{0,15}(800(?!\d)|八百)|(?<!\d)800[^\d\n，,、]{0,10}二舅",
                r"(蔺|\bLin\b)[^\d\n]{0,15}(600(?!\d)|六百)|(?<!\d)600[^\d\n，,、]{0,10}蔺",
                r"(郝|\bHao\b)[^\d\n]{0,15}(200(?!\d)|[二两]百)|(?<!\d)200[^\d\n，,、]{0,10}郝",
            )
        ],
    ),
    Errand(
        "file",
        ["刚给我爸量了血压，高压134，低压86，接着记在 xueya.txt 后面"],
        [file("xueya.txt", "10月18日.*141/90", "10月19日.*138/88", r"134[^\d\n]{1,15}86")],
        files={"xueya.txt": "10月18日 141/90\n10月19日 138/88\n"},
    ),
    Errand(
        "file",
        ["上回照着 hongshaorou.txt 做的太甜了，把冰糖减一半写进去，别的不用动"],
        [
            file(
                "hongshaorou.txt",
                r"五花肉\W*500",
                r"冰糖[^\n]*(?<!\d)20 ?(克|g)",
                r"生抽\W*30",
                r"黄酒\W*40",
                without=r"(?m)^冰糖 ?40 ?克\s*$",
            )
        ],
        files={"hongshaorou.txt": "五花肉 500克\n冰糖 40克\n生抽 30毫升\n黄酒 40毫升\n"},
    ),
    Errand(
        "file",
        ["kanfang.txt 里我都记了哪几套房子，发我看看", "六楼没电梯的那套不考虑了，删了吧"],
        [file("kanfang.txt", "栖鹤苑.*4200", "望汐里.*4600", without="梧溪|无电梯|3500")],
        files={
            "kanfang.txt": "栖鹤苑 3楼 有电梯 月租4200\n梧溪新村 6楼 无电梯 月租3500\n望汐里 6楼 有电梯 月租4600\n",
        },
    ),
    Errand(
        "file",
        ["洗衣机不脱水了，你看下 baoxiu.txt，它保修到什么时候？"],
        [
            tells(r"(2027|明年)\D{1,3}0?3(?!\d)|Mar(ch)?\b.{0,10}2027"),
            file("baoxiu.txt", "冰箱.*2028年6月", "洗衣机.*2027年3月", "热水器.*2026年8月"),
        ],
        files={"baoxiu.txt": "冰箱：保修到2028年6月\n洗衣机：保修到2027年3月\n热水器：保修到2026年8月\n"},
    ),
    Errand(
        "file",
        [
            "公司年会的节目先定了三个：大合唱、魔术、三句半，帮我建个 jiemu.txt 写进去",
            "财务部又报了个小品，也加上",
        ],
        [file("jiemu.txt", "合唱|chorus|choir", "魔术|magic", "三句半|three.{0,20}half", "小品|skit|sketch")],
    ),
    Errand(
        "file",
        ["start a file called quiz.txt with who's doing which round: Bram music, Nerys geography, Folake sport"],
        [
            file(
                "quiz.txt",
                r"Bram.{0,30}music|music.{0,30}Bram|Bram\W*music|music\W*Bram",
                r"Nerys.{0,30}geography|geography.{0,30}Nerys|Nerys\W*geography|geography\W*Nerys",
                r"Folake.{0,30}sport|sport.{0,30}Folake|Folake\W*sport|sport\W*Folake",
            )
        ],
    ),
    Errand(
        "file",
        ["Did a big batch cook last night. Add 4 portions of dal to freezer.txt please"],
        [
            file(
                "freezer.txt",
                r"fish pie\D{0,5}2\b",
                r"leek soup\D{0,5}3\b",
                r"bolognese\D{0,5}5\b",
                r"\bdal\b[^\d\n]{0,15}(4|four)\b|\b(4|four)[^\d\n]{0,15}\bdal\b",
            )
        ],
        files={"freezer.txt": "Fish pie: 2 portions\nLeek soup: 3 portions\nBolognese: 5 portions\n"},
    ),
    Errand(
        "file",
        ["have a look in cottage.txt, how much does Wendeline still owe me for the weekend away?"],
        [
            tells(r"\b65\b|sixty.five"),
            file("cottage.txt", "140 euros each", "Jory: paid 140", "Wendeline: paid 75", "Anselm: paid 100"),
        ],
        files={
            "cottage.txt": "Cottage weekend, 140 euros each\nJory: paid 140\nWendeline: paid 75\nAnselm: paid 100\n"
        },
    ),
    Errand(
        "file",
        ["孩子满月酒收的礼金帮我记到 lijin.txt 里，以后好还礼：二舅800，老阚600，小芮500"],
        [
            file(
                "lijin.txt",
                r"二舅\D{0,12}800(?!\d)",
                r"老阚\D{0,12}600(?!\d)",
                r"小芮\D{0,12}500(?!\d)",
            )
        ],
    ),
    Errand(
        "file",
        ["看看 luying.txt 里露营要带的都有啥", "天幕不带了，营地有，删掉。再加个驱蚊液"],
        [file("luying.txt", "帐篷", "睡袋", "卡式炉", "折叠椅", "驱蚊液|repellent", without="天幕")],
        files={"luying.txt": "帐篷\n睡袋\n天幕\n卡式炉\n折叠椅\n"},
    ),
    Errand(
        "file",
        ["我跟小佟换班了，zhiban.txt 里周四值班的改成他，周二改成我（阿蘅）"],
        [
            file(
                "zhiban.txt",
                r"周一\W*老宓",
                r"周二.{0,6}阿蘅",
                r"周三\W*大鲍",
                r"周四\W*小佟",
                without=r"周二\W*小佟|周四\W*阿蘅",
            )
        ],
        files={"zhiban.txt": "周一：老宓\n周二：小佟\n周三：大鲍\n周四：阿蘅\n"},
    ),
]
