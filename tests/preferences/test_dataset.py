from datasets import config, load_dataset

from tests.samples import element, episode_of, screen_of
from tipo_vlm.actions import Tap
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.preferences import gather_lessons
from tipo_vlm.preferences.dataset import SPLITS, load_split, save_lessons
from tipo_vlm.preferences.rows import Shelf
from tipo_vlm.privacy import PRESETS
from tipo_vlm.sim import draw_tasks

RENDERING = Rendering(image_size=128)


def save(workspace, user, preset="privacy-first", tasks=14):
    lessons = gather_lessons([], PRESETS[preset], draw_tasks(tasks, "train"))
    return lessons, save_lessons(lessons, workspace.home(user) / "pairs", RENDERING, user, [])


def test_rows_survive_saving_in_trls_vision_format(workspace):
    lessons, folder = save(workspace, "alice")
    rows = [row for split in SPLITS for row in load_split(folder, split=split)]
    pairs = [pair for pair in lessons.pairs if not pair.padded]
    assert sorted((row["prompt"][0]["content"][1]["text"], row["intensity"]) for row in rows) == sorted(
        (RENDERING.text(pair.situation), pair.intensity) for pair in pairs
    )
    assert {row["prompt"][0]["content"][0]["type"] for row in rows} == {"image"}
    assert {row["images"][0].size for row in rows} == {(128, 128)}
    assert "no_action" not in str([(row["chosen"], row["rejected"]) for row in rows])
    assert all("no_action" in str((row["chosen"], row["rejected"])) for row in load_split(folder, "padded"))


def test_no_task_is_on_both_sides_of_the_split(workspace):
    _, folder = save(workspace, "alice", tasks=42)
    train, validation, test = (
        {task for name in ("default", "padded", "replay") for task in load_split(folder, name, split)["task"]}
        for split in SPLITS
    )
    assert len(train) > 5 * len(test) > 0
    assert len(validation) == len(test)
    assert not (train & test or train & validation or validation & test)


def test_a_template_with_several_tasks_is_not_held_out_whole(workspace):
    tasks = draw_tasks(4, "train", templates=["bank.code", "messages.first"])
    lessons = gather_lessons([], PRESETS["privacy-first"], tasks)
    folder = save_lessons(lessons, workspace.home("alice") / "pairs", RENDERING, "alice", [])
    taught = set(load_split(folder)["task"])
    assert {task.template.name for task in tasks if task.text in taught} == {"bank.code", "messages.first"}


def test_of_a_few_recordings_every_decision_trains_and_one_without_any_validates(workspace):
    ask, plain = screen_of("Allow Maps to access your location?", "[Allow]", "[Deny]"), screen_of("[Go]")
    episodes = [episode_of((ask, Tap.on(element(ask, "Allow"))), task=f"Ask {n}.", name=f"a{n}") for n in range(3)]
    episodes.append(episode_of((plain, Tap.on(element(plain, "Go"))), task="Go on.", name="plain"))
    lessons = gather_lessons(episodes, PRESETS["privacy-first"])
    folder = save_lessons(lessons, workspace.home("alice") / "pairs", RENDERING, "alice", [])
    assert len(load_split(folder)) == 3
    assert list(load_split(folder, "replay", "validation")["task"]) == ["Go on."]


def test_shelved_lessons_give_the_same_files_and_hold_no_screen(workspace, tmp_path):
    profile, tasks, folders = PRESETS["privacy-first"], draw_tasks(8, "train"), []
    with (tmp_path / "shelf").open("w+b") as file:
        for shelve in (lambda example: example, Shelf(file, RENDERING, "alice").put):
            lessons = gather_lessons([], profile, tasks, contrasts=True, shelve=shelve)
            folders.append(save_lessons(lessons, workspace.home("alice") / "pairs", RENDERING, "alice", []))
    assert folders[0] == folders[1]
    assert not any(each.situation.screen.xml for each in [*lessons.pairs, *lessons.replay])


def test_loading_never_gives_another_users_rows_or_stale_ones(workspace, tmp_path):
    seen = []
    for user, preset in (("alice", "privacy-first"), ("bob", "utility-first"), ("alice", "utility-first")):
        _, folder = save(workspace, user, preset)
        ours = load_split(folder)
        stock = load_dataset(str(folder), split="train", cache_dir=str(tmp_path / "cache"))
        assert set(ours["user"]) == set(stock["user"]) == {user}
        assert list(ours["chosen"]) == list(stock["chosen"])
        seen.append(list(ours["chosen"]))
    assert seen[0] != seen[2]
    assert len(list(folder.parent.glob("alice-*"))) == 1


def test_our_loading_writes_no_cache(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(config, "HF_DATASETS_CACHE", tmp_path / "outside")
    assert load_split(save(workspace, "alice")[1]).cache_files == []
    assert not (tmp_path / "outside").exists()
