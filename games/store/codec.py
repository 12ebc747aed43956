"""Converts events to rows of the event table, and back."""

import sys
from typing import TypeAlias

import msgspec
from msgspec.structs import replace

from games.domain.events import Dealt, Event, Record
from games.domain.evolve import BrokenStream

# To change a payload, raise this and upgrade the older ones in `decode`. Rows never change.
PAYLOAD_VERSION = 1

COLUMNS = ("game_id", "seq", "type", "payload_version", "payload", "at", "command_id")
Row: TypeAlias = tuple[str, int, str, int, str, int, str | None]

_decode_event = msgspec.json.Decoder(Event).decode


def encode(game_id: str, record: Record) -> Row:
    kind = str(record.event.__struct_config__.tag)
    payload = msgspec.json.encode(record.event).decode()
    return game_id, record.seq, kind, PAYLOAD_VERSION, payload, record.at, record.command_id


def decode(row: Row) -> Record:
    _, seq, _, payload_version, payload, at, command_id = row
    if payload_version > PAYLOAD_VERSION:
        raise BrokenStream(f"event {seq} was written by a newer release")
    try:
        event = _decode_event(payload)
    except msgspec.DecodeError as error:
        raise BrokenStream(f"event {seq} cannot be read: {error}") from error
    return Record(seq, at, _sharing_cards(event) if type(event) is Dealt else event, command_id)


def _sharing_cards(dealt: Dealt) -> Dealt:
    """Interns the cards' names, so that each game in memory does not hold 52 strings of its own."""
    columns = tuple(tuple(map(sys.intern, cards)) for cards in dealt.layout.columns)
    return replace(dealt, layout=replace(dealt.layout, columns=columns))
