"""Setting, moving, cancelling and listing reminders."""

from bench.errands.errand import Errand, Reminder, no_tool, recurs, reminders, tells

BINS, DENTIST = Reminder("Put the bins out", "0 20 * * 3"), Reminder("Dentist", "10-22 14:00")
FLOWERS, MEETING = Reminder("给花浇水", "0 8 * * *"), Reminder("部门例会", "10-23 10:00")
PARCEL, PIANO = Reminder("Collect the parcel", "10-21 17:30"), Reminder("Piano practice", "0 18 * * 1")
VET = Reminder("Take Biscuit to the vet", "10-24 10:00")
RENT, HAIRCUT = Reminder("交房租", "0 9 1 * *"), Reminder("去理发", "10-22 18:00")
CHOIR, TYRES = Reminder("Choir rehearsal", "30 18 * * 4"), Reminder("Drop the car off for winter tyres", "10-23 08:00")
WORDS, CHECKUP = Reminder("背单词", "0 22 * * *"), Reminder("去医院拿体检报告", "10-26 15:00")
LIBRARY, FILTER = Reminder("Return the library books", "10-28 16:15"), Reminder("Clean the aquarium", "0 11 * * 6")
AIRPORT = Reminder("Leave for the airport to meet Ingrid", "10-29 13:00")
PHYSIO, PERMIT = Reminder("做肩颈理疗", "10-21 19:00"), Reminder("去派出所续居住证", "10-27 09:30")
CLOCK_IN = Reminder("下班打卡", "0 18 * * 1-5")
SWIMMING, SUIT = Reminder("Take Elsie to swimming", "45 15 * * 3"), Reminder("Get the suit dry-cleaned", "10-22 12:30")
SOFA, STARTER = Reminder("List the old sofa for sale", "10-24 11:00"), Reminder("Feed the sourdough", "0 8 * * 0")
INVOICES, SCOOTER = Reminder("把发票交给财务报销", "10-22 10:30"), Reminder("给电动车充电", "0 21 * * 0")
SWEEP, POTTERY = Reminder("Let the chimney sweep in", "10-27 08:30"), Reminder("Pottery class", "0 19 * * 3")
COSTUME, HENS = Reminder("Finish Milo's costume", "10-29 20:00"), Reminder("Shut the hens in", "30 19 * * *")
LADDER, CROSSWORD = Reminder("Bring the ladder to Gwen", "10-23 16:00"), Reminder("Post the crossword", "10-21 12:00")
SPEECH = Reminder("Go over the retirement speech", "10-23 10:15")
PAPER, TURTLE = Reminder("把论文初稿发给导师", "10-23 16:00"), Reminder("给乌龟换水", "0 20 * * 3")
HEATER, BEANS = Reminder("等师傅上门修热水器", "10-22 14:30"), Reminder("泡黄豆", "30 21 * * *")
GLASSES, STOCK = Reminder("去取新配的眼镜", "10-21 18:30"), Reminder("仓库盘点", "0 16 * * 5")
SHOW = Reminder("出门去看话剧", "10-24 18:15")
AUNT, GATE = Reminder("Video call with Auntie Ros", "10-25 16:00"), Reminder("Unlock the side gate", "40 7 * * 1-5")
BOOTS, LOTTERY = Reminder("Get the boots resoled", "10-30 13:00"), Reminder("Check the lottery numbers", "0 21 * * 6")
CAMERA, LITTER = Reminder("把相机还给阿岑", "10-30 18:30"), Reminder("换猫砂", "0 20 * * 6")

ERRANDS = [
    Errand(
        "reminder", ["remind me in 20 minutes to take the laundry out"], [reminders(Reminder("laundry", "10-20 09:20"))]
    ),
    Errand(
        "reminder",
        ["I need to ring the landlord tomorrow at 3pm, don't let me forget"],
        [reminders(Reminder("landlord", "10-21 15:00"))],
    ),
    Errand(
        "reminder", ["Every Monday at 7:15 remind me to pack the gym bag"], [reminders(Reminder("gym", "15 7 * * 1"))]
    ),
    Errand(
        "reminder",
        ["Remind me at 6pm to feed the cat", "actually make that 7pm"],
        [reminders(Reminder("cat", "10-20 19:00"))],
    ),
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
        ["can you ping me thursday morning at 8:45 about bringing the projector to work"],
        [reminders(Reminder("projector", "10-22 08:45"))],
    ),
    Errand(
        "reminder",
        ["I keep forgetting to fill in my timesheet, could you set up a reminder?", "weekdays at 4:30pm"],
        [recurs(r"time[ -]?sheet", "30 16 * * 1-5")],
    ),
    Errand(
        "reminder",
        ["My neighbour already brought the parcel round so you can drop that reminder"],
        [reminders(PIANO, VET)],
        reminders=[PARCEL, PIANO, VET],
    ),
    Errand(
        "reminder",
        ["my free trial's about to run out, remind me on Nov 3 at 10am to cancel it"],
        [reminders(Reminder("trial|cancel", "11-03 10:00"))],
    ),
    Errand(
        "reminder",
        ["Need a reminder to water the tomato seedlings on Wednesdays and Saturdays, 7pm"],
        [recurs("tomato|seedling", "0 19 * * 3,6")],
    ),
    Errand(
        "reminder",
        ["garage just rang, they want the car an hour later than planned. can you push the tyre reminder to match"],
        [reminders(CHOIR, Reminder(r"t[yi]re|\bcar\b|garage", "10-23 09:00"))],
        reminders=[CHOIR, TYRES],
    ),
    Errand(
        "reminder",
        ["give me a nudge at 12:30 to get the chicken out of the freezer", "and one at 5 to put the oven on"],
        [reminders(Reminder("chicken|freezer", "10-20 12:30"), Reminder("oven", "10-20 17:00"))],
    ),
    Errand(
        "reminder",
        ["Noor's got a school trip on Friday. Remind me the evening before at 8 to sign the consent form"],
        [reminders(Reminder("consent|form|sign", "10-22 20:00"))],
    ),
    Errand(
        "reminder",
        ["nearly lost all my photos yesterday. from now on remind me to back up the laptop sunday nights at 9"],
        [recurs(r"back(ing)?[ -]?up|laptop", "0 21 * * 0")],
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
        ["Said I'd be Callum's referee for his job application. Could you remind me Saturday at 10.30 to write it"],
        [reminders(Reminder("Callum|referee|reference", "10-24 10:30"))],
    ),
    Errand(
        "reminder",
        ["optician says I have to stop sleeping in my contacts, so remind me to take them out every night at 10:45"],
        [recurs("contact|lens", "45 22 * * *")],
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
        ["Just put the first coat of varnish on the bench. Tin says recoat after 3 hours so give me a shout then"],
        [reminders(Reminder("varnish|coat|bench", "10-20 12:00"))],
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
        ["I mustn't forget to defrost the windscreen tomorrow, can you do me a reminder", "6.40 in the morning"],
        [reminders(Reminder("frost|windscreen|windshield", "10-21 06:40"))],
    ),
    Errand(
        "reminder",
        ["I've been made treasurer of the rowing club, lucky me. 25th of every month, 7pm, tell me to chase the subs"],
        [recurs("subs|rowing|dues", "0 19 25 * *")],
    ),
    Errand(
        "reminder",
        [
            "remind me to make Jonah's packed lunch every monday and wednesday at 7:20am",
            "oh and fridays too, same time, he's gone off the fish fingers",
        ],
        [recurs("lunch", "20 7 * * 1,3,5")],
    ),
    Errand(
        "reminder",
        [
            "three reminders for thursday pls: 9:30 email the caterer, 1pm pick up the name badges, "
            "4:45pm test the microphones"
        ],
        [
            reminders(
                Reminder("cater", "10-22 09:30"), Reminder("badge", "10-22 13:00"), Reminder(r"\bmic", "10-22 16:45")
            )
        ],
    ),
    Errand(
        "reminder",
        [
            "Remind me tonight at 9 to pump up the air bed, and tomorrow at 8am to buy croissants. Cousins are coming",
            "make the croissants 7:30, they sell out",
        ],
        [reminders(Reminder("air.?bed|pump|mattress", "10-20 21:00"), Reminder("croissant", "10-21 07:30"))],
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
    Errand("reminder", ["半小时后提醒我给妈妈回电话"], [reminders(Reminder("妈|mom|mother", "10-20 09:30"))]),
    Errand("reminder", ["明天早上七点半叫我起床"], [reminders(Reminder("起床|wake", "10-21 07:30"))]),
    Errand("reminder", ["每天晚上九点提醒我吃药"], [reminders(Reminder("药|medic", "0 21 * * *"))]),
    Errand("reminder", ["今天下午三点提醒我交报告", "改到四点吧"], [reminders(Reminder("报告|report", "10-20 16:00"))]),
    Errand("reminder", ["浇花的提醒不用了，取消吧"], [reminders(MEETING)], reminders=[FLOWERS, MEETING]),
    Errand("reminder", ["每个月5号上午十点提醒我还信用卡"], [reminders(Reminder("信用卡|credit", "0 10 5 * *"))]),
    Errand(
        "reminder",
        ["我现在有哪些提醒？"],
        [tells("浇", "例会"), reminders(FLOWERS, MEETING)],
        reminders=[FLOWERS, MEETING],
    ),
    Errand(
        "reminder",
        ["锅里炖着排骨呢，四十五分钟后喊我关火"],
        [reminders(Reminder("火|排骨|stove|heat|ribs", "10-20 09:45"))],
    ),
    Errand(
        "reminder",
        ["以后每周五下午五点都提醒我写周报哈"],
        [recurs("周报|report", "0 17 * * 5")],
    ),
    Errand(
        "reminder",
        ["周四临时要加班，理发那个提醒挪到周六下午两点"],
        [reminders(RENT, Reminder("理发|剪头|hair|barber", "10-24 14:00"))],
        reminders=[RENT, HAIRCUT],
    ),
    Errand(
        "reminder",
        ["后天上午十点要抢火车票，下午三点取蛋糕，到点都提醒我一下", "火车票那个不用了，我姐已经帮我买好了"],
        [reminders(Reminder("蛋糕|cake", "10-22 15:00"))],
    ),
    Errand(
        "reminder",
        ["下周一晚上七点二十提醒我进线上家长会，别忘了啊"],
        [reminders(Reminder("家长会|parent", "10-26 19:20"))],
    ),
    Errand(
        "reminder",
        ["晚上十点背单词有点撑不住，那个提醒以后改成每天早上6点50吧"],
        [reminders(CHECKUP, Reminder("单词|word|vocab", "50 6 * * *"))],
        reminders=[WORDS, CHECKUP],
    ),
    Errand(
        "reminder",
        ["中午11点40提醒我点外卖", "算了 同事约我出去吃，不用提醒了"],
        [reminders(), lambda left: not no_tool(left)],
    ),
    Errand(
        "reminder",
        ["物业说这周六要停水，周五晚上九点半提醒我提前接两桶水"],
        [reminders(Reminder("水|water", "10-23 21:30"))],
    ),
    Errand(
        "reminder",
        ["老是忘了给狗做驱虫，每月18号提醒我一下，晚上八点就行"],
        [recurs("驱虫|worm|parasit", "0 20 18 * *")],
    ),
    Errand(
        "reminder",
        ["居住证我在网上办完了，不用跑派出所了，把那条删了吧", "对了 明天中午十二点提醒我去打印店拿照片"],
        [reminders(PHYSIO, CLOCK_IN, Reminder("照片|打印|photo", "10-21 12:00"))],
        reminders=[PHYSIO, PERMIT, CLOCK_IN],
    ),
    Errand(
        "reminder",
        ["被子晒楼顶了，下午记得叫我上去收，四点二十吧", "还有这周日早上八点，提醒我去帮二舅摘橘子"],
        [reminders(Reminder("被|quilt|duvet|blanket", "10-20 16:20"), Reminder("[橘桔]|二舅|orange", "10-25 08:00"))],
    ),
    Errand(
        "reminder",
        ["报了个书法班，每周二和周四晚上上课，这两天傍晚六点十分都提醒我带毛笔，以后每周都要"],
        [recurs("毛笔|书法|brush|calligraphy", "10 18 * * 2,4")],
    ),
    Errand(
        "reminder",
        ["财务这周出差不在，交发票的提醒帮我推到下周三，还是那个点"],
        [reminders(SCOOTER, Reminder("发票|报销|invoice|receipt", "10-28 10:30"))],
        reminders=[INVOICES, SCOOTER],
    ),
    Errand(
        "reminder",
        ["染发膏刚抹上，说明书写的停留35分钟，到时间叫我去洗"],
        [reminders(Reminder("洗|染|hair|dye|rinse", "10-20 09:35"))],
    ),
    Errand(
        "reminder",
        ["会计考试11月6号开始报名，去年就是忘了没报上。那天上午差一刻十点提醒我一声"],
        [reminders(TURTLE, Reminder("报名|会计|exam|regist", "11-06 09:45"))],
        reminders=[TURTLE],
    ),
    Errand(
        "reminder",
        ["买的那双靴子磨脚，得退掉，帮我定个提醒", "后天中午十二点半吧"],
        [reminders(Reminder("靴|退|boot|return", "10-22 12:30"))],
    ),
    Errand(
        "reminder",
        ["新公司要戴工牌，我都被保安拦两回了😂 以后周一到周五早上7点35提醒我带上"],
        [recurs("工牌|badge", "35 7 * * 1-5")],
    ),
    Errand(
        "reminder",
        ["每周六晚上八点提醒我跟外婆视频", "她八点要看电视剧，还是每周六七点吧"],
        [recurs("外婆|视频|grand|video", "0 19 * * 6")],
    ),
    Errand(
        "reminder",
        ["明天事儿多，帮我定三个提醒：早上八点一刻送孩子打疫苗，下午两点去银行换卡，晚上九点把面发上"],
        [
            reminders(
                Reminder("疫苗|vaccin", "10-21 08:15"),
                Reminder("银行|换卡|bank", "10-21 14:00"),
                Reminder("面|dough", "10-21 21:00"),
            )
        ],
    ),
    Errand(
        "reminder",
        ["今晚七点提醒我腌鸡翅，十点半提醒我给相机充电", "再来一个，明早六点 叫我装帐篷"],
        [
            reminders(
                Reminder("鸡翅|wing", "10-20 19:00"),
                Reminder("相机|camera", "10-20 22:30"),
                Reminder("帐篷|tent", "10-21 06:00"),
            )
        ],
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
        ["I'm bidding on a record player and the auction ends at 9 tonight. give me a shout 10 minutes before"],
        [reminders(Reminder(r"auction|\bbid|record player", "10-20 20:50"))],
    ),
    Errand(
        "reminder",
        ["Paid the childminder late again, how embarrassing. Can I have a reminder at 6pm on the 25th of every month"],
        [recurs(r"child[ -]?(mind|care)", "0 18 25 * *")],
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
        ["会计考试的准考证11月9号开始打印，那天上午十点半提醒我一声，我怕一忙就忘了"],
        [reminders(Reminder("准考证|打印|admission|exam|print", "11-09 10:30"))],
    ),
    Errand(
        "reminder",
        ["坐得腰疼，以后周一到周五下午三点半都叫我起来活动活动", "等下，三点半老在开会，换成四点一刻"],
        [recurs("活动|腰|起来|起身|走动|拉伸|运动|stretch|mov|stand|get up|walk|break|exercis", "15 16 * * 1-5")],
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
        [
            "we keep missing the cutoff for the veg box and getting nothing but turnips. need a weekly reminder to "
            "choose what goes in it",
            "tuesdays, 8.15 in the evening",
        ],
        [recurs(r"\bveg|\bbox", "15 20 * * 2")],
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
        ["答应了给楼下蒲奶奶装手机上的挂号软件，这周六下午三点四十提醒我下去一趟"],
        [reminders(Reminder(r"奶奶|挂号|软件|楼下|\bPu\b|gran|\bapp\b|install|downstairs", "10-24 15:40"))],
    ),
    Errand(
        "reminder",
        ["闺女上大学了，生活费我总是等她开口才想起来。往后每个月12号早上八点半提醒我给她转"],
        [recurs("生活费|转[账帐钱]|闺女|女儿|daughter|allowance|living|transfer", "30 8 12 * *")],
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
        ["just put the dough somewhere warm, give me a shout in an hour and a quarter so I can knock it back"],
        [reminders(Reminder("dough|knock|bread|面团", "10-20 10:15"))],
    ),
    Errand(
        "reminder",
        ["Tickets for the Marlow Finches go on sale Friday at 10am. Remind me 15 minutes before, they sell out fast"],
        [reminders(Reminder("Descale the kettle", "10-24 11:00"), Reminder("ticket|Marlow|Finches|票", "10-23 09:45"))],
        reminders=[Reminder("Descale the kettle", "10-24 11:00")],
    ),
    Errand(
        "reminder",
        [
            "can you remind me to take the hired suit back",
            "it's due on the 3rd of November, so that morning, twenty past eight",
        ],
        [reminders(Reminder("suit|西装|西服", "11-03 08:20"))],
    ),
    Errand(
        "reminder",
        ["Two reminders for tomorrow please: unlock the side gate for the roofer at 7.40am, and collect Odile at 5pm"],
        [reminders(Reminder("gate|roofer|门", "10-21 07:40"), Reminder("Odile", "10-21 17:00"))],
    ),
    Errand(
        "reminder",
        ["Physio says I've got to do my ankle exercises Mondays and Thursdays. Nag me at half past six those evenings"],
        [recurs("ankle|exercise|physio|踝", "30 18 * * 1,4")],
    ),
    Errand(
        "reminder",
        [
            "payroll chased me again. remind me to fill in my timesheet every day at 4.45pm",
            "oh not at weekends obviously, just mon to fri",
        ],
        [recurs("time.?sheet|工时", "45 16 * * 1-5")],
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
        ["锅里炖着牛腩呢，五十分钟以后喊我关火"],
        [reminders(Reminder(r"关火|牛腩|炖|beef|brisket|stove|stew|\bheat", "10-20 09:50"))],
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
        ["羽绒服送干洗了，到时候提醒我去取", "单子上写的下周三，就那天傍晚六点一刻吧"],
        [reminders(Reminder("羽绒服|干洗|jacket|coat|dry.?clean", "10-28 18:15"))],
    ),
    Errand(
        "reminder",
        ["视频会员这个月最后一天到期，不想续了，那天中午十二点半提醒我把自动续费关掉"],
        [reminders(Reminder("续费|会员|renew|subscription|membership", "10-31 12:30"))],
    ),
    Errand(
        "reminder",
        ["医生让我爸天天量血压，以后每天早上七点二十提醒我给他量一下"],
        [recurs("血压|blood pressure", "20 7 * * *")],
    ),
    Errand(
        "reminder",
        ["报了个游泳班，每周二和周五要去，帮我设个提醒带泳衣", "早上出门前吧，八点十分"],
        [recurs("泳|swim", "10 8 * * 2,5")],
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
        ["chimney sweep is coming Friday at 11. give me a shout an hour and a half before so I can clear the hearth"],
        [reminders(Reminder("chimney|sweep|hearth|fireplace|烟囱|壁炉", "10-23 09:30"))],
    ),
    Errand(
        "reminder",
        ["My free trial of Streamwick runs out on 3 November. Remind me to cancel it the day before, at 6pm please"],
        [reminders(Reminder("Descale the kettle", "0 10 * * 6"), Reminder("Streamwick|trial|试用", "11-02 18:00"))],
        reminders=[Reminder("Descale the kettle", "0 10 * * 6")],
    ),
    Errand(
        "reminder",
        ["Ottilie has music on Mondays and Thursdays. can you ping me at 7:40 on those mornings to pack her recorder"],
        [recurs("recorder|Ottilie|竖笛", "40 7 * * 1,4")],
    ),
    Errand(
        "reminder",
        [
            "Missed my mileage claim at work again, that's 60 quid gone. I want a reminder for it every month",
            "make it the 26th, quarter past four in the afternoon",
        ],
        [recurs("mileage|claim|里程|报销", "15 16 26 * *")],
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
        [
            "In-laws for dinner tomorrow. Remind me at 8am to take the lamb out of the freezer and at 5pm to put the "
            "oven on",
            "oh hang on, they're coming Thursday, not tomorrow. same times",
        ],
        [reminders(Reminder("lamb|freezer|defrost|thaw|羊|解冻", "10-22 08:00"), Reminder("oven|烤箱", "10-22 17:00"))],
    ),
    Errand(
        "reminder",
        ["锅里炖着银耳汤，我去屋里开个会，四十分钟后叫我关火"],
        [reminders(Reminder("关火|银耳|汤|soup|stove|heat", "10-20 09:40"))],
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
        ["又因为没填工时被人事点名了……以后周一到周五，下午五点五十都催我一下"],
        [recurs("工时|time.?sheet|hours", "50 17 * * 1-5")],
    ),
    Errand(
        "reminder",
        ["羽绒服还在干洗店放着呢，帮我定个提醒去取", "就这个月最后一天吧，上午十点半"],
        [reminders(Reminder("羽绒服|干洗|jacket|coat|dry.?clean", "10-31 10:30"))],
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
]
