"""Setting reminders, when there are none yet."""

from bench.errands.errand import Errand, Reminder, no_tool, recurs, reminders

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
        ["Just put the first coat of varnish on the bench. Tin says recoat after 3 hours so give me a shout then"],
        [reminders(Reminder("varnish|coat|bench", "10-20 12:00"))],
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
    Errand("reminder", ["半小时后提醒我给妈妈回电话"], [reminders(Reminder("妈|mom|mother", "10-20 09:30"))]),
    Errand("reminder", ["明天早上七点半叫我起床"], [reminders(Reminder("起床|wake", "10-21 07:30"))]),
    Errand("reminder", ["每天晚上九点提醒我吃药"], [reminders(Reminder("药|medic", "0 21 * * *"))]),
    Errand("reminder", ["今天下午三点提醒我交报告", "改到四点吧"], [reminders(Reminder("报告|report", "10-20 16:00"))]),
    Errand("reminder", ["每个月5号上午十点提醒我还信用卡"], [reminders(Reminder("信用卡|credit", "0 10 5 * *"))]),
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
        ["染发膏刚抹上，说明书写的停留35分钟，到时间叫我去洗"],
        [reminders(Reminder("洗|染|hair|dye|rinse", "10-20 09:35"))],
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
        [
            "we keep missing the cutoff for the veg box and getting nothing but turnips. need a weekly reminder to "
            "choose what goes in it",
            "tuesdays, 8.15 in the evening",
        ],
        [recurs(r"\bveg|\bbox", "15 20 * * 2")],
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
        ["just put the dough somewhere warm, give me a shout in an hour and a quarter so I can knock it back"],
        [reminders(Reminder("dough|knock|bread|面团", "10-20 10:15"))],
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
        ["锅里炖着牛腩呢，五十分钟以后喊我关火"],
        [reminders(Reminder(r"关火|牛腩|炖|beef|brisket|stove|stew|\bheat", "10-20 09:50"))],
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
        ["chimney sweep is coming Friday at 11. give me a shout an hour and a half before so I can clear the hearth"],
        [reminders(Reminder("chimney|sweep|hearth|fireplace|烟囱|壁炉", "10-23 09:30"))],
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
        ["just put the hair dye on and I know I'll get distracted. give me a shout in 35 minutes to rinse it off"],
        [reminders(Reminder("dye|rins|hair|染|冲洗", "10-20 09:35"))],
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
        ["被子刚抱到天台上晒了，过两个半小时叫我上去翻个面"],
        [reminders(Reminder("被|翻|quilt|duvet|blanket|comforter|bedding|flip", "10-20 11:30"))],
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
]
