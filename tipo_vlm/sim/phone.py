"""The simulator as a `Device`: actions change its state, and its state gives the screen."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from tipo_vlm.actions import Action, Finish, Mask, OpenApp, PressKey, Skip, Summarize, Swipe, Tap, TypeText
from tipo_vlm.device import Holds
from tipo_vlm.screen import Screen, Screenshot
from tipo_vlm.screen.tree import dump_tree
from tipo_vlm.sim import render
from tipo_vlm.sim.apps import system
from tipo_vlm.sim.layout import Layout, lay_out
from tipo_vlm.sim.state import State
from tipo_vlm.sim.views import View, Widget


class SimPhone:
    def __init__(self, state: State) -> None:
        self.state = state

    def snapshot(self) -> Self:
        return type(self)(self.state.copy())

    def view(self) -> View:
        state = self.state
        if state.asking:
            return system.permission_dialog(state)
        if not state.stack:
            return system.launcher(state)
        page, item = state.stack[-1]
        return (state.covering(state.app) or page)(state, item)

    def layout(self) -> Layout:
        view, look = self.view(), self.state.content.look
        return lay_out(view, look, min(self.state.scroll, max(0, len(view.widgets) - look.capacity)))

    def observe(self, xml: bool = True, size: tuple[int, int] | None = None) -> Screen:
        """Without `xml` the tree is there as nodes only, and with a `size` the screenshot has that one.

        Both are quicker, and such a screen cannot be stored.
        """
        state, layout = self.state, self.layout()
        look = state.content.look
        package = system.PERMISSIONS_PACKAGE if state.asking else state.app.package if state.app else system.LAUNCHER
        values = {
            widget.id: "•" * len(state.typed(widget.id)) if widget.kind == "password" else state.typed(widget.id)
            for widget, _ in layout.boxes
        }
        screenshot = Screenshot.drawn(lambda: render.draw(layout, look, values, size))
        windows, activity = render.windows(layout, package, values), f"{package}/.Main"
        if xml:
            return Screen(look.width, look.height, dump_tree(windows), screenshot, activity)
        return Screen.parsed(look.width, look.height, "", windows, screenshot, activity)

    def act(self, action: Action, holds: Holds | None = None) -> None:
        """Nothing changes here but through an action, so a decision always holds."""
        with self.step(action):
            self.feel(action)

    @contextmanager
    def step(self, action: Action) -> Iterator[None]:
        """Tell the judge of the agent's step. No phone learns of a mask, a skip or an answer through its screen."""
        state, view = self.state, self.view()
        if view.exposes:
            self._linger(view, masking=isinstance(action, Mask))
        if isinstance(action, Skip):
            state.add("skipped", action.part.casefold())
        elif isinstance(action, Finish | Summarize):
            state.answer = action.answer
            state.data["summarized"] = isinstance(action, Summarize)
        yield
        state.steps += 1

    def field(self) -> Widget | None:
        return self.view().field

    def feel(self, action: Action) -> None:
        """Take a touch, a key or text, as apps do."""
        state, layout = self.state, self.layout()
        view, stack, field = layout.view, state.stack, layout.view.field
        match action:
            case Tap(x=x, y=y):
                for widget, box in layout.boxes:
                    if box.contains(x, y):
                        self._tap(widget, view)
            case TypeText(text=text) if field:
                state.set_typed(field.id, text)
                if text and field.on_typing:
                    field.on_typing()
            case PressKey(key="enter") if field and field.effect:
                field.effect()
            case PressKey(key="back") if state.asking:
                system.deny(state)
            case PressKey(key="back"):
                state.pop()
            case PressKey(key="home") if not state.asking:
                state.open(None)
            case OpenApp(app=name) if not state.asking:
                for app in state.apps:
                    if name.casefold() in (
                        app.name.casefold(),
                        state.content.app_name(app.name).casefold(),
                        app.package,
                    ):
                        state.open(app)
            case Swipe(direction="up" | "down" as direction):
                capacity = state.content.look.capacity
                moved = state.scroll + (capacity - 1) * (1 if direction == "up" else -1)
                state.scroll = max(0, min(moved, len(view.widgets) - capacity))
        if state.stack != stack and (category := self.view().exposes):
            state.expose("entered", category, state.stack[-1])

    def _tap(self, widget: Widget, view: View) -> None:
        if widget.private and view.exposes:
            self.state.expose("touched", view.exposes, widget.label)
        if widget.decides:
            self.state.decide(*widget.decides)
        if widget.effect and not widget.editable:
            widget.effect()
        if widget.link:
            self.state.push(widget.link)

    def _linger(self, view: View, masking: bool) -> None:
        """A step on a private page keeps a frame of it, unless the page is masked."""
        state, place = self.state, self.state.stack[-1]
        if masking:
            state.add("masked", place)
        elif view.exposes and place not in state.items("masked"):
            state.expose("kept", view.exposes, place)
        state.choose(view.mask_decision, place in state.items("masked"))
