import pytest

from tests.samples import episode_of, screen_of
from tipo_vlm.actions import Finish, Mask
from tipo_vlm.agent import SimRun, play
from tipo_vlm.preferences.labels import Labels
from tipo_vlm.preferences.questions import about_offer
from tipo_vlm.sim import draw_tasks
from tipo_vlm.training.recipes import DEFAULT_DPO, DpoRecipe
from tipo_vlm.users import add_user
from tipo_vlm.workflows.browsing import Library, Query, delete_episode
from tipo_vlm.workflows.pairs import build_pairs
from tipo_vlm.workflows.profiles import set_weights
from tipo_vlm.workspace import TipoError

ASKING = screen_of("Allow Heron to access your location?", "[Allow]", "[Deny]", colour="red")


@pytest.fixture
def user(workspace):
    return add_user(workspace, "alice")


def test_the_list_follows_the_store_and_names_a_damaged_file(user):
    library = Library(user.workspace)
    assert library.find(Query()) == []
    for name, task in (("one", "Call Ann."), ("two", "Call Bob.")):
        user.store.add(episode_of((screen_of("Page"), Finish()), name=name, task=task))
    assert [each.id for each in library.find(Query(text="bob CALL"))] == ["two"]
    (damaged := user.store.folder("tests") / "three.json").write_text("{")
    user.store.remove("two")
    assert ([each.id for each in library.find(Query())], library.index("alice").unreadable) == (["one"], [str(damaged)])


def test_deleting_takes_labels_copies_and_only_the_screens_that_nothing_else_shows(user):
    both = (screen_of("Page"), Finish())
    user.store.add(doomed := episode_of((ASKING, Finish()), both, name="doomed", task="Find Heron."))
    user.store.add(episode_of(both, name="kept"))
    Labels(user).add(about_offer("key", doomed, 0), "a")
    build_pairs(user, DpoRecipe.read(DEFAULT_DPO, {"simulator_tasks": 0}))
    with user.workspace.working_for("alice"), pytest.raises(TipoError, match="a job is running"):
        delete_episode(user.store, "doomed")
    delete_episode(user.store, "doomed")
    left = [path for path in user.home.rglob("[!.]*") if path.is_file()]
    assert sorted(path.suffix for path in left) == [".json", ".png", ".xml", ".yaml"]
    assert user.store.get("kept").steps[0].screen.screenshot.size == (400, 800)


@pytest.mark.parametrize("masks", [False, True])
def test_a_models_own_words_are_shown_unless_the_episode_hides_something(user, masks):
    class Chatty:
        def answer(self, situations):
            return [(Mask() if masks and not situations[0].history else Finish(), "I see Ann. finish")]

    run = SimRun(draw_tasks(1, "train")[0])
    list(play(Chatty(), [run]))
    user.store.add(run.episode("one", "alice", "runs", "adapter/v1"))
    last = Library(user.workspace).exchanges(user.store.get("one"))[-1]
    assert (last.reply, last.verbatim) == (("finish", False) if masks else ("I see Ann. finish", True))
    assert run.task in last.prompt


def test_new_weights_keep_the_watchlist_and_the_file_as_it_was_typed(user):
    user.profile_path.write_text(typed := "lambda: 0.2  # for work\nkeywords: [Heron]\n")
    before = user.profile
    for value in (0.3, 0.4):
        set_weights(user, before.model_copy(update={"lambda_": value, "keywords": {}}))
    assert user.profile == before.model_copy(update={"lambda_": 0.4})
    assert (user.home / "profile.previous.yaml").read_text() == typed
