"""What tipo makes of one screen."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tipo_vlm.privacy import Category, Finding, parse_context
from tipo_vlm.privacy.findings import HIGH
from tipo_vlm.privacy.ocr import IN_MEMORY
from tipo_vlm.privacy.watchlist import NO_WATCHLIST, Watchlist
from tipo_vlm.screen import Bounds, Screen, compact_text
from tipo_vlm.workflows.redact import encoded_for
from tipo_vlm.workspace import Frozen, TipoError, write_atomically


class Inspection(Frozen):
    file: str
    level: int
    scores: dict[Category, float]
    findings: tuple[Finding, ...]
    text: str


def inspect_screen(
    tree: Path | None,
    screenshot: Path | None = None,
    watchlist: Watchlist = NO_WATCHLIST,
    ocr: bool = True,
    draw: Path | None = None,
) -> Inspection:
    """`draw` names a file for the screenshot with the findings drawn on it."""
    screen = Screen.from_files(tree, screenshot).unshrunk()
    if draw and (
        not screenshot or (draw.exists() and any(each and draw.samefile(each) for each in (tree, screenshot)))
    ):
        raise TipoError("--draw needs a --screenshot to draw on, and a file of its own to write")
    context = parse_context(screen, watchlist, IN_MEMORY if ocr else None, all_pixels=True)
    if draw and screen.screenshot:
        write_atomically(draw, encoded_for(draw, drawn_on(screen.screenshot.image(), context.findings)))
    return Inspection(
        file=str(tree or screenshot),
        level=context.level,
        scores=context.scores,
        findings=context.findings,
        text=compact_text(screen),
    )


def drawn_on(screenshot: Image.Image, findings: Sequence[Finding]) -> Image.Image:
    """Red frames for high risk and amber for low, each with its kinds on a tab."""
    image, places = screenshot.copy(), defaultdict[Bounds, list[Finding]](list)
    canvas, size = ImageDraw.Draw(image), max(11, min(image.size) // 36)
    font = ImageFont.load_default(size)
    for finding in sorted(findings, key=lambda each: each.level):
        places[finding.bounds.within(Bounds(0, 0, image.width - 1, image.height - 1))].append(finding)
    for box, found in places.items():
        if box.area:
            colour = "#d1242f" if found[-1].level == HIGH else "#9a6700"
            label = ", ".join(dict.fromkeys(each.kind.replace("_", " ") for each in reversed(found)))
            width = canvas.textlength(label, font) + size / 2
            left, top = max(0, min(box.right, image.width) - width), max(0, box.top - size * 1.3)
            canvas.rectangle(box, outline=colour, width=max(2, size // 7))
            canvas.rectangle((left, top, left + width, top + size * 1.3), colour)
            canvas.text((left + size / 4, top + size * 0.65), label, "white", font, anchor="lm")
    return image
