"""The config's `messaging` section, and the channels that it switches on."""

from importlib import import_module
from typing import Annotated

from office.channels.base import Limits, Platform
from office.channels.settings import QiWeSettings, RobotSettings, TelegramSettings, WeChatSettings, WeComSettings
from office.channels.webhook import Webhook, WebhookSettings
from office.chat.downloads import Downloads
from office.core.config import Section, doc
from office.daemon import Desk

PLATFORMS = {"telegram": "Telegram", "wechat": "WeChat", "wecom": "WeCom", "wecom_robot": "Robot", "qiwe": "QiWe"}
"""Each key of `messaging` names its module in this package, which holds the class given here."""


class Messaging(Section, frozen=True):
    webhook: Annotated[WebhookSettings | None, doc("The generic webhook.")] = None
    telegram: Annotated[TelegramSettings | None, doc("A Telegram bot.")] = None
    wechat: Annotated[WeChatSettings | None, doc("Personal WeChat; `xiaowang login wechat` sets it up.")] = None
    wecom: Annotated[WeComSettings | None, doc("A self-built WeCom application.")] = None
    wecom_robot: Annotated[RobotSettings | None, doc("A WeCom smart robot, over a websocket.")] = None
    qiwe: Annotated[QiWeSettings | None, doc("The QiWe gateway to a WeCom account.")] = None


def plug(desk: Desk, messaging: Messaging) -> None:
    if messaging.webhook:
        desk.outbox.add_channel(Webhook(desk, messaging.webhook), Limits() if messaging.webhook.reply_url else None)
    platforms: dict[str, Platform] = {}
    for name, kind in PLATFORMS.items():
        if settings := getattr(messaging, name):
            platform = platforms[name] = getattr(import_module(f"office.channels.{name}"), kind)(desk, settings)
            desk.outbox.add_channel(platform, platform.limits)
    if platforms:
        Downloads(desk, platforms)
