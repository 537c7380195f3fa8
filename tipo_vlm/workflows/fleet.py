"""Collect a file of tasks on several phones at once, with one user's agent."""

import queue
import threading
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from tipo_vlm.actions import Action, PressKey
from tipo_vlm.agent.guarded import Person, Question, Rules
from tipo_vlm.device import DeviceError, Unable
from tipo_vlm.device.link import in_background
from tipo_vlm.device.phone import AdbPhone
from tipo_vlm.privacy.secrets import Secrets
from tipo_vlm.trajectories import Episode
from tipo_vlm.workflows.run import Agent, required_task
from tipo_vlm.workspace import TipoError, digest, read_text


@dataclass
class FleetReport:
    path: Path
    episodes: int = 0
    steps: int = 0
    already_stored: int = 0
    left: int = 0
    """Tasks that a rerun will try."""
    outcomes: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)


def read_tasks(path: Path) -> list[str]:
    """One task on each line. Blank lines, and those that open with `#`, are left out."""
    text = read_text(path, max_megabytes=4)
    if "\0" in text:
        raise TipoError(f"{path} is not UTF-8 text; save it as UTF-8")
    tasks = []
    for number, line in enumerate(text.splitlines(), 1):
        if (line := line.strip()) and not line.startswith("#"):
            try:
                tasks.append(required_task(line))
            except TipoError as error:
                raise TipoError(f"{path}, line {number}: {error}") from None
    if not tasks:
        raise TipoError(f"{path} holds no task; write one on each line")
    return tasks


def collect_on_phones(
    agent: Agent,
    tasks: Sequence[str],
    serials: Sequence[str],
    collection: str = "phone",
    rules: Rules | None = None,
    person: Person | None = None,
    secrets: Mapping[str, str] | None = None,
    on_episode: Callable[[str, Episode], None] = lambda serial, episode: None,
) -> FleetReport:
    """Each task runs once, from the home screen of the next free phone. A rerun does only what is left."""
    store, rules = agent.store, rules or Rules()
    if store is None:
        raise TipoError("collected episodes need an owner; give the agent a user")
    store.admit(collection)
    report = FleetReport(store.folder(collection))
    named, seen, pending = Secrets(secrets), Counter[str](), deque[tuple[str, str]]()
    for task in map(required_task, map(named.conceal, tasks)):
        seen[task] += 1
        if (episode_id := digest(collection, task, str(seen[task]))) not in store:
            pending.append((episode_id, task))
    report.already_stored, wanted = len(tasks) - len(pending), [episode_id for episode_id, _ in pending]
    desk = _Desk()

    def ended(serial: str, episode: Episode) -> None:
        report.episodes += bool(episode.steps)
        report.steps += len(episode.steps)
        report.outcomes[episode.outcome] += 1
        on_episode(serial, episode)

    def work(phone: AdbPhone) -> bool:
        """Says whether the phone is still sound."""
        asker = person and _Queued(person, desk, phone.serial)
        while not desk.closed.is_set():
            try:
                episode_id, task = entry = pending.popleft()
            except IndexError:
                break
            try:
                run = agent.start_on(phone, task, rules, asker, Secrets(secrets))
                phone.act(PressKey(key="home"))
            except DeviceError as error:
                report.problems.append(str(error))
                if isinstance(error, Unable):
                    continue
                pending.appendleft(entry)
                return False
            with suppress(KeyboardInterrupt):
                run.cancelled = desk.closed
                episode = agent.finish(run, collection, None, episode_id)
                desk.call(ended, phone.serial, episode)
                if episode.outcome == "device_error" or (episode.outcome == "handed_over" and not episode.steps):
                    # A task that was begun is not given to another phone: it may have sent something already.
                    report.problems.append(f"{phone.serial}: {episode.reason}")
                    pending.extendleft([] if episode.steps else [entry])
                    return False
        return True

    with ExitStack() as stack:
        phones = []
        for serial in dict.fromkeys(serials):
            try:
                phones.append(stack.enter_context(AdbPhone(serial)))
            except DeviceError as error:
                report.problems.append(str(error))
        if not phones:
            raise DeviceError("; ".join(report.problems) or "no phone was named")
        # A task comes back from a phone that failed, perhaps after the others have found none left.
        while pending and phones:
            _ = agent.policy  # Loads the model once, before the threads.
            workers = [in_background(partial(work, phone)) for phone in phones]
            desk.serve(workers)
            phones = [phone for phone, worker in zip(phones, workers, strict=True) if worker.result()]
    report.left = sum(episode_id not in store for episode_id in wanted)
    return report


class _Desk:
    """Runs what the phones' threads hand in on the main thread, which has the terminal and gets Ctrl-C."""

    def __init__(self) -> None:
        self.closed = threading.Event()
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()

    def call(self, job: Callable[..., Any], *arguments: Any) -> Any:
        result: Future[Any] = Future()
        self._jobs.put(lambda: result.set_result(job(*arguments)))
        while True:
            with suppress(TimeoutError):
                return result.result(0.05)
            if self.closed.is_set():
                raise KeyboardInterrupt

    def serve(self, workers: Sequence[Future[bool]]) -> None:
        try:
            while not all(worker.done() for worker in workers):
                with suppress(queue.Empty):
                    self._jobs.get(timeout=0.05)()
        except BaseException:
            # Each thread ends its step, stores its episode and returns.
            self.closed.set()
            wait(workers)
            raise


@dataclass(frozen=True)
class _Queued:
    """The person, as one of several phones reaches them."""

    person: Person
    desk: _Desk
    serial: str

    def consent(self, question: Question) -> bool | Action:
        return self.desk.call(self.person.consent, replace(question, where=self.serial))

    def take_over(self, reason: str) -> bool:
        return bool(self.desk.call(self.person.take_over, f"{self.serial}: {reason}"))
