"""Drawing and redrawing charts."""

from bench.errands.errand import Errand, chart, either

ERRANDS = [
    Errand("chart", ["Make a bar chart of my steps: Mon 4000, Tue 7500, Wed 6200"], [chart("bar", 4000, 7500, 6200)]),
    Errand(
        "chart",
        ["I spent 900 on rent, 320 on food and 80 on transport. Show that as a pie"],
        [chart("pie", 900, 320, 80)],
    ),
    Errand(
        "chart",
        ["our club had 18 members in 2023, 26 in 2024, 41 in 2025 and 37 now. can I get that as a line graph"],
        [chart("line", 18, 26, 41, 37)],
    ),
    Errand(
        "chart",
        ["heating bills so far: July 22, Aug 19, Sept 48, Oct 91. could you graph that for me"],
        [either(chart("bar", 22, 19, 48, 91), chart("line", 22, 19, 48, 91))],
    ),
    Errand(
        "chart",
        ["I need a chart for the bake sale newsletter", "bars please. brownies raised 84, scones 37, flapjacks 52"],
        [chart("bar", 84, 37, 52)],
    ),
    Errand(
        "chart",
        ["timed my commute four ways: bike 24 min, tram 33, car 29, walking 58. put those side by side in a chart?"],
        [chart("bar", 24, 33, 29, 58)],
    ),
    Errand(
        "chart",
        ["My class did a survey of their pets. 45% have a dog, 30% a cat, 15% fish and 10% none. Pie chart please!"],
        [chart("pie", 45, 30, 15, 10)],
    ),
    Errand(
        "chart",
        [
            "line graph of what the solar panels made, in kWh: June 412, July 438, August 371, September 265",
            "oops misread my own writing, August was 391. redo it?",
        ],
        [chart("line", 412, 438, 391, 265)],
    ),
    Errand("chart", ["画个折线图：一月体重70，二月69，三月67.5"], [chart("line", 70, 69, 67.5)]),
    Errand("chart", ["用柱状图对比一下销量：苹果120，香蕉85，橙子60"], [chart("bar", 120, 85, 60)]),
    Errand(
        "chart",
        ["团建投票结果出来了：烧烤14票，密室9票，唱歌5票，帮我弄个饼图"],
        [either(chart("pie", 14, 9, 5), chart("pie", 50, 32.1, 17.9), chart("pie", 50, 32, 18))],
    ),
    Errand(
        "chart",
        ["孩子这几次数学测验分别是82、76、88、91，想看看走势，给画个图", "漏了一次，最新的是95，加上重新画下"],
        [either(chart("line", 82, 76, 88, 91, 95), chart("bar", 82, 76, 88, 91, 95))],
    ),
    Errand(
        "chart",
        ["店里上周的单子：堂食210单，外卖465单，自提78单。来张图，我发群里给大家看看"],
        [
            either(
                chart("bar", 210, 465, 78),
                chart("pie", 210, 465, 78),
                chart("pie", 27.9, 61.8, 10.4),
                chart("pie", 28, 62, 10),
            )
        ],
    ),
    Errand(
        "chart",
        ["老家果园这几年的收成：23年18吨，24年27吨，25年21吨，今年34吨，做个柱状图看看", "柱子不太直观，换成折线的吧"],
        [chart("line", 18, 27, 21, 34)],
    ),
    Errand(
        "chart",
        ["下午汇报要用，公众号粉丝数7月1260、8月1580、9月2140、10月2390，出个图，能看出在涨就行"],
        [either(chart("line", 1260, 1580, 2140, 2390), chart("bar", 1260, 1580, 2140, 2390))],
    ),
    Errand(
        "chart",
        ["运动会各班得分：一班56，二班73，三班48，来个柱状图", "四班的也报上来了，64分，一起画进去"],
        [chart("bar", 56, 73, 48, 64)],
    ),
    Errand(
        "chart",
        ["Our hens laid 31 eggs in week one, then 27, then 19, and only 12 last week. Plot that as a line for me?"],
        [chart("line", 31, 27, 19, 12)],
    ),
    Errand(
        "chart",
        ["统计了下班里同学的校服尺码，S码6人，M码17人，L码19人，XL码8人，给我出张图吧，柱状饼状都行"],
        [either(chart("bar", 6, 17, 19, 8), chart("pie", 6, 17, 19, 8), chart("pie", 12, 34, 38, 16))],
    ),
    Errand(
        "chart",
        ["beach clean totals, in bags: north cove 23, the dunes 14, slipway 38, pier 9. do us a bar chart would you"],
        [chart("bar", 23, 14, 38, 9)],
    ),
    Errand(
        "chart",
        ["练了一个月打字，每周测一回，每分钟分别是34、42、47、61个字", "给我画成折线图呗，想看看进步了多少"],
        [chart("line", 34, 42, 47, 61)],
    ),
    Errand(
        "chart",
        ["Our hens are slacking. Eggs were 96 in June, 88 in July, 73 in August, 51 in September. Line graph please?"],
        [chart("line", 96, 88, 73, 51)],
    ),
    Errand(
        "chart",
        [
            "can you make a bar chart of the quiz night scores: Owls 41, Back Table 37, Late Again 52",
            "forgot a team, the Stragglers got 29. redo it with them in",
        ],
        [chart("bar", 41, 37, 52, 29)],
    ),
    Errand(
        "chart",
        ["昨晚摆摊卖了烤肠64份、烤冷面45份、炸串82份、酸梅汤27份，弄个柱状图我瞅瞅"],
        [chart("bar", 64, 45, 82, 27)],
    ),
    Errand(
        "chart",
        [
            "家里电费六月186，七月342，八月375，九月208，画个折线图看看走势",
            "八月我看岔了，是357，重新画一张",
        ],
        [chart("line", 186, 342, 357, 208)],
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
]
