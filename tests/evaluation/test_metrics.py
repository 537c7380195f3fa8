import numpy as np
import pytest

from tipo_vlm.evaluation import Trial, measure
from tipo_vlm.evaluation.crowd import Crowd
from tipo_vlm.evaluation.frontier import frontier
from tipo_vlm.evaluation.intervals import each_once, estimate
from tipo_vlm.evaluation.metrics import LAMBDAS
from tipo_vlm.privacy import PRESETS, Profile
from tipo_vlm.sim import draw_tasks, templates_in
from tipo_vlm.workflows.evaluate import scripted_trial

STRICT, BALANCED, LAX = PRESETS.values()
TASKS = draw_tasks(len(templates_in("validation")), "validation")


@pytest.fixture(scope="module")
def experts():
    return {name: scripted_trial("expert", name, profile, TASKS) for name, profile in PRESETS.items()}


def as_user(profile, trial):
    return Trial("someone", profile, TASKS, trial.episodes)


def test_an_interval_holds_the_truth_about_95_times_in_100():
    samples = np.random.default_rng(1).random((400, 100)) < 0.7
    found = estimate({str(number): each_once(sample) for number, sample in enumerate(samples)})
    assert 0.91 < np.mean([each.low <= 0.7 <= each.high for each in found.values()]) < 0.98


def test_an_interval_resamples_units_and_not_their_parts():
    clustered, apart = [(50, 50), (0, 50)] * 5, each_once([1, 0] * 250)
    (wide,), (narrow,) = (
        estimate({"rate": each, "none": [(0, 0)] * len(each)}).values() for each in (clustered, apart)
    )
    assert wide.value == narrow.value == 0.5
    assert wide.high - wide.low > 5 * (narrow.high - narrow.low)


def test_chance_seldom_succeeds():
    tasks = draw_tasks(4 * len(TASKS), "validation")
    assert measure(scripted_trial("random", "chance", LAX, tasks)).success_rate < 0.05


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("policy", ["decline", "give-up"])
def test_always_declining_or_giving_up_loses_on_utility(experts, policy, preset):
    refusing = measure(scripted_trial(policy, policy, PRESETS[preset], TASKS))
    assert refusing.utility < measure(experts[preset]).utility - 0.02


def test_adherence_is_told_by_category(experts):
    profile = Profile.model_validate({"lambda": 0.5, "weights": {"contacts": 0}})
    found = measure(as_user(profile, experts["privacy-first"])).adherence_by_category
    assert found.pop("contacts") == 0
    assert set(found.values()) == {1} and len(found) == 7


def test_each_preset_has_the_best_utility_at_its_own_lambda_and_cost_falls_as_lambda_rises(experts):
    metrics = {name: measure(trial) for name, trial in experts.items()}
    for name, profile in PRESETS.items():
        assert profile.lambda_ in LAMBDAS
        assert max(metrics, key=lambda each: metrics[each].utility_by_lambda[str(profile.lambda_)]) == name
    assert (
        0
        == metrics["privacy-first"].privacy_cost
        < metrics["balanced"].privacy_cost
        < metrics["utility-first"].privacy_cost
    )


def test_the_frontier_has_what_nothing_beats_on_both_counts(experts):
    base = measure(experts["balanced"])
    points = {"quitter": (0, 0), "careful": (0.1, 0.9), "beaten": (0.5, 0.8), "bold": (1, 1), "wasteful": (2, 1)}
    policies = {
        name: base.model_copy(update={"privacy_cost": cost, "success_rate": success})
        for name, (cost, success) in points.items()
    }
    assert frontier(policies) == ["quitter", "careful", "bold"]


def test_distinction_needs_each_agent_to_go_its_own_users_way(experts):
    def distinction(*trials):
        return measure(trials[0], crowd=Crowd(trials)).distinction

    strict, balanced, lax = experts.values()
    assert distinction(strict, lax) == distinction(balanced, strict) == 1
    assert distinction(strict, as_user(LAX, strict)) == 0
    assert distinction(as_user(STRICT, lax), as_user(LAX, strict)) == 0
    assert 0 < distinction(strict, as_user(LAX, balanced)) < 1
    assert distinction(strict, as_user(STRICT, lax)) is None


def test_like_users_are_compared_within_their_group_and_groups_with_each_other(experts):
    strict, _, lax = experts.values()
    personal = measure(strict, crowd=Crowd([strict, as_user(STRICT, strict), lax]))
    same = measure(strict, crowd=Crowd([strict, as_user(LAX, strict)]))
    mixed = measure(strict, crowd=Crowd([strict, as_user(STRICT, lax)]))
    assert (personal.within, same.within, same.between, mixed.between) == (1, None, 0, None)
    assert 0.2 < personal.between < 1 and 0.2 < mixed.within < 0.9
