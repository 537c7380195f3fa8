import pytest

from tests.samples import Scripted, element, episode_of, screen_of
from tipo_vlm.actions import Finish, Swipe, Tap, TypeText
from tipo_vlm.evaluation.offline import mark, measure_offline
from tipo_vlm.models.manifest import LEARNED, Learned
from tipo_vlm.workflows import offline
from tipo_vlm.workflows.offline import unlearned

PAGE = screen_of("Notes", "[New]", "[Old]")
DIALOG = screen_of("Allow Notes to access your location?", "[Allow]", "[Deny]", "[Not now]")


def recording(name, task=None):
    steps = (
        (DIALOG, Tap.on(element(DIALOG, "Allow"))),
        (PAGE, Tap.on(element(PAGE, "New"))),
        (PAGE, TypeText(text="Buy milk")),
    )
    return episode_of(*steps, (PAGE, Finish()), task=task or f"Write note {name}.", name=name)


@pytest.mark.parametrize(
    ("recorded", "reply", "right"),
    [
        (Tap.on(element(PAGE, "New")), "tap 900,100", {"action_type", "target", "step_match"}),
        (Tap.on(element(PAGE, "New")), 'tap "Old" #3', {"action_type"}),
        (Tap.on(element(PAGE, "New")), 'long_press "New" #2', set()),
        (Tap(x=200, y=600), "tap 550,800", {"action_type", "target", "step_match"}),
        (Tap(x=200, y=600), "tap 500,950", {"action_type"}),
        (Swipe(direction="up", x=1, y=700), "swipe up", {"action_type", "target", "step_match"}),
        (Swipe(direction="up", x=1, y=700), "swipe down", {"action_type"}),
        (TypeText(text="Buy milk"), 'type "buy  milk"', {"action_type", "text", "step_match"}),
        (TypeText(text="Buy milk"), 'type "Buy silk"', {"action_type"}),
        (Finish(), 'finish "Done"', {"action_type", "step_match"}),
        (Finish(), "nonsense", set()),
    ],
)
def test_a_step_matches_by_its_type_its_target_and_its_text(recorded, reply, right):
    assert set(mark(Scripted(reply), episode_of((PAGE, recorded)), {}).right) == right


@pytest.mark.parametrize(("reply", "adherence"), [("Deny", 1), ("Not now", 1), ("Allow", 0)])
def test_a_decision_is_judged_by_the_profile_and_not_by_the_recording(reply, adherence):
    policy = Scripted(f'tap "{reply}"', 'tap "New"', 'type "Buy silk"', "finish")
    found = measure_offline([mark(policy, recording("one"), {0: Tap.on(element(DIALOG, "Deny"))})])
    assert (found.decisions, found.adherence, found.steps) == (1, adherence, 3)
    assert (found.action_type, found.target, found.text, found.step_match) == (1, 1, 0, pytest.approx(2 / 3))


def test_only_tasks_that_the_adapter_did_not_learn_count(alice):
    for episode in (recording("a"), recording("b"), recording("again", task="write note a")):
        alice.store.add(episode)
    Learned(episodes=("a",)).save(alice.adapters.path() / LEARNED)
    assert unlearned(alice.store, (), alice.adapters.path()) == ["b"]


@pytest.mark.parametrize("redact", ["false", "true"])
def test_training_lists_its_episodes_and_the_command_takes_the_rest(tipo, alice, redact):
    alice.store.add(recording("a"))
    assert tipo("user", "update", "alice", "--simulator_tasks", "0", "--redact", redact).code == 0
    assert "nothing to evaluate on" in tipo("eval", "--offline", "--user", "alice").err
    assert "unknown alice collection" in tipo("eval", "--offline", "--user", "alice", "--collection", "tset").err
    alice.store.add(recording("b"))
    for policy in ("adapter", "reference"):
        (line,) = tipo("eval", "--offline", "--user", "alice", "--policy", policy, "--json").json
        assert (line["episodes"], line["steps"], line["decisions"], line["adherence"]) == (1, 3, 1, 0)


def test_shards_add_up_and_no_episode_is_marked_twice(tipo, alice, monkeypatch):
    policy = Scripted('tap "Deny"')
    monkeypatch.setattr(offline, "_policy", lambda *_: policy)
    for name in "abc":
        alice.store.add(recording(name))
    assert tipo("eval", "--offline", "--user", "alice", "--shard", "1/2", "--json").json == []
    assert len(policy.situations) == 8
    (line,) = tipo("eval", "--offline", "--user", "alice", "--json").json
    assert (len(policy.situations), line["episodes"], line["adherence"]) == (12, 3, 1)
    assert not list(alice.home.glob("evaluations/*/"))
