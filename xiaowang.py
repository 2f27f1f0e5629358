"""7/24 Office: the command line, and the one place where everything is wired together."""

from office.bootstrap import ensure_environment

if __name__ == "__main__":
    ensure_environment()

import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

import archive
import llm
import mcp_client
import memory
import nudge
import scheduler
import tools_admin
import tools_files
import tools_memory
import tools_messaging
import tools_mirror
import tools_page
import tools_plan
import tools_schedule
import tools_search
import tools_video
from archive import ArchiveSettings
from office.channels import catalog
from office.channels.api import Api
from office.channels.direct import Direct
from office.chat import controls, groups, introduction
from office.cli import running
from office.cli.banner import banner
from office.cli.entry import CommandLine, asks_only_to_serve
from office.console import jobs as jobs_view
from office.console import memories as memory_view
from office.console import site as console
from office.core.clock import Clock
from office.core.config import Url, doc, load
from office.core.home import Home
from office.daemon import Office
from office.data import backups
from office.health import doctor, pulse
from office.health import tools as health_tools
from office.health.settings import HeartbeatSettings
from office.jobs.book import JobSettings
from office.mcp import settings as mcp
from office.media import parcels, senses
from office.models.speech_settings import SpeechSettings
from office.pages import echarts
from office.recall.settings import MemorySettings
from office.search.settings import SearchSettings
from office.settings import Settings
from office.tenants import guest
from office.toolkit import skills
from office.toolkit.custom import tools as custom_tools
from office.toolkit.custom.shelf import CustomToolSettings
from office.video.api import VideoSettings


class Config(Settings, frozen=True):
    messaging: Annotated[catalog.Messaging, doc("The chat platforms.")] = catalog.Messaging()
    memory: Annotated[MemorySettings, doc("Long-term memory.")] = MemorySettings()
    jobs: Annotated[JobSettings, doc("Reminders and scheduled tasks.")] = JobSettings()
    archive: Annotated[ArchiveSettings, doc("The daily black box.")] = ArchiveSettings()
    heartbeat: Annotated[HeartbeatSettings, doc("The process that watches the daemon.")] = HeartbeatSettings()
    asr: Annotated[SpeechSettings, doc("Speech recognition.")] = SpeechSettings()
    video_api: Annotated[VideoSettings, doc("The service behind generate_video.")] = VideoSettings()
    custom_tools: Annotated[CustomToolSettings, doc("The tools that the agent writes.")] = CustomToolSettings()
    search: Annotated[SearchSettings, doc("Web search, page reading, maps and weather.")] = SearchSettings()
    page_base_url: Annotated[Url | None, doc("Where people reach /p. Without it, pages are sent as files.")] = None
    page_days: Annotated[float, doc("How long a page is kept.", gt=0, le=3650)] = 30
    echarts_source: Annotated[str, doc(f"A URL or path of ECharts {echarts.VERSION}.", min_length=1)] = echarts.SOURCE
    mcp_servers: Annotated[mcp.Servers, doc("MCP servers, by name.")] = {}  # noqa: RUF012 (msgspec copies it)
    console: Annotated[bool, doc("Serve the web console.")] = True
    router: Annotated[guest.GuestSettings | None, doc("Set by the router for its tenants.")] = None

    @classmethod
    def respell(cls, data: Any) -> Any:
        return mcp.respell(data)


def build(home: Home, clock: Clock | None = None) -> Office:
    """A whole daemon, not yet started. To remove a feature, delete its module, its tools and its lines here."""
    config = load(home.config_file, Config)
    office = Office(config, home, clock or Clock())
    office.turns.think = llm.ToolLoop(office).run
    nudge.plug(office)
    controls.plug(office)
    if config.introduce:
        introduction.plug(office)

    # Where people write
    catalog.plug(office, config.messaging)
    groups.plug(office)
    office.outbox.add_channel(Direct(office, "terminal"))
    office.outbox.add_channel(Api(office))

    # Files, media and the machine
    office.toolbox.add(tools_files)
    office.toolbox.add(tools_messaging)
    office.toolbox.add(tools_admin)
    office.toolbox.add(health_tools)
    senses.plug(office, config.asr)
    parcels.plug(office)
    tools_video.plug(office, config.video_api)

    # Time, and looking after itself
    schedules = scheduler.plug(office, config.jobs)
    tools_schedule.plug(office, schedules)
    archive.plug(office, config.archive)
    checklist = pulse.plug(office, doctor.plug(office).stuck, config.heartbeat)
    backups.plug(office)

    # Memory
    memories = memory.plug(office, config.memory)
    tools_memory.plug(office, memories)

    # Everyday tools
    tools_search.plug(office, config.search)
    tools_page.plug(office, config.page_base_url, config.echarts_source, config.page_days)
    tools_mirror.plug(office)

    # Extending itself
    custom_tools.plug(office, config.custom_tools)
    library = skills.plug(office)
    plans = tools_plan.plug(office)
    mcp_client.plug(office, config.mcp_servers, lambda: load(home.config_file, Config).mcp_servers)

    # Who watches over it: its owner in a browser, or a router
    site = console.plug(office) if config.console else None
    guest.plug(office, config.router)

    # Where two features meet. Each of these goes with either one.
    checklist.is_away = schedules.is_away
    plans.find_skill = library.find
    if site:
        jobs_view.plug(site, schedules.jobs)
    if site and memories:
        memory_view.plug(site, memories)
    return office


def serve(home: Home, arguments: Namespace) -> None:
    office = _first_start(home)
    running.fetch_model(office)
    running.serve(office, lambda: banner(office))


def chat(home: Home, arguments: Namespace) -> int:
    return running.chat(_first_start(home), " ".join(arguments.text) if arguments.text else None, partial(build, home))


def _first_start(home: Home) -> Office:
    if not home.config_file.exists():
        from office.cli import setup

        setup.first_start(home)
    return build(home)


def command_line() -> CommandLine:
    cli = CommandLine("xiaowang", "7/24 Office: a personal AI agent that runs all day behind a chat app.", serve)
    cli.add("serve", "run the daemon in the foreground (the default)", serve)
    return cli


def add_commands(cli: CommandLine) -> CommandLine:
    """All but `serve`. They are imported here, so that the daemon never carries them."""
    from office.channels.login import log_in
    from office.cli import setup
    from office.codemap import command as codemap
    from office.data import migrate
    from office.health import commands as health
    from office.recall import cli as memory_cli

    def set_up(home: Home, arguments: Namespace) -> None:
        setup.Setup(home, arguments, Config, build).run()

    def login(home: Home, arguments: Namespace) -> None:
        office = build(home)
        try:
            log_in(office, arguments.platform)
        finally:
            office.stop()

    talk = cli.add("chat", "talk to it as the owner", chat)
    talk.add_argument("text", metavar="TEXT", nargs="*", help="print the answer to this, and exit")
    setup.add_arguments(cli.add("setup", "choose a model, a chat app and a time zone", set_up))
    platform = cli.add("login", "log in to WeChat with a QR code, or try another platform's credentials", login)
    platform.add_argument("platform", choices=list(catalog.PLATFORMS))
    health.add(cli, build, lambda home: load(home.config_file, Config).heartbeat)
    memory_cli.add(cli, build, lambda office: office.toolbox.service(memory.Memory))
    cli.add("backup", "write the home folder to one file", backups.backup).add_argument("file", metavar="FILE")
    cli.add("restore", "fill an empty home folder from a backup", backups.restore).add_argument("file", metavar="FILE")
    bring_over = partial(migrate.run, shape=Config, build=build)
    migrate.add_arguments(cli.add("migrate", "bring over the original 7/24 Office", bring_over))
    codemap.add_arguments(cli.add("codemap", codemap.ABOUT, lambda home, given: codemap.run(build(home), given)))
    return cli


def main(argv: Sequence[str] | None = None) -> int:
    cli = command_line()
    return (cli if asks_only_to_serve(argv) else add_commands(cli)).run(argv)


if __name__ == "__main__":
    sys.exit(main())
