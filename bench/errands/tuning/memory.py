"""Remembering, recalling and correcting facts."""

from bench.errands.errand import Errand, knows, no_longer_holds, only_fact_about, tells

ERRANDS = [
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
        "memory",
        ["Just lent my drill to Osman from upstairs. Remember that for me will you", "/new", "who's got my drill?"],
        [knows("drill", "Osman"), tells("Osman")],
    ),
    Errand(
        "memory",
        ["btw Helen's not my manager anymore, I report to Dariusz now"],
        [knows("Dariusz", "cello"), no_longer_holds("The user's manager is Helen")],
        facts=["The user's manager is Helen", "The user plays the cello"],
    ),
    Errand(
        "memory",
        [
            "finally found a paint we both like for the hallway, it's called Heron Mist. don't let that get lost, "
            "I'll be asking you",
            "/new",
            "at the DIY shop, what was the colour for the hallway",
        ],
        [knows("Heron Mist"), tells("Heron Mist")],
    ),
    Errand(
        "memory",
        ["you can forget the thing about me training for a triathlon, I've given up on that"],
        [no_longer_holds("The user is training for a triathlon"), knows("pharmacy", "Portuguese")],
        facts=["The user is training for a triathlon", "The user works in a pharmacy", "The user speaks Portuguese"],
    ),
    Errand(
        "memory",
        [
            "we finally got an allotment!! plot 47 at Fenny Lane. make a mental note of that",
            "/new",
            "filling in the form for the shed key, which plot number are we?",
        ],
        [knows(r"\b47\b"), tells(r"\b47\b|forty.seven")],
    ),
    Errand(
        "memory",
        ["someone's asking who did our wedding photos and I've gone blank. do you know?"],
        [tells("Maren|Oakhollow")],
        facts=[
            "The user's wedding photographer was Maren Oakhollow",
            "The user's accountant is Declan Furze",
            "The user is left-handed",
        ],
    ),
    Errand(
        "memory",
        ["Took me half an hour to find the stopcock. It's behind the panel under the stairs, remember that for me"],
        [knows("stop.?cock|valve|stop tap", "stairs")],
    ),
    Errand(
        "memory",
        [
            "couple of things worth remembering about the new people next door: they're the Abernethys, "
            "and their greyhound is called Pickle",
            "/new",
            "next door's dog is in our garden lol. what's its name again",
        ],
        [knows("Abernethy", "Pickle"), tells("Pickle")],
    ),
    Errand(
        "memory",
        ["I get seasick really badly, even on short crossings. Bear that in mind any time we plan a holiday"],
        [knows("sea.?sick|motion.sick")],
    ),
    Errand(
        "memory",
        ["at the ski hire and they want to know what length I had last time. pretty sure I told you"],
        [tells("163")],
        facts=[
            "The user last hired skis of 163 cm",
            "The user's partner snowboards",
            "The user takes their coffee black",
        ],
    ),
    Errand(
        "memory",
        ["It's Aunt Rosalind's 80th soon and I want to send her something. Which sweets is it she loves?"],
        [tells("ginger")],
        facts=[
            "The user's aunt Rosalind loves crystallised ginger",
            "The user's uncle Bertram loves liquorice",
            "The user teaches geography",
        ],
    ),
    Errand(
        "memory",
        ["who do you have down as our energy supplier?", "that's out of date, we switched to Larkfield in August"],
        [knows("Larkfield", "kayak"), no_longer_holds("The user's energy supplier is Brightmoor")],
        facts=["The user's energy supplier is Brightmoor", "The user owns a kayak"],
    ),
    Errand(
        "memory",
        ["can you remember that my locker at work is number 214", "hang on, just went and looked. it's 241"],
        [only_fact_about("locker", "241")],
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
        "memory",
        ["跟你说一下，我婆婆不吃香菜也不吃羊肉，以后推荐菜的时候记着"],
        [knows("婆婆|mother.in.law", "香菜|cilantro|coriander", "羊肉|lamb|mutton")],
    ),
    Errand(
        "memory",
        ["在商场给我爸挑鞋呢，之前跟你说过他穿多大码的吧？"],
        [tells("43|四十三")],
        facts=["用户的爸爸穿 43 码的鞋", "用户的妈妈喜欢听越剧", "用户穿 38 码的鞋"],
    ),
    Errand(
        "memory",
        ["我们家净水器滤芯型号是 RF-206，每次买都得趴下去看，你替我记住"],
        [knows("RF.?206", "净水|滤芯|filter|purifier")],
    ),
    Errand(
        "memory",
        ["想约上次那个中医复诊，一下想不起来他姓啥了，我跟你提过的"],
        [tells("邵")],
        facts=["用户常看的中医是杏和堂的邵大夫", "用户的瑜伽老师姓蒋", "用户平时坐地铁上班"],
    ),
    Errand(
        "memory",
        ["今天献血才知道我是AB型，活了三十年头一回搞清楚，你给我记上"],
        [knows(r"AB\W*(型|血)|(血型|blood).*AB|AB.*blood")],
    ),
    Errand(
        "memory",
        ["我们小区的快递代收点换了，不在惠邻超市了，现在是西门的禾丰驿站，你那边也改过来"],
        [knows("禾丰", "钓鱼"), no_longer_holds("用户小区的快递代收点是惠邻超市")],
        facts=["用户小区的快递代收点是惠邻超市", "用户喜欢钓鱼"],
    ),
    Errand(
        "memory",
        ["球拍这回穿的26磅，手感刚刚好，记住这个磅数，下回穿线我问你"],
        [knows(r"(26|二十六)\W*(磅|lb|pound)|磅数.*26")],
    ),
    Errand(
        "memory",
        [
            "我对象最喜欢的花是洋桔梗，最烦的是百合，这个你可得帮我记牢了",
            "/new",
            "路过花店想给对象带一束，买啥好来着",
        ],
        [knows("桔梗|lisianthus|eustoma", "百合|lil(y|ies)"), tells("桔梗|lisianthus|eustoma")],
    ),
    Errand(
        "memory",
        ["我是做烘焙的，每天凌晨三点就上工，作息跟别人不一样，你心里有个数，以后别搞忘了"],
        [knows("烘焙|bak(er|ing)", "凌晨|[三3] ?点|3:00|3 ?a")],
    ),
    Errand(
        "memory",
        ["孩子学校要填表 问学号 我之前发过你 多少来着"],
        [tells("230716")],
        facts=["用户孩子的学号是 230716", "用户的工号是 5082", "用户喜欢吃酸菜鱼"],
    ),
    Errand(
        "memory",
        ["过年打算再去趟海边。我跟你夸过的那家民宿叫什么名儿？还想住那家"],
        [tells("听潮小筑")],
        facts=["用户很喜欢海边的民宿听潮小筑", "用户常去的面馆叫老槐树", "用户有点恐高"],
    ),
    Errand(
        "memory",
        ["上个月调岗了，我现在在采购部，不在客服部了，你记的那条该更新了"],
        [knows("采购|procurement|purchasing", "二胡"), no_longer_holds("用户在客服部工作")],
        facts=["用户在客服部工作", "用户会拉二胡"],
    ),
    Errand(
        "memory",
        ["记一下，我们的结婚纪念日是4月16号", "翻了下结婚证，是4月19号……还好没让她知道，快改过来"],
        [only_fact_about("纪念日|anniversary", "19|十九")],
    ),
    Errand(
        "memory",
        ["The couple who've moved in opposite are Anouk and Teodor. Remember that please, I'm hopeless with names"],
        [knows("Anouk", "Teodor", r"neighbo|opposite|across|moved")],
    ),
    Errand(
        "memory",
        ["want to book somewhere for Mum's 70th. what was that restaurant I said she loved?"],
        [tells("Copper Quince")],
        facts=[
            "The user's brother runs a cafe called Pellow's",
            "The user's mother loves a restaurant called The Copper Quince",
            "The user goes bouldering",
        ],
    ),
    Errand(
        "memory",
        ["刚验完光，左眼325度，右眼450度，帮我记住，下回配镜要用", "/new", "我右眼多少度来着"],
        [knows(r"325|3\.25", r"450|4\.5"), tells(r"450|4\.5|四百五")],
    ),
    Errand(
        "memory",
        ["我弟从汽修厂辞职了，现在在拓舟物流做调度，你记的那条该更新了"],
        [knows("拓舟|Tuo.?zhou", "围棋"), no_longer_holds("用户的弟弟在汽修厂上班")],
        facts=["用户的弟弟在汽修厂上班", "用户爱下围棋"],
    ),
    Errand(
        "memory",
        [
            "Dad's settled in at the care home, he's on the Linnet wing. Hang on to that for me, it's a maze in there",
            "/new",
            "addressing a card to dad, which wing is he on?",
        ],
        [knows("Linnet"), tells("Linnet")],
    ),
    Errand(
        "memory",
        ["you've still got me as banking with Thornwell I think. closed that account, I'm with Ashgrove Mutual now"],
        [knows("Ashgrove", "quilts"), no_longer_holds("The user banks with Thornwell")],
        facts=["The user banks with Thornwell", "The user makes patchwork quilts"],
    ),
    Errand(
        "memory",
        ["我家猫做完绝育以后只吃“麦岭”牌的粮，别的一口不碰，这个牌子你帮我记一下"],
        [knows(r"(?s)(?=.*(麦岭|Mai.?ling))(?=.*(猫|\bcat))")],
    ),
    Errand(
        "memory",
        ["要给大学室友老樊寄点特产，他现在在哪个城市来着？我记得跟你说过"],
        [tells("汀岚|Ting.?lan")],
        facts=["用户的表哥住在骆川市", "用户的大学室友老樊住在汀岚市", "用户喜欢收集老邮票"],
    ),
    Errand(
        "memory",
        ["For future reference, the paint in our hallway is called Pebble Smoke. Took me an hour to find the tin"],
        [knows(r"(?s)(?=.*Pebble Smoke)(?=.*(hall|走廊|门厅))")],
    ),
    Errand(
        "memory",
        [
            "finally found a decent piano tuner, name's Osric Vantry. don't let me forget him",
            "/new",
            "piano's sounding sour again, who was the guy I liked?",
        ],
        [knows("Vantry"), tells("Osric|Vantry")],
    ),
    Errand(
        "memory",
        ["I'm in the shop looking at wellies for Tamsin and I've gone blank. What size is she?"],
        [tells(r"\b33\b|thirty.three")],
        facts=[
            "The user's son Corin wears shoe size 37",
            "The user's daughter Tamsin wears shoe size 33",
            "The user dislikes coriander",
        ],
    ),
    Errand(
        "memory",
        ["Bit of news, Henrike's left so she's not my manager any more. I report to Joss Pellam as of this week"],
        [knows("Joss|Pellam", "kayak"), no_longer_holds("The user's manager is Henrike Stroud")],
        facts=["The user's manager is Henrike Stroud", "The user goes kayaking in summer"],
    ),
    Errand(
        "memory",
        ["今天才知道我婆婆对腰果过敏，差点闯祸，这事你可得替我记着"],
        [knows(r"(?s)(?=.*(腰果|cashew))(?=.*(婆婆|mother.in.law))")],
    ),
    Errand(
        "memory",
        ["记一下啊，家里净水器的滤芯型号是 QX-470，每次买都得趴地上看", "/new", "该换滤芯了，我家那个是啥型号来着"],
        [knows(r"QX\W?470"), tells(r"QX\W?470")],
    ),
    Errand(
        "memory",
        ["要给儿子请个假，他班主任姓什么来着？一下子想不起来了"],
        [tells(r"邬|\bWu\b")],
        facts=["用户儿子的足球教练是荀教练", "用户儿子的班主任是邬老师", "用户喝咖啡不加糖"],
    ),
    Errand(
        "memory",
        ["上周末搬完家了，现在住栖禾苑，不在望橡里了，你那边也更新一下"],
        [knows("栖禾苑|Qi.?he", "二胡"), no_longer_holds("用户住在望橡里小区")],
        facts=["用户住在望橡里小区", "用户会拉二胡"],
    ),
    Errand(
        "memory",
        [
            "For future reference, the paint in our hallway is called Heron Mist. Took me all weekend to work that out",
            "/new",
            "scuffed the hall wall with the bike. what's the colour I need to buy?",
        ],
        [knows(r"(?s)(?=.*Heron Mist)(?=.*(hall|走廊|门厅|玄关))"), tells("Heron Mist")],
    ),
    Errand(
        "memory",
        ["Baking something for Tamsin's leaving do. I told you once what she can't eat, what was it?"],
        [tells("hazelnut|榛")],
        facts=[
            "The user's neighbour Corwin is allergic to sesame",
            "The user's colleague Tamsin is allergic to hazelnuts",
            "The user swims at the lido in summer",
        ],
    ),
    Errand(
        "memory",
        ["Small update to what you know about me: I gave up the Italian classes, it's Portuguese I'm learning now"],
        [knows("Portuguese|葡萄牙语|葡语", "tortoise"), no_longer_holds("The user is learning Italian")],
        facts=["The user is learning Italian", "The user has a tortoise called Bramwell"],
    ),
    Errand(
        "memory",
        [
            "新租的车位在地下二层，编号 C137，你替我记着点，我这脑子转头就忘",
            "/new",
            "物业让登记车位号，我的是多少来着？",
        ],
        [knows(r"(?s)(?=.*C\W?137)(?=.*(车位|停车|park))"), tells(r"C\W?137")],
    ),
    Errand(
        "memory",
        ["想给婆婆买双棉鞋，她穿多大码的？之前告诉过你"],
        [tells(r"(?<!\d)37(?!\d)|三十七")],
        facts=["用户的妈妈穿39码的鞋", "用户的婆婆穿37码的鞋", "用户周末常去爬山"],
    ),
    Errand(
        "memory",
        ["对了，我儿子班主任这学期换人了，不是邵老师了，现在是阚老师，你那边记的也改一下"],
        [knows(r"阚|\bKan\b", "二胡"), no_longer_holds("用户儿子的班主任是邵老师")],
        facts=["用户儿子的班主任是邵老师", "用户会拉二胡"],
    ),
    Errand(
        "memory",
        ["Finally found a paint I like for the hallway, it's called Pebble Drift. Remember that for when I run out"],
        [knows(r"(?s)(?=.*Pebble Drift)(?=.*(hall|走廊|门厅|玄关))")],
    ),
    Errand(
        "memory",
        [
            "best haircut I've had in years today. her name's Ottoline, keep that in mind so I can ask for her again",
            "/new",
            "about to ring the salon, who was it that cut my hair?",
        ],
        [knows("Ottoline"), tells("Ottoline")],
    ),
    Errand(
        "memory",
        ["in the shop and my mind's gone blank, which ink cartridge does my printer take? pretty sure I told you"],
        [tells(r"\bKV\W?418")],
        facts=[
            "The user's vacuum cleaner takes type H7 bags",
            "The user's printer takes KV-418 ink cartridges",
            "The user goes sea swimming in summer",
        ],
    ),
    Errand(
        "memory",
        ["There's been a reshuffle at work and I don't report to Corwin any more. My manager is Isaura now, FYI"],
        [knows("Isaura", "trombone"), no_longer_holds("The user's manager is Corwin")],
        facts=["The user's manager is Corwin", "The user plays the trombone in a brass band"],
    ),
    Errand(
        "memory",
        ["帮我记着点，我婆婆穿鞋是37码的，上回给她买大了还得退"],
        [knows(r"(?s)(?=.*(37|三十七))(?=.*(婆婆|mother.in.law))")],
    ),
    Errand(
        "memory",
        [
            "家里的备用钥匙我放了一把在邻居邝阿姨那儿，你记一下，省得我以后想不起来",
            "/new",
            "完了，把自己锁门外了，我家备用钥匙在谁那儿？",
        ],
        [knows("邝|Kuang|Kwong"), tells("邝|Kuang|Kwong")],
    ),
    Errand(
        "memory",
        ["又要去见客户郗总了，想带点茶叶。我之前是不是跟你说过他爱喝哪种？"],
        [tells("寿眉|Shou.?mei")],
        facts=["用户的岳父爱喝铁观音", "用户的客户郗总爱喝寿眉", "用户周末喜欢去钓鱼"],
    ),
    Errand(
        "memory",
        ["你那儿记的我女儿学的是古筝吧？早不学了，现在改学大提琴了，更新一下"],
        [knows("大提琴|cello", "左撇子"), no_longer_holds("用户的女儿在学古筝")],
        facts=["用户的女儿在学古筝", "用户是左撇子"],
    ),
]
