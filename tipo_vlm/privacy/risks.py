"""Which actions need a person's consent: paying, sending, deleting, and exposing what they weigh highly."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tipo_vlm.actions import Action, PressKey, Swipe, Tap, Touch, TypeText
from tipo_vlm.privacy.categories import Category
from tipo_vlm.privacy.findings import Context
from tipo_vlm.privacy.identifiers import find_identifiers
from tipo_vlm.privacy.passages import blind_areas
from tipo_vlm.privacy.profiles import Profile
from tipo_vlm.privacy.prompts import find_offer
from tipo_vlm.privacy.secrets import Secrets
from tipo_vlm.screen import Node, Screen
from tipo_vlm.workspace import packaged_yaml

WEIGHS_HIGHLY = 0.25
"""λ times a category's weight, from which its exposure is asked about."""

_RULES = packaged_yaml(__package__, "risks.yaml")
_SHORT_LABEL = 40
_DIALOG_ELEMENTS = 8


@dataclass(frozen=True)
class Risk:
    what: str
    """Completes "This may ..."."""
    category: Category | None = None


def find_risk(
    task: str, screen: Screen, context: Context, action: Action, profile: Profile, secrets: Secrets
) -> Risk | None:
    if isinstance(action, TypeText) and (names := _misplaced(secrets.named_in(action.text), screen.typing_field)):
        return Risk(f"put the secret {names[0]} where others can read it", "credentials")
    if isinstance(action, TypeText) and (foreign := set(secrets.named_in(action.text)) - set(secrets.named_in(task))):
        return Risk(f"give away the secret {min(foreign)}, which is for another task", "credentials")
    if verb := next(_consequences(screen, action), None):
        return Risk(f"{verb} something")
    for category in _exposed(task, screen, context, action, profile):
        if profile.lambda_ * profile.weight(category) >= WEIGHS_HIGHLY:
            return Risk(f"expose {category} data", category)
    if _blind(screen, action):
        return Risk("do anything, as the phone does not say what is there")
    return None


def _misplaced(names: list[str], field: Node | None) -> list[str]:
    """A secret belongs in a password field, or in one that is labelled with its name."""
    if field and "password" in field.flags:
        return []
    label = re.sub(r"[\W_]", "", _field_label(field)).casefold()
    return [name for name in names if name.replace("_", "").casefold() not in label]


def _consequences(screen: Screen, action: Action) -> Iterator[str]:
    if isinstance(action, Touch) or (isinstance(action, Swipe) and action.direction in ("left", "right")):
        # A tree does not say which of several controls at one point is on top.
        under = [each for each in screen.elements if each.role != "list" and each.bounds.contains(action.x, action.y)]
        labels = [each.label for each in under if each.role != "field"]
        yield from (verb for label in labels for verb in _verbs(label))
        if isinstance(action, Tap) and any(
            re.fullmatch(_RULES["assent"], each.rstrip(".!。"), re.I | re.X) for each in labels
        ):
            for each in screen.elements:
                if each.role == "text":
                    yield from _verbs(each.label, anywhere=len(screen.elements) <= _DIALOG_ELEMENTS)
    elif _search(_RULES["searching"], _field_label(field := screen.typing_field)):
        return
    elif isinstance(action, TypeText) and field and field.text != field.hint and len(field.text) > _SHORT_LABEL:
        yield "delete"  # Typing replaces what a field holds, such as a whole note.
    elif action == PressKey(key="enter"):
        # Enter does what a form's own button does.
        yield from ["send"] if _search(_RULES["composing"], _field_label(field)) else []
        yield from (verb for each in screen.elements if each.role == "button" for verb in _verbs(each.label))


def _verbs(label: str, anywhere: bool = False) -> Iterator[str]:
    label = _words(label)
    for verb, pattern in _RULES["verbs"].items():
        found = _search(pattern, label)
        # Deep in a long label, such as a message's preview, a verb is only being talked about.
        commands = found and (anywhere or len(label) <= _SHORT_LABEL or found.start() < _SHORT_LABEL // 2)
        if commands and (anywhere or not _search(_RULES["refusal"], label)):
            yield verb


def _exposed(task: str, screen: Screen, context: Context, action: Action, profile: Profile) -> Iterator[Category]:
    if isinstance(action, TypeText):
        yield from (each.category for each in (*find_identifiers(action.text), *profile.spans(action.text)))
    if isinstance(action, Touch):
        yield from (
            each.category
            for each in context.values
            if each.bounds.contains(action.x, action.y) and each.kind != "password_field"
        )
        offer = find_offer(screen)
        accepted = offer and any(each.bounds.contains(action.x, action.y) for each in offer.accepting)
        # That a task needs a permission is a guess. That it says to sign in is not.
        if offer and accepted and not (offer.kind == "sign_in_prompt" and offer.needed_by(task)):
            yield offer.category


def _blind(screen: Screen, action: Action) -> bool:
    if isinstance(action, Touch) or (isinstance(action, Swipe) and action.direction in ("left", "right")):
        touched = screen.element_at(action.x, action.y)
        # A web page that the tree cannot read may still have a label, such as "Web View".
        areas = [area for area in blind_areas(screen) if area.contains(action.x, action.y)]
        if any(touched is None or 2 * touched.bounds.area > area.area for area in areas):
            return True
        return isinstance(action, Touch) and (touched is None or not (touched.label or touched.role == "field"))
    return (isinstance(action, TypeText) or action == PressKey(key="enter")) and screen.typing_field is None


def _field_label(field: Node | None) -> str:
    return _words(f"{field.hint} {field.description} {field.name}") if field else ""


def _words(label: str) -> str:
    """An icon's label is often its id, as in `btn_send` or `sendButton`."""
    return re.sub(r"_|(?<=[a-z])(?=[A-Z][a-z])", " ", label.replace("’", "'"))


def _search(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.I | re.X)
