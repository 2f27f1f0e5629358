"""`xiaowang codemap`, with real git, on repositories that each test makes and throws away."""

import json
import os
import re
import subprocess

import pytest

import xiaowang
from office.core.marks import BEGIN, END, MAP_FILE, read_map, read_marked
from tests.fakes.provider import says
from tests.harness import wait_until
from tests.needs import need_program


class Project:
    def __init__(self, root, stage):
        self.root, self.stage = root, stage
        self.hook = root / ".git/hooks/post-commit"
        root.mkdir()
        self.git("init", "-b", "main")

    def git(self, *arguments, check=True):
        who = {f"GIT_{role}_{key}": "test" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")}
        env = {"PATH": os.environ["PATH"], "HOME": str(self.root), "GIT_CONFIG_NOSYSTEM": "1"} | who
        return subprocess.run(["git", *arguments], cwd=self.root, env=env, check=check, capture_output=True, timeout=30)

    def commit(self, files):
        for name, content in files.items():
            (self.root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        self.git("add", "--", *files)
        return self.git("commit", "-qm", "A change")

    def codemap(self, *flags):
        return xiaowang.main(["--home", str(self.stage.home.root), "codemap", str(self.root), *flags])

    def asked(self):
        """What the model was shown since this was last called."""
        texts = [body["messages"][-1]["content"] for body in self.stage.model.requests]
        self.stage.model.requests.clear()
        return texts

    @property
    def map(self):
        return read_map(self.root / MAP_FILE)

    @property
    def log(self):
        file = self.root / ".git/codemap.log"
        return file.read_text() if file.exists() else ""


def describe(body):
    """Says of each file the last line that it was shown of it."""
    text = body["messages"][-1]["content"]
    if text.startswith("# The overview"):
        return says("```markdown\nAn overview.\n```")
    files = {part.splitlines()[0]: part.strip().splitlines()[-1] for part in re.split(r"(?m)^## ", text)[1:]}
    return says(f"```json\n{json.dumps(files | {'invented.py': 'No such file'})}\n```")


@pytest.fixture
def project(tmp_path, process):
    need_program("git")
    process.write_config()
    process.model.respond = describe
    return Project(tmp_path / "it's my 项目", process)


def test_a_commit_returns_before_the_model_answers_and_the_map_follows(project):
    mine = f"# Mine\r\n\r\n{BEGIN}\r\nold\r\n{END}\r\nMine too"
    assert project.codemap() == 0
    gate = project.stage.model.holds()
    done = project.commit({"a.py": "Adds\n", "ARCHITECTURE.md": mine})
    assert done.stdout + done.stderr == b""
    assert gate.reached.wait(60)
    gate.release()
    wait_until(lambda: "lists 1 file" in project.log)
    assert project.map == {"a.py": "Adds"}
    assert (project.root / "ARCHITECTURE.md").read_bytes() == mine.replace("old", "An overview.").encode()
    assert project.git("rev-list", "--count", "HEAD").stdout == b"1\n"


def test_a_dead_model_fails_no_commit_and_the_next_one_catches_up(project):
    project.codemap()
    project.stage.model.fails(401)
    project.commit({"a.py": "First\n"})
    wait_until(lambda: "refused the API key" in project.log)
    assert not (project.root / MAP_FILE).exists()
    project.commit({"b.py": "Second\n"})
    wait_until(lambda: "lists 2 files" in project.log)
    assert project.map == {"a.py": "First", "b.py": "Second"}


def test_the_model_sees_only_the_diff_and_git_settles_renames_and_deletions(project):
    project.commit({"edited.py": "top\n" + "x\n" * 9, "same.py": "Same\n", "old.py": "Moves\n", "gone.py": "Goes\n"})
    project.codemap("--update")
    project.asked()
    project.git("mv", "old.py", "新 name.py")
    project.git("rm", "gone.py")
    project.commit({"edited.py": "top\n" + "x\n" * 9 + "new\n"})
    project.codemap("--update")
    rows, overview = project.asked()
    assert rows == "## edited.py\nOld description: x\nDiff:\n@@ -8,3 +8,4 @@ x\n x\n x\n x\n+new\n\n"
    assert all(words in overview for words in ("An overview.", "Renamed to 新 name.py", "Deleted.", "+new"))
    assert project.map == {"edited.py": "+new", "same.py": "Same", "新 name.py": "Moves"}


def test_committing_the_map_itself_costs_no_model_call(project):
    project.commit({"a.py": "Adds\n"})
    project.codemap("--update")
    project.asked()
    project.git("add", "-A")
    project.git("commit", "-m", "The map")
    project.codemap("--update")
    assert (project.asked(), project.git("status", "--porcelain").stdout) == ([], b"")


def test_keys_are_not_shown_and_any_encoding_is_read(project):
    key = project.stage.model.api_key
    project.commit(
        {
            ".env": "A=hidden",
            "a.py": f"key = {key}",
            "gbk.txt": "这是说明文件".encode("gbk"),
            "logo.png": b"\x89\0\1\xff\0",
        }
    )
    project.codemap("--update")
    assert project.map == {"a.py": "key = [redacted]", "gbk.txt": "这是说明文件", "logo.png": "(not text)"}
    assert "hidden" not in str(project.asked())


def test_a_large_repository_is_mapped_in_parts_that_fit_the_window(project, capsys):
    project.stage.write_config(models=project.stage.model.config(context_tokens=4096))
    project.commit({f"f{n}.py": f"{n}\n" * (5000 if n < 4 else 1) for n in range(203)})
    project.codemap("--update")
    assert "3 more wait" in capsys.readouterr().out
    assert max(map(len, project.asked())) < 4096 * 3 // 2 + 100
    project.codemap("--update")
    assert len(project.map) == 203


def test_answers_that_are_no_use_change_nothing_and_are_asked_for_again(project):
    project.commit({"a.py": "Adds\n"})
    project.stage.model.says("I would rather not.").says('{"a.py": "Adds"}').says("")
    assert (project.codemap("--update"), project.map) == (1, {})
    assert (project.codemap("--update"), project.map) == (1, {"a.py": "Adds"})
    assert (project.codemap("--update"), read_marked(project.root / "ARCHITECTURE.md")) == (0, "An overview.")


def test_nothing_is_written_in_the_middle_of_a_rebase(project, capsys):
    project.commit({"a.py": "One\n"})
    project.commit({"a.py": "Two\n"})
    project.git("rebase", "--exec", "false", "HEAD~1", check=False)
    assert project.codemap("--update") == 0
    assert "middle of a rebase" in capsys.readouterr().out
    assert project.git("status", "--porcelain").stdout == b""


def test_an_existing_hook_keeps_working_and_is_as_it_was_after_removal(project):
    project.hook.write_text(theirs := "#!/usr/bin/env bash\necho ran > theirs\nexit 0\n")
    project.hook.chmod(0o755)
    assert (project.codemap(), project.codemap()) == (0, 0)
    assert project.hook.read_text().count("xiaowang codemap") == 1
    project.commit({"a.py": "Adds\n"})
    wait_until(lambda: "lists 1 file" in project.log)
    assert (project.root / "theirs").exists()
    project.codemap("--remove")
    assert project.hook.read_text() == theirs


def test_a_hook_of_our_own_is_removed_whole_and_an_empty_repository_is_no_error(project):
    assert (project.codemap(), project.codemap("--update"), project.codemap("--remove")) == (0, 0, 0)
    assert not project.hook.exists()


def test_a_hook_that_is_not_ours_to_change_is_refused_with_the_line_to_add(project, tmp_path, capsys):
    project.hook.write_text("#!/usr/bin/env python3\n")
    assert project.codemap() == 2
    project.git("config", "core.hooksPath", str(tmp_path / "everyones"))
    assert project.codemap() == 2
    assert re.search(r"(?s)not a shell script.*codemap --update.*shared with other", capsys.readouterr().err)
    assert (project.hook.read_text(), (tmp_path / "everyones").exists()) == ("#!/usr/bin/env python3\n", False)


def test_a_folder_that_is_missing_is_refused(project, capsys):
    project.root /= "missing"
    assert project.codemap() == 2
    assert "Cannot use" in capsys.readouterr().err


def test_a_shared_hook_is_not_removed_and_a_tracked_one_is_not_changed(project, tmp_path):
    project.codemap()
    shared = project.hook.parent.rename(tmp_path / "everyones")
    (project.root / "team").mkdir()
    project.commit({"team/post-commit": "#!/bin/sh\n"})
    (project.root / "team/post-commit").chmod(0o755)
    project.git("config", "core.hooksPath", str(shared))
    assert (project.codemap("--remove"), (shared / "post-commit").exists()) == (2, True)
    project.git("config", "core.hooksPath", "team")
    assert (project.codemap(), (project.root / "team/post-commit").read_text()) == (2, "#!/bin/sh\n")
    project.git("config", "core.hooksPath", "mine")
    assert project.codemap() == 0


def test_a_branch_that_is_switched_to_meanwhile_does_not_get_the_others_map(project):
    project.commit({"a.py": "Adds\n"})
    project.git("switch", "-c", "feature")
    project.commit({"b.py": "Only here\n"})
    project.stage.model.respond = lambda body: project.git("switch", "main") and describe(body)
    assert (project.codemap("--update"), project.git("status", "--porcelain").stdout) == (0, b"")


def test_a_row_that_git_took_back_is_written_again_and_one_reworded_by_hand_stays(project):
    project.commit({"a.py": "Sends email\n", "b.py": "Adds\n"})
    project.codemap("--update")
    project.commit({"a.py": "Charges cards\n", MAP_FILE: (project.root / MAP_FILE).read_text().replace("Adds", "Sums")})
    project.codemap("--update")
    project.git("stash")
    project.codemap("--update")
    assert project.map == {"a.py": "Charges cards", "b.py": "Sums"}
    project.asked()
    assert (project.codemap("--update"), project.asked()) == (0, [])
