"""The shapes and signs that the walls, the sprites and the map are drawn with."""

import math
from collections.abc import Sequence

from palette import (
    BLUE,
    CLEAR,
    CREAM,
    GREEN,
    NIGHT,
    ORANGE,
    PINK,
    PLUM,
    WHITE,
    Colour,
    mix,
    tones,
)
from pictures import (
    Picture,
    blank,
    dithered,
    from_rows,
    outlined,
    painted,
    shaded,
    stamp,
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
CHEVRONS = ". .##...##..... ..##...## ...##...## ....##...## ...##...## ..##...## .##...## ."
CROSSHAIR = " ".join(
    [".", *[".....##"] * 2, ". .", *[".##......##."] * 2, ". .", *[".....##"] * 2, "."]
)
POINTER = "......... .# .## .### .#### .##### .###### .####### .#### .#..## ....## ."


def slab(picture: Picture, box: Box, colour: Colour, relief: float = 0.16) -> None:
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


def rivets(picture: Picture, box: Box, colour: Colour) -> None:
    left, top, right, bottom = box
    for x, y in (
        (left, top),
        (right - 1, top),
        (left, bottom - 1),
        (right - 1, bottom - 1),
    ):
        slab(picture, (x, y, x + 1, y + 1), colour, 0.3)


def pipe(picture: Picture, box: Box, colour: Colour) -> None:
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


def icon(rows: str, colour: Colour, scale: int = 1) -> Picture:
    shape = from_rows(rows, {"#": WHITE})
    shape = shape.resize((shape.width * scale, shape.height * scale), Image.Resampling.NEAREST)
    return outlined(shaded(shape, colour, scale))


def ball(picture: Picture, box: Box, colour: Colour, glows: bool = False) -> None:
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


def figure(picture: Picture, points: Points, colour: Colour, width: int = 0) -> None:
    """A shaded polygon or, given a width, a shaded line."""
    shape = blank(*picture.size)
    if width:
        ImageDraw.Draw(shape).line(points, WHITE, width, "curve")
    else:
        ImageDraw.Draw(shape).polygon(points, WHITE)
    stamp(picture, shaded(shape, colour, 1), 0, 0)


def mirrored(points: Points, side: int, width: int = SIDE) -> Points:
    return [(x if side < 0 else width - 1 - x, y) for x, y in points]
