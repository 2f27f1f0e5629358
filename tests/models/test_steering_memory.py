"""A scripted small model again: what it is to remember is saved, and what it is asked is looked for in memory."""

import pytest

from tests.models.test_steering import SmallModel, jobs, reminder

SAVE = 'save_fact(fact="{}")'.format
CORRECT = 'correct_fact(old="{}", new="{}")'.format
SEARCH = 'search_web(query="{}")'.format
RECALL = 'recall(query="{}")'.format
BAY = "The user parks in bay {}".format


@pytest.fixture
def small(unstarted):
    small = SmallModel(unstarted.start(memory={"vectors": False}))
    small.chat("hi", "reply: Hi.")
    return small


def facts(small):
    rows = small.office.query("SELECT text FROM memories WHERE kind = 'fact' AND replaced_at IS NULL")
    return [text for [text] in rows]


@pytest.mark.parametrize(
    ("text", "instead"),
    [
        ("tidying up. remember I've put the keys in the tin", reminder("Keys", "")),
        ("For future reference, the keys are in the tin", RECALL("keys")),
        ("remember the keys are in the tin, I will never find them otherwise", RECALL("keys")),
        ("please remember this: the keys are in the tin", "reply: A tin is a good place."),
        ("帮我记着点，钥匙在铁盒里", reminder("钥匙", "")),
        ("今天换了地方，你帮我记住，钥匙在铁盒里", SEARCH("今天的天气")),
        ("钥匙放铁盒里了，你那边记的也改一下", "reply: 铁盒不错。"),
    ],
)
def test_what_it_is_told_to_remember_is_saved(small, text, instead):
    small.chat(text, instead, SAVE("The keys are in the tin"), "done()")
    assert not small.may(instead, step=1)
    assert (facts(small), jobs(small)) == (["The keys are in the tin"], [])


@pytest.mark.parametrize(
    "text",
    [
        "I remember it well",
        "remember when we met",
        "do you remember Bonn?",
        "I can't, for the life of me, remember the capital of Peru",
        "No need to update your notes",
        "Write a toast for my sister. Remember she hates puns.",
        "Make a note for my neighbour saying sorry",
        "好，记住了",
        "记住单词有什么好办法",
        "不用帮我记下来，我就随口一说",
        "记住我的车牌号了吗",
        "记着呢，放心吧",
    ],
)
def test_talk_of_remembering_saves_nothing(small, text):
    assert small.chat(text, "reply: 好的。") == "好的。"


@pytest.mark.parametrize("text", ["remember to call mum", "帮我记着明天交作业", "记着带伞"])
def test_a_thing_to_do_is_still_asked_when(small, text):
    assert small.chat(text, reminder("It", ""))[-1] in "?？"


def test_a_figure_that_is_taken_back_is_corrected(small):
    small.chat("remember I park in bay 47", SAVE(BAY(47)), "done()")
    small.chat("nope, just reread it, it's 74", "reply: Good that you looked.", CORRECT(BAY(47), BAY(74)), "done()")
    assert facts(small) == [BAY(74)]


@pytest.mark.parametrize("text", ["no, that's all", "Sorry, back in 10 minutes", "Actually, my wife's bay is 57"])
def test_a_no_that_is_about_something_else_corrects_nothing(small, text):
    small.chat("remember I park in bay 47", SAVE(BAY(47)), "done()")
    assert small.chat(text, "reply: Bye.") == "Bye."


@pytest.mark.parametrize(
    ("text", "answer"),
    [("我两只眼各多少度来着", "请问你的度数是多少？"), ("what is my bay?", "I don't know your bay.")],
)
def test_it_looks_in_memory_before_it_gives_up(small, text, answer):
    assert small.chat(text, f"reply: {answer}", RECALL("x"), f"reply: {answer}") == answer
    assert small.office.query("SELECT tool FROM calls") == [("recall",)]


def test_what_a_recalled_fact_answers_does_not_go_to_a_search_engine_first(small):
    small.chat("Otis is a 31 in shoes", SAVE("The user's son Otis wears shoe size 31"), "done()")
    small.office.say("/new")
    small.chat("what shoe size is Otis these days?", SEARCH("Otis shoe size"), RECALL("Otis"), "reply: 31.")
    assert small.office.query("SELECT tool FROM calls") == [("remember",), ("recall",)]


@pytest.mark.parametrize(
    ("text", "is_replaced"),
    [
        ("that's out of date, we moved her to Osier Basin", True),
        ("no worries. The dinghy is at Osier Basin", False),
        ("that was last year. This year I hired one at Osier Basin", False),
    ],
)
@pytest.mark.parametrize("is_late", [False, True])
def test_a_fact_that_it_answered_from_is_replaced_when_called_out_of_date(small, text, is_replaced, is_late):
    old, new = "The user's houseboat is moored at Teasel Wharf", "The user has a boat at Osier Basin"
    small.chat("my houseboat is at Teasel Wharf", SAVE(old), "done()")
    small.office.say("/new")
    small.chat("where do you have my houseboat moored", "reply: At Teasel Wharf.")
    small.office.clock.advance(3600 * is_late)
    further = [*[RECALL("houseboat"), SAVE(new)] * is_late, CORRECT(old, new)]
    small.chat(text, SAVE(new), *further * is_replaced, "done()")
    assert facts(small) == [old, new][is_replaced:]


def test_a_question_about_a_reminder_is_answered_from_the_reminders(small):
    small.chat("周五下午五点提醒我接表姐", reminder("接表姐", "周五下午五点"), "done()")
    answer = small.chat("我是不是设过接表姐的提醒？", RECALL("接表姐"), "list_reminders()", "done()")
    assert "17:00" in answer


@pytest.mark.parametrize(
    ("name", "text", "first"),
    [
        ("Get balloons", "Did I ever set a reminder for the balloons?", SEARCH("balloons reminder")),
        ("装喜糖", "装喜糖的提醒定的啥时候来着？", RECALL("装喜糖")),
        ("拿锦旗", "拿锦旗是哪天提醒我？", reminder("拿锦旗", "")),
        ("拿锦旗", "拿锦旗是周五几点提醒？", reminder("拿锦旗", "")),
        ("Hem", "What time's the hem reminder on Friday?", 'move_reminder(name="Hem", when="on Friday")'),
        ("拿锦旗", "拿锦旗是啥时候提醒我？", reminder("拿锦旗", "")),
    ],
)
def test_a_question_about_a_reminder_is_neither_searched_for_nor_handed_back(small, name, text, first):
    small.chat("on Friday at 5pm", reminder(name, "on Friday at 5pm"), "done()")
    small.office.say("/new")
    assert "17:00" in small.chat(text, first, "list_reminders()", "done()")


def test_a_reminder_that_was_asked_after_is_shown_and_is_the_one_to_move(small):
    small.chat("on Friday at 5pm", reminder("拿锦旗", "on Friday at 5pm"), "done()")
    small.chat("on Saturday at 3pm", reminder("签同意书", "on Saturday at 3pm"), "done()")
    small.office.say("/new")
    assert "17:00" in small.chat("拿锦旗是哪天提醒我？", "list_reminders()", reminder("拿锦旗", ""), "done()")
    move = 'move_reminder(name="{}", when="提前一天")'.format
    answer = small.chat("能早一天做好，那就提前一天", move("签同意书"), move("拿锦旗"), "done()")
    assert "拿锦旗" in answer and "签同意书" not in answer


def test_the_time_of_a_reminder_is_not_guessed_from_its_name(small):
    small.chat("周五下午五点提醒我写周报", reminder("写周报", "周五下午五点"), "done()")
    assert small.chat("周报的提醒现在是几点？", "reply: 下午五点。") == "下午五点。"
    small.office.say("/new")
    answer = small.chat("周报的提醒现在是几点？", "reply: 明天10点。", "list_reminders()", "done()")
    assert "17:00" in answer and "10点" not in answer


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("有没有委婉一点的话可以提醒同事交周报？", "方便时麻烦发一下。"),
        ("写周报的提醒定在几点比较好？", "建议下午三点。"),
        ("你是不是觉得我写周报老要人提醒很烦", "一点也不烦。"),
        ("把“你有没有提醒他交周报”翻译成英文", "Did you remind him?"),
    ],
)
def test_talk_that_only_touches_on_a_reminder_is_not_answered_with_the_list(small, said, answer):
    small.chat("周五下午五点提醒我写周报", reminder("写周报", "周五下午五点"), "done()")
    small.office.say("/new")
    assert small.chat(said, f"reply: {answer}") == answer


def test_an_alarm_that_is_no_reminder_is_looked_for_in_memory(small):
    small.chat("remind me at 5pm to call mum", reminder("Call mum", "at 5pm"), "done()")
    assert small.chat("what's the code for the alarm at mum's?", RECALL("alarm"), "reply: No idea.") == "No idea."


def test_a_fact_beside_a_reminder_is_saved_too(small):
    lines = [SAVE("用户对花生过敏"), reminder("买药", "明天九点"), "done()"]
    small.chat("记住我对花生过敏，明天九点提醒我买药", *lines)
    assert (facts(small), jobs(small)) == (["用户对花生过敏"], [("买药",)])


@pytest.mark.parametrize(("text", "is_further"), [("and my wife's is 43", True), ("and sorry, it's 43", False)])
def test_a_further_fact_does_not_replace_the_last(small, text, is_further):
    small.chat("remember that I park in bay 37", SAVE(BAY(37)), "done()")
    small.chat(text, CORRECT(BAY(37), BAY(43)), *[SAVE("The user's wife parks in bay 43")] * is_further, "done()")
    assert (BAY(37) in facts(small)) is is_further


@pytest.mark.parametrize(
    ("text", "new"),
    [("also my surname is spelled Smythe", "The user's surname is Smythe"), ("还有，我属马，别记错了", "用户属马")],
)
def test_a_further_fact_with_a_word_of_correction_does_not_replace_the_last(small, text, new):
    small.chat("remember that I park in bay 37", SAVE(BAY(37)), "done()")
    small.chat(text, CORRECT(BAY(37), new), SAVE(new), "done()")
    assert facts(small) == [BAY(37), new]


def test_a_further_fact_with_a_negation_does_not_replace_the_last(small):
    allergy, dislike = "用户对花生过敏", "用户不吃香菜"
    small.chat("记住我对花生过敏", SAVE(allergy), "done()")
    small.chat("还有我不吃香菜", CORRECT(allergy, dislike), SAVE(dislike), "done()")
    assert facts(small) == [allergy, dislike]


@pytest.mark.parametrize("idle", ["reply: Noted.", RECALL("bay")])
def test_a_new_figure_for_an_old_fact_is_saved(small, idle):
    small.chat("remember that I park in bay 37", SAVE(BAY(37)), "done()")
    small.chat("/new")
    small.chat("from now on I park in bay 43", idle, CORRECT(BAY(37), BAY(43)), "done()")
    assert facts(small) == [BAY(43)]


def test_a_change_that_no_fact_is_about_need_not_be_saved(small):
    small.chat("remember that I park in bay 37", SAVE(BAY(37)), "done()")
    small.chat("/new")
    assert small.chat("the score has changed to 3", "reply: Close game.") == "Close game."


@pytest.mark.parametrize("text", ["门锁密码换成5678了，这个不用记", "门锁密码是不是改成5678了"])
def test_a_figure_that_is_asked_about_or_not_to_be_kept_is_not_saved(small, text):
    small.chat("记住门锁密码是1234", SAVE("门锁密码是1234"), "done()")
    small.chat("/new")
    assert small.chat(text, "reply: 我记的是1234。") == "我记的是1234。"


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("oh and actually I'm vegan", "The user is vegetarian", "The user is vegan"),
        ("还有，打错了，我姓章", "用户姓张", "用户姓章"),
    ],
)
def test_a_correction_that_shares_no_word_with_the_fact_replaces_it(small, text, old, new):
    small.chat("remember this about me", SAVE(old), "done()")
    small.chat(text, CORRECT(old, new), "done()")
    assert facts(small) == [new]


def test_it_searches_memory_for_what_was_asked_and_not_for_a_line_that_it_was_shown(small):
    small.chat("记住客厅墙漆的色号是W205", SAVE("客厅墙漆的色号是W205"), "done()")
    small.chat("/new")
    small.chat("卧室墙漆的色号呢", RECALL("2026-10-20 客厅墙漆的色号"), "reply: 没有记录。")
    assert 'recall(query="卧室墙漆的色号呢")' in [message["content"] for message in small.bodies[1]["messages"]]


@pytest.mark.parametrize("query", ["The user is looking for a job", "looking for a job"])
def test_an_empty_promise_to_forget_becomes_the_real_request(small, query):
    small.chat("remember that I am looking for a job", SAVE("Is looking for a job"), "done()")
    forget = f'forget({{"query": "{query}"}})'
    answer = small.chat("please forget my job hunt", "reply: Of course, I'll forget.", forget)
    assert "Is looking for a job" in answer and "/approve" in answer


def test_a_word_that_only_begins_like_the_user_is_forgotten_whole(small):
    small.chat("记住我女儿名叫小雨", SAVE("女儿名叫小雨"), "done()")
    assert "小雨" not in small.chat("忘掉我的账号", "reply: 我已经忘记了。", 'forget({"query": "用户名"})')


@pytest.mark.parametrize(
    ("old", "text", "new", "stands"),
    [
        ("修热水器的是裴师傅", "热水器又坏了，服了", "修热水器的是张师傅", False),
        ("The plumber is Mr Pike", "the tap drips again", "The plumber is Mr Jones", False),
        ("修热水器的是裴师傅", "其实姓张", "修热水器的是张师傅", True),
        ("The plumber is Mr Pike", "he has retired", "The plumber is no longer Mr Pike", True),
        ("The locker is 12", "mine is forty now", "The locker is 40", True),
    ],
)
def test_a_fact_is_not_replaced_by_what_nobody_said(small, old, text, new, stands):
    small.chat(old, SAVE(old), "done()")
    small.chat(text, CORRECT(old, new), "done()" if stands else "reply: 真烦。")
    current = small.office.query("SELECT text FROM memories WHERE kind = 'fact' AND replaced_at IS NULL")
    assert current == [(new if stands else old,)]


def test_can_you_remember_that_is_a_request(small):
    lines = ['recall(query="paint")', SAVE("The hall is Slate"), "done()"]
    small.chat("can you remember that the hall is Slate", *lines)
    assert small.office.query("SELECT tool FROM calls") == [("remember",)]


@pytest.mark.parametrize(
    ("text", "is_replaced"),
    [
        ("那是去年的啦，这学期换成佟老师了", True),
        ("that was last year, it's Mr Tong now", True),
        ("那是去年的啦", False),
        ("那是去年的，现在是谁我还不知道", False),
        ("不对，我问的是女儿的，她现在是三年级", False),
        ("that's the old one, but it's fine for now", False),
        ("好的，我换成打电话问他", False),
    ],
)
def test_a_new_answer_to_what_it_has_just_answered_is_not_only_acknowledged(small, text, is_replaced):
    old, new = "用户儿子的班主任是郗老师", "用户儿子的班主任是" + ("Tong" if text.isascii() else "佟老师")
    small.chat("儿子的班主任是郗老师", SAVE(old), "done()")
    small.office.say("/new")
    small.chat("我儿子班主任你记的是谁", "reply: 郗老师。")
    small.chat(text, "reply: 明白了。", *[CORRECT(old, new), "done()"] * is_replaced)
    assert facts(small) == [new if is_replaced else old]


@pytest.mark.parametrize(
    ("text", "is_replaced"),
    [
        ("班车改线了，我以后不在枫桥路口上车，改在望塘东站，你记的那条更新下", True),
        ("周五的班车我在望塘东站上，你记的那条更新下", False),
        ("周五我不在枫桥路口上车，其他天照旧，你记的更新下", False),
    ],
)
def test_an_update_takes_the_place_of_what_is_over_and_makes_no_file(small, text, is_replaced):
    old, new = "用户每天在枫桥路口坐公司班车", "用户在望塘东站坐班车"
    small.chat("我每天在枫桥路口坐公司班车", SAVE(old), "done()")
    small.office.say("/new")
    stray = 'add_to_file(path="routes.txt", text="望塘东站")'
    small.chat(text, SAVE(new), *[CORRECT(old, new)] * is_replaced, stray, "done()")
    assert (old in facts(small), new in facts(small)) == (not is_replaced, True)
    assert not (small.office.workspace / "routes.txt").exists()


def test_an_answer_that_memory_lacks_is_not_made_up_and_saved(small):
    small.chat("我的车险是几月到期来着", 'recall(query="车险")', 'save_fact(fact="车险四月到期")', "reply: 没有记录。")
    assert small.office.query("SELECT tool FROM calls") == [("recall",)]
