"""iFlytek's streaming dictation (v2), over websocket-client."""

import hmac
import json
from base64 import b64encode
from concurrent.futures import Future
from email.utils import formatdate
from threading import Event, Thread
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode, urlsplit

from office.core.clock import Clock
from office.core.errors import Cancelled, OfficeError
from office.core.text import shorten
from office.models.speech_settings import SpeechSettings

if TYPE_CHECKING:
    from websocket import WebSocket

FRAME_BYTES, FRAME_SECONDS = 1280, 0.04
"""Real time. The vendor warns that a faster pace costs accuracy."""
LONGEST_PAUSE_MS = 10_000
OVERLAP_BYTES = 50 * FRAME_BYTES
LAST_WORD_SECONDS = 15
REFUSALS = {
    401: "Check asr.api_key and asr.api_secret.",
    403: "Check this machine's clock, and the IP allow-list in iFlytek's console.",
}
ADVICE = {
    **dict.fromkeys([10005, 10313], "Check asr.app_id."),
    **dict.fromkeys([11200, 11201, 11203], "Its allowance is used up or not enabled: see iFlytek's console."),
}


def signed_url(settings: SpeechSettings, now: float) -> str:
    """It is a credential: keep it out of logs and errors."""
    url, date = urlsplit(settings.ws_url), formatdate(now, usegmt=True)
    lines = f"host: {url.netloc}\ndate: {date}\nGET {url.path} HTTP/1.1"
    signature = b64encode(hmac.digest(settings.api_secret.encode(), lines.encode(), "sha256")).decode()
    fields = f'api_key="{settings.api_key}", algorithm="hmac-sha256", headers="host date request-line"'
    authorization = b64encode(f'{fields}, signature="{signature}"'.encode()).decode()
    return f"{settings.ws_url}?{urlencode({'authorization': authorization, 'date': date, 'host': url.netloc})}"


def dictate(settings: SpeechSettings, sound: bytes, clock: Clock, cancel: Event) -> str:
    """Under a minute of sound. After a long pause iFlytek stops listening, so the rest goes on a new connection."""
    connection = _connect(signed_url(settings, clock.now()))
    heard: Future[str] = Future()
    Thread(target=_listen, args=[connection, heard], name="iflytek", daemon=True).start()
    try:
        sent = _speak(connection, settings, sound, heard, clock, cancel)
        text = _last_word(heard, cancel)
    finally:
        connection.abort()  # type: ignore[no-untyped-call]
        connection.shutdown()  # type: ignore[no-untyped-call]
    if sent >= len(sound):
        return text
    if sent <= OVERLAP_BYTES:
        raise OfficeError("iFlytek stopped listening before the recording's end.")
    return f"{text} {dictate(settings, sound[sent - OVERLAP_BYTES :], clock, cancel)}".strip()


def _connect(url: str) -> "WebSocket":
    import websocket

    try:
        connection = websocket.create_connection(url, timeout=10)
    except websocket.WebSocketBadStatusException as error:
        advice = REFUSALS.get(error.status_code, "Try again later.")
        raise OfficeError(f"iFlytek refused the connection (HTTP {error.status_code}). {advice}") from None
    except (OSError, websocket.WebSocketException) as error:
        raise OfficeError(f"iFlytek could not be reached ({type(error).__name__}).") from None
    connection.settimeout(75)  # it may have nothing to say until the end
    return connection


def _speak(
    connection: "WebSocket", settings: SpeechSettings, sound: bytes, heard: Future[str], clock: Clock, cancel: Event
) -> int:
    """Returns how many bytes went before the service ended the recognition."""
    from websocket import WebSocketException

    language = "en_us" if settings.language == "en" else "zh_cn"
    business = {"language": language, "domain": "iat", "accent": "mandarin", "vad_eos": LONGEST_PAUSE_MS}
    opening = {"common": {"app_id": settings.app_id}, "business": business}
    sent = 0
    try:
        while sent < len(sound) and not heard.done():
            audio = b64encode(sound[sent : sent + FRAME_BYTES]).decode()
            data = {"status": 1 if sent else 0, "format": "audio/L16;rate=16000", "encoding": "raw", "audio": audio}
            connection.send(json.dumps({"data": data} | ({} if sent else opening)))
            sent += FRAME_BYTES
            if clock.sleep(FRAME_SECONDS, cancel):
                raise Cancelled
        if not heard.done():
            connection.send(json.dumps({"data": {"status": 2}}))
    except (OSError, WebSocketException):
        pass  # the listener knows why
    return sent


def _listen(connection: "WebSocket", heard: Future[str]) -> None:
    words = []
    try:
        while not (reply := json.loads(connection.recv()))["code"]:
            data: dict[str, Any] = reply.get("data") or {}
            words += [word["cw"][0]["w"] for word in (data.get("result") or {}).get("ws", [])]
            if data.get("status") == 2:
                return heard.set_result("".join(words).strip())
        advice = ADVICE.get(reply["code"], "Try again later.")
        problem = f"iFlytek answered with error {reply['code']} ({shorten(str(reply.get('message')), 100)}). {advice}"
    except Exception:  # the caller is waiting, and must hear of anything
        problem = "iFlytek broke off before the transcript was complete. Try again later."
    return heard.set_exception(OfficeError(problem))


def _last_word(heard: Future[str], cancel: Event) -> str:
    for _ in range(LAST_WORD_SECONDS * 10):
        try:
            return heard.result(0.1)
        except TimeoutError:
            if cancel.is_set():
                raise Cancelled from None
    raise OfficeError("iFlytek did not finish the transcript in time. Try again later.")
