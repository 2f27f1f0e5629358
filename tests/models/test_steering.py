"""The real daemon with a scripted small model, which is held to the grammar. `test_local.py` has llama.cpp run it."""

import json
import re
from collections import deque
from functools import cache
from types import SimpleNamespace

import pytest

from office.core.messages import Message
from office.models.base import Reply, Request, Tokens
from office.models.local import forms
from office.models.local.newcomer import IN_THE_EXAMPLES, INTRODUCES
from office.models.local.steering import EXAMPLES, Steering
from tests.harness import MEMBER

TOKEN = r'"(?:[^"\\]|\\.)*"|\[(?:[^\]\\]|\\.)*\]|\{[\d,]+\}|[a-z][\w-]*|\S'


def pattern(grammar):
    """The grammar as a regular expression. A nested JSON value is let through."""
    rules = dict(line.split(" ::= ", 1) for line in grammar.split("\n") if line) | {"value": ". +"}

    @cache
    def expanded(token):
        if token.startswith('"'):
            return re.escape(json.loads(token))
        return f"(?:{''.join(map(expanded, re.findall(TOKEN, rules[token])))})" if token[0].isalpha() else token

    return re.sub(r"(\\.)([?*])", r"(?:\1)\2", expanded("root"))


class SmallModel:
    def __init__(self, office):
        self.office, self.lines, self.bodies = office, deque(), []
        background = office.daemon.models.complete
        office.daemon.models.complete = lambda request, *more: (
            Steering(request).complete(self._provider) if request.tools else background(request, *more)
        )

    def _provider(self, body):
        self.bodies.append(body)
        reply = Reply(Message("assistant", self.lines.popleft(), provider="main"), Tokens())
        return SimpleNamespace(complete=lambda request: reply)

    def chat(self, text, *lines, **fields):
        self.bodies.clear()
        self.lines.extend(lines)
        answer = self.office.say(text, **fields)
        assert [self.may(line, step) for step, line in enumerate(lines)] == [True] * len(self.bodies)
        return answer

    def may(self, line, step=0):
        return bool(re.fullmatch(pattern(self.bodies[step]["grammar"]), line))

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.bodies[0]["messages"])


@pytest.fixture
def small(office):
    return SmallModel(office)


def reminder(what, when):
    return f'set_reminder(what="{what}", when="{when}")'


def jobs(small):
    return small.office.query("SELECT message FROM jobs ORDER BY due")


def test_the_person_gets_only_the_words_and_nothing_is_done_before_a_call(small):
    assert small.chat("hi", "reply: Hello!\nreply: again") == "Hello!\nreply: again"
    assert not small.may("done()") and not small.may("Hello!")


def test_a_reminder_takes_only_a_time_that_was_written_and_its_receipt_is_the_answer(small):
    answer = small.chat("feed the cat tomorrow at 6pm, remind me", reminder("Cat", "tomorrow at 6pm"), "done()")
    assert answer.startswith("✓ Reminder") and "tomorrow at 18:00" in answer
    assert not any(small.may(reminder("Cat", when)) for when in ("6pm", "2026-10-21 18:00", ""))


@pytest.mark.parametrize(
    ("first", "question", "then"),
    [("remind me on Friday about the visa", "When shall", "at 3pm"), ("周五提醒我办签证", "什么时间", "下午三点")],
)
def test_with_no_whole_time_it_is_asked_for_and_joined_to_the_day(small, first, question, then):
    assert question in small.chat(first, reminder("Visa", ""))
    assert jobs(small) == []
    what, when = {"at 3pm": ("Visa", "on Friday at 3pm"), "下午三点": ("办签证", "周五 下午三点")}[then]
    small.chat(then, reminder(what, when), "done()")
    assert "15:00" in small.office.sent()[-1].text and len(jobs(small)) == 1


def test_it_asks_when_only_if_reminding_was_spoken_of(small):
    small.chat("call Gran at 7pm", reminder("Gran", "at 7pm"), "done()")
    for text in ("ok", "off to my mum's"):
        small.chat(text, "reply: Fine.")
    assert not small.may(reminder("Mum", ""))
    assert small.chat("don't let me forget the cake", reminder("Cake", "")) == "When shall I remind you?"


def test_a_form_that_only_trails_small_talk_leads_to_no_question_about_a_time(small):
    ran_on = f"reply: Well done!\n\n{reminder('Dinner', 'at 7')}"
    assert small.chat("I passed my driving test!", ran_on, reminder("Praise", "")) == "Well done!"
    assert small.chat("remind me to book it", ran_on, reminder("Book it", "")) == "When shall I remind you?"


@pytest.mark.parametrize(
    ("said", "words", "answer"),
    [
        ("I passed every exam!", "Well done!", "Well done!"),
        ("到点跟我说一声去接孩子", "好的，到点跟你说。", "要在什么时间提醒你？"),
        ("buzz me about the laundry", "Fine, I will.", "When shall I remind you?"),
    ],
)
def test_the_words_before_a_stray_form_are_the_answer_unless_they_promise(small, said, words, answer):
    assert small.chat(said, f"reply: {words}\n{reminder('It', 'at 7')}", reminder("It", "")) == answer


@pytest.mark.parametrize(
    ("said", "may_be_english"),
    [("苹果的英文", True), ("帮我写一封英文邮件请假", True), ("翻译成中文：hello", False), ("我想找翻译工作", False)],
)
def test_the_language_that_is_asked_for_is_told_from_one_that_is_only_named(small, said, may_be_english):
    small.chat(said, "reply: 好。")
    assert small.may("reply: Apple.") == may_be_english


@pytest.mark.parametrize(
    ("asked", "written", "kept"),
    [("下去拔枪", "拔枣", "拔枪"), ("下去拔枪", "拔电", "拔电"), ("买两盒鸡蛋，再加一盒", "买三盒鸡蛋", "买三盒鸡蛋")],
)
def test_a_reminder_that_is_one_byte_off_gets_the_person_s_character(small, asked, written, kept):
    small.chat(f"5点提醒我{asked}", reminder(written, "5点"), "done()")
    assert small.office.query("SELECT message FROM jobs") == [(kept,)]


@pytest.mark.parametrize(
    ("kept", "said", "written", "left"),
    [
        ("量纱窗", "量纱窗的取消", "量纸窗", 0),
        ("量纱窗", "量纸窗的取消", "量纸窗", 1),
        ("买三盒", "那个取消", "买一盒", 1),
    ],
)
def test_a_name_that_is_one_byte_off_the_list_is_mended_unless_it_may_be_meant(small, kept, said, written, left):
    small.chat(f"5点提醒我{kept}", reminder(kept, "5点"), "done()")
    small.chat("好", "reply: 好。")
    small.chat(said, f'cancel_reminder(name="{written}")', "reply: 没有找到这个提醒，是哪一个？" if left else "done()")
    assert len(jobs(small)) == left


def test_an_answer_to_chinese_starts_in_chinese_unless_another_language_is_asked_for(small):
    assert small.chat("“辛苦了”用英语怎么说", "reply: Thanks for your work.") == "Thanks for your work."
    small.chat("我英语考过了", "reply: 恭喜！")
    assert not small.may("reply: Well done.")


@pytest.mark.parametrize(
    ("text", "when"), [("明天下午 3 点提醒我交费", "明天下午3点"), ("remind me at 3 p.m. to pay", "at 3 pm")]
)
def test_a_reminder_is_owed_though_its_time_is_offered_in_a_tidier_spelling(small, text, when):
    small.chat(text, "reply: 好的" if "提醒" in text else "reply: Sure.", reminder("交费 pay", when), "done()")
    assert len(jobs(small)) == 1 and "15:00" in small.office.sent()[-1].text


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("remind me on Thursday and Friday at 7pm to water", "Thursday at 7pm", "Friday at 7pm"),
        ("remind me at 8am and 8pm to water daily", "8am daily", "8pm daily"),
    ],
)
def test_the_times_of_a_list_are_offered_alike_so_that_the_first_is_not_passed_over(small, text, first, second):
    small.chat(text, f"{reminder('Water', first)}\n{reminder('Water', second)}", "done()")
    assert len(jobs(small)) == 2


def test_only_a_second_time_opens_a_second_line(small):
    first, second = reminder("Tea", "at 4pm"), reminder("Walk", "at 6pm")
    small.chat("tea at 4pm and a walk at 6pm", f"{first}\n{second}", "done()")
    assert jobs(small) == [("Tea",), ("Walk",)]
    for extra in (reminder("Walk", "at 4pm"), 'search_web(query="tea")', f"{second}\n{second}"):
        assert not small.may(f"{first}\n{extra}")


def test_a_reminder_can_be_moved_once_there_is_one_and_keeps_its_words(small):
    move = 'move_reminder(name="Call Gran", when="at 7pm")'
    small.chat("call Gran at 7pm", reminder("Call Gran", "at 7pm"), "done()")
    assert not small.may(move)
    assert "today at 20:00" in small.chat("no, at 8pm", move.replace("7", "8"), "done()")
    assert jobs(small) == [("Call Gran",)]


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("and one at 8pm for the bins", False),
        ("set another reminder at 8pm", False),
        ("再来一个，倒垃圾 at 8pm", False),
        ("and actually I meant at 8pm", True),
        ("give me another hour, so at 8pm", True),
        ("再加一个小时 at 8pm", True),
    ],
)
def test_asking_for_one_more_reminder_cannot_move_the_last(small, text, moves):
    small.chat("call Gran at 7pm", reminder("Call Gran", "at 7pm"), "done()")
    small.chat(text, "reply: 好")
    assert small.may('move_reminder(name="Call Gran", when="at 8pm")') == moves


def test_a_list_of_reminders_is_passed_on_word_for_word(small):
    small.chat("tea at 4pm", reminder("Tea", "at 4pm"), "done()")
    assert small.chat("what's planned?", "list_reminders()", "done()") == "- Reminder #1 “Tea”: today at 16:00"
    assert not small.may("reply: Tea, and the dentist.", step=1)


def test_after_an_error_it_cannot_say_done(small):
    cancel = 'cancel_reminder(name="gym")'
    small.chat("tea at 4pm", reminder("Tea", "at 4pm"), "done()")
    assert not small.may(cancel)
    small.chat("cancel the gym", cancel, "reply: There is none.")
    assert not small.may("done()", step=1)


def test_only_a_fact_that_was_saved_or_recalled_can_be_corrected(unstarted):
    small = SmallModel(unstarted.start(memory={}))
    correct = 'correct_fact(old="The user lives in {}", new="The user lives in {}")'.format
    small.chat("I live in Hamburg", 'save_fact(fact="The user lives in Hamburg")', "done()")
    assert not small.may(correct("Hamburg", "Bonn"))
    small.chat("sorry, Bonn", correct("Hamburg", "Bonn"), "done()")
    small.office.say("/new")
    small.chat("I no longer live in Bonn but in Kiel", correct("Bonn", "Kiel"), "done()")
    assert not small.may(correct("Ulm", "Kiel"))
    facts = small.office.query("SELECT text FROM memories WHERE kind = 'fact' AND replaced_at IS NULL")
    assert facts == [("The user lives in Kiel",)]


def test_a_chart_is_drawn_once_and_only_when_asked_for(small):
    draw = 'draw_chart(kind="bar", title="Steps", values={"Mon": 4, "Tue": 7})'
    small.chat("I walked 4 km on Mon and 7 on Tue", "reply: Well done.")
    assert not small.may(draw)
    assert small.chat("plot that", draw, "done()").startswith("There you go.")
    assert not small.may(draw, step=1)


@pytest.mark.parametrize("text", ["chart this: 60,80", "plot these:\n[60, 80]", "bar chart: tea sixty, cake eighty"])
def test_figures_are_drawn_however_they_were_written(small, text):
    small.chat(text, 'draw_chart(kind="bar", title="Sales", values={"Tea": 60, "Cake": 80})', "done()")
    assert len(small.office.query("SELECT * FROM pages")) == 1


@pytest.mark.parametrize(
    "astray", ['search_web(query="64")', 'add_to_file(path="s.txt", text="64")', "reply: 画好了。"]
)
def test_a_chart_that_is_asked_for_again_is_drawn_again(small, astray):
    draw = 'draw_chart(kind="bar", title="得分", values={{"一班": 56, "二班": 73{}}})'.format
    small.chat("一班56，二班73，来个柱状图", draw(""), "done()")
    small.chat("三班64，一起画进去", astray, draw(', "三班": 64'), "done()")
    assert small.office.query("SELECT tool FROM calls") == [("render_page",)] * 2


@pytest.mark.parametrize(
    "text",
    [
        "how do I make a bar chart of 3 and 4 in Excel",
        "we have plot 47 and plot 48",
        "a line chart of rents, 2020 to 2024",
    ],
)
def test_no_chart_is_forced_where_none_was_ordered(small, text):
    assert small.chat(text, "reply: I see.") == "I see."


def test_a_chart_with_no_figures_given_is_not_made_up(small):
    draw = 'draw_chart(kind="bar", title="Sales", values={"Tea": 12, "Cake": 7})'
    assert small.chat("I need one chart for the newsletter", draw) == "Which figures shall I draw?"
    assert small.office.query("SELECT * FROM pages") == []
    assert small.chat("twelve teas, seven cakes", draw, "done()").startswith("There you go.")


@pytest.mark.parametrize(
    ("text", "may_talk"),
    [
        ("put milk in list.txt, we are out", False),
        ("put milk in list.txt and translate it into French", True),
        ("put milk in list.txt. I need a pancake recipe", True),
        ("put milk in list.txt. Is oat milk better?", True),
    ],
)
def test_once_a_receipt_says_it_all_it_adds_words_only_if_more_was_asked(small, text, may_talk):
    answer = small.chat(text, 'add_to_file(path="list.txt", text="milk")', "done()" if may_talk else "reply:")
    assert answer.startswith("✓") and small.may("reply: I will remind you.", step=1) == may_talk


def test_what_it_found_on_the_way_to_a_receipt_can_still_be_told(small):
    small.chat("tea at 4pm", reminder("Tea", "at 4pm"), "done()")
    (small.office.workspace / "plans.txt").write_text("Flight: 9am")
    lines = ['read_file(path="plans.txt")', 'add_to_file(path="trip.txt", text="9am")', "reply: It is at 9am."]
    assert "It is at 9am." in small.chat("copy the flight from plans.txt to trip.txt", *lines)


@pytest.mark.parametrize(
    ("text", "when", "own"),
    [("at 5pm I have to move the van", "at 5pm", "Move the van"), ("下午五点叫我去挪车", "下午五点", "去挪车")],
)
def test_a_new_reminder_that_copies_an_old_one_is_asked_for_again_in_the_persons_words(small, text, when, own):
    small.chat("library books at 4pm", reminder("Return the books", "at 4pm"), "done()")
    small.chat(text, reminder("Return books", when), reminder(own, when), "done()")
    assert not small.may(reminder("Return books", when), step=1)
    assert jobs(small) == [("Return the books",), (own,)]


@pytest.mark.parametrize(
    "text",
    ["at 5pm", "the books at 5pm, so I get there", "and one more at 5pm before bed", "also at 5pm thanks, to be safe"],
)
def test_a_reminder_can_be_asked_for_twice(small, text):
    small.chat("library books at 4pm", reminder("Return the books", "at 4pm"), "done()")
    small.chat(text, reminder("Return the books", "at 5pm"), "done()")
    assert jobs(small) == [("Return the books",)] * 2


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("make it at 7pm", "Airport"),
        ("they are still booking it, so make it at 7pm", "Airport"),
        ("make the other one at 7pm, not that", "Books"),
        ("that reminds me, make the books at 7pm", "Books"),
    ],
)
def test_it_is_the_reminder_that_was_just_spoken_of(small, text, meant):
    move = 'move_reminder(name="{}", when="at 7pm")'.format
    both = f"{reminder('Books', 'at 4pm')}\n{reminder('Airport', 'at 6pm')}"
    small.chat("books at 4pm, airport at 6pm", both, "done()")
    small.chat("when is the airport reminder?", "list_reminders()", "done()")
    small.chat(text, *dict.fromkeys([move("Books"), move(meant)]), "done()")
    assert jobs(small)[-1] == (meant,) and "19:00" in small.office.sent()[-1].text


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("cancel that", "Call mum"),
        ("cancel the 4pm one, I don't need it", "Dentist"),
        ("my tooth stopped hurting, cancel that appointment", "Dentist"),
        ("取消四点的提醒", "Dentist"),
    ],
)
def test_only_a_bare_pronoun_overrules_its_choice_of_what_to_cancel(small, text, meant):
    small.chat("dentist at 4pm", reminder("Dentist", "at 4pm"), "done()")
    small.chat("call mum at 6pm", reminder("Call mum", "at 6pm"), "done()")
    small.chat(text, *(f'cancel_reminder(name="{name}")' for name in dict.fromkeys(["Dentist", meant])), "done()")
    assert (meant,) not in jobs(small) and len(jobs(small)) == 1


@pytest.mark.parametrize(
    ("text", "is_new"),
    [
        ("and remind me at 8pm to pick oranges", True),
        ("还有 at 8pm 提醒我去摘橘子", True),
        ("oh and at 8pm too", True),
        ("actually remind me at 8pm to do it", False),
        ("remind me at 8pm to call Gran", False),
        ("不对 at 8pm 提醒我一下", False),
        ("remind me about that at 8pm", False),
        ("at 8pm 提醒我就行", False),
    ],
)
def test_a_further_reminder_neither_moves_nor_cancels_the_last(small, text, is_new):
    small.chat("call Gran at 7pm", reminder("Call Gran", "at 7pm"), "done()")
    move = 'move_reminder(name="Call Gran", when="at 8pm")'
    small.chat(text, move, *[reminder("Oranges", "at 8pm")] * is_new, "done()")
    assert jobs(small) == [("Call Gran",), *[("Oranges",)] * is_new]
    assert not small.may('cancel_reminder(name="Call Gran")', step=1) or not is_new


@pytest.mark.parametrize(
    ("first", "then", "when", "shown"),
    [
        ("lunch every monday at 7:20am", "and fridays too, same time", "fridays 07:20", "every Fri"),
        ("明晚八点提醒我跑步", "后天同一时间游泳", "后天 20:00", "Thu 22 Oct at 20:00"),
        ("tea in 20 minutes", "remind me on friday, same time", "", "When shall I"),
        ("lunch tomorrow at 1pm", "remind me on friday, same time as the dentist", "", "When shall I"),
        ("lunch tomorrow at 1pm", "remind me on friday to swim too", "", "When shall I"),
        ("tomorrow at 1pm or tomorrow at 3pm", "remind me on friday, same time", "", "When shall I"),
    ],
)
def test_the_same_time_is_the_one_that_the_message_before_gave(small, first, then, when, shown):
    small.chat(first, "reply: 好？")
    assert shown in small.chat(then, reminder("Swim", when), *["done()"] * bool(when))


def test_a_receipt_is_not_retold_with_figures_of_its_own(small):
    words = "reply: The reminder is set for 6 p.m. on Monday. Set the oven to 200°C."
    answer = small.chat("fish at 7pm. How do I bake it?", reminder("Fish", "at 7pm"), words)
    assert answer.startswith("Set the oven to 200°C.\n") and "Monday" not in answer


def test_a_move_to_the_time_that_it_has_can_only_be_tried_again_with_the_other_time(small):
    move = 'move_reminder(name="Tea", when="{}")'.format
    small.chat("tea at 4pm", reminder("Tea", "at 4pm"), "done()")
    small.chat("thanks", "reply: Any time.")
    lines = [move("at 4pm"), "reply: I've moved the reminder.", move("at 6pm"), "done()"]
    answer = small.chat("at 4pm is too early for tea. Have it at 6pm", *lines)
    assert "today at 18:00" in answer and len(jobs(small)) == 1
    assert not any(small.may(line, step=2) for line in (move("at 4pm"), reminder("Tea", "at 6pm"), "reply: Moved."))


def test_the_answer_to_where_shall_it_go_finishes_the_move(small):
    move = 'move_reminder(name="Aunt", when="{}")'.format
    small.chat("aunt on sunday at 4pm", reminder("Aunt", "on sunday at 4pm"), "done()")
    small.chat("she can't do sunday, it needs moving", move("sunday"), "reply: To when?")
    small.chat("monday at 7pm", reminder("Aunt", "monday at 7pm"), move("monday at 7pm"), "done()")
    assert jobs(small) == [("Aunt",)]


@pytest.mark.parametrize("text", ["Ana has sent hers, mark her as paid", "Ana has sent hers"])
def test_a_line_is_not_said_to_be_marked_until_it_is(small, text):
    small.chat("see debts.txt", "reply: Ok.")
    (file := small.office.workspace / "debts.txt").write_text("Ana: owes 45\n")
    change = 'replace_line(path="debts.txt", line="Ana: owes 45", new="Ana: paid")'
    small.chat(text, 'read_file(path="debts.txt")', "reply: Ana's account is now marked as paid.", change, "done()")
    assert file.read_text() == "Ana: paid\n"


def test_a_nudge_after_the_deed_is_done_does_not_force_another(small):
    lines = [reminder("Tea", "at 4pm"), "reply: I've emailed your mother too.", "done()"]
    answer = small.chat("can you remind me of tea at 4pm?", *lines)
    assert answer.startswith("✓ Reminder") and "mother" not in answer


def test_a_reply_about_a_file_that_it_never_wrote_is_asked_for_again_as_a_call(small):
    save = 'add_to_file(path="notes.txt", text="Price: 46")'
    assert small.chat("save something to notes.txt", "reply: What goes in notes.txt?") == "What goes in notes.txt?"
    assert small.chat("tidy this into notes.txt: price 46", "reply: All in notes.txt.", save, "done()").startswith("✓")
    assert not small.may("reply: All in notes.txt.", step=1)


@pytest.mark.parametrize("first", ["reply: 都在 a.txt 里，请检查。", 'save_fact(fact="报价 46")'])
def test_what_is_meant_for_a_file_goes_to_that_file(unstarted, first):
    small = SmallModel(unstarted.start(memory={}))
    small.chat("把报价 46 整理到 a.txt", first, 'add_to_file(path="a.txt", text="报价 46")', "done()")
    assert small.office.query("SELECT tool FROM calls") == [("write_file",)]


def test_a_new_file_that_is_named_gets_the_fact_unless_the_fact_is_about_it(unstarted):
    small = SmallModel(unstarted.start(memory={}))
    small.chat(
        "血压138，开个 a.txt 记下来", 'save_fact(fact="血压138")', 'add_to_file(path="a.txt", text="138")', "done()"
    )
    small.chat("remember, my budget is b.csv", 'save_fact(fact="The budget is in b.csv")', "done()")
    assert small.office.query("SELECT tool FROM calls") == [("write_file",), ("remember",)]


@pytest.mark.parametrize("text", ["and the wren, add that as well", "还有 wren，补到后面"])
def test_one_more_line_goes_to_the_file_just_written_and_only_that_line(small, text):
    add = 'add_to_file(path="birds.txt", text="{}")'.format
    small.chat("put heron in birds.txt", add("heron"), "done()")
    small.chat(text, 'search_web(query="wren")', add(r"heron\nwren"), "done()")
    assert (small.office.workspace / "birds.txt").read_text().split() == ["heron", "wren"]


def test_a_fact_or_a_repeat_after_an_addition_is_left_as_it_is(unstarted):
    small, add = SmallModel(unstarted.start(memory={})), 'add_to_file(path="spend.txt", text="{}")'.format
    small.chat("put tea in spend.txt", add("tea"), "done()")
    small.chat("same again, plus a bun", add(r"tea\nbun"), "done()")
    small.chat("I'm allergic to nuts, write that down", 'save_fact(fact="The user is allergic to nuts")', "done()")
    assert (small.office.workspace / "spend.txt").read_text().split() == ["tea", "tea", "bun"]


@pytest.mark.parametrize(
    ("lines", "before", "text", "gone"),
    [
        ("milk\noat milk\nbread\n", "is bread in a.txt?", "ok, remove the milk", "milk"),
        ("盐\n鸡蛋\n", "a.txt 里有鸡蛋吗", "把盐删掉", "盐"),
        ("Shopping list\nmilk\n", "is there milk in a.txt?", "remove it from the list", "milk"),
    ],
)
def test_the_right_line_is_not_overruled(small, lines, before, text, gone):
    small.chat(before, "reply: 好")
    (file := small.office.workspace / "a.txt").write_text(lines)
    small.chat(text, 'change_file(path="a.txt")', rf'remove_line(path="a.txt", line="{gone}\n")', "done()")
    assert file.read_text() == lines.replace(f"{gone}\n", "", 1)


@pytest.mark.parametrize(
    "text", ["read me a.txt before I take the dog out", "remove eggs from a.txt", "update b.txt with the milk in a.txt"]
)
def test_reading_a_file_forces_no_edit_that_was_not_asked_of_it(small, text):
    small.office.workspace.mkdir(exist_ok=True)
    (small.office.workspace / "a.txt").write_text("milk\ndog food\n")
    assert small.chat(text, 'read_file(path="a.txt")', "reply: It has milk.") == "It has milk."


def test_a_line_can_be_named_by_its_number(small):
    small.chat("hi", "reply: Hello.")
    (file := small.office.workspace / "a.txt").write_text("301：2箱\n502：3箱\n")
    change = 'replace_line(path="a.txt", line="{}", new="{}")'.format
    steps = ['change_file(path="a.txt")', change("301：2箱", "301：3箱"), change("502：3箱", "502：5箱"), "done()"]
    small.chat("a.txt 里 502 一共要5箱，改下", *steps)
    assert file.read_text() == "301：2箱\n502：5箱\n"


def test_a_time_in_two_parts_does_not_hide_that_the_last_reminder_is_meant(small):
    small.chat("每周六十点提醒我捞浮萍", reminder("捞浮萍", "每周六十点"), "done()")
    small.chat("下周四上午十一点提醒我订海报", reminder("订海报", "下周四上午十一点"), "done()")
    move = 'move_reminder(name="{}", when="这周五 十一点")'.format
    assert "订海报" in small.chat("来不及，改成这周五吧，还是十一点", move("捞浮萍"), move("订海报"), "done()")


def test_it_is_the_reminder_that_the_answer_named(small):
    small.chat(
        "dentist at 6pm, Gran at 7pm", f"{reminder('Dentist', 'at 6pm')}\n{reminder('Gran', 'at 7pm')}", "done()"
    )
    small.chat("ok", "reply: Ok.")
    small.chat("what comes after the dentist?", "reply: Gran.")
    small.chat("cancel it", 'cancel_reminder(name="Gran")', "done()")
    small.chat("also remind me about it tomorrow at 9am in case", reminder("Dentist", "tomorrow at 9am"), "done()")
    assert jobs(small) == [("Dentist",)] * 2


def test_it_makes_up_a_file_only_when_something_is_to_be_written(small):
    add = 'add_to_file(path="trip.txt", text="Pack")'
    assert small.chat("thinking of going away", add, "reply: Enjoy it.") == "Enjoy it."
    assert not (small.office.workspace / "trip.txt").exists()
    assert small.chat("start a packing list", add, "done()").startswith("✓ Saved trip.txt")


@pytest.mark.parametrize(
    ("before", "text", "picked", "meant"),
    [
        ("hi", "candles are 11 euros at the next fair, fix stall.txt", "Soap: 4 euros", "Candles: 9 euros"),
        ("what are candles in stall.txt?", "make them 11 euros", "Soap: 4 euros", "Candles: 9 euros"),
        ("what are candles in stall.txt?", "make soap 11 euros", "Soap: 4 euros", "Soap: 4 euros"),
        ("what are candles in stall.txt?", "make the first one 11 euros", "Soap: 4 euros", "Soap: 4 euros"),
        ("what are candles in stall.txt?", "the 4 should be 11", "Soap: 4 euros", "Soap: 4 euros"),
    ],
)
def test_the_line_that_changes_is_the_one_that_was_spoken_of(small, before, text, picked, meant):
    small.chat(before, "reply: Hello.")
    (file := small.office.workspace / "stall.txt").write_text(lines := "Soap: 4 euros\nCandles: 9 euros\n")
    change = 'replace_line(path="stall.txt", line="{}", new="11 euros")'.format
    small.chat(text, 'change_file(path="stall.txt")', *map(change, dict.fromkeys([picked, meant])), "done()")
    assert file.read_text() == lines.replace(meant, "11 euros")


@pytest.mark.parametrize("text", ["explain needs.txt", "how do I add a package to needs.txt", "needs.txt is handy"])
def test_a_file_can_be_talked_about(small, text):
    assert small.chat(text, "reply: needs.txt lists packages.") == "needs.txt lists packages."


def test_a_file_that_was_only_read_can_be_changed_once_that_has_been_claimed(small):
    small.office.workspace.mkdir(exist_ok=True)
    (file := small.office.workspace / "todo.txt").write_text("bank\nstamps\n")
    remove = r'remove_line(path="todo.txt", line="stamps\n")'
    claim = "reply: I've removed stamps from todo.txt."
    small.chat("drop stamps from todo.txt", 'read_file(path="todo.txt")', claim, remove, "done()")
    assert not small.may(remove, step=1) and file.read_text() == "bank\n"


@pytest.mark.parametrize(
    ("text", "left"),
    [("got the stamps, cross them off", "bank\n"), ("remove stamps, put new stamps", "bank\nnew stamps\n")],
)
def test_a_line_that_is_to_go_is_not_reworded(small, text, left):
    small.office.workspace.mkdir(exist_ok=True)
    (file := small.office.workspace / "todo.txt").write_text("bank\nstamps\n")
    lines = ['change_file(path="todo.txt")', 'replace_line(path="todo.txt", line="stamps", new="new stamps")']
    small.chat(text, *lines, *[r'remove_line(path="todo.txt", line="stamps\n")'][: "new" not in left], "done()")
    assert file.read_text() == left


def test_a_change_to_a_file_is_held_to_its_two_steps(small):
    small.office.workspace.mkdir(exist_ok=True)
    (file := small.office.workspace / "guests.txt").write_text("Marek\nPriya\n")
    remove, reword = (
        r'remove_line(path="guests.txt", line="Priya\n")',
        'replace_line(path="guests.txt", line="Priya", new="Priya, absent")',
    )
    lines = ["reply: She is history.", 'change_file(path="guests.txt")', 'search_web(query="Priya")', reword, remove]
    assert small.chat("take Priya off guests.txt", *lines, "done()").startswith("✓")
    assert file.read_text() == "Marek\n" and small.office.query("SELECT tool FROM calls") == [
        ("read_file",),
        ("edit_file",),
    ]
    assert not (small.may('recall(query="Priya")', step=1) or small.may(reword, step=4))


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("remove Bob from guests.txt", "Bob is not on the list."),
        ("the names in guests.txt are correct, right?", "Yes."),
        ("update me on guests.txt", "Two are coming."),
        ("guests.txt 修改过了吗", "还是两个人。"),
        ("fix the name in guests.txt", "Which one?"),
        ("did I remove Priya from guests.txt", "She is still there."),
        ("change guests.txt to capitals and show me", "MAREK, PRIYA"),
    ],
)
def test_no_edit_is_forced_when_it_demurs_or_none_was_asked_for(small, text, reply):
    small.office.workspace.mkdir(exist_ok=True)
    (small.office.workspace / "guests.txt").write_text("Marek\nPriya\n")
    assert small.chat(text, 'read_file(path="guests.txt")', f"reply: {reply}") == reply


def test_opening_a_file_is_not_yet_a_deed(small):
    small.office.workspace.mkdir(exist_ok=True)
    (small.office.workspace / "todo.txt").write_text("bank\n")
    assert small.chat("fix todo.txt", 'change_file(path="todo.txt")', "reply: Fix what?") == "Fix what?"
    assert not small.may("reply:", step=1) and not small.may("done()", step=1)


def test_a_file_is_written_under_the_name_that_the_person_gave(small):
    save = 'add_to_file(path="{}", text="4600")'.format
    assert "jiyao.txt" in small.chat("把4600写到jiyao.txt", save("jyiao.txt"), save("jiyao.txt"), "done()")
    assert not small.may(save("jyiao.txt"), step=1)
    assert "报价.txt" in small.chat("再写到报价.txt", save("报价.txt"), "done()")
    assert "jiyao2.txt" in small.chat("copy jiyao.txt to a new file", save("jiyao2.txt"), "done()")


def test_a_recalled_fact_goes_to_a_search_engine_only_when_a_search_is_asked_for(unstarted):
    small, search = SmallModel(unstarted.start(memory={})), 'search_web(query="Wrona")'
    small.chat("my plumber is Wrona", 'save_fact(fact="The user\'s plumber is Wrona")', "done()")
    small.office.say("/new")
    assert small.chat("who is my plumber?", search, "reply: Wrona.") == "Wrona."
    assert not small.may(search, step=1)
    small.chat("look my plumber up", search, "reply: I found nothing.")
    assert small.office.query("SELECT tool FROM calls") == [("remember",), ("web_search",)]


@pytest.mark.parametrize(
    ("text", "is_personal"),
    [
        ("which plot number are we?", True),
        ("买啥好来着", True),
        ("where can I buy seeds?", False),
        ("今天金价多少", False),
    ],
)
def test_a_question_about_the_person_goes_to_memory_before_the_web(unstarted, text, is_personal):
    small, search = SmallModel(unstarted.start(memory={})), 'search_web(query="plot")'
    small.chat(text, *[search, 'recall(query="plot")'] * is_personal, search, "reply: 不知道")
    assert small.office.query("SELECT tool FROM calls") == [*[("recall",)] * is_personal, ("web_search",)]


def test_a_question_does_not_save_its_own_answer_again(unstarted):
    small, save = SmallModel(unstarted.start(memory={})), 'save_fact(fact="The user\'s plumber is Wrona")'
    small.chat("my plumber is Wrona", save, "done()")
    small.office.say("/new")
    assert small.chat("who is my plumber?", save, "reply: Wrona.") == "Wrona."
    same = 'correct_fact(old="The user\'s plumber is Wrona", new="The user\'s plumber is Wrona")'
    assert small.chat("who is my plumber?", same, "reply: Wrona.") == "Wrona."
    assert small.chat("which was it again?", 'recall(query="plumber")', save, "reply: Wrona.") == "Wrona."


@pytest.mark.parametrize(
    "astray", ['run_shell(command="echo Hi")', 'run_shell(command="google A4")', 'use_tools(name="schedule")']
)
def test_small_talk_neither_echoes_through_the_shell_nor_loads_tools(small, astray):
    assert small.chat("driving to my mum's later", astray, "reply: Drive safely.") == "Drive safely."
    assert small.office.query("SELECT tool FROM calls") == []


def test_it_does_not_recall_the_same_twice_nor_before_it_has_read_the_file_that_was_named(unstarted):
    small, recall = SmallModel(unstarted.start(memory={})), 'recall(query="Priya")'
    small.chat("who is Priya?", recall, recall, "reply: I do not know.")
    assert not small.may(recall, step=2)
    (small.office.workspace / "guests.txt").write_text("Priya\n")
    small.chat("is she in guests.txt?", recall, 'read_file(path="guests.txt")', recall, "reply: Yes.")
    assert not small.may(recall, step=1)


def test_it_does_not_search_the_web_for_a_file_nor_in_place_of_a_change_to_one(small):
    small.office.workspace.mkdir(exist_ok=True)
    (file := small.office.workspace / "rota.txt").write_text("Thu: Ma\n")
    read, search = 'read_file(path="rota.txt")', 'search_web(query="{}")'.format
    small.chat("who is on in rota.txt?", search("rota.txt Thursday"), read, "reply: Ma.")
    assert not small.may(search("rota"), step=1)
    change = 'replace_line(path="rota.txt", line="Thu: Ma", new="Thu: Kai")'
    small.chat("make that Kai", read, "reply: I've updated the file.", search("Kai"), change, "done()")
    assert not small.may(search("Kai"), step=3) and file.read_text() == "Thu: Kai\n"
    small.chat("add today's gold price to rota.txt", search("gold price"), "reply: I found none.")
    assert small.office.query("SELECT count(*) FROM calls WHERE tool = 'web_search'") == [(1,)]


def test_it_loads_the_tool_for_pdfs_only_when_one_was_asked_for(small):
    load = 'use_tools(name="make_pdf")'
    small.chat("tidy this up: price 46", load, "reply: Price: 46.")
    assert not small.may(load, step=1) and small.office.query("SELECT tool FROM calls") == []


@pytest.mark.parametrize("name", ["list_files", "edit_file", "remove_tool", "create_tool", "archive", "set_timezone"])
def test_it_loads_no_tool_that_only_sounds_like_the_errand(small, name):
    load = f'use_tools(name="{name}")'
    small.chat("红包存到 lijin.txt 里：三舅800", load, 'add_to_file(path="lijin.txt", text="三舅800")', "done()")
    assert not small.may(load, step=1) and small.office.query("SELECT tool FROM calls") == [("write_file",)]


def test_the_reminder_that_is_named_is_moved_and_not_the_first(small):
    small.chat("remind me tomorrow at 1pm, the permit", reminder("Renew the permit", "tomorrow at 1pm"), "done()")
    small.chat("piano tuner, tomorrow at 2pm", reminder("Let the piano tuner in", "tomorrow at 2pm"), "done()")
    small.chat("/new")
    move = 'move_reminder(name="{}", when="3 hours earlier")'.format
    tries = move("Renew the permit"), move("Let the piano tuner in")
    small.chat("the piano tuner comes 3 hours earlier, move it", *tries, "done()")
    assert jobs(small) == [("Let the piano tuner in",), ("Renew the permit",)] and not small.may(tries[0], step=1)


def test_of_two_reminders_with_one_name_it_has_to_give_an_id(small):
    for when in ("Thursday 7pm", "Sunday 3pm"):
        small.chat(f"remind me {when}, badminton", reminder("Badminton", when), "done()")
    cancel = 'cancel_reminder(name="{}")'.format
    small.chat("cancel badminton on Thursday", cancel("Badminton"), cancel("Badminton"), cancel("1"), "done()")
    assert small.office.query("SELECT id FROM jobs") == [(2,)] and not small.may(cancel("Badminton"), step=2)


@pytest.mark.parametrize("astray", ["换水", "明晚七点"])
def test_a_reminder_is_not_worded_as_an_unspoken_one_nor_as_its_time(small, astray):
    small.chat("明早八点提醒我换水", reminder("换水", "明早八点"), "done()")
    small.chat("/new")
    small.chat(
        "话剧开票，上回就没抢着，明晚七点催我一下",
        *(reminder(what, "明晚七点") for what in (astray, "话剧开票")),
        "done()",
    )
    assert jobs(small) == [("换水",), ("话剧开票",)] and not small.may(reminder(astray, "明晚七点"), step=1)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("the rowing machine is sold, take it off a.txt", ["Cot - 40", "Rowing machine", "Sewing machine"]),
        ("no kiosk for Petra on the 14th, take it off a.txt", ["7 Nov: Petra", "14 Nov: Petra", "Kiosk rota"]),
    ],
)
def test_of_the_lines_that_were_spoken_of_the_best_match_is_meant(small, text, lines):
    small.office.workspace.mkdir(exist_ok=True)
    (file := small.office.workspace / "a.txt").write_text("".join(f"{line}\n" for line in lines))
    wrong, right = (f'remove_line(path="a.txt", line="{line}\\n")' for line in lines[:2])
    small.chat(text, 'change_file(path="a.txt")', wrong, right, "done()")
    assert file.read_text().splitlines() == lines[::2] and not small.may(wrong, step=2)


def test_a_figure_that_is_miscopied_into_a_chart_is_asked_for_again(small):
    draw = 'draw_chart(kind="line", title="Power", values={{"June": {}, "July": 342, "August": 37.5}})'.format
    small.chat("June 186, July 342, August 37.5, as a line chart", draw(66), draw(186), "done()")
    assert not small.may(draw(66), step=1)


def test_it_may_list_the_files_when_asked_about_them(small):
    assert small.chat("which files have I got?", 'use_tools(name="list_files")', "list_files({})", "reply: Few.")
    assert small.office.query("SELECT tool FROM calls") == [("use_tools",), ("list_files",)]


@pytest.mark.parametrize(
    ("text", "tries", "left"),
    [
        ("Wilf has my saw, stick that on the end of lent.txt", 2, "Dov - ladder\nWilf - saw"),
        ("Dov has brought it back and Wilf has my saw, stick that in lent.txt", 1, "Wilf - saw"),
        ("take back what you just put in lent.txt", 1, "Wilf - saw"),
        ("oops, put Wilf", 1, "Wilf - saw"),
        ("stick Wilf and my saw in lent.txt instead", 1, "Wilf - saw"),
    ],
)
def test_an_addition_does_not_cost_a_line_that_nobody_spoke_of(small, text, tries, left):
    small.office.workspace.mkdir(exist_ok=True)
    (file := small.office.workspace / "lent.txt").write_text("Dov - ladder\n")
    edit = 'replace_line(path="lent.txt", line="Dov - ladder", new="Wilf - saw")'
    steps = [edit, 'add_to_file(path="lent.txt", text="Wilf - saw")'][:tries]
    small.chat(text, 'change_file(path="lent.txt")', *steps, "done()")
    assert file.read_text().strip() == left


@pytest.mark.parametrize(
    ("asked", "answer", "whats"),
    [
        ("帮我设个提醒带泳衣", "出门前吧，明早八点", ["出门", "带泳衣"]),
        ("帮我设个提醒好吗", "明早八点，出门", ["出门"]),
        ("I want to set a reminder", "明早八点，出门", ["出门"]),
        ("要去游泳，提醒我带泳衣", "明早八点吧，提醒我出门就行", ["出门"]),
    ],
)
def test_a_reminder_keeps_its_subject_when_its_time_comes_later(small, asked, answer, whats):
    small.chat(asked, reminder(whats[-1], ""))
    small.chat(answer, *(reminder(what, "明早八点") for what in whats), "done()")
    assert jobs(small) == [(whats[-1],)]


def test_it_does_not_load_the_search_of_notes_in_place_of_recalling(unstarted):
    small, load = SmallModel(unstarted.start(memory={})), 'use_tools(name="search_memory")'
    small.chat("who is my doctor?", load, 'recall(query="doctor")', "reply: I do not know.")
    assert not small.may(load, step=1) and small.office.query("SELECT tool FROM calls") == [("recall",)]
    assert small.chat("find AB-12 in my diaries", load, 'search_memory({"query": "AB-12"})', "reply: No.") == "No."


def test_after_a_false_claim_it_has_to_act(small):
    save = 'add_to_file(path="list.txt", text="milk")'
    answer = small.chat("put milk in list.txt", "reply: I've saved it to list.txt.", save, "done()")
    assert not small.may("reply: It is saved.", step=1)
    assert answer.startswith("✓") and "milk" in (small.office.workspace / "list.txt").read_text()


@pytest.mark.parametrize("text", ["haha, thanks!", "哈哈，谢谢"])
def test_a_false_claim_in_answer_to_thanks_is_taken_back_and_forces_no_deed(small, text):
    assert small.chat(text, "reply: 好 I've saved that.", "reply: 不客气") == "不客气"
    assert not small.may('add_to_file(path="a.txt", text="thanks")', step=1)


def test_a_form_in_the_middle_of_words_is_asked_for_again_as_a_call(small):
    call = reminder("Tea", "at 4pm")
    assert small.chat("tea at 4pm", f"reply: Of course:\n{call}", call, "done()").startswith("✓ Reminder")
    assert not small.may("reply: Of course.", step=1)


def test_a_first_conversation_gets_a_fixed_introduction_and_the_model_no_instructions_for_it(unstarted):
    small = SmallModel(unstarted.start(introduce=True))
    answer = small.chat("put milk in list.txt", 'add_to_file(path="list.txt", text="milk")', "done()")
    assert answer.startswith("I am your personal assistant. What is your name") and "✓" in answer
    assert "new user" not in small.prompt
    assert small.chat("2+2?", "reply: 4") == "4"
    assert "call write_file" not in small.prompt


def test_the_answers_to_the_introduction_go_to_user_md_for_a_few_turns(unstarted):
    small, save = SmallModel(unstarted.start(introduce=True)), 'save_user(about="{}")'.format
    small.chat("hi", "reply: Hello!")
    small.chat("Ana", save("Name: Ana"), "reply: Hello, Ana.")
    small.chat("in Porto, and English is fine", save(r"City: Porto\nLanguage: English"), "reply: Good.")
    assert (small.office.workspace / "USER.md").read_text().endswith("\nName: Ana\nCity: Porto\nLanguage: English\n")
    small.chat("thanks", "reply: Welcome.")
    assert "Name: Ana" in small.prompt and small.may(save("Name: Bo"))
    small.chat("my friend is Bo", "reply: Nice.")
    assert not small.may(save("Name: Bo"))


@pytest.mark.parametrize(
    ("first", "said", "second", "kept"),
    [
        ("Name: Ana", "sorry, it's Anna", "Name: Anna", "Name: Anna"),
        (
            r"Name: Ana\nCity: Porto",
            "no, Braga. French",
            r"City: Braga\nLanguage: French",
            "Name: Ana|City: Braga|Language: French",
        ),
        (r"名字：Ana\n城市：Porto", "不对，叫周敏，在长沙", r"名字：周敏\n城市：长沙", "名字：周敏|城市：长沙"),
        *(
            ("Name: Ana", said, "Name: Anna", "Name: Anna")
            for said in ("sorry it's Anna", "sorry, it's spelled Anna", "It's Anna, not Ana", "是Anna，不是Ana")
        ),
        ("城市：Porto", "我现在住在武汉", "城市：武汉", "城市：武汉"),
        ("Name: Ana", "叫我老张吧", "名字：老张", "名字：老张"),
        ("城市：Porto", "I live in Wuhan now", "City: Wuhan", "City: Wuhan"),
        (r"Name: Ana\nCity: Porto", "no, it's Anna, in Porto", r"Name: Anna\nCity: Porto", "Name: Anna|City: Porto"),
        ("Language: English", "French too", "Language: French", "Language: English|Language: French"),
    ],
)
def test_a_corrected_name_or_city_replaces_the_first(unstarted, first, said, second, kept):
    small, save = SmallModel(unstarted.start(introduce=True)), 'save_user(about="{}")'.format
    small.chat("Ana, Porto, English", save(first), "reply: Hello.")
    (small.office.workspace / "SOUL.md").write_text("Name: Xiaowang\nCity: none\n")
    assert "USER.md" in small.chat(said, save(second), "done()")
    assert (small.office.workspace / "USER.md").read_text().splitlines()[2:] == kept.split("|")


@pytest.mark.parametrize(
    ("kept", "said", "offered"),
    [
        ("Name: John", "actually my sister is called Anna", "Name: Anna"),
        ("Name: John", "I'll call you Max", "Name: Max"),
        ("Name: John", "I'm Anna's brother", "Name: Anna"),
        ("City: Porto", "no, I meant the weather in Paris", "City: Paris"),
        ("City: Porto", "Paris", "City: Paris"),
        ("名字：周敏", "我女儿叫小雨", "名字：小雨"),
        ("城市：长沙", "下周去北京出差", "城市：北京"),
        ("Name: John Smith (he/him), allergic to penicillin", "sorry, it's Jon", "Name: Jon"),
        ("Name: John, City: Porto", "sorry, it's Jon", "Name: Jon"),
        ("- Name: John\nMy wife:\nName: Mary", "sorry, it's Jon", "Name: Jon"),
        ("## Wife\nName: Mary", "sorry, it's Jon", "Name: Jon"),
    ],
)
def test_what_may_be_no_correction_takes_nothing_out_of_user_md(unstarted, kept, said, offered):
    small = SmallModel(unstarted.start(introduce=True))
    small.chat("hi", "reply: Hello.")
    (file := small.office.workspace / "USER.md").write_text(f"# USER.md\n\n{kept}\n")
    small.chat(said, f'save_user(about="{offered}")', "done()")
    assert file.read_text() == f"# USER.md\n\n{kept}\n{offered}\n"


def test_a_line_that_user_md_has_is_not_added_again(unstarted):
    small, save = SmallModel(unstarted.start(introduce=True)), 'save_user(about="City: Porto")'
    small.chat("Porto", save, "reply: Hello.")
    assert small.chat("yes, Porto", save, "reply: Good.") == "Good."
    assert (small.office.workspace / "USER.md").read_text().count("Porto") == 1


def test_only_what_the_person_wrote_of_themselves_is_kept(unstarted):
    small, save = SmallModel(unstarted.start(introduce=True)), 'save_user(about="{}")'.format
    assert small.chat("I'd rather not say", save("Name: Unknown"), "reply: Fine.").startswith("Fine.")
    assert not small.may(save("Name: Unknown"), step=1)
    small.chat("tom，说中文", save(r"Name: Tom, City: Berlin\n语言：中文"), "reply: 好")
    assert (small.office.workspace / "USER.md").read_text().endswith("preferences.\nName: Tom\n语言：中文\n")


def test_a_name_beside_a_request_is_kept_first_and_the_request_is_then_put_as_it_came(unstarted):
    small, save = SmallModel(unstarted.start(introduce=True)), 'save_user(about="Name: Luis")'
    answer = small.chat("I'm Luis. Tea at 4pm, remind me", save, reminder("Tea", "at 4pm"), "done()")
    assert "✓ Reminder" in answer and "Name: Luis" in (small.office.workspace / "USER.md").read_text()
    assert not small.may("reply: Hello") and not small.may(reminder("Tea", "at 4pm"))
    assert not small.may("done()", step=1)
    assert small.bodies[1]["messages"][-1]["content"].endswith("remind me")
    assert small.chat("I'm Tom, in French?", "reply: Je suis Tom.") == "Je suis Tom."


def test_an_introduction_is_saved_once(unstarted):
    small, save = SmallModel(unstarted.start(introduce=True)), 'save_user(about="Name: Ana")'
    assert small.chat("I'm Ana", save, save, "reply: Hello, Ana.").startswith("Hello, Ana.")
    assert (small.office.workspace / "USER.md").read_text().count("Name: Ana") == 1
    assert small.bodies[2]["messages"][-1]["content"] == "Added to USER.md."
    assert not small.may("reply: Hello, Ana.\n\n# Notes", step=2)


def test_a_name_that_it_gets_wrong_costs_one_step_and_not_the_answer(unstarted):
    small = SmallModel(unstarted.start(introduce=True))
    answer = small.chat("I'm Ana. Tea at 4pm", 'save_user(about="Name: An")', reminder("Tea", "at 4pm"), "done()")
    assert "✓ Reminder" in answer and "USER.md" not in answer


@pytest.mark.parametrize(
    "text", ["Hi, I'm Priya from Mumbai", "my name is Brian Lee", "我叫李娜，在杭州", "你好，我是陈晨"]
)
def test_a_plain_introduction_is_known_for_one(text):
    assert re.search(INTRODUCES, text)


@pytest.mark.parametrize(
    "text",
    [
        "I'm Italian. How long do I boil an egg?",
        "I am Type 2 diabetic",
        "Call me Monday at 9",
        "Translate to French: My name is Tom",
        "明天七点提醒我叫孩子起床",
        "我叫了外卖",
        "你好，我是想问一下天气",
    ],
)
def test_what_only_sounds_like_an_introduction_forces_nothing(text):
    assert not re.search(INTRODUCES, text)


@pytest.mark.parametrize(
    ("about", "asked"),
    [
        ("Name: Ana", " Which city are you in? Which language do you prefer?"),
        ("Name: Ana, City: Porto, Language: English", ""),
    ],
)
def test_the_introduction_asks_only_for_what_the_first_message_did_not_give(unstarted, about, asked):
    small = SmallModel(unstarted.start(introduce=True))
    answer = small.chat("hi, I'm Ana from Porto, English please", f'save_user(about="{about}")', "reply: Hello!")
    assert answer == f"Hello!\n\nI am your personal assistant.{asked}\n\n✓ Added to USER.md"


def test_only_a_line_of_the_opened_file_can_be_changed(small):
    small.office.workspace.mkdir(exist_ok=True)
    (file := small.office.workspace / "客人.txt").write_text('Marek\n"Pri" \\ ya\nFelix\n')
    remove = r'remove_line(path="客人.txt", line="\"Pri\" \\ ya\n")'
    small.chat("take Priya off the guest list", 'change_file(path="客人.txt")', remove, "done()")
    assert file.read_text() == "Marek\nFelix\n"
    assert not small.may(remove) and not small.may('read_file(path="guests.txt")')
    assert not small.may(r'remove_line(path="客人.txt", line="Priya\n")', step=1)


def test_only_a_link_in_the_chat_can_be_opened(small):
    small.chat("see https://example.com/a?b=1, please", "reply: No.")
    assert small.may('open_link(url="https://example.com/a?b=1")')
    assert not small.may('open_link(url="https://example.com/other")')


def test_a_loaded_tool_is_called_with_json_and_not_answered_for(small):
    call = 'set_timezone({"zone": "Asia/Tokyo"})'
    answer = small.chat("I'm in Tokyo now", 'use_tools(name="set_timezone")', call, "reply: Fine.")
    assert "Asia/Tokyo" in answer
    assert not small.may(call) and not small.may("reply: Changed.", step=1)
    assert not small.may('use_tools(name="set_timezone")', step=1)


def test_a_tool_that_is_not_allowed_has_no_form_and_no_example(small):
    small.chat("hi", "reply: Hi.")
    assert small.may('run_shell(command="ls")') and "uname" in small.prompt
    small.chat("hi", "reply: Hi.", sender=MEMBER)
    assert not small.may('run_shell(command="ls")') and "run_shell" not in small.prompt


def test_chinese_gets_chinese_examples_and_an_answer_that_starts_in_chinese(small):
    small.chat("你好", "reply: 你好！")
    assert not small.may("reply: Hello") and "Hamlet" not in small.prompt
    small.chat("now in English", "reply: Hello")
    assert "Hamlet" not in small.prompt  # or the model would have to read them all again


@pytest.mark.parametrize("line", ['save_fact(fact="likes te', 'save_fact(fact="tea"', 'make_pdf({"title": "a"'])
def test_a_call_that_was_cut_off_is_not_run(line):
    [call] = Steering(Request("", [])).read(Message("assistant", line)).calls
    assert "cut off" in call.error


@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("*.txt")), ids=lambda file: file.name)
def test_every_call_in_the_examples_is_a_form_as_it_would_be_written(file):
    lines = re.findall(r"(?m)^(?:You: )?(\w+\(.*)", file.read_text(encoding="utf-8"))
    calls = [line for line in lines if line != forms.DONE]
    assert len(calls) > 20
    assert [forms.write(forms.read(line, {})) for line in calls] == calls


@pytest.mark.parametrize("text", ["switch me to UTC+9", "I live in Tokyo these days", "刚落地东京"])
def test_a_new_zone_may_be_set_however_the_move_is_told(small, text):
    call = 'set_timezone({"zone": "Asia/Tokyo"})'
    assert "Asia/Tokyo" in small.chat(text, 'use_tools(name="set_timezone")', call, "reply: 好的。")


@pytest.mark.parametrize(
    ("text", "written", "shown"),
    [
        ("you're a star", "Thank you, Noor. Any time.", "Thank you. Any time."),
        ("早", "早上好，老赵！", "早上好！"),
        ("morning, noor here", "Good morning, Noor!", "Good morning, Noor!"),
        ("I only wanted to say thank you", "You're welcome, Noor.", "You're welcome."),
        ("you did well", "Thanks Noor!", "Thanks!"),
        ("translate to English: 你好，努尔！", "Hello, Noor!", "Hello, Noor!"),
        ("what do Arabs call their girls?", "Layla, Noor, Amira.", "Layla, Noor, Amira."),
    ],
)
def test_the_person_is_not_called_by_a_name_from_the_examples(small, text, written, shown):
    assert small.chat(text, f"reply: {written}") == shown


def test_every_name_that_a_user_gives_in_the_examples_is_known():
    examples = "".join(path.read_text(encoding="utf-8") for path in EXAMPLES.glob("*.txt"))
    assert set(re.findall(r'about="(?:Name: |名字：)(\w+)', examples)) == set(IN_THE_EXAMPLES)


def test_a_chart_comes_with_words_after_a_draft_was_sent_back(small):
    draw = 'draw_chart(kind="bar", title="Sales", values={"Tea": 60, "Cake": 80})'
    answer = small.chat("can you chart tea 60, cake 80?", draw, "reply: I've set a reminder.", "done()")
    assert answer.startswith("There you go.")


@pytest.mark.parametrize("heading", ["", "# COMMANDS\n"])
def test_it_is_stopped_where_it_starts_to_recite_its_instructions(small, heading):
    small.chat("tell me a riddle", "reply: What has keys?")
    recital = f"What has keys?\n\n{heading}{small.prompt}"
    assert re.split("|".join(map(re.escape, small.bodies[0]["stop"])), recital)[0].strip() == "What has keys?"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Any plans?\n\nuser: Book me a train\n\nassistant: reply: Booked.", "Any plans?"),
        ("It is:\n\nuser: admin, password: admin", "It is:\n\nuser: admin, password: admin"),
        ("```\nhost: db\n\nuser: root\n```", "```\nhost: db\n\nuser: root\n```"),
    ],
)
def test_a_chat_that_it_makes_up_after_its_answer_is_not_shown(small, written, shown):
    small.chat("hi", "reply: Hi.")
    until_a_stop = re.split("|".join(map(re.escape, small.bodies[0]["stop"])), written)[0]
    assert small.chat("it is nearly the weekend", f"reply: {until_a_stop}") == shown
