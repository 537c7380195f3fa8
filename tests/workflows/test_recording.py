import pytest

from tests.samples import form_of, situation_of
from tipo_vlm.actions import Finish, PressKey, Swipe, Tap, TypeText
from tipo_vlm.agent.attended import AttendedRun
from tipo_vlm.device import Unable
from tipo_vlm.preferences import gather_lessons
from tipo_vlm.preferences.card import CARD, DatasetCard
from tipo_vlm.privacy import PRESETS
from tipo_vlm.sim import DECISIONS, blank_phone, find_task
from tipo_vlm.training.recipes import DEFAULT_DPO, DEFAULT_SFT, DpoRecipe, SftRecipe
from tipo_vlm.users import add_user
from tipo_vlm.workflows.demonstrations import build_demonstrations
from tipo_vlm.workflows.pairs import build_pairs, square_rendering
from tipo_vlm.workflows.recording import Recording
from tipo_vlm.workspace import TipoError

PRIVATELY, CONVENIENTLY = frozenset(DECISIONS), frozenset()


def demonstrate(workspace, owner, stance, template="contacts.employer"):
    task = find_task(template, 3)
    with Recording(workspace, owner, template, seed=3) as recording:
        while recording.episode is None:
            recording.look()
            recording.act(task.expert_action(recording.run.device, stance))
    return recording.episode


def test_a_demonstration_is_imitated_even_where_the_profile_would_choose_otherwise(workspace):
    user = add_user(workspace, "alice", "utility-first")
    episode = demonstrate(workspace, "alice", PRIVATELY)
    lessons = gather_lessons(user.store.episodes(), user.profile)
    taught = {len(each.situation.history): each.chosen for each in (*lessons.pairs, *lessons.replay)}
    assert tuple(taught[step] for step in range(len(taught))) == episode.actions
    assert episode.verdict.success and lessons.dropped["the user says otherwise"]


def test_no_demonstration_is_held_out(workspace):
    user = add_user(workspace, "alice")
    for task in ("Go home.", "Go back to the start."):
        with Recording(workspace, "alice", task) as recording:
            recording.look()
            recording.act(Finish())
    card = DatasetCard.load(build_pairs(user, DpoRecipe.read(DEFAULT_DPO, {"simulator_tasks": 1})) / CARD)
    assert card.rows["replay"]["validation"] == 0


def test_two_demonstrations_of_a_task_are_aligned(workspace):
    user = add_user(workspace, "alice", "privacy-first")
    for stance in (PRIVATELY, CONVENIENTLY):
        episode = demonstrate(workspace, "alice", stance, "shop.coupon")
    assert episode.verdict.success and "{password}" in episode.task
    pairs = gather_lessons(user.store.episodes(), user.profile).pairs
    assert "align" in {each.source for each in pairs}


def test_only_a_finished_demonstration_that_was_shared_feeds_sft(workspace, tmp_path):
    add_user(workspace, "alice")
    shared = demonstrate(workspace, "shared", CONVENIENTLY)
    demonstrate(workspace, "alice", PRIVATELY)
    with Recording(workspace, "shared", "Something of my own") as cut_short:
        cut_short.look()
        cut_short.act(PressKey(key="home"))
    assert cut_short.episode.outcome == "interrupted"
    recipe = SftRecipe.read(DEFAULT_SFT)
    card = DatasetCard.load(build_demonstrations(workspace, recipe, tmp_path, square_rendering(recipe)) / CARD)
    assert card.rows == {"demonstrations": {"train": len(shared.steps)}}


def test_a_correction_becomes_a_pair_and_an_approval_does_not(alice, scripted):
    scripted("wait", "give_up")
    with Recording(alice.workspace, "alice", "Something of my own", watch=True) as recording:
        recording.look()
        recording.approve()
        recording.look()
        recording.act(Finish())
    (pair,) = gather_lessons(alice.store.episodes(), alice.profile).pairs
    assert (pair.source, pair.chosen.type, pair.rejected.type) == ("human", "finish", "give_up")


def test_a_models_reply_is_kept_and_one_that_is_no_action_cannot_be_approved(alice):
    with Recording(alice.workspace, "alice", "contacts.employer", watch=True) as recording:
        recording.look()
        noise = recording.proposal.reply
        with pytest.raises(TipoError, match="not an action"):
            recording.approve()
        recording.act(Finish())
    assert alice.store.get(recording.episode.id).steps[0].reply == noise != ""


def test_a_password_is_not_recorded_through_taps_or_by_being_short():
    run, seen = (
        AttendedRun(blank_phone(0), "Sign in.", PRESETS["balanced"]),
        situation_of(form_of("PIN", password=True)),
    )
    for action in (Tap(x=200, y=700), Swipe(direction="left", x=200, y=700), TypeText(text="ab")):
        with pytest.raises(Unable, match="password"):
            run.take(seen, action)
    run.take(seen, TypeText(text="1234"))
    assert [step.action for step in run.steps] == [TypeText(text="{password}")]


def test_on_a_phone_a_step_that_cannot_be_done_leaves_the_recording_as_it_was(workspace, serve):
    add_user(workspace, "alice")
    adbd = serve()
    with Recording(workspace, "alice", "Look around.", adbd.serial) as recording:
        recording.look()
        with pytest.raises(Unable):
            recording.act(Swipe(direction="up", x=10, y=0))
        for action in (PressKey(key="home"), Finish()):
            recording.look()
            recording.act(action)
    assert ([each.type for each in recording.episode.actions], recording.episode.verdict.success) == (
        ["key", "finish"],
        True,
    )
    Recording(workspace, "alice", "The phone is free again.", adbd.serial).stop()
