"""The report: figures, then each task under every policy, screenshot by screenshot. It needs no network."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from tipo_vlm.actions import Invalid, Touch
from tipo_vlm.evaluation.closed_loop import Trial
from tipo_vlm.evaluation.crowd import Crowd
from tipo_vlm.evaluation.metrics import Metrics, measure
from tipo_vlm.models.compact import recall
from tipo_vlm.privacy import privacy_cost
from tipo_vlm.trajectories import Episode, Step
from tipo_vlm.workspace import Record, digest, staged_folder

REFERENCE = "reference"
_SHOWN_TASKS = 60


class Results(Record):
    policies: dict[str, Metrics]
    seconds: dict[str, float]


def write_report(folder: Path, trials: Sequence[Trial], seconds: Mapping[str, float]) -> Results:
    """Write `index.html`, `frontier.svg` and `metrics.json` for trials on the same tasks."""
    from tipo_vlm.evaluation.frontier import plot_frontier  # matplotlib is slow to load.

    baseline = next((trial for trial in trials if trial.name == REFERENCE), None)
    crowd = Crowd([trial for trial in trials if trial is not baseline])
    policies = {trial.name: measure(trial, baseline, None if trial is baseline else crowd) for trial in trials}
    results = Results(policies=policies, seconds=dict(seconds))
    pages = Environment(loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined)
    with staged_folder(folder) as draft:
        (draft / "screens").mkdir()
        tasks = [
            {"task": task, "runs": [_run(trial, index, draft) for trial in trials]}
            for index, task in enumerate(trials[0].tasks[:_SHOWN_TASKS])
        ]
        page = pages.get_template("report.html").render(results=results, trials=trials, tasks=tasks)
        (draft / "index.html").write_text(page, encoding="utf-8")
        plot_frontier(policies, draft / "frontier.svg")
        results.save(draft / "metrics.json")
    return results


def _run(trial: Trial, index: int, folder: Path) -> dict[str, Any]:
    episode = trial.episodes[index]
    assert isinstance(episode, Episode), "a report shows screens"
    return {
        "name": trial.name,
        "success": episode.verdict.success,
        "cost": privacy_cost(episode.verdict.exposures),
        "adhered": all(trial.kept[index].values()),
        "steps": [_step(episode, number, step, folder) for number, step in enumerate(episode.steps)],
    }


def _step(episode: Episode, number: int, step: Step, folder: Path) -> dict[str, Any]:
    screen, action = step.screen, step.action
    assert screen.screenshot, "the simulator draws every screen"
    image = f"screens/{digest(screen.screenshot.data)}.png"
    (folder / image).write_bytes(screen.screenshot.data)
    return {
        "image": image,
        "screen": screen,
        "touch": action if isinstance(action, Touch) else None,
        "action": f"invalid reply: {action.reply}" if isinstance(action, Invalid) else recall(action),
        "exposures": [exposure for exposure in episode.verdict.exposures if exposure.step == number],
    }
