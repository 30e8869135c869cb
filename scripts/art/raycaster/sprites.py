"""Props, pickups, enemies and the weapon."""

import math
import random
from collections.abc import Sequence

from palette import (
    CLEAR,
    CREAM,
    CYAN,
    DEEP,
    DUSK,
    GOLD,
    GREEN,
    MIST,
    NIGHT,
    ORANGE,
    PINK,
    PLUM,
    RED,
    SLATE,
    STEEL,
    VIOLET,
    WHITE,
    Colour,
    mix,
    tones,
)
from pictures import (
    Picture,
    blank,
    dithered,
    filled,
    from_rows,
    outlined,
    painted,
    shaded,
    stamp,
)
from PIL import Image, ImageDraw

from .shapes import (
    HEART,
    KEY,
    QUERY,
    SIDE,
    ball,
    figure,
    icon,
    mirrored,
    pipe,
    slab,
)


def _standing(thing: Picture, lift: int = 3) -> Picture:
    """A small thing, hovering over its shadow."""
    sprite, half = blank(SIDE, SIDE), thing.width // 3
    ImageDraw.Draw(sprite).ellipse((32 - half, 61, 31 + half, 63), NIGHT)
    stamp(sprite, thing, 32 - thing.width // 2, SIDE - lift - thing.height)
    return sprite


def _barrel() -> Picture:
    sprite = blank(SIDE, SIDE)
    pipe(sprite, (22, 36, 41, 62), mix(GREEN, SLATE, 0.55))
    for top in 35, 44, 53, 61:
        ImageDraw.Draw(sprite).line((21, top, 42, top), STEEL)
        ImageDraw.Draw(sprite).line((21, top + 1, 42, top + 1), DUSK)
    return outlined(sprite)


def _brazier() -> Picture:
    sprite = blank(SIDE, SIDE)
    pipe(sprite, (29, 40, 34, 60), STEEL)
    figure(sprite, [(27, 58), (36, 58), (40, 62), (23, 62)], SLATE)
    flame = [
        (24, 35),
        (23, 28),
        (27, 30),
        (28, 22),
        (32, 16),
        (33, 24),
        (38, 21),
        (40, 29),
        (39, 35),
    ]
    for colour, size in (RED, 1), (ORANGE, 0.78), (GOLD, 0.52), (CREAM, 0.26):
        tongues = [(31.5 + (x - 31.5) * size, 35 + (y - 35) * size) for x, y in flame]
        ImageDraw.Draw(sprite).polygon(tongues, colour)
    figure(sprite, [(21, 35), (42, 35), (37, 41), (26, 41)], STEEL)
    return outlined(sprite)


def _lamp() -> Picture:
    sprite = blank(SIDE, SIDE)
    ImageDraw.Draw(sprite).rectangle((31, 0, 32, 7), STEEL)
    ball(sprite, (27, 9, 36, 16), GOLD, glows=True)
    figure(sprite, [(29, 6), (34, 6), (41, 12), (22, 12)], SLATE)
    return outlined(sprite)


def _health() -> Picture:
    pack = blank(21, 17)
    slab(pack, (7, 1, 13, 3), STEEL)
    slab(pack, (1, 3, 19, 15), CREAM, 0.2)
    stamp(pack, shaded(from_rows(HEART, {"#": WHITE}), RED, 1), 6, 5)
    return outlined(pack)


def _gem() -> Picture:
    gem, (light, body, shadow) = blank(17, 16), tones(CYAN)
    draw = ImageDraw.Draw(gem)
    draw.polygon([(4, 1), (12, 1), (15, 5), (8, 14), (1, 5)], body)
    draw.polygon([(4, 1), (8, 1), (5, 5), (1, 5)], light)
    draw.polygon([(11, 6), (14, 6), (8, 14)], shadow)
    draw.polygon([(8, 2), (11, 5), (6, 5)], CREAM)
    draw.line((5, 6, 8, 12), light)
    return outlined(gem)


def _exit() -> Picture:
    swirl = [
        NIGHT,
        mix(GREEN, DEEP, 0.7),
        mix(GREEN, DEEP, 0.35),
        GREEN,
        tones(GREEN)[0],
    ]

    def gate(x: int, y: int) -> Colour:
        across, down = (x - 31.5) / 21, (y - 33) / 28
        radius = math.hypot(across, down)
        arms = math.sin(3 * math.atan2(down, across) + 9 * radius)
        return CLEAR if radius > 1 else dithered(swirl, 1.05 - 0.75 * radius + 0.2 * arms, x, y)

    sprite, ring = painted(SIDE, SIDE, gate), blank(SIDE, SIDE)
    ImageDraw.Draw(ring).ellipse((7, 2, 56, 62), outline=WHITE, width=4)
    stamp(sprite, outlined(shaded(ring, MIST)), 0, 0)
    figure(sprite, [(15, 57), (48, 57), (53, 62), (10, 62)], STEEL)
    for x, y in (6, 30), (53, 30), (29, 1):
        ball(sprite, (x, y, x + 4, y + 4), GREEN, glows=True)
    return outlined(sprite)


def crawler(stride: int, rears: bool = False) -> Picture:
    sprite, top = blank(SIDE, SIDE), 30 - 7 * rears + stride
    for side in -1, 1:
        lift = 4 * (stride == (side > 0))
        hind = [(24, top + 14), (14, top + 2), (6, top + 12), (5, 58 + lift)]
        fore = [(23, top + 18), (14, top + 13), (13, 62 - lift)]
        raised = [(23, top + 16), (11, top + 6), (15, top - 9)]
        figure(sprite, mirrored(hind, side), mix(SLATE, PLUM, 0.5), 3)
        figure(sprite, mirrored(raised if rears else fore, side), STEEL, 3)
        figure(
            sprite,
            mirrored([(21, top + 5), (21, top - 5), (27, top + 2)], side),
            CREAM,
        )
    ball(sprite, (17, top, 46, top + 23), RED)
    draw, gape = ImageDraw.Draw(sprite), 3 + 5 * rears
    draw.ellipse((24, top + 15, 39, top + 16 + gape), NIGHT)
    for side in -1, 1:
        eye = mirrored([(22, top + 7), (29, top + 10), (29, top + 12), (23, top + 12)], side)
        draw.polygon(eye, CREAM if rears else GOLD, NIGHT)
        fang = [(25, top + 15), (28, top + 15), (27, top + 17 + gape)]
        draw.polygon(mirrored(fang, side), CREAM)
    return outlined(sprite)


def _sentry(bob: int, charges: bool = False) -> Picture:
    sprite, top = blank(SIDE, SIDE), 15 + bob
    for side in -1, 1:
        fin = [
            (20, top + 6),
            (9, top - 5 - 3 * charges),
            (7, top + 14),
            (12, top + 30),
            (20, top + 22),
        ]
        figure(sprite, mirrored(fin, side), mix(VIOLET, SLATE, 0.45))
        figure(sprite, mirrored([(11, top + 5), (11, top + 19)], side), PINK, 2)
    ball(sprite, (28, top + 28, 35, top + 39 - 2 * bob), CYAN, glows=True)
    figure(sprite, [(25, top + 26), (38, top + 26), (36, top + 32), (27, top + 32)], SLATE)
    ball(sprite, (17, top, 46, top + 29), VIOLET)
    draw = ImageDraw.Draw(sprite)
    draw.ellipse((23, top + 7, 40, top + 23), NIGHT, DUSK)
    size = 7 if charges else 4
    eye = (32 - size, top + 16 - size, 31 + size, top + 15 + size)
    ball(sprite, eye, GOLD if charges else RED, glows=True)
    if not charges:
        figure(
            sprite,
            [
                (22, top + 6),
                (41, top + 6),
                (41, top + 9),
                (32, top + 12),
                (22, top + 9),
            ],
            STEEL,
        )
    sprite = outlined(sprite)
    ImageDraw.Draw(sprite).ellipse((22, 61, 41, 63), NIGHT)
    return sprite


def flashed(sprite: Picture) -> Picture:
    return Image.blend(sprite, filled(sprite, CREAM), 0.7)


def _star(radius: float, colours: Sequence[Colour], size: int = SIDE, y: float = 0.5) -> Picture:
    """A ragged burst, with the last colour innermost."""
    sprite, dice = blank(size, size), random.Random(radius)
    spokes = [(math.tau * n / 16, dice.uniform(0.8, 1) * (0.55 if n % 2 else 1)) for n in range(16)]
    for index, colour in enumerate(colours):
        scale = radius * (1 - index / len(colours))
        points = [
            (
                size / 2 + scale * reach * math.cos(at),
                size * y + scale * reach * math.sin(at),
            )
            for at, reach in spokes
        ]
        ImageDraw.Draw(sprite).polygon(points, colour)
    return sprite


def _smoke() -> Picture:
    sprite, dice = blank(SIDE, SIDE), random.Random(4)
    for index in range(14):
        x, y = (
            31 + round(19 * math.cos(index * 2.4)),
            35 + round(16 * math.sin(index * 2.4)),
        )
        size = dice.randint(1, 5)
        ball(
            sprite,
            (x - size, y - size, x + size, y + size),
            ORANGE if size < 3 else STEEL,
        )
    return sprite


def _bolt() -> Picture:
    sprite = _star(10, [VIOLET, PINK], y=0.56)
    ball(sprite, (28, 32, 36, 40), PINK, glows=True)
    return sprite


def sheet() -> list[Picture]:
    """In the order of the renderer's `Picture`."""
    pickups = [_standing(thing) for thing in (icon(KEY, GOLD, 2), _health(), _gem())]
    props = [
        _barrel(),
        _brazier(),
        _lamp(),
        *pickups,
        _exit(),
        _standing(icon(QUERY, PINK, 3)),
    ]
    crawlers = [crawler(0), crawler(1), crawler(0, rears=True), flashed(crawler(1))]
    sentry = [_sentry(0), _sentry(1), _sentry(0, charges=True), flashed(_sentry(-1))]
    blasts = [_star(5, [GOLD, CREAM]), _star(25, [RED, ORANGE, GOLD, CREAM], y=0.58)]
    return [*props, *crawlers, *sentry, _bolt(), *blasts, _smoke()]


def weapon(fires: bool) -> Picture:
    """Seen from behind, at half the stage's resolution, like the walls nearby."""
    gun, core = blank(72, 72), CREAM if fires else CYAN
    ball(gun, (17, 58, 54, 90), mix(PLUM, DUSK, 0.4))
    figure(gun, [(31, 27), (40, 27), (47, 56), (24, 56)], STEEL)
    for side in -1, 1:
        figure(
            gun,
            mirrored([(28, 33), (30, 33), (26, 58), (19, 62), (21, 50)], side, 72),
            RED,
        )
    for step, top in enumerate(range(33, 50, 5)):
        slab(gun, (32 - step, top, 39 + step, top + 1), core, 0.2)
    figure(gun, [(35, 23), (36, 23), (37, 28), (34, 28)], MIST)
    figure(gun, [(27, 52), (44, 52), (49, 60), (47, 72), (24, 72), (22, 60)], SLATE)
    ImageDraw.Draw(gun).ellipse((30, 57, 41, 68), NIGHT)
    ball(gun, (32, 59, 39, 66), core, glows=True)
    frame = _star(21, [CYAN, tones(CYAN)[0], CREAM], 72, 0.3) if fires else blank(72, 72)
    stamp(frame, outlined(gun), 0, 0)
    return frame
