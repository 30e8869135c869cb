"""The walls and slopes that buildings are cut from, and what stands behind a roof."""

import random

from palette import CLEAR, CREAM, CYAN, DEEP, GREEN, NIGHT, PINK, RED, Colour, mix, tones
from pictures import Picture, blank, from_rows, painted, stamp, strip
from PIL import ImageDraw

from .districts import DOCKS, FOUNDRY, NEON, OLD_TOWN, District

FACADE = (320, 432)
BAY, STOREY, COPING = 16, 28, 6
PROP = (32, 56)

# One bay each: f is frame, s sill, g glass, h its highlight, and d shadow.
WINDOWS = {
    OLD_TOWN: """
        ......ffff...... .....fggggf..... ....fghgfggf.... ....fhggfggf.... ....fgggfggf....
        ....ffffffff.... ....fgggfggf.... ....fgggfggf.... ....fgggfggf.... ....fgggfggf....
        ...ssssssssss... ....dddddddd....""",
    DOCKS: """
        ................ ................ ...ffffffffff... ...fhggfhgggf... ...fgggfggggf...
        ...fgggfggggf... ...ffffffffff... ...ssssssssss...""",
    NEON: """
        .ffffffffffffff. .fhhgggggggggggf .fhggggggggggggf .fgggggggggggggf .fgggggggggggggf
        .fgggggggggggggf .fgggggggggggggf .fgggggggggggggf .fgggggggggggggf .fgggggggggggggf
        .ffffffffffffff.""",
    FOUNDRY: """
        ....ffffffff.... ....fggggggf.... ....ffffffff.... ....fggggggf.... ....ffffffff....
        ....fhhhhhhf.... ....ffffffff.... ....fhhhhhhf.... ....ffffffff.... ....ssssssss....""",
}


def _coping(district: District, x: int, y: int) -> Colour:
    light, body, shadow = tones(district.coping)
    if y in (0, COPING - 1):
        return NIGHT
    if y == 1:
        return light
    if district is FOUNDRY and (x + y) % 12 < 5:
        return DEEP
    return shadow if y == COPING - 2 or (district is not NEON and x % BAY == 0) else body


def _cladding(district: District, wall: Colour, x: int, y: int) -> Colour:
    """Bricks, corrugated iron, glass or riveted plates."""
    if district is OLD_TOWN:
        brick = (x + y // 4 % 2 * 4) // 8 * 7 + y // 4 * 13
        is_joint = y % 4 == 3 or (x + y // 4 % 2 * 4) % 8 == 7
        shade = 0.16 if is_joint else 0.08 * (brick * brick % 11 < 3)
    elif district is DOCKS:
        shade = 0.4 if y % (2 * STOREY) == 10 else (0, 0, 0.14, 0.24)[x % 4]
    elif district is NEON:
        shade = 0.3 * (y % STOREY in (8, 9))
    else:
        is_rivet = x % 8 == 4 and y % STOREY in (7, 13)
        shade = 0.32 * (is_rivet or y % STOREY == 10 or x % (2 * BAY) == 0)
    under_coping = 0.3 * (y < COPING + 3)
    return mix(wall, NIGHT, min(shade + under_coping + y // STOREY * 0.025, 1))


def _facade(district: District, wall: Colour) -> Picture:
    def paint(x: int, y: int) -> Colour:
        return _coping(district, x, y) if y < COPING else _cladding(district, wall, x, y)

    tile, facade = painted(8 * BAY, FACADE[1], paint), blank(*FACADE)
    for x in range(0, FACADE[0], tile.width):
        facade.paste(tile, (x, 0))
    dice = random.Random(f"{wall}")
    lamps = [district.lamp, CYAN] if district is NEON else [district.lamp]
    dark, frame = mix(wall, DEEP, 0.72), mix(wall, NIGHT, 0.62)
    for y in range(18, FACADE[1], STOREY):
        for x in range(0, FACADE[0], BAY):
            if district is not NEON and dice.random() < (0.1 if district is OLD_TOWN else 0.45):
                continue
            is_lit = dice.random() < 0.28
            glass = mix(dark, dice.choice(lamps), dice.choice([0.42, 0.62])) if is_lit else dark
            shine = mix(glass, CREAM if is_lit else district.haze, 0.25)
            legend = {"f": frame, "g": glass, "h": shine, "s": mix(wall, CREAM, 0.22), "d": frame}
            stamp(facade, from_rows(WINDOWS[district], legend), x, y)
    return facade


def walls(district: District) -> Picture:
    return strip([_facade(district, wall) for wall in district.walls])


def corners() -> Picture:
    """The left edge of any building, which catches the light, and its right edge."""
    edges = [NIGHT, *[(*CREAM[:3], 26)] * 2, *[CLEAR] * 4, *[(*NIGHT[:3], 130)] * 4, NIGHT]
    return painted(len(edges), FACADE[1], lambda x, _: edges[x])


def slope(district: District) -> Picture:
    """It falls by one in two from the top left corner."""
    light, body, shadow = tones(district.slope)

    def paint(x: int, y: int) -> Colour:
        depth = y - x // 2
        if depth < 4:
            return CLEAR if depth < 0 else (NIGHT, light, body, shadow)[depth]
        if district is OLD_TOWN:
            across = (x + y // 5 % 2 * 3) % 6
            is_edge = y % 5 == 4 or (y % 5 == 3 and across in (0, 5))
            return shadow if is_edge else mix(body, shadow, 0.35 * (across == 0))
        is_strut = x % BAY < 2 or (district is FOUNDRY and (x + y) % BAY < 2)
        return mix(body, shadow, 0.5) if is_strut else mix(shadow, DEEP, 0.45)

    return painted(256, 128, paint)


def _prop(district: District, kind: str) -> Picture:
    """Dim and without an outline, so that nobody takes it for an obstacle."""
    prop = blank(*PROP)
    pen, body = ImageDraw.Draw(prop), mix(DEEP, district.walls[0], 0.3)
    rim, floor = mix(body, district.haze, 0.28), PROP[1]
    if kind == "chimney":
        pen.rectangle((10, 36, 21, floor), body)
        pen.rectangle((8, 34, 23, 36), rim)
        pen.rectangle((11, 29, 13, 33), body)
        pen.rectangle((17, 27, 19, 33), body)
    elif kind == "aerial":
        pen.line((16, 14, 16, floor), body)
        for row, half in (18, 5), (23, 8), (28, 6):
            pen.line((16 - half, row + 1, 16 + half, row - 1), body)
        pen.point((16, 13), RED)
    elif kind == "tank":
        pen.line([(7, floor), (9, 38), (23, 54), (25, floor), (23, 38), (9, 54)], body)
        pen.rectangle((6, 18, 26, 38), body)
        pen.polygon([(4, 18), (16, 10), (28, 18)], rim)
        for row in 24, 33:
            pen.line((6, row, 26, row), rim)
    elif kind == "lamp":
        for radius, alpha in (11, 10), (7, 22):
            pen.ellipse(
                (20 - radius, 26 - radius, 20 + radius, 26 + radius), (*district.lamp[:3], alpha)
            )
        pen.line([(13, floor), (13, 23), (16, 20), (20, 22)], body, 2)
        pen.rectangle((19, 24, 21, 27), mix(district.lamp, body, 0.2))
    elif kind == "railing":
        pen.line((1, 46, 30, 46), rim)
        for x in range(2, 31, 4):
            pen.line((x, 47, x, floor), body)
    elif kind == "shrub":
        for left, top in (6, 40), (14, 37), (10, 33):
            pen.ellipse((left, top, left + 11, top + 10), mix(body, GREEN, 0.3 - top / 260))
        pen.polygon([(10, 49), (22, 49), (20, floor), (12, floor)], rim)
    elif kind == "pipes":
        pen.line([(8, floor), (8, 40), (11, 37), (24, 37)], body, 4)
        pen.rectangle((22, 33, 25, 41), rim)
        pen.rectangle((16, 46, 20, floor), body)
        pen.rectangle((14, 44, 22, 46), rim)
    else:
        pen.ellipse((4, 13, 28, 37), (*PINK[:3], 12))
        pen.line((16, 34, 16, floor), body, 2)
        pen.ellipse((7, 16, 25, 34), None, mix(body, PINK, 0.7))
        pen.line([(18, 20), (14, 25), (18, 25), (14, 30)], mix(body, CYAN, 0.7))
    return prop


def props(district: District) -> Picture:
    kinds = {
        OLD_TOWN: "chimney chimney aerial shrub lamp",
        DOCKS: "lamp railing tank aerial pipes",
        NEON: "neon aerial railing neon tank",
        FOUNDRY: "pipes pipes tank lamp railing",
    }
    return strip([_prop(district, kind) for kind in kinds[district].split()])
