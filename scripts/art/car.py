"""The car's five tracks, its scenery and cars, and its sounds."""

import math
import random
from dataclasses import dataclass

import sounds
from palette import (
    ASSETS,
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

# A point of a centre line: x, y and the road's width there, in pixels.
Knot = tuple[float, float, float]

GRASS = mix(mix(DEEP, GREEN, 0.14), CYAN, 0.03)
ASPHALT = mix(DUSK, SLATE, 0.55)
# The player, the champion, then rivals.
LIVERIES = [CYAN, GOLD, PINK, ORANGE, VIOLET, GREEN]


@dataclass
class Track:
    """A road through rounded corners. It starts at the middle of its first side."""

    corners: str
    is_loop: bool = True

    def knots(self) -> list[Knot]:
        numbers = ([*map(float, corner.split(",")), 80] for corner in self.corners.split())
        return [(x, y, width) for x, y, width, *_ in numbers]


TRACKS = {
    "meadow": Track(
        "260,620,88 480,620,88 900,620,88 1180,620,88 1200,300,88 1000,90,88 700,130,84 "
        "520,250,84 300,110,88 80,220,88 80,620,88"
    ),
    "kidney": Track(
        "300,800 520,800 1000,800 1320,780 1340,420 1260,90 940,90 900,400 720,560 "
        "540,400 500,110 160,90 70,420 90,800"
    ),
    "harbour": Track(
        "260,900 480,900 860,900 1080,900,72 1140,760,72 1280,900,72 1480,880 1480,560,120 "
        "1480,340,140 1480,100,110 1180,90 1000,90 980,330,76 1200,380,76 1200,600,76 860,620 "
        "700,500 700,120 480,90 260,110,130 90,240,100 100,440 400,440,72 400,660,72 "
        "90,660 90,900",
    ),
    "switchback": Track(
        "60,1140 200,1140 900,1140 1240,1140 1240,920,74 900,940 600,980 160,940,72 160,720,72 "
        "480,760 640,640,70 800,780,70 1100,740 1290,720,68 1270,500,68 900,540 700,420 "
        "420,520 120,500,66 130,280,66 440,320 600,180,64 760,260,64 900,110,64 1080,200 "
        "1240,110 1340,110",
        is_loop=False,
    ),
    "serpent": Track(
        "300,1080 500,1080 900,1080 1040,1080,68 1100,960,62 1220,1100,62 1340,980,62 "
        "1560,1100 1600,800 1600,300 1600,80,72 1400,80,66 1400,420 1400,760,66 1220,760,62 "
        "1220,400 1220,100,64 1040,100,62 1040,460 1020,820,70 760,860 620,740,60 820,620,60 "
        "840,420 840,90,70 600,80 520,220,58 660,360,58 560,540 360,460 380,120,68 "
        "100,80,68 80,420 200,620,60 420,760,60 340,900,60 90,800,64 80,1080"
    ),
}


def _between(first: Knot, second: Knot, share: float) -> Knot:
    x, y, width = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return x, y, width


def _rounded(knots: list[Knot], is_loop: bool) -> list[Knot]:
    """Chaikin's corner cutting, until the knots are a few pixels apart."""
    for _ in range(7):
        sides = zip(knots, knots[1:] + knots[:1] if is_loop else knots[1:], strict=False)
        cuts = [_between(a, b, share) for a, b in sides for share in (0.25, 0.75)]
        knots = cuts if is_loop else [knots[0], *cuts, knots[-1]]
    return knots


def _save_track(name: str, track: Track) -> None:
    """A black road on white, as anyone might paint it."""
    knots = track.knots()
    width, height = (round(max(knot[axis] for knot in knots)) + 90 for axis in (0, 1))
    picture = Image.new("L", (width, height), 255)
    draw = ImageDraw.Draw(picture)
    for x, y, across in _rounded(knots, track.is_loop):
        draw.ellipse((x - across / 2, y - across / 2, x + across / 2, y + across / 2), 0)
    save(f"car/tracks/{name}.png", picture)
    x, y, _ = _between(knots[0], knots[1], 0.5)
    (ASSETS / f"car/tracks/{name}.toml").write_text(
        f"version = 1\nstart = [{x}, {y}, 0.0]"
        "  # pixels from the top left, and degrees anticlockwise from east\n",
        encoding="utf-8",
    )


def _grass() -> Picture:
    mown = mix(GRASS, GREEN, 0.03)
    grass = painted(128, 128, lambda x, y: GRASS if (x + y) % 64 < 32 else mown)
    dice = random.Random(5)
    tuft = from_rows("#.# .#.", {"#": mix(GRASS, GREEN, 0.13)})
    shade = from_rows("##", {"#": mix(GRASS, NIGHT, 0.3)})
    flower = from_rows("#", {"#": mix(GRASS, CREAM, 0.35)})
    for detail in [tuft] * 26 + [shade] * 40 + [flower] * 7:
        stamp(grass, detail, dice.randrange(125), dice.randrange(126))
    return grass


def _asphalt() -> Picture:
    dice = random.Random(6)
    grains = [ASPHALT] * 22 + [mix(ASPHALT, STEEL, 0.16), mix(ASPHALT, NIGHT, 0.14)]
    return painted(128, 128, lambda _x, _y: dice.choice(grains))


def _verge() -> Picture:
    """Across: from 8 pixels inside the road to 8 inside the wall. Down: along the road."""

    def verge(x: int, y: int) -> Colour:
        light, body, shadow = tones(mix(RED, DUSK, 0.12) if y < 12 else mix(CREAM, MIST, 0.5))
        line, dark = mix(ASPHALT, MIST, 0.45), (*NIGHT[:3], 90)
        road = [CLEAR, CLEAR, CLEAR, line, CLEAR, CLEAR, dark, NIGHT]
        return [*road, light, body, body, shadow, NIGHT, dark, dark, CLEAR][x]

    return painted(16, 24, verge)


def _tree(seed: int) -> Picture:
    dice, tree = random.Random(seed), blank(32, 32)
    leaves = mix(GRASS, GREEN if seed % 3 else BLUE, 0.16)
    inks = [mix(leaves, NIGHT, 0.3), leaves, mix(leaves, GREEN, 0.14)]
    for tier, ink in enumerate(inks):
        for lobe in range(7):
            angle, reach = (
                math.tau * (lobe + dice.random()) / 7,
                7 - 2 * tier - seed % 2,
            )
            x, y = (14 - tier + reach * part(angle) for part in (math.cos, math.sin))
            radius = 5 - tier
            ImageDraw.Draw(tree).ellipse((x - radius, y - radius, x + radius, y + radius), ink)
    picture = blank(32, 32)
    stamp(picture, filled(tree, (*NIGHT[:3], 110)), 3, 4)
    stamp(picture, tree, 0, 0)
    return picture


CAR = """
    ..tttt.......ttt....
    wLLLLLLLLLLLLLLLLL..
    wLbbbLLLLLLgLbbbbbh.
    wbbbgbbbbbGggbbbbbbb
    wsssgsssssGggsssssss
    wsssgsssssgggsssssss
    wbbbgbbbbbgggbbbbbbb
    wDbbbDDDDDDgDbbbbbh.
    wDDDDDDDDDDDDDDDDD..
    ..tttt.......ttt....
"""

ARROW = """
    ......................
    .............##.......
    .............####.....
    .##################...
    .####################.
    .##################...
    .............####.....
    .............##.......
    ......................
"""
CROSS = "......... .##...##. .###.###. ..#####.. ...###... ..#####.. .###.###. .##...##. ........."


def _car(livery: Colour) -> Picture:
    """Pointing east. The body is the 20 x 10 pixels inside the rim."""
    light, body, shadow = tones(livery)
    legend = {"L": light, "b": body, "D": shadow, "w": shadow, "s": CREAM, "h": WHITE}
    legend |= {"g": DEEP, "G": STEEL, "t": mix(NIGHT, DUSK, 0.5)}
    car = blank(22, 12)
    stamp(car, from_rows(CAR, legend), 1, 1)
    return outlined(car)


def _burst(age: float) -> Picture:
    shape = blank(32, 32)
    spikes = ((math.tau * n / 16, (7 + 8 * age) * (1 - 0.5 * (n % 2))) for n in range(16))
    points = [(15.5 + r * math.cos(angle), 15.5 + r * math.sin(angle)) for angle, r in spikes]
    ImageDraw.Draw(shape).polygon(points, WHITE)
    burst = outlined(shaded(shape, mix(GOLD, RED, age)))
    ImageDraw.Draw(burst).ellipse((13, 13, 18, 18), CREAM)
    return burst


def _card(frame: int) -> Picture:
    """Three cars lapping a ring, the first with its beams."""
    (width, height), radius, half = CARD_SIZE, 37, 15
    grass, asphalt, verge = _grass(), _asphalt(), _verge()

    def depth(x: float, y: float) -> float:
        """Pixels into the wall."""
        return abs(math.hypot(x - width / 2, y - height / 2) - radius) - half

    def edge(x: int, y: int) -> Colour:
        along = math.atan2(y - height / 2, x - width / 2) / math.tau % 1 * 240
        column = math.floor(depth(x, y)) + 8
        return _pixel(verge, column, int(along) % 24) if 0 <= column < 16 else CLEAR

    card = painted(*CARD_SIZE, lambda x, y: _pixel(asphalt if depth(x, y) < 0 else grass, x, y))
    stamp(card, painted(*CARD_SIZE, edge), 0, 0)
    stamp(card, _tree(1), width / 2 - 14, height / 2 - 14)
    for index, livery in enumerate(LIVERIES[:3]):
        angle = math.tau * frame / CARD_FRAMES - 1.1 * index
        x, y = (
            width / 2 + radius * math.cos(angle),
            height / 2 + radius * math.sin(angle),
        )
        for beam in range(5 if index == 0 else 0):
            dx, dy = (part(angle + beam * math.pi / 4) for part in (math.cos, math.sin))
            length = next(n for n in range(99) if depth(x + n * dx, y + n * dy) > 0)
            ImageDraw.Draw(card).line((x, y, x + length * dx, y + length * dy), CYAN)
        car = _car(livery).rotate(-math.degrees(angle) - 90, expand=True)
        stamp(card, car, x - car.width / 2, y - car.height / 2)
    return card


def _pixel(picture: Picture, x: int, y: int) -> Colour:
    red, green, blue, alpha = picture.crop((x, y, x + 1, y + 1)).tobytes()
    return red, green, blue, alpha


def make() -> None:
    for name, track in TRACKS.items():
        _save_track(name, track)
    save("car/grass.png", _grass())
    save("car/asphalt.png", _asphalt())
    save("car/verge.png", _verge())
    save("car/trees.png", strip([_tree(seed) for seed in range(4)]))
    save("car/cars.png", strip([_car(livery) for livery in LIVERIES]))
    save("car/arrow.png", outlined(shaded(from_rows(ARROW, {"#": WHITE}), GOLD, 1)))
    save("car/cross.png", outlined(shaded(from_rows(CROSS, {"#": WHITE}), RED, 1)))
    save("car/burst.png", strip([_burst(frame / 3) for frame in range(4)]))
    save("car/card.png", strip([_card(frame) for frame in range(CARD_FRAMES)]))

    crunch = sounds.together(sounds.noise(0.35, 1100), sounds.tone(-3, 0.4, -12, sounds.REED))
    sounds.save("car/crash.wav", crunch, -8)
    sounds.save("car/engine.wav", sounds.tone(-10, 0.046, timbre=sounds.REED) * 3, -19)
    sounds.save("car/lap.wav", sounds.melody([5, 8], 0.08, 0.22), -12)
    sounds.save("car/best.wav", sounds.melody([5, 7, 8, 10, 13], 0.07, 0.32), -10)
    sounds.save("car/generation.wav", sounds.tone(8, 0.08, timbre=sounds.BELL), -20)
