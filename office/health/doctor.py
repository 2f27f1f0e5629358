"""Runs the health checks for whoever asks, and once a day by itself: it mends, and tells the owner of new failures."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

from office.chat.commands import Asked, Command, Handover
from office.chat.people import OWNER, channel_of
from office.core.clock import DAY
from office.core.health import Finding
from office.core.messages import Message, ToolCall, event
from office.core.words import Language, Phrase, counted
from office.daemon import Office
from office.health import audit
from office.health.checks import Checks
from office.health.stuck import Stuck
from office.web.server import json_response

log = logging.getLogger(__name__)

TOLD = "health:told"
SIGNS = {"failure": "✗", "warning": "⚠", "ok": "✓"}

WELL = Phrase("Health: all {count} checks pass.", "健康状况：{count} 项检查全部通过。")
UNWELL = Phrase("Health (/diagnose shows all):", "健康状况（发送 /diagnose 查看全部）：")
FOUND = Phrase("My daily check found something that needs you:", "每日自检发现了需要你处理的问题：")
CHECK_BROKE = Phrase("A check could not run ({error}).", "有一项检查无法运行（{error}）。")
SEE_LOG = Phrase("The log has the cause.", "原因见日志。")
ABOUT_DIAGNOSE = Phrase("check my health", "检查运行状况")
ABOUT_REPAIR = Phrase(
    "mend what is safe to mend, and have the model look into the rest", "修复能安全修复的问题，其余交给模型排查"
)


def plug(office: Office) -> "Doctor":
    doctor = Doctor(office)
    office.checks[:0] = Checks(office, doctor.stuck).all()
    office.toolbox.provide(doctor)
    office.chores.daily("health", doctor.daily)
    office.status_lines.append(doctor.status)
    office.api("GET", "/api/checks", lambda request: json_response(examine(office, office.settings.language)))
    office.commands.add(
        Command("diagnose", ABOUT_DIAGNOSE, doctor.diagnose, owner_only=True, slow=True),
        Command("repair", ABOUT_REPAIR, doctor.repair, "[WHAT]", owner_only=True),
    )
    return doctor


def examine(office: Office, language: Language) -> list[Finding]:
    """A check that breaks is a finding, and does not hide the others."""
    findings: list[Finding] = []
    for number, check in enumerate(office.checks):
        try:
            findings += check(language)
        except Exception as error:
            log.exception("A health check failed")
            text = CHECK_BROKE(language, error=type(error).__name__)
            findings.append(Finding(f"check:{number}", "failure", text, SEE_LOG(language)))
    return [replace(item, text=office.redact(item.text), fix=office.redact(item.fix)) for item in findings]


def report(findings: Iterable[Finding]) -> str:
    """A Markdown list, worst first."""
    ordered = sorted(findings, key=lambda finding: list(SIGNS).index(finding.level))
    return "\n".join(f"- {SIGNS[item.level]} {item.text} {item.fix}".rstrip() for item in ordered)


class Doctor:
    def __init__(self, office: Office) -> None:
        self._office = office
        self.stuck = Stuck(office)

    def mend(self) -> list[str]:
        """Only what can lose nothing. Returns what was done."""
        office, done = self._office, []
        if stopped := self.stuck.stop_turns():
            done.append(f"Stopped {counted(stopped, 'stuck turn')}.")
        if parked := office.outbox.backlog()["parked"]:
            office.outbox.release()
            done.append(f"Tried {counted(parked, 'waiting message')} again.")
        for file in audit.exposed(office.home):
            if file.is_relative_to(office.home.root) and audit.is_ours(file):
                file.chmod(file.stat().st_mode & 0o700)
                done.append(f"Made {file.name} private.")
        for draft in audit.leftovers(office.home, office.clock.now() - DAY):
            draft.unlink(missing_ok=True)
            done.append("Removed a half-written temporary file.")
        for line in done:
            log.info("Mended: %s", line)
        return done

    def daily(self) -> None:
        """A failure is told once, and again only if it comes back after it has gone."""
        office, language = self._office, self._office.settings.language
        self.mend()
        failures = [finding for finding in examine(office, language) if finding.level == "failure"]
        with office.store.transaction():
            told = office.store.get(TOLD, [])
            if news := [finding for finding in failures if finding.subject not in told]:
                office.outbox.tell_owner(f"{FOUND(language)}\n{report(news)}", avoid=self._broken_channel(failures))
            office.store.put(TOLD, [finding.subject for finding in failures])
        audit.record_size(office)

    def status(self, asked: Asked) -> str:
        if asked.person.role != "owner":
            return ""
        findings = examine(self._office, asked.language)
        if problems := [finding for finding in findings if finding.level != "ok"]:
            return f"{UNWELL(asked.language)}\n{report(problems)}\n"
        return WELL(asked.language, count=len(findings))

    def diagnose(self, asked: Asked) -> str:
        return report(examine(self._office, asked.language))

    def repair(self, asked: Asked) -> Handover:
        office = self._office
        opening = (
            event(f"[The owner asks you to find what is wrong with you, and mend it.]\n{asked.argument}".strip()),
            Message("assistant", "", "event", [ToolCall("self_check", {})]),
        )
        session = office.sessions.of(asked.person.id, asked.chat)
        office.sessions.add_tool_group(session, "admin")
        return Handover(
            office.turns.start(session, *opening, origin="doctor", profile="diagnostic", sender=asked.sender)
        )

    def _broken_channel(self, failures: Sequence[Finding]) -> str:
        subjects = {finding.subject for finding in failures}
        channels = map(channel_of, self._office.people.chats(OWNER))
        return next((channel for channel in channels if f"channel:{channel}" in subjects), "")
