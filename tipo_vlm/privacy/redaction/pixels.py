"""Solid fills, and the paragraphs that OCR's lines make."""

from collections.abc import Sequence
from dataclasses import replace

from PIL import Image, ImageDraw

from tipo_vlm.privacy.passages import Passage
from tipo_vlm.screen import Bounds, Screen, Screenshot

FILL = "#444444"
_LINES_BACK = 12
_LONGEST_PARAGRAPH = 4


def paint_over(screen: Screen, boxes: Sequence[Bounds], always: bool = False) -> Screen:
    """A new picture holds none of the old file's metadata, so it may be wanted `always`."""
    original, boxes = screen.screenshot, [box for box in boxes if box.area]
    if original is None or not (boxes or always):
        return screen

    def paint() -> Image.Image:
        image = original.image().copy()
        image.info = {}
        for box in boxes:
            ImageDraw.Draw(image).rectangle(box, fill=FILL)
        return image

    return replace(screen, screenshot=Screenshot.drawn(paint))


def around(line: Bounds) -> Bounds:
    """OCR's box may stop short of a sign at either end, or of a letter's tail."""
    height = line.bottom - line.top
    return Bounds(line.left - height, line.top - height // 5 - 1, line.right + height, line.bottom + height // 5 + 1)


def paragraphs(lines: Sequence[Passage]) -> list[list[Passage]]:
    """Runs of lines that read on from each other: a value may wrap, or stand under its label."""
    runs: list[list[Passage]] = []
    for line in lines:
        before = next((run for run in reversed(runs[-_LINES_BACK:]) if _continues(run[-1].bounds, line.bounds)), [])
        runs.append([*before[1 - _LONGEST_PARAGRAPH :], line])
    return [run for run in runs if len(run) > 1]


def joined(run: Sequence[Passage]) -> str:
    return " ".join(line.text for line in run)


def _continues(first: Bounds, second: Bounds) -> bool:
    height = min(first.bottom - first.top, second.bottom - second.top)
    beside = abs(first.centre[1] - second.centre[1]) < height / 2 and -height < second.left - first.right < 2 * height
    below = (
        -height / 2 < second.top - first.bottom < height * 0.7
        and second.left < first.right
        and first.left < second.right
    )
    return beside or below
