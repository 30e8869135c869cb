"""The cat in the green hood, and its enemies. All face right."""

import math

from palette import (
    CREAM,
    GOLD,
    GREEN,
    MIST,
    NIGHT,
    ORANGE,
    PINK,
    RED,
    STEEL,
    VIOLET,
    WHITE,
    Colour,
    tones,
)
from pictures import Picture, blank, from_rows, outlined, shaded, stamp
from PIL import ImageDraw

Point = tuple[float, float]

HERO = (36, 32)
ENEMY = (32, 28)
RUN_FRAMES = 8

HEAD = """
.l.......l...
.lg.....lpg..
.lgg...lppg..
lgggllllgggg.
lggggggggggg.
gggggcccccccg
ggggccncccncc
ggggccncccncc
sgggcpcccpccc
ssgggccccccc.
.sssgggggss..
"""


def _hero(
    feet: tuple[Point, Point],
    hand: Point,
    lean: int,
    bob: int,
    wind: float,
    beat: float,
    blinks: bool = False,
) -> Picture:
    """Feet are measured from the ground under it and the hand from the shoulder, with y up.

    The scarf hangs with a `wind` of 0, and streams out level with 1.
    """
    picture = blank(*HERO)
    pen, (light, body, shadow) = ImageDraw.Draw(picture), tones(GREEN)
    hip, neck = (17, 25 + bob), (17 + lean, 20 + bob)

    turn = (1 - wind) * 1.15
    scarf = [
        (
            neck[0] - 3 - step * math.cos(turn),
            neck[1] + step * math.sin(turn) + step / 6 * math.sin(step / 1.8 - beat),
        )
        for step in range(0, 11 if wind else 7, 2)
    ]
    pen.line(scarf, ORANGE, 2)
    for (x, y), colour, shoe in zip(feet, (shadow, body), (MIST, CREAM), strict=True):
        ankle = (round(hip[0] + x), round(29 - y))
        pen.line([hip, ankle], colour, 3)
        pen.rectangle((ankle[0] - 1, ankle[1], ankle[0] + 2, ankle[1] + 1), shoe)
    pen.polygon(
        [
            (neck[0] - 3, neck[1]),
            (neck[0] + 4, neck[1]),
            (hip[0] + 4, hip[1]),
            (hip[0] - 3, hip[1]),
        ],
        body,
    )
    pen.line((neck[0] - 3, neck[1], hip[0] - 3, hip[1]), shadow)

    legend = {"l": light, "g": body, "s": shadow, "c": CREAM, "n": NIGHT, "p": PINK}
    face = HEAD.replace("ncccn", "ccccc", 1) if blinks else HEAD
    stamp(picture, from_rows(face, legend), neck[0] - 6, neck[1] - 11)
    pen.rectangle((neck[0] - 4, neck[1], neck[0] + 4, neck[1] + 1), ORANGE)
    pen.line((neck[0] - 3, neck[1], neck[0] + 4, neck[1]), GOLD)
    paw = (round(neck[0] + hand[0]), round(neck[1] + 2 - hand[1]))
    pen.line([(neck[0], neck[1] + 2), paw], shadow, 2)
    pen.rectangle((paw[0], paw[1], paw[0] + 1, paw[1] + 1), CREAM)
    return outlined(picture)


def running(frame: int) -> Picture:
    turn = math.tau * frame / RUN_FRAMES

    def foot(angle: float) -> Point:
        return 5.5 * math.cos(angle), max(0, -4 * math.sin(angle + 0.5))

    hand = (-5 * math.cos(turn), -2 + abs(math.cos(turn)))
    return _hero((foot(turn + math.pi), foot(turn)), hand, 2, -(frame % 4 in (0, 3)), 1, 2 * turn)


def leaping() -> list[Picture]:
    """Rising, at the top, and falling."""
    return [
        _hero(((-4, 0), (4, 4)), (7, 2), 1, -1, 0.35, 0),
        _hero(((-4, 3), (4, 3)), (-6, 0), 1, 0, 0.9, 2),
        _hero(((-3, 3), (3, 0)), (-7, 3), 0, -1, 1.7, 4),
    ]


def hero() -> list[Picture]:
    """Standing, running, leaping, skidding and reeling."""
    standing = [
        _hero(((3, 0), (-2, 0)), (-1, -2), 0, frame // 2, 0, frame * math.pi / 2)
        for frame in range(4)
    ]
    skidding = _hero(((-2, 0), (-6, 0)), (6, -1), 3, 1, 0.5, 1)
    reeling = _hero(((6, 4), (3, 1)), (7, 2), -2, 0, 1.4, 3, blinks=True)
    return [*standing, *map(running, range(RUN_FRAMES)), *leaping(), skidding, reeling]


def _blob(box: tuple[int, int, int, int], colour: Colour) -> Picture:
    shape = blank(*ENEMY)
    ImageDraw.Draw(shape).ellipse(box, WHITE)
    return shaded(shape, colour, 3)


def _glare(picture: Picture, x: int, y: int, eyes: Colour = CREAM) -> None:
    rows = "nn.....nn .nnn.nnn. .een.een. .een.een. .eee.eee."
    stamp(picture, from_rows(rows, {"n": NIGHT, "e": eyes}), x, y)


def _on_feet(body: Picture, frame: int, colour: Colour) -> Picture:
    picture = blank(*ENEMY)
    stamp(picture, body, 0, -(frame % 2))
    swing = (3, 0, -3, 0)[frame]
    for x, lifted in (11 + swing // 2, frame == 1), (17 - swing // 2 + swing % 2, frame == 3):
        ImageDraw.Draw(picture).rectangle((x, 19 - lifted, x + 3, 20 - lifted), colour)
    return outlined(picture)


def walker(frame: int) -> Picture:
    body = _blob((8, 6, 23, 19), RED)
    _glare(body, 14, 9)
    ImageDraw.Draw(body).line((17, 16, 20, 16), NIGHT)
    return _on_feet(body, frame, CREAM)


def bouncer(frame: int) -> Picture:
    body = _blob((8, 6, 23, 21), PINK)
    pen = ImageDraw.Draw(body)
    pen.line([(15, 6), (14 - frame % 2, 3)], PINK)
    pen.rectangle((12 - frame % 2, 2, 13 - frame % 2, 3), CREAM)
    pen.ellipse((14, 9, 21, 15), CREAM)
    pen.rectangle((18, 11, 19, 13), NIGHT)
    pen.line((14, 8, 21, 10), NIGHT)
    pen.line([(14, 17), (16, 18), (19, 18)], NIGHT)
    return outlined(body)


def flier(frame: int) -> Picture:
    picture, wings, lift = blank(*ENEMY), blank(*ENEMY), (8, 2, -5, 1)[frame]
    for side in -1, 1:
        corners = [(5, 0), (10, lift * 0.7 + 2), (14, lift), (12, lift * 0.4 - 4), (9, -3), (6, -5)]
        ImageDraw.Draw(wings).polygon([(15.5 + side * x, 12 - y) for x, y in corners], WHITE)
    stamp(picture, shaded(wings, tones(VIOLET)[0]), 0, 0)
    body = _blob((9, 7, 22, 20), VIOLET)
    for x in 11, 18:
        ImageDraw.Draw(body).polygon([(x, 9), (x + 1, 5), (x + 3, 8)], VIOLET)
    _glare(body, 12, 10)
    ImageDraw.Draw(body).point([(15, 17), (18, 17)], CREAM)
    stamp(picture, outlined(body), 0, 0)
    return outlined(picture)


def spiked(frame: int) -> Picture:
    body = blank(*ENEMY)
    for degrees in range(10, 171, 40):
        points = [
            (math.radians(degrees + aside), radius)
            for aside, radius in ((-20, 6), (0, 12), (20, 6))
        ]
        ImageDraw.Draw(body).polygon(
            [(16 + r * math.cos(a), 14 - r * math.sin(a)) for a, r in points], CREAM
        )
    stamp(body, _blob((9, 8, 22, 19), STEEL), 0, 0)
    _glare(body, 13, 11, RED)
    return _on_feet(body, frame, ORANGE)


def enemies() -> list[Picture]:
    """Four frames of each breed, and then each one flattened."""
    frames = [breed(frame) for breed in (walker, bouncer, flier, spiked) for frame in range(4)]
    for colour in RED, PINK, VIOLET, STEEL:
        flat = _blob((6, 14, 25, 21), colour)
        stamp(flat, from_rows("n.n..n.n .n....n. n.n..n.n", {"n": NIGHT}), 13, 16)
        frames.append(outlined(flat))
    return frames
