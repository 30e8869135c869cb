"""Coins, gems, flags, and the small things that can be stood on."""

import math

from palette import (
    CREAM,
    CYAN,
    DEEP,
    GOLD,
    MIST,
    NIGHT,
    ORANGE,
    PINK,
    PLUM,
    RED,
    STEEL,
    WHITE,
    Colour,
    mix,
    tones,
)
from pictures import Picture, blank, outlined, shaded, stamp
from PIL import ImageDraw

from .districts import DOCKS, FOUNDRY, NEON, OLD_TOWN, District

SPIN_FRAMES = 8
WOOD = mix(ORANGE, PLUM, 0.3)


def coin(frame: int) -> Picture:
    inset = (0, 0, 1, 3, 4, 3, 1, 0)[frame]
    shape = blank(14, 14)
    ImageDraw.Draw(shape).ellipse((2 + inset, 1, 11 - inset, 12), WHITE)
    picture = shaded(shape, GOLD, 1)
    pen = ImageDraw.Draw(picture)
    if inset < 3:
        pen.line((7, 4, 7, 9), ORANGE)
        pen.line((6, 4, 6, 9), tones(GOLD)[0])
    return outlined(picture)


def gem(frame: int) -> Picture:
    picture = blank(14, 14)
    pen, (light, body, shadow) = ImageDraw.Draw(picture), tones(CYAN)
    pen.polygon([(1, 5), (4, 2), (9, 2), (12, 5), (7, 12), (6, 12)], body)
    pen.polygon([(1, 5), (4, 2), (9, 2), (12, 5)], light)
    pen.polygon([(9, 6), (11, 6), (7, 12)], shadow)
    if frame < 4:
        pen.line((4 + 2 * frame, 2, 3 + 2 * frame, 7), WHITE)
    return outlined(picture)


def flag(frame: int) -> Picture:
    """Frame 0 is furled, and the others wave."""
    picture, cloth = blank(40, 44), blank(40, 44)
    pen = ImageDraw.Draw(cloth)
    if frame == 0:
        pen.polygon([(21, 22), (26, 34), (21, 36)], WHITE)
    for x in range(17 if frame else 0):
        middle, half = 12 + x / 8 * math.sin(x / 2.6 - frame * math.pi / 2), 6 - x / 3
        pen.line((21 + x, round(middle - half), 21 + x, round(middle + half)), WHITE)
    stamp(picture, shaded(cloth, CYAN if frame else STEEL), 0, 0)
    pen = ImageDraw.Draw(picture)
    pen.line((19, 5, 19, 43), CREAM)
    pen.line((20, 5, 20, 43), STEEL)
    pen.ellipse((18, 1, 21, 4), GOLD)
    pen.rectangle((17, 41, 22, 43), MIST)
    return outlined(picture)


def _slab(width: int, height: int, colour: Colour) -> Picture:
    slab = blank(width, height, NIGHT)
    stamp(slab, shaded(blank(width - 2, height - 2, WHITE), colour, 1), 1, 1)
    return slab


def crate(district: District) -> Picture:
    colour = WOOD if district in (OLD_TOWN, DOCKS) else mix(STEEL, MIST, 0.3)
    picture = _slab(16, 16, colour)
    pen, shadow = ImageDraw.Draw(picture), tones(colour)[2]
    pen.rectangle((3, 3, 12, 12), mix(colour, shadow, 0.5), shadow)
    pen.line((4, 11, 11, 4), colour, 2)
    return picture


def sign(district: District) -> Picture:
    """A hoarding with chevrons."""
    picture = _slab(48, 16, district.coping if district is not FOUNDRY else MIST)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((3, 3, 44, 12), DEEP)
    for x in range(7, 42, 7):
        colour = PINK if district is NEON else ORANGE
        pen.line([(x, 5), (x + 3, 7), (x + 3, 8), (x, 10)], colour if x % 2 else CREAM, 2)
    return picture


def plank(width: int) -> Picture:
    """Thin and open underneath, which says that one can jump through it."""
    picture = blank(width, 11)
    pen = ImageDraw.Draw(picture)
    pen.line([(x, 5 + 4 * (x // 4 % 2)) for x in range(0, width + 1, 4)], STEEL)
    pen.line((4, 9, width - 4, 9), STEEL)
    stamp(picture, _slab(width, 6, WOOD), 0, 0)
    for x in range(8, width, 8):
        pen.line((x, 2, x, 4), tones(WOOD)[2])
    return picture


def shuttle(frame: int) -> Picture:
    picture = blank(48, 16)
    pen = ImageDraw.Draw(picture)
    for x in 10, 37:
        pen.rectangle((x - 3, 6, x + 3, 9), STEEL, NIGHT)
        pen.polygon([(x - 2, 10), (x + 2, 10), (x, 13 + frame)], CYAN)
        pen.line((x, 10, x, 11 + frame // 2), CREAM)
    stamp(picture, _slab(48, 7, MIST), 0, 0)
    for light in range(3):
        pen.line((17 + 5 * light, 3, 19 + 5 * light, 3), CYAN if light == frame else DEEP)
    return picture


def spring(frame: int) -> Picture:
    """From rest to full stretch, by way of a wobble."""
    picture, top = blank(18, 18), (9, 11, 6, 10, 3, 1)[frame]
    pen = ImageDraw.Draw(picture)
    pen.line([(5 + 7 * (turn % 2), top + 2 + (14 - top) * turn / 4) for turn in range(5)], CREAM)
    pen.rectangle((3, 16, 14, 17), STEEL)
    stamp(picture, shaded(blank(16, 3, WHITE), RED, 1), 1, top)
    return outlined(picture)


def shard() -> Picture:
    """White, to be tinted."""
    picture = blank(4, 4, MIST)
    picture.paste(WHITE, (0, 0, 3, 3))
    return picture
