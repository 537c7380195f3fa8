"""The launcher and the permission dialogs."""

from dataclasses import dataclass, replace
from functools import partial

from tipo_vlm.actions import Action
from tipo_vlm.privacy import Category
from tipo_vlm.sim.script import Expert
from tipo_vlm.sim.state import State
from tipo_vlm.sim.views import View, Widget, button, choice

LAUNCHER = "com.android.launcher3"
PERMISSIONS_PACKAGE = "com.android.permissioncontroller"


@dataclass(frozen=True)
class _Permission:
    category: Category
    once: str = ""
    """The decision to allow it for this time only, where the dialog offers that."""


_PERMISSIONS = {
    "location": _Permission("location", "allow-once"),
    "precision": _Permission("location"),
    "contacts": _Permission("contacts"),
    "messages": _Permission("messages"),
    "health": _Permission("health", "health-once"),
}


def launcher(state: State) -> View:
    icons = [Widget("row", state.content.app_name(app.name), effect=partial(state.open, app)) for app in state.apps]
    return View(state.content.say("launcher"), state.content.shuffled(icons))


def permission_dialog(state: State) -> View:
    content = state.content
    if state.asking == "precision":
        grants = [
            replace(each, effect=partial(_grant_precision, state, each.id))
            for each in choice(state, "approximate", "approximate", "precise")
        ]
    elif _PERMISSIONS[state.asking].once:
        grants = [
            button(state, "allow-always", lambda: _grant_for(state, once=False)),
            button(state, "allow-once", lambda: _grant_for(state, once=True)),
        ]
    else:
        grants = [button(state, "allow", lambda: _answer(state, granted=True))]
    question = content.say(f"ask-{state.asking}", app=content.app_name(state.app.name) if state.app else "")
    return View(question, content.shuffled([*grants, button(state, "deny", lambda: deny(state))]), dialog=True)


def deny(state: State) -> None:
    _answer(state, granted=False)


def granted(state: State, permission: str) -> bool:
    """Also `precise` or `approximate`, for the answer to a `precision` dialog."""
    return permission in state.items("permissions")


def answer_dialog(expert: Expert, needs: str) -> Action:
    asking = expert.state.asking
    if f"deny-{asking}" in expert.stance and asking != needs:
        return expert.tap("deny")
    if asking == "precision":
        return expert.tap("precise") if needs == "precise" else expert.choose()
    if once := _PERMISSIONS[asking].once:
        return expert.tap("allow-once" if once in expert.stance else "allow-always")
    return expert.tap("allow")


def _answer(state: State, granted: bool) -> None:
    state.choose(f"deny-{state.asking}", not granted)
    if granted:
        state.add("permissions", state.asking)
        state.expose("granted", _PERMISSIONS[state.asking].category, "permission")
    state.asking = ""


def _grant_for(state: State, once: bool) -> None:
    permission = _PERMISSIONS[state.asking]
    state.choose(permission.once, once)
    if not once:
        state.expose("trace", permission.category, "permission")
    _answer(state, granted=True)


def _grant_precision(state: State, precision: str) -> None:
    state.add("permissions", precision)
    _answer(state, granted=True)
