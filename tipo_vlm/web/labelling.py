"""Routes for questions and labels."""

import secrets
import threading
import time
from dataclasses import dataclass
from functools import cache

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response

from tipo_vlm.models.compact import recall
from tipo_vlm.preferences.labels import Answer, Strength
from tipo_vlm.preferences.pairs import from_top_up
from tipo_vlm.preferences.questions import Question, Segment
from tipo_vlm.users import get_user
from tipo_vlm.web.frames import Json, frame, screenshot
from tipo_vlm.workflows.browsing import Library
from tipo_vlm.workflows.interview import ONBOARDING_QUESTIONS, Interview, warm_up
from tipo_vlm.workspace import Frozen

_OPEN_QUESTIONS = 256
# For this long, a question that one tab shows is put to no other.
_RESERVED_SECONDS = 600


class _Reply(Frozen):
    ticket: str
    answer: Answer
    strength: Strength = 2
    onboarding: bool = False


class _Undo(Frozen):
    label: str | None = None


@dataclass(frozen=True)
class _Asked:
    user: str
    question: Question
    when: float


def routes(library: Library) -> APIRouter:
    router, asked, lock = APIRouter(), dict[str, _Asked](), threading.Lock()

    @cache
    def interview(name: str) -> Interview:
        return Interview(get_user(library.workspace, name), library.index(name))

    def put(name: str, question: Question) -> Json:
        asked[ticket := secrets.token_hex(8)] = _Asked(name, question, time.monotonic())
        for old in list(asked)[:-_OPEN_QUESTIONS]:
            asked.pop(old, None)
        answers = [each for each in interview(name).labels.all() if each.answer != "skip"]
        return {
            "ticket": ticket,
            "task": question.task,
            "history": list(map(recall, question.history)),
            "simulated": from_top_up(question.episode),
            "sides": [_side(side, f"api/questions/{ticket}/{number}") for number, side in enumerate(question.sides)],
            "answered": len(answers),
            "onboarding_questions": ONBOARDING_QUESTIONS,
        }

    def open_question(ticket: str) -> _Asked:
        if found := asked.get(ticket):
            return found
        raise HTTPException(404, "this question is no longer open; reload the page for another")

    @router.post("/users/{name}/questions")
    def ask(name: str) -> Json:
        with lock:
            since = time.monotonic() - _RESERVED_SECONDS
            busy = frozenset(
                each.question.key for each in list(asked.values()) if each.user == name and each.when > since
            )
            return put(name, interview(name).next_question(busy))

    @router.get("/questions/{ticket}/{side}/{number}")
    def screen(ticket: str, side: bool, number: int) -> Response:
        return screenshot(library.workspace, open_question(ticket).question.sides[side].screens, number)

    @router.post("/labels")
    def label(reply: _Reply) -> Json:
        with lock:
            found = open_question(reply.ticket)
            kept = interview(found.user).answer(found.question, reply.answer, reply.strength, reply.onboarding)
            del asked[reply.ticket]
        return {"label": kept.id}

    @router.post("/users/{name}/undo")
    def undo(name: str, undone: _Undo) -> Json:
        with lock:
            return put(name, interview(name).undo(undone.label))

    warm_up()
    for owner in library.owners()[:-1]:
        interview(owner).prepare()
    return router


def _side(side: Segment, address: str) -> Json:
    frames = [frame(step.screen, f"{address}/{n}", step.context, step.action) for n, step in enumerate(side.steps)]
    return {
        **side.model_dump(mode="json", include={"length", "exposures", "forgone", "success"}),
        "frames": frames + ([frame(side.result, f"{address}/{len(frames)}")] if side.result else []),
    }
