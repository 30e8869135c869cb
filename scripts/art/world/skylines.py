"""Each district's sky, and its three skylines."""

import math
import random
from collections.abc import Callable

from palette import CLEAR, CREAM, CYAN, DEEP, GOLD, NIGHT, RED, WHITE, Colour, mix
from pictures import Picture, blank, dithered, gradient, painted, stamp, without_sky
from PIL import ImageDraw

from shared import scatter_stars

from .districts import DOCKS, FOUNDRY, NEON, OLD_TOWN, District

Pen = ImageDraw.ImageDraw
# Draws a silhouette on top of a block, given the block's left, top and width.
Crown = Callable[[Pen, int, int, int], None]

WIDTH, HEIGHT = 640, 360
# A silhouette is drawn in white, with its lit windows in this.
LIT: Colour = (255, 0, 0, 255)


def _flat(pen: Pen, x: int, y: int, width: int) -> None:
    pen.rectangle((x + 4, y - 4, x + width // 2, y), WHITE)


def _gable(pen: Pen, x: int, y: int, width: int) -> None:
    pen.polygon([(x - 2, y), (x + width // 2, y - width // 2), (x + width + 2, y)], WHITE)
    pen.rectangle((x + width - 9, y - width // 2 + 1, x + width - 6, y), WHITE)


def _stepped(pen: Pen, x: int, y: int, width: int) -> None:
    for step in range(1, width // 9 + 1):
        pen.rectangle((x + 4 * step, y - 5 * step, x + width - 4 * step, y), WHITE)


def _spire(pen: Pen, x: int, y: int, width: int) -> None:
    middle = x + width // 2
    pen.rectangle((middle - 7, y - 30, middle + 7, y), WHITE)
    pen.polygon([(middle - 9, y - 30), (middle, y - 62), (middle + 9, y - 30)], WHITE)
    pen.ellipse((middle - 3, y - 25, middle + 3, y - 19), LIT)


def _dome(pen: Pen, x: int, y: int, width: int) -> None:
    middle, top = x + width // 2, y - width // 2
    pen.ellipse((x + 2, top, x + width - 2, y + width // 3), WHITE)
    pen.polygon([(middle - 3, top + 2), (middle, top - 14), (middle + 3, top + 2)], WHITE)


def _crane(pen: Pen, x: int, y: int, width: int) -> None:
    left, top = x + width // 3, y - 64
    for rung in range(top, y, 8):
        pen.rectangle((left, rung, left + 8, rung + 8), None, WHITE)
        pen.line((left, rung, left + 8, rung + 8), WHITE)
    pen.rectangle((left - 20, top - 2, left + 58, top), WHITE)
    pen.line([(left - 18, top), (left + 4, top - 16), (left + 46, top)], WHITE)
    pen.rectangle((left - 20, top, left - 11, top + 7), WHITE)
    pen.line((left + 44, top, left + 44, top + 24), WHITE)
    pen.rectangle((left + 35, top + 24, left + 53, top + 32), WHITE)
    pen.point((left + 4, top - 17), LIT)


def _containers(pen: Pen, x: int, y: int, width: int) -> None:
    for row, inset in enumerate((2, 12)):
        for left in range(x + inset, x + width - 16, 19):
            pen.rectangle((left, y - 9 * row - 8, left + 17, y - 9 * row), WHITE)


def _lighthouse(pen: Pen, x: int, y: int, width: int) -> None:
    middle = x + width // 2
    pen.polygon(
        [(middle - 8, y), (middle - 4, y - 46), (middle + 4, y - 46), (middle + 8, y)], WHITE
    )
    pen.rectangle((middle - 3, y - 52, middle + 3, y - 47), LIT)
    pen.polygon([(middle - 6, y - 53), (middle, y - 59), (middle + 6, y - 53)], WHITE)


def _tower(pen: Pen, x: int, y: int, width: int) -> None:
    middle = x + width // 2
    pen.rectangle((x + 5, y - 26, x + width - 5, y), WHITE)
    pen.rectangle((middle - 4, y - 36, middle + 4, y), WHITE)
    pen.line((middle, y - 56, middle, y), WHITE)
    pen.line((x + 7, y - 22, x + width - 7, y - 22), LIT)
    pen.point((middle, y - 57), LIT)


def _blade(pen: Pen, x: int, y: int, width: int) -> None:
    pen.polygon([(x, y), (x, y - 12), (x + width, y - 38), (x + width, y)], WHITE)
    pen.line((x + width - 3, y - 32, x + width - 3, y + 50), LIT)


def _stacks(pen: Pen, x: int, y: int, width: int) -> None:
    for left, height in (x + 5, 58), (x + width - 14, 42):
        pen.polygon(
            [(left - 1, y), (left + 1, y - height), (left + 7, y - height), (left + 9, y)], WHITE
        )
        pen.rectangle((left, y - height - 2, left + 8, y - height), WHITE)
        pen.line((left + 1, y - height + 6, left + 7, y - height + 6), LIT)


def _sawtooth(pen: Pen, x: int, y: int, width: int) -> None:
    for left in range(x, x + width - 11, 12):
        pen.polygon([(left, y), (left + 12, y - 9), (left + 12, y)], WHITE)


def _cooling_tower(pen: Pen, x: int, y: int, width: int) -> None:
    for row in range(44):
        waist = width * 0.2 * (1 - ((row - 32) / 32) ** 2)
        pen.line((x + waist, y - row, x + width - waist, y - row), WHITE)


CROWNS: dict[District, list[Crown]] = {
    OLD_TOWN: [_gable, _spire, _stepped, _gable, _dome, _gable, _flat, _stepped],
    DOCKS: [_containers, _crane, _flat, _gable, _containers, _lighthouse, _flat, _crane, _flat],
    NEON: [_tower, _flat, _blade, _stepped, _flat],
    FOUNDRY: [_stacks, _sawtooth, _cooling_tower, _flat, _sawtooth],
}


def _disc(size: int, colours: list[Colour]) -> Picture:
    middle = (size - 1) / 2

    def shade(x: int, y: int) -> Colour:
        inside = math.hypot(x - middle, y - middle) <= size / 2
        return dithered(colours, (y + x / 3) / size / 1.3, x, y) if inside else CLEAR

    return painted(size, size, shade)


def _halo(radius: int, colour: Colour) -> Picture:
    veils = [(*colour[:3], alpha) for alpha in (44, 33, 22, 11, 0)]

    def glow(x: int, y: int) -> Colour:
        return dithered(veils, math.hypot(x - radius, y - radius) / radius, x, y)

    return painted(2 * radius, 2 * radius, glow)


def _clouds(sky: Picture, district: District) -> None:
    dice, pen = random.Random(district.name), ImageDraw.Draw(sky)
    for index in range(9 if district is FOUNDRY else 5):
        x, y = index * 139 % 560 + dice.randint(0, 30), 44 + index * 47 % 100
        body = mix(district.sky[1], district.haze, 0.1 + y / 520)
        bars = [(x + dice.randint(-12, 28), y - 5 * row, 84 - 22 * row) for row in range(3)]
        for colour, drop in (mix(body, district.haze, 0.45), 1), (body, 0):
            for left, top, width in bars:
                pen.rounded_rectangle((left, top + drop, left + width, top + 6 + drop), 3, colour)


def sky(district: District) -> Picture:
    picture = gradient(WIDTH, HEIGHT, [*district.sky, district.haze])
    scatter_stars(picture, 30 if district is FOUNDRY else 110, 130)
    if district is NEON:
        beams = blank(WIDTH, HEIGHT)
        for foot, head in (120, 30), (250, 330), (520, 590):
            corners = [(foot, HEIGHT), (head - 26, 0), (head + 26, 0)]
            ImageDraw.Draw(beams).polygon(corners, (*CYAN[:3], 16))
        stamp(picture, beams, 0, 0)
    else:
        size, x, y = {OLD_TOWN: (56, 470, 82), DOCKS: (34, 150, 72), FOUNDRY: (92, 400, 128)}[
            district
        ]
        light = mix(GOLD, RED, 0.45) if district is FOUNDRY else CREAM
        disc = _disc(size, [mix(light, district.sky[2], share) for share in (0.25, 0.36, 0.47)])
        pen = ImageDraw.Draw(disc)
        if district is DOCKS:
            pen.ellipse((9, -5, size + 8, size - 7), CLEAR)
        elif district is OLD_TOWN:
            for left, top, across in (12, 14, 9), (32, 30, 12), (16, 36, 5), (34, 11, 4):
                pen.ellipse(
                    (left, top, left + across, top + across), mix(light, district.sky[2], 0.5)
                )
        stamp(picture, _halo(size + 14, light), x - size - 14, y - size - 14)
        stamp(picture, disc, x - size // 2, y - size // 2)
    _clouds(picture, district)
    return picture


def _silhouette(district: District, depth: int) -> Picture:
    """Blocks side by side. What sticks out on the right comes back in on the left."""
    dice, shape = random.Random(f"{district.name}{depth}"), blank(2 * WIDTH, HEIGHT)
    pen, crowns = ImageDraw.Draw(shape), CROWNS[district]
    base = (168, 146, 122)[depth] + {NEON: 26, DOCKS: -14}.get(district, 0)
    x, count = 40, 3 * depth
    while x < WIDTH + 30:
        width = dice.randint(22, 34) + 12 * depth
        top = HEIGHT - base - dice.randint(-20, 44 if district is NEON else 18)
        pen.rectangle((x, top, x + width, HEIGHT), WHITE)
        crowns[count % len(crowns)](pen, x, top, width)
        for row in range(top + 6, HEIGHT - 40, 6 + 3 * depth):
            for column in range(x + 4, x + width - 3 - depth, 5 + 2 * depth):
                if dice.random() < (0.26 if district is NEON else 0.1):
                    pen.rectangle((column, row, column + depth, row + 1 + depth), LIT)
        x, count = x + width + dice.choice([1, 1, 1 + 7 * depth]), count + 1

    wrapped = shape.crop((0, 0, WIDTH, HEIGHT))
    stamp(wrapped, shape, -WIDTH, 0)
    return wrapped


def skyline(district: District, depth: int) -> Picture:
    """From 0, the farthest, to 2. Each is darker than the last, and hazy at its foot."""
    shape = _silhouette(district, depth)
    body = mix(mix(district.sky[2], district.haze, 0.35), DEEP, (0.1, 0.33, 0.54)[depth])
    haze = [mix(body, district.haze, 0.06 * band) for band in range(7)]

    def paint(x: int, y: int) -> Colour:
        mark = shape.getpixel((x, y))
        if mark == CLEAR:
            return CLEAR
        wall = dithered(haze, (y - 190 - 20 * depth) / 130, x, y)
        if mark == LIT:
            return mix(wall, district.lamp, 0.3)
        is_rim = shape.getpixel((x, max(y - 1, 0))) == CLEAR
        return mix(wall, district.haze, 0.3) if is_rim else wall

    return without_sky(painted(WIDTH, HEIGHT, paint))


def fog() -> Picture:
    """Hides the street."""
    veils = [(*NIGHT[:3], alpha) for alpha in (0, 40, 80, 120, 160, 195, 225, 245, 255)]
    return painted(WIDTH, 88, lambda x, y: dithered(veils, y / 76, x, y))
