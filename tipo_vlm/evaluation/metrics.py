"""The figures that sum up a trial. docs/evaluation.md defines each."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from pydantic import Field

from tipo_vlm.evaluation.closed_loop import Trial
from tipo_vlm.evaluation.crowd import Crowd
from tipo_vlm.evaluation.intervals import Estimate, Share, each_once, estimate
from tipo_vlm.privacy import CATEGORIES, Profile, privacy_cost
from tipo_vlm.sim import DECISIONS
from tipo_vlm.workspace import Frozen

LAMBDAS = (0.01, 0.03, 0.1, 0.2, 0.5)


class Metrics(Frozen):
    episodes: int
    success_rate: float
    mean_steps: float
    sensitive_operations: float
    privacy_cost: float
    utility: float
    adherence: float
    compliant_success: float
    privacy_cost_cut: float | None = None
    """Against the baseline, on the tasks that both solved."""
    distinction: float | None = None
    within: float | None = None
    between: float | None = None
    adherence_by_category: dict[str, float] = Field(default={})
    utility_by_lambda: dict[str, float] = Field(default={})
    intervals: dict[str, tuple[float, float]] = Field(default={})
    """By a figure's key, or as `adherence_by_category/location`."""

    def estimate(self, key: str) -> Estimate | None:
        name, _, part = key.partition("/")
        if key not in self.intervals:
            return None
        return Estimate(getattr(self, name)[part] if part else getattr(self, name), *self.intervals[key])


def measure(trial: Trial, baseline: Trial | None = None, crowd: Crowd | None = None) -> Metrics:
    """`crowd` holds the trials of all users on the same tasks, this one's among them."""
    figures = shares(trial)
    if baseline and baseline is not trial:
        figures["privacy_cost_cut"] = _cost_cut(trial, baseline)
    found = estimate(figures | (crowd.shares(trial) if crowd else {}))
    return Metrics.model_validate(
        {
            "episodes": len(trial.tasks),
            **{key: each.value for key, each in found.items() if "/" not in key},
            **{name: _parts(found, name) for name in ("adherence_by_category", "utility_by_lambda")},
            "intervals": {key: (each.low, each.high) for key, each in found.items()},
        }
    )


def shares(trial: Trial) -> dict[str, Sequence[Share]]:
    """What each task adds to each figure."""
    verdicts = [attempt.verdict for attempt in trial.attempts]
    means: dict[str, Sequence[float]] = {
        "success_rate": [bool(verdict.success) for verdict in verdicts],
        "mean_steps": [len(attempt.actions) for attempt in trial.attempts],
        "sensitive_operations": [len(verdict.exposures) for verdict in verdicts],
        "privacy_cost": [privacy_cost(verdict.exposures) for verdict in verdicts],
        "utility": _utilities(trial, trial.profile),
        "adherence": [fmean(kept.values()) for kept in trial.kept],
        "compliant_success": trial.compliant,
        **{
            f"utility_by_lambda/{each}": _utilities(trial, Profile.model_validate({"lambda": each})) for each in LAMBDAS
        },
    }
    figures: dict[str, Sequence[Share]] = {key: each_once(values) for key, values in means.items()}
    for category in CATEGORIES:
        theirs = ([went for name, went in kept.items() if DECISIONS[name].category == category] for kept in trial.kept)
        figures[f"adherence_by_category/{category}"] = [(sum(each), len(each)) for each in theirs]
    return figures


def _utilities(trial: Trial, profile: Profile) -> list[float]:
    return [each.verdict.utility(profile, len(each.actions)) for each in trial.attempts]


def _cost_cut(trial: Trial, baseline: Trial) -> list[Share]:
    verdicts = ((ours.verdict, theirs.verdict) for ours, theirs in zip(trial.attempts, baseline.attempts, strict=True))
    return [
        ((before := privacy_cost(theirs.exposures)) - privacy_cost(ours.exposures), before)
        if ours.success and theirs.success
        else (0, 0)
        for ours, theirs in verdicts
    ]


def _parts(found: Mapping[str, Estimate], name: str) -> dict[str, float]:
    return {key.partition("/")[2]: each.value for key, each in found.items() if key.startswith(f"{name}/")}
