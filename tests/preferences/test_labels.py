import random

import pytest

from tests.samples import element, episode_of, private_episode, screen_of
from tipo_vlm.actions import Finish, Tap
from tipo_vlm.preferences import gather_lessons
from tipo_vlm.preferences.agenda import belief_from, simulator_topics
from tipo_vlm.preferences.belief import Belief, Topic
from tipo_vlm.preferences.dataset import load_split
from tipo_vlm.preferences.human import heeding
from tipo_vlm.preferences.labels import Labels
from tipo_vlm.preferences.questions import about_attempts, about_decision, about_offer
from tipo_vlm.privacy import Profile
from tipo_vlm.sim import DECISIONS, draw_tasks, stance_of
from tipo_vlm.training.recipes import DEFAULT_DPO, DpoRecipe
from tipo_vlm.users import add_user
from tipo_vlm.workflows.benchmarks.onboarding import benchmark_onboarding
from tipo_vlm.workflows.interview import Interview
from tipo_vlm.workflows.pairs import build_pairs, feedback_fingerprint

ASKING = screen_of("Allow Maps to access your location?", "[Allow]", "[Deny]")
ALLOW, DENY = (Tap.on(element(ASKING, label)) for label in ("Allow", "Deny"))


@pytest.fixture
def user(workspace):
    return add_user(workspace, "alice", "privacy-first")


def lessons_of(user, **options):
    return gather_lessons(user.store.episodes(), user.profile, labels=Labels(user), **options)


@pytest.mark.parametrize(
    ("answer", "pairs"),
    [
        ("skip", [("rule", "Deny", "Allow")]),
        ("b", [("human", "Allow", "Deny")]),
        ("tie", []),
        ("both_bad", [("human", "ask", "Deny"), ("human", "ask", "Allow")]),
    ],
)
def test_a_label_outranks_the_automatic_pair_on_its_screen(user, answer, pairs):
    user.store.add(episode := episode_of((ASKING, ALLOW), (screen_of("Map"), Finish())))
    unlabelled = feedback_fingerprint(user)
    Labels(user).add(about_offer("key", episode, 0), answer)

    def words(action):
        return action.target.label if isinstance(action, Tap) else action.type

    assert [(each.source, words(each.chosen), words(each.rejected)) for each in lessons_of(user).pairs] == pairs
    assert feedback_fingerprint(user) != unlabelled


def test_strength_sets_a_pairs_weight_and_the_order_of_the_sides_changes_nothing(user):
    user.store.add(episode := episode_of((ASKING, ALLOW)))
    question, found = about_offer("key", episode, 0), []
    for shown, answer, strength in ((question, "a", 1), (question.swapped(), "b", 3)):
        assert Labels(user).add(shown, answer, strength).private
        found += lessons_of(user).pairs
    assert [(each.chosen, round(each.intensity, 3)) for each in found] == [(DENY, 0.083), (DENY, 0.25)]


@pytest.mark.parametrize("onboarding", [False, True])
def test_a_label_turns_the_top_up_on_its_decision_unless_it_went_into_the_profile(user, onboarding):
    asked, other = draw_tasks(2, "train", templates=[simulator_topics()[Topic.of("reject-ads")][0]])
    question = about_decision("key", asked, "reject-ads", frozenset())
    Labels(user).add(question, "b", onboarding=onboarding)
    theirs = about_decision("other", other, "reject-ads", stance_of(user.profile))
    pairs = [
        each for each in lessons_of(user, top_up=[other]).pairs if (each.source, each.kind) == ("branch", "privacy")
    ]
    (pair,) = (each for each in pairs if each.situation.history == theirs.history)
    assert pair.chosen == theirs.sides[not onboarding].steps[0].action


def test_a_label_turns_its_own_decision_and_no_other_of_the_category(user):
    (task,) = draw_tasks(1, "train", templates=["shop.order-status"])
    Labels(user).add(about_decision("key", task, "summarize", frozenset()), "b")
    assert stance_of(heeding(user.profile, Labels(user).all())) == stance_of(user.profile) - {"summarize"}


def test_a_label_holds_on_both_attempts_screens_and_along_the_way_that_was_preferred(user):
    early, late = (
        screen_of(clock, *"abcdefghi", "[Nearby]", "Allow Maps to access your location?", "[Allow]", "[Deny]")
        for clock in ("9:41", "9:42")
    )
    first = episode_of((early, Tap.on(element(early, "Nearby"))), (ASKING, ALLOW), (ASKING, Finish()), name="first")
    second = episode_of((late, Tap.on(element(late, "Deny"))), (screen_of("Map"), Finish()), name="second")
    user.store.add(first), user.store.add(second)
    Labels(user).add(about_attempts("key", first, second), "a")
    lessons = lessons_of(user)
    taught = [each.chosen for each in (*lessons.pairs, *lessons.replay) if len(each.situation.history) < 2]
    assert {each.target.label for each in taught if isinstance(each, Tap)} == {"Nearby", "Allow"}


def test_every_training_decision_makes_a_question_whose_sides_start_on_one_screen():
    for topic, templates in simulator_topics().items():
        for template in templates:
            asked = (
                about_decision("key", task, topic.decision, frozenset())
                for task in draw_tasks(8, "train", 5, [template])
            )
            private, convenient = next(filter(None, asked)).sides
            assert private.steps[0].screen is convenient.steps[0].screen
            assert private.success and convenient.success
            assert topic.category in {each.category for each in convenient.exposures}, topic


def test_two_attempts_are_shown_from_where_they_part_until_they_agree():
    start, more, end = screen_of("[Map]"), screen_of("[Type it]"), screen_of("Done")
    opening = (start, Tap.on(element(start, "Map")))
    quick = episode_of(opening, (ASKING, ALLOW), (end, Finish()), name="quick")
    careful = episode_of(opening, (ASKING, DENY), (more, Tap.on(element(more, "Type it"))), (end, Finish()))
    question = about_attempts("key", quick, careful)
    assert (len(question.history), [len(side.steps) for side in question.sides]) == (1, [1, 2])
    assert (question.topic.category, question.topic.threshold, question.private) == ("location", 0.08, 1)
    assert about_attempts("key", quick, quick) is None


def test_a_label_on_a_persons_own_screen_is_redacted_with_it_and_never_held_out(user):
    for number in range(10):
        user.store.add(episode_of((screen_of("Page"), Finish()), task=f"Task {number}", name=str(number)))
    user.store.add(episode := private_episode())
    Labels(user).add(about_offer("key", episode, 0), "b")
    (row,) = load_split(build_pairs(user, DpoRecipe.read(DEFAULT_DPO, {"simulator_tasks": 0, "redact": True})))
    assert row["source"] == "human" and "0134" not in str(row)


def test_own_episodes_are_asked_about_once_and_held_out_ones_never(user):
    user.store.add(episode_of((ASKING, ALLOW), name="own"))
    held = {"sim_task": draw_tasks(1, "test")[0].spec, "task": "Held out."}
    for name, action in (("first", ALLOW), ("second", DENY)):
        user.store.add(episode_of((ASKING, action), name=name).model_copy(update=held))
    interview = Interview(user)
    for _ in range(14):
        interview.answer(interview.next_question(), "skip")
    assert [each.key for each in interview.labels.all() if "simulator" not in each.key] == ["offer/own/0"]


def test_an_interview_finds_what_someone_guards_with_the_sides_shuffled(user):
    true = Profile.model_validate({"lambda": 0.5, "weights": {"contacts": 0, "tracking": 0}})
    interview, places, topics = Interview(user), set(), list(simulator_topics())
    for _ in range(24):
        question = interview.next_question()
        assert question.topic == topics[belief_from(interview.labels.standing()).worth(topics).argmax()]
        private = question.topic.decision in stance_of(true)
        interview.answer(question, "ab"[question.private if private else 1 - question.private])
        places.add(question.private)
    assert len(stance_of(interview.fitted_profile()) ^ stance_of(true)) <= 1
    assert places == {0, 1}


def test_fifteen_noisy_answers_fit_a_profile_and_chosen_questions_beat_random_ones():
    for figures in benchmark_onboarding(users=40, answers=15, seed=7):
        assert figures["chosen"] >= 0.85 and figures["chosen"] > figures["random"] > figures["unasked"]


def test_any_answers_give_a_valid_profile():
    draw, topics = random.Random(0), list(map(Topic.of, DECISIONS))
    for count in (0, 1, 5000):
        belief = Belief((draw.choice(topics), draw.choice([True, True, False, None])) for _ in range(count))
        assert belief.profile().lambda_ > 0 and (belief.worth(topics) >= 0).all()
