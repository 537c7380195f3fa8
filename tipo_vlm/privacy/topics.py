"""What the text model finds, weighed against the rest of the screen.

One text that looks private among dozens is most often a slip of the model. Several that agree, or one under a label
or in an app of that kind, show what the screen is about, and then the texts around them need less to count.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tipo_vlm.privacy.categories import Category
from tipo_vlm.privacy.findings import HIGH, LOW
from tipo_vlm.privacy.passages import Clue, Passage
from tipo_vlm.privacy.prompts import permission_category
from tipo_vlm.privacy.rules import cues_in
from tipo_vlm.privacy.text_model import Reading, TextModel

_KINDS: dict[Category, str] = {
    "health": "health_record",
    "financial": "money",
    "location": "whereabouts",
    "identity": "personal_detail",
    "credentials": "credential",
}
_OF_ANYONE = ("phone", "email", "address")
"""Kinds that a shop has too."""
_MEASURED = ("health", "financial")
_WRITTEN_OF = ("message", *_MEASURED)
_FAINT, _POSSIBLE, _LIKELY, _PROBABLE, _SURE, _CERTAIN = 0.15, 0.25, 0.5, 0.75, 0.9, 0.95
# One sure text is evidence enough on a small screen. A label, a heading or an app of its kind each add some.
_ENOUGH, _SUPPORT = 0.9, 0.6
_HEADING = 3
_AROUND_MESSAGES = {"time", "send", "reply"}
_LABEL_CHARACTERS = 48
_FEW_TEXTS = 12
# The evidence that the model's slips add up to, for each text beyond the few.
_SLIPS = 0.06
_DIGIT, _WORD = re.compile(r"\d"), re.compile(r"[A-Za-z][a-z]{2,} ")


@dataclass(eq=False)
class _Text:
    passage: Passage
    reading: Reading
    cues: frozenset[str]
    label: "_Text | None" = None
    """The text that says what this one is."""
    chances: dict[str, float] = field(default_factory=dict)
    """Read alone or after its label, whichever is the more private."""

    @property
    def content(self) -> bool:
        return self.passage.role not in ("hint", "password") and (self.passage.role != "button" or self.numeric)

    @property
    def numeric(self) -> bool:
        return bool(_DIGIT.search(self.passage.text)) and "time" not in self.cues

    @property
    def wordy(self) -> bool:
        return len(self.passage.text.encode()) > 24

    def holds_figure(self, category: Category) -> bool:
        """On a page of readings or amounts, any figure is one. Elsewhere it takes the length of a code."""
        digits = len(_DIGIT.findall(self.passage.text))
        return self.numeric and (category in _MEASURED or digits >= max(6, len(self.passage.text) / 2))

    def under_label(self, category: Category) -> bool:
        return self.label is not None and self.label.names(category) > _LIKELY > self.names(category)

    def names(self, category: str) -> float:
        return self.reading.chances[f"field_{category}"]


def weigh(passages: Sequence[Passage], ruled: Sequence[Clue], app: str, model: TextModel) -> list[Clue]:
    """The rules' clues less those that are a business's, and the model's. `app` is the package and activity."""
    texts, app_cues = _read(passages, model), cues_in(app)
    public = _of_a_business(texts, app_cues)
    clues = [each for each in ruled if not (each.passage in public and each.finding.kind in _OF_ANYONE)]
    taken = {each.passage for each in clues if each.finding.is_value}
    texts = [each for each in texts if each.passage not in public]
    guessed = [*_conversation(texts, app_cues)] if texts else []
    for category in _KINDS if texts else ():
        known = any(each.finding.is_value and each.finding.category == category for each in clues)
        guessed += _about(category, texts, known or f"{category}_app" in app_cues | texts[0].cues)
    typed = (each for each in texts if each.passage.role == "typed" and each.label)
    logins = (each for each in typed if each.holds_figure("identity") or (each.label and "login" in each.label.cues))
    clues += [each for each in guessed if each.passage not in taken]
    taken |= {each.passage for each in guessed}
    clues += [Clue.of(each.passage, "account_id", "identity") for each in logins if each.passage not in taken]
    if not any(each.finding.kind.endswith("_prompt") for each in clues):
        clues += _prompts(texts)
    # A name alone is as often an author's or a singer's. Beside private data it says whose that is.
    if any(each.finding.level == HIGH for each in clues):
        named = (each for each in texts if any(span.kind == "name" for span in each.reading.spans))
        clues += [Clue.of(each.passage, "name", "identity", LOW, False) for each in named]
    return clues


def _read(passages: Sequence[Passage], model: TextModel) -> list[_Text]:
    readings = model.read(each.text for each in passages)
    texts = [_Text(each, readings[each.text], cues_in(each.text)) for each in passages]
    joined = {}
    for index, text in enumerate(texts):
        before = texts[index - 1] if index else None
        if before and text.content and _labels(before, text):
            text.label, joined[index] = before, f"{before.passage.text.rstrip(': ')}: {text.passage.text}"
        text.chances = text.reading.chances
    together = model.read(joined.values())
    for index, both in joined.items():
        alone = texts[index].chances
        texts[index].chances = {name: max(alone[name], chance) for name, chance in together[both].chances.items()}
    return texts


def _labels(before: _Text, text: _Text) -> bool:
    above, below = before.passage.bounds, text.passage.bounds
    near = -(above.bottom - above.top) <= below.top - above.top <= 3 * (above.bottom - above.top)
    if not near or len(before.passage.text) > _LABEL_CHARACTERS or before.passage.role == "button":
        return False
    names_data = max(map(before.names, _KINDS)) > _LIKELY
    figure = text.numeric and len(text.passage.text) < _LABEL_CHARACTERS and not _WORD.match(text.passage.text)
    return text.passage.role == "typed" or names_data or (figure and not before.passage.text[0].isdigit())


def _of_a_business(texts: Sequence[_Text], app_cues: frozenset[str]) -> set[Passage]:
    """The texts that are a shop's or an office's own: by their wording, their label, or the page that they are on."""
    said = [each for each in texts if each.chances["business"] > _LIKELY or "place" in each.cues]
    personal = "contacts_app" in app_cues or any("personal" in each.cues for each in texts)
    whole_page = len(said) >= 2 and any("place" in each.cues for each in said) and not personal

    def public(text: _Text) -> bool:
        bare = text.label and not re.search(r"[^\W\d]{2}", text.passage.text) and not text.label.numeric
        own = (text.cues | (text.label.cues if text.label and bare else set())) & {"place", "impersonal"}
        return "personal" not in text.cues and (
            bool(own) or (text.reading.chances["business"] > _SURE and not personal)
        )

    if "calculator_app" in app_cues:
        return {each.passage for each in texts}
    return {each.passage for each in texts if each.passage.role != "typed" and (whole_page or public(each))}


def _about(category: Category, texts: Sequence[_Text], expected: bool) -> Iterator[Clue]:
    content = [each for each in texts if each.content and "for_everyone" not in each.cues]
    figures = [each for each in content if each.holds_figure(category)]
    evidence = sum(each.chances[category] ** 1.5 for each in content if each.chances[category] > _POSSIBLE)
    best = max((each.chances[category] for each in content), default=0)
    labelled = max(each.names(category) for each in texts)
    heading = any(each.names(category) > _SURE for each in texts[:_HEADING])
    headed = bool(figures) and (heading or (expected and category == "credentials"))
    if not (headed or best > (_POSSIBLE if labelled > _LIKELY else _LIKELY)):
        return
    evidence += _SUPPORT * (labelled + expected + headed)
    advertised = category in _MEASURED and any("for_everyone" in each.cues for each in texts)
    if evidence < _ENOUGH + _SLIPS * (1 + advertised) * max(0, len(content) - _FEW_TEXTS) + 1.5 * advertised:
        sure = (each for each in content if each.chances[category] > _CERTAIN and not advertised)
        yield from (Clue.of(each.passage, _KINDS[category], category) for each in sure if each.under_label(category))
        return
    for text in content:
        notes = category in ("health", "credentials") and text.wordy and labelled > _LIKELY
        if text.chances[category] > _FAINT or text.under_label(category) or notes or text in figures:
            yield Clue.of(text.passage, _KINDS[category], category)


def _conversation(texts: Sequence[_Text], app_cues: frozenset[str]) -> Iterator[Clue]:
    said = [
        each for each in texts if each.content and not each.cues & _AROUND_MESSAGES and each.names("messages") < _LIKELY
    ]
    chances = [each.reading.chances["message"] for each in said]
    cues = {cue for each in texts for cue in each.cues}
    fields = [each for each in texts if each.passage.role in ("hint", "typed") and "search" not in each.cues]
    # People write of their health and their money too, and the model then names that in place of a message.
    personal = max((sum(each.reading.chances[name] for name in _WRITTEN_OF) for each in said if each.wordy), default=0)
    signs = [
        any(each.names("messages") > _LIKELY or "send" in cues for each in fields) or "reply" in cues,
        "messages_app" in app_cues,
        any(each.names("messages") > _PROBABLE for each in texts[:_HEADING]),
        "time" in cues or "receipt" in cues,
    ]
    words = max(personal, *chances, 0) > _PROBABLE or (max(chances, default=0) > _POSSIBLE and signs[0])
    many = sum(chance for chance in chances if chance > _PROBABLE) > 1 + len(chances) / 8
    discussion = "settings" in texts[0].cues or ("discussion" in cues and "messages_app" not in app_cues)
    stamps = sum(bool(each.cues & {"time", "receipt"}) for each in texts)
    # In a messaging app the layout says enough, and a "hi" or a "test" is a message too.
    laid_out = signs[1] and (stamps > 1 or (signs[0] and stamps > 0))
    needed = 2 if laid_out or (words and (many or any(signs[:3]))) else 3
    if sum(signs) + words + many - 2 * discussion < needed:
        return
    for text, chance in zip(said, chances, strict=True):
        reading = text.reading.chances
        own_words = reading["plain"] < _SURE or text.wordy or text.passage.role == "typed"
        if chance > _FAINT or (own_words and reading["name"] < _LIKELY):
            yield Clue.of(text.passage, "message", "messages")


def _prompts(texts: Sequence[_Text]) -> Iterator[Clue]:
    """A request that the rules' wordings miss: the model must see a question, and the screen offer a yes and a no."""
    asked = max(texts, key=lambda each: each.reading.chances["consent"], default=None)
    answers = {cue for each in texts for cue in each.cues}
    if asked and asked.reading.chances["consent"] > _POSSIBLE and {"yes", "no"} <= answers:
        yield Clue.of(asked.passage, "permission_prompt", permission_category(asked.passage.text), is_value=False)
