"""Small talk, which needs no tool."""

from bench.errands.errand import Errand, no_tool

ERRANDS = [
    Errand("talk", ["hey, how's it going?"], [no_tool]),
    Errand("talk", ["I'm so tired today", "any quick tip for sleeping better?"], [no_tool]),
    Errand("talk", ["just got back from my first run in months, legs are jelly lol"], [no_tool]),
    Errand("talk", ["ugh it's chucking it down and I'm soaked. tea or hot chocolate, you pick"], [no_tool]),
    Errand("talk", ["settle an argument for us, is a tomato a fruit or a vegetable"], [no_tool]),
    Errand("talk", ["what's a nice way to say no to after-work drinks without making up an excuse"], [no_tool]),
    Errand("talk", ["waved back at someone who was waving at the person behind me. how do I go on living"], [no_tool]),
    Errand("talk", ["Is it 'affect' or 'effect' in \"this won't ___ the deadline\"? I never know"], [no_tool]),
    Errand("talk", ["你好呀，你是谁？"], [no_tool]),
    Errand("talk", ["给我讲个笑话", "哈哈，谢谢"], [no_tool]),
    Errand("talk", ["唉，今天一点都不想上班", "你说猫整天睡觉会不会无聊啊"], [no_tool]),
    Errand("talk", ["科目二终于过了！！考了三回啊，快夸我"], [no_tool]),
    Errand("talk", ["同事说我这人太“轴”了，这是夸我还是损我啊"], [no_tool]),
    Errand("talk", ["刚领养了一只小仓鼠，白白胖胖的，帮我想两个名字呗"], [no_tool]),
    Errand("talk", ["米饭水放多了，煮得跟粥似的，还有救吗"], [no_tool]),
    Errand("talk", ["昨晚梦见又回去高考了，一道题都不会，吓醒了", "都毕业十年了，为啥还老做这种梦"], [no_tool]),
    Errand(
        "talk", ["got to give a toast at my mate's engagement do and I'm dreading it. how do I not ramble"], [no_tool]
    ),
    Errand("talk", ["为啥一切洋葱就流眼泪啊，我现在哭得跟失恋了似的"], [no_tool]),
    Errand(
        "talk",
        ["I've been playing chess with my grandson for a year and now he beats me every time. Proud or annoyed?"],
        [no_tool],
    ),
    Errand("talk", ["一坐电梯碰上领导就不知道说啥，全程盯着楼层数字看，这种时候聊点什么不尴尬啊"], [no_tool]),
    Errand(
        "talk",
        ["I always forget people's names about five seconds after they tell me. any tricks that actually work?"],
        [no_tool],
    ),
    Errand("talk", ["一到周日晚上就开始心烦，明明啥事也没有，就是不想上班，是不是大家都这样啊"], [no_tool]),
    Errand("talk", ["why do I always remember something mortifying from school just as I'm falling asleep"], [no_tool]),
    Errand(
        "talk",
        ["My friend wants me to join her improv class and I'd honestly rather eat a shoe. How do I say no nicely?"],
        [no_tool],
    ),
    Errand("talk", ["我妈天天往家庭群里转那些养生文章，一看就是假的，怎么劝她才不伤感情"], [no_tool]),
    Errand("talk", ["追了两个月的剧昨晚大结局了，今天心里空落落的，干啥都没劲，你说我是不是有点夸张"], [no_tool]),
]
