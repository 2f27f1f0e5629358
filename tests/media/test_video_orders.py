import pytest

from tests.fakes.server import Answer, Drop
from tests.fakes.video_service import FakeVideoService
from tests.harness import MEMBER, days, hours, wait_until
from tests.media.samples import clip, words_in


@pytest.fixture(scope="module")
def footage(tmp_path_factory):
    return clip(tmp_path_factory.mktemp("footage") / "a.mp4", 1).read_bytes()


@pytest.fixture(params=["cogvideox", "wan"])
def service(request, footage):
    with FakeVideoService(request.param, footage) as fake:
        yield fake
    assert fake.violations == []


@pytest.fixture
def studio(unstarted, service):
    return unstarted.start(video_api=service.config(daily_limit=2))


def test_without_a_key_it_is_not_offered(office):
    assert "There is no tool" in office.call("generate_video", prompt="a cat")


def test_the_chat_goes_on_and_the_clip_arrives_by_itself_once(studio, service):
    studio.call("generate_video", prompt="a cat surfing", size="720×1280")
    assert "✓ Ordered" in studio.sent()[-1].text and studio.say("hi") == "ok"
    assert "1 video being generated" in studio.say("/status")
    service.state = "done"
    studio.advance(60)
    [video] = studio.sent("Your video is ready")
    assert video.file() == service.clip and video.attachments[0]["kind"] == "video"
    assert "720x1280" in str(service.orders) or "9:16" in str(service.orders)
    polls = service.polls
    studio.advance(60)
    studio.say("add music to it")
    assert service.polls == polls and "videos/generated.mp4" in words_in(studio.last_request)


def test_a_restart_after_long_downtime_resumes_and_does_not_pay_twice(studio, service):
    studio.call("generate_video", MEMBER, prompt="a cat")
    studio.restart(after=hours(5))
    service.state = "done"
    studio.advance(10)
    assert len(studio.sent("ready", chat=MEMBER)) == len(service.orders) == 1


def test_a_daemon_that_is_killed_while_it_waits_delivers_afterwards(process, service):
    process.start(video_api=service.config())
    process.model.calls("generate_video", prompt="a cat")
    process.post("make one")
    process.wait_for("Ordered")
    wait_until(lambda: service.polls)
    process.kill()
    service.state = "done"
    assert process.start().wait_for("ready")[0].file() == service.clip and len(service.orders) == 1


@pytest.mark.parametrize(
    ("state", "why"), [("failed", "Unsuitable content"), ("empty", "no reason"), ("expired", "task")]
)
def test_a_failure_arrives_by_itself_once(studio, service, state, why):
    studio.call("generate_video", prompt="a cat")
    service.state = state
    studio.advance(60)
    [notice] = studio.sent("could not get the video that you ordered at 09:00")
    assert why in notice.text


def test_outages_and_rate_limits_while_waiting_or_downloading_are_outlasted(studio, service):
    studio.call("generate_video", prompt="a cat")
    service.state = "done"
    service.mishaps += [service.error(429, "1302", "Too many"), Answer(b"<html>", 502), Drop, None, Answer(status=503)]
    studio.advance(60)
    assert len(studio.sent("ready")) == 1 and not studio.sent("could not")


def test_a_task_that_never_ends_is_given_up(studio, service):
    studio.call("generate_video", prompt="a cat")
    studio.store.run("UPDATE video_jobs SET polls = 718")
    studio.advance(60)
    assert len(studio.sent("taking too long")) == 1


def test_a_clip_that_is_no_video_is_reported(studio, service):
    service.clip, service.state = b"<html>", "done"
    studio.call("generate_video", prompt="a cat")
    assert len(studio.sent("could not send it")) == 1


def test_an_order_that_got_no_answer_is_not_placed_again(studio, service):
    service.mishaps.append(Drop)
    studio.model.calls("generate_video", prompt="a cat").calls("generate_video", prompt="a cat!")
    assert "may still charge" in studio.say("make one")
    assert len(service.orders) == 1


def test_an_order_in_doubt_counts_towards_the_limit_and_its_repeat_needs_approval(studio, service):
    service.mishaps.append(Drop)
    studio.call("generate_video", prompt="a cat")
    studio.model.calls("generate_video", prompt="a cat")
    assert "both be charged" in studio.say("is it ready?") and len(service.orders) == 1
    assert "✓ Ordered" in studio.approve() and len(service.orders) == 2
    assert "daily_limit" in studio.call("generate_video", prompt="a dog")


def test_orders_in_an_outage_do_not_use_up_the_limit(studio, service):
    service.mishaps += [Answer(status=503)] * 2
    results = [studio.call("generate_video", prompt=f"{count} cats") for count in range(3)]
    assert ["did not take" in result for result in results] == [True, True, False] and "Ordered" in results[2]


def test_a_clip_outlasts_a_mistyped_key(studio, service):
    studio.call("generate_video", prompt="a cat")
    studio.restart(video_api=service.config(api_key="wrong-key-0123")).advance(20)
    service.state = "done"
    studio.restart(video_api=service.config()).advance(20)
    assert len(studio.sent("ready")) == 1 and not studio.sent("could not")


def test_a_clip_that_is_being_made_is_not_ordered_again_until_it_has_come(studio, service):
    studio.model.calls("generate_video", prompt="a cat").calls("generate_video", prompt="A cat ").says("On its way.")
    assert studio.say("make one").count("✓ Ordered") == 1
    assert "being made already" in studio.restart().call("generate_video", prompt="a cat")
    assert len(service.orders) == 1
    service.state = "done"
    studio.advance(60)
    assert "Ordered" in studio.call("generate_video", prompt="a cat") and len(service.orders) == 2


def test_a_refused_order_gives_the_services_reason(studio, service):
    service.mishaps.append(service.error(429, "1113", "Insufficient balance"))
    assert "did not take the order: Insufficient balance" in studio.call("generate_video", prompt="a cat")
    studio.restart(video_api=service.config(api_key="wrong-key-0123"))
    assert "video_api.api_key" in studio.call("generate_video", prompt="a cat")
    assert "Ordered" in studio.restart(video_api=service.config(daily_limit=1)).call("generate_video", prompt="a cat")


def test_bad_arguments_and_the_daily_limit_cost_nothing(studio, service):
    assert "512 characters" in studio.call("generate_video", prompt="cat " * 200)
    assert "1280x720" in studio.call("generate_video", prompt="a cat", size="huge")
    results = [studio.call("generate_video", prompt=f"{count} cats") for count in range(3)]
    assert "daily_limit" in results[2] and len(service.orders) == 2
    assert "Ordered" in studio.restart(after=days(1) + 1).call("generate_video", prompt="a cat")


def test_stop_drops_only_the_askers_order(studio, service):
    studio.call("generate_video", prompt="a cat")
    studio.call("generate_video", MEMBER, prompt="a dog")
    assert studio.say("/stop") == "Stopped."
    service.state = "done"
    studio.advance(20)
    assert [message.chat for message in studio.sent("ready")] == [MEMBER]
