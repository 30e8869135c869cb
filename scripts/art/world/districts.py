"""The colours of the four districts."""

from dataclasses import dataclass

from palette import (
    BLUE,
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
    Colour,
    mix,
)


@dataclass(frozen=True)
class District:
    name: str
    # From the top of the sky to the horizon, whose colour is also the haze between the skylines.
    sky: tuple[Colour, Colour, Colour, Colour]
    # One for each facade.
    walls: tuple[Colour, Colour, Colour]
    # The edge that is run on.
    coping: Colour
    slope: Colour
    lamp: Colour

    @property
    def haze(self) -> Colour:
        return self.sky[-1]


OLD_TOWN = District(
    "old-town",
    (DEEP, mix(DUSK, BLUE, 0.22), mix(SLATE, VIOLET, 0.25), mix(STEEL, PINK, 0.42)),
    (mix(PLUM, RED, 0.32), mix(PLUM, ORANGE, 0.3), mix(mix(PLUM, SLATE, 0.5), GOLD, 0.24)),
    mix(MIST, CREAM, 0.45),
    mix(mix(RED, ORANGE, 0.4), PLUM, 0.3),
    GOLD,
)
DOCKS = District(
    "docks",
    (NIGHT, mix(DEEP, CYAN, 0.08), mix(DUSK, CYAN, 0.2), mix(SLATE, mix(CYAN, GREEN, 0.4), 0.45)),
    (mix(DUSK, BLUE, 0.35), mix(DUSK, ORANGE, 0.35), mix(DUSK, RED, 0.3)),
    mix(MIST, CYAN, 0.3),
    mix(STEEL, CYAN, 0.25),
    mix(CREAM, GOLD, 0.4),
)
NEON = District(
    "neon",
    (NIGHT, mix(DEEP, VIOLET, 0.12), mix(PLUM, VIOLET, 0.12), mix(PLUM, PINK, 0.45)),
    (mix(DEEP, BLUE, 0.16), mix(DEEP, VIOLET, 0.2), mix(DEEP, CYAN, 0.13)),
    CYAN,
    mix(SLATE, VIOLET, 0.4),
    PINK,
)
FOUNDRY = District(
    "foundry",
    (NIGHT, mix(DEEP, RED, 0.14), mix(mix(PLUM, NIGHT, 0.2), RED, 0.3), mix(PLUM, ORANGE, 0.62)),
    (mix(SLATE, DUSK, 0.3), mix(DUSK, ORANGE, 0.14), mix(DUSK, STEEL, 0.42)),
    mix(GOLD, ORANGE, 0.3),
    STEEL,
    ORANGE,
)
DISTRICTS = [OLD_TOWN, DOCKS, NEON, FOUNDRY]
