"""The raycaster's walls, sprites, weapon, map tiles and sounds."""

import math
import random
from collections.abc import Sequence

import sounds
from palette import (
    BLUE,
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
    CARD_FRAMES,
    CARD_SIZE,
    Picture,
    blank,
    dithered,
    filled,
    from_rows,
    outlined,
    painted,
    save,
    shaded,
    stamp,
    strip,
)
from PIL import Image, ImageDraw

Box = tuple[int, int, int, int]
Points = Sequence[tuple[float, float]]

SIDE = 64  # pixels along a cell
TILE = 16  # and along a cell on the map
FACES = {"north": BLUE, "south": PINK, "west": GREEN, "east": ORANGE}
RUST = mix(ORANGE, PLUM, 0.55)
WOOD = mix(ORANGE, PLUM, 0.4)

HEART = "......... ..##.##.. .#######. .#######. ..#####.. ...###... ....#.... ........."
KEY = "............. ..###........ .#####....... .##.########. .#####..#.##. ..###...#.#.. ....."
GEM = "......... ..#####.. .#######. .#######. ..#####.. ...###... ....#.... ........."
QUERY = "....... ..###.. .##.##. ....##. ...##.. ...##.. ....... ...##.. ......."
ARROW = "......... ....#.... ...###... ..#####.. .#######. ...###... ...###... ...###... ........."
CROSSHAIR = " ".join(
    [".", *[".....##"] * 2, ". .", *[".##......##."] * 2, ". .", *[".....##"] * 2, "."]
)
POINTER = "......... .# .## .### .#### .##### .###### .####### .#### .#..## ....## ."


# Walls, floors and ceilings


def _slab(picture: Picture, box: Box, colour: Colour, relief: float = 0.16) -> None:
    """A bevelled rectangle. With a negative relief it is sunk."""
    left, top, right, bottom = box
    light, dark = mix(colour, CREAM, abs(relief)), mix(colour, NIGHT, 2 * abs(relief))
    draw = ImageDraw.Draw(picture)
    draw.rectangle(box, colour)
    draw.line([(left, bottom), (right, bottom), (right, top)], dark if relief > 0 else light)
    draw.line(
        [(left, bottom - 1), (left, top), (right - 1, top)],
        light if relief > 0 else dark,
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
                _slab(wall, (x, top, x + width - 2, top + height - 2), stone, 0.12)
    return _weathered(wall, seed)


def _rivets(picture: Picture, box: Box, colour: Colour) -> None:
    left, top, right, bottom = box
    for x, y in (
        (left, top),
        (right - 1, top),
        (left, bottom - 1),
        (right - 1, bottom - 1),
    ):
        _slab(picture, (x, y, x + 1, y + 1), colour, 0.3)


def _pipe(picture: Picture, box: Box, colour: Colour) -> None:
    """A cylinder along the box's longer side."""
    left, top, right, bottom = box
    light, body, shadow = tones(colour)
    ramp = [
        shadow,
        body,
        mix(body, light, 0.6),
        body,
        body,
        shadow,
        mix(shadow, NIGHT, 0.5),
    ]
    width, height = right - left + 1, bottom - top + 1

    def skin(x: int, y: int) -> Colour:
        return dithered(ramp, y / height if width > height else x / width, x, y)

    stamp(picture, painted(width, height, skin), left, top)


def _stone(accent: Colour, seed: int) -> Picture:
    colour = mix(mix(STEEL, MIST, 0.2), accent, 0.24)
    wall = _masonry(colour, 16, 8, seed)
    for left in range(0, SIDE, 32):
        _slab(wall, (left, 48, left + 30, 63), mix(colour, DUSK, 0.45), 0.1)
    for left in range(0, SIDE, 8):
        _slab(wall, (left, 44, left + 7, 47), mix(accent, DUSK, 0.35 + left % 16 / 60))
    return _grounded(_weathered(wall, seed + 9, 30))


def _iron(accent: Colour, seed: int) -> Picture:
    colour = mix(mix(RUST, SLATE, 0.4), accent, 0.14)
    wall = blank(SIDE, SIDE, DEEP)
    for left, top, bottom in (0, 0, 38), (32, 0, 38), (0, 40, 63), (32, 40, 63):
        plate = mix(colour, NIGHT, top / 160 + left / 500)
        _slab(wall, (left, top, left + 30, bottom), plate, 0.12)
        _rivets(wall, (left + 3, top + 3, left + 27, bottom - 3), mix(plate, CREAM, 0.2))
    for top in range(47, 58, 3):
        _slab(wall, (40, top, 54, top + 1), mix(ORANGE, RED, (57 - top) / 10), -0.3)
    wall = _weathered(wall, seed, 110)
    _pipe(wall, (0, 11, 63, 16), mix(accent, SLATE, 0.45))
    _pipe(wall, (0, 20, 63, 22), STEEL)
    for left in 13, 45:
        _slab(wall, (left, 9, left + 3, 24), SLATE)
    return _grounded(wall)


def _circuit(accent: Colour, seed: int) -> Picture:
    colour, dice = mix(SLATE, accent, 0.13), random.Random(seed)
    wall = blank(SIDE, SIDE, NIGHT)
    _slab(wall, (0, 0, 63, 63), colour, 0.1)
    _slab(wall, (5, 9, 45, 42), mix(colour, NIGHT, 0.55), -0.14)
    draw = ImageDraw.Draw(wall)
    for y in range(14, 39, 6):
        bend, drop = dice.randint(12, 28), dice.choice([-2, 2])
        end = bend + dice.randint(6, 13)
        draw.line(
            [(6, y), (bend, y), (bend + 2, y + drop), (end, y + drop)],
            mix(accent, DEEP, 0.5),
        )
        draw.rectangle((end, y + drop - 1, end + 1, y + drop), tones(accent)[0])
    _pipe(wall, (51, 0, 57, 63), mix(STEEL, colour, 0.4))
    _slab(wall, (50, 20, 58, 31), DEEP)
    draw.rectangle((53, 22, 55, 29), accent)
    _slab(wall, (0, 47, 63, 51), NIGHT, -0.1)
    draw.line((0, 49, 63, 49), accent)
    return _grounded(_weathered(wall, seed, 30))


def _tread() -> Picture:
    floor = blank(SIDE, SIDE, NIGHT)
    colour = mix(DUSK, RUST, 0.25)
    _slab(floor, (0, 0, 62, 62), colour, 0.08)
    for y in range(6, 58, 7):
        for x in range(6, 58, 7):
            box = (x, y + 1, x + 3, y + 2) if (x + y) % 2 else (x + 1, y, x + 2, y + 3)
            _slab(floor, box, mix(colour, STEEL, 0.2), 0.08)
    return _weathered(floor, 5)


def _tiles(colour: Colour, lamp: Colour | None) -> Picture:
    plane = blank(SIDE, SIDE, mix(colour, NIGHT, 0.6))
    for left, top in (0, 0), (32, 0), (0, 32), (32, 32):
        _slab(
            plane,
            (left, top, left + 30, top + 30),
            mix(colour, NIGHT, (left ^ top) / 200),
            0.06,
        )
    if lamp:
        _slab(plane, (23, 23, 39, 39), mix(colour, lamp, 0.16), 0.06)
        _slab(plane, (27, 27, 35, 35), mix(colour, lamp, 0.7), -0.12)
    return _weathered(plane, 3, 40)


def _panel() -> Picture:
    wall = blank(SIDE, SIDE, NIGHT)
    _slab(wall, (0, 0, 63, 63), SLATE, 0.12)
    halo = [mix(DUSK, ORANGE, share) for share in (0.6, 0.4, 0.22, 0.1, 0)]

    def glow(x: int, y: int) -> Colour:
        return dithered(halo, math.hypot(x - 21.5, (y - 22) * 0.75) / 24, x, y)

    _slab(wall, (9, 6, 54, 55), DUSK, -0.14)
    stamp(wall, painted(44, 48, glow), 10, 7)
    _rivets(wall, (3, 9, 60, 54), STEEL)
    _slab(wall, (27, 16, 36, 41), GOLD, 0.1)
    ImageDraw.Draw(wall).rectangle((30, 17, 33, 40), CREAM)
    for top, reach in (13, 2), (23, 0), (32, 0), (41, 2):
        _slab(wall, (26 - reach, top, 37 + reach, top + 1 + reach), SLATE)
    return _grounded(wall)


def _crate() -> Picture:
    wall = blank(SIDE, SIDE, NIGHT)
    for index in range(8):
        _slab(
            wall,
            (8 * index, 0, 8 * index + 7, 63),
            mix(WOOD, DEEP, 0.4 + index % 3 / 20),
            0.08,
        )
    draw = ImageDraw.Draw(wall)
    for colour, width in (mix(WOOD, NIGHT, 0.65), 10), (mix(WOOD, DEEP, 0.15), 7):
        draw.line((3, 60, 60, 3), colour, width)
    for box in (0, 0, 6, 63), (57, 0, 63, 63), (0, 0, 63, 6), (0, 57, 63, 63):
        _slab(wall, box, WOOD)
    _rivets(wall, (3, 3, 60, 60), MIST)
    return _weathered(wall, 2, 120)


def _door(accent: Colour, sign: str) -> Picture:
    door = blank(SIDE, SIDE, NIGHT)
    _slab(door, (0, 0, 63, 63), mix(STEEL, MIST, 0.35))
    _slab(door, (6, 6, 57, 45), STEEL, -0.16)
    _rivets(door, (2, 2, 61, 48), MIST)

    def stripes(x: int, y: int) -> Colour:
        return accent if (x + y) % 16 < 8 else DEEP

    stamp(door, painted(62, 8, stripes), 1, 52)
    for left in 10, 50:
        _pipe(door, (left, 9, left + 3, 42), MIST)
    _slab(door, (17, 14, 46, 36), DEEP, -0.2)
    mark = _icon(sign, accent, 2)
    stamp(door, mark, 32 - mark.width // 2, 26 - mark.height // 2)
    return _weathered(door, 7, 40)


# Sprites


def _icon(rows: str, colour: Colour, scale: int = 1) -> Picture:
    shape = from_rows(rows, {"#": WHITE})
    shape = shape.resize((shape.width * scale, shape.height * scale), Image.Resampling.NEAREST)
    return outlined(shaded(shape, colour, scale))


def _ball(picture: Picture, box: Box, colour: Colour, glows: bool = False) -> None:
    """An ellipsoid, lit from the upper left or from within."""
    left, top, right, bottom = box
    width, height = right - left + 1, bottom - top + 1
    light, body, shadow = tones(colour)
    ramp = [light, body, body, shadow, mix(shadow, NIGHT, 0.4)]

    def skin(x: int, y: int) -> Colour:
        across, down = (2 * x + 1) / width - 1, (2 * y + 1) / height - 1
        if (radius := math.hypot(across, down)) > 1:
            return CLEAR
        if glows:
            return dithered([CREAM, CREAM, light, body], radius, x, y)
        return dithered(ramp, math.hypot(across + 0.35, down + 0.5) / 1.6, x, y)

    stamp(picture, painted(width, height, skin), left, top)


def _shape(picture: Picture, points: Points, colour: Colour, width: int = 0) -> None:
    """A shaded polygon or, given a width, a shaded line."""
    shape = blank(*picture.size)
    if width:
        ImageDraw.Draw(shape).line(points, WHITE, width, "curve")
    else:
        ImageDraw.Draw(shape).polygon(points, WHITE)
    stamp(picture, shaded(shape, colour, 1), 0, 0)


def _mirrored(points: Points, side: int, width: int = SIDE) -> Points:
    return [(x if side < 0 else width - 1 - x, y) for x, y in points]


def _standing(thing: Picture, lift: int = 3) -> Picture:
    """A small thing, hovering over its shadow."""
    sprite, half = blank(SIDE, SIDE), thing.width // 3
    ImageDraw.Draw(sprite).ellipse((32 - half, 61, 31 + half, 63), NIGHT)
    stamp(sprite, thing, 32 - thing.width // 2, SIDE - lift - thing.height)
    return sprite


def _barrel() -> Picture:
    sprite = blank(SIDE, SIDE)
    _pipe(sprite, (22, 36, 41, 62), mix(GREEN, SLATE, 0.55))
    for top in 35, 44, 53, 61:
        ImageDraw.Draw(sprite).line((21, top, 42, top), STEEL)
        ImageDraw.Draw(sprite).line((21, top + 1, 42, top + 1), DUSK)
    return outlined(sprite)


def _brazier() -> Picture:
    sprite = blank(SIDE, SIDE)
    _pipe(sprite, (29, 40, 34, 60), STEEL)
    _shape(sprite, [(27, 58), (36, 58), (40, 62), (23, 62)], SLATE)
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
    _shape(sprite, [(21, 35), (42, 35), (37, 41), (26, 41)], STEEL)
    return outlined(sprite)


def _lamp() -> Picture:
    sprite = blank(SIDE, SIDE)
    ImageDraw.Draw(sprite).rectangle((31, 0, 32, 7), STEEL)
    _ball(sprite, (27, 9, 36, 16), GOLD, glows=True)
    _shape(sprite, [(29, 6), (34, 6), (41, 12), (22, 12)], SLATE)
    return outlined(sprite)


def _health() -> Picture:
    pack = blank(21, 17)
    _slab(pack, (7, 1, 13, 3), STEEL)
    _slab(pack, (1, 3, 19, 15), CREAM, 0.2)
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
    _shape(sprite, [(15, 57), (48, 57), (53, 62), (10, 62)], STEEL)
    for x, y in (6, 30), (53, 30), (29, 1):
        _ball(sprite, (x, y, x + 4, y + 4), GREEN, glows=True)
    return outlined(sprite)


def _crawler(stride: int, rears: bool = False) -> Picture:
    sprite, top = blank(SIDE, SIDE), 30 - 7 * rears + stride
    for side in -1, 1:
        lift = 4 * (stride == (side > 0))
        hind = [(24, top + 14), (14, top + 2), (6, top + 12), (5, 58 + lift)]
        fore = [(23, top + 18), (14, top + 13), (13, 62 - lift)]
        raised = [(23, top + 16), (11, top + 6), (15, top - 9)]
        _shape(sprite, _mirrored(hind, side), mix(SLATE, PLUM, 0.5), 3)
        _shape(sprite, _mirrored(raised if rears else fore, side), STEEL, 3)
        _shape(
            sprite,
            _mirrored([(21, top + 5), (21, top - 5), (27, top + 2)], side),
            CREAM,
        )
    _ball(sprite, (17, top, 46, top + 23), RED)
    draw, gape = ImageDraw.Draw(sprite), 3 + 5 * rears
    draw.ellipse((24, top + 15, 39, top + 16 + gape), NIGHT)
    for side in -1, 1:
        eye = _mirrored([(22, top + 7), (29, top + 10), (29, top + 12), (23, top + 12)], side)
        draw.polygon(eye, CREAM if rears else GOLD, NIGHT)
        fang = [(25, top + 15), (28, top + 15), (27, top + 17 + gape)]
        draw.polygon(_mirrored(fang, side), CREAM)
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
        _shape(sprite, _mirrored(fin, side), mix(VIOLET, SLATE, 0.45))
        _shape(sprite, _mirrored([(11, top + 5), (11, top + 19)], side), PINK, 2)
    _ball(sprite, (28, top + 28, 35, top + 39 - 2 * bob), CYAN, glows=True)
    _shape(sprite, [(25, top + 26), (38, top + 26), (36, top + 32), (27, top + 32)], SLATE)
    _ball(sprite, (17, top, 46, top + 29), VIOLET)
    draw = ImageDraw.Draw(sprite)
    draw.ellipse((23, top + 7, 40, top + 23), NIGHT, DUSK)
    size = 7 if charges else 4
    eye = (32 - size, top + 16 - size, 31 + size, top + 15 + size)
    _ball(sprite, eye, GOLD if charges else RED, glows=True)
    if not charges:
        _shape(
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


def _flashed(sprite: Picture) -> Picture:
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
        _ball(
            sprite,
            (x - size, y - size, x + size, y + size),
            ORANGE if size < 3 else STEEL,
        )
    return sprite


def _bolt() -> Picture:
    sprite = _star(10, [VIOLET, PINK], y=0.56)
    _ball(sprite, (28, 32, 36, 40), PINK, glows=True)
    return sprite


def _sprites() -> list[Picture]:
    """In the order of the renderer's `Picture`."""
    pickups = [_standing(thing) for thing in (_icon(KEY, GOLD, 2), _health(), _gem())]
    props = [
        _barrel(),
        _brazier(),
        _lamp(),
        *pickups,
        _exit(),
        _standing(_icon(QUERY, PINK, 3)),
    ]
    crawler = [_crawler(0), _crawler(1), _crawler(0, rears=True), _flashed(_crawler(1))]
    sentry = [_sentry(0), _sentry(1), _sentry(0, charges=True), _flashed(_sentry(-1))]
    blasts = [_star(5, [GOLD, CREAM]), _star(25, [RED, ORANGE, GOLD, CREAM], y=0.58)]
    return [*props, *crawler, *sentry, _bolt(), *blasts, _smoke()]


def _weapon(fires: bool) -> Picture:
    """Seen from behind, at half the stage's resolution, like the walls nearby."""
    gun, core = blank(72, 72), CREAM if fires else CYAN
    _ball(gun, (17, 58, 54, 90), mix(PLUM, DUSK, 0.4))
    _shape(gun, [(31, 27), (40, 27), (47, 56), (24, 56)], STEEL)
    for side in -1, 1:
        _shape(
            gun,
            _mirrored([(28, 33), (30, 33), (26, 58), (19, 62), (21, 50)], side, 72),
            RED,
        )
    for step, top in enumerate(range(33, 50, 5)):
        _slab(gun, (32 - step, top, 39 + step, top + 1), core, 0.2)
    _shape(gun, [(35, 23), (36, 23), (37, 28), (34, 28)], MIST)
    _shape(gun, [(27, 52), (44, 52), (49, 60), (47, 72), (24, 72), (22, 60)], SLATE)
    ImageDraw.Draw(gun).ellipse((30, 57, 41, 68), NIGHT)
    _ball(gun, (32, 59, 39, 66), core, glows=True)
    frame = _star(21, [CYAN, tones(CYAN)[0], CREAM], 72, 0.3) if fires else blank(72, 72)
    stamp(frame, outlined(gun), 0, 0)
    return frame


# The map


def _tile(colour: Colour = DEEP, mark: Picture | None = None, raised: bool = False) -> Picture:
    tile = blank(TILE, TILE, DUSK)
    ImageDraw.Draw(tile).rectangle((1, 1, TILE, TILE), colour)
    if raised:
        _slab(tile, (0, 0, TILE - 1, TILE - 1), colour)
    if mark:
        stamp(tile, mark, (TILE + 1 - mark.width) // 2, (TILE + 1 - mark.height) // 2)
    return tile


def _map_tiles() -> list[Picture]:
    """In the order of the rules' `Cell`."""
    void = painted(TILE, TILE, lambda x, y: DEEP if (x + y) % 8 == 0 else NIGHT)
    bars = from_rows("#.#.#.# " * 9, {"#": DEEP})
    plank = from_rows(
        "##.....## .##...##. ..##.##.. ...###... ..##.##.. .##...##. ##.....##",
        {"#": PLUM},
    )
    walls = [
        _tile(STEEL, raised=True),
        void,
        _tile(STEEL, blank(4, 8, GOLD), raised=True),
        _tile(WOOD, plank, raised=True),
        _tile(CYAN, bars, raised=True),
        _tile(GOLD, filled(from_rows(KEY, {"#": WHITE}), DEEP), raised=True),
    ]
    starts = [_icon(ARROW, CREAM).rotate(turn) for turn in (-90, 0, 90, 180)]
    things = [
        (
            ". .#.......#. ..#.###.# ...##### .###.#.###. ...##### ..#.....# .#.......# .",
            RED,
        ),
        (
            "........... .#..###..#. .#.#####.#. .####.####. .#.#####.#. .#..###..#. .....#..... .",
            VIOLET,
        ),
        (
            "....... .#####. .#####. ....... .#####. .#####. ....... .#####. .",
            mix(GREEN, SLATE, 0.5),
        ),
        (
            "....... ...#... ..##... ..###.. .#####. ....... ..###.. ...#... ..###.. .",
            ORANGE,
        ),
        ("......... ....#.... ....#.... ..#####.. .#######. ...###... .", MIST),
        (KEY, GOLD),
        (HEART, RED),
        (GEM, CYAN),
    ]
    marks = [*starts, *(_icon(rows, colour) for rows, colour in things)]
    way_out = blank(13, 13)
    ImageDraw.Draw(way_out).ellipse((0, 0, 12, 12), outline=GREEN, width=2)
    _ball(way_out, (4, 4, 8, 8), GREEN, glows=True)
    return [
        *walls,
        _tile(),
        *(_tile(DEEP, mark) for mark in [*marks, way_out, _icon(QUERY, PINK)]),
    ]


def _card(frame: int, walls: Sequence[Picture], planes: Sequence[Picture]) -> Picture:
    """A walk down an endless corridor, after a crawler that keeps its distance."""
    width, height = CARD_SIZE
    walked = 2 * frame / CARD_FRAMES
    pictures = [picture.tobytes() for picture in (*planes, *walls)]

    def corridor(x: int, y: int) -> Colour:
        across, down = (x + 0.5 - width / 2) / 70, (y + 0.5 - height / 2) / 70
        depth = 0.5 / max(abs(across), abs(down))
        along = depth + walked
        if abs(across) > abs(down):
            index, u, v = 2 + (int(along) + (across > 0)) % 2, along, 0.5 + down * depth
        else:
            index, u, v = int(down > 0), 0.5 + across * depth, along
        at = 4 * (int(v % 1 * SIDE) * SIDE + int(u % 1 * SIDE))
        red, green, blue = pictures[index][at : at + 3]
        return mix((red, green, blue, 255), NIGHT, min(depth / 5, 1))

    card, fires = painted(width, height, corridor), frame % 12 == 8
    crawler = _crawler(frame // 2 % 2, rears=frame % 12 > 4)
    stamp(card, _flashed(crawler) if fires else crawler, 24, 32)
    stamp(card, _weapon(fires), 20, 68 + 3 * fires)
    return card


def _make_sounds() -> None:
    tone, noise, together, louder = (
        sounds.tone,
        sounds.noise,
        sounds.together,
        sounds.louder,
    )
    reed = sounds.REED
    for name, samples, decibels in [
        (
            "fire",
            together(tone(12, 0.13, to=0, timbre=reed), louder(noise(0.08, 2400), 0.6)),
            -13,
        ),
        ("hit", together(tone(3, 0.08, to=-1), noise(0.06, 1500)), -13),
        ("kill", together(noise(0.4, 800), tone(-2, 0.35, to=-10, timbre=reed)), -9),
        (
            "alert",
            together(tone(-3, 0.14, to=1, timbre=reed), tone(-5, 0.14, to=0)),
            -15,
        ),
        (
            "attack",
            together(tone(6, 0.14, to=-2, timbre=reed), louder(noise(0.1, 900), 0.5)),
            -15,
        ),
        ("hurt", together(tone(-4, 0.25, to=-9, timbre=reed), noise(0.14, 500)), -8),
        ("gem", sounds.melody([10, 13], 0.04, 0.1), -14),
        ("health", sounds.melody([3, 5, 7], 0.05, 0.16), -13),
        ("key", sounds.melody([8, 10, 12, 15], 0.06, 0.25), -12),
        ("door", together(noise(0.45, 450), louder(tone(-9, 0.45, to=-5), 0.6)), -13),
        ("locked", sounds.melody([-2, -4], 0.08, 0.09, reed), -14),
        ("exit", sounds.melody([0, 3, 5, 8, 10, 13], 0.07, 0.35), -10),
        ("paint", tone(4, 0.04), -20),
    ]:
        sounds.save(f"raycaster/{name}.wav", samples, decibels)


def make() -> None:
    walls = {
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
        "door": _door(
            CYAN,
            "......... .#..#.... .##.##... ..##.##.. ...##.##. ..##.##.. .##.##... .#..#.... .",
        ),
        "locked-door": _door(GOLD, KEY),
    }
    for name, wall in walls.items():
        save(f"raycaster/textures/{name}.png", wall)
    save("raycaster/textures/sprites.png", strip(_sprites()))
    save("raycaster/weapon.png", strip([_weapon(False), _weapon(True)]))
    save("raycaster/tiles.png", strip(_map_tiles()))
    for name, rows, colour in (
        ("heart", HEART, RED),
        ("key", KEY, GOLD),
        ("gem", GEM, CYAN),
    ):
        save(f"raycaster/{name}.png", _icon(rows, colour))
    for name, rows in ("crosshair", CROSSHAIR), ("arrow", POINTER):
        save(f"raycaster/{name}.png", outlined(from_rows(rows, {"#": CREAM})))
    sides, planes = (
        [walls["stone-south"], walls["panel"]],
        [walls["vault"], walls["flagstones"]],
    )
    save(
        "raycaster/card.png",
        strip([_card(frame, sides, planes) for frame in range(CARD_FRAMES)]),
    )
    _make_sounds()
