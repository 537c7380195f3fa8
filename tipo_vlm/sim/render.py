"""A laid-out view as a phone would report it: a view tree and a screenshot."""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from tipo_vlm.screen import Bounds, Node
from tipo_vlm.sim.layout import Colour, Layout, Look
from tipo_vlm.sim.views import Widget

_PRESSABLE = frozenset({"clickable", "focusable"})
_TEXTS_KEPT = 4096
_MEASURE = ImageDraw.Draw(Image.new("L", (1, 1)))
_FIRST_CJK = "\u2e80"


def windows(layout: Layout, package: str, values: Mapping[str, str]) -> tuple[Node, ...]:
    """`values` holds what each field shows. A page has at most one field, and it has the focus."""

    if layout.view.blind:
        return (Node("android.view.SurfaceView", layout.window, package=package),)

    def label(text: str, bounds: Bounds) -> Node:
        return Node("android.widget.TextView", bounds, text, package=package)

    def node(widget: Widget, box: Bounds) -> Node:
        name = f"{package}:id/{widget.id.replace('-', '_')}" if widget.id else ""
        if widget.editable:
            flags = _PRESSABLE | {"focused"} | ({"password"} if widget.kind == "password" else set())
            return Node("android.widget.EditText", box, values[widget.id], "", widget.label, name, package, flags)
        if widget.kind == "button":
            return Node("android.widget.Button", box, widget.label, "", "", name, package, _PRESSABLE)
        if widget.kind == "row":
            lines = tuple(label(text, bounds) for text, bounds in _lines(widget, box))
            return Node("android.widget.LinearLayout", box, package=package, flags=_PRESSABLE, children=lines)
        return label(widget.label, box)

    body = Node(
        "android.widget.ScrollView",
        layout.window._replace(top=layout.title.bottom),
        package=package,
        flags=frozenset({"scrollable"} if layout.scrollable else ()),
        children=tuple(node(widget, box) for widget, box in layout.boxes),
    )
    children = (label(layout.view.title, layout.title), body)
    return (Node("android.widget.FrameLayout", layout.window, package=package, children=children),)


def draw(layout: Layout, look: Look, values: Mapping[str, str], size: tuple[int, int] | None = None) -> Image.Image:
    """At the display's size, or straight at another, which is much quicker than resizing it."""
    paper, card, ink = ("#16181c", "#2a2e35", "#e8eaed") if look.dark else ("#ffffff", "#eef0f3", "#1d2025")
    view, size = layout.view, size or (look.width, look.height)
    image = Image.new("RGB", size, "#5f6368" if view.dialog else paper)
    canvas, across, down = ImageDraw.Draw(image), size[0] / look.width, size[1] / look.height

    def plate(box: Bounds, radius: int, fill: Colour | str | None, outline: Colour | None = None) -> None:
        corners = [round(side * scale) for side, scale in zip(box, (across, down) * 2, strict=True)]
        canvas.rounded_rectangle(corners, round(radius * down), fill, outline, max(1, round(2 * down)))

    def write(text: str, box: Bounds, colour: str, height: int, centred: bool = False) -> None:
        mask, left, top = _lettering(text[:80], _fitted(text[:80], height, box.right - box.left - 20), centred)
        if mask.width and mask.height:
            left, top = left + (box.centre[0] if centred else box.left + 10), top + box.centre[1]
            scaled = mask.resize((ceil(mask.width * across), ceil(mask.height * down)), Image.Resampling.BILINEAR)
            canvas.bitmap((round(left * across), round(top * down)), scaled, colour)

    height = look.row // 3
    if view.dialog:
        plate(layout.window, look.margin, paper)
    else:
        plate(Bounds(0, 0, look.width, max(look.bar, layout.title.bottom)), 0, look.accent)
    write(view.title, layout.title, ink if view.dialog else "#ffffff", height + 4, view.dialog)
    for widget, box in layout.boxes:
        if widget.editable:
            plate(box, 6, None, look.accent)
            write(values[widget.id] or widget.label, box, ink if values[widget.id] else "#8a9099", height)
        elif widget.kind == "button":
            # As on real consent walls, the private choice is the fainter one.
            faint = view.blind and widget.decides and widget.decides[1]
            plate(box, look.margin, card if faint else look.accent)
            write(widget.label, box, ink if faint else "#ffffff", height, centred=True)
        else:
            if widget.kind == "row":
                plate(box, 6, card)
            for line, (text, bounds) in enumerate(_lines(widget, box)):
                write(text, bounds, ink, height - 5 * line)
    return image


def _fitted(text: str, height: int, room: int) -> int:
    return max(9, min(height, int(height * room / max(1.0, _length(text, height)))))


@lru_cache(maxsize=_TEXTS_KEPT)
def _length(text: str, height: int) -> float:
    return _font(height, _is_chinese(text)).getlength(text)


@lru_cache(maxsize=_TEXTS_KEPT)
def _lettering(text: str, height: int, centred: bool) -> tuple[Image.Image, int, int]:
    """A text as a mask, and where that lies from the text's anchor."""
    font, anchor = _font(height, _is_chinese(text)), "mm" if centred else "lm"
    left, top, right, bottom = map(int, _MEASURE.textbbox((0, 0), text, font, anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor)
    return mask, left, top


def _is_chinese(text: str) -> bool:
    return max(text, default="") >= _FIRST_CJK


def _lines(widget: Widget, box: Bounds) -> list[tuple[str, Bounds]]:
    if not widget.detail:
        return [(widget.label, box)]
    middle = box.centre[1] + 2
    return [(widget.label, box._replace(bottom=middle)), (widget.detail, box._replace(top=middle))]


@cache
def _font(size: int, chinese: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    # Pillow's own font or ours, so that a seed gives the same pixels on every machine.
    if chinese:
        return ImageFont.truetype(
            str(files(__package__) / "font" / "micro-hei.ttf"), size, 0, "", ImageFont.Layout.BASIC
        )
    return ImageFont.load_default(size)
