"""The `codemap` subcommand."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from office.chat.people import OWNER
from office.codemap import hook
from office.codemap.repository import Repository
from office.codemap.update import OVERVIEW_FILE, Busy, Mapper
from office.core.marks import MAP_FILE
from office.core.words import Phrase
from office.daemon import Office
from office.models.base import Request

ABOUT = "have the model keep a map of a git repository, from a commit hook"
MAX_ROOM = 12_000

INSTALLED = Phrase(
    "Installed in {hook}.\nAfter each commit, {map} and the marked part of {overview} are updated in the background. "
    "For that, the repository's code is sent to the model {model}.\nTo make the first map now, add --update.",
    "已安装到 {hook}。\n每次提交后会在后台更新 {map} 和 {overview} 中带标记的部分。"
    "为此，仓库的代码会发送给模型 {model}。\n加上 --update 可立即生成。",
)
REMOVED = Phrase("The hook is removed. The map is left as it is.", "钩子已移除，已有的文件保持不变。")
NO_HOOK = Phrase("There is no codemap hook to remove in {root}.", "{root} 中没有可移除的 codemap 钩子。")
UPDATED = Phrase("{map} lists {count:file|files}.", "{map} 现有 {count} 个文件。")
WAITING = Phrase(
    "{count:more waits|more wait} for the next commit or --update.", "还有 {count} 个文件等待下次提交或 --update。"
)
BUSY = Phrase(
    "Git is in the middle of a rebase or the like, or has switched branches. The next commit catches up.",
    "git 正在变基或合并，或已切换分支，下次提交时再更新。",
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("repository", metavar="REPOSITORY", help="its folder, such as .")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--update", action="store_true", help="update the map now, and install nothing")
    instead.add_argument("--remove", action="store_true", help="remove the hook")


def run(office: Office, arguments: Namespace) -> None:
    language = office.settings.language
    try:
        repository = Repository.find(arguments.repository)
        if arguments.update:
            print(_update(office, repository))
        elif arguments.remove:
            print((REMOVED if hook.remove(repository) else NO_HOOK)(language, root=repository.root))
        else:
            file = hook.install(repository, office.home)
            print(INSTALLED(language, hook=file, map=MAP_FILE, overview=OVERVIEW_FILE, model=office.models.default))
    finally:
        office.stop()


def _update(office: Office, repository: Repository) -> str:
    def ask(request: Request) -> str:
        return office.models.ask(OWNER, replace(request, seconds=office.settings.turn_seconds)).message.text

    language, room = office.settings.language, min(office.models.context_tokens // 2, MAX_ROOM)
    try:
        count, waiting = Mapper(repository, ask, office.redact, room).update()
    except Busy:
        return BUSY(language)
    return UPDATED(language, map=MAP_FILE, count=count) + (f"\n{WAITING(language, count=waiting)}" if waiting else "")
