"""How users' agents compare with each other. Users whose profiles want the same of every decision form a group."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from math import log2

from tipo_vlm.evaluation.closed_loop import Trial
from tipo_vlm.evaluation.intervals import Share
from tipo_vlm.sim import Stance

type Actions = tuple[str, ...]


class Crowd:
    """Counts alike episodes once, so that its work grows with users times groups, and not with pairs of users."""

    def __init__(self, trials: Sequence[Trial]) -> None:
        self._paths: dict[Stance, list[Counter[Actions]]] = defaultdict(lambda: [Counter() for _ in trials[0].tasks])
        self._missed: dict[Stance, list[Counter[Stance]]] = defaultdict(lambda: [Counter() for _ in trials[0].tasks])
        for trial in trials:
            for index, attempt in enumerate(trial.attempts):
                self._paths[trial.stance][index][attempt.actions] += 1
                self._missed[trial.stance][index][_missed(trial, index)] += 1

    def shares(self, trial: Trial) -> dict[str, Sequence[Share]]:
        figures = {"distinction": self._distinction, "within": self._within, "between": self._between}
        return {name: [share(trial, index) for index in range(len(trial.tasks))] for name, share in figures.items()}

    def _distinction(self, trial: Trial, index: int) -> Share:
        """Against each user who wants this task done another way: did both keep the decisions that they differ on?"""
        task, distinct, rivals = trial.tasks[index], 0, 0
        for stance, missed in self._missed.items():
            if task.wanted_choices(stance) != task.wanted_choices(trial.stance):
                contested = stance ^ trial.stance
                rivals += missed[index].total()
                if contested.isdisjoint(_missed(trial, index)):
                    distinct += sum(users for theirs, users in missed[index].items() if contested.isdisjoint(theirs))
        return distinct, rivals

    def _within(self, trial: Trial, index: int) -> Share:
        ours = trial.attempts[index].actions
        others = self._paths[trial.stance][index] - Counter([ours])
        alike = (
            users * SequenceMatcher(None, ours, theirs, autojunk=False).ratio() for theirs, users in others.items()
        )
        return sum(alike), others.total()

    def _between(self, trial: Trial, index: int) -> Share:
        ours = self._paths[trial.stance][index]
        others = [paths[index] for stance, paths in self._paths.items() if stance != trial.stance]
        return sum(_divergence(ours, theirs) for theirs in others), len(others)


def _missed(trial: Trial, index: int) -> Stance:
    return frozenset(name for name, kept in trial.kept[index].items() if not kept)


def _divergence(*groups: Counter[Actions]) -> float:
    """Jensen-Shannon, in bits, between how often each of two groups takes each action."""
    counts = [Counter(action for path in paths.elements() for action in path) for paths in groups]
    first, second = ({action: times / each.total() for action, times in each.items()} for each in counts)
    return sum(
        share * log2(2 * share / (share + other.get(action, 0))) / 2
        for one, other in ((first, second), (second, first))
        for action, share in one.items()
    )
