"""Pools the counts of every process in Redis, from a thread that no request waits for."""

import logging
import secrets
import threading
import time
from collections.abc import Mapping
from functools import partial

import msgspec
from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from accounts.counting import Holdings, Uses, Windows
from accounts.limits import POOLED

logger = logging.getLogger(__name__)

ROUND_SECONDS = 0.25
TIMEOUT_SECONDS = 2
# What a dead process held is free again after this long.
LEASE_SECONDS = 10

# A round travels as one JSON argument each way, which costs this process least.
_ADD_UP = """
local totals = {}
for index, news in ipairs(cjson.decode(ARGV[1])) do
  local key = KEYS[1] .. ':' .. news[1]
  local total = redis.call('INCRBY', key, news[2])
  if total == news[2] then redis.call('PEXPIRE', key, news[3]) end
  totals[index] = {total, redis.call('PTTL', key) / 1000}
end
return cjson.encode(totals)
"""
# KEYS[1] is the set of processes, and each of them has a hash of what its callers hold.
_COMPARE = """
local own, lease, counts = KEYS[1] .. ':' .. ARGV[1], tonumber(ARGV[2]), {}
local now = tonumber(redis.call('TIME')[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, now - lease)
local is_new = redis.call('ZADD', KEYS[1], now, own)
if is_new == 1 or ARGV[4] == '1' then redis.call('DEL', own) end
local processes = redis.call('ZRANGE', KEYS[1], 0, -1)
for index, news in ipairs(cjson.decode(ARGV[3])) do
  local who, held = news[1], news[2]
  if held > 0 then redis.call('HSET', own, who, held) else redis.call('HDEL', own, who) end
  counts[index] = 0
  for _, other in ipairs(processes) do
    if other ~= own then counts[index] = counts[index] + (redis.call('HGET', other, who) or 0) end
  end
end
redis.call('EXPIRE', own, lease)
redis.call('EXPIRE', KEYS[1], lease)
return {is_new, counts}
"""


class Pool:
    """This process's part in it. While Redis is down, the process keeps to the limits alone."""

    def __init__(self, redis_url: str, counts: Mapping[str, Windows | Holdings]) -> None:
        self._counts = counts
        self._name = secrets.token_hex(8)
        self._is_cut_off = False
        self._redis = Redis.from_url(
            redis_url,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )

    def start(self) -> None:
        threading.Thread(target=self._keep_up, name="limits", daemon=True).start()

    def _keep_up(self) -> None:
        while True:
            time.sleep(ROUND_SECONDS)
            self.reconcile()

    def reconcile(self) -> None:
        try:
            for what, counts in list(self._counts.items()):
                key = f"freecell:limits:{what}"
                if isinstance(counts, Windows):
                    counts.reconcile(partial(self._add_up, key))
                else:
                    counts.reconcile(partial(self._compare, key, counts))
        except (RedisError, OSError) as error:
            if not self._is_cut_off:
                logger.warning("Limits are counted in each process until Redis is back: %s", error)
            self._is_cut_off = True
            for counts in list(self._counts.values()):
                if isinstance(counts, Holdings):
                    counts.start_afresh()
        else:
            self._is_cut_off = False

    def _add_up(self, key: str, news: dict[str, Uses]) -> list[Uses]:
        rows = [(who, uses, int(seconds * 1000) + 1) for who, (uses, seconds) in news.items()]
        totals = self._redis.eval(_ADD_UP, 1, key, msgspec.json.encode(rows))
        return msgspec.json.decode(totals, type=list[Uses])

    def _compare(self, key: str, held: Holdings, news: dict[str, int]) -> list[int]:
        rows = msgspec.json.encode(list(news.items()))
        # After an outage Redis may hold what was given back meanwhile.
        afresh = int(self._is_cut_off)
        is_new, counts = self._redis.eval(_COMPARE, 1, key, self._name, LEASE_SECONDS, rows, afresh)
        if is_new:  # Redis has restarted, or took this process for dead
            held.report_all()
        return list(counts)


def pool_with_other_processes() -> None:
    if settings.REDIS_URL and settings.RATE_LIMITS_ON:
        Pool(settings.REDIS_URL, POOLED).start()
