"""A layout on the felt, at the size that link previews ask for."""

from functools import cache, lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont, ImageOps

from frontend.sharing import faces
from games.rules.board import Board
from games.rules.cards import SUITS, card_of

SIZE = 1200, 630
FELT, FELT_EDGE, ON_FELT, GOLD = "#1f7d57", "#11523a", "#f4faf5", "#ffd45e"
LEFT, PITCH = 322, 107
PLACES_TOP, COLUMNS_TOP, COLUMNS_BOTTOM = 28, 186, 604
CAPTION_CENTRE = LEFT // 2
PICTURES_KEPT = 64


@lru_cache(PICTURES_KEPT)
def picture(layout: Board, number: int | None) -> bytes:
    table = _felt().copy()

    def put(image: Image.Image, column: int, top: float) -> None:
        table.paste(image, (LEFT + column * PITCH - faces.MARGIN, round(top) - faces.MARGIN), image)

    for column, card in enumerate(layout.cells):
        put(faces.face(card) if card else faces.place(), column, PLACES_TOP)
    for suit, height in enumerate(layout.foundations):
        top_card = faces.face(card_of(height, suit)) if height else faces.place(SUITS[suit])
        put(top_card, len(layout.columns) - len(SUITS) + suit, PLACES_TOP)
    room = COLUMNS_BOTTOM - COLUMNS_TOP - faces.HEIGHT
    for column, cards in enumerate(layout.columns):
        if not cards:
            put(faces.place(), column, COLUMNS_TOP)
        showing = min(faces.STRIP, room / max(len(cards) - 1, 1))
        for row, card in enumerate(cards):
            put(faces.face(card), column, COLUMNS_TOP + row * showing)
    _caption(table, number, len(layout.cells))
    file = BytesIO()
    table.save(file, "PNG", compress_level=3)
    return file.getvalue()


@cache
def _felt() -> Image.Image:
    return ImageOps.colorize(Image.radial_gradient("L").resize(SIZE), FELT, FELT_EDGE)


def _caption(table: Image.Image, number: int | None, cells: int) -> None:
    lines = (
        ("FreeCell", 62, 280, ON_FELT),
        (f"#{number}" if number else "Pasted board", 40, 342, GOLD),
        (f"{cells or 'No'} free cell{'' if cells == 1 else 's'}", 28, 392, ON_FELT),
    )
    pen = ImageDraw.Draw(table)
    for text, size, baseline, ink in lines:
        pen.text((CAPTION_CENTRE, baseline), text, ink, ImageFont.load_default(size), anchor="ms")
