import json
from itertools import pairwise

import pytest

from office.core.clock import DAY, HOUR
from office.core.errors import Cancelled, OfficeError, UsageError
from office.core.messages import Message, ToolCall
from office.models.base import ModelError
from office.models.chain import Models
from office.models.settings import ModelSettings, ProviderSettings
from tests.fakes.provider import fails, says
from tests.fakes.provider_rules import FLAVOURS
from tests.models.rig import called, request, result, said, user


def failure(models, **options):
    with pytest.raises(ModelError) as caught:
        models.complete(request(**options))
    return caught.value


def chat(turns, words=60):
    return [m for n in range(turns) for m in (user(f"question {n} " + "word " * words), said(f"answer {n}"))]


def test_a_busy_provider_is_tried_again_after_growing_waits(rig, clock):
    models = rig.models(rig.fake().fails(503).drops().fails(429).says("at last"))
    assert models.complete(request()).message.text == "at last"
    assert clock.sleeps == pytest.approx([1, 2, 4], rel=0.25) and clock.sleeps != [1, 2, 4]
    assert (models.states["main"].last_success, models.states["main"].error) == (clock.now(), None)


def test_retry_after_is_honoured_only_within_the_time_limit(rig, clock):
    models = rig.models(
        rig.fake().fails(429, headers={"Retry-After": "40"}).says("ok").fails(429, None, {"Retry-After": "40"})
    )
    models.complete(request())
    assert failure(models, seconds=30).fault == "busy"
    assert clock.sleeps == [40]


@pytest.mark.parametrize("refusal", [fails(400), fails(401), fails(402), fails(500, None, {"x-should-retry": "false"})])
def test_what_a_retry_cannot_cure_goes_straight_to_the_fallback(rig, clock, refusal):
    models = rig.models(rig.fake().raw(refusal), rig.fake("deepseek"))
    reply = models.complete(request(user("a"), called("1", provider="main"), result("1")))
    assert (reply.message.provider, clock.sleeps) == ("spare", [])
    assert models.states["main"].last_failure == clock.now()


def test_a_provider_that_hangs_leaves_time_for_the_fallback(rig, clock):
    main = rig.fake()
    main.respond = lambda _: clock.advance(120) or fails(504)
    assert rig.models(main, rig.fake()).complete(request()).message.provider == "spare"
    assert len(main.requests) == 1


def test_silence_ends_an_attempt(rig):
    main = rig.fake()
    main.holds()
    assert rig.models(main, timeout=0.3).complete(request()).message.text == "ok"
    assert len(main.requests) > 1


def test_a_provider_that_is_down_is_passed_over_for_a_minute(rig, clock):
    main = rig.fake().fails(500).fails(500).fails(500).fails(500)
    models = rig.models(main, rig.fake())
    assert [models.complete(request()).message.provider for _ in range(3)] == ["spare"] * 3
    clock.advance(61)
    assert models.complete(request()).message.provider == "main"


def test_when_all_fail_the_error_names_each(rig):
    line = str(failure(rig.models(rig.fake().fails(401), rig.fake().fails(402))))
    assert "'main' refused the API key" in line and "'spare' is out of credit" in line and "\n" not in line


def test_moderated_content_is_not_taken_elsewhere(rig):
    spare = rig.fake()
    assert failure(rig.models(rig.fake().fails(400, "Content Exists Risk"), spare)).fault == "moderation"
    assert not spare.requests


def test_a_revoked_key_stops_calls_until_its_rest_is_over_or_the_owner_picks_it(rig, clock):
    fake = rig.fake()
    fake.respond = lambda _: fails(401)
    models = rig.models(fake)
    for _ in range(24 * 60):
        assert failure(models).fault == "auth"
        clock.advance(60)
    assert len(fake.requests) < 30
    fake.respond = lambda _: says("ok")
    clock.advance(HOUR)
    assert models.complete(request()).message.text == "ok"
    fake.fails(401)
    failure(models)
    assert "not tried again for 5 minutes, unless you send /model main" in str(failure(models))
    models.use("Main")
    assert models.complete(request()).message.text == "ok"


def test_cancel_during_a_backoff_makes_no_more_calls(rig):
    fake, asked = rig.fake(), request()
    fake.respond = lambda _: asked.cancel.set() or fails(500)
    with pytest.raises(Cancelled):
        rig.models(fake, rig.fake()).complete(asked)
    assert len(fake.requests) == 1


def test_prefer_is_for_one_call_and_use_for_all(rig):
    models = rig.models(rig.fake(), rig.fake())
    assert [models.complete(request(), prefer).message.provider for prefer in ("spare", None)] == ["spare", "main"]
    models.use("spare")
    assert models.complete(request()).message.provider == models.default == "spare"
    with pytest.raises(UsageError, match="Did you mean 'main'"):
        models.use("mian")


@pytest.mark.parametrize("broken", [False, True])
def test_a_model_that_has_to_load_does_so_outside_the_time_limit_or_is_passed_over(rig, clock, broken):
    def prepare(cancel, status):
        clock.advance(HOUR)
        if broken:
            raise OfficeError("The download failed.")

    slow, spare = rig.provider(rig.fake(), "local"), rig.provider(rig.fake(), "spare")
    slow.prepare = prepare
    settings = ModelSettings("local", ["spare"], {"spare": ProviderSettings(preset="ollama", model="m")})
    models = Models({"local": slow, "spare": spare}, settings, rig.usage(), clock)
    models.prepare(request().cancel, print)
    assert models.complete(request()).message.provider == ("spare" if broken else "local")


@pytest.mark.parametrize("told", [0, 8192])
@pytest.mark.parametrize("flavour", FLAVOURS)
def test_five_huge_results_finish_in_an_8k_window(rig, flavour, told):
    fake = rig.fake(flavour, context_tokens=8192)
    models = rig.models(fake, context_tokens=told or 128_000)
    history = [*chat(3), user("compare the five files")]
    for n in range(5):
        history += [called(str(n)), result(str(n), f"start {n} " + "data " * 40_000 + f"end {n}")]
        sent = models.complete(request(*history)).sent.decode()
        if n == 0:
            refusals = len(fake.refusals)
    assert "compare the five files" in sent and "left out" in sent and "question" not in sent
    assert all(f"start {n}" in sent and f"end {n}" in sent for n in range(5))
    assert len(fake.refusals) == refusals, "the window is learnt once"
    assert 6000 < models.context_tokens < 12_500


@pytest.mark.parametrize(
    "history",
    [
        [user("长" * 500_000)],
        [user("save"), said("", calls=[ToolCall("write", {"text": "x" * 99_999, "rows": [1] * 99_999})])],
        [user("go"), called("1", provider="main", extras={"reasoning_content": "hm " * 99_999}), result("1")],
    ],
)
def test_one_huge_thing_of_any_kind_shrinks_with_a_note(rig, history):
    fake = rig.fake("deepseek", context_tokens=8192)
    assert b"left out" in rig.models(fake, context_tokens=8192).complete(request(*history)).sent
    assert not fake.refusals


def test_older_turns_go_whole_and_in_blocks_so_that_the_prefix_holds(rig):
    fake = rig.fake(context_tokens=4096)
    models, history = rig.models(fake, context_tokens=4096), chat(100)
    for end in range(1, 200, 2):
        models.complete(request(*history[:end]))
    assert all(body["messages"][1]["content"].startswith("question") for body in fake.requests)
    assert 0 < sum(not later.startswith(earlier[:-2]) for earlier, later in pairwise(fake.bodies)) < 8
    assert not fake.refusals and b"left out" not in b"".join(fake.bodies)


def test_a_follow_up_still_has_the_answer_that_came_from_a_huge_result(rig):
    history = [user("read it"), called("1"), result("1", "data " * 40_000), said("It has two points."), user("Second?")]
    assert b"It has two points." in rig.models(rig.fake(), context_tokens=8192).complete(request(*history)).sent


def test_a_hint_or_words_typed_mid_turn_do_not_push_out_the_question(rig):
    history = [user("the question", turn=7), called("1", turn=7), result("1", "data " * 40_000, turn=7)]
    history += [said("draft", turn=7), Message("user", "check", source="hint", turn=7), user("also", turn=7)]
    sent = rig.models(rig.fake(), context_tokens=8192).complete(request(*history)).sent
    assert json.loads(sent)["messages"][1]["content"] == "the question"


def test_a_prompt_that_can_never_fit_is_an_error_and_teaches_nothing(rig):
    fake = rig.fake(context_tokens=1024)
    models = rig.models(fake)
    assert failure(models, system="rule " * 2000, messages=[*chat(20), user("hi")]).fault == "overflow"
    assert len(fake.requests) < 6 and models.context_tokens == 128_000


def test_the_daily_cap_stops_calls_until_local_midnight(rig, clock):
    fake = rig.fake().raw(says("ok") | {"usage": {"prompt_tokens": 900, "completion_tokens": 100}})
    models = rig.models(fake, usage=rig.usage(limit=1000))
    models.ask("ana", request())
    clock.advance(15 * HOUR - 1)
    assert failure(models).fault == "capped" and len(fake.requests) == 1
    clock.advance(1)
    assert models.complete(request()).message.text == "ok"


def test_usage_adds_up_by_person_and_day_and_is_estimated_where_none_is_reported(rig, clock):
    fake, usage = rig.fake(), rig.usage()
    counted = {"prompt_tokens": 100, "completion_tokens": 7, "prompt_tokens_details": {"cached_tokens": 60}}
    fake.respond = lambda _: says("ok") | {"usage": counted}
    models = rig.models(fake, usage=usage)
    models.ask("ana", request())
    clock.advance(DAY)
    models.ask("ana", request())
    models.ask("ana", request())
    models.complete(request())
    assert [tuple(row) for row in usage.totals(1)] == [("main", 2, 200, 14, 120)]
    fake.raw(says("some words") | {"usage": None})
    models.ask("bo", request())
    assert [usage.totals(2, person)[0]["calls"] for person in ("ana", "bo", None)] == [3, 1, 4]
    [guess] = usage.totals(1, "bo")
    assert guess["prompt"] > 50 and guess["completion"] > 1 and not usage.exhausted()
