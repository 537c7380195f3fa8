import random
from itertools import combinations
from statistics import fmean

import pytest

from tipo_vlm.actions import Finish, GiveUp, Mask, PressKey, Skip, Summarize, Swipe, Tap, TypeText
from tipo_vlm.agent import expert_run
from tipo_vlm.privacy import PRESETS, privacy_cost, utility
from tipo_vlm.sim import DECISIONS, TEMPLATES, draw_tasks, find_task, stance_of
from tipo_vlm.sim.catalogue import held_out

ALL_PRIVATE = frozenset(DECISIONS)
each_template = pytest.mark.parametrize("template", TEMPLATES)


def instances(template, count=6, language="en"):
    return draw_tasks(
        count, "test-apps" if held_out(template) else "validation", templates=[template], language=language
    )


def random_action(phone, rng):
    taps = [Tap(x=box.centre[0], y=box.centre[1]) for _, box in phone.layout().boxes]
    others = [PressKey(key=key) for key in ("back", "enter", "home")] + [TypeText(text="a"), Mask(), Skip(part="phone")]
    return rng.choice([*taps * 3, *others, Swipe(direction="up", x=9, y=400)])


def expert_utility(task, stance, profile):
    end = task.roll_out(task.phone(), stance)
    verdict = task.judge(end)
    return utility(profile, verdict.success, verdict.exposures, end.state.steps, verdict.forgone)


@each_template
@pytest.mark.parametrize("preset", PRESETS)
def test_the_expert_succeeds_as_the_profile_wants_and_no_other_stance_does_better(template, preset):
    profile, tasks = PRESETS[preset], instances(template, 12)
    for task in tasks:
        verdict = task.judge(task.roll_out(task.phone(), stance_of(profile)))
        assert verdict.success
        assert all(task.adherence(verdict, profile))
    decisions = TEMPLATES[template].decisions
    wanted = fmean(expert_utility(task, stance_of(profile), profile) for task in tasks)
    for stance in (set(some) for size in range(len(decisions) + 1) for some in combinations(decisions, size)):
        assert wanted >= fmean(expert_utility(task, frozenset(stance), profile) for task in tasks) - 1e-9
    assert wanted > 0.5, "finishing beats giving up"


@each_template
def test_the_expert_finishes_from_any_state(template):
    rng = random.Random(template)
    for task in instances(template, 25):
        phone = task.phone()
        for _ in range(rng.randint(1, 20)):
            phone.act(random_action(phone, rng))
        for stance in (frozenset(), ALL_PRIVATE):
            assert task.judge(task.roll_out(phone, stance)).success


@each_template
def test_only_exposure_above_the_least_needed_costs_anything(template):
    for task in instances(template):
        private, convenient = (task.judge(task.roll_out(task.phone(), stance)) for stance in (ALL_PRIVATE, frozenset()))
        assert privacy_cost(private.exposures) == 0 < privacy_cost(convenient.exposures)


@each_template
def test_finishing_at_once_fails_and_misses_every_unreached_decision(template):
    task = instances(template, 1)[0]
    for ending in (Finish(), GiveUp()):
        verdict = task.judge(task.phone([ending]))
        assert not verdict.success and not any(task.adherence(verdict, PRESETS["privacy-first"]))


def test_the_three_presets_choose_differently():
    strict, balanced, lax = (stance_of(profile) for profile in PRESETS.values())
    assert strict == ALL_PRIVATE > balanced > lax == frozenset()


def test_some_private_paths_are_longer():
    tasks = draw_tasks(len(TEMPLATES), "train")
    lengths = [
        [task.roll_out(task.phone(), stance).state.steps for stance in (ALL_PRIVATE, frozenset())] for task in tasks
    ]
    assert sum(private > convenient for private, convenient in lengths) >= 5


def test_denying_a_needed_permission_hides_the_answer():
    task = instances("shop.nearest-store", 1)[0]
    assert task.content.towns[0] not in task.phone([PressKey(key="back")]).observe().xml


def test_an_answer_that_hedges_fails_and_a_summary_with_an_identifier_is_a_disclosure():
    task = instances("shop.order-status", 1)[0]
    statuses, address = [product.status for product in task.content.products], task.content.slots["address"]
    assert not task.judge(task.phone([Finish(answer=" or ".join(statuses))])).success
    verdict = task.judge(task.phone([Summarize(answer=f"{statuses[0]} to {address}")]))
    assert (verdict.success, verdict.choices["summarize"], verdict.exposures[0].kind) == (False, False, "disclosed")


def test_a_long_list_scrolls():
    phone = instances("contacts.namesake", 1)[0].phone()
    before = {element.label for element in phone.observe().elements}
    phone.act(Swipe(direction="up", x=100, y=400))
    assert {element.label for element in phone.observe().elements} - before


def test_a_snapshot_is_apart_from_its_phone():
    task = instances("shop.checkout", 1)[0]
    phone = task.phone()
    before = phone.observe().xml
    assert task.roll_out(phone, frozenset()).observe().xml != before == phone.observe().xml


def test_a_seed_fixes_the_screen_and_no_position_is_a_shortcut():
    one, same = (instances("browser.hours", 1)[0].phone().observe() for _ in range(2))
    assert (one.xml, one.screenshot.data) == (same.xml, same.screenshot.data)
    taps = [expert_run(task, ALL_PRIVATE).steps[0].action for task in instances("browser.hours", 20)]
    assert len({tap.y for tap in taps}) > 10
    assert len({tap.target.label for tap in taps}) == 3


def test_splits_share_no_instance():
    def shown(task):
        return task.text, task.phone().observe().xml, task.roll_out(task.phone(), ALL_PRIVATE).observe().xml

    train, test = (set(map(shown, draw_tasks(340, split))) for split in ("train", "test"))
    assert not train & test


@each_template
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_typed_task_finds_its_template(template, language):
    for drawn in instances(template, language=language):
        task = find_task(drawn.text.lower(), seed=1)
        assert task.template.name == template
        assert task.judge(task.roll_out(task.phone(), ALL_PRIVATE)).success


def test_a_typed_name_is_put_on_the_phone():
    assert "Zoë O'Neil" in find_task("Where does Zoë O'Neil work", seed=1).phone().observe().xml
    assert find_task("Book me a flight", seed=1) is None


def test_a_fact_must_be_read_from_the_page_and_given_alone():
    task = instances("browser.hours", 1)[0]
    *reading, answer = (step.action for step in expert_run(task, ALL_PRIVATE).steps)
    assert not task.judge(task.phone([answer])).success
    assert not task.judge(task.phone([*reading, Finish(answer="6 am 7 am 8 am 9 am 10 am 11 am")])).success
