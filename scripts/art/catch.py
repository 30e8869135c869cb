"""The menu card of the example game."""

from palette import ASSETS, PINK
from pictures import CARD_FRAMES, CARD_SIZE, Picture, blank, save, stamp, strip
from PIL import Image


def _card(frame: int) -> Picture:
    width, height = CARD_SIZE
    card = Image.open(ASSETS / "shared/backdrop.png").crop((0, 360 - height, width, 360))
    fall = (height - 8) * frame / CARD_FRAMES - 12
    stamp(card, Image.open(ASSETS / "shared/star.png"), 70, fall)
    stamp(card, blank(32, 6, PINK), 60 - 2 * min(frame, 2 * (CARD_FRAMES - frame)), height - 14)
    return card


def make() -> None:
    save("../examples/catch/assets/catch/card.png", strip([_card(n) for n in range(CARD_FRAMES)]))
