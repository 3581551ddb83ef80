"""Joins PNG frames into an animated GIF."""

from collections import Counter
from collections.abc import Iterator, Sequence
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from svmstudio.common.arrays import Indices
from svmstudio.common.progress import Progress

COLOURS = 255
"""The last index is left for pixels that stay as they were in the frame before."""
EXACT_COLOURS = 24
COUNTING_SHARE = 0.3
LAST_FRAME_MS = 1000
BATCH = 4096


def encode_gif(frames: Sequence[bytes], rate: int, progress: Progress) -> bytes:
    """Encode a looping GIF that pauses at its end. Frames share one undithered palette, so none flickers."""
    counts: Counter[int] = Counter()
    for index, frame in enumerate(frames):
        progress(COUNTING_SHARE * index / len(frames))
        found, often = np.unique(_packed(frame), return_counts=True)
        counts.update(dict(zip(found.tolist(), often.tolist(), strict=True)))
    packed = np.array([colour for colour, _ in counts.most_common()], "<u4")
    colours = packed.view(np.uint8).reshape(-1, 4)[:, :3]
    palette, table = _palette(colours), np.zeros(1 << 24, np.uint8)
    table[packed] = _nearest(colours, palette)

    def indexed() -> Iterator[Image.Image]:
        for index, frame in enumerate(frames):
            progress(COUNTING_SHARE + (1 - COUNTING_SHARE) * index / len(frames))
            page = Image.fromarray(table.take(_packed(frame)))
            page.putpalette(palette.tobytes())
            yield page

    delay = 10 * round(100 / rate)  # A GIF counts in hundredths of a second.
    delays = [delay] * (len(frames) - 1) + [max(delay, LAST_FRAME_MS)]
    pages, file = indexed(), BytesIO()
    next(pages).save(file, "GIF", save_all=True, append_images=pages, duration=delays, loop=0)
    return file.getvalue()


def _packed(png: bytes) -> NDArray[np.uint32]:
    """Each pixel's colour as one number."""
    image = Image.open(BytesIO(png))
    return np.frombuffer(image.tobytes("raw", "RGBX"), "<u4").reshape(image.height, -1) & np.uint32(0xFFFFFF)


def _palette(colours: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Choose the commonest colours exactly, since they fill areas, and a spread of the rest for edges."""
    if len(colours) <= COLOURS:
        return colours
    spread = Image.fromarray(colours[None, EXACT_COLOURS:]).quantize(COLOURS - EXACT_COLOURS).getpalette()
    return np.vstack([colours[:EXACT_COLOURS], np.array(spread, np.uint8).reshape(-1, 3)])


def _nearest(colours: NDArray[np.uint8], palette: NDArray[np.uint8]) -> Indices:
    """Each colour's index in the palette. Pillow's own mapping is too coarse to keep white white."""
    entries, batches = palette.astype(float), np.split(colours, range(BATCH, len(colours), BATCH))
    lengths = (entries**2).sum(axis=1)
    return np.concatenate([(lengths - 2 * (batch @ entries.T)).argmin(axis=1) for batch in batches])
