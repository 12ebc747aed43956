"""The yardstick for `watchers`: stock Channels groups, passing on a state and storing nothing."""

import os
from typing import Any

from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings

LAYER: dict[str, Any] = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
if url := os.environ.get("REDIS_URL"):
    LAYER = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [url]}}
settings.configure(CHANNEL_LAYERS={"default": LAYER})


class Member(AsyncJsonWebsocketConsumer):
    groups = ("game",)

    async def connect(self) -> None:
        await self.accept()
        await self.send_json({})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.channel_layer.group_send("game", {"type": "state", "text": text_data})

    async def state(self, event: dict[str, str]) -> None:
        await self.send(event["text"])


application = Member.as_asgi()
