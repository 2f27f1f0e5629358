"""What both entries share: the flags that name the home folder, exit statuses, and running until a signal."""

import signal
import sqlite3
import sys
from argparse import SUPPRESS, ArgumentError, ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from threading import Event

from office import __version__
from office.core.errors import OfficeError
from office.core.footprint import keep_small
from office.core.home import Home
from office.core.store import is_disk_trouble

Run = Callable[[Home, Namespace], int | None]
"""A command's body. It returns the exit status; None is 0."""


class CommandLine:
    def __init__(self, name: str, description: str, default: Run) -> None:
        self.parser = _with_home_flags(ArgumentParser(name, description=description))
        self.parser.add_argument("--version", action="version", version=f"{name} {__version__}")
        self.parser.set_defaults(run=default)
        self._branches = {"": self.parser.add_subparsers(title="commands", metavar="COMMAND")}

    def add(self, name: str, about: str, run: Run | None = None) -> ArgumentParser:
        """Without `run` it is a family, whose members are added after it: "memory", then "memory search"."""
        family, _, word = name.rpartition(" ")
        parser = _with_home_flags(self._branches[family].add_parser(word, help=about, description=about))
        if run:
            parser.set_defaults(run=run)
        else:
            self._branches[name] = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
        return parser

    def run(self, argv: Sequence[str] | None = None) -> int:
        keep_small()
        arguments = self.parser.parse_args(argv)
        run: Run = arguments.run
        try:
            home = Home.locate(getattr(arguments, "home", None), getattr(arguments, "config", None))
            return run(home, arguments) or 0
        except OfficeError as error:
            print(f"{self.parser.prog}: {error}", file=sys.stderr)
            return error.status
        except OSError as error:
            if not isinstance(error, BrokenPipeError):
                print(f"{self.parser.prog}: {error}", file=sys.stderr)
            return 1
        except sqlite3.OperationalError as error:
            if not is_disk_trouble(error):
                raise
            print(f"{self.parser.prog}: Cannot write the store: {error}. Check the free disk.", file=sys.stderr)
            return 1
        except (KeyboardInterrupt, EOFError):
            print(file=sys.stderr)
            return 130


def asks_only_to_serve(argv: Sequence[str] | None) -> bool:
    try:
        _, rest = _with_home_flags(ArgumentParser(add_help=False, exit_on_error=False)).parse_known_args(argv)
    except ArgumentError:
        return False
    return rest in ([], ["serve"])


def stop_signal() -> Event:
    """Set by SIGTERM, SIGINT or SIGHUP from now on."""
    signalled = Event()
    _on_signals([signal.SIGTERM, signal.SIGINT, signal.SIGHUP], lambda *_: signalled.set())
    return signalled


def exit_on_signal() -> None:
    """From now on SIGTERM and SIGHUP unwind the main thread, so that what it has set up is put back."""
    numbers: list[int] = [signal.SIGTERM, signal.SIGHUP]

    def unwind(number: int, _: object) -> None:
        _on_signals(numbers, lambda *_: None)  # a closed window can send two: one from the shell, one from the kernel
        sys.exit(128 + number)

    _on_signals(numbers, unwind)


def _on_signals(numbers: list[int], handle: Callable[[int, object], None]) -> None:
    for number in numbers:
        if signal.getsignal(number) != signal.SIG_IGN or number == signal.SIGTERM:  # nohup is respected
            signal.signal(number, handle)


def _with_home_flags(parser: ArgumentParser) -> ArgumentParser:
    """With no default, a flag given before a subcommand survives the subcommand's own parser."""
    parser.add_argument("--home", metavar="DIR", default=SUPPRESS, help="the home folder (AGENT_DATA, or ~/.xiaowang)")
    parser.add_argument("--config", metavar="FILE", default=SUPPRESS, help="the config (AGENT_CONFIG, or in the home)")
    return parser
