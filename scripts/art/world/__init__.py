"""The world's town, its cast, its card and its sounds."""

import math

import sounds
from pictures import CARD_FRAMES, CARD_SIZE, Picture, save, stamp, strip

from . import cast, facades, furniture, skylines
from .districts import DISTRICTS, OLD_TOWN


def _card(backdrop: list[Picture], walls: Picture, frame: int) -> Picture:
    """The cat runs along a roof and leaps a gap, which goes by once in each loop."""
    width, height = CARD_SIZE
    card = backdrop[0].crop((400, 40, 400 + width, 40 + height))
    for layer, foot in zip(backdrop[1:], (250, 245, 240), strict=True):
        stamp(card, layer, -60, foot - layer.height)
    period, roof = 144, 92
    scroll = period * frame // CARD_FRAMES
    flight = (frame - 9) / 11
    for left in -scroll, period - scroll:
        stamp(card, walls.crop((0, 0, 96, 40)), left, roof)
        for coin in range(3):
            x = left + 98 + 15 * coin
            if x > 40:
                stamp(card, furniture.coin(frame % furniture.SPIN_FRAMES), x, 46 - 6 * (coin == 1))
    if 0 < flight < 1:
        hero, lift = cast.leaping()[int(flight * 3)], 34 * math.sin(math.pi * flight)
    else:
        hero, lift = cast.running(frame % cast.RUN_FRAMES), 0
    stamp(card, hero, 18, roof - 31 - lift)
    return card


def _make_town() -> None:
    for district in DISTRICTS:
        backdrop = [skylines.sky(district), *(skylines.skyline(district, n) for n in range(3))]
        parts = dict(zip(("sky", "far", "middle", "near"), backdrop, strict=True))
        parts["walls"] = facades.walls(district)
        parts["slope"] = facades.slope(district)
        parts["props"] = facades.props(district)
        for part, picture in parts.items():
            save(f"world/{district.name}-{part}.png", picture)
        if district is OLD_TOWN:
            cards = [_card(backdrop, parts["walls"], frame) for frame in range(CARD_FRAMES)]
            save("world/card.png", strip(cards))
    save("world/fog.png", skylines.fog())
    save("world/corners.png", facades.corners())


def _make_sprites() -> None:
    spin = range(furniture.SPIN_FRAMES)
    strips = {
        "hero": cast.hero(),
        "enemies": cast.enemies(),
        "coin": [furniture.coin(frame) for frame in spin],
        "gem": [furniture.gem(frame) for frame in spin],
        "flag": [furniture.flag(frame) for frame in range(5)],
        "crates": [furniture.crate(district) for district in DISTRICTS],
        "signs": [furniture.sign(district) for district in DISTRICTS],
        "plank": [furniture.plank(48)],
        "rung": [furniture.plank(32)],
        "shuttle": [furniture.shuttle(frame) for frame in range(3)],
        "spring": [furniture.spring(frame) for frame in range(6)],
        "shard": [furniture.shard()],
    }
    for name, frames in strips.items():
        save(f"world/{name}.png", strip(frames))


def _make_sounds() -> None:
    tone, noise, melody, together = sounds.tone, sounds.noise, sounds.melody, sounds.together
    for name, samples, decibels in (
        ("jump", tone(2, 0.12, to=7), -15),
        ("land", together(noise(0.07, 500), tone(-5, 0.07, to=-8)), -16),
        ("bump", together(noise(0.04, 900), tone(-2, 0.08)), -15),
        ("spring", together(tone(-2, 0.3, to=10, timbre=sounds.REED), tone(3, 0.2, to=12)), -12),
        ("coin", melody([7, 10], 0.035, 0.1), -17),
        ("gem", melody([10, 12, 13, 15], 0.05, 0.22), -13),
        (
            "stomp",
            together(noise(0.06, 1200), tone(5, 0.14, to=-2), sounds.after(0.04, tone(5, 0.1))),
            -10,
        ),
        ("checkpoint", melody([5, 7, 8, 10], 0.07, 0.3), -12),
        ("life", melody([5, 8, 10, 8, 12, 15], 0.075, 0.3), -11),
        ("hurt", together(noise(0.18, 900), tone(4, 0.3, to=-4, timbre=sounds.REED)), -9),
        ("fall", tone(10, 0.55, to=-3), -11),
        ("respawn", tone(0, 0.25, to=10, timbre=sounds.BELL), -14),
        ("lost", sounds.after(0.25, melody([4, 2, 0, -1], 0.14, 0.45, sounds.SOFT)), -11),
        ("tick", tone(10, 0.06, timbre=sounds.PURE), -16),
    ):
        sounds.save(f"world/{name}.wav", samples, decibels)


def make() -> None:
    _make_town()
    _make_sprites()
    _make_sounds()
