"""Which texts are private, judged by the text model's readings together with the rest of the screen.

A text alone says little: "$28.00" is a payment on one screen and a price on the next.
"""

import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import cast

import numpy as np

from tipo_vlm.privacy.categories import Category
from tipo_vlm.privacy.findings import HIGH, LOW
from tipo_vlm.privacy.identifiers import find_identifiers
from tipo_vlm.privacy.passages import Clue, Passage
from tipo_vlm.privacy.prompts import permission_category
from tipo_vlm.privacy.rules import CUES, cues_in, text_matches
from tipo_vlm.privacy.text_model import Reading, TextModel
from tipo_vlm.privacy.text_model.screen_network import VERDICTS

_KINDS = {
    "messages": "message",
    "health": "health_record",
    "financial": "money",
    "location": "whereabouts",
    "identity": "personal_detail",
    "credentials": "credential",
    "contacts": "contact_detail",
}
_OF_ANYONE = ("phone", "email", "address")
"""Kinds that a shop has too."""
_OF_A_BUSINESS = {"place", "impersonal"}
_ROLES = ("button", "hint", "typed", "password")
_APPS = [name for name in CUES if name.endswith("_app")]
_SIGNS = [re.compile(each) for each in (r"[$€£¥元]", r"^[-+]\W?\d", r"\d{6}", r"[*•]{2}", r"[?]$", r"%", r":.")]

# One text must be this likely for the model to call a screen private. Then the others need only be `_POSSIBLE`.
_LIKELY, _POSSIBLE = 0.55, 0.12
# Less is enough where the rules have found a value.
_BESIDE_A_VALUE = 0.35
# A long screen has more texts for the model to slip on, so beyond a few, each doubling asks for this much more.
_FEW_TEXTS, _SLIPS, _SURE = 12, 0.1, 0.9
# Below this, on a page with some sign of a business, a number or an address is taken for its own.
_PUBLIC = 0.4


def weigh(passages: Sequence[Passage], ruled: Sequence[Clue], app: str, model: TextModel) -> list[Clue]:
    """The rules' clues less those that are a business's, and the model's. `app` is the package and activity."""
    readings, app_cues = model.read(each.text for each in passages), cues_in(app)
    if "calculator_app" in app_cues:
        return [each for each in ruled if each.finding.kind != "phone"]
    chances = model.judge(describe(passages, readings, app_cues))
    private = dict(zip(passages, chances[:, 2:].sum(axis=1).tolist(), strict=True))
    cues = [cues_in(each.text) for each in passages]
    personal = "contacts_app" in app_cues or any("personal" in each for each in cues)

    business = any(each & _OF_A_BUSINESS for each in cues) or any(
        each.chances["business"] > 0.5 for each in readings.values()
    )

    def public(clue: Clue) -> bool:
        passage = clue.passage if business and not personal and clue.finding.kind in _OF_ANYONE else None
        return passage is not None and passage.role != "typed" and private[passage] < _PUBLIC

    clues = [each for each in ruled if not public(each)]
    taken = {each.passage for each in clues if each.finding.is_value}
    doubt = min(_SURE - _LIKELY, _SLIPS * max(0, math.log2(len(passages) / _FEW_TEXTS)))
    needed = _POSSIBLE if _is_conversation(cues, app_cues) else doubt + (_BESIDE_A_VALUE if taken else _LIKELY)
    # The model reads an address that the app has starred out as if it were whole.
    settled = taken | {each.passage for each in clues if each.finding.kind == "starred_email"}
    others = {each: chance for each, chance in private.items() if each not in settled and each.role != "hint"}
    # With no word beside it, a number is what its checksum says.
    worded = any(character.isalpha() for each in passages for character in each.text)
    if worded and max(others.values(), default=0) > needed:
        for passage, best in zip(passages, (2 + chances[:, 2:].argmax(axis=1)).tolist(), strict=True):
            if others.get(passage, 0) > _POSSIBLE:
                clues.append(Clue.of(passage, _KINDS[VERDICTS[best]], cast(Category, VERDICTS[best])))
    if not any(each.finding.kind.endswith("_prompt") for each in clues):
        clues += _prompt(passages[int(chances[:, 1].argmax())], chances[:, 1].max() - doubt, cues)
    # A name alone is as often an author's or a singer's. Beside private data it says whose that is.
    if any(each.finding.level == HIGH for each in clues):
        named = (each for each in passages if any(span.kind == "name" for span in readings[each.text].spans))
        clues += [Clue.of(each, "name", "identity", LOW, False) for each in named]
    return clues


def describe(passages: Sequence[Passage], readings: dict[str, Reading], app_cues: frozenset[str]) -> np.ndarray:
    """The screen network's inputs: a row for each text."""
    app = np.broadcast_to(np.array([name in app_cues for name in _APPS], np.float32), (len(passages), len(_APPS)))
    meanings = np.stack([readings[each.text].vector for each in passages])
    return np.concatenate([meanings, np.stack([form_of(each.text, each.role) for each in passages]), app], axis=1)


@lru_cache(maxsize=1 << 15)
def form_of(text: str, role: str) -> np.ndarray:
    cues, kinds = cues_in(text), {each.kind for each in find_identifiers(text)}
    levels = {each.level for each in text_matches(text)}
    signs = [
        *(role == each for each in _ROLES),
        *(name in cues for name in CUES),
        *(kind in kinds for kind in _OF_ANYONE),
        *(level in levels for level in (LOW, HIGH)),
        *(bool(each.search(text)) for each in _SIGNS),
    ]
    sizes = [min(2, math.log(len(text.encode())) / 3), sum(map(str.isdigit, text)) / len(text)]
    return 2 * np.array([*signs, *sizes], np.float32)


def _is_conversation(cues: Sequence[frozenset[str]], app_cues: frozenset[str]) -> bool:
    """In a messaging app the layout says nearly enough, and a "hi" or a "test" is a message too."""
    stamps = sum(bool(each & {"time", "receipt"}) for each in cues)
    composer = any(each & {"send", "reply"} for each in cues)
    return "messages_app" in app_cues and "settings" not in cues[0] and stamps + composer > 1 - composer


def _prompt(question: Passage, chance: float, cues: Sequence[frozenset[str]]) -> Iterator[Clue]:
    """A request that the rules' wordings miss. The screen must offer a no, and a yes too unless the model is sure."""
    answers = {cue for each in cues for cue in each}
    if "no" in answers and chance > (_LIKELY if "yes" in answers else _SURE):
        yield Clue.of(question, "permission_prompt", permission_category(question.text), is_value=False)
