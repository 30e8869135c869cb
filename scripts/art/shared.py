"""The menu's backdrop, logo and sounds, and the particles and icons that all games use."""

import random

import sounds
from palette import (
    ASSETS,
    CREAM,
    CYAN,
    DEEP,
    DUSK,
    GOLD,
    GREEN,
    MIST,
    NIGHT,
    PLUM,
    RED,
    SLATE,
    STEEL,
    VIOLET,
    WHITE,
    mix,
)
from pictures import Picture, blank, filled, from_rows, gradient, outlined, save, shaded, stamp
from PIL import ImageDraw, ImageFont

STAR = """
.............
......#......
.....###.....
.....###.....
.###########.
..#########..
...#######...
...#######...
..####.####..
..###...###..
..#.......#..
.............
"""


def scatter_stars(sky: Picture, count: int, depth: int) -> None:
    """Stars over the top `depth` rows, thinning out downwards."""
    dice, draw = random.Random(count), ImageDraw.Draw(sky)
    for index in range(count):
        x, y = dice.randrange(sky.width), int(depth * dice.random() ** 1.6)
        if index % 14 == 0:
            draw.point([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)], SLATE)
        draw.point((x, y), MIST if index % 14 == 0 else dice.choice([SLATE, SLATE, STEEL]))


def _backdrop() -> Picture:
    sky = gradient(640, 360, [NIGHT, NIGHT, DEEP, mix(DUSK, PLUM, 0.45)])
    scatter_stars(sky, 150, 240)
    dice, draw = random.Random(5), ImageDraw.Draw(sky)
    for colour, low, high in (mix(DEEP, DUSK, 0.5), 50, 100), (DEEP, 25, 60), (NIGHT, 14, 30):
        x = 0
        while x < sky.width:
            width, top = dice.randint(14, 36), sky.height - dice.randint(low, high)
            draw.rectangle((x, top, x + width, sky.height), colour)
            for _ in range(3 * (colour != NIGHT)):
                window = x + 3 * dice.randint(1, width // 3 - 1), top + 4 * dice.randint(1, 6)
                draw.point(window, mix(colour, GOLD, 0.3))
            x += width + 1
    return sky


def _logo() -> Picture:
    font = ImageFont.truetype(ASSETS / "shared/font.ttf", 40)
    logo = blank(9 * 30 + 2, 36)
    accents = [GOLD, VIOLET, RED, CYAN, GREEN, CREAM, CREAM, CREAM, CREAM]
    for index, (letter, accent) in enumerate(zip("PENTACADE", accents, strict=True)):
        shape = blank(28, 30)
        draw = ImageDraw.Draw(shape)
        draw.fontmode = "1"
        for x, y in (1, 29), (4, 29):
            draw.text((x, y), letter, WHITE, font, anchor="ls")
        stamp(logo, filled(shape, DUSK), 3 + index * 30, 5)
        stamp(logo, shaded(shape, accent), 2 + index * 30, 2)
    return outlined(logo)


def make() -> None:
    save("shared/backdrop.png", _backdrop())
    save("shared/logo.png", _logo())
    save("shared/star.png", outlined(shaded(from_rows(STAR, {"#": WHITE}), GOLD, 1)))
    save("shared/spark.png", from_rows(".##. #### #### .##.", {"#": WHITE}))
    sounds.save("shared/move.wav", sounds.tone(7, 0.05), -18)
    sounds.save("shared/confirm.wav", sounds.melody([5, 8], 0.045, 0.1), -13)
    sounds.save("shared/back.wav", sounds.melody([5, 3], 0.045, 0.1), -15)
    sounds.save("shared/record.wav", sounds.melody([5, 7, 8, 10, 12], 0.08, 0.4), -10)
