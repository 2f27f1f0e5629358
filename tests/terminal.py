"""The command line on a real pseudo-terminal."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time

import psutil

from office import CODE_ROOT
from tests.harness import wait_until

# Ctrl-C and getpass need the terminal to be the controlling one, which a session leader gets by asking.
# A run in a shell's background inherits an ignored SIGINT, and one under nohup an ignored SIGHUP.
ATTACH = (
    "import fcntl, os, signal, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0);"
    " signal.signal(signal.SIGINT, signal.SIG_DFL); signal.signal(signal.SIGHUP, signal.SIG_DFL);"
    " os.execv(sys.executable, sys.argv[1:])"
)


class Terminal:
    def __init__(self, *arguments, env=None):
        self._keyboard, inner = pty.openpty()
        fcntl.ioctl(inner, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 100, 0, 0))
        command = [sys.executable, "-c", ATTACH, sys.executable, CODE_ROOT / "xiaowang.py", *arguments]
        env = os.environ | {"TERM": "xterm"} | (env or {})
        self.process = subprocess.Popen(
            command, stdin=inner, stdout=inner, stderr=inner, start_new_session=True, env=env
        )
        os.close(inner)
        self._output, self._read_to = b"", 0

    @property
    def everything(self):
        return self._output.decode(errors="replace")

    @property
    def is_as_a_shell_left_it(self):
        wanted = termios.ECHO | termios.ICANON
        return termios.tcgetattr(self._keyboard)[3] & wanted == wanted

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    def interrupt(self):
        """Ctrl-C, once the program waits. Python does not act on one that comes between a prompt and its read."""
        wait_until(lambda: psutil.Process(self.process.pid).status() == psutil.STATUS_SLEEPING)
        self.type("\x03")

    def expect(self, text, seconds=30):
        """Wait for some text. Returns all that was shown since the last one, up to its end."""
        deadline = time.monotonic() + seconds
        while (found := self._output.find(text.encode(), self._read_to)) < 0:
            assert self._read(deadline), f"{text!r} was not shown, only: {self.everything}"
        start, self._read_to = self._read_to, found + len(text.encode())
        return self._output[start : self._read_to].decode(errors="replace")

    def wait(self):
        deadline = time.monotonic() + 30
        while self._read(deadline):
            pass
        return self.process.wait(5)

    def _read(self, deadline):
        if not select.select([self._keyboard], [], [], max(deadline - time.monotonic(), 0))[0]:
            return False
        try:
            self._output += (chunk := os.read(self._keyboard, 65536))
        except OSError:
            return False
        return bool(chunk) and time.monotonic() < deadline

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)
