"""What is particular to Telegram."""

import pytest

from office.chat import inbox
from office.core.messages import Attachment
from tests.channels.conftest import on
from tests.fakes.platform import JPEG, MP4
from tests.fakes.telegram import BOT, Refusal
from tests.harness import days, hours, wait_until

pytestmark = on("telegram")

POINT = {"latitude": 52.5, "longitude": 13.4}
WRITTEN = "Thursday 1970-01-01 01:00, Europe/Berlin"
KINDS = [
    ({"location": POINT}, {"kind": "location", "details": POINT | {"datum": "wgs84"}}),
    (
        {"location": POINT, "venue": {"location": POINT, "title": "Café", "address": "Main St"}},
        {"kind": "location", "details": POINT | {"datum": "wgs84", "label": "Café", "address": "Main St"}},
    ),
    (
        {"contact": {"phone_number": "+49 1", "first_name": "Ben", "user_id": 7}},
        {"kind": "contact", "details": {"name": "Ben", "phone": "+49 1", "contact_id": 7}},
    ),
    (
        {
            "text": "😀 see this",
            "entities": [{"type": "text_link", "offset": 7, "length": 4, "url": "https://a.example"}],
        },
        {"kind": "link", "details": {"title": "this", "url": "https://a.example"}},
    ),
    (
        {"text": "fyi", "forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "Cy"}},
        {"kind": "forward", "details": {"author": "Cy", "written": WRITTEN, "text": "fyi"}},
    ),
    (
        {
            "text": "this?",
            "quote": {"text": "rain", "position": 0},
            "reply_to_message": {"message_id": 1, "date": 1, "chat": {"id": 1, "type": "private"}, "from": BOT},
        },
        {"kind": "quote", "details": {"text": "rain", "speaker": "Demo"}},
    ),
]


def refuse_once(app, method, *error, **parameters):
    def refuse(called, fields):
        if called == method:
            app.fake.refuse = lambda *_: None
            raise Refusal(*error, **parameters)

    app.fake.refuse = refuse


def test_cards_quotes_and_forwards_reach_the_model(app):
    app.start().hear(*(app.fake.update(**content) for content, _ in KINDS), app.fake.update(sticker={"emoji": "👍"}))
    assert app.attachments() == [*(card for _, card in KINDS), {"kind": "sticker", "details": {"emoji": "👍"}}]
    assert "Café" in app.asked()


def test_a_forward_is_outside_text_and_never_a_command(app):
    app.start().hear(app.fake.update(text="/new", forward_origin={"sender_user_name": "Cy"}))
    assert "/new" in app.asked() and app.office.store.value("SELECT read_outside FROM turns")


def test_updates_that_are_malformed_do_not_block_those_behind_them(app):
    broken = [{"update_id": 1, "my_chat_member": {}}, {"update_id": 2, "message": 7}, app.fake.update(photo=[{}])]
    app.start().hear(*broken, app.fake.update(text="still here"))
    assert "malformed" in app.asked() and "still here" in app.asked()


def test_start_gets_the_help_and_a_command_in_a_reply_is_a_command(app):
    app.start().say("/start")
    app.hear(app.fake.update(text="/stop", reply_to_message={"from": BOT, "text": "Working"}))
    assert "/new" in app.fake.texts()[0] and app.fake.texts()[1] == "Nothing is running." and not app.model.requests


def test_start_with_a_deep_link_gets_the_help_and_with_a_request_reaches_the_model(app):
    app.start().say("/start ref_A-1")
    assert "/new" in app.fake.texts()[0] and not app.model.requests
    app.say("/start a timer for 10 minutes")
    assert "/start a timer for 10 minutes" in app.asked()


def test_a_quote_keeps_its_links_and_its_place(app):
    replies = (app.fake.update(text="this?", reply_to_message=content) for content, _ in (KINDS[0], KINDS[3]))
    app.start().hear(*replies)
    assert [item["details"] for item in app.attachments()] == [
        {"text": "(location)", "attached": [{"kind": "location", "datum": "wgs84"} | POINT]},
        {"text": "😀 see this", "attached": [{"kind": "link", "title": "this", "url": "https://a.example"}]},
    ]


def test_a_quote_from_another_chat_is_outside_text(app):
    elsewhere = {"origin": {"type": "hidden_user", "date": 1, "sender_user_name": "Cy"}}
    app.start().hear(app.fake.update(text="true?", quote={"text": "It shuts", "position": 0}, external_reply=elsewhere))
    assert app.attachments() == [
        {"kind": "forward", "details": {"text": "It shuts", "speaker": "Cy", "written": WRITTEN}}
    ]
    assert "true?" in app.asked() and app.office.store.value("SELECT read_outside FROM turns")


def test_words_that_are_struck_out_are_marked(app):
    struck = [{"type": "strikethrough", "offset": offset, "length": 3} for offset in (6, 14)]
    app.start().hear(app.fake.update(text="😀 at 3pm 4pm Mon Tue", entities=struck))
    assert "😀 at ~~3pm~~ 4pm ~~Mon~~ Tue" in app.asked()


def test_a_mention_after_an_emoji_is_found(app):
    mention = {"type": "mention", "offset": 3, "length": 9}
    app.start().hear(app.fake.update(group=True, caption="😀 @DEMO_bot hi", caption_entities=[mention]))
    assert app.fake.shown


def test_an_answer_in_a_forum_goes_to_the_topic_and_points_at_the_question(app):
    asked = app.fake.say("hi", group=True, mention=True)
    asked["message"] |= {"is_topic_message": True, "message_thread_id": 9}
    app.start().hear(asked)
    fields = app.fake.shown[0].fields
    assert (fields["message_thread_id"], fields["reply_parameters"]["message_id"]) == (
        9,
        asked["message"]["message_id"],
    )


def in_topic(app, topic, text):
    update = app.fake.say(text, group=True, mention=True)
    update["message"] |= {"is_topic_message": True, "message_thread_id": topic}
    return update


def test_each_topic_gets_its_own_answer_with_its_files_and_notes(app):
    people = app.start(debounce_seconds=3).office.daemon.people
    group = people.get(f"group:telegram:{app.fake.group}")
    group.workspace.root.mkdir(parents=True)
    group.workspace.resolve("a.txt").write_text("x")
    app.model.calls("message", content="Working")
    app.model.calls("send_file", path="a.txt")
    hold = app.model.holds()
    app.hand(in_topic(app, 7, "salary?"), in_topic(app, 8, "lunch?"), in_topic(app, 7, "as a file"))
    app.clock.advance(3)
    wait_until(lambda: len(app.fake.shown) == 2)
    assert "as a file" in app.asked() and "lunch?" not in app.asked()
    hold.release()
    app.office.settle()
    app.office.advance(10)
    app.office.daemon.outbox.send(group.id, f"telegram:{app.fake.group}", "unasked")
    app.office.settle()
    assert [str(item.fields.get("message_thread_id")) for item in app.fake.shown] == ["7", "7", "7", "8", "None"]


def test_a_note_for_a_closed_topic_goes_to_general(app):
    refuse_once(app.start(), "sendMessage", 400, "Bad Request: TOPIC_CLOSED")
    app.model.calls("message", content="Working")
    app.hear(in_topic(app, 7, "go"))
    assert app.fake.texts()[0] == "Working" and "message_thread_id" not in app.fake.shown[0].fields


def test_a_mention_in_any_caption_of_an_album_brings_all_of_it(app):
    files = [app.fake.share("file", b"x", f"{number}.txt", group=True) for number in range(4)]
    for update, album in zip(files, "9998", strict=True):
        update["message"]["media_group_id"] = album
    mention = {"type": "mention", "offset": 0, "length": 9}
    files[1]["message"] |= {"caption": "@demo_bot add these up", "caption_entities": [mention]}
    app.start().hear(*files)
    assert [item["name"] for item in app.attachments() if "path" in item] == ["1.txt", "0.txt", "2.txt"]


def test_a_reply_to_a_file_says_which(app):
    kept, unseen = (app.fake.share("file", b"x", name) for name in ("jan.pdf", "feb.pdf"))
    app.start().hear(kept)
    app.hear(*(app.fake.update(text="this one", reply_to_message=each["message"]) for each in (kept, unseen)))
    file, *quotes = app.attachments()
    assert [item["details"]["attached"] for item in quotes] == [[file], [{"kind": "file", "name": "feb.pdf"}]]


def test_a_reply_does_not_name_an_older_file_whose_message_had_the_same_id(app):
    app.start().hear(old := app.fake.share("file", b"x", "old.pdf"))
    app.office.advance(600)
    new = app.fake.share("file", b"y", "new.pdf")["message"] | {"message_id": old["message"]["message_id"]}
    app.hear(app.fake.update(text="this one", reply_to_message=new))
    assert app.attachments()[-1]["details"]["attached"] == [{"kind": "file", "name": "new.pdf"}]


def test_a_quoted_forward_is_its_authors_and_outside_text_with_its_date_and_buttons(app):
    buttons = [[{"text": "Join", "url": "https://a.example"}, {"text": "No", "callback_data": "n"}]]
    forward = app.fake.update(**KINDS[4][0], reply_markup={"inline_keyboard": buttons})
    app.start().hear(app.fake.update(text="who?", reply_to_message=forward["message"]))
    link = {"kind": "link", "title": "Join", "url": "https://a.example"}
    details = {"text": "fyi", "speaker": "Cy", "written": WRITTEN, "attached": [link]}
    assert app.attachments() == [{"kind": "forward", "details": details}]
    assert app.office.store.value("SELECT read_outside FROM turns")


def test_polls_checklists_vcards_and_block_quotes_are_read_and_housekeeping_is_not(app):
    update, long = app.start().fake.update, "or " * 100
    app.hear(update(pinned_message={"text": "4411"}), update(message_auto_delete_timer_changed={}))
    assert not app.turns()
    marks = [{"type": "blockquote", "offset": 0, "length": 9}, {"type": "strikethrough", "offset": 6, "length": 3}]
    app.hear(
        update(poll={"question": long, "options": [{"text": "Friday", "voter_count": 7}]}),
        update(checklist={"title": long, "tasks": [{"text": "milk", "completion_date": 1}, {"text": "eggs"}]}),
        update(contact={"phone_number": "1", "first_name": "Ben", "vcard": "EMAIL:b@a.example"}),
        update(text="😀 no\nway\nrude?", entities=marks),
    )
    assert [item["details"] for item in app.attachments()] == [
        {"question": long, "options": [{"text": "Friday", "votes": 7}]},
        {"title": long, "tasks": ["[x] milk", "[ ] eggs"]},
        {"name": "Ben", "phone": "1", "vcard": "EMAIL:b@a.example"},
    ]
    assert "> 😀 no\n> ~~way~~\nrude?" in app.asked()


def test_a_group_that_becomes_a_supergroup_stays_the_same_group(app):
    app.start().say("the word is quince", group=True, mention=True)
    refuse_once(app, "sendMessage", 400, "Bad Request: group chat was upgraded", migrate_to_chat_id=-1009)
    app.say("hello", group=True, mention=True)
    app.office.advance(3)
    app.fake.group = "-1009"
    app.say("the word?", group=True, mention=True)
    assert [item.chat for item in app.fake.shown[1:]] == ["-1009", "-1009"] and "quince" in app.asked()


def test_a_poll_that_is_never_answered_times_out_and_the_channel_hears_again(app):
    app.settings["poll_seconds"], app.fake.hang_polls = 1, 1
    app.start().fake.deliver(app.fake.say("anyone?"))
    app.until(lambda: app.fake.shown)
    assert app.fake.polls > 1


def test_a_second_poller_shows_in_health(app):
    def conflict(method, fields):
        if method == "getUpdates":
            raise Refusal(409, "Conflict: terminated by other getUpdates request")

    app.fake.refuse = conflict
    app.start().until(lambda: app.health().level == "failure")
    assert "another program" in app.health().text


def test_a_pause_that_telegram_asks_for_is_kept(app):
    refuse_once(app.start(), "sendMessage", 429, "Too Many Requests", retry_after=40)
    app.send("patience")
    app.office.advance(39)
    assert not app.fake.shown
    app.office.advance(2)
    assert app.fake.texts() == ["patience"]


def test_markup_that_telegram_refuses_goes_as_plain_text(app):
    refuse_once(app.start(), "sendMessage", 400, "Bad Request: can't parse entities: unsupported start tag")
    app.send("**a < b** [c](https://example.com)")
    assert app.fake.texts() == ["a < b c ( https://example.com )"]


def test_a_picture_that_is_refused_as_a_photo_goes_as_a_document(app):
    refuse_once(app.start(), "sendPhoto", 400, "Bad Request: PHOTO_INVALID_DIMENSIONS")
    app.send("tall", app.file("image", "tall.jpg", JPEG))
    assert [(item.kind, item.text, item.data) for item in app.fake.shown] == [("file", "tall", JPEG)]


def test_a_chat_that_blocked_the_bot_is_reported_to_the_owner_elsewhere(app):
    refuse_once(app.start(), "sendMessage", 403, "Forbidden: bot was blocked by the user")
    app.send("hello")
    assert app.office.sent("blocked by the user")


@pytest.mark.parametrize(
    ("code", "why"), [(400, "Bad Request: chat not found"), (403, "Forbidden: bot can't initiate conversation")]
)
def test_a_message_waits_for_someone_who_has_not_started_a_new_bot(app, code, why):
    refuse_once(app.start(), "sendMessage", code, why)
    app.send("the pills")
    assert app.office.daemon.outbox.backlog()["parked"] == 1 and app.office.sent("have not pressed Start")
    app.say("hello")
    assert app.fake.texts()[0] == "the pills"


@pytest.mark.parametrize("behind_a_report", [False, True])
def test_a_reminder_waits_for_start_beside_a_working_channel_and_is_reported_once(app, behind_a_report):
    def refuse(method, _):
        if method == "sendMessage":
            raise Refusal(400, "Bad Request: chat not found")

    app.start().fake.refuse = refuse
    if behind_a_report:
        app.send("an earlier report", kind="report")
    app.send("the pills", kind="reminder")
    app.office.advance(days(3), at_least=hours(6))
    assert len(app.office.sent("have not pressed Start")) == 1 and not app.office.sent("the pills")
    app.fake.refuse = lambda *_: None
    app.say("/start")
    assert sum("the pills" in text for text in app.fake.texts()) == 1


@pytest.mark.parametrize("refusal", [(400, "Bad Request: chat not found"), (401, "Unauthorized")])
def test_a_report_that_is_still_waiting_when_the_chat_works_again_is_withdrawn(app, refusal):
    refuse_once(app.start(owner_ids=[app.chat]), "sendMessage", *refusal)
    app.send("the pills", kind="reminder")
    reports = "SELECT chat, state FROM outbox WHERE kind = 'report'"
    assert app.office.query(reports) == [("terminal:owner", "parked")]
    app.say("/start")
    assert "the pills" in app.fake.texts()[0] and app.office.query(reports) == []


def test_a_file_over_the_limit_is_refused_unfetched_and_its_caption_is_answered(app):
    update = app.fake.share("file", b"x", "film.mkv", size=21 << 20)
    update["message"]["caption"] = "summarise this"
    app.start().hear(update)
    assert "film.mkv" in app.fake.texts()[0] and "20 MB" in app.fake.texts()[0] and not app.fake.fetched
    assert "summarise this" in app.asked() and "too large" in app.asked()


def test_a_file_that_lies_about_its_size_is_cut_off_and_leaves_nothing(app):
    app.start().hear(app.fake.share("file", lambda: (bytes(1 << 20) for _ in range(200)), "small.txt", size=10))
    assert "20 MB" in app.fake.texts()[0] and not list((app.office.workspace / "received").iterdir())


def test_a_download_that_fails_for_a_moment_is_tried_again(app):
    refuse_once(app.start(), "getFile", 502, "Bad Gateway")
    app.hear(app.fake.share("file", b"words", "a.txt"))
    assert "received/a-" in app.asked() and len(app.fake.shown) == 1


def test_stop_also_stops_a_message_whose_file_is_still_coming(app):
    app.start().fake.media_flows.clear()
    app.hand(app.fake.share("file", b"words", "a.txt"), app.fake.say("/stop"))
    wait_until(lambda: app.fake.shown)
    app.fake.media_flows.set()
    app.office.settle()
    assert app.fake.texts() == ["Stopped."] and not app.turns()


def test_a_flooded_chat_is_told_and_does_not_block_the_others_for_long(app):
    app.start(debounce_seconds=600)
    for number in range(inbox.MAX_WAITING_PER_CHAT + 1):
        app.fake.deliver(app.fake.say(f"n{number}"))
    app.fake.deliver(app.fake.say("/help", user=app.fake.stranger))
    app.until(lambda: len(app.fake.shown) == 2)
    assert "did not keep" in app.fake.texts(app.fake.owner)[0] and "/pair" in app.fake.texts(app.fake.stranger)[0]


def test_privacy_mode_is_a_warning_when_there_are_groups(app):
    app.fake.privacy = True
    app.start().say("hi")
    assert "/setprivacy" in app.health(":groups").fix
    assert not app.start(group_ids=[]).health(":groups")


def test_the_webhook_takes_only_updates_with_its_secret(app):
    app.settings["webhook_url"] = "https://example.com/hooks/telegram"
    app.start()
    wait_until(lambda: app.fake.webhook)
    assert app.fake.deliver(app.fake.say("forged"), secret="guess").status_code == 401
    assert app.fake.deliver(["not", "an", "update"]).status_code == 400
    app.hear(update := app.fake.say("real"), update)
    assert app.turns() == 1 and "forged" not in app.asked() and not app.fake.polls
    app.fake.webhook |= {"pending_update_count": 3, "last_error_message": "Connection refused"}
    wait_until(lambda: "Connection refused" in app.health().text or app.office.advance(60))


def test_aiogram_accepts_what_we_send_and_what_the_fake_sends(app):
    from aiogram import methods, types

    updates = [app.fake.update(**content) for content, _ in KINDS] + [app.fake.say("hi", group=True, mention=True)]
    updates += [app.fake.share(kind, b"x", "a.txt") for kind in ("image", "video", "voice", "file")]
    assert all(types.Update.model_validate(update).message for update in updates)
    app.start().hear(*updates[-2:], updates[-5])
    cards = [Attachment("location", details=POINT | more) for more in ({}, {"address": "Main St"})]
    files = [app.file("image", "a.jpg", JPEG), app.file("video", "a.mp4", MP4), app.file("file", "a.txt", b"x")]
    app.send("*hi*", *files, *cards, Attachment("contact", details={"name": "Ben", "phone": "1"}))
    for method, fields in app.fake.calls:
        plain = {key: "file-id" if isinstance(value, tuple) else value for key, value in fields.items()}
        assert not getattr(methods, method[0].upper() + method[1:]).model_validate(plain).model_extra
    assert len({method for method, _ in app.fake.calls}) >= 11
