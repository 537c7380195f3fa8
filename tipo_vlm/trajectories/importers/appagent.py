"""AppAgent's demonstrations and task runs."""

import re
from collections.abc import Iterator
from math import dist
from pathlib import Path
from typing import cast

from tipo_vlm.actions import Action, Direction, Finish, KeyName, LongPress, PressKey, Swipe, Tap, TypeText
from tipo_vlm.screen import Bounds, Screen
from tipo_vlm.screen.tree import walk
from tipo_vlm.trajectories.importers.recording import Found, Recording, find_image, in_folders, touch_view
from tipo_vlm.trajectories.importers.source import Source
from tipo_vlm.workspace import TipoError, read_text
from tipo_vlm.workspace.records import parse_json

LAYOUT = "folders with a record.txt and a task_desc.txt, or with a log_*.txt beside numbered screens"

_MIN_DISTANCE = 30
_TASK = re.compile(r"The task you need to complete is to (.*?)\.\s+Your (?:all )?past actions", re.S)
_ACTION_LINE = re.compile(r"^\W*(?:Action|Function)\W*:[\s*`]*(.+?)[\s*`]*$", re.M)
_TOUCH = re.compile(r"(tap|long_press)\(\s*(\d{1,6})\s*\)")
_SWIPE = re.compile(r"swipe\(\s*(\d{1,6})\s*(?::sep:|,)\s*[\"']?(up|down|left|right)\b.*\)")
_TEXT = re.compile(r"text\((?:\d+:sep:)?\s*([\"'])(.*)\1\s*\)")
_KEY = re.compile(r"(enter|home|back)(?:\(\))?")


def find(source: Source) -> Found:
    folders = {path.parent for pattern in ("record.txt", "log_*.txt") for path in source.path.rglob(pattern)}
    return in_folders(source, folders, read)


def read(folder: Path) -> Recording:
    return _read_demonstration(folder) if (folder / "record.txt").exists() else _read_run(folder)


def _read_demonstration(folder: Path) -> Recording:
    task = read_text(folder / "task_desc.txt")
    if not task.strip():
        raise TipoError("its task_desc.txt is empty")
    recording = Recording(task)
    lines = [line for line in re.split(r"[\r\n]+", read_text(folder / "record.txt")) if line.strip()]
    screens = _numbered(folder / "xml", folder / "raw_screenshots")
    for number, line in enumerate(lines, 1):
        with recording.step(f"{folder}, step {number}"):
            screen = _screen(screens, number)
            recording.add(screen, _action(line.rsplit(":::", 1)[0].strip(), screen))
    return recording


def _read_run(folder: Path) -> Recording:
    lines = [(log, line) for log in sorted(folder.glob("log_*.txt")) for line in _lines(log)]
    recording, screens = Recording(""), _numbered(folder, folder)
    for position, (log, line) in enumerate(lines, 1):
        with recording.step(f"{folder}, step {position}"):
            entry = parse_json(line, f"a line of {log.name}")
            if not recording.task and (task := _TASK.search(str(entry.get("prompt")))):
                recording.task = task[1]
            calls = _ACTION_LINE.findall(str(entry.get("response")))
            if not calls or not isinstance(entry.get("step"), int):
                raise TipoError("its log line has no step number or no `Action:`")
            screen = _screen(screens, entry["step"])
            recording.add(screen, _action(calls[-1], screen))
    if not recording.task:
        raise TipoError("no prompt in its log states the task")
    return recording


def _lines(log: Path) -> Iterator[str]:
    return filter(str.strip, re.split(r"[\r\n]+", read_text(log, max_megabytes=64)))


def _numbered(trees: Path, images: Path) -> dict[int, tuple[Path | None, Path | None]]:
    """Each step's tree and screenshot. Files go by their closing number, since people rename the folder."""
    found = {}
    for path in sorted({*trees.glob("[!.]*"), *images.glob("[!.]*")}):
        if path.suffix != ".txt" and (number := re.search(r"_(\d{1,6})$", path.stem)):
            tree = trees / f"{path.stem}.xml"
            found[int(number[1])] = (tree if tree.is_file() else None, find_image(images, path.stem))
    return found


def _screen(screens: dict[int, tuple[Path | None, Path | None]], number: int) -> Screen:
    if not any(screens.get(number, ())):
        raise TipoError("it has neither a view tree nor a screenshot")
    return Screen.from_files(*screens[number])


def _action(call: str, screen: Screen) -> Action:
    if call in ("stop", "FINISH"):
        return Finish()
    if match := _TOUCH.fullmatch(call):
        bounds = _labelled_view(screen, int(match[2]))
        return touch_view(Tap, screen, bounds) if match[1] == "tap" else touch_view(LongPress, screen, bounds)
    if match := _SWIPE.fullmatch(call):
        x, y = _labelled_view(screen, int(match[1])).centre
        return Swipe(direction=cast(Direction, match[2]), x=x, y=y)
    if match := _TEXT.fullmatch(call):
        return TypeText(text=match[2])
    if match := _KEY.fullmatch(call):
        return PressKey(key=cast(KeyName, match[1]))
    raise TipoError(f"{call[:60]!r} is not an AppAgent action that tipo knows")


def _labelled_view(screen: Screen, label: int) -> Bounds:
    """AppAgent numbers the clickable views from 1, then the focusable ones that are not near one of those."""
    clickable, focusable = _thinned(screen, "clickable"), _thinned(screen, "focusable")
    views = clickable + [bounds for bounds in focusable if _apart(bounds, clickable)]
    if not 1 <= label <= len(views):
        raise TipoError(
            f"it acts on view {label}, and its tree has views 1 to {len(views)}" if views else "it has no tree"
        )
    return views[label - 1]


def _thinned(screen: Screen, flag: str) -> list[Bounds]:
    kept: list[Bounds] = []
    for node in walk(screen.windows):
        if flag in node.flags and _apart(node.bounds, kept):
            kept.append(node.bounds)
    return kept


def _apart(bounds: Bounds, others: list[Bounds]) -> bool:
    centre = bounds.centre
    return all(dist(centre, other.centre) > _MIN_DISTANCE for other in others)
