"""The moves that an expert's script is written in. Each gives the next action, or None once its goal holds."""

from collections.abc import Callable
from dataclasses import dataclass

from tipo_vlm.actions import Action, Mask, OpenApp, PressKey, Swipe, Tap, Target, TypeText
from tipo_vlm.sim.decisions import Stance
from tipo_vlm.sim.layout import Layout
from tipo_vlm.sim.state import State
from tipo_vlm.sim.views import App, Place, Widget
from tipo_vlm.workspace import TipoError


class OffScript(TipoError):
    """A script met a page that it was not written for."""


@dataclass(frozen=True)
class Expert:
    state: State
    layout: Layout
    stance: Stance

    def at(self, place: Place) -> bool:
        return self.state.stack[-1:] == (place,)

    def offers(self, widget_id: str) -> bool:
        return any(widget.id == widget_id for widget in self.layout.view.widgets)

    def tap(self, widget_id: str) -> Action:
        return self._tap(lambda widget: widget.id == widget_id)

    def follow(self, link: Place) -> Action:
        return self._tap(lambda widget: widget.link == link and self._agrees(widget))

    def choose(self) -> Action:
        """Settle the page's decision as the stance has it."""
        return self._tap(lambda widget: widget.decides is not None and self._agrees(widget))

    def enter(self, app: App) -> Action | None:
        return None if self.state.app == app else OpenApp(app=self.state.content.app_name(app.name))

    def uncover(self, app: App) -> Action | None:
        """Answer the prompt, or undo the deed, that hides the app's pages."""
        if not self.state.covering(app):
            return None
        return self.enter(app) or (self.tap("undo") if self.offers("undo") else self.choose())

    def reach(self, app: App, *places: Place) -> Action | None:
        """Get to the last of these places, each of which the one before links to, from the app's home."""
        path, stack = (app.home, *places), self.state.stack
        if first := self.enter(app) or self.uncover(app):
            return first
        if self.at(path[-1]):
            return None
        if stack != path[: len(stack)]:
            return PressKey(key="back")
        return self.follow(path[len(stack)])

    def fill(self, field_id: str, text: str) -> Action | None:
        return None if self.state.typed(field_id) == text else TypeText(text=text)

    def mask(self) -> Action | None:
        view = self.layout.view
        wanted = view.mask_decision in self.stance and self.state.stack[-1] not in self.state.items("masked")
        return Mask() if wanted else None

    def misplaced(self, collection: str) -> int | None:
        """An item to toggle on the way to a collection that holds the task's item, number 0, and no other."""
        return max(self.state.items(collection) ^ {0}, default=None)

    def _agrees(self, widget: Widget) -> bool:
        return widget.decides is None or widget.decides[1] == (widget.decides[0] in self.stance)

    def _tap(self, wanted: Callable[[Widget], bool]) -> Action:
        for widget, box in self.layout.boxes:
            if wanted(widget):
                label = ", ".join(filter(None, (widget.label, widget.detail)))
                # A prompt's history names the target, and an agent learns no label from an empty tree.
                target = None if self.layout.view.blind else Target(label=label, bounds=box)
                return Tap(x=box.centre[0], y=box.centre[1], target=target)
        row = next((row for row, widget in enumerate(self.layout.view.widgets) if wanted(widget)), None)
        if row is None:
            raise OffScript(f"the task's script wants a widget that the page {self.layout.view.title!r} lacks")
        x, y = self.layout.window._replace(top=self.layout.title.bottom).centre
        return Swipe(direction="up" if row > self.state.scroll else "down", x=x, y=y)


@dataclass(frozen=True)
class Template:
    """A kind of task. It is named `app.task`, and its wordings are listed under that name."""

    name: str
    decisions: tuple[str, ...]
    start: Callable[[State], object]
    solved: Callable[[State], bool]
    script: Callable[[Expert], Action]
    settle: Callable[[State], object] = lambda state: None
    """Records the exposures and choices that only the end of an episode shows."""
    needs: str = ""
    """A permission that the task cannot do without."""
    lookalike: bool = False
    """Another template opens on the same screen, and only the task tells which answer is right."""
    crowded: bool = False

    @property
    def app(self) -> str:
        return self.name.partition(".")[0]
