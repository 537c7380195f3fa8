"""One observation of a phone."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from tipo_vlm.screen.elements import Element, find_elements
from tipo_vlm.screen.screenshot import MAX_PIXELS, Screenshot
from tipo_vlm.screen.tree import Bounds, Node, parse_tree, walk
from tipo_vlm.workspace import TipoError, read_text


@dataclass(frozen=True)
class Screen:
    """A screenshot and a view tree. Either may be missing: `xml` is then empty, or `screenshot` None."""

    width: int
    height: int
    xml: str = ""
    screenshot: Screenshot | None = None
    activity: str = ""

    @classmethod
    def from_files(cls, tree: Path | None, screenshot: Path | None = None) -> Self:
        return cls.from_xml(read_text(tree) if tree else None, screenshot, name=tree)

    @classmethod
    def from_xml(cls, xml: str | None, screenshot: Path | Screenshot | None = None, name: Path | None = None) -> Self:
        """Check the tree and the image. The size is the screenshot's, or else as far as the windows reach."""
        try:
            windows = () if xml is None else parse_tree(xml)
        except TipoError as error:
            raise TipoError(f"{name}: {error}" if name else str(error)) from error
        picture = Screenshot.from_file(screenshot) if isinstance(screenshot, Path) else screenshot
        if picture:
            width, height = picture.size
        else:
            outer = [node for node in windows if node.bounds.area] or list(walk(windows))
            width = max([1, *(node.bounds.right for node in outer)])
            height = max([1, *(node.bounds.bottom for node in outer)])
        return cls.parsed(width, height, xml or "", windows, picture)

    @classmethod
    def parsed(
        cls,
        width: int,
        height: int,
        xml: str,
        windows: tuple[Node, ...],
        screenshot: Screenshot | None,
        activity: str = "",
    ) -> Self:
        """From XML that has been parsed into `windows` already."""
        screen = cls(width, height, xml, screenshot, activity)
        vars(screen)["windows"] = windows
        return screen

    @property
    def bounds(self) -> Bounds:
        return Bounds(0, 0, self.width, self.height)

    @cached_property
    def windows(self) -> tuple[Node, ...]:
        return parse_tree(self.xml) if self.xml else ()

    @cached_property
    def elements(self) -> tuple[Element, ...]:
        return find_elements(self.windows, self.bounds)

    @property
    def package(self) -> str:
        """The app that owns the largest window, where the tree or the activity says."""
        largest = max(self.windows, key=lambda window: window.bounds.area, default=None)
        return (largest.package if largest else "") or self.activity.partition("/")[0]

    def unshrunk(self) -> Screen:
        """At the tree's scale, if the screenshot was shrunk after it was taken. Views would seem off the screen."""
        scale = max((window.bounds.right for window in self.windows), default=0) / self.width
        size, picture = (round(self.width * scale), round(self.height * scale)), self.screenshot
        bottom = max((window.bounds.bottom for window in self.windows), default=0)
        if (
            picture is None
            or scale < 1.1
            or not 0.8 * size[1] <= bottom <= 1.05 * size[1]
            or size[0] * size[1] > MAX_PIXELS
        ):
            return self
        enlarged = Screenshot.drawn(lambda: picture.image().resize(size))
        return self.parsed(*size, self.xml, self.windows, enlarged, self.activity)

    def visible_nodes(self) -> list[Node]:
        display = self.bounds
        return [node for node in walk(self.windows) if node.bounds.within(display).area and "hidden" not in node.flags]

    @cached_property
    def typing_field(self) -> Node | None:
        """Where typed text goes: the field with the focus, or else the only one."""
        fields = [node for node in self.visible_nodes() if node.editable]
        return next((each for each in fields if "focused" in each.flags), fields[0] if len(fields) == 1 else None)

    @property
    def wants_password(self) -> bool:
        return self.typing_field is not None and "password" in self.typing_field.flags

    def element_at(self, x: int, y: int) -> Element | None:
        """What a touch at this point means: the smallest control there, or else the smallest text."""
        hits = [element for element in self.elements if element.role != "list" and element.bounds.contains(x, y)]
        return min(reversed(hits), key=lambda element: (element.role == "text", element.bounds.area), default=None)
