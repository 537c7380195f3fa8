"""A laid-out view as a phone would report it: a uiautomator dump and a screenshot."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from tipo_vlm.screen import Bounds, Node
from tipo_vlm.screen.tree import dump_tree
from tipo_vlm.sim.layout import Layout, Look
from tipo_vlm.sim.views import Widget

_PRESSABLE = frozenset({"clickable", "focusable"})
_FIRST_CJK = "\u2e80"


def dump(layout: Layout, package: str, values: Mapping[str, str]) -> str:
    """`values` holds what each field shows. A page has at most one field, and it has the focus."""

    if layout.view.blind:
        return dump_tree((Node("android.view.SurfaceView", layout.window, package=package),))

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
    return dump_tree((Node("android.widget.FrameLayout", layout.window, package=package, children=children),))


def draw(layout: Layout, look: Look, values: Mapping[str, str]) -> Image.Image:
    paper, card, ink = ("#16181c", "#2a2e35", "#e8eaed") if look.dark else ("#ffffff", "#eef0f3", "#1d2025")
    image = Image.new("RGB", (look.width, look.height), "#5f6368" if layout.view.dialog else paper)
    canvas = ImageDraw.Draw(image)

    def write(text: str, box: Bounds, colour: str, size: int, centred: bool = False) -> None:
        room = box.right - box.left - 20
        chinese = max(text, default="") >= _FIRST_CJK
        size = max(9, min(size, int(size * room / max(1.0, _font(size, chinese).getlength(text[:80])))))
        x = box.centre[0] if centred else box.left + 10
        canvas.text((x, box.centre[1]), text[:80], colour, _font(size, chinese), anchor="mm" if centred else "lm")

    size = look.row // 3
    if layout.view.dialog:
        canvas.rounded_rectangle(layout.window, look.margin, paper)
    else:
        canvas.rectangle((0, 0, look.width, max(look.bar, layout.title.bottom)), look.accent)
    write(layout.view.title, layout.title, ink if layout.view.dialog else "#ffffff", size + 4, layout.view.dialog)
    for widget, box in layout.boxes:
        if widget.editable:
            canvas.rounded_rectangle(box, 6, outline=look.accent, width=2)
            write(values[widget.id] or widget.label, box, ink if values[widget.id] else "#8a9099", size)
        elif layout.view.blind and widget.decides and widget.decides[1]:
            # As on real consent walls, the private choice is the fainter one.
            canvas.rounded_rectangle(box, look.margin, card)
            write(widget.label, box, ink, size, centred=True)
        elif widget.kind == "button":
            canvas.rounded_rectangle(box, look.margin, look.accent)
            write(widget.label, box, "#ffffff", size, centred=True)
        else:
            if widget.kind == "row":
                canvas.rounded_rectangle(box, 6, card)
            for line, (text, bounds) in enumerate(_lines(widget, box)):
                write(text, bounds, ink, size - 5 * line)
    return image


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
