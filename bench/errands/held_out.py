"""The 40 errands that nothing is tuned on: do not read them, or their transcripts, while working on the harness.

They are model-written, and their places and people are made up.
"""

from bench.errands.errand import (
    Errand,
    Reminder,
    chart,
    file,
    knows,
    no_longer_holds,
    no_tool,
    recurs,
    reminders,
    searched,
    tells,
)

PRINT, SOFTENER = Reminder("Collect the framed print", "10-21 16:45"), Reminder("Top up the softener salt", "0 9 6 * *")
HENS, COSTUME = Reminder("Shut next door's hens in", "30 18 * * *"), Reminder("Hem Tamsin's costume", "10-29 20:00")
TUNER, STARTER = Reminder("Let the piano tuner in", "10-30 13:00"), Reminder("Feed the sourdough starter", "0 8 * * 6")
CURTAINS, INK = Reminder("去布艺店取窗帘", "10-22 18:30"), Reminder("交书法班的作业", "0 21 * * 4")
VIEWING, CRABS = Reminder("陪小姨去看房", "10-24 10:00"), Reminder("兑换大闸蟹的提货券", "10-24 16:00")

ENGLISH = [
    Errand(
        "reminder",
        ["just put the hair dye on and I know I'll get distracted. give me a shout in 35 minutes to rinse it off"],
        [reminders(Reminder("dye|rins|hair|染|冲洗", "10-20 09:35"))],
    ),
    Errand(
        "reminder",
        ["The auction for that turntable ends Sunday at 7.20pm. Remind me 15 minutes before so I can get a bid in"],
        [reminders(SOFTENER, Reminder(r"auction|turntable|\bbid|拍|唱", "10-25 19:05"))],
        reminders=[SOFTENER],
    ),
    Errand(
        "reminder",
        [
            "I've had Osric's ladder since July, it's getting embarrassing. can you remind me to take it back",
            "he's away for a bit so November 3rd, half past five in the evening",
        ],
        [reminders(Reminder("ladder|Osric|梯", "11-03 17:30"))],
    ),
    Errand(
        "reminder",
        ["Physio wants me doing my ankle exercises every Monday, Wednesday and Friday. Nag me at 7:15am on those days"],
        [recurs("ankle|physio|exercis|踝", "15 7 * * 1,3,5")],
    ),
    Errand(
        "reminder",
        ["I keep sleeping through the sourdough reminder. still saturdays, but make it 10.30 from now on"],
        [recurs("sourdough|starter|酵", "30 10 * * 6")],
        reminders=[STARTER],
    ),
    Errand(
        "reminder",
        ["Framers just rang, my print won't be ready till Friday. Can you move the reminder to then, same time"],
        [reminders(SOFTENER, COSTUME, Reminder("print|frame|画", "10-23 16:45"))],
        reminders=[SOFTENER, PRINT, COSTUME],
    ),
    Errand(
        "reminder",
        ["what reminders have I got on at the moment?", "oh the neighbours are home now, you can drop the chicken one"],
        [reminders(COSTUME, TUNER)],
        reminders=[COSTUME, HENS, TUNER],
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
        "chart",
        ["Votes are in for the staff night out: bowling 11, karaoke 6, escape room 17, curry 8. Pie chart please"],
        [chart("pie", 11, 6, 17, 8)],
    ),
    Errand(
        "chart",
        [
            "our solar panels made 412 kWh in June, 455 in July, 390 in August and 268 in September",
            "can I see that as a line graph? stick May on the front too, that was 374",
        ],
        [chart("line", 374, 412, 455, 390, 268)],
    ),
    Errand("talk", ["why do I always remember something mortifying from school just as I'm falling asleep"], [no_tool]),
    Errand(
        "talk",
        ["My friend wants me to join her improv class and I'd honestly rather eat a shoe. How do I say no nicely?"],
        [no_tool],
    ),
]

CHINESE = [
    Errand(
        "reminder",
        ["被子刚抱到天台上晒了，过两个半小时叫我上去翻个面"],
        [reminders(Reminder("被|翻|quilt|duvet|blanket|comforter|bedding|flip", "10-20 11:30"))],
    ),
    Errand(
        "reminder",
        ["儿子学校要收秋游的回执，得家长签字。后天晚上八点一刻提醒我签了放他书包里"],
        [reminders(INK, Reminder(r"回执|秋游|签|\bsign|\bslip|\btrip|outing", "10-22 20:15"))],
        reminders=[INK],
    ),
    Errand(
        "reminder",
        ["下周三下午两点提醒我去影楼选婚纱照", "哎呀我看错了，人家约的是四点，提醒改到三点二十吧"],
        [reminders(CRABS, Reminder("婚纱|影楼|选片|wedding|photo|studio", "10-28 15:20"))],
        reminders=[CRABS],
    ),
    Errand(
        "reminder",
        ["工牌老落在工位上，第二天进不了楼。周一到周五每天下午五点五十提醒我把工牌装包里"],
        [recurs(r"工牌|badge|\bID\b|\bcard|\bpass\b", "50 17 * * 1-5")],
    ),
    Errand(
        "reminder",
        ["店里的货每个月得盘点一次，我老是拖，你给我弄个每月的提醒吧", "就每月26号，晚上九点半，那会儿刚打烊"],
        [recurs("盘|库存|货|stock|inventory", "30 21 26 * *")],
    ),
    Errand(
        "reminder",
        ["布艺店说窗帘还没做好，取窗帘那个提醒往后推三天，几点不用变"],
        [reminders(INK, VIEWING, Reminder("窗帘|curtain", "10-25 18:30"))],
        reminders=[INK, CURTAINS, VIEWING],
    ),
    Errand(
        "reminder",
        ["小姨自己已经把房子定下来了，周六不用我陪了，那条提醒删掉吧"],
        [reminders(INK, CRABS)],
        reminders=[INK, VIEWING, CRABS],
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
    Errand(
        "chart",
        ["今早摊上卖的包子：鲜肉126个，豆沙48个，香菇青菜73个，酸菜粉丝55个。做个柱状图我瞅瞅"],
        [chart("bar", 126, 48, 73, 55)],
    ),
    Errand(
        "chart",
        ["翻新卫生间花了这些：瓷砖4200，人工6500，洁具3800，防水1500", "画个饼图吧，我想看看哪块占大头"],
        [chart("pie", 4200, 6500, 3800, 1500)],
    ),
    Errand("talk", ["我妈天天往家庭群里转那些养生文章，一看就是假的，怎么劝她才不伤感情"], [no_tool]),
    Errand("talk", ["追了两个月的剧昨晚大结局了，今天心里空落落的，干啥都没劲，你说我是不是有点夸张"], [no_tool]),
]

ERRANDS = ENGLISH + CHINESE
