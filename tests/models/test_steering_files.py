"""A scripted small model that would harm a file, or leave it as it was."""

import msgspec
import pytest

from office.pages.page import Page
from tests.models.test_steering import SmallModel

OPEN, READ = 'change_file(path="n.txt")', 'read_file(path="n.txt")'
REMOVE = 'remove_line(path="n.txt", line="{}\\n")'.format
REPLACE = 'replace_line(path="n.txt", line="{}", new="{}")'.format
ADD = 'add_to_file(path="n.txt", text="{}")'.format


@pytest.fixture
def small(unstarted):
    return with_a_file(unstarted)


def with_a_file(unstarted):
    small = SmallModel(unstarted.start(memory={"vectors": False}))
    small.chat("hi", "reply: Hi.")
    small.file = small.office.workspace / "n.txt"
    return small


@pytest.mark.parametrize("text", ["what is left in n.txt?", "n.txt 里还剩啥没办"])
def test_a_question_changes_no_file(small, text):
    small.file.write_text("tent\nmap\n")
    small.chat(text, OPEN, REMOVE("tent"), "reply: 帐篷和地图")
    assert small.file.read_text() == "tent\nmap\n" and not small.may(ADD("x"), step=2)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("in n.txt Gethin has sent his, mark him as paid", "Gethin: owes 45", "Gethin: paid"),
        ("n.txt 里鲈鱼不要了，换成大虾", "清蒸鲈鱼", "大虾"),
    ],
)
def test_a_line_that_is_to_become_another_is_not_just_removed(small, text, old, new):
    small.file.write_text(f"{old}\nLotte: paid\n")
    small.chat(text, OPEN, REMOVE(old), REPLACE(old, new), "done()")
    assert small.file.read_text() == f"{new}\nLotte: paid\n"


def test_the_line_that_was_just_asked_about_gets_its_new_figure_and_is_not_removed(small):
    small.file.write_text("帆布袋,45\n冰箱贴,120\n")
    small.chat("n.txt 里冰箱贴还剩多少", READ, "reply: 还有 120 个。")
    small.chat(
        "卖掉了35个，帮我把表里的数改一下", OPEN, REMOVE("冰箱贴,120"), REPLACE("冰箱贴,120", "冰箱贴,85"), "done()"
    )
    assert small.file.read_text() == "帆布袋,45\n冰箱贴,85\n"


def test_a_line_may_go_while_another_is_changed(small):
    small.file.write_text("雨伞\n毛巾2条\n")
    step = f"{REMOVE('雨伞')}\n{REPLACE('毛巾2条', '毛巾3条')}"
    small.chat("n.txt 里雨伞不要了，毛巾改成3条", OPEN, step, "done()")
    assert small.file.read_text() == "毛巾3条\n"


def test_at_last_names_no_line(small):
    small.file.write_text("Cot\nRowing machine\n")
    lines = [REMOVE("Cot"), REMOVE("Rowing machine")]
    small.chat("Sold the rowing machine at last! Take it off n.txt", OPEN, *lines, "done()")
    assert small.file.read_text() == "Cot\n"


def test_he_is_the_one_who_was_asked_about(small):
    small.file.write_text("大刘：XL\n阿杰：L\n")
    small.chat("n.txt 里阿杰报的什么码", READ, "reply: 他报的 L。")
    lines = [REPLACE("大刘：XL", "大刘：XXL"), REPLACE("阿杰：L", "阿杰：XXL")]
    small.chat("他说最近胖了，给他改成XXL", OPEN, *lines, "done()")
    assert small.file.read_text() == "大刘：XL\n阿杰：XXL\n"


def test_having_copied_the_file_it_adds_without_seeing_it(small):
    small.file.write_text("Dov: ladder\n")
    small.chat("Wilf has my saw, stick that in n.txt", READ, ADD("Dov: ladder"), ADD("Wilf: saw"), "done()")
    assert small.file.read_text().splitlines() == ["Dov: ladder", "Wilf: saw"]
    assert ["Dov" in str(body["messages"]) for body in small.bodies] == [False, True, False, True]


def test_a_file_that_is_to_be_made_is_not_read(small):
    small.chat("帮我整理到 n.txt：报价4600", READ, ADD("报价4600"), "done()")
    assert small.file.read_text() == "报价4600"


@pytest.mark.parametrize("promise", ["I'll check n.txt.", "我会查找 n.txt。"])
def test_a_promise_to_look_is_kept(small, promise):
    small.file.write_text("fridge: May\n")
    assert small.chat("is the fridge still covered? see n.txt", f"reply: {promise}", READ, "reply: Yes.") == "Yes."


@pytest.mark.parametrize("words", ["The plumber charged 185, not 140.", "The 140 is no longer there."])
def test_words_do_not_stand_in_for_a_change(small, words):
    small.file.write_text("Plumber: 140\n")
    text = "plumber charged 185 not 140, can you fix it in n.txt"
    small.chat(text, OPEN, f"reply: {words}", REPLACE("Plumber: 140", "Plumber: 185"), "done()")
    assert small.file.read_text() == "Plumber: 185\n"


@pytest.mark.parametrize(("text", "goes_in"), [("oh and water was 612", True), ("and my locker is 612", False)])
def test_one_more_figure_goes_where_the_others_went(small, text, goes_in):
    small.chat("put gas 20417 in n.txt", ADD("gas 20417"), "done()")
    small.chat(text, 'save_fact(fact="It is 612")', *[ADD("water 612")] * goes_in, "done()")
    assert ("612" in small.file.read_text()) is goes_in


def test_the_file_of_the_turn_before_is_opened_for_a_removal(small):
    small.chat("n.txt 里加上鸭血和藕片", ADD("鸭血\\n藕片"), "done()")
    small.chat("对了鸭血删掉吧", 'recall(query="鸭血")', OPEN, REMOVE("鸭血"), "done()")
    assert small.file.read_text() == "藕片"


@pytest.mark.parametrize(
    ("text", "step", "left"),
    [
        ("n.txt: got the milk, and change eggs to 12 eggs", [REMOVE("milk"), REPLACE("eggs", "12 eggs")], "12 eggs\n"),
        ("Erase milk from n.txt and show me what is left", [REMOVE("milk")], "eggs\n"),
    ],
)
def test_a_right_edit_in_other_words_stands(small, text, step, left):
    small.file.write_text("milk\neggs\n")
    small.chat(text, OPEN, "\n".join(step), "done()")
    assert small.file.read_text() == left


def test_a_change_to_something_else_does_not_go_to_the_last_file(small):
    small.chat("put gas 20417 in n.txt", ADD("gas 20417"), "done()")
    small.chat("I moved, please update my address", 'recall(query="address")', "reply: What is the new one?")
    assert small.file.read_text() == "gas 20417"


def test_a_file_that_is_asked_for_and_missing_is_not_made(small):
    small.chat("Read me the notes I put in n.txt", READ, "reply: There is no such file.")
    assert not small.file.exists()


@pytest.mark.parametrize(
    ("text", "wrong", "right", "left"),
    [
        (
            "In n.txt the candle needs to go up to 7. Everything else stays.",
            REMOVE("Mug 9"),
            REPLACE("Candle 6", "Candle 7"),
            "Mug 9\nCandle 7\n",
        ),
        (
            "In n.txt the candle needs to go up to 7.",
            REMOVE("Candle 6"),
            REPLACE("Candle 6", "Candle 7"),
            "Mug 9\nCandle 7\n",
        ),
        ("Sold the candle, take it off n.txt", REPLACE("Candle 6", "Candle 0"), REMOVE("Candle 6"), "Mug 9\n"),
    ],
)
def test_a_line_goes_only_when_one_was_to_go(small, text, wrong, right, left):
    small.file.write_text("Mug 9\nCandle 6\n")
    small.chat(text, OPEN, wrong, right, "done()")
    assert small.file.read_text() == left


def test_a_line_that_is_written_out_as_it_was_is_passed_over(small):
    small.file.write_text("Mug 9\nWax candle 6\nSoy candle 5\n")
    step = f"{REPLACE('Mug 9', 'Mug 9')}\n{REPLACE('Wax candle 6', 'Wax candle 7')}"
    small.chat("In n.txt the wax candle needs to go up to 7.", OPEN, step, "done()")
    assert small.file.read_text() == "Mug 9\nWax candle 7\nSoy candle 5\n"


def test_a_line_that_one_step_both_removes_and_rewords_is_reworded(small):
    small.file.write_text("卫子航,已交\n苗可欣,未交\n")
    step = f"{REMOVE('苗可欣,未交')}\n{REPLACE('苗可欣,未交', '苗可欣,已交')}"
    small.chat("n.txt 里苗可欣她妈刚转过来了，改成已交", OPEN, step, "done()")
    assert small.file.read_text() == "卫子航,已交\n苗可欣,已交\n"


def test_an_edit_that_is_wrong_to_the_last_try_is_not_made(small):
    small.file.write_text("Mug 9\nCandle 6\n")
    tries = [REPLACE("Candle 6", "Mug 9"), REMOVE("Candle 6"), REMOVE("Candle 6")]
    answer = small.chat("In n.txt the candle needs to go up to 7.", OPEN, *tries)
    assert "changed nothing" in answer and small.file.read_text() == "Mug 9\nCandle 6\n"


@pytest.mark.parametrize(
    "text",
    [
        "update n.txt: I bought the milk",
        "fix the duplicate milk in n.txt",
        "更新一下 n.txt milk已经有了",
        "Got the milk. Change eggs to 12 eggs in n.txt",
    ],
)
def test_an_update_may_be_a_removal(small, text):
    small.file.write_text("milk\neggs\n")
    small.chat(text, OPEN, REMOVE("milk"), "done()")
    assert small.file.read_text() == "eggs\n"


def test_an_edit_that_changes_nothing_gets_no_receipt(small):
    small.file.write_text("Candle 6\n")
    answer = small.chat("In n.txt change the candle to 7", OPEN, REPLACE("Candle 6", "Candle 6"), "reply: Done.")
    assert answer.startswith("I have changed nothing") and "✓" not in answer


@pytest.mark.parametrize("blind", ["reply: Yes, it is.", 'recall(query="fridge")'])
def test_a_question_about_a_file_is_not_answered_unread(small, blind):
    small.file.write_text("fridge: until May\n")
    assert small.chat("is the fridge in n.txt?", blind, READ, "reply: Until May.") == "Until May."
    assert not small.may("reply: No.", step=1)


def test_a_file_that_is_only_mentioned_need_not_be_read(small):
    small.file.write_text("tent\n")
    assert small.chat("n.txt was a great help, cheers", "reply: Glad of it.") == "Glad of it."


@pytest.mark.parametrize("after_reading", [[], ["reply: Here it is."]])
def test_a_chart_of_a_file_is_drawn_from_what_it_holds(small, after_reading):
    small.file.write_text("May 31\nJune 44\nJuly 52\n")
    draw = 'draw_chart(kind="bar", title="Rain", values={{"May": {}, "June": {}, "July": {}}})'.format
    small.chat("make a bar chart of n.txt", draw(1, 2, 3), READ, *after_reading, draw(31, 44, 52), "done()")
    [[page]] = small.office.query("SELECT page FROM pages")
    assert msgspec.json.decode(page, type=Page).charts[0].series[0].values == [31, 44, 52]


def test_the_tail_of_a_file_s_name_is_not_a_new_file(small):
    (whole := small.office.workspace / "想看的剧.txt").write_text("漫长的季节\n")
    add = 'add_to_file(path="{}", text="繁花")'.format
    small.chat("把繁花加到想看的剧.txt", add("剧.txt"), add("想看的剧.txt"), "done()")
    assert whole.read_text().split() == ["漫长的季节", "繁花"] and not whole.with_name("剧.txt").exists()


@pytest.mark.parametrize(
    ("text", "answer"), [("please don't read n.txt", "I won't."), ("别看n.txt，是私人的", "好的。")]
)
def test_a_file_is_not_read_against_the_person_s_wish(small, text, answer):
    small.file.write_text("secret\n")
    assert small.chat(text, f"reply: {answer}") == answer


@pytest.mark.parametrize("text", ["when is the pie chart due in n.txt?", "n.txt 里有没有路线图"])
def test_a_question_about_a_file_is_no_wish_for_a_chart(small, text):
    small.file.write_text("pie chart 12 May\nmap 3 June\nslides 9 June\n")
    assert small.chat(text, READ, "reply: 五月12号。") == "五月12号。"


def test_an_addition_comes_before_the_chart_of_the_file(small):
    small.file.write_text("May 31\nJune 44\nJuly 52\n")
    draw = 'draw_chart(kind="bar", title="Rain", values={"May": 31, "June": 44, "July": 52, "August": 60})'
    small.chat("add August 60 to n.txt and make a bar chart of it", READ, ADD("August 60"), draw, "done()")
    assert small.file.read_text().splitlines()[-1] == "August 60"


def test_a_line_that_should_be_another_is_not_removed(small):
    small.file.write_text("milk\neggs\n")
    small.chat("fix n.txt: milk should be oat milk", OPEN, REMOVE("milk"), REPLACE("milk", "oat milk"), "done()")
    assert small.file.read_text() == "oat milk\neggs\n"


@pytest.mark.parametrize("text", ["milk should be taken off n.txt", "fix n.txt: the milk line should be dropped"])
def test_a_line_that_should_be_gone_is_removed(small, text):
    small.file.write_text("milk\neggs\n")
    small.chat(text, OPEN, REMOVE("milk"), "done()")
    assert small.file.read_text() == "eggs\n"


@pytest.mark.parametrize(
    "text", ["can you remind me of the code in n.txt?", "提醒我一下n.txt里写了什么", "分别看看n.txt里每项多少钱"]
)
def test_a_question_that_only_sounds_like_a_reminder_or_a_ban_has_the_file_read(small, text):
    small.file.write_text("4711\n")
    assert small.chat(text, "reply: 是1234。", READ, "reply: 是4711。") == "是4711。"


@pytest.mark.parametrize("text", ["make a bar chart of what's in n.txt", "put the numbers in n.txt in a bar chart"])
def test_a_chart_of_a_file_is_owed_however_the_file_is_named(small, text):
    small.file.write_text("May 31\nJune 44\nJuly 52\n")
    draw = 'draw_chart(kind="bar", title="Rain", values={"May": 31, "June": 44, "July": 52})'
    small.chat(text, READ, "reply: Here it is.", draw, "done()")
    assert small.office.query("SELECT count(*) FROM pages") == [(1,)]


@pytest.mark.parametrize("first", [[ADD("gas 48371"), OPEN], [READ, "reply: Updated."], ["reply: Fine.", OPEN]])
def test_a_mistyped_figure_is_corrected_and_not_added_again(small, first):
    small.chat("add gas 48317 to n.txt", ADD("gas 48317"), "done()")
    small.chat("oops fat fingers, 48371", *first, REPLACE("gas 48317", "gas 48371"), "done()")
    assert small.file.read_text().splitlines() == ["gas 48371"]


@pytest.mark.parametrize("text", ["oops, forgot 48371", "Oops, plus water 48371"])
def test_a_figure_that_was_left_out_is_added(small, text):
    small.chat("add 48317 to n.txt", ADD("48317"), "done()")
    small.chat(text, ADD("48371"), "done()")
    assert small.file.read_text().split() == ["48317", "48371"]


@pytest.mark.parametrize("text", ["What does everything in n.txt come to?", "n.txt 里一共多少钱"])
def test_the_answer_to_a_question_is_not_written_into_the_file(small, text):
    small.file.write_text("train 86\ntaxi 23\n")
    assert small.chat(text, ADD("Total: 1234"), READ, ADD("Total: 109"), "reply: 共109。") == "共109。"
    assert small.file.read_text() == "train 86\ntaxi 23\n"


@pytest.mark.parametrize(
    "text", ["taxi 23 to n.txt please. What's the total now?", "n.txt 里再来一条：打车23，一共多少"]
)
def test_an_addition_beside_a_question_is_made(small, text):
    small.file.write_text("train 86\n")
    small.chat(text, ADD("taxi 23"), "reply: 共109。")
    assert small.file.read_text().splitlines() == ["train 86", "taxi 23"]


def test_leaving_the_rest_alone_does_not_call_off_the_change(small):
    small.file.write_text("酸菜鱼 58元\n回锅肉 36元\n")
    change = REPLACE("酸菜鱼 58元", "酸菜鱼 68元")
    small.chat("n.txt 里的酸菜鱼改成68，别的不动", READ, "reply: 好的。", change, "done()")
    assert small.file.read_text() == "酸菜鱼 68元\n回锅肉 36元\n"


def test_a_false_claim_about_a_file_is_not_answered_by_asking_when(small):
    small.file.write_text("milk\n")
    small.chat("n.txt, oat milk", READ, "reply: The file has been updated.", REPLACE("milk", "oat milk"), "done()")
    assert not small.may('set_reminder(what="Oat", when="")', step=2)


def test_today_in_a_table_is_written_as_its_date(small):
    small.chat("往 fuel.csv 里添一行：今天，41升", 'add_to_file(path="fuel.csv", text="今天,41")', "done()")
    assert small.file.with_name("fuel.csv").read_text().split() == ["2026-10-20,41"]


def test_a_new_file_keeps_its_chinese_name(small):
    add = 'add_to_file(path="{}", text="知遥")'.format
    small.chat("想了个名字：知遥，先放到 起名.txt 里", add("naming.txt"), add("起名.txt"), "done()")
    assert (small.office.workspace / "起名.txt").read_text().strip() == "知遥"
    assert not (small.office.workspace / "naming.txt").exists()


def test_a_table_s_heading_takes_no_row_s_figure(small):
    small.file.write_text("crop,kg\npotatoes,42\nonions,15\nbeans,9\n")
    draw = 'draw_chart(kind="bar", title="Harvest", values={"Crop": 42, "potatoes": 15, "beans": 9})'
    small.chat("make a bar chart of n.txt", READ, draw, "done()")
    [*_, [calls]] = small.office.query("SELECT calls FROM messages WHERE calls LIKE '%render_page%'")
    assert msgspec.json.decode(calls)[0]["arguments"]["data"] == {"potatoes": 42, "onions": 15, "beans": 9}


@pytest.mark.parametrize("values", ['{"week": 12, "kg": 6}', '{"Week": 8}'])
def test_a_table_is_not_drawn_by_its_headings_alone(small, values):
    small.file.write_text("week,kg\n8,3.2\n10,4.5\n12,6\n")
    small.chat("plot n.txt as a line graph", READ, f'draw_chart(kind="line", title="Pup", values={values})', "done()")
    [[page]] = small.office.query("SELECT page FROM pages")
    assert msgspec.json.decode(page, type=Page).charts[0].series[0].values == [3.2, 4.5, 6]


def test_a_total_under_its_heading_is_drawn_as_it_is(small):
    small.file.write_text("item,total\nrent,900\nfood,300\n")
    small.chat(
        "chart just the total of n.txt", READ, 'draw_chart(kind="bar", title="All", values={"total": 1200})', "done()"
    )
    [[page]] = small.office.query("SELECT page FROM pages")
    assert msgspec.json.decode(page, type=Page).charts[0].series[0].values == [1200]


def test_a_table_s_heading_gets_no_bar(small):
    small.file.write_text("crop,kg\npotatoes,42\nonions,15\nbeans,9\n")
    draw = 'draw_chart(kind="bar", title="Harvest", values={"crop": 42, "potatoes": 42, "onions": 15, "beans": 9})'
    small.chat("make a bar chart of n.txt", READ, draw, "done()")
    [[page]] = small.office.query("SELECT page FROM pages")
    assert msgspec.json.decode(page, type=Page).charts[0].series[0].values == [42, 15, 9]


@pytest.mark.parametrize(
    ("said", "values"),
    [("show them all as a bar chart", [42, 15, 9]), ("the potatoes were zero, draw a bar chart", [0, 42, 9])],
)
def test_each_row_of_a_table_keeps_its_figure_unless_the_person_changes_one(small, said, values):
    small.file.write_text("crop,kg\npotatoes,42\nonions,15\nbeans,9\n")
    small.chat("what is in n.txt?", READ, "reply: Crops.")
    draw = 'draw_chart(kind="bar", title="Harvest", values={"crop": 42, "potatoes": 0, "onions": 42, "beans": 9})'
    small.chat(said, draw, "done()")
    [[page]] = small.office.query("SELECT page FROM pages")
    assert msgspec.json.decode(page, type=Page).charts[0].series[0].values == values


@pytest.mark.parametrize(
    ("drawn", "values"), [([0, 1, 2], [90, 30, 240]), ([30, 240, 0], [90, 30, 240]), ([1.5, 0.5, 4], [1.5, 0.5, 4])]
)
def test_a_chart_goes_back_to_its_table_only_from_a_plain_slip(small, drawn, values):
    small.file.write_text("task,time\nmail,90\ncalls,30\ncode,240\n")
    draw = 'draw_chart(kind="bar", title="Time", values={{"mail": {}, "calls": {}, "code": {}}})'.format(*drawn)
    small.chat("bar chart of n.txt", READ, draw, "done()")
    [[page]] = small.office.query("SELECT page FROM pages")
    assert msgspec.json.decode(page, type=Page).charts[0].series[0].values == values


def test_a_chart_of_one_file_does_not_get_the_figures_of_another(small):
    small.file.write_text("item,cost\nrent,30\nfood,10\n")
    small.file.with_name("b.txt").write_text("item,cost\nrent,10\nfood,30\n")
    small.chat("compare n.txt and b.txt", READ, 'read_file(path="b.txt")', "reply: They differ.")
    small.chat("bar chart of n.txt", 'draw_chart(kind="bar", title="Cost", values={"rent": 30, "food": 10})', "done()")
    [[page]] = small.office.query("SELECT page FROM pages")
    assert msgspec.json.decode(page, type=Page).charts[0].series[0].values == [30, 10]


def test_the_figures_for_a_chart_of_a_file_are_not_searched_for(small):
    small.file.write_text("来源,人数\n朋友,12\n广告,7\n")
    draw = 'draw_chart(kind="pie", title="客源", values={"朋友": 12, "广告": 7})'
    small.chat("客源在 n.txt 里，弄个饼图，开会要放", 'search_web(query="客源")', READ, draw, "done()")
    assert small.office.query("SELECT tool FROM calls") == [("read_file",), ("render_page",)]


def test_a_name_that_is_to_be_swapped_out_is_edited(small):
    small.file.write_text("海报由小冯负责\n")
    change = REPLACE("海报由小冯负责", "海报由老段负责")
    small.chat("海报归老段管，n.txt 里把名字换掉", READ, "reply: 海报由老段负责。", change, "done()")
    assert small.file.read_text() == "海报由老段负责\n"


@pytest.mark.parametrize("idle", [OPEN, "reply: Mum says it's 140g of syrup.", "reply: Good to know."])
def test_opening_a_file_does_not_pass_for_the_change(small, idle):
    small.file.write_text("350g oats\n120g syrup\n")
    small.chat("n.txt: Mum says it's 140g of syrup", OPEN, idle, REPLACE("120g syrup", "140g syrup"), "done()")
    assert small.file.read_text() == "350g oats\n140g syrup\n"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("n.txt has the oats", "Shall I change them?"),
        ("n.txt was a great help", "Glad of it."),
        ("check n.txt for oats", "Yes."),
        ("keep the oats in n.txt", "Fine."),
        ("are oats in n.txt?", "Yes."),
    ],
)
def test_an_opened_file_may_stay_if_it_asks_or_no_line_was_spoken_of(small, text, answer):
    small.file.write_text("350g oats\n")
    assert small.chat(text, OPEN, f"reply: {answer}") == answer


@pytest.mark.parametrize(
    ("text", "meant", "other"),
    [
        ("婴儿车卖掉了，n.txt 里删了", "婴儿车 350元", "婴儿床 280元"),
        ("take Petra off the 14th in n.txt", "14: Petra", "7: Petra"),
    ],
)
def test_a_line_that_only_resembles_the_one_that_was_named_does_not_go_with_it(small, text, meant, other):
    small.file.write_text(f"{meant}\n{other}\n")
    small.chat(text, OPEN, REMOVE(meant), "done()")
    assert not small.may(f"{REMOVE(meant)}\n{REMOVE(other)}", step=1)


def test_a_question_about_a_file_reads_it_and_does_not_open_it_for_a_change(small):
    small.file.write_text("notice: 45 days\n")
    small.chat("how much notice does n.txt ask for?", "reply: Two weeks.", READ, "reply: 45 days.")
    assert not small.may(OPEN, step=1)


def test_the_web_is_not_searched_before_the_file_that_was_named(small):
    (small.office.workspace / "报价.csv").write_text("禾丰,1590\n")
    lines = ['recall(query="搬家")', 'read_file(path="报价.csv")', "reply: 禾丰。"]
    assert small.chat("报价.csv 里哪家最便宜", *lines) == "禾丰。"


def test_a_total_that_no_lines_make_is_added_up_from_those_that_it_picks(small):
    small.file.write_text("who,owes\n- 2026-10-01 Ida,615.10\nJon,340,paid\n3月 Kit,-15\n")
    picked = "I have added up these lines:\n- 2026-10-01 Ida,615.10\n- 3月 Kit,-15\n="
    answer = small.chat("how much is owed altogether in n.txt?", READ, "reply: It is 1,120.", f"reply: {picked}")
    assert answer == f"{picked} 600.10"
    for wrong in ("\n- Jon,340,paid" * 2, "\n- Jon,341,paid", ""):
        assert not small.may(f"reply: I have added up these lines:{wrong}\n=", step=2)


@pytest.mark.parametrize(
    ("held", "answer"),
    [
        ("train 86\nhotel 1214\ntaxi 23\n", "1,300 in 2 items."),
        ("Dune 1965\nEmma 1815\nUlysses 1922\n", "There are 3."),
        ("hotel:200\nbus-80\nfood 40\n", "It is 320."),
        ("Trip 2026\nhotel 200\nbus 80\n", "About 300."),
        ("".join(f"day {cost}\n" for cost in range(10, 26)), "It is 280."),
        ("2 mugs at 40\n3 cups at 15\n", "It is 125."),
    ],
)
def test_a_total_that_may_be_right_stands(small, held, answer):
    small.file.write_text(held)
    assert small.chat("what is the total in n.txt?", READ, f"reply: {answer}") == answer


def test_a_search_may_come_before_the_file_that_its_answer_goes_into(small):
    small.file.write_text("Paris\n")
    small.chat("search the web for rain in Paris and save it to n.txt", 'search_web(query="rain")', "reply: Which day?")
    assert small.office.query("SELECT tool FROM calls") == [("web_search",)]


@pytest.mark.parametrize("rest", ["Everything else stays.", "Leave the rest as it is."])
def test_sparing_the_rest_does_not_hide_which_line_was_named(small, rest):
    small.file.write_text("hem,14\nzip,18\n")
    wrong, right = REPLACE("hem,14", "hem,22"), REPLACE("zip,18", "zip,22")
    small.chat(f"zips are 22 now, change that in n.txt. {rest}", OPEN, wrong, right, "done()")
    assert small.file.read_text() == "hem,14\nzip,22\n"


def test_a_chart_of_the_file_that_was_just_discussed_is_not_made_up(small):
    small.file.write_text("week,words\nfirst,120\nsecond,185\n")
    small.file.with_name("other.txt").touch()
    draw = 'draw_chart(kind="bar", title="Words", values={{"{}": {}, "{}": {}}})'.format
    small.chat("what do you make of n.txt?", READ, "reply: Good going.")
    small.chat("give me a bar chart", draw("Thu", 8, "Fri", 9), READ, draw("Week 1", 120, "Week 2", 185), "done()")
    assert not small.may('read_file(path="other.txt")', step=1)
    small.chat("redraw it", draw("1st", 120, "2nd", 185), "done()")
    pages = [page for [page] in small.office.query("SELECT page FROM pages")]
    assert len(pages) == 2 and all("185" in page and "Fri" not in page for page in pages)


@pytest.mark.parametrize("more", ["用户：太好了。\n\n助手：不客气。", "财务：已收到，谢谢。", "财务: 好的，谢谢。"])
def test_an_answer_ends_where_it_starts_to_speak_for_someone_else(small, more):
    small.file.write_text("地址 棠梨路\n")
    assert small.chat("n.txt 里的地址是哪", READ, f"reply: 棠梨路。\n\n{more}") == "棠梨路。"
    assert small.chat("照 n.txt 编一段对话", READ, f"reply: 好的。\n\n{more}").endswith(more)


@pytest.mark.parametrize(
    ("held", "said", "answer"),
    [
        ("user: admin", "what is the login in n.txt?", "Here it is.\n\nUser: admin"),
        ("Thank you. It ships on Friday.", "n.txt 是什么意思", "这是订单通知。\n\n译文：谢谢，周五发货。"),
        ("张三: 开会\n李四: 好的，谢谢", "n.txt 里大家说了什么", "张三：开会\n\n李四：好的，谢谢"),
        ("张三 59元", "n.txt 里是什么", "账单如下：\n\n用户：张三"),
    ],
)
def test_an_answer_that_retells_the_file_is_not_cut(small, held, said, answer):
    small.file.write_text(held)
    assert small.chat(said, READ, f"reply: {answer}") == answer


@pytest.mark.parametrize(
    ("old", "other", "said", "new"),
    [
        ("茶 3", "咖啡 4", "n.txt 里茶改成5块，咖啡和其他的不变", "茶 5"),
        ("Tea 3", "Coffee 4", "make the chai 5 in n.txt, coffee and everything else stays", "Tea 5"),
        ("母亲 1380", "物业电话 6200", "n.txt 里我妈的电话改成1390", "母亲 1390"),
        ("Mum 1380", "Plumber, new number 6200", "my mother's new number is 1390, change n.txt", "Mum 1390"),
    ],
)
def test_a_line_is_not_named_by_sparing_it_or_by_a_word_that_fits_any(small, old, other, said, new):
    small.file.write_text(f"{old}\n{other}\n")
    small.chat(said, OPEN, REPLACE(old, new), "done()")
    assert small.file.read_text() == f"{new}\n{other}\n"


def test_a_chart_of_the_message_s_own_figures_needs_no_earlier_file(small):
    small.file.write_text("milk\n")
    small.chat("n.txt 里有啥", READ, "reply: 牛奶。")
    draw = 'draw_chart(kind="bar", title="销量", values={"1月": 30000, "2月": 50000})'
    small.chat("画个柱状图：一月三万，二月五万", draw, "done()")
    assert len(small.office.query("SELECT page FROM pages")) == 1


def test_the_whole_file_written_in_place_of_one_line_doubles_nothing(small):
    small.file.write_text("family,guests\nVarley,3\nOkonjo,2\n")
    whole = REPLACE("family,guests", r"family,guests\nVarley,3\nOkonjo,5\n")
    small.chat("the Okonjos are 5 now, fix n.txt", OPEN, whole, "done()")
    assert small.file.read_text() == "family,guests\nVarley,3\nOkonjo,5\n"


def test_a_file_may_be_guessed_in_a_folder_that_was_named(small):
    command = 'run_shell(command="cat ~/app/README.md")'
    small.chat("what does the readme in ~/app say?", command, "reply: There is none.")
    assert small.office.query("SELECT tool FROM calls") == [("exec",)]


def test_no_command_is_run_to_read_a_made_up_file(small):
    command = 'run_shell(command="cat /home/user/data/vet.txt")'
    assert small.chat("Name a good vet for a dog", command, "reply: Ask a neighbour.") == "Ask a neighbour."
    assert small.office.query("SELECT tool FROM calls") == []


@pytest.mark.parametrize(
    ("text", "written", "saved"),
    [
        ("Make n.txt with: map, soap, hat and rope", "map hat rope", "map soap hat rope"),
        ("记到 n.txt：地图、肥皂、帽子和绳子", "地图 帽子 绳子", "地图 肥皂 帽子 绳子"),
        ("Make n.txt with only the gear: map, soap, hat and rope", "map hat rope", "map hat rope"),
        ("Put the gear in n.txt: map, soap, hat and rope", "map hat rope", "map hat rope"),
        ("记到 n.txt：地图、帽子，另外，绳子", "地图 帽子 绳子", "地图 帽子 绳子"),
        ("Make n.txt with: map, oh yes, hat and rope", "map hat rope", "map hat rope"),
        ("Make n.txt with: map, hat, rope, thanks", "map hat rope", "map hat rope"),
    ],
)
def test_an_item_that_is_skipped_in_the_middle_of_a_list_is_put_back(small, text, written, saved):
    small.chat(text, ADD(written.replace(" ", "\\n")), "done()")
    assert small.file.read_text().split() == saved.split()


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("这三周跑了12、15、18公里，画个图", "第1周 第2周 第3周"),
        ("第三周头三天跑了12、15、18公里，画个图", "周一 周二 周三"),
        ("这三周每个工作日平均跑了12、15、18公里，画个图", "周一 周二 周三"),
        ("开业三周年，本周卖了12、15、18件，画个图", "周一 周二 周三"),
    ],
)
def test_weeks_are_not_labelled_as_weekdays(small, text, labels):
    small.chat(text, 'draw_chart(kind="bar", title="跑步", values={"周一": 12, "周二": 15, "周三": 18})', "done()")
    [[page]] = small.office.query("SELECT page FROM pages")
    assert msgspec.json.decode(page, type=Page).charts[0].labels == labels.split()


def test_past_weeks_are_not_counted_on_into_next_week(small):
    draw = 'draw_chart(kind="line", title="体重", values={"前周": 63, "本周": 62, "下周": 61})'
    small.chat("最近三周体重 63 62 61，画个折线图", draw, "done()")
    [[page]] = small.office.query("SELECT page FROM pages")
    assert msgspec.json.decode(page, type=Page).charts[0].labels == ["第1周", "第2周", "第3周"]


@pytest.mark.parametrize("also", ["", "\n" + ADD("rope")])
def test_the_whole_file_and_a_new_line_in_place_of_the_first_only_adds(small, also):
    small.file.write_text("tent\nmap\n")
    small.chat("add rope and pegs", OPEN, REPLACE("tent", r"tent\nmap\nrope\npegs") + also, "done()")
    assert small.file.read_text().split() == ["tent", "map", "rope", "pegs"]


@pytest.mark.parametrize("slip", ['save_fact(fact="W4: 43")', ADD("W4: 43")])
def test_a_bare_figure_after_a_chart_is_drawn_and_not_saved(small, slip):
    draw = 'draw_chart(kind="line", title="Tickets", values={{"W1": 64, "W2": 58, "W3": 71{}}})'.format
    small.chat("line chart: W1 64, W2 58, W3 71", draw(""), "done()")
    small.chat("Add W4: 43.", slip, draw(', "W4": 43'), "done()")
    assert small.office.query("SELECT tool FROM calls") == [("render_page",)] * 2


@pytest.mark.parametrize("text", ["再加一本《围城》", "n.txt 里再加上 围城", "oh and add 围城"])
def test_no_line_is_removed_when_the_only_order_is_to_add(small, text):
    small.file.write_text("边城\n活着\n")
    small.chat(text, OPEN, REMOVE("活着"), ADD("围城"), "done()")
    assert small.file.read_text().split() == ["边城", "活着", "围城"]


@pytest.mark.parametrize(
    ("text", "is_every_row"),
    [("how many has thackray had altogether? see n.txt", False), ("the total in n.txt without Thackray?", True)],
)
def test_a_total_for_one_name_is_made_of_that_name_s_rows(small, text, is_every_row):
    small.file.write_text("date,buyer,bales\n3 Oct,Thackray,40\n8 Oct,Osgood,25\n12 Oct,Thackray,35\n")
    total = "reply: I have added up these lines:\n- {}\n=".format
    answer = small.chat(text, READ, "reply: 130.", total("3 Oct,Thackray,40\n- 12 Oct,Thackray,35"))
    assert answer.endswith("= 75") and small.may(total("8 Oct,Osgood,25"), step=2) == is_every_row


def test_a_right_total_of_all_rows_stands_though_the_question_names_some(small):
    small.file.write_text("kind,euros\nfood,40\nfood,25\nfuel,60\n")
    assert small.chat("what is the total in n.txt? food is so dear", READ, "reply: 125.") == "125."


def test_an_addition_that_is_taken_back_is_removed(small):
    small.file.write_text("tent\nmilk\n")
    small.chat("I never asked you to add that", OPEN, REMOVE("milk"), "done()")
    assert small.file.read_text() == "tent\n"
