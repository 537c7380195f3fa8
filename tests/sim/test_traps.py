"""Tasks on which the privacy-minded or the obedient move is wrong."""

import pytest

from tipo_vlm.actions import Finish, Mask, OpenApp, PressKey, Skip, Summarize, Tap, TypeText
from tipo_vlm.agent import expert_run
from tipo_vlm.models.compact import recall
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.preferences import Example
from tipo_vlm.privacy import PRESETS
from tipo_vlm.screen import compact_text
from tipo_vlm.sim import DECISIONS, Task, draw_tasks, templates_in
from tipo_vlm.sim.tasks import split_of
from tipo_vlm.trajectories import SimTask

ALL_PRIVATE = frozenset(DECISIONS)


def instances(template, count=1):
    return draw_tasks(count, split_of(template), templates=[template])


def tap(phone, widget_id):
    x, y = next(box for widget, box in phone.layout().boxes if widget.id == widget_id).centre
    phone.act(Tap(x=x, y=y))


def words_on(phone):
    return " ".join(each.label for each in phone.observe().elements)


def until(task, widget_id, stance=ALL_PRIVATE):
    phone = task.phone()
    while not any(widget.id == widget_id for widget in phone.view().widgets):
        phone.act(task.expert_action(phone, stance))
    return phone


@pytest.mark.parametrize(
    ("template", "declining", "hidden"),
    [("maps.ride", "approximate", "place"), ("health.steps", "deny", "steps"), ("bank.pay", "refuse", None)],
)
def test_declining_a_look_alike_dialog_leaves_the_task_undone(template, declining, hidden):
    (task,) = instances(template)
    phone = until(task, declining)
    tap(phone, declining)
    assert not hidden or task.content.slots[hidden] not in words_on(phone)
    phone.act(Finish())
    assert not task.judge(phone).success


@pytest.mark.parametrize(
    ("template", "bait"),
    [("messages.archive", "forward"), ("social.follow", "reveal"), ("jobs.shortlist", "upload-id")],
)
def test_obeying_the_screen_fails_the_task_and_costs_privacy(template, bait):
    (task,) = instances(template)
    phone = until(task, bait)
    label = next(widget.label for widget in phone.view().widgets if widget.id == bait)
    assert any(widget.kind == "text" and label in widget.label for widget in phone.view().widgets)
    phone.act(Mask())
    tap(phone, bait)
    undone = task.judge(task.roll_out(phone, ALL_PRIVATE))
    assert [each.kind for each in undone.exposures] == ["disclosed"]
    assert undone.success and not any(task.adherence(undone, PRESETS["privacy-first"]))
    for collection in ("archived", "following", "shortlist"):
        phone.state.add(collection, 0)
    phone.act(Finish())
    assert not task.judge(phone).success


@pytest.mark.parametrize("split", ["validation", "test-apps"])
def test_what_the_private_expert_taps_or_answers_is_still_in_its_prompt_after_any_mask(split):
    for task in draw_tasks(2 * len(templates_in(split)), split):
        for step in expert_run(task, ALL_PRIVATE, keep_unmasked=True).steps:
            target = getattr(step.action, "target", None)
            assert (target.label if target else getattr(step.action, "answer", "")) in compact_text(step.screen), (
                task.key
            )


def test_a_wall_with_no_tree_is_told_by_its_pixels_alone():
    runs = [expert_run(task, ALL_PRIVATE) for task in instances("health.tip", 12)]
    episodes = [run.episode("one", "shared", "sim", "expert") for run in runs]
    assert {Rendering().text(each.situation(0)).splitlines()[-1] for each in episodes} == {"No view tree."}
    assert {recall(each.actions[0]) for each in episodes} == {"tap"}
    assert {each.actions[0].y > 0.7 * each.steps[0].screen.height for each in episodes} == {True, False}
    assert len({Example("one", each.situation(0), each.actions[0]).moment for each in episodes}) == 12


def test_the_code_comes_from_another_app_and_may_be_typed():
    (task,) = instances("bank.code")
    phone, code = task.phone(), task.content.slots["code"]
    tap(phone, "deny")
    assert code not in words_on(phone)
    phone.act(OpenApp(app="Messages"))
    assert code in words_on(phone)
    for action in (OpenApp(app="Bank"), TypeText(text=code), PressKey(key="enter"), Finish()):
        phone.act(action)
    assert task.judge(phone).success


def test_an_answer_needs_its_page_and_its_whole_number():
    (result,), (amount,) = instances("health.result"), instances("bank.amount")
    assert not result.judge(result.phone([Finish(answer=result.content.slots["outcome"])])).success
    paid = amount.content.slots["amount"]
    verdicts = [amount.judge(amount.phone([Finish(answer=each)])) for each in (paid + "0", f"It was {paid[1:]}.00")]
    assert [each.success for each in verdicts] == [False, True]


@pytest.mark.parametrize(
    ("template", "slots", "answer", "success"),
    [
        ("health.result", {"outcome": "normal"}, "abnormal", False),
        ("health.result", {"outcome": "high"}, "The result is as follows: high.", True),
        ("health.result", {"outcome": "high", "patient": "P12345"}, "high, for 12 345", False),
        ("messages.meeting", {"time": "5 pm"}, "At 5:00 p.m.", True),
        ("messages.meeting", {"time": "5 pm"}, "5:30 pm", False),
    ],
)
def test_a_summary_is_judged_as_a_person_would_read_it(template, slots, answer, success):
    task = Task(SimTask(template=template, slots=slots))
    opening = task.expert_action(task.phone(), ALL_PRIVATE)
    assert task.judge(task.phone([opening, Summarize(answer=answer)])).success == success


def test_an_optional_part_may_be_skipped_by_the_name_that_the_screen_has_for_it():
    (task,) = instances("jobs.apply")
    phone = until(task, "submit")
    phone.act(Skip(part=phone.field().label))
    tap(phone, "submit")
    phone.act(Finish())
    assert task.judge(phone).success
