"""What a test needs from the machine. Its absence skips the test on a laptop, and fails it in CI."""

import os
import shutil

import pytest


def need(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def need_program(name):
    need(shutil.which(name), f"the program {name}")
    return shutil.which(name)
