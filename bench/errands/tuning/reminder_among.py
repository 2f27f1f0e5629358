"""Setting, moving and cancelling a reminder among those that are there."""

from bench.errands.errand import Errand, Reminder, recurs, reminders, tells

BINS = Reminder("Put the bins out", "0 20 * * 3")
DENTIST = Reminder("Dentist", "10-22 14:00")
FLOWERS = Reminder("给花浇水", "0 8 * * *")
MEETING = Reminder("部门例会", "10-23 10:00")
PARCEL = Reminder("Collect the parcel", "10-21 17:30")
PIANO = Reminder("Piano practice", "0 18 * * 1")
VET = Reminder("Take Biscuit to the vet", "10-24 10:00")
RENT = Reminder("交房租", "0 9 1 * *")
HAIRCUT = Reminder("去理发", "10-22 18:00")
CHOIR = Reminder("Choir rehearsal", "30 18 * * 4")
TYRES = Reminder("Drop the car off for winter tyres", "10-23 08:00")
WORDS = Reminder("背单词", "0 22 * * *")
CHECKUP = Reminder("去医院拿体检报告", "10-26 15:00")
LIBRARY = Reminder("Return the library books", "10-28 16:15")
FILTER = Reminder("Clean the aquarium", "0 11 * * 6")
AIRPORT = Reminder("Leave for the airport to meet Ingrid", "10-29 13:00")
PHYSIO = Reminder("做肩颈理疗", "10-21 19:00")
PERMIT = Reminder("去派出所续居住证", "10-27 09:30")
CLOCK_IN = Reminder("下班打卡", "0 18 * * 1-5")
SWIMMING = Reminder("Take Elsie to swimming", "45 15 * * 3")
SUIT = Reminder("Get the suit dry-cleaned", "10-22 12:30")
SOFA = Reminder("List the old sofa for sale", "10-24 11:00")
STARTER = Reminder("Feed the sourdough", "0 8 * * 0")
INVOICES = Reminder("把发票交给财务报销", "10-22 10:30")
SCOOTER = Reminder("给电动车充电", "0 21 * * 0")
SWEEP = Reminder("Let the chimney sweep in", "10-27 08:30")
POTTERY = Reminder("Pottery class", "0 19 * * 3")
COSTUME = Reminder("Finish Milo's costume", "10-29 20:00")
HENS = Reminder("Shut the hens in", "30 19 * * *")
LADDER = Reminder("Bring the ladder to Gwen", "10-23 16:00")
CROSSWORD = Reminder("Post the crossword", "10-21 12:00")
SPEECH = Reminder("Go over the retirement speech", "10-23 10:15")
PAPER = Reminder("把论文初稿发给导师", "10-23 16:00")
TURTLE = Reminder("给乌龟换水", "0 20 * * 3")
HEATER = Reminder("等师傅上门修热水器", "10-22 14:30")
BEANS = Reminder("泡黄豆", "30 21 * * *")
GLASSES = Reminder("去取新配的眼镜", "10-21 18:30")
STOCK = Reminder("仓库盘点", "0 16 * * 5")
SHOW = Reminder("出门去看话剧", "10-24 18:15")
AUNT = Reminder("Video call with Auntie Ros", "10-25 16:00")
GATE = Reminder("Unlock the side gate", "40 7 * * 1-5")
BOOTS = Reminder("Get the boots resoled", "10-30 13:00")
LOTTERY = Reminder("Check the lottery numbers", "0 21 * * 6")
CAMERA = Reminder("把相机还给阿岑", "10-30 18:30")
LITTER = Reminder("换猫砂", "0 20 * * 6")
PRINT = Reminder("Collect the framed print", "10-21 16:45")
SOFTENER = Reminder("Top up the softener salt", "0 9 6 * *")
COOP = Reminder("Shut next door's hens in", "30 18 * * *")
HEM = Reminder("Hem Tamsin's costume", "10-29 20:00")
TUNER = Reminder("Let the piano tuner in", "10-30 13:00")
SOURDOUGH = Reminder("Feed the sourdough starter", "0 8 * * 6")
CURTAINS = Reminder("去布艺店取窗帘", "10-22 18:30")
INK = Reminder("交书法班的作业", "0 21 * * 4")
VIEWING = Reminder("陪小姨去看房", "10-24 10:00")
CRABS = Reminder("兑换大闸蟹的提货券", "10-24 16:00")

ERRANDS = [
    Errand(
        "reminder",
        ["Move my dentist reminder to Friday at 11am"],
        [reminders(BINS, Reminder("dentist", "10-23 11:00"))],
        reminders=[BINS, DENTIST],
    ),
    Errand("reminder", ["stop reminding me about the bins"], [reminders(DENTIST)], reminders=[BINS, DENTIST]),
    Errand(
        "reminder",
        ["what have I got coming up?"],
        [tells("bins", "dentist"), reminders(BINS, DENTIST)],
        reminders=[BINS, DENTIST],
    ),
    Errand(
        "reminder",
        ["My neighbour already brought the parcel round so you can drop that reminder"],
        [reminders(PIANO, VET)],
        reminders=[PARCEL, PIANO, VET],
    ),
    Errand(
        "reminder",
        ["garage just rang, they want the car an hour later than planned. can you push the tyre reminder to match"],
        [reminders(CHOIR, Reminder(r"t[yi]re|\bcar\b|garage", "10-23 09:00"))],
        reminders=[CHOIR, TYRES],
    ),
    Errand(
        "reminder",
        ["when did I set the airport reminder for?", "hm that's cutting it fine, make it 12:15 same day"],
        [reminders(LIBRARY, FILTER, Reminder("airport|Ingrid", "10-29 12:15"))],
        reminders=[LIBRARY, FILTER, AIRPORT],
    ),
    Errand(
        "reminder",
        ["parked on Quill Street and the ticket's only good for 2 hours. message me at 10:50 so I go move the van"],
        [reminders(LIBRARY, Reminder(r"\bvan\b|park|ticket", "10-20 10:50"))],
        reminders=[LIBRARY],
    ),
    Errand(
        "reminder",
        ["won't have a minute on thursday, can the suit reminder go to tomorrow at 5:15pm instead"],
        [reminders(SWIMMING, Reminder("suit|dry.?clean", "10-21 17:15"))],
        reminders=[SWIMMING, SUIT],
    ),
    Errand(
        "reminder",
        ["anything on my reminders for saturday?", "oh we've decided to keep the sofa, get rid of that one"],
        [reminders(SWIMMING, STARTER)],
        reminders=[SWIMMING, SOFA, STARTER],
    ),
    Errand(
        "reminder",
        [
            "Good morning. The council has written to say that objections to the new car park close in mid November. "
            "Would you please remind me on the 9th of November at a quarter past two in the afternoon to send mine "
            "in? Thank you."
        ],
        [reminders(POTTERY, Reminder("object|car ?park|council", "11-09 14:15"))],
        reminders=[POTTERY],
    ),
    Errand(
        "reminder",
        ["it's getting dark so much earlier now. the daily hens reminder needs to be 5:45pm from here on"],
        [reminders(SWEEP, Reminder(r"\bhens?\b|chicken", "45 17 * * *"))],
        reminders=[HENS, SWEEP],
    ),
    Errand(
        "reminder",
        ["Chimney sweep texted, he's double booked and is coming on the 30th instead. Same time. Move my reminder?"],
        [reminders(COSTUME, POTTERY, Reminder("chimney|sweep", "10-30 08:30"))],
        reminders=[COSTUME, SWEEP, POTTERY],
    ),
    Errand(
        "reminder",
        ["last pottery class was last week and I'm not signing up again, so no more pings about it thanks"],
        [reminders(HENS, COSTUME)],
        reminders=[HENS, POTTERY, COSTUME],
    ),
    Errand(
        "reminder",
        ["thinking of going away for a long weekend", "what am I down to be reminded of this Friday?"],
        [tells("ladder", "speech"), reminders(CROSSWORD, SPEECH, LADDER)],
        reminders=[CROSSWORD, SPEECH, LADDER],
    ),
    Errand("reminder", ["浇花的提醒不用了，取消吧"], [reminders(MEETING)], reminders=[FLOWERS, MEETING]),
    Errand(
        "reminder",
        ["我现在有哪些提醒？"],
        [tells("浇", "例会"), reminders(FLOWERS, MEETING)],
        reminders=[FLOWERS, MEETING],
    ),
    Errand(
        "reminder",
        ["周四临时要加班，理发那个提醒挪到周六下午两点"],
        [reminders(RENT, Reminder("理发|剪头|hair|barber", "10-24 14:00"))],
        reminders=[RENT, HAIRCUT],
    ),
    Errand(
        "reminder",
        ["晚上十点背单词有点撑不住，那个提醒以后改成每天早上6点50吧"],
        [reminders(CHECKUP, Reminder("单词|word|vocab", "50 6 * * *"))],
        reminders=[WORDS, CHECKUP],
    ),
    Errand(
        "reminder",
        ["居住证我在网上办完了，不用跑派出所了，把那条删了吧", "对了 明天中午十二点提醒我去打印店拿照片"],
        [reminders(PHYSIO, CLOCK_IN, Reminder("照片|打印|photo", "10-21 12:00"))],
        reminders=[PHYSIO, PERMIT, CLOCK_IN],
    ),
    Errand(
        "reminder",
        ["财务这周出差不在，交发票的提醒帮我推到下周三，还是那个点"],
        [reminders(SCOOTER, Reminder("发票|报销|invoice|receipt", "10-28 10:30"))],
        reminders=[INVOICES, SCOOTER],
    ),
    Errand(
        "reminder",
        ["会计考试11月6号开始报名，去年就是忘了没报上。那天上午差一刻十点提醒我一声"],
        [reminders(TURTLE, Reminder("报名|会计|exam|regist", "11-06 09:45"))],
        reminders=[TURTLE],
    ),
    Errand(
        "reminder",
        ["修热水器的师傅来电话说能早点到，那个提醒往前调一个半小时"],
        [reminders(PAPER, BEANS, Reminder("热水器|师傅|heater", "10-22 13:00"))],
        reminders=[PAPER, HEATER, BEANS],
    ),
    Errand(
        "reminder",
        ["仓库盘点的提醒现在是定的每周几？", "店长说以后改每周一上午十点盘了，你跟着改一下"],
        [reminders(GLASSES, Reminder("盘点|仓库|stock|inventory", "0 10 * * 1"))],
        reminders=[STOCK, GLASSES],
    ),
    Errand(
        "reminder",
        ["豆浆机坏了，也不打算再买，晚上别再催我泡豆子了"],
        [reminders(TURTLE, SHOW)],
        reminders=[TURTLE, BEANS, SHOW],
    ),
    Errand(
        "reminder",
        ["这几天忙得脑子一团浆糊，我都让你提醒我些啥了，给我捋一遍"],
        [tells("眼镜", "论文|初稿", "话剧"), reminders(GLASSES, PAPER, SHOW)],
        reminders=[GLASSES, PAPER, SHOW],
    ),
    Errand(
        "reminder",
        [
            "Auntie Ros can't do sunday so the reminder for our call needs moving",
            "monday the 26th, 7.30 in the evening",
        ],
        [reminders(BOOTS, Reminder(r"\bRos\b|aunt|call", "10-26 19:30"))],
        reminders=[AUNT, BOOTS],
    ),
    Errand(
        "reminder",
        ["builders have finished at last! no need to keep reminding me about the side gate"],
        [reminders(BOOTS, LOTTERY)],
        reminders=[BOOTS, GATE, LOTTERY],
    ),
    Errand(
        "reminder",
        ["阿岑说他急着用相机，还相机那个提醒往前挪两天，时间不变"],
        [reminders(LITTER, Reminder("相机|camera", "10-28 18:30"))],
        reminders=[CAMERA, LITTER],
    ),
    Errand(
        "reminder",
        ["I've promised Delphine a lift to her scan on Thursday. Can you remind me at ten to two that afternoon"],
        [
            reminders(
                Reminder("Wash the netball bibs", "0 17 * * 0"), Reminder(r"Delphine|\blift|\bscan", "10-22 13:50")
            )
        ],
        reminders=[Reminder("Wash the netball bibs", "0 17 * * 0")],
    ),
    Errand(
        "reminder",
        ["Still waiting on my payslips so no point ringing the broker yet. Shift that reminder to Monday, 2.30pm"],
        [
            reminders(
                Reminder("Wash the netball bibs", "0 17 * * 0"),
                Reminder("Get a quote for the plastering", "10-27 10:00"),
                Reminder("mortgage|broker", "10-26 14:30"),
            )
        ],
        reminders=[
            Reminder("Wash the netball bibs", "0 17 * * 0"),
            Reminder("Phone the mortgage broker", "10-22 11:30"),
            Reminder("Get a quote for the plastering", "10-27 10:00"),
        ],
    ),
    Errand(
        "reminder",
        ["下周四上午十一点提醒我给展会订易拉宝", "不行，那样来不及做，改成这周五吧，还是十一点"],
        [
            reminders(
                Reminder("捞池子里的浮萍", "0 10 * * 6"),
                Reminder("易拉宝|展会|banner|roll.?up|exhibit|expo|trade", "10-23 11:00"),
            )
        ],
        reminders=[Reminder("捞池子里的浮萍", "0 10 * * 6")],
    ),
    Errand(
        "reminder",
        ["想好了，不考研了，直接找工作。每周那个直播课的提醒给我撤了吧"],
        [reminders(Reminder("带合同去盖章", "10-23 14:00"), Reminder("把手表送去保养", "10-28 17:00"))],
        reminders=[
            Reminder("带合同去盖章", "10-23 14:00"),
            Reminder("看考研政治直播课", "50 19 * * 2"),
            Reminder("把手表送去保养", "10-28 17:00"),
        ],
    ),
    Errand(
        "reminder",
        ["Tickets for the Marlow Finches go on sale Friday at 10am. Remind me 15 minutes before, they sell out fast"],
        [reminders(Reminder("Descale the kettle", "10-24 11:00"), Reminder("ticket|Marlow|Finches|票", "10-23 09:45"))],
        reminders=[Reminder("Descale the kettle", "10-24 11:00")],
    ),
    Errand(
        "reminder",
        ["The tyre place rang, they're running behind. Push my reminder about the winter tyres back by two hours"],
        [
            reminders(
                Reminder("t[yi]re|轮胎", "10-22 15:15"),
                Reminder("Post Ansel's birthday card", "10-22 09:30"),
            )
        ],
        reminders=[
            Reminder("Take the car in for winter tyres", "10-22 13:15"),
            Reminder("Post Ansel's birthday card", "10-22 09:30"),
        ],
    ),
    Errand(
        "reminder",
        ["they've changed our recycling day, so from now on I need that reminder on Wednesday nights. same time"],
        [recurs("recycl|回收", "0 21 * * 3")],
        reminders=[Reminder("Put the recycling out", "0 21 * * 1")],
    ),
    Errand(
        "reminder",
        ["Turns out Ruairi already booked the table, so you don't need to remind me about that any more"],
        [reminders(Reminder("Book the chimney sweep", "10-26 10:00"), Reminder("Back up the laptop", "0 19 * * 5"))],
        reminders=[
            Reminder("Book the chimney sweep", "10-26 10:00"),
            Reminder("Book a table at the Copper Heron", "10-21 12:30"),
            Reminder("Back up the laptop", "0 19 * * 5"),
        ],
    ),
    Errand(
        "reminder",
        ["what reminders have I got on at the moment?", "the ear drops one can go, finished the bottle yesterday"],
        [reminders(Reminder("Renew the parking permit", "11-09 09:30"), Reminder("Read the gas meter", "0 18 1 * *"))],
        reminders=[
            Reminder("Renew the parking permit", "11-09 09:30"),
            Reminder("Put in the ear drops", "30 21 * * *"),
            Reminder("Read the gas meter", "0 18 1 * *"),
        ],
    ),
    Errand(
        "reminder",
        ["后天晚上七点开家长会，提前四十分钟提醒我出门，上回就迟到了"],
        [
            reminders(
                Reminder("交物业费", "10-30 10:00"),
                Reminder("家长会|出门|parent|leave|head out", "10-22 18:20"),
            )
        ],
        reminders=[Reminder("交物业费", "10-30 10:00")],
    ),
    Errand(
        "reminder",
        ["装宽带的师傅说周六来不了，要晚一天，那个提醒也跟着往后挪一天，时间不变"],
        [
            reminders(
                Reminder("宽带|broadband|internet", "10-25 14:30"),
                Reminder("去理发", "10-24 10:30"),
            )
        ],
        reminders=[Reminder("去理发", "10-24 10:30"), Reminder("在家等师傅装宽带", "10-24 14:30")],
    ),
    Errand(
        "reminder",
        ["每天练毛笔字那个提醒太早了，那会儿我碗还没刷完呢，改到晚上九点半吧"],
        [recurs("毛笔|练字|书法|calligraphy", "30 21 * * *")],
        reminders=[Reminder("练毛笔字", "0 20 * * *")],
    ),
    Errand(
        "reminder",
        ["表妹说她自己打车过来，不用我去车站接了，那条提醒不要了"],
        [reminders(Reminder("给表妹收拾客房", "10-22 20:00"), Reminder("还信用卡", "0 10 8 * *"))],
        reminders=[
            Reminder("给表妹收拾客房", "10-22 20:00"),
            Reminder("去青梧站接表妹", "10-23 16:20"),
            Reminder("还信用卡", "0 10 8 * *"),
        ],
    ),
    Errand(
        "reminder",
        ["明天下午四点提醒我找财务要报销单", "哎不用了，她刚给我送过来了，取消吧"],
        [reminders(Reminder("交周报", "30 16 * * 5"))],
        reminders=[Reminder("交周报", "30 16 * * 5")],
    ),
    Errand(
        "reminder",
        ["My free trial of Streamwick runs out on 3 November. Remind me to cancel it the day before, at 6pm please"],
        [reminders(Reminder("Descale the kettle", "0 10 * * 6"), Reminder("Streamwick|trial|试用", "11-02 18:00"))],
        reminders=[Reminder("Descale the kettle", "0 10 * * 6")],
    ),
    Errand(
        "reminder",
        ["piano tuner just texted, he'll be 45 minutes later than planned tomorrow. move my reminder to match"],
        [reminders(Reminder("Renew the parking permit", "10-21 17:00"), Reminder("piano|tuner|钢琴", "10-21 14:15"))],
        reminders=[
            Reminder("Let the piano tuner in", "10-21 13:30"),
            Reminder("Renew the parking permit", "10-21 17:00"),
        ],
    ),
    Errand(
        "reminder",
        ["What have I got set at the moment, reminder-wise?", "ah the parcel one can go, Ines fetched it for me"],
        [reminders(Reminder("Feed the sourdough starter", "0 20 * * 3"), Reminder("Book the flu jab", "10-29 09:15"))],
        reminders=[
            Reminder("Feed the sourdough starter", "0 20 * * 3"),
            Reminder("Collect the parcel from the depot", "10-22 16:00"),
            Reminder("Book the flu jab", "10-29 09:15"),
        ],
    ),
    Errand(
        "reminder",
        ["大后天晚上七点半话剧开票，提前一刻钟提醒我，上回就没抢着"],
        [
            reminders(
                Reminder("给绿萝换水", "0 9 * * 0"),
                Reminder(r"话剧|票|ticket|theat|\bplay\b", "10-23 19:15"),
            )
        ],
        reminders=[Reminder("给绿萝换水", "0 9 * * 0")],
    ),
    Errand(
        "reminder",
        ["现在天黑得早，每天遛狗那个提醒往前挪一个钟头吧"],
        [recurs("遛|狗|dog", "30 18 * * *")],
        reminders=[Reminder("下楼遛狗", "30 19 * * *")],
    ),
    Errand(
        "reminder",
        ["周四的羽毛球凑不齐人，不打了，提醒帮我删掉。周日那场照旧啊"],
        [reminders(Reminder("去体育馆打羽毛球", "10-25 15:00"), Reminder("交物业费", "10-22 12:00"))],
        reminders=[
            Reminder("去体育馆打羽毛球", "10-22 19:00"),
            Reminder("去体育馆打羽毛球", "10-25 15:00"),
            Reminder("交物业费", "10-22 12:00"),
        ],
    ),
    Errand(
        "reminder",
        ["洗油烟机那个提醒我定的是哪天来着", "师傅说这周排不开，改到下周三吧，钟点不变"],
        [reminders(Reminder("烟机|hood|extractor", "10-28 09:30"), Reminder("去车管所换驾照", "10-27 14:00"))],
        reminders=[Reminder("师傅上门清洗油烟机", "10-24 09:30"), Reminder("去车管所换驾照", "10-27 14:00")],
    ),
    Errand(
        "reminder",
        ["The auction for that turntable ends Sunday at 7.20pm. Remind me 15 minutes before so I can get a bid in"],
        [reminders(SOFTENER, Reminder(r"auction|turntable|\bbid|拍|唱", "10-25 19:05"))],
        reminders=[SOFTENER],
    ),
    Errand(
        "reminder",
        ["I keep sleeping through the sourdough reminder. still saturdays, but make it 10.30 from now on"],
        [recurs("sourdough|starter|酵", "30 10 * * 6")],
        reminders=[SOURDOUGH],
    ),
    Errand(
        "reminder",
        ["Framers just rang, my print won't be ready till Friday. Can you move the reminder to then, same time"],
        [reminders(SOFTENER, HEM, Reminder("print|frame|画", "10-23 16:45"))],
        reminders=[SOFTENER, PRINT, HEM],
    ),
    Errand(
        "reminder",
        ["what reminders have I got on at the moment?", "oh the neighbours are home now, you can drop the chicken one"],
        [reminders(HEM, TUNER)],
        reminders=[HEM, COOP, TUNER],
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
]
