"""A person's answers to questions. Each is a folder of its own, so that no two writers meet."""

import os
import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from tipo_vlm.preferences.belief import Topic
from tipo_vlm.preferences.questions import Question
from tipo_vlm.users import User
from tipo_vlm.workspace import Record, TipoError, digest
from tipo_vlm.workspace.files import sync_folder

Answer = Literal["a", "b", "tie", "both_bad", "skip"]
STRONGEST = 3
Strength = Annotated[int, Field(ge=1, le=STRONGEST)]

_LABEL, _QUESTION, _SCREENS = "label.json", "question.json", "screens"


class Label(Record):
    id: str
    """Later labels sort after earlier ones."""
    key: str
    """The question's."""
    answer: Answer
    strength: Strength
    onboarding: bool
    """Whether it was given to fit a profile, which the person then had the last word on."""
    topic: Topic | None
    private: bool | None
    """Whether the private side was preferred, where there is a topic and one side was."""
    episodes: tuple[str, ...]


@dataclass(frozen=True)
class Labels:
    user: User

    @property
    def folder(self) -> Path:
        return self.user.home / "labels"

    def add(self, question: Question, answer: Answer, strength: int = 2, onboarding: bool = False) -> Label:
        """It is on the disk, with the question and its screens, when this returns."""
        sided = question.topic is not None and answer in ("a", "b")
        label = Label(
            id=f"{time.time_ns():020}-{secrets.token_hex(4)}",
            key=question.key,
            answer=answer,
            strength=strength,
            onboarding=onboarding,
            topic=question.topic,
            private=(answer == "ab"[question.private]) if sided else None,
            episodes=tuple(dict.fromkeys(side.episode for side in question.sides)),
        )
        draft = self.folder / f".{label.id}.draft"
        try:
            question.save(draft / _QUESTION, draft / _SCREENS)
            label.save(draft / _LABEL)
            draft.rename(self.folder / label.id)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        sync_folder(self.folder)
        return label

    def all(self) -> list[Label]:
        """The earliest first."""
        labels = []
        for name in self._names():
            try:
                labels.append(_load(self.folder, name))
            except TipoError:
                if (self.folder / name).exists():  # Or else it has just been undone.
                    raise
        return labels

    def standing(self) -> list[Label]:
        """The last answer to each question, the latest first. A skip is no answer."""
        return list({each.key: each for each in self.all() if each.answer != "skip"}.values())[::-1]

    def question(self, label: Label) -> Question:
        return Question.load(self.folder / label.id / _QUESTION, self.folder / label.id / _SCREENS)

    def remove(self, label: Label) -> None:
        leaving = self.folder / f".{label.id}.old"
        with suppress(FileNotFoundError):
            (self.folder / label.id).rename(leaving)
            shutil.rmtree(leaving)

    def remove_about(self, episode_id: str) -> int:
        """Also clears what a killed writer left, which may show that episode's screens."""
        about = [each for each in self.all() if episode_id in each.episodes]
        for label in about:
            self.remove(label)
        for leftover in self.folder.glob(".*/"):
            shutil.rmtree(leftover, ignore_errors=True)
        return len(about)

    def fingerprint(self) -> str:
        """Changes whenever the labels do. Empty if there are none."""
        return digest(*names) if (names := self._names()) else ""

    def _names(self) -> list[str]:
        entries = os.scandir(self.folder) if self.folder.is_dir() else ()
        return sorted(each.name for each in entries if each.is_dir() and not each.name.startswith("."))


@lru_cache(maxsize=1 << 16)
def _load(folder: Path, name: str) -> Label:
    """A label never changes."""
    return Label.load(folder / name / _LABEL).model_copy(update={"id": name})
