"""Builds the pixel font from font.txt, where a line is a character and its rows, top first."""

import unicodedata
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from palette import ASSETS

# Pixels as (x, row), with row 0 at the top of a capital, and the glyph's width.
Glyph = tuple[set[tuple[int, int]], int]

PIXEL = 100  # font units; the em is ten pixels
CAPITAL_ROWS = 7
ACCENTS = {
    "\u0300": "#.. .#.",
    "\u0301": "..# .#.",
    "\u0302": ".#. #.#",
    "\u0303": ".## ##.",
    "\u0308": "#.# ...",
    "\u030a": ".#. ...",
    "\u030c": "#.# .#.",
}
CEDILLA = "\u0327"


def _glyph(rows: str) -> Glyph:
    lines = rows.split()
    dots = {(x, y) for y, line in enumerate(lines) for x, dot in enumerate(line) if dot == "#"}
    return dots, len(lines[0])


def _accented(glyphs: dict[str, Glyph]) -> dict[str, Glyph]:
    made = {}
    for character in map(chr, range(0xC0, 0x180)):
        parts = unicodedata.normalize("NFD", character)
        base, accent = parts[0], parts[1:]
        if accent not in [*ACCENTS, CEDILLA]:
            continue
        dots, width = glyphs["\u0131" if base == "i" else base]
        if accent == CEDILLA:
            mark, row = ".#. #..", CAPITAL_ROWS
        else:
            mark, row = ACCENTS[accent], min(y for _, y in dots) - 2 - base.islower()
        made[character] = (
            dots | {(x + (width - 2) // 2, y + row) for x, y in _glyph(mark)[0]},
            width,
        )
    return made


def _outline(dots: set[tuple[int, int]]) -> object:
    pen = TTGlyphPen(None)
    for x, row in sorted(dots):
        left, top = x * PIXEL, (CAPITAL_ROWS - row) * PIXEL
        pen.moveTo((left, top))
        for corner in (left + PIXEL, top), (left + PIXEL, top - PIXEL), (left, top - PIXEL):
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def make() -> None:
    lines = Path(__file__).with_name("font.txt").read_text(encoding="utf-8").splitlines()
    glyphs = {line[0]: _glyph(line[2:]) for line in lines} | dict.fromkeys(" \u00a0", _glyph("..."))
    glyphs |= _accented(glyphs)
    names = {ord(character): f"u{ord(character):04X}" for character in glyphs}
    named = {".notdef": _glyph(".... #### #..# #..# #..# #..# ####")}
    named |= {names[ord(character)]: glyph for character, glyph in glyphs.items()}

    font = FontBuilder(10 * PIXEL)
    font.setupGlyphOrder(list(named))
    font.setupCharacterMap(names)
    font.setupGlyf({name: _outline(dots) for name, (dots, _) in named.items()})
    font.setupHorizontalMetrics(
        {
            name: ((width + 1) * PIXEL, min((x for x, _ in dots), default=0) * PIXEL)
            for name, (dots, width) in named.items()
        }
    )
    font.setupHorizontalHeader(ascent=9 * PIXEL, descent=-3 * PIXEL)
    font.setupNameTable({"familyName": "Pentacade", "styleName": "Regular"})
    font.setupOS2(sTypoAscender=9 * PIXEL, sTypoDescender=-3 * PIXEL, fsType=0)
    font.setupPost()
    # A fixed date, so that the file changes only when the letters do.
    font.updateHead(created=3_800_000_000, modified=3_800_000_000)
    font.font.recalcTimestamp = False
    font.save(ASSETS / "shared/font.ttf")
