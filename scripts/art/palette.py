"""The theme's colours, and the folder that everything is written to."""

import tomllib
from pathlib import Path

Colour = tuple[int, int, int, int]

ASSETS = Path(__file__).resolve().parents[2] / "assets"
_THEME = tomllib.loads((ASSETS / "shared/theme.toml").read_text(encoding="utf-8"))


def _ink(name: str) -> Colour:
    red, green, blue = bytes.fromhex(_THEME[name].removeprefix("#"))
    return red, green, blue, 255


NIGHT, DEEP, DUSK, SLATE = map(_ink, ["night", "deep", "dusk", "slate"])
STEEL, MIST, CREAM, PLUM = map(_ink, ["steel", "mist", "cream", "plum"])
GOLD, VIOLET, RED, CYAN = map(_ink, ["gold", "violet", "red", "cyan"])
GREEN, ORANGE, BLUE, PINK = map(_ink, ["green", "orange", "blue", "pink"])
CLEAR: Colour = (0, 0, 0, 0)
WHITE: Colour = (255, 255, 255, 255)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from the first to the second."""
    red, green, blue, alpha = (
        round(a + (b - a) * share) for a, b in zip(first, second, strict=True)
    )
    return red, green, blue, alpha


def tones(colour: Colour) -> tuple[Colour, Colour, Colour]:
    """Light, body and shadow: the three tones that everything is shaded in."""
    return mix(colour, CREAM, 0.55), colour, mix(colour, mix(PLUM, NIGHT, 0.4), 0.45)
