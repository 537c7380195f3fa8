"""What the simulator says, by language, and which of it each split may use."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from string import Formatter
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from tipo_vlm.trajectories import Language, Split
from tipo_vlm.workspace import Frozen, TipoError, packaged_yaml


def _sayable(text: str) -> str:
    if any(name is not None and not name.isidentifier() for _, name, _, _ in Formatter().parse(text)):
        raise ValueError("braces hold the name of a value; double them to show them")
    return text


type Choices = dict[str, Annotated[list[str], Field(min_length=1)]]
type Sayings = dict[str, Annotated[list[Annotated[str, AfterValidator(_sayable)]], Field(min_length=1)]]

# Which part of each list of paraphrases a split draws from. The other splits use the plain wording.
_POOLS: dict[Split, slice] = {
    "validation-wording": slice(0, 1),
    "test-wording": slice(1, 3),
    "train-wording": slice(3, None),
}
_ADDED: dict[Language, list[Wording]] = defaultdict(list)


class Wording(Frozen):
    """Some apps' texts in one language. A seed picks from each list."""

    tasks: Sayings = Field(default={})
    """By template."""
    words: Sayings = Field(default={})
    values: Choices = Field(default={})
    """Patterns, by the name that a task or a word has for them in braces."""
    names: dict[str, str] = Field(default={})
    """Of the apps, where they differ in this language."""


@dataclass(frozen=True)
class Phrasebook:
    phone: Mapping[str, Any]
    """The locale, forms and lists that every phone's content is made of."""
    tasks: Mapping[str, list[str]]
    words: Mapping[str, list[str]]
    values: Mapping[str, list[str]]
    names: Mapping[str, str]


@cache
def phrasebook(language: Language = "en", split: Split = "train") -> Phrasebook:
    """A split of new wording has only the tasks that were reworded."""
    phone = _file(language, "phone")
    parts = [phone, _file(language, "apps"), *(each.model_dump() for each in _ADDED[language])]
    tasks, words, values, names = (
        {key: value for part in parts for key, value in part.get(section, {}).items()}
        for section in Wording.model_fields
    )
    if split in _POOLS:
        tasks, reworded = (
            {key: each[_POOLS[split]] for key, each in _file(language, "paraphrases")[section].items()}
            for section in ("tasks", "words")
        )
        words |= reworded
    return Phrasebook(phone, tasks, words, values, names)


def check_new(language: Language, wording: Wording) -> None:
    book = phrasebook(language)
    for section in ("tasks", "words", "values"):
        if taken := getattr(book, section).keys() & getattr(wording, section).keys():
            raise TipoError(f"the simulator has {min(taken)!r} among its {language} {section} already; rename yours")


def add_wording(language: Language, wording: Wording) -> None:
    _ADDED[language].append(wording)
    phrasebook.cache_clear()


def _file(language: Language, name: str) -> Any:
    return packaged_yaml(__package__, f"{language}/{name}.yaml")
