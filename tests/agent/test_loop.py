from types import SimpleNamespace

import pytest

from tests.samples import Always, screen_of
from tipo_vlm.actions import AskUser, Finish, GiveUp, Invalid, Mask, Tap, TypeText, Wait
from tipo_vlm.agent import Run, SimRun, demonstration_stance, expert_run, play
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.sim import DECISIONS, draw_tasks


def order_task():
    return draw_tasks(1, "train", templates=["shop.order-status"])[0]


@pytest.mark.parametrize(
    ("action", "outcome", "steps"),
    [
        (Finish(), "finished", 1),
        (GiveUp(), "gave_up", 1),
        (AskUser(question="Which?"), "asked", 1),
        (Invalid(reply="???", reason="garbled"), "invalid", 1),
        (Wait(), "unfinished", 5),
    ],
)
def test_each_ending_has_its_own_outcome(action, outcome, steps):
    run = SimRun(order_task(), max_steps=5)
    assert len(list(play(Always(action), [run]))) == steps
    episode = run.episode("id", "alice", "runs", "test")
    assert (episode.outcome, episode.verdict.success) == (outcome, False)


def test_a_mask_redacts_its_own_frame_and_the_later_ones():
    task = order_task()
    episode = expert_run(task, frozenset(DECISIONS)).episode("id", "alice", "runs", "test")
    assert [step.reward for step in episode.steps] == [0, 0, 1]
    assert episode.actions[1] == Mask()
    assert not episode.steps[1].teachable
    for step in episode.steps[1:]:
        assert task.content.slots["address"] not in step.screen.xml
        assert task.content.slots["phone"] not in step.screen.xml
        boxes = [each.bounds for each in step.screen.elements if each.label == "[masked]"]
        assert [len(step.screen.screenshot.image().crop(box).getcolors()) for box in boxes] == [1, 1]


def test_a_demonstration_keeps_the_frame_that_prompted_its_mask():
    task = order_task()
    _, masking, after = expert_run(task, frozenset(DECISIONS), keep_unmasked=True).steps
    assert masking.teachable
    assert [task.content.slots["address"] in step.screen.xml for step in (masking, after)] == [True, False]


def test_demonstrations_take_either_choice_and_mostly_the_convenient_one():
    for task in draw_tasks(4, "train", templates=["browser.hours"]):
        assert sorted(bool(demonstration_stance(task, take)) for take in range(3)) == [False, False, True]


@pytest.mark.parametrize("label", ["Bob\n415-555-0134", "Call Bob on 415-555-0134 " + "about the parcel " * 9])
def test_a_mask_takes_the_value_out_of_the_history_too(label):
    screen = screen_of(f"[{label}]")
    run = Run(SimpleNamespace(observe=lambda: screen, act=lambda action: None), "Call Bob")
    for action in (Tap.on(screen.elements[0]), TypeText(text="415-555-0134"), Mask()):
        run.take(run.observe(), action)
    assert "0134" not in Rendering().text(run.observe()) + repr([step.action for step in run.steps])
    assert [step.teachable for step in run.steps] == [True, False, False]
