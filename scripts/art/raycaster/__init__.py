"""The raycaster's pictures and sounds."""

from collections.abc import Sequence

import sounds
from palette import CREAM, GOLD, NIGHT, RED, Colour, mix
from pictures import (
    CARD_FRAMES,
    CARD_SIZE,
    Picture,
    from_rows,
    outlined,
    painted,
    save,
    stamp,
    strip,
)

from .shapes import CROSSHAIR, HEART, KEY, POINTER, SIDE, icon
from .sprites import crawler, flashed, sheet, weapon
from .tiles import map_tiles
from .walls import surfaces


def _card(frame: int, walls: Sequence[Picture], planes: Sequence[Picture]) -> Picture:
    """A walk down an endless corridor, after a crawler that keeps its distance."""
    width, height = CARD_SIZE
    walked = 2 * frame / CARD_FRAMES
    pictures = [picture.tobytes() for picture in (*planes, *walls)]

    def corridor(x: int, y: int) -> Colour:
        across, down = (x + 0.5 - width / 2) / 70, (y + 0.5 - height / 2) / 70
        depth = 0.5 / max(abs(across), abs(down))
        along = depth + walked
        if abs(across) > abs(down):
            index, u, v = 2 + (int(along) + (across > 0)) % 2, along, 0.5 + down * depth
        else:
            index, u, v = int(down > 0), 0.5 + across * depth, along
        at = 4 * (int(v % 1 * SIDE) * SIDE + int(u % 1 * SIDE))
        red, green, blue = pictures[index][at : at + 3]
        return mix((red, green, blue, 255), NIGHT, min(depth / 5, 1))

    card, fires = painted(width, height, corridor), frame % 12 == 8
    enemy = crawler(frame // 2 % 2, rears=frame % 12 > 4)
    stamp(card, flashed(enemy) if fires else enemy, 24, 32)
    stamp(card, weapon(fires), 20, 68 + 3 * fires)
    return card


def _make_sounds() -> None:
    tone, noise, together, louder = (
        sounds.tone,
        sounds.noise,
        sounds.together,
        sounds.louder,
    )
    reed = sounds.REED
    for name, samples, decibels in [
        (
            "fire",
            together(tone(12, 0.13, to=0, timbre=reed), louder(noise(0.08, 2400), 0.6)),
            -13,
        ),
        ("hit", together(tone(3, 0.08, to=-1), noise(0.06, 1500)), -13),
        ("kill", together(noise(0.4, 800), tone(-2, 0.35, to=-10, timbre=reed)), -9),
        (
            "alert",
            together(tone(-3, 0.14, to=1, timbre=reed), tone(-5, 0.14, to=0)),
            -15,
        ),
        (
            "attack",
            together(tone(6, 0.14, to=-2, timbre=reed), louder(noise(0.1, 900), 0.5)),
            -15,
        ),
        ("hurt", together(tone(-4, 0.25, to=-9, timbre=reed), noise(0.14, 500)), -8),
        ("gem", sounds.melody([10, 13], 0.04, 0.1), -14),
        ("health", sounds.melody([3, 5, 7], 0.05, 0.16), -13),
        ("key", sounds.melody([8, 10, 12, 15], 0.06, 0.25), -12),
        ("door", together(noise(0.45, 450), louder(tone(-9, 0.45, to=-5), 0.6)), -13),
        ("locked", sounds.melody([-2, -4], 0.08, 0.09, reed), -14),
        ("exit", sounds.melody([0, 3, 5, 8, 10, 13], 0.07, 0.35), -10),
        ("paint", tone(4, 0.04), -20),
    ]:
        sounds.save(f"raycaster/{name}.wav", samples, decibels)


def make() -> None:
    walls = surfaces()
    for name, wall in walls.items():
        save(f"raycaster/textures/{name}.png", wall)
    save("raycaster/textures/sprites.png", strip(sheet()))
    save("raycaster/weapon.png", strip([weapon(False), weapon(True)]))
    save("raycaster/tiles.png", strip(map_tiles()))
    for name, rows, colour in (
        ("heart", HEART, RED),
        ("key", KEY, GOLD),
    ):
        save(f"raycaster/{name}.png", icon(rows, colour))
    for name, rows in ("crosshair", CROSSHAIR), ("arrow", POINTER):
        save(f"raycaster/{name}.png", outlined(from_rows(rows, {"#": CREAM})))
    sides, planes = (
        [walls["stone-south"], walls["panel"]],
        [walls["vault"], walls["flagstones"]],
    )
    save(
        "raycaster/card.png",
        strip([_card(frame, sides, planes) for frame in range(CARD_FRAMES)]),
    )
    _make_sounds()
