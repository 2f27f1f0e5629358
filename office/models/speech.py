"""Speech to text, by whichever engine `asr` sets up. Sound comes as a file of mono 16-bit PCM at 16 kHz."""

import io
import json
import os
import re
import sys
from array import array
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from threading import Event, Lock

from office.core import children
from office.core.cache import cache_folder
from office.core.clock import HOUR, MINUTE, Clock
from office.core.errors import Cancelled, OfficeError
from office.core.files import slug
from office.core.text import shorten
from office.core.words import Language, Phrase
from office.models.speech_settings import SpeechSettings
from office.models.transport import Broken, Exchange
from office.web.client import Http, retry_after

RATE = 16_000
BYTES_PER_SECOND = 2 * RATE
PIECE_SECONDS = {"iFlytek": 45, "endpoint": 120}
BACKOFF_SECONDS = (1, 4)
WHISPER = "Systran/faster-whisper-small"

SET_UP = Phrase(
    "Set `asr` in the config to iFlytek or an OpenAI-compatible endpoint, or install local Whisper: {install}",
    "请在配置的 `asr` 中设置讯飞或兼容 OpenAI 的接口，或安装本地 Whisper：{install}",
)


class Speech:
    def __init__(self, settings: SpeechSettings, http: Http, clock: Clock, home: Path) -> None:
        self.settings = settings
        self._http, self._clock = http, clock
        self._whisper = settings.model or WHISPER
        self._folder = home / Path(self._whisper).expanduser()
        self._one_whisper = Lock()
        """Each holds the whole model in memory."""

    @property
    def name(self) -> str:
        engine = self.settings.engine
        return engine if engine == "iFlytek" else f"{engine} ({self._whisper})"

    def lack(self, language: Language = "en") -> str:
        """What must be set up before anything can be transcribed; empty if nothing."""
        if self.settings.engine != "local Whisper" or find_spec("faster_whisper"):
            return ""
        return SET_UP(language, install=f"{sys.executable} -m pip install 'xiaowang[speech]'")

    def transcribe(self, sound: Path, cancel: Event, downloading: Callable[[], object]) -> str:
        """`downloading` is called before a model is fetched. Raises OfficeError or Cancelled."""
        if lack := self.lack():
            raise OfficeError(lack)
        if self.settings.engine == "local Whisper":
            return self._local(sound, cancel, downloading)
        from office.models.speech_iflytek import dictate

        texts = [
            dictate(self.settings, piece, self._clock, cancel) if self.settings.app_id else self._post(piece, cancel)
            for piece in _pieces(sound, PIECE_SECONDS[self.settings.engine])
        ]
        return " ".join(filter(None, texts))

    def _post(self, piece: bytes, cancel: Event) -> str:
        import httpx

        def check() -> None:
            if cancel.is_set():
                raise Cancelled

        settings = self.settings
        url = f"{str(settings.api_base).rstrip('/').removesuffix('/audio/transcriptions')}/audio/transcriptions"
        fields = {"model": settings.model, "response_format": "json"}
        if settings.language:
            fields["languages[]" if settings.model.startswith("gpt-transcribe") else "language"] = settings.language
        form = httpx.Request("POST", url, data=fields, files={"file": ("speech.wav", _wav(piece), "audio/wav")})
        headers = {"Content-Type": form.headers["Content-Type"]}
        headers |= {"Authorization": f"Bearer {settings.api_key}"} if settings.api_key else {}
        backoff = list(BACKOFF_SECONDS)
        while True:
            exchange = Exchange(self._http, check)
            try:
                exchange.send("POST", url, headers, form.read(), 3 * MINUTE)
                body = exchange.read()
            except Broken as broken:
                raise OfficeError(f"The speech endpoint {broken}. Check asr.api_base.") from None
            finally:
                exchange.close()
            if not backoff or exchange.status not in (429, 500, 502, 503, 504):
                return _text_in(exchange.status, body)
            asked = retry_after(exchange.headers, self._clock.now()) or 0
            self._clock.sleep(max(backoff.pop(0), min(asked, 30)), cancel)

    def _local(self, sound: Path, cancel: Event, downloading: Callable[[], object]) -> str:
        while not self._one_whisper.acquire(timeout=0.1):
            if cancel.is_set():
                raise Cancelled
        try:
            folder = self._folder if self._folder.is_dir() else cache_folder() / "whisper" / slug(self._whisper)
            if not folder.is_dir():
                if not re.fullmatch(r"\w[\w.-]*(/[\w.-]+)?", self._whisper):
                    raise OfficeError(f"asr.model names the folder {self._folder}, which is not there.")
                downloading()
                _whisper(["fetch", self._whisper, str(folder)], HOUR, cancel)
            seconds = 2 * MINUTE + 5 * sound.stat().st_size / BYTES_PER_SECOND
            return _whisper(["hear", str(folder), str(sound), self.settings.language], seconds, cancel)
        finally:
            self._one_whisper.release()


def _whisper(arguments: list[str], seconds: float, cancel: Event) -> str:
    command = children.python_module("office.models.speech_whisper", *arguments)
    finished = children.run(command, seconds=seconds, env=children.model_environment(), cancel=cancel)
    if finished.status:
        last_words = finished.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        why = "it took too long" if finished.timed_out else shorten(last_words, 300) or "it may be short of memory"
        raise OfficeError(f"Local Whisper failed: {why.rstrip('.')}.")
    return finished.stdout.decode().strip()


def _pieces(sound: Path, seconds: int) -> Iterator[bytes]:
    """Each ends in the quietest tenth of its last five seconds, so that no word is cut in two."""
    size, tenth = seconds * BYTES_PER_SECOND, BYTES_PER_SECOND // 10
    with sound.open("rb") as file:
        while len(piece := file.read(size)) == size:
            starts = range(size - 50 * tenth, size, tenth)
            cut = min(starts, key=lambda start: sum(map(abs, array("h", piece[start : start + tenth])))) + tenth // 2
            file.seek(cut - size, os.SEEK_CUR)
            yield piece[:cut]
    if len(piece) >= tenth:  # services refuse less
        yield piece


def _wav(piece: bytes) -> bytes:
    import wave

    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(piece)
    return file.getvalue()


def _text_in(status: int, body: bytes) -> str:
    try:
        answer = json.loads(body)
    except ValueError:
        answer = None
    match status, answer:
        case 200, {"text": str(text)}:
            return text.strip()
        case ((401 | 403), _):
            raise OfficeError(f"The speech endpoint refused the key (HTTP {status}). Check asr.api_key.")
        case _, {"error": {"message": str(why)}} | {"error": str(why)} | {"message": str(why)}:
            raise OfficeError(f"The speech endpoint answered HTTP {status}: {shorten(why, 200)}")
    raise OfficeError(f"The speech endpoint gave no transcript (HTTP {status}). Check asr.api_base and asr.model.")
