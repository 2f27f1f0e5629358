"""Ordered clips as durable background work: each is polled, across restarts, until it or its failure is delivered."""

import logging
from hashlib import sha256
from threading import Event

from office.chat.commands import Asked
from office.chat.people import Person
from office.chat.turn import Turn
from office.core.clock import DAY, HOUR
from office.core.errors import Cancelled, OfficeError
from office.core.messages import Attachment, Message
from office.core.store import Row
from office.core.text import fenced
from office.core.words import Phrase
from office.daemon import Office
from office.media.files import keep
from office.media.parcels import Parcels
from office.media.scratch import scratch
from office.video.api import NotNow, VideoApi, VideoSettings

log = logging.getLogger(__name__)

POLL_SECONDS = 10
MAX_POLLS = 2 * HOUR // POLL_SECONDS

READY = Phrase("Your video is ready.", "你的视频做好了。")
FAILED = Phrase(
    "I could not get the video that you ordered at {time}: {why}.", "你在 {time} 要的视频没能做出来：{why}。"
)
UNSENT = Phrase("Your video is ready, but I could not send it. {why}", "你的视频做好了，但没能发出。{why}")
AGAIN = Phrase(
    "order a video again, though the last such order may have been taken, and both be charged:\n{prompt}",
    "再次订购视频。上一次同样的订单可能已被受理，两次都可能收费：\n{prompt}",
)
WAITING = Phrase("{count:video|videos} being generated.", "有 {count} 个视频正在生成。")


class VideoJobs:
    def __init__(self, office: Office, settings: VideoSettings) -> None:
        self._office, self._store, self._daily_limit = office, office.store, settings.daily_limit
        self._api = VideoApi(settings, office.http)
        self._loop = office.workers.loop("videos", self._step)
        self._busy: dict[int, Event] = {}
        """What cancels the job that is being polled or downloaded."""

    def order(self, turn: Turn, prompt: str, size: str | None) -> bool:
        """False if that very clip is being made already: asked "is it ready?", a small model orders it again.

        Raises NotNow if it is unknown whether the service took the order, and OfficeError if it did not.
        """
        now = self._office.clock.now()
        recent = "SELECT id, task FROM video_jobs WHERE person = ? AND created_at BETWEEN ? AND ?"
        if len(today := self._store.all(recent, turn.person.id, now - DAY, now)) >= self._daily_limit:
            raise OfficeError(f"the limit of {self._daily_limit} clips a day (video_api.daily_limit) is reached")
        key, wanted = f"video-orders:{turn.session}", sha256(f"{prompt.casefold()} {size}".encode()).hexdigest()
        waiting, in_doubt = [job["id"] for job in self._waiting_for(turn)], [j["id"] for j in today if not j["task"]]
        orders = {order: job for order, job in self._store.get(key, {}).items() if job in waiting + in_doubt}
        if orders.get(wanted) in waiting:
            return False
        if wanted in orders:
            turn.require_approval(AGAIN(turn.language, prompt=fenced(prompt)))
        with self._store.transaction():  # until the service names a task, it is in doubt
            job = {"person": turn.person.id, "chat": turn.chat, "task": "", "state": "failed", "created_at": now}
            job_id = self._store.insert("video_jobs", **job)
            self._store.put(key, orders | {wanted: job_id})
        try:
            task = self._api.submit(prompt, size)
        except OfficeError as error:
            if not isinstance(error, NotNow):
                self._store.run("DELETE FROM video_jobs WHERE id = ?", job_id)
                self._store.put(key, orders)
            raise
        state = "stopped" if turn.cancel.is_set() and not self._office.workers.stopping.is_set() else "waiting"
        self._store.update("video_jobs", job_id, task=task, state=state)
        self._loop.wake()
        if state == "stopped":
            raise Cancelled
        return True

    def stop(self, asked: Asked) -> bool:
        jobs = self._waiting_for(asked)
        for job in jobs:
            self._store.update("video_jobs", job["id"], state="stopped")
            self._busy.get(job["id"], Event()).set()
        return bool(jobs)

    def suspend(self) -> None:
        for cancel in list(self._busy.values()):
            cancel.set()

    def status(self, asked: Asked) -> str:
        return WAITING(asked.language, count=count) if (count := len(self._waiting_for(asked))) else ""

    def _waiting_for(self, asked: Asked | Turn) -> list[Row]:
        sql = "SELECT id FROM video_jobs WHERE state = 'waiting' AND person = ? AND chat = ?"
        return self._store.all(sql, asked.person.id, asked.chat)

    def _step(self) -> float | None:
        jobs = self._store.all("SELECT * FROM video_jobs WHERE state = 'waiting' ORDER BY id")
        for job in jobs:
            person = self._office.people.get(job["person"])
            self._busy = {job["id"]: (cancel := Event())}
            try:
                self._advance(job, person, cancel)
            except Cancelled:
                return 0
            except (OfficeError, OSError) as error:
                log.info("Video %d: %s", job["id"], type(error).__name__)
                if isinstance(error, NotNow | OSError) and job["polls"] < MAX_POLLS:
                    self._store.update("video_jobs", job["id"], polls=job["polls"] + 1)
                else:
                    ordered = f"{person.local(job['created_at']):%H:%M}"
                    self._finish(job, "failed", FAILED(person.language, time=ordered, why=error))
        return POLL_SECONDS if jobs else None

    def _advance(self, job: Row, person: Person, cancel: Event) -> None:
        if not (url := self._api.poll(job["task"])):
            raise NotNow("the service is taking too long")
        with scratch(self._office.sandbox, cancel) as work:
            self._api.download(url, work.folder / "clip", cancel)
            path = keep(person.workspace, "videos/generated.mp4", work.folder / "clip")
        try:
            parcel = Parcels(self._office).pack(person, job["chat"], path, "video", cancel)
        except OfficeError as error:
            return self._finish(job, "failed", UNSENT(person.language, why=error))
        kept = f" [It is {person.workspace.name_of(path)}]"
        return self._finish(job, "delivered", READY(person.language), [parcel], kept)

    def _finish(self, job: Row, state: str, text: str, parcels: list[Attachment] | None = None, kept: str = "") -> None:
        """The chat's history gets it too, so that "add music to it" can be understood."""
        office, where = self._office, (job["person"], job["chat"])
        with self._store.transaction():
            ended = self._store.run(
                "UPDATE video_jobs SET state = ? WHERE id = ? AND state = 'waiting'", state, job["id"]
            )
            if ended:
                office.outbox.send(*where, text, parcels or [])
                office.sessions.note(*where, Message("assistant", office.redact(text) + kept, "event"), origin="video")
