"""The tiles, the well and the skyline of blocks, and its sounds."""

import random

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
    NIGHT,
    ORANGE,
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
    from_rows,
    gradient,
    painted,
    save,
    stamp,
    strip,
    without_sky,
)
from PIL import ImageDraw

from shared import scatter_stars

CELL = 16

# In the order of the game's cells. Each has a mark of its own, so that hue is not the only clue.
TILES = {
    "I": (CYAN, "..... ##### ..... ##### ....."),
    "O": (GOLD, "##### #...# #...# #...# #####"),
    "T": (VIOLET, "..#.. .###. ##### .###. ..#.."),
    "L": (ORANGE, "....# ...## ..### .#### #####"),
    "J": (BLUE, "##.## ##.## ..... ##.## ##.##"),
    "S": (GREEN, "..... ..#.. .#.#. #...# ....."),
    "Z": (RED, "#...# .#.#. ..#.. .#.#. #...#"),
    "#": (STEEL, "#.#.# ..... #.#.# ..... #.#.#"),
}
OUTLINES = ["####", "##. .##", ".#. ###", "#.. ###", "## ##", ".## ##.", "#. #. ##"]


def _square(size: int, light: Colour, body: Colour, shadow: Colour) -> Picture:
    """Bevelled, with cut corners and a gap on two sides."""
    last, bevel = size - 2, 2 if size >= CELL else 1

    def square(x: int, y: int) -> Colour:
        if max(x, y) > last or (x in (0, last) and y in (0, last)):
            return CLEAR
        if y > last - bevel or x == last:
            return shadow
        return light if y == 0 or x == 0 or (y == 1 and x < 5) or (x == 1 and y < 4) else body

    return painted(size, size, square)


def _tile(letter: str, size: int) -> Picture:
    colour, mark = TILES[letter]
    light, body, shadow = tones(colour)
    tile, corner = _square(size, light, body, shadow), (size - 6) // 2
    stamp(tile, from_rows(mark, {"#": mix(body, light, 0.6)}), corner, corner + 1)
    stamp(tile, from_rows(mark, {"#": mix(body, shadow, 0.7)}), corner, corner)
    return tile


def _tiles(size: int) -> Picture:
    """A flash, the eight kinds of cell, a ghost and a cross. The white ones get tinted."""
    faint = (255, 255, 255, 14)
    ghost, cross = _square(size, WHITE, WHITE, WHITE), blank(size, size)
    ImageDraw.Draw(ghost).rectangle((1, 1, size - 3, size - 3), faint)
    for left, right in (4, size - 6), (size - 6, 4):
        ImageDraw.Draw(cross).line((left, 4, right, size - 6), WHITE, 2)
    flash = _square(size, WHITE, WHITE, WHITE)
    return strip([flash, *(_tile(letter, size) for letter in TILES), ghost, cross])


def _well() -> Picture:
    """Ten cells by twenty, with walls and a floor four pixels thick."""
    width, height = 10 * CELL + 8, 20 * CELL + 4
    light, body, shadow = tones(mix(VIOLET, SLATE, 0.55))

    def well(x: int, y: int) -> Colour:
        depth = min(x, width - 1 - x, height - 1 - y)
        if depth < 4:
            return light if y == 0 else (shadow, body, light, NIGHT)[depth]
        column, row = (x - 4) % CELL == CELL - 1, y % CELL == CELL - 1
        ground = dithered([NIGHT, mix(NIGHT, DEEP, 0.3), mix(NIGHT, DEEP, 0.6)], y / height, x, y)
        return mix(ground, SLATE, 0.6 if column and row else 0.16 if column or row else 0)

    return painted(width, height, well)


def _box() -> Picture:
    """Stretched about its middle."""
    rows = "..#####.. .#nnnnn#. " + "#nnnnnnn# " * 5 + ".#nnnnn#. ..#####.."
    return from_rows(rows, {"#": mix(VIOLET, DUSK, 0.7), "n": NIGHT})


def _fade(width: int, height: int) -> Picture:
    """White, from clear at the top to solid at the bottom."""
    steps = [(255, 255, 255, alpha) for alpha in (0, 12, 32, 64, 110, 175, 255)]
    return painted(width, height, lambda x, y: dithered(steps, y / height, x, y))


def _sky() -> Picture:
    sky = gradient(640, 360, [NIGHT, DEEP, mix(DEEP, PLUM, 0.35), mix(DUSK, PLUM, 0.7)])
    scatter_stars(sky, 130, 230)
    draw, moon = ImageDraw.Draw(sky), mix(DUSK, VIOLET, 0.2)
    draw.ellipse((88, 34, 152, 98), mix(moon, CREAM, 0.1))
    draw.ellipse((91, 37, 152, 98), moon)
    for x, y, size in (104, 52, 10), (128, 70, 13), (110, 80, 6), (132, 48, 5):
        draw.ellipse((x, y, x + size, y + size), mix(moon, DEEP, 0.35))
    return sky


def _skyline(seed: int, size: int, storeys: tuple[int, int], colour: Colour) -> Picture:
    """Towers of stacked cells, a few of them lit."""
    dice, layer = random.Random(seed), blank(640, 360)
    draw, left = ImageDraw.Draw(layer), 0
    while left < layer.width:
        columns, height = dice.randint(2, 4), dice.randint(*storeys)
        for x in range(left, left + columns * size, size):
            top = layer.height - size * (height + dice.randint(0, 1))
            draw.rectangle((x, top, x + size - 1, layer.height), colour)
            draw.line((x, top, x + size - 1, top), mix(colour, VIOLET, 0.2))
            for y in range(top, layer.height, size):
                glow = dice.choice([VIOLET, VIOLET, GOLD, CYAN])
                is_lit = size < CELL and dice.random() < 0.08
                pane = mix(colour, glow, 0.22) if is_lit else mix(colour, NIGHT, 0.35)
                draw.rectangle((x + 2, y + 2, x + size - 3, y + size - 3), pane)
        left += columns * size
    return without_sky(layer)


def _drifter(rows: str) -> Picture:
    """A faint piece for the sky."""
    picture, cell = blank(32, 32), _square(8, SLATE, DUSK, DUSK)
    for y, row in enumerate(rows.split()):
        for x in (x for x, letter in enumerate(row) if letter == "#"):
            stamp(picture, cell, 8 * x, 8 * y)
    return picture


def _card(sky: Picture, frame: int) -> Picture:
    """A T falls, spins into its slot and clears two rows, and the stack is built again."""
    size, (width, height) = 11, CARD_SIZE
    card = sky.crop((260, 120, 260 + width, 120 + height))

    def put(tile: Picture, x: int, y: int) -> None:
        stamp(card, tile, 1 + size * x, height - size * (y + 1))

    stack = ["OO........", "OOSS.....L", "JSSZZ...LL", "JJJZ...OOL", "IIIIL.SOOL", "##.#######"]
    if frame >= 17:
        stack = stack[:3] + stack[5:] + [stack[5]] * min(max(frame - 20, 0), 2)
    for y, row in enumerate(reversed(stack)):
        for x, letter in enumerate(row):
            if letter in TILES:
                put(_tile(letter, size), x, y)
    if frame < 14:
        y = max(11 - frame, 2)
        arms = [(0, 1), (1, 0), (0, -1)] if frame < 11 else [(-1, 0), (1, 0), (0, -1)]
        for dx, dy in [(0, 0), *arms]:
            put(_tile("T", size), 5 + dx, y + dy)
    elif frame < 17:
        glow = mix(CREAM, VIOLET, (frame - 14) / 2)
        for x, y in ((x, y) for x in range(10) for y in (1, 2)):
            put(_square(size, CREAM, glow, glow), x, y)
    return card


def _make_sounds() -> None:
    tone, melody, noise, together = sounds.tone, sounds.melody, sounds.noise, sounds.together

    def thud(step: int, seconds: float, cutoff: float) -> sounds.Samples:
        return together(
            tone(step, seconds, to=step - 5), sounds.louder(noise(seconds, cutoff), 0.5)
        )

    for name, samples, decibels in [
        ("shift", tone(5, 0.025, timbre=sounds.PURE), -24),
        ("turn", tone(7, 0.045, to=8), -20),
        ("twist", melody([9, 12], 0.03, 0.09), -15),
        ("hold", melody([3, 6], 0.035, 0.07, sounds.SOFT), -17),
        ("land", tone(-2, 0.04), -20),
        ("lock", thud(0, 0.06, 900), -17),
        ("drop", thud(-2, 0.11, 1300), -12),
        ("clear", together(melody([5, 8], 0.03, 0.11), sounds.louder(noise(0.1, 3000), 0.3)), -12),
        ("quad", together(melody([5, 6, 8, 10, 13], 0.04, 0.3), thud(-5, 0.25, 800)), -8),
        ("spin", together(melody([9, 8, 11, 14], 0.045, 0.28), tone(-1, 0.3, to=4)), -8),
        ("combo", tone(5, 0.14, timbre=sounds.BELL), -12),
        ("perfect", melody([5, 7, 8, 10, 12, 13, 15], 0.06, 0.5), -7),
        ("level", melody([3, 5, 8, 10], 0.08, 0.25, sounds.REED), -12),
        ("threat", melody([4, 4], 0.07, 0.07, sounds.REED), -13),
        ("rise", together(tone(-7, 0.14, to=-3, timbre=sounds.REED), noise(0.14, 400)), -10),
        ("danger", melody([-3, -4], 0.13, 0.14, sounds.REED), -15),
        ("count", tone(5, 0.12, timbre=sounds.BELL), -13),
        ("finish", melody([5, 8, 10, 8, 10, 12, 15], 0.09, 0.45), -8),
        ("top_out", together(melody([4, 2, -1, -3], 0.11, 0.35, sounds.REED), noise(0.4, 500)), -9),
    ]:
        sounds.save(f"blocks/{name}.wav", samples, decibels)


def make() -> None:
    sky = _sky()
    for name, picture in {
        "tiles": _tiles(CELL),
        "small_tiles": _tiles(12),
        "well": _well(),
        "box": _box(),
        "streak": _fade(CELL - 1, 96),
        "glow": _fade(10 * CELL, 6 * CELL),
        "meter": from_rows("wwwwm " * 3 + "mmmmm", {"w": WHITE, "m": (170, 170, 170, 255)}),
        "sky": sky,
        "far": _skyline(1, 8, (7, 19), mix(DUSK, PLUM, 0.3)),
        "near": _skyline(2, CELL, (2, 5), DEEP),
        "drifters": strip([_drifter(rows) for rows in OUTLINES]),
        "card": strip([_card(sky, frame) for frame in range(CARD_FRAMES)]),
    }.items():
        save(f"blocks/{name}.png", picture)
    _make_sounds()
