"""Routes for the one recording that is under way."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response
from pydantic import NonNegativeInt

from tipo_vlm.actions import Action
from tipo_vlm.device import DeviceError
from tipo_vlm.device.server import Server
from tipo_vlm.sim import templates_in
from tipo_vlm.web.frames import Json, elements, frame, screenshot, shown
from tipo_vlm.workflows.browsing import RESULTS
from tipo_vlm.workflows.recording import Recording
from tipo_vlm.workflows.run import SIM
from tipo_vlm.workspace import Frozen, Workspace


class _Start(Frozen):
    owner: str
    task: str
    device: str = SIM
    watch: bool = False
    seed: NonNegativeInt | None = None


class _Move(Frozen):
    sight: int
    """Which screen it is meant for."""
    action: Action | None = None
    """The agent's proposal, if unset."""


class Recorder:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._recording: Recording | None = None
        self._sight = 0
        self._lock = threading.Lock()

    def routes(self) -> APIRouter:
        router = APIRouter(prefix="/recording")
        router.get("")(self.state)
        router.post("")(self.start)
        router.delete("")(self.end)
        router.post("/look")(self.look)
        router.post("/steps")(self.move)
        router.get("/screens/{sight}")(self.screen)
        router.get("/templates")(lambda: templates_in("train"))
        router.get("/phones")(lambda: Server().states())
        return router

    def state(self) -> Json | None:
        with self._lock:
            return self._state(self._recording) if self._recording else None

    def start(self, wanted: _Start) -> Json:
        with self._lock:
            if self._recording and self._recording.run.outcome is None:
                raise HTTPException(409, "another recording is under way; reload the page to see it")
            self._recording = Recording(self._workspace, **wanted.model_dump())
            return self._looked(self._recording)

    def look(self) -> Json:
        with self._under_way() as recording:
            return self._looked(recording)

    def move(self, move: _Move) -> Json:
        with self._under_way() as recording:
            self._check(move.sight)
            try:
                recording.approve() if move.action is None else recording.act(move.action)
            except DeviceError as error:
                return self._looked(recording, str(error))
            return self._looked(recording)

    def screen(self, sight: int) -> Response:
        seen = self._recording and self._recording.situation
        return screenshot(self._workspace, [seen.screen] if seen else [], sight - self._sight)

    def end(self, sight: int, keep: bool = True) -> None:
        with self._lock:
            self._check(sight)
            if self._recording:
                self._recording.stop(keep)
            self._recording = None

    def close(self) -> None:
        self.end(self._sight)

    def _check(self, sight: int) -> None:
        if sight != self._sight:
            raise HTTPException(409, "the recording has moved on in another tab, so nothing was done; reload the page")

    @contextmanager
    def _under_way(self) -> Iterator[Recording]:
        with self._lock:
            if self._recording is None or self._recording.run.outcome:
                raise HTTPException(409, "no recording is under way; reload the page")
            yield self._recording

    def _looked(self, recording: Recording, problem: str = "") -> Json:
        self._sight += 1
        try:
            if recording.run.outcome is None:
                recording.look()
        except DeviceError as error:
            problem = str(error)
        return self._state(recording) | {"problem": recording.run.secrets.conceal(problem)}

    def _state(self, recording: Recording) -> Json:
        run, seen, proposal, episode = recording.run, recording.situation, recording.proposal, recording.episode
        risk = seen and proposal and run.risk(seen, proposal)
        return {
            "owner": recording.store.owner,
            "task": run.task,
            "watching": recording.watching,
            "steps": [{**shown(step.action), "corrected": bool(step.refusal)} for step in run.steps],
            "sight": self._sight,
            "frame": seen and frame(seen.screen, f"api/recording/screens/{self._sight}", seen.context, proposal),
            "controls": seen and elements(seen.screen),
            "typing": bool(seen and seen.screen.typing_field),
            "password": bool(seen and seen.screen.wants_password),
            "risk": risk and risk.what,
            "stored": episode and {"id": episode.id, "result": RESULTS[episode.verdict.success]},
        }
