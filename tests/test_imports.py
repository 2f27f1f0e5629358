import subprocess
import sys

import pytest

from office import CODE_ROOT


def check(root, path, code):
    for name in ("xiaowang.py", "llm.py", "tools_files.py", "tools_admin.py", path):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(code if name == path else "")
    command = [sys.executable, CODE_ROOT / "scripts" / "check_imports.py", root]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("path", "code", "fault"),
    [
        ("office/chat/inbox.py", "import os, llm", "1: imports llm, but nothing in office/"),
        ("office/late.py", "def f():\n    from llm import run", "2: imports llm, but nothing in office/"),
        ("llm.py", "import xiaowang as app", "1: imports xiaowang, but only an entry"),
        ("tools_files.py", "from router import main", "1: imports router, but only an entry"),
        ("tools_files.py", "import tools_admin", "1: imports tools_admin, but no tools_*"),
        ("xiaowang.py", "from tests.fakes import clock", "1: imports tests, but that is not part"),
    ],
)
def test_an_import_against_the_direction_is_named(tmp_path, path, code, fault):
    result = check(tmp_path, path, code)
    assert result.returncode == 1
    assert result.stderr.startswith(f"{path}:{fault}")


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("xiaowang.py", "import llm, tools_files, office.core"),
        ("tools_files.py", "import llm\nfrom office.core import text"),
        ("office/chat/inbox.py", "from office.models import llm\nfrom .llm import run"),
    ],
)
def test_an_import_along_the_direction_passes(tmp_path, path, code):
    assert check(tmp_path, path, code).returncode == 0
