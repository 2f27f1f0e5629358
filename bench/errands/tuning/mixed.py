"""Requests of every kind, most with a reason or an aside."""

from bench.errands.errand import (
    Errand,
    Reminder,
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
)

ENGLISH = [
    Errand(
        "reminder",
        ["stuck a casserole in the oven and I'm about to be on calls, give me a shout in an hour and a half about it"],
        [reminders(Reminder("casserole|oven|烤箱|炖", "10-20 10:30"))],
    ),
    Errand(
        "reminder",
        ["Tickets for the Paper Herons go on sale Friday at 10am and I missed last year's. Remind me 10 mins before?"],
        [reminders(Reminder("ticket|heron|票", "10-23 09:50"))],
    ),
    Errand(
        "reminder",
        [
            "school's just emailed, Nell's trip form is due soon and I know I'll forget. can you remind me to sign it",
            "Sunday evening, half past seven, once she's in bed",
        ],
        [reminders(Reminder("form|trip|sign|签", "10-25 19:30"))],
    ),
    Errand(
        "reminder",
        ["Doctor's put me on iron tablets, joy. Could you nudge me Mondays, Wednesdays and Fridays at 7:40am for them"],
        [recurs("iron|tablet|pill|铁|药", "40 7 * * 1,3,5")],
    ),
    Errand(
        "reminder",
        [
            "got hit with a late fee AGAIN. remind me to pay off the credit card on the 24th of every month, 6pm",
            "hm, the transfer takes a couple of days. make it the 22nd instead, same time",
        ],
        [recurs("credit|card|信用卡", "0 18 22 * *")],
    ),
    Errand(
        "reminder",
        ["The optician rang, they're double booked. Can you shift that reminder to Monday the 26th, same time"],
        [
            reminders(
                Reminder("optician|eye|眼|视力", "10-26 11:20"),
                Reminder("Rufus", "10-22 17:00"),
                Reminder("router", "0 10 1 * *"),
            )
        ],
        reminders=[
            Reminder("Eye test at the optician", "10-22 11:20"),
            Reminder("Fetch Rufus from the groomer", "10-22 17:00"),
            Reminder("Restart the router", "0 10 1 * *"),
        ],
    ),
    Errand(
        "reminder",
        ["Delphine's back early from Portugal so I'm off plant duty, you can stop reminding me about that"],
        [reminders(Reminder("badminton", "15 19 * * 2"), Reminder("insurance", "10-30 12:00"))],
        reminders=[
            Reminder("Book the badminton court", "15 19 * * 2"),
            Reminder("Water Delphine's plants", "0 18 * * 4"),
            Reminder("Renew the home insurance", "10-30 12:00"),
        ],
    ),
    Errand(
        "reminder",
        [
            "this week's a blur, what reminders have I got coming up?",
            "oh I already ordered the cake, bin that. and push the call with Anselm back an hour, he's working late",
        ],
        [reminders(Reminder("Anselm", "10-21 19:30"), Reminder("boots", "10-24 10:30"))],
        reminders=[
            Reminder("Call Anselm", "10-21 18:30"),
            Reminder("Order the birthday cake", "10-22 13:00"),
            Reminder("Collect the boots from the cobbler", "10-24 10:30"),
        ],
    ),
    Errand(
        "reminder",
        ["New timetable, my train's earlier from now on. Change my weekday reminder to leave the house to 7:25 please"],
        [recurs("leave|train|出门", "25 7 * * 1-5")],
        reminders=[Reminder("Leave the house for the train", "45 7 * * 1-5")],
    ),
    Errand(
        "memory",
        ["Third time I've had to dig out the tin, so please remember this: our hallway paint is called Harbour Mist"],
        [knows("(?s)(?=.*Harbou?r Mist)(?=.*(hall|走廊|门厅))")],
    ),
    Errand(
        "memory",
        ["I'm in the shoe shop and they've got wellies on sale, what size is Otis these days?"],
        [tells(r"(?<!\d)31(?!\d)|thirty.one")],
        facts=[
            "The user's daughter Wren wears shoe size 36",
            "The user's son Otis wears shoe size 31",
            "The user cycles to work",
        ],
    ),
    Errand(
        "memory",
        ["Dr Halloran finally retired, end of an era. My GP is Dr Okonjo now, so update whatever you've got"],
        [knows("Okonjo", "Pemberly"), no_longer_holds("The user's GP is Dr Halloran")],
        facts=["The user's GP is Dr Halloran", "The user's dentist is Dr Pemberly"],
    ),
    Errand(
        "memory",
        [
            "tidying the study. remember I've put the passports in the blue shoebox, I'll never find them otherwise",
            "/new",
            "trying to book flights and can't find our passports anywhere, did I tell you where they went?",
        ],
        [knows("(?s)(?=.*(passport|护照))(?=.*(shoe.?box|鞋盒))"), tells("shoe.?box|鞋盒")],
    ),
    Errand(
        "memory",
        [
            "work's finally given me a parking space! remember it's bay 47",
            "nope, just reread the email, it's 74. good thing I didn't park there",
        ],
        [only_fact_about(r"park|\bbay|车位", r"(?<!\d)74(?!\d)")],
    ),
    Errand(
        "file",
        ["Gran finally gave up her secret! Save it to shortbread.txt: 300g flour, 200g butter, 100g sugar, 35 minutes"],
        [
            file(
                "shortbread.txt",
                r"300\D{0,12}flour|flour\W*300",
                r"200\D{0,12}butter|butter\W*200",
                r"100\D{0,12}sugar|sugar\W*100",
                "35",
            )
        ],
    ),
    Errand(
        "file",
        ["Tilda's got a mallet we can borrow so take that off camping.txt, and stick bug spray on there instead"],
        [file("camping.txt", "gas canister", "tent pegs", "marshmallows", "bug spray|repellent", without="mallet")],
        files={"camping.txt": "gas canister\nmallet\ntent pegs\nmarshmallows\n"},
    ),
    Errand(
        "file",
        ["about to chase people for the leaving present. who hasn't paid yet? it's all in collection.txt"],
        [
            tells("Bertil", "Saoirse"),
            file("collection.txt", "Amara: paid", "Bertil: not yet", "Cosmo: paid", "Saoirse: not yet"),
        ],
        files={"collection.txt": "Amara: paid\nBertil: not yet\nCosmo: paid\nSaoirse: not yet\n"},
    ),
    Errand(
        "file",
        [
            "brain's gone, what did I put down for Thursday in dinners.txt?",
            "ugh, had that for lunch twice already. change it to fish tacos",
        ],
        [
            file(
                "dinners.txt",
                r"Wednesday\W*risotto",
                r"Thursday\W*fish tacos",
                r"Friday\W*pizza",
                without=r"Thursday\W*lentil",
            )
        ],
        files={"dinners.txt": "Wednesday: risotto\nThursday: lentil soup\nFriday: pizza\n"},
    ),
    Errand(
        "search",
        ["kids are climbing the walls. can you check what time Brindlemere pool opens on Saturday?"],
        [searched, tells(r"(?<!\d)0?8[:.]45|quarter to (nine|9)")],
        found=[
            (
                "Brindlemere pool: opening hours",
                "https://example.com/brindlemere-pool",
                "Monday to Friday 6:30 to 21:00. Saturday 8:45 to 17:00. Closed on Sunday.",
            ),
            ("Brindlemere pool cafe", "https://example.com/pool-cafe", "Toasties, soup and coffee by the water."),
        ],
    ),
    Errand(
        "search",
        ["Our old mattress has been in the hall for weeks. What does Ashcombe Vale council charge to take one away?"],
        [searched, tells(r"(?<!\d)38(?!\d)|thirty.eight")],
        found=[
            ("Ashcombe Vale: bin days", "https://example.com/bins", "Find the collection day for your street."),
            (
                "Ashcombe Vale council: bulky waste",
                "https://example.com/bulky",
                "Collection fees: sofa 52 euros, mattress 38 euros, fridge 45 euros. Book online.",
            ),
        ],
    ),
    Errand(
        "search",
        [
            "dishwasher's stopped halfway and is flashing E27 at me, can you look up what that means",
            "it's a Velmora Slim 45 if that helps. which part do I need to look at?",
        ],
        [searched, tells("float|浮")],
        found=[
            (
                "Velmora Slim 45 dishwasher error codes",
                "https://example.com/velmora-codes",
                "E21: the door is not latched. E27: the float switch is stuck. E30: the heater has failed.",
            )
        ],
    ),
    Errand(
        "chart",
        ["vet wants to see how the puppy's growing. line chart please, in kg: July 3.2, Aug 5.6, Sept 8.1, Oct 10.4"],
        [chart("line", 3.2, 5.6, 8.1, 10.4)],
    ),
    Errand(
        "chart",
        [
            "votes are in for the work party: bowling 11, karaoke 6, escape room 14. bar chart so I can show them?",
            "two stragglers just voted, both for karaoke. can you redo it",
        ],
        [chart("bar", 11, 8, 14)],
    ),
    Errand(
        "talk",
        ["my neighbour's been calling me the wrong name for two years and I never said a word. is it too late now lol"],
        [no_tool],
    ),
]

CHINESE = [
    Errand(
        "reminder",
        ["车停路边了，只能免费停一会儿，四十分钟后叫我下去挪车，不然又得被贴条"],
        [reminders(Reminder(r"车|\bcar\b", "10-20 09:40"))],
    ),
    Errand(
        "reminder",
        ["后天下午两点一刻提醒我给孩子班主任回个电话，人家就那会儿没课"],
        [reminders(Reminder("班主任|老师|电话|teacher", "10-22 14:15"))],
    ),
    Errand(
        "reminder",
        [
            "我妈的膝盖又疼了，下周一早上七点提醒我给她抢骨科的号",
            "等等，刚看了下是七点整放号，那改成提前五分钟叫我吧",
        ],
        [reminders(Reminder("骨科|挂号|抢.*号|放号|ortho", "10-26 06:55"))],
    ),
    Errand(
        "reminder",
        ["周报老忘写，都被组长点名两回了，以后每周五下午四点半提醒我一下"],
        [recurs("周报|report", "30 16 * * 5")],
    ),
    Errand(
        "reminder",
        ["医生让我爸天天量血压，他自己肯定记不住，你每天提醒我催他吧", "早上七点半一次，晚上七点半一次"],
        [recurs("血压|blood pressure", "30 7,19 * * *")],
    ),
    Errand(
        "reminder",
        ["装窗帘的师傅说周四来不了了，那个提醒帮我挪到这周六上午十点吧"],
        [
            reminders(
                Reminder("窗帘|curtain", "10-24 10:00"),
                Reminder("家长会", "10-22 18:30"),
                Reminder("物业费", "0 10 5 * *"),
            )
        ],
        reminders=[
            Reminder("线上家长会", "10-22 18:30"),
            Reminder("师傅上门装窗帘", "10-22 15:00"),
            Reminder("交物业费", "0 10 5 * *"),
        ],
    ),
    Errand(
        "reminder",
        ["瑜伽卡到期了，一年也没去几回，不续了，以后别再提醒我上课了"],
        [reminders(Reminder("奶奶", "0 20 * * 6"), Reminder("羽绒服", "10-23 18:00"))],
        reminders=[
            Reminder("跟奶奶视频", "0 20 * * 6"),
            Reminder("去上瑜伽课", "0 19 * * 4"),
            Reminder("去干洗店取羽绒服", "10-23 18:00"),
        ],
    ),
    Errand(
        "reminder",
        ["我是不是设过一个去车站接表姐的提醒？几点来着", "她改签了，早到俩小时，提醒也跟着提前两个小时吧"],
        [reminders(Reminder("表姐|cousin", "10-23 15:20"), Reminder("年检", "10-28 09:30"))],
        reminders=[Reminder("去车站接表姐", "10-23 17:20"), Reminder("送车去年检", "10-28 09:30")],
    ),
    Errand(
        "reminder",
        ["猫粮我刚顺手买了，那条提醒删了吧。另外明晚八点提醒我给小邵转份子钱，他周末结婚"],
        [reminders(Reminder("份子|礼金|红包|小邵|Shao", "10-21 20:00"), Reminder("燃气", "10-24 09:30"))],
        reminders=[Reminder("买猫粮", "10-21 12:30"), Reminder("在家等燃气安检", "10-24 09:30")],
    ),
    Errand(
        "memory",
        ["帮我记着点，我婆婆不吃羊肉，上回带她去涮锅子她一口没动，尴尬死了"],
        [knows("(?s)(?=.*(婆婆|mother.in.law))(?=.*(羊肉|lamb|mutton))")],
    ),
    Errand(
        "memory",
        ["想给我爸寄两箱橙子，他们搬家以后住几号楼几室来着？我之前跟你说过"],
        [tells(r"(?<!\d)17(?!\d)|十七", "602|六[零〇]二")],
        facts=["用户的父母住在柳溪苑17号楼602室", "用户住在云栖里3号楼1104室", "用户的爸爸喜欢钓鱼"],
    ),
    Errand(
        "memory",
        ["跟你说一声，我跳槽啦，现在在澄禾设计上班，总算不用天天加班了，你那边记的也改一下"],
        [knows("澄禾|Chenghe", "朵朵"), no_longer_holds("用户在远岫科技上班")],
        facts=["用户在远岫科技上班", "用户的女儿叫朵朵"],
    ),
    Errand(
        "memory",
        [
            "今天配了新眼镜，度数你帮我记住，左眼425右眼350，验光单我肯定得弄丢",
            "/new",
            "想在网上再配副备用的，我两只眼各多少度来着",
        ],
        [knows(r"425|4\.25", r"350|3\.50?"), tells(r"(左|left)\D*4\.?25", r"(右|right)\D*(350|3\.5)")],
    ),
    Errand(
        "memory",
        ["记一下，儿子新来的钢琴老师姓骆，省得下回见面又叫不上来", "哎不对，刚问了我媳妇，人家姓鲁"],
        [only_fact_about("钢琴|piano", r"鲁|\bLu\b")],
    ),
    Errand(
        "file",
        ["满月酒收的礼金帮我存到 礼金.txt 里，以后好还人情：大舅2000，二姨1200，老同学阿峰600"],
        [file("礼金.txt", r"大舅\D*2,?000(?!\d)", r"二姨\D*1,?200(?!\d)", r"阿峰\D*600(?!\d)")],
    ),
    Errand(
        "file",
        ["房东问我当初押金交了多少，我哪还记得，你翻下 租房.txt 看看"],
        [tells("5,?600|五千六"), file("租房.txt", "月租：2800", "押金：5600", "中介费：1400")],
        files={"租房.txt": "月租：2800\n押金：5600\n中介费：1400\n合同到期：2027年3月\n"},
    ),
    Errand(
        "file",
        ["周末来家吃火锅的人变多了，火锅.txt 里再加个虾滑和藕片", "对了鸭血删掉吧，问了一圈没人吃"],
        [file("火锅.txt", "肥牛", "毛肚", "金针菇", "虾滑", "藕片", without="鸭血")],
        files={"火锅.txt": "肥牛\n鸭血\n毛肚\n金针菇\n"},
    ),
    Errand(
        "file",
        ["橱柜最后砍价砍到8600了，嘿嘿，把 装修.txt 里的数改一下"],
        [
            file(
                "装修.txt",
                r"地板\D*7,?200",
                r"橱柜\D*8,?600",
                r"灯具\D*1,?850",
                without=r"橱柜\W*9,?800",
            )
        ],
        files={"装修.txt": "地板：7200\n橱柜：9800\n灯具：1850\n"},
    ),
    Errand(
        "search",
        ["周末想带爸妈去雾岚山看红叶，他俩爬不动，帮我查查索道往返多少钱一个人"],
        [searched, tells(r"(?<!\d)135(?!\d)|一百三十五")],
        found=[
            ("雾岚山红叶进入最佳观赏期", "https://example.com/hongye", "周末客流较大，建议游客错峰上山。"),
            ("雾岚山景区票价", "https://example.com/wulan", "门票每人60元。索道单程每人80元，往返每人135元。"),
        ],
    ),
    Errand(
        "search",
        ["楼下大妈说我们青禾区明天要停水，真的假的？你搜下几点能来水，我好提前接两桶"],
        [searched, tells(r"(16|(?<!\d)4)\s*([:：.]\s*30|[点时]\s*(半|30))|(四|十六)[点时](半|三十)")],
        found=[
            (
                "青禾区停水通知",
                "https://example.com/tingshui",
                "因主管道检修，青禾区10月21日8:00起暂停供水，预计当天16:30恢复。",
            )
        ],
    ),
    Errand(
        "search",
        ["身份证快到期了，帮我查下松桥镇便民中心周六上不上班", "行，那它具体在哪条路上啊，我还没去过"],
        [searched, tells("望荷路|Wanghe")],
        found=[
            (
                "松桥镇便民服务中心办事指南",
                "https://example.com/songqiao",
                "周一至周五全天办公，周六9:00至12:00可办理身份证业务。地址：望荷路86号。",
            )
        ],
    ),
    Errand(
        "chart",
        ["这个月工资又不知道花哪去了，给我画个饼图看看：房贷4200，吃饭1900，孩子补习1500，网购860"],
        [chart("pie", 4200, 1900, 1500, 860)],
    ),
    Errand(
        "chart",
        [
            "闺女这学期四次数学测验分别考了78、83、81、92，画个折线图，我想拿去夸夸她",
            "哎呀第三次看错了，是87，重新画一下",
        ],
        [chart("line", 78, 83, 87, 92)],
    ),
    Errand("talk", ["我妈又往家庭群里转养生文章了，一天八条，怎么劝她才不伤感情啊"], [no_tool]),
]

ERRANDS = ENGLISH + CHINESE
