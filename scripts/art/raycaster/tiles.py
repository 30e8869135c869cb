"""What each kind of cell looks like on the map."""

from palette import (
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
)
from pictures import (
    Picture,
    blank,
    filled,
    from_rows,
    painted,
    stamp,
)
from PIL import ImageDraw

from .shapes import ARROW, GEM, HEART, KEY, QUERY, TILE, WOOD, ball, icon, slab


def _tile(colour: Colour = DEEP, mark: Picture | None = None, raised: bool = False) -> Picture:
    tile = blank(TILE, TILE, DUSK)
    ImageDraw.Draw(tile).rectangle((1, 1, TILE, TILE), colour)
    if raised:
        slab(tile, (0, 0, TILE - 1, TILE - 1), colour)
    if mark:
        stamp(tile, mark, (TILE + 1 - mark.width) // 2, (TILE + 1 - mark.height) // 2)
    return tile


def map_tiles() -> list[Picture]:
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
    starts = [icon(ARROW, CREAM).rotate(turn) for turn in (-90, 0, 90, 180)]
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
    marks = [*starts, *(icon(rows, colour) for rows, colour in things)]
    way_out = blank(13, 13)
    ImageDraw.Draw(way_out).ellipse((0, 0, 12, 12), outline=GREEN, width=2)
    ball(way_out, (4, 4, 8, 8), GREEN, glows=True)
    return [
        *walls,
        _tile(),
        *(_tile(DEEP, mark) for mark in [*marks, way_out, icon(QUERY, PINK)]),
    ]
