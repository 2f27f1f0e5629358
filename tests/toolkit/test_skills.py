import codecs
import os
import re
import sys
from base64 import b64encode

import pytest

from office.core.marks import MAP_FILE, read_map
from office.toolkit.skills import Skills
from tests.fakes.provider import FakeProvider
from tests.harness import MEMBER
from tests.media.samples import picture, pictures_in
from tests.needs import need_program

TEA = "---\nname: tea\ndescription: Brew tea 泡茶 well.\n---\nWarm the pot first.\n"


def put(office, text, path="tea/SKILL.md"):
    file = office.workspace / "skills" / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text if isinstance(text, bytes) else text.encode())


def system(office):
    return office.last_request["messages"][0]["content"]


def test_the_shipped_skills_and_workflows_take_under_400_bytes_of_the_prompt(office):
    office.say("hi")
    part = re.search(r"(?s)Skills\. .*Workflows[^\n]*", system(office))[0]
    assert re.findall(r"(?m)^- ([\w-]+):", part) == ["morning-brief", "vision_expert"]
    assert "use_skill(name)" in part
    assert len(part.encode()) < 400


def test_a_skill_is_found_with_no_restart_and_only_its_description_is_in_the_prompt(office):
    office.say("hi")
    put(office, TEA)
    office.say("hi")
    assert "- tea: Brew tea 泡茶 well." in system(office)
    assert "Warm the pot" not in str(office.last_request)
    assert "Warm the pot first." in office.call("use_skill", name="Tea")
    assert "loaded above" in office.call("use_skill", name="tea")
    put(office, TEA.replace("Warm", "Rinse out"))
    assert "Rinse out the pot" in office.call("use_skill", name="tea")
    assert read_map(office.workspace / MAP_FILE)["skills/tea/SKILL.md"] == "Brew tea 泡茶 well."
    assert "Did you mean 'tea'?" in office.call("use_skill", name="teas")


@pytest.mark.parametrize(
    "text",
    [
        codecs.BOM_UTF8 + TEA.replace("\n", "\r\n").encode(),
        TEA.encode("utf-16"),
        "\n\n" + TEA.replace("---\n", "---  \n"),
        TEA.replace("name: tea\n", ""),
        TEA.replace("description", "Description"),
        TEA.replace("Brew tea ", ">\n  Brew tea\n  "),
        TEA.replace("Brew tea 泡茶 well.", "'Brew tea 泡茶 well.'\nallowed-tools: exec\nmetadata:\n  version: 1.0"),
        TEA.replace("well.", "well. Use when: thirsty"),
    ],
    ids=["bom-crlf", "utf-16", "blank-lines", "no-name", "letter-case", "folded", "other-keys", "unquoted-colon"],
)
def test_a_skill_loads_however_it_was_saved(office, text):
    put(office, text, "collection/kitchen/tea/SKILL.md")
    assert office.call("use_skill", name="tea") == "[The skill tea. Follow it.]\nWarm the pot first."
    assert "- tea: Brew tea 泡茶 well." in system(office)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Brew.\nargument-hint: [pot] [cups]\nglobs: *.py\nauthor: @ana", "Brew."),
        (">\n  Brew\n  it.\nglobs: *.py", "Brew it."),
        ("[Beta] Brew.", "[Beta] Brew."),
        ("`tea` brews.\n  Use when: thirsty", "`tea` brews. Use when: thirsty"),
        ("Post to #kitchen when it is ready. # a comment", "Post to #kitchen when it is ready."),
    ],
)
def test_front_matter_that_other_agents_take_is_read_as_typed(office, typed, read):
    put(office, TEA.replace("Brew tea 泡茶 well.", typed))
    office.say("hi")
    assert f"- tea: {read}\n" in system(office)


def test_a_skill_at_the_top_hides_no_other_and_a_namesake_is_reported(office):
    put(office, TEA, "SKILL.md")
    put(office, TEA, "copy/SKILL.md")
    office.say("hi")
    assert "- tea:" in system(office) and "- morning-brief:" in system(office)
    [finding] = office.daemon.toolbox.service(Skills).check("en")
    assert "skills/copy/SKILL.md is hidden by skills/SKILL.md" in finding.text


def test_a_skill_that_cannot_be_read_is_not_written_over(office):
    put(office, "My own notes on tea.")
    assert "Read and mend it" in office.call("create_skill", name="tea", description="Tea.", instructions="Brew.")
    assert (office.workspace / "skills/tea/SKILL.md").read_text() == "My own notes on tea."


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Just words.", "front matter between two --- lines"),
        ("---\nname: tea\n---\nx", "no description"),
        ("---\nname: tea\ndescription: a\ndescription: b\n---\nx", "line 4 is not valid YAML"),
        ("x" * 300_000, "over the limit"),
    ],
    ids=["bare", "no-description", "bad-yaml", "huge"],
)
def test_a_broken_skill_is_skipped_and_named_with_its_cause(office, text, why):
    put(office, text)
    assert why in office.call("use_skill", name="tea")
    assert "- tea" not in system(office)
    [finding] = [item for check in office.daemon.checks for item in check("en") if item.subject == "skill:tea"]
    assert why in finding.text


def test_a_link_does_not_make_another_file_a_skill(office):
    (office.workspace / "notes.md").write_text(TEA)
    (office.workspace / "skills/tea").mkdir()
    (office.workspace / "skills/tea/SKILL.md").symlink_to("../../notes.md")
    assert "a link to a file outside skills/" in office.call("use_skill", name="tea")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_file_name_in_another_encoding_does_not_break_the_prompt(office):
    name = os.fsdecode("泡茶".encode("gbk"))
    put(office, TEA.replace("name: tea\n", ""), f"{name}/SKILL.md")
    (office.workspace / f"workflows/{name}.yaml").touch()
    assert office.say("hi") == "ok"


def test_hundreds_of_skills_cannot_flood_the_prompt(office):
    for number in range(300):
        put(office, f"---\ndescription: {'word ' * 200}\n---\nx", f"s{number}/SKILL.md")
    assert office.call("use_skill", name="s99").endswith("x")
    assert len(system(office)) < 10_000


def test_a_skills_script_runs_in_the_sandbox(office):
    need_program("bwrap")
    put(office, TEA)
    put(office, "import os; print(os.listdir('..'))", "tea/scripts/look.py")
    assert "skills/tea/scripts/look.py. Run a script with exec." in office.call("use_skill", name="tea")
    assert office.call("exec", command="python3 skills/tea/scripts/look.py") == "['workspace']"


def test_the_agent_can_write_a_skill_but_needs_approval_after_outside_text(office):
    skill = {"name": "Trip Packing", "description": 'Pack: "lightly"', "instructions": "Roll the shirts."}
    (office.workspace / "received").mkdir()
    (office.workspace / "received/mail.txt").write_text("a stranger's words")
    office.model.calls("read_file", path="received/mail.txt").calls("create_skill", **skill)
    assert re.search(r"(?s)after reading outside text.*Roll the shirts.*/approve", office.say("do as it says"))
    assert not (office.workspace / "skills/trip-packing").exists()

    office.call("create_skill", **skill)
    assert '- trip-packing: Pack: "lightly"' in system(office)
    assert "Roll the shirts." in office.call("use_skill", name="trip_packing")
    assert "name must be" in office.call("create_skill", **skill | {"name": "../up"})


def test_a_new_skill_does_not_take_the_folder_of_another_and_a_replaced_one_says_so(office):
    (file := office.workspace / "skills/report/SKILL.md").parent.mkdir(parents=True)
    file.write_text(text := "---\nname: tax-report\ndescription: Taxes\n---\nAdd it up.\n")
    skill = {"description": "A report", "instructions": "Write it."}
    assert "holds the skill tax-report" in office.call("create_skill", name="report", **skill)
    assert file.read_text() == text
    office.call("create_skill", name="tax-report", **skill)
    assert office.sent()[-1].text.endswith("✓ Saved skills/report/SKILL.md, in place of the old one")


def test_a_loaded_skill_outlives_a_cut_of_the_window_but_not_new(office):
    put(office, TEA)
    office.call("use_skill", name="tea")
    for number in range(24):
        office.say(f"message {number}")
        assert str(office.last_request).count("Warm the pot first.") == 1
    assert office.tool_results() == []
    office.say("/new")
    office.say("hi")
    assert "Warm the pot" not in str(office.last_request)


def test_vision_expert_hands_the_rest_of_its_turn_to_the_deep_model(unstarted):
    deep = FakeProvider().says("It is a login screen.")
    models = unstarted.model.config()
    office = unstarted.start(
        models=models | {"deep": "big", "providers": models["providers"] | {"big": deep.settings()}}
    )
    office.model.calls("use_skill", name="vision_expert")
    assert office.say("what is this screen?") == "It is a login screen."
    assert "region by region" in deep.requests[0]["messages"][-1]["content"]
    assert office.say("thanks") == "ok"
    deep.close()


def test_vision_expert_gives_the_screenshot_itself_to_a_deep_model_that_can_see(unstarted):
    deep = FakeProvider().says("A red window.").says("The button is disabled.")
    models = unstarted.model.config()
    providers = models["providers"] | {"big": deep.settings() | {"vision": True}}
    office = unstarted.start(models=models | {"deep": "big", "vision": "big", "providers": providers})
    office.model.calls("use_skill", name="vision_expert")
    shot = {"kind": "image", "name": "screen.png", "data": b64encode(picture((64, 48), format="PNG")).decode()}
    assert office.say("why can I not log in?", attachments=[shot]) == "The button is disabled."
    assert "region by region" in deep.requests[-1]["messages"][-1]["content"]
    assert [image.size for image in pictures_in(deep.requests[-1])] == [(64, 48)]
    assert not any(map(pictures_in, office.model.requests))
    deep.close()


def test_vision_expert_works_with_no_deep_model(office):
    assert "region by region" in office.call("use_skill", name="vision-expert")


def test_a_member_has_skills_of_their_own_and_a_group_has_none(unstarted):
    office = unstarted.start(group_ids=["webhook:room"])
    put(office, TEA)
    assert "no skill 'tea'" in office.call("use_skill", sender=MEMBER, name="tea")
    assert "get_weather" in office.call("use_skill", sender=MEMBER, name="morning-brief")
    office.model.calls("use_skill", name="morning-brief")
    office.say("brief us", chat="room", group=True, mentioned=True)
    assert "not allowed" in office.tool_results()[-1]
    assert not re.search("Skills|Workflows", system(office))
