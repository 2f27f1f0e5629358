"""The config's `asr` key."""

from typing import Annotated, Literal

from office.core.config import Section, Url, doc


class SpeechSettings(Section, frozen=True):
    """`app_id` chooses iFlytek, and `api_base` an OpenAI-compatible endpoint. With neither, Whisper runs here."""

    app_id: Annotated[str, doc("iFlytek's APPID.")] = ""
    api_key: Annotated[str, doc("iFlytek's APIKey, or the endpoint's bearer token.", secret=True)] = ""
    api_secret: Annotated[str, doc("iFlytek's APISecret.", secret=True)] = ""
    ws_url: Annotated[
        str, doc("iFlytek's dictation address, starting wss://.", pattern=r"^wss?://[^\s/?]+/[^\s?]*$")
    ] = "wss://iat-api.xfyun.cn/v2/iat"
    api_base: Annotated[Url | None, doc("An OpenAI-compatible API, up to /audio/transcriptions.")] = None
    model: Annotated[str, doc("The endpoint's model; or, for local Whisper, a hub name or a folder.")] = ""
    language: Annotated[
        str, doc("Two letters, such as en or zh. Left out, it is detected; iFlytek takes zh.", pattern="^([a-z]{2})?$")
    ] = ""

    def __post_init__(self) -> None:
        if self.api_base and (self.app_id or self.api_secret):
            raise ValueError("give api_base for an endpoint, or app_id and api_secret for iFlytek, but not both")
        if self.api_base and not self.model:
            raise ValueError("model is missing. Give the endpoint's name for it, such as gpt-transcribe")
        keys = [self.app_id, self.api_key, self.api_secret]
        if not self.api_base and any(keys) and not all(keys):
            raise ValueError("iFlytek needs app_id, api_key and api_secret; an endpoint needs api_base and model")
        if self.app_id and self.language not in ("", "zh", "en"):
            raise ValueError("iFlytek takes the language zh or en")
        if not all(key.isascii() and key.isprintable() and " " not in key for key in keys):
            raise ValueError("a key holds a space or an unusual character. Copy it again, as plain text")

    @property
    def engine(self) -> Literal["iFlytek", "endpoint", "local Whisper"]:
        return "iFlytek" if self.app_id else "endpoint" if self.api_base else "local Whisper"
