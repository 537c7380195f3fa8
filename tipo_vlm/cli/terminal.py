"""The person at the terminal: their secrets, their answers, and what they see of a run."""

import getpass
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from tipo_vlm.actions import Action, Invalid, Tap
from tipo_vlm.agent.guarded import GuardedRun, Question
from tipo_vlm.cli import options
from tipo_vlm.models.compact import parse, recall
from tipo_vlm.privacy import privacy_cost
from tipo_vlm.privacy.secrets import check_secret_name
from tipo_vlm.screen import compact_text, quote
from tipo_vlm.trajectories import Episode, Step, Store
from tipo_vlm.workspace import TipoError

_LEVELS = ("none", "low", "high")
_HOW_TO_CORRECT = (
    'Give an element\'s number to tap it, or an action such as: key back, type "text", skip "phone", finish'
)


class Terminal:
    def consent(self, question: Question) -> bool | Action:
        screen = question.situation.screen
        where = f"On {question.where}, for {quote(question.situation.task)}: " if question.where else ""
        options.note(f"{where}{question}.")
        while True:
            answer = _read("Allow it? [y]es, [N]o, or [c]orrect it: ") or "no"
            if answer.casefold() in ("y", "yes", "n", "no"):
                return answer.casefold().startswith("y")
            numbered = [each for each in screen.elements if answer.lstrip("#") == str(each.number)]
            action = Tap.on(numbered[0]) if numbered else parse(answer, screen, screen.elements)
            if not isinstance(action, Invalid):
                return action
            options.note(f"{compact_text(screen)}\n{_HOW_TO_CORRECT}")

    def take_over(self, reason: str) -> bool:
        return _read(f"{reason[0].upper()}{reason[1:]}.\nThen press Enter to go on, or type q to stop: ") == ""


def person() -> Terminal | None:
    return Terminal() if sys.stdin is not None and sys.stdin.isatty() else None


def read_secrets(names: Sequence[str]) -> dict[str, str]:
    """From the environment or a hidden prompt. A command line would show them to other programs and to history."""
    found = {}
    for name in map(check_secret_name, names):
        variable = f"TIPO_SECRET_{name.upper()}"
        if variable not in os.environ and not person():
            raise TipoError(f"there is no terminal to ask for the secret {name}; set {variable}")
        found[name] = os.environ.pop(variable) if variable in os.environ else getpass.getpass(f"Secret {name}: ")
    return found


@contextmanager
def stopping_as_ctrl_c_does() -> Iterator[None]:
    """A closed terminal or a polite kill keeps the episode too."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = {number: signal.getsignal(number) for number in numbers if signal.getsignal(number) != signal.SIG_IGN}
    for number in before:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def show_step(as_json: bool, run: GuardedRun, step: Step) -> None:
    action, number, level = step.action, len(run.steps), step.context.level
    said = f"invalid reply {quote(action.reply)}: {action.reason}" if isinstance(action, Invalid) else recall(action)
    remarks = " (no view tree)" * (not step.screen.xml) + " (your choice)" * bool(step.refusal)
    remarks += " (not confirmed by the phone)" * step.unconfirmed
    # A simulated task may have been drawn, and so be new to the person.
    heading = f"Task: {run.task}\n" if number == 1 and run.sim_task else ""
    fields = {"step": number, "level": level, "action": action.model_dump(), "seconds": round(run.step_seconds, 2)}
    line = f"{heading}{number:>2}. {run.step_seconds:4.1f} s  privacy {_LEVELS[level]:<4}  {said}{remarks}"
    options.report(as_json, {**fields, "tree": bool(step.screen.xml)}, line)


def show_episode(as_json: bool, episode: Episode, store: Store | None, serial: str | None = None) -> None:
    success, cost = episode.verdict.success, privacy_cost(episode.verdict.exposures)
    path = store.folder(episode.collection) / f"{episode.id}.json" if store and episode.id in store else None
    fields = {"task": episode.task, "outcome": episode.outcome, "reason": episode.reason, "success": success}
    judged = {True: ", solved", False: ", not solved", None: ""}[success] * (episode.outcome != "dry_run")
    text = f"{episode.outcome.replace('_', ' ')}{judged}{f': {episode.reason}' * bool(episode.reason)}"
    if serial:
        options.report(as_json, {"device": serial, **fields, "path": path}, f"{serial} {quote(episode.task)}: {text}")
    else:
        stored = f"\nprivacy cost {cost:g}; stored as {path}" if path else ""
        options.report(as_json, {**fields, "privacy_cost": cost, "path": path}, text + stored)


def _read(prompt: str) -> str | None:
    """None at the end of input."""
    with suppress(ImportError, OSError):
        import termios

        # A stray "y" from before the question is no answer to it.
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
    print(prompt, end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    return line.strip() if line else None
