#!/usr/bin/env python3
"""Plots a log of `pentacade train` as docs/pictures/car-learning.png.

pentacade train --track serpent --seed 1 --generations 30 --out serpent.json
scripts/art/learning_curve.py serpent.log.csv
"""

import csv
import sys
from pathlib import Path

from palette import ASSETS, CYAN, DUSK, GOLD, MIST, NIGHT, STEEL
from pictures import blank
from PIL import Image, ImageDraw, ImageFont

LEFT, TOP, RIGHT, BOTTOM = 26, 22, 386, 172
TOP_FITNESS = 2


def plot(log: Path) -> None:
    rows = list(csv.DictReader(log.read_text(encoding="utf-8").splitlines()))
    picture = blank(400, 204, NIGHT)
    draw = ImageDraw.Draw(picture)
    draw.fontmode = "1"
    font = ImageFont.truetype(ASSETS / "shared/font.ttf", 10)

    def place(index: int, fitness: float) -> tuple[int, int]:
        x = LEFT + (RIGHT - LEFT) * index / (len(rows) - 1)
        return round(x), round(BOTTOM - (BOTTOM - TOP) * fitness / TOP_FITNESS)

    for fitness, meaning in (0, ""), (1, "a clean lap"), (2, "top speed, the shortest way"):
        _, y = place(0, fitness)
        draw.line((LEFT, y, RIGHT, y), DUSK)
        draw.text((LEFT - 6, y), str(fitness), MIST, font, "rm")
        draw.text((RIGHT, y - 2), meaning, STEEL, font, "rd")
    for index in [0, *range(4, len(rows), 5)]:
        x, row = place(index, 0)[0], rows[index]
        draw.text((x, BOTTOM + 3), row["generation"], MIST, font, "ma")
    draw.text(((LEFT + RIGHT) // 2, BOTTOM + 16), "generation", MIST, font, "ma")
    draw.text((6, 3), "fitness", MIST, font)
    for column, colour, x in ("mean", CYAN, 86), ("best", GOLD, 54):
        draw.line([place(i, float(row[column])) for i, row in enumerate(rows)], colour, 2)
        draw.text((x, 3), column, colour, font)
    large = picture.resize((800, 408), Image.Resampling.NEAREST)
    large.save(ASSETS.parent / "docs/pictures/car-learning.png", optimize=True)


if __name__ == "__main__":
    plot(Path(sys.argv[1]))
