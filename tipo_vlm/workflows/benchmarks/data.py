"""What the benchmarks train on. No screenshot comes twice, unless candidates are asked for."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tipo_vlm.actions import Finish, GiveUp, Tap
from tipo_vlm.preferences import Example, Pair, gather_lessons
from tipo_vlm.privacy import PRESETS, parse_context
from tipo_vlm.screen import Screen, shown_elements, shown_label
from tipo_vlm.sim import STARTER_TEMPLATES, draw_tasks
from tipo_vlm.trajectories import Situation
from tipo_vlm.workspace import TipoError


def simulator_lessons(count: int, seed: int) -> tuple[list[Pair], list[Example]]:
    """The first pair of each of as many tasks, and the steps that those tasks give to replay."""
    tasks = draw_tasks(count, "train", seed, STARTER_TEMPLATES)
    lessons = [gather_lessons([], PRESETS["privacy-first"], [task]) for task in tasks]
    return [each.pairs[0] for each in lessons], [step for each in lessons for step in each.replay]


def captured_pairs(folder: Path, count: int, seed: int) -> list[Pair]:
    """Two taps on each of some screens from real phones: view trees, each beside its screenshot."""
    draw = random.Random(seed)
    pairs: list[Pair] = []
    images = sorted(each for each in folder.glob("*") if each.suffix in (".png", ".jpg", ".webp"))
    for image in draw.sample(images, len(images)):
        if len(pairs) < count and image.with_suffix(".xml").exists():
            screen = Screen.from_files(image.with_suffix(".xml"), image)
            if len(labelled := [each for each in shown_elements(screen) if each.label and each.role != "list"]) > 1:
                wanted, other = draw.sample(labelled, 2)
                situation = Situation(f"Open {shown_label(wanted)}.", (), screen, parse_context(screen))
                pairs.append(Pair(image.stem, situation, Tap.on(wanted), Tap.on(other), "rule", "task", None, 1.0))
    if len(pairs) < count:
        raise TipoError(f"{folder} has {len(pairs)} usable view trees beside a screenshot, and {count} are needed")
    return pairs


def with_candidates(pairs: Sequence[Pair], rejected: int) -> list[Pair]:
    """Each chosen action against several others."""
    more = []
    for pair in pairs:
        others = [pair.rejected, *map(Tap.on, pair.situation.screen.elements), Finish(), GiveUp()]
        more += [replace(pair, rejected=each) for each in dict.fromkeys(others) if each != pair.chosen][:rejected]
    return more
