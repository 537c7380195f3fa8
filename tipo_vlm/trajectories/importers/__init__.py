"""Bring other tools' recordings into the store."""

from dataclasses import dataclass, field
from pathlib import Path

from tipo_vlm.actions import Action, Finish, TypeText
from tipo_vlm.privacy import parse_context
from tipo_vlm.privacy.context import MASKED
from tipo_vlm.screen import Screen
from tipo_vlm.trajectories.episode import Episode, Step, check_task
from tipo_vlm.trajectories.exposure import estimate_verdict
from tipo_vlm.trajectories.importers import appagent, droidbot
from tipo_vlm.trajectories.importers.recording import Recording, Skipped
from tipo_vlm.trajectories.store import Store
from tipo_vlm.workspace import TipoError, check_name, digest
from tipo_vlm.workspace.errors import unknown
from tipo_vlm.workspace.progress import progress

FORMATS = {"appagent": appagent, "droidbot": droidbot}
"""Each module has `find(path)`, which lists the folders that hold a recording, and `read(folder)`."""


@dataclass
class Imported:
    episodes: int = 0
    steps: int = 0
    already_stored: int = 0
    skipped: list[Skipped] = field(default_factory=list)


def import_recordings(store: Store, format_name: str, path: Path, collection: str | None = None) -> Imported:
    """Import every recording at or under `path`. An episode is known by its content, so none is added twice."""
    if format_name not in FORMATS:
        raise unknown("format", format_name, FORMATS)
    collection = check_name(collection or format_name, "collection")
    if not path.is_dir():
        raise TipoError(f"{path} is not a folder; give the folder that holds the recordings")
    importer = FORMATS[format_name]
    folders = importer.find(path)
    if not folders:
        raise TipoError(f"there is no {format_name} recording under {path}; expected {importer.LAYOUT}")
    result = Imported()
    with progress("import", len(folders), "episode") as bar:
        for folder in folders:
            try:
                recording = importer.read(folder)
                result.skipped += recording.skipped
                episode = _episode(recording, store.owner, collection, format_name)
            except TipoError as error:
                result.skipped.append(Skipped(str(folder), str(error)))
            else:
                added = store.add(episode)
                result.episodes += added
                result.steps += len(episode.steps) * added
                result.already_stored += not added
            bar.update()
    return result


def _episode(recording: Recording, owner: str, collection: str, source: str) -> Episode:
    if not recording.steps:
        raise TipoError("it has no usable step")
    task = check_task(recording.task)
    steps = tuple(
        Step(screen=screen, context=parse_context(screen), action=_without_password(screen, action))
        for screen, action in recording.steps
    )
    content = [
        part
        for step in steps
        for part in (
            step.action.model_dump_json(),
            step.screen.screenshot.data if step.screen.screenshot else step.screen.xml,
        )
    ]
    return Episode(
        id=digest(task, *content),
        owner=owner,
        collection=collection,
        source=source,
        task=task,
        steps=steps,
        outcome="finished" if isinstance(steps[-1].action, Finish) else "unfinished",
        verdict=estimate_verdict(task, steps),
    )


def _without_password(screen: Screen, action: Action) -> Action:
    """Text that may have gone into a password field is not stored, so that no model can learn it."""
    fields = [element for element in screen.elements if element.role == "field"]
    candidates = [element for element in fields if "focused" in element.states] or fields
    secret = isinstance(action, TypeText) and any("password" in element.states for element in candidates)
    return TypeText(text=MASKED) if secret else action
