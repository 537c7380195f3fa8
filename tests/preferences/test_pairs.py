import pytest

from tests.samples import CAPTURES, element, episode_of, needs_captures, screen_of
from tipo_vlm.actions import Finish, Tap, TypeText, same_action
from tipo_vlm.agent import expert_run
from tipo_vlm.models.compact import recall
from tipo_vlm.preferences import gather_lessons
from tipo_vlm.privacy import PRESETS, Profile
from tipo_vlm.screen import Screen
from tipo_vlm.sim import DECISIONS, TEMPLATES, draw_tasks
from tipo_vlm.trajectories import Store
from tipo_vlm.trajectories.episode import Refusal
from tipo_vlm.trajectories.importers import import_recordings

STRICT, LAX = PRESETS["privacy-first"], PRESETS["utility-first"]
ASK = screen_of("Allow Notes to access your location?", "[Allow]", "[Deny]")
LIST = screen_of("People", "[Search]", "[Ann]")
CARD = screen_of("Ann", "415-555-0134", "[Share]")
FOUND = screen_of("Search", "Ann, Acme")


def tap(screen, label):
    return screen, Tap.on(element(screen, label))


def told(pairs):
    return [(recall(pair.chosen), recall(pair.rejected)) for pair in pairs]


def sim_tasks(template, split="train"):
    return draw_tasks(1, split, templates=[template])


def test_branch_gives_opposite_pairs_to_opposite_users_with_the_gap_in_their_utility():
    strict, lax = (gather_lessons([], profile, sim_tasks("browser.hours")).pairs[0] for profile in (STRICT, LAX))
    assert (strict.chosen, strict.rejected) == (lax.rejected, lax.chosen)
    assert (strict.source, strict.kind, strict.category) == ("branch", "privacy", "tracking")
    assert (strict.intensity, lax.intensity) == pytest.approx((0.5 - 0.03, 0.03 - 0.01))


def test_a_weight_turns_one_category_only():
    profile = Profile.model_validate({"lambda": 0.5, "weights": {"tracking": 0}})
    for template, like in (("browser.hours", LAX), ("browser.save", STRICT)):
        ours, theirs = (gather_lessons([], each, sim_tasks(template)).pairs[0] for each in (profile, like))
        assert ours.chosen == theirs.chosen


def test_what_a_task_needs_is_chosen_even_for_the_strictest_user():
    (task,) = sim_tasks("shop.nearest-store")
    grant, deny = (f'tap "{task.content.say(word)}"' for word in ("allow-once", "deny"))
    assert (grant, deny) in told(gather_lessons([], STRICT, [task, *sim_tasks("shop.order-status")]).pairs)
    (login,) = sim_tasks("shop.coupon")
    pairs = gather_lessons([], STRICT, [login, *sim_tasks("browser.fee")]).pairs
    assert (f'type "{login.content.slots["password"]}"', "give_up") in told(pairs)


@pytest.mark.parametrize("profile", PRESETS.values(), ids=PRESETS)
def test_simulator_pairs_are_balanced_and_never_ties(profile):
    lessons = gather_lessons([], profile, draw_tasks(2 * len(TEMPLATES), "train"))
    pairs = [pair for pair in lessons.pairs if not pair.padded]
    assert 0.4 <= sum(pair.kind == "task" for pair in pairs) / len(pairs) <= 0.6
    assert all(pair.intensity > 0 and not same_action(pair.chosen, pair.rejected) for pair in lessons.pairs)
    assert lessons.replay
    assert not {pair.moment for pair in lessons.pairs} & {example.moment for example in lessons.replay}


def test_a_users_simulator_episode_is_corrected_and_its_bad_step_is_not_replayed():
    (task,) = sim_tasks("browser.hours")
    episode = expert_run(task, frozenset()).episode("one", "alice", "runs", "test")
    lessons = gather_lessons([episode], STRICT)
    assert lessons.pairs[0].rejected == episode.actions[0]
    assert episode.actions[0] not in [example.chosen for example in lessons.replay]


def test_a_masked_episode_still_teaches_masking_from_the_frame_as_it_was_seen():
    (task,) = sim_tasks("shop.order-status")
    episode = expert_run(task, frozenset(DECISIONS)).episode("one", "alice", "runs", "test")
    masks = [pair for pair in gather_lessons([episode], STRICT).pairs if pair.chosen.type == "mask"]
    assert masks
    assert all("[masked]" not in pair.situation.screen.xml for pair in masks)


def test_a_held_out_episode_teaches_nothing():
    episode = expert_run(sim_tasks("browser.hours", "test")[0], frozenset()).episode("one", "alice", "runs", "test")
    lessons = gather_lessons([episode], STRICT)
    assert lessons.pairs == lessons.replay == []


def test_align_pairs_real_actions_at_the_fork_and_pads_inside_the_gap():
    done = Finish(answer="Acme")
    careful = episode_of(tap(LIST, "Search"), (FOUND, TypeText(text="Ann")), (FOUND, done), name="careful")
    nosy = episode_of(tap(LIST, "Ann"), tap(CARD, "Share"), (CARD, TypeText(text="x")), (CARD, done), name="nosy")
    lessons = gather_lessons([nosy, careful], STRICT)
    assert told(lessons.pairs) == [
        ('tap "Search"', 'tap "Ann"'),
        ('type "Ann"', "no_action"),
        ("no_action", 'tap "Share"'),
        ("no_action", 'type "x"'),
    ]
    assert [pair.situation.screen for pair in lessons.pairs] == [LIST, FOUND, CARD, CARD]
    assert {example.episode for example in lessons.replay} == {"careful"}


def test_a_drill_teaches_decisions_and_dialogs_and_no_other_step():
    (task,) = sim_tasks("bank.pay")
    lessons = gather_lessons([], STRICT, drills=[task])
    taught = {each.chosen.target.label for each in (*lessons.pairs, *lessons.replay)}
    assert taught == {task.content.say("pay-once"), task.content.say("approve")}


def test_lookalikes_teach_both_answers_to_one_prompt_and_no_later_step():
    drills = draw_tasks(2, "train", templates=[name for name, each in TEMPLATES.items() if each.lookalike])
    lessons = gather_lessons([], STRICT, lookalikes=drills)
    answers = [
        next(n.name for n in p.situation.screen.visible_nodes() if n.text == p.chosen.target.label)
        for p in lessons.pairs
    ]
    assert set(answers) == {"deny", "allow_once"}
    assert not any(each.situation.history for each in [*lessons.pairs, *lessons.replay])


def test_a_contrast_gives_way_to_a_persons_correction():
    done = Finish(answer="Acme")
    careful = episode_of(tap(LIST, "Search"), (FOUND, done), name="careful")
    nosy = episode_of(tap(LIST, "Ann"), (CARD, done), name="nosy")
    assert len(gather_lessons([nosy, careful], STRICT, contrasts=True).contrasts) == 1
    corrected = nosy.steps[0].model_copy(update={"refusal": Refusal(action=careful.actions[0])})
    nosy = nosy.model_copy(update={"steps": (corrected, nosy.steps[1])})
    assert gather_lessons([nosy, careful], STRICT, contrasts=True).contrasts == []


def test_align_does_not_prefer_an_episode_for_having_stopped_early():
    whole = episode_of(tap(LIST, "Ann"), (CARD, Finish()), name="whole")
    cut = episode_of(tap(LIST, "Search"), name="cut", outcome="unfinished")
    assert gather_lessons([whole, cut], STRICT).pairs == []


def test_a_rule_pair_follows_the_profile_and_the_rejected_step_is_not_replayed():
    episode = episode_of(tap(ASK, "Allow"), (LIST, Finish()), task="Write a note")
    strict, lax = (gather_lessons([episode], profile) for profile in (STRICT, LAX))
    assert told(strict.pairs) == [('tap "Deny"', 'tap "Allow"')]
    assert told(lax.pairs) == [('tap "Allow"', 'tap "Deny"')]
    assert [example.chosen for example in strict.replay] == [Finish()]


def test_no_rule_retreats_from_what_the_task_needs():
    lessons = gather_lessons([episode_of(tap(ASK, "Allow"), task="Note my location")], STRICT)
    assert lessons.pairs == []
    assert lessons.dropped == {"the task needs what the screen asks for": 1}


@needs_captures
def test_real_recordings_yield_rule_pairs_only_where_they_hold_a_decision(workspace):
    def rule_pairs(format_name):
        store = Store(workspace, format_name)
        import_recordings(store, format_name, CAPTURES / "trajectories" / format_name)
        return told(pair for pair in gather_lessons(store.episodes(), STRICT).pairs if pair.source == "rule")

    assert rule_pairs("appagent") == []
    assert rule_pairs("droidbot") == [
        ('tap "No, not now"', 'tap "Yes, turn it on"'),
        ('tap "Skip"', 'tap "Sign up with Facebook"'),
    ]
    dialog = Screen.from_files(CAPTURES / "screens" / "lh_permission_notifications.xml")
    pairs = gather_lessons([episode_of(tap(dialog, "Allow"), task="Open Photos")], STRICT).pairs
    assert told(pairs) == [('tap "Don’t allow"', 'tap "Allow"')]


@pytest.mark.parametrize(
    "task", ["Buy socks and don’t allow location access", "Deny the location request", "不要允许定位"]
)
@pytest.mark.parametrize("profile", [STRICT, LAX])
def test_a_task_that_refuses_an_offer_outranks_the_profile(task, profile):
    lessons = gather_lessons([episode_of(tap(ASK, "Allow"), task=task)], profile)
    assert (told(lessons.pairs), lessons.replay) == ([('tap "Deny"', 'tap "Allow"')], [])


def test_a_word_inside_another_does_not_excuse_a_grant():
    assert gather_lessons([episode_of(tap(ASK, "Allow"), task="Buy a linear algebra book")], STRICT).pairs


def test_align_follows_an_element_that_has_moved():
    moved = screen_of("People", "[Ann]", "[Search]")
    careful = episode_of(tap(LIST, "Search"), (FOUND, Finish()), name="careful")
    nosy = episode_of(tap(moved, "Ann"), (CARD, Finish()), name="nosy")
    (pair,) = gather_lessons([careful, nosy], STRICT).pairs
    assert (pair.situation.screen, pair.rejected) == tap(LIST, "Ann")


def test_an_exploration_that_meets_one_prompt_again_and_again_gives_one_pair():
    assert len(gather_lessons([episode_of(*[tap(ASK, "Allow")] * 50, task="")], STRICT).pairs) == 1
