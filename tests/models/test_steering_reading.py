"""A scripted small model again: what it searches for, and what it is told beside what it has read."""

import pytest

from tests.models.test_steering import SmallModel
from tests.models.test_steering_several import with_reminders

READ, SEARCH = 'read_file(path="rota.txt")', 'search_web(query="{}")'.format


@pytest.fixture
def small(office):
    small = SmallModel(office)
    small.chat("hi", "reply: Hi.")
    (office.workspace / "rota.txt").write_text("Tuesday: Abe\nWednesday: Bo")
    return small


def queries(small):
    return [query for [query] in small.office.query("SELECT calls ->> '$[0].arguments.query' FROM messages") if query]


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("who is on tomorrow in rota.txt?", ["[Tomorrow is Wednesday, 21 October.]"]),
        ("rota.txt, tmrw? Tomorrow I mean", ["[Tomorrow is Wednesday, 21 October.]"]),
        ("rota.txt: the day after tomorrow?", ["[The day after tomorrow is Thursday, 22 October.]"]),
        ("rota.txt 里昨天和大后天是谁", ["[昨天是周一，10月19日。]", "[大后天是周五，10月23日。]"]),
        ("rota.txt 里明晚是谁", ["[明天是周三，10月21日。]"]),
        ("who is on tonight in rota.txt?", ["[Tonight is Tuesday, 20 October.]"]),
        ("rota.txt: day after tomorrow?", ["[The day after tomorrow is Thursday, 22 October.]"]),
        ("rota.txt 里明后天是谁", ["[明天是周三，10月21日。]", "[后天是周四，10月22日。]"]),
        ("rota.txt 里昨天和今天是谁", ["[昨天是周一，10月19日。]", "[今天是周二，10月20日。]"]),
        ("who is on a week tomorrow in rota.txt?", []),
        ("what's on a week tonight? rota.txt", []),
        ("who was on a year ago yesterday in rota.txt?", []),
        ("what's on the last night of the trip? rota.txt", []),
        ("who is on for our last night in rota.txt?", []),
        ("who was on last night in rota.txt?", ["[Last night is Monday, 19 October.]"]),
        ("rota.txt 里小明后天值班吗", ["[后天是周四，10月22日。]"]),
        ("rota.txt 里后天天气怎么样", ["[后天是周四，10月22日。]"]),
        ("rota.txt 里小明晚上值班吗", []),
        ("rota.txt 里国庆后天津谁值班", []),
        ("rota.txt 里目前天天都是谁", []),
        ("who is on in rota.txt?", []),
    ],
)
def test_it_is_told_which_day_is_meant_beside_what_it_has_read(small, text, notes):
    small.chat(text, READ, "reply: 小波")
    assert small.bodies[1]["messages"][-1]["content"].splitlines()[2:] == notes


def test_a_file_that_is_open_for_a_change_gets_no_note(small):
    edit = 'replace_line(path="rota.txt", line="Wednesday: Bo", new="Wednesday: Cy")'
    small.chat("change Bo to Cy tomorrow in rota.txt", 'change_file(path="rota.txt")', edit, "done()")
    assert small.bodies[1]["messages"][-1]["content"] == "Tuesday: Abe\nWednesday: Bo"


def test_a_chinese_question_is_not_searched_for_in_words_of_its_own(small):
    small.chat("帮我查个门票价格", SEARCH("flight prices Berlin Paris"), SEARCH("门票价格"), "reply: 没查到。")
    assert queries(small) == ["门票价格"]
    assert not small.may(SEARCH("ticket prices"), step=1)


def test_a_search_in_the_person_s_words_may_name_their_city(small):
    (small.office.workspace / "USER.md").write_text("# USER.md\n城市：杭州\n")
    small.chat("明天天气怎么样", SEARCH("Hangzhou weather tomorrow"), SEARCH("杭州明天天气"), "reply: 没查到。")
    assert queries(small) == ["杭州明天天气"]


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("搜一下 Raspberry Pi 5 多少钱", "Raspberry Pi 5 price"),
        ("C++ 最新标准是什么", "latest standard of C++"),
        ("is 海底捞 open late in London?", "Haidilao London opening hours"),
        ("用英文搜一下海洋馆门票", "aquarium ticket prices"),
        ("what do aquarium tickets cost?", "sea life centre admission prices"),
    ],
)
def test_an_english_query_stands_where_the_person_gave_cause(small, text, query):
    small.chat(text, SEARCH(query), "reply: 没查到。")
    assert queries(small) == [query]


def test_asked_which_day_a_reminder_was_set_for_it_looks(small):
    with_reminders(small, "交燃气费")
    lines = ['set_reminder(what="交燃气费", when="")', "list_reminders()", "done()"]
    assert "13:00" in small.chat("我记得让你提醒我交燃气费，定的是几号呀？", *lines)


@pytest.mark.parametrize(
    ("text", "written", "kept"),
    [
        ("贴砖按6800算，把 p.csv 改一下", "贴瓷砖,6800", "贴砖,6800"),
        ("p.csv 里贴砖改成贴瓷砖，6800", "贴瓷砖,6800", "贴瓷砖,6800"),
        ("p.csv 里贴砖写错了，漏了个瓷字，改成6800", "贴瓷砖,6800", "贴瓷砖,6800"),
        ("p.csv 里贴砖中间改一下，补个瓷", "贴瓷砖,7200", "贴瓷砖,7200"),
    ],
)
def test_a_row_keeps_its_label_when_only_its_figure_was_to_change(small, text, written, kept):
    (file := small.office.workspace / "p.csv").write_text("拆墙,1800\n贴砖,7200\n")
    edit = f'replace_line(path="p.csv", line="贴砖,7200", new="{written}")'
    small.chat(text, 'change_file(path="p.csv")', edit, "done()")
    assert file.read_text() == f"拆墙,1800\n{kept}\n"


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Sara hasn't paid after all, she owes 40. update p.csv", "Sara,unpaid,40"),
        ("p.csv: change Sara to sarah and make it 30", "Sarah,paid,30"),
    ],
)
def test_a_cell_that_was_to_change_is_changed(small, text, written):
    (file := small.office.workspace / "p.csv").write_text("Sara,paid,0\n")
    edit = f'replace_line(path="p.csv", line="Sara,paid,0", new="{written}")'
    small.chat(text, 'change_file(path="p.csv")', edit, "done()")
    assert file.read_text() == f"{written}\n"


def test_an_order_to_cancel_stands_beside_a_question_about_the_day(small):
    with_reminders(small, "交燃气费")
    small.chat("交燃气费的提醒取消吧，定的是几号来着", 'cancel_reminder(name="交燃气费")', "done()")
    assert small.office.query("SELECT 1 FROM jobs") == []
