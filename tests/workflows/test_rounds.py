from tests.samples import Scripted
from tipo_vlm.actions import Finish, PressKey
from tipo_vlm.agent import SimRun, play
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.preferences import gather_lessons
from tipo_vlm.privacy import PRESETS
from tipo_vlm.sim import draw_tasks
from tipo_vlm.users import add_user


def test_every_mistake_of_a_policy_is_put_right_in_the_state_that_it_led_to():
    run = SimRun(draw_tasks(1, "train", templates=["bank.pay"])[0])
    list(play(Scripted(PressKey(key="back"), PressKey(key="back"), Finish()), [run]))
    pairs = gather_lessons([run.episode("one", "alice", "rounds", "adapter/v1")], PRESETS["privacy-first"]).pairs
    assert [(pair.chosen.type, pair.rejected.type) for pair in pairs] == [
        ("tap", "key"),
        ("tap", "key"),
        ("open", "finish"),
    ]


def test_each_round_is_played_by_the_version_before_on_new_tasks(tipo, with_reference):
    user = add_user(with_reference, "alice", "privacy-first")
    lines = tipo("user", "update", "alice", "--rounds", 2, "--round-tasks", 2, "--simulator_tasks", 0, "--json").json
    assert [(line["round"], line["version"], line["played"]["episodes"]) for line in lines] == [
        (1, "v1", 2),
        (2, "v2", 2),
    ]
    episodes = list(user.store.episodes())
    assert sorted(episode.source for episode in episodes) == ["adapter/v1"] * 2 + ["reference/v1"] * 2
    assert len({episode.sim_task.model_dump_json() for episode in episodes}) == 4
    assert lines[1]["rows"] > lines[0]["rows"]
    assert Manifest.of(user.adapters.path()).collections == ("alice/rounds",)
