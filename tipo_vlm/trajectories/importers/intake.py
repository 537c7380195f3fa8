"""From one recording to one stored episode."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tipo_vlm.actions import Action, TypeText
from tipo_vlm.privacy import parse_context
from tipo_vlm.privacy.findings import MASKED
from tipo_vlm.privacy.ocr import Ocr
from tipo_vlm.privacy.watchlist import Watchlist
from tipo_vlm.screen import Screen
from tipo_vlm.trajectories.episode import Episode, Outcome, Step, check_task
from tipo_vlm.trajectories.exposure import estimate_verdict
from tipo_vlm.trajectories.importers.recording import Job, RecordedStep, Recording, Skipped
from tipo_vlm.trajectories.origins import Origin
from tipo_vlm.trajectories.store import Store
from tipo_vlm.workspace import TipoError, digest, lock

_ENDINGS: dict[str, Outcome] = {"finish": "finished", "summarize": "finished", "give_up": "gave_up", "ask": "asked"}


@dataclass
class Imported:
    episodes: int = 0
    steps: int = 0
    already_stored: int = 0
    skipped: list[Skipped] = field(default_factory=list)

    def include(self, other: Imported) -> None:
        self.episodes += other.episodes
        self.steps += other.steps
        self.already_stored += other.already_stored
        self.skipped += other.skipped


@dataclass(frozen=True)
class Intake:
    """Where recordings go. Each worker gets a copy."""

    store: Store
    collection: str
    source: str
    origin: Origin
    watchlist: Watchlist
    ocr: bool

    def take(self, job: Job) -> Imported:
        result = Imported()
        try:
            recording = job.read()
            result.skipped += recording.skipped
            recording = _cleaned(recording)
            episode_id = digest(*_content(recording))
            # Another process may have a copy of this recording. Ids share a few thousand lock files.
            with lock(self.store.workspace.home(self.store.owner) / "cache" / "import" / episode_id[:3]):
                if episode_id in self.store:
                    self.store.check_not_public(episode_id, self.origin)
                    result.already_stored = 1
                elif self.store.add(self._episode(episode_id, recording), self.origin):
                    result.episodes, result.steps = 1, len(recording.steps)
        except TipoError as error:
            result.skipped.append(Skipped(job.name, str(error)))
        return result

    def _episode(self, episode_id: str, recording: Recording) -> Episode:
        ocr = Ocr.of(self.store.workspace.home(self.store.owner)) if self.ocr else None
        steps = tuple(
            Step(
                screen=screen,
                context=parse_context(screen, self.watchlist, ocr),
                action=action,
                refusal=refusal,
                reward=float(bool(recording.success) and number == len(recording.steps)),
            )
            for number, (screen, action, refusal) in enumerate(recording.steps, 1)
        )
        outcome = _ENDINGS.get(steps[-1].action.type, "finished" if recording.success else "unfinished")
        success = False if recording.success is None and outcome == "gave_up" else recording.success
        return Episode(
            id=episode_id,
            owner=self.store.owner,
            collection=self.collection,
            source=self.source,
            task=recording.task,
            steps=steps,
            outcome=outcome,
            verdict=estimate_verdict(recording.task, steps).model_copy(update={"success": success}),
        )


def _cleaned(recording: Recording) -> Recording:
    if not recording.steps:
        cause = f"it is left out, because of a step: {recording.skipped[0].reason}" if recording.skipped else None
        raise TipoError(cause or "it has no step")
    steps = [
        RecordedStep(
            screen,
            _without_password(screen, action),
            refusal and refusal.model_copy(update={"action": _without_password(screen, refusal.action)}),
        )
        for screen, action, refusal in recording.steps
    ]
    return Recording(check_task(recording.task), recording.success, steps)


def _content(recording: Recording) -> Iterator[str | bytes]:
    """What an id is made of. Stored episodes are known by it, so a part may be added only where none had it."""
    yield recording.task
    for screen, action, refusal in recording.steps:
        yield action.model_dump_json()
        yield screen.screenshot.data if screen.screenshot else screen.xml
        if refusal:
            yield refusal.model_dump_json()
    if recording.success is not None:
        yield f"success: {recording.success}"


def _without_password(screen: Screen, action: Action) -> Action:
    """Text that may have gone into a password field is not stored, so that no model can learn it."""
    fields = [element for element in screen.elements if element.role == "field"]
    candidates = [element for element in fields if "focused" in element.states] or fields
    secret = isinstance(action, TypeText) and any("password" in element.states for element in candidates)
    return TypeText(text=MASKED) if secret else action
