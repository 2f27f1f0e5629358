"""A scripted small model again: several deeds in one step, and answers that the harness does not take as they come."""

import json

import pytest

from tests.models.test_steering import SmallModel, jobs, reminder

OPEN = 'change_file(path="trip.txt")'
REMOVE = 'remove_line(path="trip.txt", line="{}\\n")'.format
ADD = 'add_to_file(path="{}", text="torch")'.format
CANCEL = 'cancel_reminder(name="{}")'.format
MOVE = 'move_reminder(name="{}", when="{}")'.format


@pytest.fixture
def small(office):
    small = SmallModel(office)
    small.chat("hi", "reply: Hi.")
    (office.workspace / "trip.txt").write_text("tent\nmap\n2 towels\nstove\n")
    return small


def with_reminders(small, *names):
    for hour, name in enumerate(names, 1):
        small.chat(f"{name} on friday at {hour}pm", reminder(name, f"on friday at {hour}pm"), "done()")
    small.office.say("/new")


def test_one_step_makes_every_change_that_the_message_names_and_no_other(small):
    step = [REMOVE("tent"), 'replace_line(path="trip.txt", line="2 towels", new="3 towels")', ADD("trip.txt")]
    small.chat("trip.txt: drop the tent, 3 towels, and add a torch", OPEN, "\n".join(step), "done()")
    assert (small.office.workspace / "trip.txt").read_text().split("\n")[:4] == ["map", "3 towels", "stove", "torch"]
    assert not any(small.may(f"{step[0]}\n{other}", step=1) for other in (REMOVE("stove"), ADD("other.txt")))


def test_one_change_opens_no_second_line(small):
    small.chat("remove the tent from trip.txt", OPEN, REMOVE("tent"), "done()")
    assert not any(small.may(f"{REMOVE('tent')}\n{other}", step=1) for other in (REMOVE("map"), ADD("trip.txt")))


def test_two_reminders_that_are_named_are_cancelled_together(small):
    with_reminders(small, "Dentist", "Choir", "Bins")
    small.chat("cancel the dentist and choir ones", f"{CANCEL('Dentist')}\n{CANCEL('Choir')}", "done()")
    assert jobs(small) == [("Bins",)]
    assert not small.may(f"{CANCEL('Dentist')}\n{CANCEL('Bins')}")


def test_the_day_that_names_a_reminder_is_not_where_it_moves_to(small):
    with_reminders(small, "看房")
    small.chat("周六不用看房了，那条提醒删掉吧", MOVE("看房", "周六"), CANCEL("看房"), "done()")
    assert jobs(small) == []


def test_a_move_goes_to_the_time_that_follows_its_verb(small):
    with_reminders(small, "Studio")
    lines = [MOVE("Studio", "at 4pm"), MOVE("Studio", "3:20pm"), "done()"]
    assert "15:20" in small.chat("the studio booking is at 4pm, so change the reminder to 3:20pm", *lines)


def test_a_reminder_that_was_asked_for_with_its_time_is_not_answered_with_words(small):
    small.chat("remind me at 5pm to stretch", "reply: Stretch at 5pm.", reminder("Stretch", "at 5pm"), "done()")
    assert jobs(small) == [("Stretch",)]


@pytest.mark.parametrize(
    "text", ["remind me what happens at 5pm", "don't remind me at 5pm", "老板叫我明天三点去开会，好烦"]
)
def test_words_about_reminding_that_ask_for_none_can_be_answered(small, text):
    assert small.chat(text, "reply: 好的。") == "好的。"


def test_after_nothing_but_errors_it_can_ask_or_own_up_but_not_report_success(small):
    with_reminders(small, "Dentist")
    assert "changed nothing" in small.chat("no more yoga", CANCEL("Yoga"), "reply: Yoga is history.")
    assert "There is no yoga" in small.chat("no more yoga", CANCEL("Yoga"), "reply: There is no yoga reminder.")


def test_a_time_of_day_that_it_did_not_read_is_asked_for_again(small):
    (small.office.workspace / "ferry.txt").write_text("weekdays 19:10\nweekends 17:40\n")
    read, ask = 'read_file(path="ferry.txt")', "last ferry on saturday? see ferry.txt"
    assert small.chat(ask, read, "reply: At 5:10 PM.", "reply: At 17:40.") == "At 17:40."
    assert not small.may("reply: At 5:10 PM.", step=2)
    assert small.chat(ask, read, "reply: At 5:40 PM.") == "At 5:40 PM."


def test_a_time_that_has_served_is_not_used_again_for_a_move_or_after_one(small):
    small.chat("tea at 4pm", reminder("Tea", "at 4pm"), "done()")
    assert not small.may(MOVE("Tea", "at 4pm"), step=1)
    small.chat("make it 6pm", MOVE("Tea", "6pm"), "done()")
    assert not small.may(reminder("Tea", "6pm"), step=1)


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("cancel that, reschedule the dentist for 4pm", MOVE("Dentist", "4pm")),
        ("they had to cancel my dentist appointment, it's now Monday at 4pm", MOVE("Dentist", "Monday at 4pm")),
        ("I had to move the dentist to 4pm, so remind me at 3:30pm", MOVE("Dentist", "at 3:30pm")),
        ("cancel the tooth thing, I need to call mum", CANCEL("Dentist")),
        ("my neighbours wake me at 6am every day, so annoying", "reply: Poor you."),
        ("these songs remind me of Friday nights at uni", "reply: Good times."),
        ("闹钟早上六点就叫醒我了，好困", "reply: 辛苦了。"),
    ],
)
def test_a_right_first_answer_about_reminders_stands(small, text, right):
    with_reminders(small, "Dentist", "Call mum")
    small.chat(text, right, *["done()"] * (not right.startswith("reply:")))
    assert not small.lines


@pytest.mark.parametrize("text", ["trip.txt: remove everything except the map", "remove the shelter, keep the map"])
def test_a_line_that_is_to_stay_is_not_taken_for_the_one_to_go(small, text):
    small.chat(text, OPEN, REMOVE("tent"), "done()")
    assert (small.office.workspace / "trip.txt").read_text().startswith("map")


@pytest.mark.parametrize("read", ["Lunch 12:30, tea 16:00, bed at 9pm", "Starts 19:00 or 16:00, and runs 2 hours"])
def test_a_time_of_day_that_was_reworded_or_worked_out_stands(small, read):
    (small.office.workspace / "day.txt").write_text(read)
    assert small.chat("when is the last in day.txt?", 'read_file(path="day.txt")', "reply: At 21:00.") == "At 21:00."


def test_a_figure_in_another_unit_is_not_taken_for_a_slip(small):
    draw = 'draw_chart(kind="bar", title="Runs", values={"Mon": 45, "Tue": 30, "Wed": 60})'
    assert small.chat("bar chart: Mon 45 min, Tue 30 min, Wed 1 hour", draw, "done()").startswith("There you go.")


def test_a_reminder_that_is_only_mentioned_is_not_cancelled_along_with_another(small):
    with_reminders(small, "Costume", "Print")
    small.chat("I hemmed the costume and I get the print soon, so drop the costume one", CANCEL("Costume"), "done()")
    assert not small.may(f"{CANCEL('Costume')}\n{CANCEL('Print')}")


def test_a_time_that_cannot_be_set_is_not_tried_twice(small):
    line = reminder("Call mum", "on Mother's Day at 9am")
    assert "Which date?" in small.chat("remind me on Mother's Day at 9am to call mum", line, "reply: Which date?")
    assert not small.may(line, step=1)


def test_a_file_with_a_chinese_name_is_the_one_that_is_written(office):
    office.restart(memory={"vectors": False})
    small = SmallModel(office)
    small.chat("礼金帮我存到 礼金.txt 里：大舅2000", 'save_fact(fact="大舅2000")', ADD("礼金.txt"), "done()")
    small.chat("对了，礼金.txt 里再加个手电", ADD("gifts.txt"), ADD("礼金.txt"), "done()")
    assert (small.office.workspace / "礼金.txt").read_text().split() == ["torch", "torch"]
    assert not (small.office.workspace / "gifts.txt").exists()


def test_a_swap_doubles_no_line_of_the_file(small):
    add = 'add_to_file(path="trip.txt", text="stove\\ntorch")'
    first = f'replace_line(path="trip.txt", line="tent", new="map")\n{add}'
    small.chat("take the tent off trip.txt, and put a torch instead", OPEN, first, f"{REMOVE('tent')}\n{add}", "done()")
    assert (small.office.workspace / "trip.txt").read_text().splitlines() == ["map", "2 towels", "stove", "torch"]


def test_that_reminder_is_the_one_of_the_clause_before(small):
    with_reminders(small, "交物业费", "师傅装窗帘")
    lines = [MOVE(name, "这周六上午十点") for name in ("交物业费", "师傅装窗帘")]
    assert "窗帘" in small.chat("装窗帘的师傅来不了了，那个提醒帮我挪到这周六上午十点吧", *lines, "done()")


def test_a_reminder_that_was_asked_for_is_not_saved_as_a_fact(office):
    office.restart(memory={"vectors": False})
    small = SmallModel(office)
    small.chat("每周五下午四点半提醒我写周报", 'save_fact(fact="周报")', reminder("周报", "每周五下午四点半"), "done()")
    assert jobs(small) == [("周报",)]


def test_last_as_in_at_last_points_to_no_line(small):
    (file := small.office.workspace / "costs.txt").write_text("地板：7200\n橱柜：9800\n")
    replace = 'replace_line(path="costs.txt", line="{0}：{1}", new="{0}：8600")'.format
    lines = ['change_file(path="costs.txt")', replace("地板", 7200), replace("橱柜", 9800), "done()"]
    small.chat("橱柜最后砍到8600了，把 costs.txt 里的数改一下", *lines)
    assert file.read_text() == "地板：7200\n橱柜：8600\n"


def test_a_chart_is_redone_though_the_change_is_in_words(small):
    draw = 'draw_chart(kind="bar", title="Votes", values={{"Golf": 11, "Quiz": {}}})'.format
    small.chat("golf 11, quiz 6. bar chart please", draw(6), "done()")
    small.chat("two more voted for the quiz. can you redo it", 'search_web(query="quiz")', draw(8), "done()")
    assert small.office.query("SELECT tool FROM calls") == [("render_page",)] * 2


@pytest.mark.parametrize("text", ["Looks good, no need to redo it", "Did you redraw it?", "我自己重画吧"])
def test_talk_of_redoing_draws_nothing(small, text):
    small.chat("golf 11, quiz 6. bar chart", 'draw_chart(kind="bar", title="V", values={"G": 11, "Q": 6})', "done()")
    assert small.chat(text, "reply: 好的。") == "好的。"


def test_the_line_that_was_added_last_can_go_though_another_is_named(small):
    (file := small.office.workspace / "trip.txt").write_text("牛奶\n面包\n")
    small.chat("trip.txt 里牛奶是对的，最后加的那条删掉", OPEN, REMOVE("面包"), "done()")
    assert file.read_text() == "牛奶\n"


def test_a_figure_that_is_there_already_can_be_added_or_put_in_place_of_another(small):
    (file := small.office.workspace / "trip.txt").write_text("75\n80\n")
    small.chat("change the 80 to 75 in trip.txt", OPEN, 'replace_line(path="trip.txt", line="80", new="75")', "done()")
    small.chat("add 75 and 76", OPEN, 'add_to_file(path="trip.txt", text="75\\n76")', "done()")
    assert file.read_text().split() == ["75", "75", "75", "76"]


def test_a_space_for_a_comma_puts_no_verb_into_a_files_name(small):
    small.chat("牛奶买了 删掉trip.txt里的tent", "reply: 好的。", OPEN, REMOVE("tent"), "done()")
    assert "tent" not in (small.office.workspace / "trip.txt").read_text()


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        ("别写到 日记.txt 里，另建一个文件记：牛奶", ["new.txt"]),
        ("我刚收到 合同.txt，新建个文件记一下：签字", ["new.txt"]),
        ("照着 清单.txt 的格式，建一个账本", ["new.txt"]),
        ("把手电加到 旧清单.txt", ["new.txt", "旧清单.txt"]),
    ],
)
def test_a_chinese_file_that_is_only_mentioned_is_not_written(small, text, paths):
    (file := small.office.workspace / "清单.txt").write_text("牛奶\n")
    small.chat(text, *map(ADD, paths), "done()")
    assert file.read_text() == "牛奶\n"


READ = 'read_file(path="trip.txt")'


@pytest.mark.parametrize("instead", [READ, "reply: You have a tent and a map."])
def test_a_file_that_was_to_be_added_to_is_not_only_read(small, instead):
    small.chat("got a torch, stick it on the end of trip.txt", READ, instead, ADD("trip.txt"), "done()")
    assert (small.office.workspace / "trip.txt").read_text().splitlines()[-2:] == ["stove", "torch"]


@pytest.mark.parametrize(
    "text",
    [
        "add a map to trip.txt unless it has one",
        "add up the towels in trip.txt",
        "Add the numbers in trip.txt",
        "Pop open trip.txt",
        "看看我加到trip.txt的东西",
    ],
)
def test_an_addition_that_reading_may_settle_is_not_forced(small, text):
    assert small.chat(text, READ, "reply: 两条。") == "两条。"


@pytest.mark.parametrize("text", ["Add a map to trip.txt", "add Stove to trip.txt please", "把 map 加到 trip.txt"])
def test_a_line_that_is_there_already_is_not_forced_in_again(small, text):
    assert small.chat(text, READ, "reply: 已有。") == "已有。"


@pytest.mark.parametrize("text", ["Add a map case to trip.txt", "Add a map to trip.txt again"])
def test_an_addition_that_is_only_like_a_line_is_still_owed(small, text):
    small.chat(text, READ, "reply: It is there.", ADD("trip.txt"), "done()")
    assert (small.office.workspace / "trip.txt").read_text().splitlines()[-1] == "torch"


def test_a_file_is_not_appended_to_itself_in_place_of_a_change(small):
    copy = 'add_to_file(path="trip.txt", text="tent\\nmap\\n2 towels\\nstove")'
    change = 'replace_line(path="trip.txt", line="2 towels", new="3 towels")'
    small.chat("We need 3 towels. Update trip.txt accordingly", READ, copy, change, "done()")
    assert (small.office.workspace / "trip.txt").read_text() == "tent\nmap\n3 towels\nstove\n"


def test_a_reminder_is_not_worded_from_the_request_for_it(small):
    lines = [reminder(what, "Friday at 10am 10 mins before") for what in ("Remind me 10 mins before", "Tickets")]
    small.chat("Tickets for the band go on sale Friday at 10am. Remind me 10 mins before?", *lines, "done()")
    assert jobs(small) == [("Tickets",)]


def test_one_word_of_a_reason_does_not_overrule_its_pick(small):
    with_reminders(small, "买菜", "给妈妈打电话")
    small.chat("妈妈说不用了，那个提醒删了吧", CANCEL("买菜"), "done()")
    assert jobs(small) == [("给妈妈打电话",)]


def test_a_name_in_another_order_overrules_a_pick_that_nobody_spoke_of(small):
    with_reminders(small, "买猫粮", "等燃气安检")
    text = "猫粮我刚买了，那条提醒删了吧。另外明天八点不在家"
    small.chat(text, CANCEL("等燃气安检"), CANCEL("买猫粮"), "done()")
    assert jobs(small) == [("等燃气安检",)]


def test_after_the_one_reminder_that_was_spoken_of_no_other_is_touched(small):
    with_reminders(small, "看房", "寄羽绒服")
    small.chat("房子租走了，周六不用去看了，提醒删了吧", CANCEL("看房"), CANCEL("寄羽绒服"), "done()")
    assert jobs(small) == [("寄羽绒服",)]


@pytest.mark.parametrize(
    "text",
    [
        "clear my reminders",
        "cancel everything",
        "把提醒全删了",
        "cancel 1, 2",
        "drop teeth, bin singing",
        "取消周五的提醒",
        "clear my schedule",
    ],
)
def test_reminders_that_are_spoken_of_together_go_one_by_one(small, text):
    with_reminders(small, "Dentist", "Choir")
    small.chat(text, CANCEL("Dentist"), CANCEL("Choir"), "done()")
    assert jobs(small) == []


def test_no_command_stands_in_for_a_reminder(small):
    small.chat("四十分钟后叫我关火", 'run_shell(command="notify")', reminder("关火", "四十分钟后"), "done()")
    assert small.office.query("SELECT tool FROM calls") == [("schedule",)]


def test_a_day_spelt_out_is_not_what_a_reminder_is_for(small):
    lines = [reminder(what, "fri 7:40am") for what in ("Remind me Friday at 7:40 am", "Permission slip")]
    small.chat("remind me fri 7:40am, Noor's permission slip", *lines, "done()")
    assert jobs(small) == [("Permission slip",)]


@pytest.mark.parametrize(
    ("text", "days"), [("说错了，是{}，时间不变", "周二和周四"), ("make it {}", "Tuesday and Thursday")]
)
def test_a_reminder_of_two_weekdays_moves_to_two_others(small, text, days):
    small.chat("每周二和周五晚上七点提醒我打球", reminder("打球", "每周二和周五晚上七点"), "done()")
    small.chat(text.format(days), MOVE("打球", days), "done()")
    assert small.office.query("SELECT cron FROM jobs") == [("0 19 * * 2,4",)]


def test_lines_can_be_copied_to_another_file(small):
    copy = 'add_to_file(path="list.txt", text="tent\\nmap")'
    small.chat("Update my shopping list with the things in trip.txt", READ, copy, "done()")
    assert (small.office.workspace / "list.txt").read_text().split() == ["tent", "map"]


def test_days_that_are_no_new_repeat_are_not_offered_as_one(small):
    with_reminders(small, "Gym")
    small.chat("not Tuesday, Thursday", MOVE("Gym", "Thursday"), "done()")
    assert not small.may(MOVE("Gym", "Tuesday, Thursday"))


def test_a_move_with_no_name_gets_an_error_that_it_can_answer(small):
    with_reminders(small, "Gym")
    assert small.chat("make it 5pm", MOVE("", "5pm"), "reply: Which one?").startswith("Which one?")


def test_a_file_is_not_read_twice_running(small):
    change = 'replace_line(path="trip.txt", line="2 towels", new="3 towels")'
    small.chat("In trip.txt the towels need to go up to 3", READ, READ, OPEN, OPEN, change, "done()")
    assert (small.office.workspace / "trip.txt").read_text() == "tent\nmap\n3 towels\nstove\n"
    assert not (small.may(READ, step=2) or small.may(OPEN, step=4))


def test_a_further_time_with_its_own_purpose_is_a_further_reminder(small):
    small.chat("Remind me on friday at 1pm to pack", reminder("Pack", "on friday at 1pm"), "done()")
    lines = [MOVE("Pack", "Saturday at 2pm"), reminder("Return the drill", "Saturday at 2pm")]
    small.chat("and Saturday at 2pm to return the drill", *lines, "done()")
    assert jobs(small) == [("Pack",), ("Return the drill",)]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("豆浆18，包子43，画个饼图", ["pie"]),
        ("line graph of May 48, June 61", ["line"]),
        ("May 48, June 61, but not as a pie chart", ["bar", "line", "pie"]),
        ("turn that pie chart into a histogram", ["bar", "line", "pie"]),
        ("饼图太难看了，改成直方图", ["bar", "line", "pie"]),
        ("画个环形图：线上30，线下70", ["bar", "line", "pie"]),
        ("chart my sales: pies 48, rolls 61", ["bar", "line", "pie"]),
    ],
)
def test_a_chart_is_of_the_kind_that_was_asked_for(small, text, kinds):
    small.chat(text, "reply: 要什么标题？")
    draw = 'draw_chart(kind="{}", title="T", values={{"a": 1, "b": 2}})'.format
    assert [kind for kind in ("bar", "line", "pie") if small.may(draw(kind))] == kinds


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("rota.md 里周三值日的人换成小满，别的不要动", "# 实验室值日\n周三：小满\n"),
        ("rota.md 的标题换成周三值日", "# 周三值日\n周三：小乌\n"),
    ],
)
def test_a_heading_is_changed_only_when_it_is_spoken_of(small, text, left):
    (file := small.office.workspace / "rota.md").write_text("# 实验室值日\n周三：小乌\n")
    change = 'replace_line(path="rota.md", line="{}", new="{}")'.format
    tries = [change("# 实验室值日", "# 周三值日"), *[change("周三：小乌", "周三：小满")] * ("小满" in text)]
    small.chat(text, 'change_file(path="rota.md")', *tries, "done()")
    assert file.read_text() == left


@pytest.mark.parametrize(
    ("kept", "meant", "text"),
    [
        ("Get groceries", "Dentist", "get rid of the 2pm reminder"),
        ("Gym", "Dentist", "I'll be at the gym, cancel 2pm"),
        ("Call plumber", "Phone mother", "cancel the reminder to call mum"),
        ("接孩子", "吃药", "孩子的药已经吃了，那条提醒删了吧"),
    ],
)
def test_one_stray_word_overrules_no_pick(small, kept, meant, text):
    with_reminders(small, kept, meant)
    small.chat(text, CANCEL(meant), "done()")
    assert jobs(small) == [(kept,)]


@pytest.mark.parametrize(
    ("old", "new", "rest", "text"),
    [
        ("# Party on Saturday", "# Party on Sunday", "party hats", "In n.md change the party to Sunday"),
        ("# Shop on Friday", "# Shop on Sunday", "bread for Sunday", "in n.md change Friday to Sunday"),
        ("# 周六聚餐", "# 周日聚餐", "聚餐地点：老王家", "n.md 里聚餐改到周日"),
    ],
)
def test_a_heading_that_is_named_in_part_may_be_changed(small, old, new, rest, text):
    (file := small.office.workspace / "n.md").write_text(f"{old}\n{rest}\n")
    small.chat(text, 'change_file(path="n.md")', f'replace_line(path="n.md", line="{old}", new="{new}")', "done()")
    assert file.read_text() == f"{new}\n{rest}\n"


@pytest.mark.parametrize(("more", "heading"), [("", "name,paid"), (", and capitalise name and paid", "Name,Paid")])
def test_a_further_line_is_put_in_capitals_only_if_that_is_asked_for(small, more, heading):
    (file := small.office.workspace / "bus.csv").write_text("name,paid\nIda,no\n")
    change = 'replace_line(path="bus.csv", line="{}", new="{}")'.format
    both = f"{change('Ida,no', 'Ida,yes')}\n{change('name,paid', 'Name,Paid')}"
    small.chat(f"mark Ida as paid in bus.csv{more}", 'change_file(path="bus.csv")', both, "done()")
    assert file.read_text() == f"{heading}\nIda,yes\n"


def test_a_reason_for_another_time_is_no_further_reminder(small):
    small.chat("Remind me on friday at 1pm to pack", reminder("Pack", "on friday at 1pm"), "done()")
    assert "14:00" in small.chat("and 2pm to give me more time", MOVE("Pack", "on friday 2pm"), "done()")
    assert jobs(small) == [("Pack",)]


DRAW = 'draw_chart(kind="bar", title="T", values={{{}}})'.format


def drawn(small):
    [*_, [calls]] = small.office.query("SELECT calls FROM messages WHERE calls LIKE '%render_page%' ORDER BY id")
    return json.loads(calls)[0]["arguments"]["data"]


@pytest.mark.parametrize(
    ("text", "tries", "labels"),
    [
        ("I left off July, 22. Draw it again", [DRAW('"July": 22')], ["May", "June", "July"]),
        ("forgot July, 22. redo it with that", [reminder("July", ""), DRAW('"July": 22')], ["May", "June", "July"]),
        ("chart my expenses too: rent 900", [DRAW('"Rent": 900')], ["Rent"]),
        ("I left off July, 22. Draw it again", [DRAW('"July": 22, "August": 0')], ["May", "June", "July"]),
        ("draw only July, 22, which I forgot", [DRAW('"July": 22')], ["July"]),
    ],
)
def test_a_figure_that_was_left_out_joins_the_others(small, text, tries, labels):
    small.chat("bar chart: May 48, June 61", DRAW('"May": 48, "June": 61'), "done()")
    small.chat(text, *tries, "done()")
    assert list(drawn(small)) == labels


@pytest.mark.parametrize(("more", "count"), [("", 3), (", and none for golf", 4), (", d was skipped", 4)])
def test_a_chart_gets_no_value_that_nobody_gave(small, more, count):
    right = '"a": 14, "b": 9, "c": 5'
    tries = [DRAW(f'{right}, "{"d" if more else "Golf"}": 0'), *[DRAW(right)] * (count == 3)]
    small.chat(f"bar chart of the vote: a 14, b 9, c 5{more}", *tries, "done()")
    assert len(drawn(small)) == count


def test_a_reminder_in_a_later_sentence_is_not_dropped(small):
    with_reminders(small, "买猫粮")
    text = "猫粮买了，那条提醒删了吧。另外明晚八点提醒我转账"
    small.chat(text, CANCEL("买猫粮"), "done()", reminder("转账", "明晚八点"), "done()")
    assert jobs(small) == [("转账",)] and not small.may("done()", step=2)


@pytest.mark.parametrize(
    ("first", "when", "then", "more"),
    [
        ("每周二晚上八点半提醒我盘点", "每周二晚上八点半", "周五也要，一样的时间", "每周五 20:30"),
        (
            "remind me every Tuesday at 7pm to count",
            "every Tuesday at 7pm",
            "Friday too, same time",
            "every Friday 19:00",
        ),
    ],
)
def test_a_further_day_repeats_as_the_first_does(small, first, when, then, more):
    small.chat(first, reminder("Count", when), "done()")
    small.chat(then, reminder("Count", more), "done()")
    assert [cron[-1] for [cron] in small.office.query("SELECT cron FROM jobs ORDER BY id")] == ["2", "5"]


@pytest.mark.parametrize(
    ("text", "when", "told"),
    [
        ("only until Sunday, they're back then", "until sunday", "until Sun 25 Oct"),
        ("skip the cat reminder until Friday", "starting friday", "every day, next Fri 23 Oct"),
        ("喂猫的提醒先停到周五", "周五开始", "every day, next Fri 23 Oct"),
        ("cancel that, I'm only here until Friday", "", "Cancelled"),
        ("stop it starting Monday", "", "Cancelled"),
        ("cancel the cat reminder until Monday", "starting monday", "every day, next Mon 26 Oct"),
        ("stop the cat reminder, they said only for 5 days", "", "Cancelled"),
        ("别再提醒我喂猫了，说好只喂三天", "", "Cancelled"),
    ],
)
def test_an_end_or_a_pause_is_no_cancelling(small, text, when, told):
    small.chat("remind me every day at 6pm to feed the cat", reminder("Cat", "every day at 6pm"), "done()")
    assert told in small.chat(text, CANCEL("Cat"), *[MOVE("Cat", when)] * bool(when), "done()")


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("老板说能早一天做好，那就提前一天，钟点照旧", "提前一天"),
        ("they rang, so push it to 4pm", "4pm"),
        ("师傅说下午排满了，改成那天上午十点半", "上午十点半"),
        ("厂里说货还没到，往后推两天，时间不变", "往后推两天"),
    ],
)
def test_a_move_is_no_cancelling(small, text, when):
    small.chat("on Friday at 1pm, the banner", reminder("Banner", "on Friday at 1pm"), "done()")
    small.chat(text, CANCEL("Banner"), MOVE("Banner", when), "done()")
    assert jobs(small) == [("Banner",)] and not small.may(CANCEL("Banner"), step=1)


@pytest.mark.parametrize(
    "text",
    [
        "they moved it, so bin that",
        "move it? no, cancel it",
        "I've picked it up, so move it to the trash",
        "我已经拿到了，那就提前结束这个提醒吧",
    ],
)
def test_a_word_of_moving_does_not_keep_what_is_to_go(small, text):
    small.chat("on Friday at 1pm, the banner", reminder("Banner", "on Friday at 1pm"), "done()")
    small.chat(text, CANCEL("Banner"), "done()")
    assert jobs(small) == []


def test_one_reminder_is_cancelled_beside_another_that_moves(small):
    with_reminders(small, "Dentist", "Gym")
    text = "Lose the dentist reminder. Gym is later, so move it to 5pm"
    small.chat(text, CANCEL("Dentist"), MOVE("Gym", "5pm"), "done()")
    assert jobs(small) == [("Gym",)]


def test_a_length_that_names_a_reminder_is_not_overruled(small):
    with_reminders(small, "吃药", "取快递")
    small.chat("吃药是哪天提醒我？", "list_reminders()", "done()")
    small.chat("四天后的那个，删掉吧", CANCEL("取快递"), "done()")
    assert jobs(small) == [("吃药",)]


def test_a_new_reminder_may_follow_a_question_about_an_old_one(small):
    with_reminders(small, "Dentist", "Gym")
    text = "What time is my dentist reminder? Also remind me to buy milk"
    assert "When shall" in small.chat(text, "list_reminders()", reminder("Milk", ""))


def test_as_many_reminders_are_set_as_were_counted(small):
    text = "Two reminders for Friday: 9:30 the landlord, 4pm my glasses"
    small.chat(text, reminder("Landlord", "Friday 9:30"), "done()", reminder("Glasses", "Friday 4pm"), "done()")
    assert jobs(small) == [("Landlord",), ("Glasses",)]


def test_the_reminder_for_what_has_moved_is_moved(small):
    small.chat("every Monday at 6pm, choir", reminder("Leave for choir practice", "every Monday at 6pm"), "done()")
    small.chat("/new")
    small.chat("on Monday at 8am, the kettle", reminder("Descale the kettle", "on Monday at 8am"), "done()")
    small.chat("/new")
    move = 'move_reminder(name="{}", when="Thursdays")'.format
    text = "Choir has switched to Thursdays, fix my reminder. The time hasn't changed"
    assert "choir" in small.chat(text, move("Descale the kettle"), move("Leave for choir practice"), "done()")
    assert jobs(small) == [("Leave for choir practice",), ("Descale the kettle",)]


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("早上那个提醒照旧，每天晚上七点也提醒一次", "每天晚上七点"),
        ("keep the morning one, and add another every day at 7pm", "every day at 7pm"),
    ],
)
def test_one_that_is_to_stay_is_not_moved_to_the_time_of_a_second(small, text, when):
    small.chat("every day at 7am, blood pressure", reminder("Blood pressure", "every day at 7am"), "done()")
    small.chat("/new")
    small.chat(text, f'move_reminder(name="Blood pressure", when="{when}")', reminder("Blood pressure", when), "done()")
    assert sorted(small.office.query("SELECT cron FROM jobs")) == [("0 19 * * *",), ("0 7 * * *",)]


def test_one_that_is_kept_but_switched_is_moved(small):
    small.chat("every day at 7am, pills", reminder("Pills", "every day at 7am"), "done()")
    text = "keep the pills reminder but switch it to every day at 7pm, mornings are too busy"
    small.chat(text, 'move_reminder(name="Pills", when="every day at 7pm")', "done()")
    assert small.office.query("SELECT cron FROM jobs") == [("0 19 * * *",)]


@pytest.mark.parametrize(
    ("text", "when", "is_a_task"),
    [
        ("remind me at 9pm to go out and look for the comet", "at 9pm", False),
        ("晚上九点提醒我搜一下电暖器", "晚上九点", False),
        ("留观半个小时，到点了跟我说一声", "半个小时", False),
        ("look up the forecast at 9pm and remind me to take a coat", "at 9pm", True),
        ("remind me at 9pm to take a coat if it rains", "at 9pm", True),
        ("晚上九点查一下金价，跟我说一声", "晚上九点", True),
        ("晚上九点提醒我天气情况", "晚上九点", True),
        ("早上七点叫我起床，顺便查一下天气", "早上七点", True),
        ("早上七点提醒我今天会不会下雨", "早上七点", True),
        ("remind me at 8am of the GBP to EUR rate", "at 8am", True),
        ("at 8am get the weather and remind me to dress for it", "at 8am", True),
        ("remind me at 8am to take my pills, and look up the gold price", "at 8am", True),
        ("at 8am ping me with the euro to dollar rate", "at 8am", True),
        ("remind me at 7pm to take an umbrella when rain is forecast", "at 7pm", True),
        ("晚上九点提醒我查一下金价告诉我", "晚上九点", True),
    ],
)
def test_a_call_to_do_something_oneself_starts_no_search(small, text, when, is_a_task):
    task = f'look_up_later(what="x", when="{when}")'
    small.chat(text, task, *[reminder("x", when)] * (not is_a_task), "done()")
    assert small.office.query("SELECT task FROM jobs") == [(is_a_task,)]


@pytest.mark.parametrize("text", ["横幅的提醒关了吧，改到下周了", "横幅的事有变，推迟到下周了，提醒移除吧"])
def test_a_move_of_the_event_may_be_the_reason_to_cancel(small, text):
    small.chat("周五下午一点提醒我取横幅", reminder("横幅", "周五下午一点"), "done()")
    small.chat(text, 'cancel_reminder(name="横幅")', "done()")
    assert not small.office.query("SELECT 1 FROM jobs")


@pytest.mark.parametrize(
    ("name", "text", "when"),
    [
        ("Banner", "when is the banner reminder - move it to 5pm", "5pm"),
        ("横幅", "横幅的提醒是几点来着 改到下午三点", "下午三点"),
    ],
)
def test_a_question_about_a_reminder_may_go_on_to_move_it(small, name, text, when):
    small.chat(f"on Friday at 1pm, {name}", reminder(name, "on Friday at 1pm"), "done()")
    before = small.office.query("SELECT due FROM jobs")
    small.chat(text, f'move_reminder(name="{name}", when="{when}")', "done()")
    assert small.office.query("SELECT due FROM jobs") > before


@pytest.mark.parametrize(
    ("first", "text", "when"),
    [
        ("取快递", "老板催了，提前三天吧，时间不变", "提前三天"),
        ("取快递", "往后推一天", "往后推一天"),
        ("Parcel", "the boss is chasing, bring it forward a day", "forward a day"),
        ("Parcel", "hm, make it an hour earlier", "an hour earlier"),
    ],
)
def test_a_bare_shift_is_of_the_reminder_that_was_just_asked_about(small, first, text, when):
    meant, question = (
        ("Report", "when is the report reminder?") if first.isascii() else ("交报告", "交报告的提醒是哪天？")
    )
    for name, hour in ((first, 1), (meant, 2)):
        small.chat(f"{name} on 30 Oct at {hour}pm", reminder(name, f"on 30 Oct at {hour}pm"), "done()")
    small.office.say("/new")
    small.chat(question, "list_reminders()", "done()")
    small.chat(text, MOVE(first, when), MOVE(meant, when), "done()")
    assert small.office.query("SELECT message FROM jobs ORDER BY id") == [(first,), (meant,)]
    assert small.office.query("SELECT id FROM jobs ORDER BY id") == [(1,), (3,)]


@pytest.mark.parametrize(
    ("further", "count"), [("Reminder #2", 1), ("Sharpening reminder", 1), ("Bins", 2), ("Bins reminder", 2)]
)
def test_a_further_reminder_that_says_nothing_new_is_left_out(small, further, count):
    small.chat("remind me to take the skates for sharpening, and the bins", reminder("Skates", ""))
    step = [reminder(what, "saturday quarter past 11") for what in ("Take the skates", further)]
    small.chat("saturday, 11ish. say quarter past 11", "\n".join(step), "done()")
    assert len(jobs(small)) == count


@pytest.mark.parametrize("text", ["Which day do you remind me about the rent?", "when will you remind me of the rent"])
def test_a_question_about_when_it_reminds_is_not_handed_back(small, text):
    with_reminders(small, "Rent")
    assert "13:00" in small.chat(text, reminder("Rent", ""), "list_reminders()", "done()")


def test_a_blank_goes_to_no_search_engine(small):
    small.chat("find a climbing gym", 'search_web(query="climbing gym")', "reply: There is one.")
    assert small.chat("what is it called?", 'search_web(query="route to [gym name]")', "reply: Ibex.") == "Ibex."
    assert small.office.query("SELECT tool FROM calls") == [("web_search",)]


@pytest.mark.parametrize(
    ("other", "text", "when"),
    [
        ("吃药", "好。药的提醒，提前半小时", "提前半小时"),
        ("看牙医", "好的，洗牙改期了，往后推一天", "往后推一天"),
        ("GP", "ok. and the GP, bring it forward a day", "forward a day"),
        ("Dentist", "ok. my tooth appointment changed, make it an hour earlier", "an hour earlier"),
    ],
)
def test_a_shift_of_a_reminder_that_is_named_in_other_words_stands(small, other, text, when):
    with_reminders(small, other, "Report")
    small.chat("when is the report reminder?", "list_reminders()", "done()")
    small.chat(text, MOVE(other, when), "done()")
    assert small.office.query("SELECT message FROM jobs ORDER BY id") == [("Report",), (other,)]


def test_a_question_after_an_order_does_not_overrule_it(small):
    with_reminders(small, "Rent", "Bins")
    small.chat("cancel the rent reminder. and when do you remind me about the bins?", CANCEL("Rent"), "done()")
    assert jobs(small) == [("Bins",)]


@pytest.mark.parametrize("further", ["做CT", "提醒孩子带伞"])
def test_two_things_at_one_time_are_both_set(small, further):
    step = [reminder("取快递", "明天 下午三点"), reminder(further, "明天 下午三点")]
    small.chat(f"明天早上八点提醒我开会，下午三点取快递然后{further}", "\n".join(step), "done()")
    assert sorted(jobs(small)) == sorted([("取快递",), (further,)])


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("when is the rent reminder?", ["Rent", "Other reminders: 3."]),
        ("when is my landlord reminder?", ["Rent", "Bins", "Gym", "Vet"]),
        ("when is the reminder for rent and for the dog?", ["Rent", "Bins", "Gym", "Vet"]),
        ("is there any reminder besides the rent?", ["Rent", "Bins", "Gym", "Vet"]),
        ("when is my reminder to rent a van?", ["Rent", "Bins", "Gym", "Vet"]),
        ("when is my reminder after the gym?", ["Rent", "Bins", "Gym", "Vet"]),
        ("when is my next reminder other than the gym?", ["Rent", "Bins", "Gym", "Vet"]),
    ],
)
def test_a_question_about_one_reminder_is_answered_with_that_one(small, text, shown):
    with_reminders(small, "Rent", "Bins", "Gym", "Vet")
    lines = [line for line in small.chat(text, "list_reminders()", "done()").splitlines() if line]
    assert len(lines) == len(shown) and all(words in line for words, line in zip(shown, lines, strict=True))


@pytest.mark.parametrize(
    ("text", "first", "second", "is_first_offered"),
    [
        ("parking runs out at 11:20, buzz me at 11:05", "at 11:20", "at 11:05", False),
        ("明晚八点开票！！七点五十提醒我抢", "明晚八点", "明晚 七点五十", False),
        ("pills at 10:15, remind me at 11:05 to call Jo", "at 10:15", "at 11:05", True),
        ("dentist at 11:20, and remind me at 11:05 to leave", "at 11:20", "at 11:05", True),
        ("dentist at 11:20, remind me at 11:05 too", "at 11:20", "at 11:05", True),
        ("八点开票，七点五十也提醒我一下", "八点", "七点五十", True),
        ("At 5pm, remind me to ask about my 3pm appointment", "5pm", "3pm", True),
        ("晚上八点，提醒我订下午三点的票", "晚上八点", "下午三点", True),
        ("5pm is fine, don't remind me at 3pm", "5pm", "3pm", True),
        ("明早七点叫醒我，今晚十点提醒我吃药", "明早七点", "今晚十点", True),
        ("text me at 8pm that the bins are out. Remind me at 2pm to call the bank", "at 8pm", "at 2pm", True),
        ("pills at 8am, remind me at 11:05 to call Jo", "at 8am", "at 11:05 am", True),
        ("the meeting is at 3pm, remind me at 2:50 and when it starts", "at 3pm", "at 2:50 pm", True),
    ],
)
def test_the_time_of_the_event_gets_no_reminder_unless_it_may_be_wanted(small, text, first, second, is_first_offered):
    small.chat(text, reminder("Go", second), "done()")
    assert small.may(reminder("Go", first)) == is_first_offered


def test_the_answer_to_when_moves_no_other_reminder(small):
    with_reminders(small, "Bins")
    small.chat("I need a reminder to post the parcel, let me see when", reminder("Post the parcel", ""))
    move = 'move_reminder(name="Bins", when="Thursday at 1pm")'
    small.chat("ok, Thursday at 1pm", move, reminder("Post the parcel", "Thursday at 1pm"), "done()")
    assert jobs(small) == [("Post the parcel",), ("Bins",)] and not small.may(move, step=1)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("change my reminder to take out the trash", "Thursday at 1pm"),
        ("remind me to take out the trash later than planned", "Thursday at 1pm"),
        ("remind me to post the parcel", "first, make the trash Thursday at 1pm"),
    ],
)
def test_the_answer_to_when_may_move_the_reminder_that_was_to_change(small, first, second):
    with_reminders(small, "Bins")
    small.chat(first, reminder("Trash", ""))
    answer = small.chat(second, 'move_reminder(name="Bins", when="Thursday at 1pm")', "done()")
    assert "Thu" in answer and jobs(small) == [("Bins",)]


def test_a_reminder_is_not_cancelled_because_its_day_cannot_be_kept(small):
    with_reminders(small, "Tyres")
    text = "they can't do the tyres till the 29th now so shift that reminder to then"
    small.chat(text, 'cancel_reminder(name="Tyres")', 'move_reminder(name="Tyres", when="the 29th")', "done()")
    assert jobs(small) == [("Tyres",)]


@pytest.mark.parametrize("words", ["instead of", "insted of", "rather than"])
def test_a_repeat_goes_to_the_new_weekday_and_not_the_one_that_it_leaves(small, words):
    small.chat("remind me every Tuesday at 7pm of the bag", reminder("Bag", "every Tuesday at 7pm"), "done()")
    move = 'move_reminder(name="Bag", when="wednesdays 7pm")'
    assert "every Wed" in small.chat(f"make the bag reminder wednesdays {words} tuesdays, still 7pm", move, "done()")


def test_an_old_reminder_copied_with_a_word_changed_is_asked_for_again(small):
    with_reminders(small, "带豆豆打流感疫苗")
    copied, own = reminder("给豆豆打流感疫苗", "明早七点"), reminder("带手工作业", "明早七点")
    small.chat("明早七点提醒我给朵朵带手工作业", copied, own, "done()")
    assert set(jobs(small)) == {("带豆豆打流感疫苗",), ("带手工作业",)}


def test_it_does_not_ask_when_to_remind_once_it_has_found_the_reminder_that_was_asked_about(small):
    with_reminders(small, "Optician", "Bins")
    text = "what day have I got that optician reminder for... need to tell the depot"
    assert "Optician" in small.chat(text, "list_reminders()", reminder("Tell the depot", ""), "done()")
    assert not small.may('search_web(query="optician")', step=2)


def test_the_date_of_a_reminder_is_looked_for_in_the_list(small):
    with_reminders(small, "给货车续保险", "换胎")
    answer = small.chat("续保险的提醒定的是几月几号来着", 'search_web(query="保险")', "list_reminders()", "done()")
    assert "给货车续保险" in answer


def test_a_reminder_may_be_like_an_old_one_in_the_words_of_the_message_before(small):
    with_reminders(small, "Pay the gas bill")
    small.chat("the water bill needs paying", "reply: It does.")
    small.chat("remind me at 5pm to get it sorted", reminder("Pay the water bill", "at 5pm"), "done()")
    assert set(jobs(small)) == {("Pay the gas bill",), ("Pay the water bill",)}


def test_it_may_ask_when_if_the_reminder_that_was_asked_about_is_to_move(small):
    with_reminders(small, "Optician")
    text = "when is my optician reminder? I want it earlier"
    assert small.chat(text, "list_reminders()", reminder("Optician", "")) == "When shall I remind you?"


def test_the_answer_to_when_moves_no_other_reminder_though_a_remark_follows(small):
    with_reminders(small, "Bins")
    small.chat("remind me to sign up for the course", reminder("Sign up", ""))
    move, new = MOVE("Bins", "Thursday at 1pm"), reminder("Sign up", "Thursday at 1pm")
    small.chat("Thursday at 1pm. the places go so fast", move, new, "done()")
    assert jobs(small) == [("Sign up",), ("Bins",)]


def test_a_change_to_a_file_cancels_no_reminder(small):
    with_reminders(small, "催送货")
    edit = 'replace_line(path="trip.txt", line="2 towels", new="3 towels")'
    small.chat("towels 要 3 条，你把 trip.txt 改一下", CANCEL("催送货"), OPEN, edit, "done()")
    assert jobs(small) == [("催送货",)]


def test_a_time_with_a_stop_in_it_corrects_the_one_just_given(small):
    small.chat("remind me tonight at 8 to thaw it", reminder("Chicken", "tonight at 8"), "done()")
    assert "21:30" in small.chat("Sorry, 9.30. I am out till 9", MOVE("Chicken", "at 9.30"), "done()")


def test_a_reminder_that_was_just_set_may_move_beside_a_change_to_a_file(small):
    small.chat("remind me at 3pm to call", reminder("Dentist", "at 3pm"), "done()")
    assert "16:00" in small.chat("make it 4pm. Fix trip.txt later", MOVE("Dentist", "4pm"), "done()")
