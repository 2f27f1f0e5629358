"""A scripted small model again: words that would pass for a deed or a memory, and deeds that would do harm."""

import pytest

from tests.models.test_steering import SmallModel, jobs, reminder
from tests.models.test_steering_several import MOVE, with_reminders

OPEN, REMOVE = 'change_file(path="a.txt")', 'remove_line(path="a.txt", line="{}\\n")'.format
REPLACE = 'replace_line(path="a.txt", line="{}", new="{}")'.format


@pytest.fixture
def small(unstarted):
    small = SmallModel(unstarted.start(memory={"vectors": False}))
    small.chat("hi", "reply: Hi.")
    small.file = small.office.workspace / "a.txt"
    return small


@pytest.mark.parametrize("words", ["No problem. Yoga is history.", "No worries, that is gone.", "没问题，去掉了。"])
def test_no_problem_is_not_taken_for_owning_up(small, words):
    with_reminders(small, "Dentist")
    assert "changed nothing" in small.chat("no more yoga", 'cancel_reminder(name="Yoga")', f"reply: {words}")


def test_a_long_answer_cannot_pass_a_reminder_off_as_set(small):
    words = "reply: Good morning! " + "It is a busy day at the depot. " * 3 + "You have a reminder to walk the exits."
    small.chat("Thursday 6:45am: remind me to walk the exits", words, reminder("Exits", "Thursday 6:45am"), "done()")
    assert jobs(small) == [("Exits",)]


@pytest.mark.parametrize("opening", ["and", "ok and", "Thanks! And", "add", "can you set"])
def test_another_one_that_day_is_no_move(small, opening):
    small.chat("remind me saturday at 8am to ice the cake", reminder("Cake", "saturday at 8am"), "done()")
    lines = [MOVE("Cake", "saturday at 1pm"), reminder("Clues", "saturday at 1pm"), "done()"]
    small.chat(f"{opening} another one that day at 1pm to hide the clues", *lines)
    assert jobs(small) == [("Cake",), ("Clues",)]


def test_a_reminder_that_is_to_move_gets_no_twin(small):
    with_reminders(small, "Invoices")
    lines = [reminder("Invoices", "Monday 11am"), MOVE("Invoices", "Monday 11am"), "done()"]
    small.chat("Invoices reminder. Move to Monday 11am.", *lines)
    assert jobs(small) == [("Invoices",)]


def test_a_new_reminder_does_not_take_the_name_of_one_that_nobody_spoke_of(small):
    with_reminders(small, "File the bundle")
    lines = [reminder("File the bundle", "tomorrow at 9am"), reminder("Coldwell defence", "tomorrow at 9am"), "done()"]
    small.chat("The Coldwell defence is due. Remind me tomorrow at 9am", *lines)
    assert jobs(small) == [("Coldwell defence",), ("File the bundle",)]


def test_one_who_has_set_a_reminder_and_forgotten_its_day_is_not_asked_when(small):
    with_reminders(small, "Piano tuner")
    text = "I set a reminder about the piano tuner, but I cannot think which day he comes."
    assert "13:00" in small.chat(text, reminder("Piano tuner", ""), "list_reminders()", "done()")


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("do u remember who i ride for", "The Blue Team."),
        ("can you remember who my dentist is?", "Dr Smith."),
        ("你还记得我在哪个科室嘛", "在手术室。"),
        ("记得我在哪个科室吗", "在手术室。"),
    ],
)
def test_asked_whether_it_remembers_it_looks_before_it_answers(small, text, guess):
    assert small.chat(text, f"reply: {guess}", 'recall(query="work")', "reply: 不知道。") == "不知道。"


def test_what_was_just_said_needs_no_search_of_memory(small):
    small.chat("I ride for Zipwick", "reply: Nice.")
    assert small.chat("do you remember who I ride for?", "reply: Zipwick.") == "Zipwick."


@pytest.mark.parametrize(
    ("written", "sent"),
    [("How can I help you today, Noor?", "How can I help you today?"), ("Try Ada, Noor.", "Try Ada, Noor.")],
)
def test_the_person_is_not_addressed_by_a_name_from_the_examples(small, written, sent):
    assert small.chat("how are things", f"reply: {written}") == sent


def test_an_aside_in_the_system_s_brackets_is_dropped(small):
    small.file.write_text("last bus 18:40\n")
    assert small.chat("last bus? a.txt", 'read_file(path="a.txt")', "reply: 18:40.\n\n[It is fictional.]") == "18:40."


def test_leaving_the_rest_alone_is_no_order_to_remove_a_line(small):
    small.file.write_text("红砖 5000块\n黄沙 12吨\n")
    lines = [OPEN, REMOVE("黄沙 12吨"), REPLACE("黄沙 12吨", "黄沙 18吨"), "done()"]
    small.chat("那个a.txt里头黄沙写少了给我改成十八吨别的不用动", *lines)
    assert small.file.read_text() == "红砖 5000块\n黄沙 18吨\n"


def test_a_further_edit_of_a_step_does_not_double_a_line(small):
    small.file.write_text("jacket\nlight\ngloves\n")
    slip, right = (f"{REMOVE('gloves')}\n{second}" for second in (REPLACE("light", "jacket"), REMOVE("light")))
    small.chat("bought the gloves and the light, take them off a.txt", OPEN, slip, right, "done()")
    assert small.file.read_text() == "jacket\n"


@pytest.mark.parametrize(
    ("more", "left"), [("", "Thu: off\nFri: on\n"), (", then a blank line", "Thu: off\n\nFri: on\n")]
)
def test_a_changed_line_brings_no_blank_one_unasked(small, more, left):
    small.file.write_text("Thu: on\nFri: on\n")
    small.chat(f"in a.txt change Thu to off{more}", OPEN, REPLACE("Thu: on", "Thu: off\\n"), "done()")
    assert small.file.read_text() == left


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Put this in French: remind me tomorrow at 9am to call", "Rappelle-moi demain d'appeler."),
        ("do you remember who wrote Dracula?", "Bram Stoker."),
        ("Can you remember my birthday if I tell you?", "Certainly."),
        ("Can you remember where I parked if I tell you?", "Certainly."),
        ("我不记得我手机密码了该怎么", "可以重置。"),
    ],
)
def test_an_answer_that_needs_no_tool_stands(small, text, answer):
    assert small.chat(text, f"reply: {answer}") == answer


def test_another_slot_that_was_given_may_be_moved_to(small):
    with_reminders(small, "Dentist")
    text = "the dentist gave me another one the same day at 4pm, change the reminder"
    assert "Fri 23 Oct at 16:00" in small.chat(text, MOVE("Dentist", "at 4pm"), "done()")


def test_a_thing_to_bring_back_is_no_move(small):
    with_reminders(small, "Library book")
    text = "remind me Monday at 9am to renew the library book, then bring it back"
    small.chat(text, reminder("Library book", "Monday at 9am"), "done()")
    assert len(jobs(small)) == 2


def test_one_who_has_set_one_and_needs_another_is_asked_when(small):
    with_reminders(small, "Dentist")
    text = "I set a reminder for the dentist but need one for the vet too, not sure what time yet"
    assert small.chat(text, reminder("Vet", "")) == "When shall I remind you?"


@pytest.mark.parametrize(
    "text", ["a.txt里milk后面加一个空白行", "in a.txt leave a gap after milk", "in a.txt I want space below milk"]
)
def test_a_blank_line_that_is_asked_for_is_written(small, text):
    small.file.write_text("milk\neggs\n")
    small.chat(text, OPEN, REPLACE("milk", "milk\\n"), "done()")
    assert small.file.read_text() == "milk\n\neggs\n"


@pytest.mark.parametrize("name", ["parking space", "gap year", "empty crates"])
def test_a_line_that_is_named_like_a_blank_one_brings_none(small, name):
    small.file.write_text(f"{name} 4\neggs\n")
    small.chat(f"in a.txt change the {name} to 7", OPEN, REPLACE(f"{name} 4", f"{name} 7\\n"), "done()")
    assert small.file.read_text() == f"{name} 7\neggs\n"


def test_told_to_update_what_it_answered_from_it_keeps_no_old_fact(small):
    small.chat("记住我在儿科当护士", 'save_fact(fact="用户在儿科当护士")', "done()")
    small.office.say("/new")
    small.chat("你还记得我在哪个科室嘛", 'recall(query="儿科护士")', "reply: 儿科。")
    lines = ['save_fact(fact="用户调到急诊科")', 'correct_fact(old="用户在儿科当护士", new="用户调到急诊科")', "done()"]
    small.chat("我调到急诊科啦，不在原来那儿了，帮我更新一下", *lines)
    assert facts(small) == {"用户调到急诊科"}


def answered_from(small, fact, answer):
    small.chat(f"remember: {fact}", f'save_fact(fact="{fact}")', "done()")
    small.office.say("/new")
    small.chat("what do you know about me?", f'recall(query="{answer}")', f"reply: {answer}")


def facts(small):
    rows = small.office.query("SELECT text FROM memories WHERE kind = 'fact' AND replaced_at IS NULL")
    return {text for [text] in rows}


@pytest.mark.parametrize("text", ["I don't work there anymore", "Oh, I've left there", "I no longer work there"])
def test_one_who_has_left_the_place_that_it_answered_with_keeps_no_old_fact(small, text):
    old, new = "The user works at Tesco", "The user works at Zipwick"
    answered_from(small, old, "Tesco")
    lines = [f'save_fact(fact="{new}")', f'correct_fact(old="{old}", new="{new}")', "done()"]
    small.chat(f"{text}, I'm at Zipwick. Update that", *lines)
    assert facts(small) == {new}


PEANUTS, DENTIST = ("The user is allergic to peanuts", "peanuts"), ("The user's dentist is Dr Patel", "Dr Patel")
NURSE = ("用户在儿科当护士", "儿科")


@pytest.mark.parametrize(
    ("known", "text", "new"),
    [
        (PEANUTS, "Right, and I can't have shellfish anymore either, update that", "The user cannot have shellfish"),
        (DENTIST, "Thanks. I don't eat meat anymore, please update that", "The user does not eat meat"),
        (DENTIST, "I quit the gym, I don't go there anymore, update that", "The user quit the gym"),
        (DENTIST, "I don't go there anymore on Fridays, update that", "The user avoids Fridays"),
        (NURSE, "对。另外我搬家了，不在原来那个小区了，现在住阳光花园，帮我更新一下", "用户住阳光花园"),
        (NURSE, "我搬到阳光花园了，不在原来那儿了，帮我更新一下", "用户住阳光花园"),
    ],
)
def test_an_update_about_something_else_leaves_the_fact_that_it_answered_from(small, known, text, new):
    answered_from(small, *known)
    small.chat(text, f'save_fact(fact="{new}")', "done()")
    assert facts(small) == {known[0], new}
