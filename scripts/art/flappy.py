"""Flappy's evening sky, its ring, birds, pipes and medals, and its sounds."""

import math
import random

import sounds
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
    from_rows,
    gradient,
    outlined,
    painted,
    save,
    shaded,
    stamp,
    strip,
    without_sky,
)
from PIL import ImageDraw

from shared import STAR, scatter_stars

HAZE = mix(PLUM, ORANGE, 0.42)
PLAYERS = [GOLD, PINK]


def _sky() -> Picture:
    sky = gradient(640, 360, [DEEP, DUSK, mix(DUSK, PLUM, 0.6), PLUM, HAZE, HAZE])
    scatter_stars(sky, 90, 150)
    glow = [mix(HAZE, GOLD, 0.42), mix(HAZE, ORANGE, 0.5), mix(HAZE, RED, 0.3)]

    def sun(x: int, y: int) -> Colour:
        slit = y > 40 and y % 9 < (y - 34) // 12
        return (
            CLEAR if slit or math.hypot(x - 43.5, y - 43.5) > 44 else dithered(glow, y / 80, x, y)
        )

    stamp(sky, painted(88, 88, sun), 430, 196)
    return sky


def _clouds() -> Picture:
    layer, dice = blank(640, 360), random.Random(3)
    draw = ImageDraw.Draw(layer)
    for index in range(7):
        x, y = 30 + index * 76 + dice.randint(0, 20), 50 + index * 67 % 170
        body = mix(mix(DUSK, PLUM, y / 190), PINK, 0.13)
        bars = [(x + dice.randint(-14, 30), y - 5 * row, 70 - 17 * row) for row in range(3)]
        for colour, drop in (mix(body, ORANGE, 0.22), 1), (body, 0):
            for left, top, width in bars:
                draw.rounded_rectangle((left, top + drop, left + width, top + 6 + drop), 3, colour)
    return layer


def _ridge(x: float, seed: int, height: float, roughness: float) -> float:
    """Rows above the bottom. Whole waves only, so that the layer tiles."""
    dice = random.Random(seed)
    waves = ((n, dice.uniform(0, math.tau)) for n in (2, 3, 7, 13, 29))
    return height + roughness * sum(math.sin(math.tau * n * x / 640 + at) / n for n, at in waves)


def _hills(seed: int, height: float, roughness: float, colour: Colour, trees: int) -> Picture:
    tops = [360 - _ridge(x, seed, height, roughness) for x in range(641)]
    lit, mist = mix(colour, HAZE, 0.3), [colour, mix(colour, HAZE, 0.08), mix(colour, HAZE, 0.16)]

    def ground(x: int, y: int) -> Colour:
        if y < tops[x]:
            return CLEAR
        return lit if y < tops[x] + 1 else dithered(mist, (y - 360 + height) / 40, x, y)

    layer, dice = painted(640, 360, ground), random.Random(seed)
    draw = ImageDraw.Draw(layer)
    for _ in range(trees):
        x, size = dice.randrange(10, 630), dice.randint(3, 4 + int(600 / height / 4))
        for tier in range(3):
            foot, half = tops[x] + 2 - tier * size, size - tier
            draw.polygon([(x - half, foot), (x + half, foot), (x, foot - 2 * size)], colour)
    return layer


def _ring(colour: Colour) -> list[Picture]:
    """The far half and the near half of a ring whose opening is 76 pixels tall."""
    shape = blank(30, 90)
    draw = ImageDraw.Draw(shape)
    draw.ellipse((1, 1, 28, 88), WHITE)
    draw.ellipse((7, 7, 22, 82), CLEAR)
    far, near = (
        outlined(shaded(shape, tone)) for tone in (mix(colour, tones(colour)[2], 0.55), colour)
    )
    ImageDraw.Draw(near).arc((3, 4, 25, 84), 150, 235, tones(colour)[0])
    far.paste(CLEAR, (0, 0, 15, 90))
    near.paste(CLEAR, (15, 0, 30, 90))
    return [far, near]


def _hero(colour: Colour, lift: int) -> Picture:
    body, wing = blank(26, 22), blank(26, 22)
    draw = ImageDraw.Draw(body)
    draw.ellipse((5, 3, 20, 18), WHITE)
    draw.polygon([(1, 7), (7, 9), (7, 14), (2, 11)], WHITE)
    draw.polygon([(10, 1), (14, 4), (10, 5)], WHITE)
    bird = shaded(body, colour, 3)
    draw = ImageDraw.Draw(bird)
    draw.ellipse((14, 6, 18, 10), CREAM)
    draw.rectangle((17, 7, 17, 9), NIGHT)
    draw.polygon([(19, 10), (24, 12), (19, 14)], ORANGE)
    draw.line((19, 13, 22, 13), RED)
    ImageDraw.Draw(wing).polygon([(13, 10), (12, 14), (7, 13 - lift // 2), (4, 11 - lift)], WHITE)
    stamp(bird, outlined(shaded(wing, CREAM, 1), tones(colour)[2]), 0, 0)
    return outlined(bird)


def _far_bird(beat: float) -> Picture:
    bird, colour = blank(15, 11), mix(DEEP, NIGHT, 0.5)
    draw = ImageDraw.Draw(bird)
    elbow, tip = 5 - round(2.4 * math.sin(beat + 0.7)), 5 - round(4.4 * math.sin(beat))
    draw.line([(0, tip), (4, elbow), (7, 6), (10, elbow), (14, tip)], colour)
    draw.line([(4, elbow + 1), (7, 7), (10, elbow + 1)], colour)
    return bird


def _pipe() -> Picture:
    """A pipe standing up, as tall as the stage."""
    light, body, shadow = tones(mix(mix(GREEN, CYAN, 0.3), DUSK, 0.35))
    across = [body, light, light, body, body, body, body, shadow, shadow, shadow]

    def pipe(x: int, y: int) -> Colour:
        inset = 0 if y < 14 else 2
        if not inset <= x < 40 - inset:
            return CLEAR
        if x in (inset, 39 - inset) or y in (0, 13):
            return NIGHT
        if y in (14, 15, 16) or y % 48 == 46:
            return shadow
        return light if y == 1 or y % 48 == 47 else dithered(across, x / 40, x, y)

    return painted(40, 360, pipe)


def _turf() -> Picture:
    dice, grass = random.Random(8), tones(mix(GREEN, DUSK, 0.45))
    fringe = [dice.randint(4, 6) for _ in range(320)]

    def turf(x: int, y: int) -> Colour:
        if y < fringe[x // 2]:
            return NIGHT if y == 0 else grass[0 if y == 1 else 1 if y < 4 else 2]
        return DEEP if (x + y) % 16 < 8 else mix(DEEP, NIGHT, 0.5)

    return painted(640, 24, turf)


def _medal(metal: Colour) -> Picture:
    medal, disc = blank(24, 32), blank(24, 32)
    draw = ImageDraw.Draw(medal)
    draw.polygon([(3, 1), (9, 1), (15, 13), (9, 13)], tones(RED)[2])
    draw.polygon([(20, 1), (14, 1), (8, 13), (14, 13)], RED)
    ImageDraw.Draw(disc).ellipse((2, 11, 20, 29), WHITE)
    stamp(medal, shaded(disc, metal), 0, 0)
    stamp(medal, from_rows(STAR, {"#": tones(metal)[2]}), 5, 14)
    return outlined(medal)


def _card(sky: Picture, hills: list[Picture], frame: int) -> Picture:
    width, height = CARD_SIZE
    card = sky.crop((410, 150, 410 + width, 150 + height))
    for layer, drop in zip(hills, (186, 222), strict=True):
        stamp(card, layer, -200, -drop)
    turn = frame / CARD_FRAMES
    corners = [(34 + 48 * index - 96 * turn, 50 + 18 * (index % 2)) for index in range(-1, 5)]
    top = 18 + 18 * (1 - abs(2 * turn - 1)) - 22 * abs(math.sin(3 * math.pi * turn))
    far, near = _ring(GOLD)
    stamp(card, far, 19, top)
    ImageDraw.Draw(card).line(corners, NIGHT, 4)
    ImageDraw.Draw(card).line(corners, CREAM, 2)
    stamp(card, near, 19, top)
    return card


def make() -> None:
    sky = _sky()
    far = _hills(1, 96, 44, mix(PLUM, DUSK, 0.35), 0)
    middle = _hills(2, 58, 22, mix(DUSK, PLUM, 0.15), 40)
    near = _hills(4, 24, 12, DEEP, 34)
    for name, layer in (
        ("sky", sky),
        ("clouds", _clouds().crop((0, 0, 640, 230))),
        ("far", far),
        ("middle", middle),
        ("near", near),
    ):
        save(f"flappy/{name}.png", without_sky(layer))
    save("flappy/ring.png", strip([half for colour in PLAYERS for half in _ring(colour)]))
    save(
        "flappy/hero.png", strip([_hero(colour, lift) for colour in PLAYERS for lift in (7, 1, -6)])
    )
    save("flappy/bird.png", strip([_far_bird(math.tau * frame / 8) for frame in range(8)]))
    save("flappy/line.png", from_rows("n c c m n", {"n": NIGHT, "c": CREAM, "m": MIST}))
    save(
        "flappy/knot.png",
        outlined(
            shaded(
                from_rows(
                    "........ ...##... ..####.. .######. .######. ..####.. ...##... ........",
                    {"#": WHITE},
                ),
                CYAN,
                1,
            )
        ),
    )
    save("flappy/pipe.png", _pipe())
    save("flappy/turf.png", _turf())
    save(
        "flappy/medals.png",
        strip([_medal(metal) for metal in (mix(ORANGE, PLUM, 0.25), MIST, GOLD, CYAN)]),
    )
    save(
        "flappy/card.png", strip([_card(sky, [far, middle], frame) for frame in range(CARD_FRAMES)])
    )

    puff = sounds.louder(sounds.noise(0.07, 1400), 0.4)
    sounds.save("flappy/flap.wav", sounds.together(sounds.tone(2, 0.09, to=5), puff), -14)
    sounds.save("flappy/pass.wav", sounds.melody([8, 10], 0.04, 0.1), -15)
    sounds.save("flappy/medal.wav", sounds.melody([7, 8, 10, 13], 0.07, 0.3), -11)
    thud = sounds.together(sounds.noise(0.25, 700), sounds.tone(0, 0.4, to=-9, timbre=sounds.REED))
    sounds.save("flappy/crash.wav", thud, -8)
