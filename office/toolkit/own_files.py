"""The files by which the agent extends itself: reading and saving one, and the map that says which does what."""

import logging
import re
from collections.abc import Mapping

from office.chat.turn import Turn
from office.core.errors import OfficeError
from office.core.files import write_atomically
from office.core.marks import MAP_FILE, read_map, write_map
from office.core.text import decode, fenced, shorten
from office.core.words import Phrase
from office.core.workspace import Workspace
from office.toolkit.profiles import Profile

log = logging.getLogger(__name__)

PROFILES: tuple[Profile, ...] = ("default", "scheduler")
"""Where skills and workflows may be used."""

SAVE = Phrase(
    "save {name}, which will steer later turns, after reading outside text:\n{content}",
    "在读过外部内容之后保存 {name}，它会影响之后的对话：\n{content}",
)
SAVED = Phrase("✓ Saved {name}", "✓ 已保存 {name}")
REPLACED = Phrase("✓ Saved {name}, in place of the old one", "✓ 已保存 {name}，替换了原有的内容")


def may_use(turn: Turn) -> bool:
    return turn.profile in PROFILES and turn.person.role != "group"


def plain_name(name: str) -> str:
    """`Vision expert`, `vision_expert` and `vision-expert` are one name."""
    return re.sub(r"[\s_-]+", "-", name.lower()).strip("-")


def read_instructions(workspace: Workspace, name: str, max_bytes: int) -> str:
    """Only from where outside text cannot write unasked. Raises ValueError, OfficeError or OSError."""
    if not workspace.instructs(workspace.resolve(name)):
        raise ValueError(f"it is a link to a file outside {name.partition('/')[0]}/")
    return decode(workspace.read(name, max_bytes))


def save_instructions(turn: Turn, name: str, content: str) -> str:
    """Returns the receipt."""
    path = turn.workspace.resolve(name)
    if turn.journal.read_outside:
        turn.require_approval(SAVE(turn.language, name=name, content=fenced(content)))
    receipt = REPLACED if path.exists() else SAVED
    write_atomically(path, content.encode())
    return receipt(turn.language, name=name)


def update_map(workspace: Workspace, folder: str, descriptions: Mapping[str, str]) -> None:
    """Replace the rows of one folder's files. The map is a convenience, so trouble with it stops nothing."""
    path = workspace.root / MAP_FILE
    try:
        old = read_map(path)
        rows = {name: does for name, does in old.items() if not name.startswith(f"{folder}/")}
        rows |= {name: shorten(does, 160) for name, does in descriptions.items()}
        if rows != old:
            write_map(path, rows)
    except (OSError, OfficeError) as error:
        log.warning("The map of tools and skills was not updated: %s", error)
