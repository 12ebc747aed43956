"""Cards and empty places as images. Pillow does not smooth shapes, so each is drawn oversize."""

from functools import cache

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from games.rules.cards import IS_RED, Card

WIDTH, HEIGHT, STRIP = 96, 134, 47
# Room around each image for its shadow.
MARGIN = 8
OVERSIZE = 4
FACE, RED, BLACK, COURT = "#fffdf7", "#c8202f", "#1a2027", "#f6e9c6"

# The right half of each suit in a square of 100, as a chain of cubic curves.
OUTLINES = {
    "C": (
        *(50 + 3j, 68 + 3j, 79 + 22j, 67 + 39j, 84 + 32j, 98 + 44j, 98 + 59j, 98 + 82j, 66 + 90j),
        *(54 + 66j, 54 + 81j, 58 + 90j, 66 + 98j, 60 + 98j, 55 + 98j, 50 + 98j),
    ),
    "D": (50 + 0j, 61 + 19j, 75 + 35j, 90 + 50j, 75 + 65j, 61 + 81j, 50 + 100j),
    "H": (
        *(50 + 24j, 53 + 12j, 62 + 5j, 73 + 5j, 85 + 5j, 96 + 14j, 96 + 29j, 96 + 56j, 61 + 74j),
        50 + 97j,
    ),
    "S": (
        *(50 + 2j, 60 + 22j, 92 + 38j, 92 + 61j, 92 + 84j, 64 + 88j, 54 + 73j, 55 + 84j, 58 + 91j),
        *(65 + 98j, 60 + 98j, 55 + 98j, 50 + 98j),
    ),
}
STEPS_A_CURVE = 16


@cache
def face(card: Card) -> Image.Image:
    rank, suit = card[0], card[1]
    ink = RED if IS_RED[card] else BLACK
    image = _blank()
    _card_shape(image, fill=(0, 0, 0, 150))
    image = image.filter(ImageFilter.GaussianBlur(2.5 * OVERSIZE))
    pen = _card_shape(image, fill=FACE)
    if rank in "JQK":
        panel = _scaled(6, STRIP, WIDTH - 6, HEIGHT - 6)
        pen.rounded_rectangle(panel, 4 * OVERSIZE, fill=COURT)
    x, y = _scaled(7, 37)
    pen.text(
        (x, y),
        "10" if rank == "T" else rank,
        fill=ink,
        font=ImageFont.load_default(39 * OVERSIZE),
        anchor="ls",
        stroke_width=OVERSIZE,
    )
    pen.polygon(_suit(suit, WIDTH - 22, 23, 30), fill=ink)
    pen.polygon(_suit(suit, WIDTH / 2, (STRIP + HEIGHT - 6) / 2, 56), fill=ink)
    return image.reduce(OVERSIZE)


@cache
def place(suit: str | None = None) -> Image.Image:
    image = _blank()
    pen = _card_shape(image, fill=(0, 0, 0, 36), outline=(255, 255, 255, 44))
    if suit:
        pen.polygon(_suit(suit, WIDTH / 2, HEIGHT / 2, 46), fill=(255, 255, 255, 48))
    return image.reduce(OVERSIZE)


def _blank() -> Image.Image:
    return Image.new("RGBA", ((WIDTH + 2 * MARGIN) * OVERSIZE, (HEIGHT + 2 * MARGIN) * OVERSIZE))


def _card_shape(
    image: Image.Image, fill: str | tuple[int, ...], outline: tuple[int, ...] | None = None
) -> ImageDraw.ImageDraw:
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle(_scaled(0, 0, WIDTH, HEIGHT), 8 * OVERSIZE, fill, outline, 2 * OVERSIZE)
    return pen


def _scaled(*coordinates: float) -> list[float]:
    return [(each + MARGIN) * OVERSIZE for each in coordinates]


def _suit(suit: str, x: float, y: float, size: float) -> list[float]:
    chain = OUTLINES[suit]
    half = [
        _along(chain[start : start + 4], step / STEPS_A_CURVE) - (50 + 50j)
        for start in range(0, len(chain) - 1, 3)
        for step in range(STEPS_A_CURVE + 1)
    ]
    whole = [*half, *(-point.conjugate() for point in reversed(half))]
    placed = (complex(x, y) + point * size / 100 for point in whole)
    return [each for point in placed for each in _scaled(point.real, point.imag)]


def _along(curve: tuple[complex, ...], t: float) -> complex:
    start, first, second, end = curve
    rest = 1 - t
    return rest**3 * start + 3 * rest * t * (rest * first + t * second) + t**3 * end
