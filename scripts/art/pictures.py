"""Pixel-art helpers. One pixel of a picture is one pixel of the 640 x 360 stage."""

from collections.abc import Callable, Mapping, Sequence

from palette import ASSETS, CLEAR, NIGHT, Colour, mix, tones
from PIL import Image, ImageChops, ImageFilter

Picture = Image.Image

# A game's moving picture in the menu: a strip of this many frames, shown ten a second.
CARD_SIZE = (112, 128)
CARD_FRAMES = 24

_BAYER = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]


def blank(width: int, height: int, colour: Colour = CLEAR) -> Picture:
    return Image.new("RGBA", (width, height), colour)


def painted(width: int, height: int, colour_at: Callable[[int, int], Colour]) -> Picture:
    pixels = bytes(part for y in range(height) for x in range(width) for part in colour_at(x, y))
    return Image.frombytes("RGBA", (width, height), pixels)


def from_rows(rows: str, legend: Mapping[str, Colour]) -> Picture:
    """A picture typed as rows of letters. Letters outside the legend are transparent."""
    lines = rows.split()
    width = max(map(len, lines))
    return painted(width, len(lines), lambda x, y: legend.get(lines[y][x : x + 1], CLEAR))


def dithered(colours: Sequence[Colour], share: float, x: int, y: int) -> Colour:
    """One of the colours, in an ordered pattern that averages to `share` of the way along them."""
    place = min(max(share, 0), 1) * (len(colours) - 1) + _BAYER[y % 4][x % 4] / 16
    return colours[min(int(place), len(colours) - 1)]


def gradient(width: int, height: int, stops: Sequence[Colour], bands: int = 5) -> Picture:
    """From top to bottom through the stops, in dithered bands."""
    pairs = zip(stops, stops[1:], strict=False)
    colours = [mix(a, b, band / bands) for a, b in pairs for band in range(bands)] + [stops[-1]]
    return painted(width, height, lambda x, y: dithered(colours, y / height, x, y))


def filled(shape: Picture, colour: Colour) -> Picture:
    """The shape in one colour."""
    picture = blank(*shape.size)
    picture.paste(colour, mask=shape.getchannel("A"))
    return picture


def shaded(shape: Picture, colour: Colour, depth: int = 2) -> Picture:
    """The shape in three tones, lit from above and a little from the left."""
    light, body, shadow = tones(colour)
    picture, alpha = filled(shape, body), shape.getchannel("A")
    for tone, (x, y) in ((shadow, (1, depth)), (light, (0, -1))):
        moved = alpha.crop((x, y, x + shape.width, y + shape.height))
        picture.paste(tone, mask=ImageChops.subtract(alpha, moved))
    return picture


def outlined(picture: Picture, colour: Colour = NIGHT) -> Picture:
    """The picture with a one-pixel rim. Leave it a transparent margin for that."""
    cross = ImageFilter.Kernel((3, 3), [0, 1, 0, 1, 1, 1, 0, 1, 0], scale=1)
    margin = picture.getchannel("A").crop((-1, -1, picture.width + 1, picture.height + 1))
    rim = blank(*picture.size)
    rim.paste(colour, mask=margin.filter(cross).crop((1, 1, margin.width - 1, margin.height - 1)))
    return Image.alpha_composite(rim, picture)


def stamp(onto: Picture, picture: Picture, x: float, y: float) -> None:
    """Draws a picture with its top left corner at (x, y), which may lie outside."""
    left, top = -round(x), -round(y)
    onto.alpha_composite(picture.crop((left, top, left + onto.width, top + onto.height)))


def without_sky(layer: Picture) -> Picture:
    """A backdrop layer less its empty top rows, which would cost fill rate and show nothing."""
    _, top, _, _ = layer.getbbox() or (0, 0, 0, 0)
    return layer.crop((0, top, layer.width, layer.height))


def strip(frames: Sequence[Picture]) -> Picture:
    """Frames of one size, side by side."""
    width, height = frames[0].size
    sheet = blank(width * len(frames), height)
    for index, frame in enumerate(frames):
        sheet.paste(frame, (index * width, 0))
    return sheet


def save(name: str, picture: Picture) -> None:
    path = ASSETS / name
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path, optimize=True)
