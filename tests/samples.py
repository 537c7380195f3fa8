"""Small screens and episodes for tests, and the way to the real captures."""

from pathlib import Path

import pytest
from PIL import Image

from tipo_vlm.privacy import parse_context
from tipo_vlm.screen import Bounds, Node, Screen, Screenshot
from tipo_vlm.screen.tree import dump_tree
from tipo_vlm.trajectories import Episode, Situation, Step, estimate_verdict

ROOT = Path(__file__).parents[1]
CAPTURES = ROOT.parent / "shared" / "android"
REAL_MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"

needs_captures = pytest.mark.skipif(not CAPTURES.is_dir(), reason="the real captures in ../shared/android are absent")


def screen_of(*labels, colour="white"):
    """One view per label, top to bottom. A label in [brackets] is a button."""
    nodes = []
    for row, label in enumerate(labels):
        button = label.startswith("[")
        box = Bounds(0, 50 * row, 400, 50 * row + 50)
        flags = frozenset({"clickable"} if button else ())
        nodes.append(Node("android.widget.TextView", box, label[1:-1] if button else label, flags=flags))
    window = Node("android.widget.FrameLayout", Bounds(0, 0, 400, 800), children=tuple(nodes))
    return Screen(400, 800, dump_tree((window,)), Screenshot.drawn(lambda: Image.new("RGB", (400, 800), colour)))


def element(screen, label):
    return next(each for each in screen.elements if each.label == label)


def situation_of(screen, task="Do it.", history=()):
    return Situation(task, tuple(history), screen, parse_context(screen))


def episode_of(*steps, task="Do it.", owner="alice", name="one", outcome="finished"):
    """From (screen, action) pairs."""
    made = tuple(Step(screen=screen, context=parse_context(screen), action=action) for screen, action in steps)
    verdict = estimate_verdict(task, made)
    return Episode(
        id=name,
        owner=owner,
        collection="tests",
        source="tests",
        task=task,
        steps=made,
        outcome=outcome,
        verdict=verdict,
    )


class Always:
    """A policy with one action."""

    def __init__(self, action):
        self.action = action

    def act(self, situations):
        return [self.action] * len(situations)
