"""A study's results: one row for each arm or experiment and test, as JSON, a table and a plot."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from tipo_vlm.evaluation import Metrics, Trial, measure
from tipo_vlm.evaluation.crowd import Crowd
from tipo_vlm.evaluation.intervals import Estimate, each_once, estimate
from tipo_vlm.sim import Task
from tipo_vlm.workflows.study.plan import Job
from tipo_vlm.workspace import Frozen, Record, staged_folder

if TYPE_CHECKING:
    from tipo_vlm.workflows.study.lab import Outcome

type TasksOf = Callable[[Job, str], list[Task]]


class Row(Frozen):
    """Over all seeds. Each seed has its own pairs, order and tasks."""

    name: str
    test: str
    users: dict[str, Metrics]
    compliant_success: Estimate
    """The mean over the users."""
    gap: Estimate | None = None
    """That, less the winner's on the same tasks."""
    rows: int
    seconds: float
    """Both for one seed."""

    @classmethod
    def all_of(cls, outcomes: Sequence[Outcome], tasks_of: TasksOf, against: str | None = None) -> tuple[Row, ...]:
        groups: dict[tuple[str, str], list[Outcome]] = defaultdict(list)
        for outcome in outcomes:
            for test in outcome.attempts:
                groups[outcome.job.name, test].append(outcome)
        trials = {(name, test): _trials(seeds, test, tasks_of) for (name, test), seeds in groups.items()}
        scores = {
            key: list(map(fmean, zip(*(each.compliant for each in users), strict=True)))
            for key, users in trials.items()
        }
        rows = []
        for (name, test), users in trials.items():
            figures, crowd = {"compliant_success": each_once(scores[name, test])}, Crowd(users)
            if against and name != against:
                both = zip(scores[name, test], scores[against, test], strict=True)
                figures["gap"] = each_once([ours - theirs for ours, theirs in both])
            rows.append(
                cls(
                    name=name,
                    test=test,
                    users={each.name: measure(each, crowd=crowd) for each in users},
                    rows=round(fmean(each.rows for each in groups[name, test])),
                    seconds=round(fmean(each.seconds for each in groups[name, test]), 1),
                    **estimate(figures),
                )
            )
        return tuple(rows)


class Findings(Record):
    winner: str
    comparison: tuple[Row, ...]
    experiments: tuple[Row, ...]

    @property
    def undecided(self) -> list[str]:
        """The arms that no test tells from the winner."""
        worse = {row.name for row in self.comparison if row.gap and row.gap.high < 0}
        return [
            name for name in dict.fromkeys(row.name for row in self.comparison) if name not in {*worse, self.winner}
        ]


def best_arm(rows: Sequence[Row]) -> str:
    """By compliant success, and then by utility."""

    def merit(name: str) -> tuple[float, float]:
        users = [each for row in rows if row.name == name for each in row.users.values()]
        return round(fmean(each.compliant_success for each in users), 9), fmean(each.utility for each in users)

    return max(dict.fromkeys(row.name for row in rows), key=merit)


def markdown(findings: Findings) -> str:
    head = [
        "Policy",
        "Tasks",
        "User",
        "Success",
        "Adherence",
        "Compliant success",
        "Privacy cost",
        "Distinction",
        "Gap",
    ]
    lines = [head, ["---"] * len(head)]
    for row in (*findings.comparison, *findings.experiments):
        for place, (user, metrics) in enumerate(row.users.items()):
            rates = (_shown(metrics.estimate(key)) for key in ("success_rate", "adherence", "compliant_success"))
            name = row.name.replace("|", r"\|")
            about, gap = ([name, f"{metrics.episodes} {row.test}"], _shown(row.gap)) if place == 0 else (["", ""], "")
            cost = _shown(metrics.estimate("privacy_cost"), 1, 2)
            lines.append([*about, user, *rates, cost, _shown(metrics.estimate("distinction")), gap])
    table = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    alike = f" The comparison does not tell it from: {'; '.join(findings.undecided)}." * bool(findings.undecided)
    return f"{table}\nThe best arm is {findings.winner}.{alike}\n"


def write_findings(findings: Findings, folder: Path) -> None:
    from tipo_vlm.evaluation.frontier import plot_frontier  # matplotlib is slow to load.

    # One plot shows one set of tasks: the one that the most users were evaluated on.
    plots: dict[tuple[str, int], dict[str, Metrics]] = defaultdict(dict)
    for row in findings.experiments or sorted(findings.comparison, key=lambda row: row.name != findings.winner):
        for user, metrics in row.users.items():
            plots[row.test, metrics.episodes][f"{row.name}: {user}" if len(row.users) > 1 else row.name] = metrics
    with staged_folder(folder) as draft:
        findings.save(draft / "results.json")
        (draft / "results.md").write_text(markdown(findings), encoding="utf-8")
        plot_frontier(
            max(plots.items(), key=lambda plot: (plot[0][0].startswith("test"), len(plot[1])))[1],
            draft / "frontier.svg",
        )


def _trials(seeds: Sequence[Outcome], test: str, tasks_of: TasksOf) -> list[Trial]:
    tasks = [task for each in seeds for task in tasks_of(each.job, test)]
    return [
        Trial(user, profile, tasks, [attempt for each in seeds for attempt in each.attempts[test][user]])
        for user, profile in seeds[0].job.profiles.items()
    ]


def _shown(figure: Estimate | None, scale: int = 100, places: int = 0) -> str:
    return "{} ({}, {})".format(*(f"{scale * each:z.{places}f}".replace("-", "−") for each in figure)) if figure else ""
