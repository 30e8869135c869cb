"""Walls, doors, floors and ceilings."""

import math
import random

from palette import (
    CREAM,
    CYAN,
    DEEP,
    DUSK,
    GOLD,
    MIST,
    NIGHT,
    ORANGE,
    PLUM,
    RED,
    SLATE,
    STEEL,
    Colour,
    mix,
    tones,
)
from pictures import (
    Picture,
    blank,
    dithered,
    painted,
    stamp,
)
from PIL import Image, ImageDraw

from .shapes import (
    CHEVRONS,
    FACES,
    KEY,
    RUST,
    SIDE,
    WOOD,
    icon,
    pipe,
    rivets,
    slab,
)


def _weathered(picture: Picture, seed: int, marks: int = 70) -> Picture:
    """Adds scuffs, a little lighter or darker than what is under them."""
    dice, scuffs = random.Random(seed), blank(*picture.size)
    for _ in range(marks):
        x, y = dice.randrange(SIDE), dice.randrange(SIDE)
        ink = dice.choice([(*NIGHT[:3], 34), (*NIGHT[:3], 22), (*CREAM[:3], 14)])
        ImageDraw.Draw(scuffs).rectangle(
            (x, y, x + dice.randint(0, 3), y + dice.randint(0, 1)), ink
        )
    return Image.alpha_composite(picture, scuffs)


def _grounded(wall: Picture) -> Picture:
    """Darkens the top and the foot, where light does not get."""

    def shadow(x: int, y: int) -> Colour:
        inks = [(*NIGHT[:3], alpha) for alpha in (110, 70, 35, 0)]
        return dithered(inks, min(y / 9, (SIDE - 1 - y) / 6), x, y)

    return Image.alpha_composite(wall, painted(SIDE, SIDE, shadow))


def _masonry(colour: Colour, width: int, height: int, seed: int) -> Picture:
    wall, dice = blank(SIDE, SIDE, mix(colour, NIGHT, 0.62)), random.Random(seed)
    for top in range(0, SIDE, height):
        for left in range(top // height % 2 * width // 2, SIDE, width):
            stone = mix(colour, dice.choice([NIGHT, MIST, PLUM]), dice.uniform(0, 0.17))
            for x in left, left - SIDE:
                slab(wall, (x, top, x + width - 2, top + height - 2), stone, 0.12)
    return _weathered(wall, seed)


def _stone(accent: Colour, seed: int) -> Picture:
    colour = mix(mix(STEEL, MIST, 0.2), accent, 0.24)
    wall = _masonry(colour, 16, 8, seed)
    for left in range(0, SIDE, 32):
        slab(wall, (left, 48, left + 30, 63), mix(colour, DUSK, 0.45), 0.1)
    for left in range(0, SIDE, 8):
        slab(wall, (left, 44, left + 7, 47), mix(accent, DUSK, 0.35 + left % 16 / 60))
    return _grounded(_weathered(wall, seed + 9, 30))


def _iron(accent: Colour, seed: int) -> Picture:
    colour = mix(mix(RUST, SLATE, 0.4), accent, 0.14)
    wall = blank(SIDE, SIDE, DEEP)
    for left, top, bottom in (0, 0, 38), (32, 0, 38), (0, 40, 63), (32, 40, 63):
        plate = mix(colour, NIGHT, top / 160 + left / 500)
        slab(wall, (left, top, left + 30, bottom), plate, 0.12)
        rivets(wall, (left + 3, top + 3, left + 27, bottom - 3), mix(plate, CREAM, 0.2))
    for top in range(47, 58, 3):
        slab(wall, (40, top, 54, top + 1), mix(ORANGE, RED, (57 - top) / 10), -0.3)
    wall = _weathered(wall, seed, 110)
    pipe(wall, (0, 11, 63, 16), mix(accent, SLATE, 0.45))
    pipe(wall, (0, 20, 63, 22), STEEL)
    for left in 13, 45:
        slab(wall, (left, 9, left + 3, 24), SLATE)
    return _grounded(wall)


def _circuit(accent: Colour, seed: int) -> Picture:
    colour, dice = mix(SLATE, accent, 0.13), random.Random(seed)
    wall = blank(SIDE, SIDE, NIGHT)
    slab(wall, (0, 0, 63, 63), colour, 0.1)
    slab(wall, (5, 9, 45, 42), mix(colour, NIGHT, 0.55), -0.14)
    draw = ImageDraw.Draw(wall)
    for y in range(14, 39, 6):
        bend, drop = dice.randint(12, 28), dice.choice([-2, 2])
        end = bend + dice.randint(6, 13)
        draw.line(
            [(6, y), (bend, y), (bend + 2, y + drop), (end, y + drop)],
            mix(accent, DEEP, 0.5),
        )
        draw.rectangle((end, y + drop - 1, end + 1, y + drop), tones(accent)[0])
    pipe(wall, (51, 0, 57, 63), mix(STEEL, colour, 0.4))
    slab(wall, (50, 20, 58, 31), DEEP)
    draw.rectangle((53, 22, 55, 29), accent)
    slab(wall, (0, 47, 63, 51), NIGHT, -0.1)
    draw.line((0, 49, 63, 49), accent)
    return _grounded(_weathered(wall, seed, 30))


def _tread() -> Picture:
    floor = blank(SIDE, SIDE, NIGHT)
    colour = mix(DUSK, RUST, 0.25)
    slab(floor, (0, 0, 62, 62), colour, 0.08)
    for y in range(6, 58, 7):
        for x in range(6, 58, 7):
            box = (x, y + 1, x + 3, y + 2) if (x + y) % 2 else (x + 1, y, x + 2, y + 3)
            slab(floor, box, mix(colour, STEEL, 0.2), 0.08)
    return _weathered(floor, 5)


def _tiles(colour: Colour, lamp: Colour | None) -> Picture:
    plane = blank(SIDE, SIDE, mix(colour, NIGHT, 0.6))
    for left, top in (0, 0), (32, 0), (0, 32), (32, 32):
        slab(
            plane,
            (left, top, left + 30, top + 30),
            mix(colour, NIGHT, (left ^ top) / 200),
            0.06,
        )
    if lamp:
        slab(plane, (23, 23, 39, 39), mix(colour, lamp, 0.16), 0.06)
        slab(plane, (27, 27, 35, 35), mix(colour, lamp, 0.7), -0.12)
    return _weathered(plane, 3, 40)


def _panel() -> Picture:
    wall = blank(SIDE, SIDE, NIGHT)
    slab(wall, (0, 0, 63, 63), SLATE, 0.12)
    halo = [mix(DUSK, ORANGE, share) for share in (0.6, 0.4, 0.22, 0.1, 0)]

    def glow(x: int, y: int) -> Colour:
        return dithered(halo, math.hypot(x - 21.5, (y - 22) * 0.75) / 24, x, y)

    slab(wall, (9, 6, 54, 55), DUSK, -0.14)
    stamp(wall, painted(44, 48, glow), 10, 7)
    rivets(wall, (3, 9, 60, 54), STEEL)
    slab(wall, (27, 16, 36, 41), GOLD, 0.1)
    ImageDraw.Draw(wall).rectangle((30, 17, 33, 40), CREAM)
    for top, reach in (13, 2), (23, 0), (32, 0), (41, 2):
        slab(wall, (26 - reach, top, 37 + reach, top + 1 + reach), SLATE)
    return _grounded(wall)


def _crate() -> Picture:
    wall = blank(SIDE, SIDE, NIGHT)
    for index in range(8):
        slab(
            wall,
            (8 * index, 0, 8 * index + 7, 63),
            mix(WOOD, DEEP, 0.4 + index % 3 / 20),
            0.08,
        )
    draw = ImageDraw.Draw(wall)
    for colour, width in (mix(WOOD, NIGHT, 0.65), 10), (mix(WOOD, DEEP, 0.15), 7):
        draw.line((3, 60, 60, 3), colour, width)
    for box in (0, 0, 6, 63), (57, 0, 63, 63), (0, 0, 63, 6), (0, 57, 63, 63):
        slab(wall, box, WOOD)
    rivets(wall, (3, 3, 60, 60), MIST)
    return _weathered(wall, 2, 120)


def _door(accent: Colour, sign: str) -> Picture:
    door = blank(SIDE, SIDE, NIGHT)
    slab(door, (0, 0, 63, 63), mix(STEEL, MIST, 0.35))
    slab(door, (6, 6, 57, 45), STEEL, -0.16)
    rivets(door, (2, 2, 61, 48), MIST)

    def stripes(x: int, y: int) -> Colour:
        return accent if (x + y) % 16 < 8 else DEEP

    stamp(door, painted(62, 8, stripes), 1, 52)
    for left in 10, 50:
        pipe(door, (left, 9, left + 3, 42), MIST)
    slab(door, (17, 14, 46, 36), DEEP, -0.2)
    mark = icon(sign, accent, 2)
    stamp(door, mark, 32 - mark.width // 2, 26 - mark.height // 2)
    return _weathered(door, 7, 40)


def surfaces() -> dict[str, Picture]:
    """Each texture by its name."""
    return {
        f"{style}-{face}": draw(accent, seed)
        for style, draw in (("stone", _stone), ("iron", _iron), ("circuit", _circuit))
        for seed, (face, accent) in enumerate(FACES.items())
    } | {
        "flagstones": _masonry(mix(SLATE, DUSK, 0.35), 32, 32, 8),
        "vault": _masonry(DUSK, 32, 16, 6),
        "tread": _tread(),
        "embers": _tiles(mix(DEEP, PLUM, 0.3), ORANGE),
        "tiles": _tiles(mix(DUSK, CYAN, 0.1), None),
        "lights": _tiles(DEEP, CYAN),
        "panel": _panel(),
        "crate": _crate(),
        "door": _door(CYAN, CHEVRONS),
        "locked-door": _door(GOLD, KEY),
    }
