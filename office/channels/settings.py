"""Each platform's config section. They stand apart from the channels, which are imported only when configured."""

import re
from typing import Annotated

from office.core.config import Section, Url, doc


class TelegramSettings(Section, frozen=True):
    token: Annotated[str, doc("The bot's token, from @BotFather.", secret=True)] = ""
    api_base: Annotated[Url, doc("The Bot API's address.")] = "https://api.telegram.org"
    webhook_url: Annotated[Url | None, doc("The public address of /hooks/telegram; without it, long polling.")] = None
    poll_seconds: Annotated[int, doc("How long each poll is held open.", ge=1, le=50)] = 30

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[\w:.-]+", self.token, re.ASCII):
            raise ValueError("set `token` to what @BotFather gave you, such as 123456:ABC-def, with no spaces")


class WeChatSettings(Section, frozen=True):
    api_base: Annotated[Url, doc("Where to log in; the login names the address to use after it.")] = (
        "https://ilinkai.weixin.qq.com"
    )
    cdn_base: Annotated[Url, doc("Where media is kept.")] = "https://novac2c.cdn.weixin.qq.com/c2c"


class WeComSettings(Section, frozen=True):
    corp_id: Annotated[str, doc("The company's CorpID.")] = ""
    agent_id: Annotated[int, doc("The application's AgentId.")] = 0
    secret: Annotated[str, doc("The application's Secret.", secret=True)] = ""
    token: Annotated[str, doc("The Token of its callback.", secret=True)] = ""
    encoding_aes_key: Annotated[str, doc("The EncodingAESKey of its callback.", secret=True)] = ""
    api_base: Annotated[Url, doc("The API's address.")] = "https://qyapi.weixin.qq.com/cgi-bin"

    def __post_init__(self) -> None:
        _require(self, "the application's page in WeCom's admin console", "corp_id", "agent_id", "secret", "token")
        if not re.fullmatch(r"[A-Za-z0-9+/]{43}", self.encoding_aes_key):
            raise ValueError("set `encoding_aes_key` to the 43 characters of the callback's EncodingAESKey")


class RobotSettings(Section, frozen=True):
    bot_id: Annotated[str, doc("The smart robot's BotID.")] = ""
    secret: Annotated[str, doc("The Secret of its long connection.", secret=True)] = ""
    ws_url: Annotated[str, doc("The websocket's address, starting with wss://.", pattern=r"^wss?://\S+$")] = (
        "wss://openws.work.weixin.qq.com"
    )
    ping_seconds: Annotated[float, doc("The time between pings; two unanswered end a connection.", gt=0, le=60)] = 30

    def __post_init__(self) -> None:
        _require(self, "the robot's settings page, in API mode with a long connection", "bot_id", "secret")


class QiWeSettings(Section, frozen=True):
    token: Annotated[str, doc("The gateway's token.", secret=True, pattern=r"^[!-~]*$")] = ""
    guid: Annotated[str, doc("The logged-in account.")] = ""
    api_url: Annotated[Url, doc("Where calls go.")] = "http://manager.qiweapi.com/qiwe/api/qw/doApi"
    file_api_url: Annotated[Url | None, doc("Where uploads go; by default doFileApi beside `api_url`.")] = None
    token_header: Annotated[str, doc("The header that carries the token.", pattern=r"^[\w-]+$")] = "X-QIWEI-TOKEN"
    callback_secret: Annotated[
        str, doc("The end of the callback's path; by default made from the token.", secret=True, pattern=r"^[\w-]*$")
    ] = ""

    def __post_init__(self) -> None:
        _require(self, "the gateway's console", "token", "guid")
        if 0 < len(self.callback_secret) < 16:
            raise ValueError(
                "`callback_secret` is all that guards the callback: give it 16 characters, or leave it out"
            )


def _require(section: Section, where: str, *keys: str) -> None:
    if missing := [f"`{key}`" for key in keys if not getattr(section, key)]:
        raise ValueError(f"set {' and '.join(missing)}, from {where}")
