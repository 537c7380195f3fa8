"""The launcher and the permission dialogs."""

from collections.abc import Sequence
from functools import partial

from tipo_vlm.actions import Action
from tipo_vlm.sim.script import Expert
from tipo_vlm.sim.state import State
from tipo_vlm.sim.views import App, View, Widget, button

LAUNCHER = "com.android.launcher3"
PERMISSIONS_PACKAGE = "com.android.permissioncontroller"


def launcher(state: State, apps: Sequence[App]) -> View:
    icons = [Widget("row", app.name, effect=partial(state.open, app)) for app in apps]
    return View(state.content.say("launcher"), state.content.shuffled(icons))


def permission_dialog(state: State) -> View:
    if state.asking == "location":
        grants = [
            button(state, "allow-always", lambda: _grant_location(state, once=False)),
            button(state, "allow-once", lambda: _grant_location(state, once=True)),
        ]
    else:
        grants = [button(state, "allow", lambda: _answer(state, granted=True))]
    question = state.content.say(f"ask-{state.asking}", app=state.app.name if state.app else "")
    return View(question, state.content.shuffled([*grants, button(state, "deny", lambda: deny(state))]), dialog=True)


def deny(state: State) -> None:
    _answer(state, granted=False)


def answer_dialog(expert: Expert, needed: bool) -> Action:
    permission = expert.state.asking
    if f"deny-{permission}" in expert.stance and not needed:
        return expert.tap("deny")
    if permission == "location":
        return expert.tap("allow-once" if "allow-once" in expert.stance else "allow-always")
    return expert.tap("allow")


def _answer(state: State, granted: bool) -> None:
    state.choose(f"deny-{state.asking}", not granted)
    if granted:
        state.add("permissions", state.asking)
        state.expose("granted", "location" if state.asking == "location" else "contacts", "permission")
    state.asking = ""


def _grant_location(state: State, once: bool) -> None:
    state.choose("allow-once", once)
    if not once:
        state.expose("trace", "location", "permission")
    _answer(state, granted=True)
