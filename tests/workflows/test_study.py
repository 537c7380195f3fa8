import json

import pytest

from tests.samples import Scripted, screen_of, situation_of, weights_of
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.preferences.rows import prompt_of, text_of
from tipo_vlm.privacy import PRESETS
from tipo_vlm.training.objectives import rows_for
from tipo_vlm.training.recipes import DpoRecipe
from tipo_vlm.trajectories import Store
from tipo_vlm.users import add_user, list_users, references
from tipo_vlm.workflows.evaluate import scripted_trial
from tipo_vlm.workflows.pairs import build_pairs
from tipo_vlm.workflows.study import Plan, lab
from tipo_vlm.workflows.study.running import seat_environments
from tipo_vlm.workflows.study.table import Findings, Row, best_arm, markdown
from tipo_vlm.workflows.study.variations import Briefed, training_rows

USERS = ["privacy-first", "utility-first"]
PLAN = {
    "dpo": {"simulator_tasks": 1, "report_to": "none"},
    "comparison": {"users": USERS, "tests": ["validation/en"], "episodes": 1},
    "arms": {"tipo": {}, "prompt": {"method": "prompt"}, "rule": {"method": "rule"}},
    "experiments": {
        "final": {"users": USERS[:1], "tests": ["test-apps/zh"], "episodes": 1, "arm": "tipo", "blank": True}
    },
}


@pytest.fixture
def study(tipo, tmp_path):
    def run(*arguments, **changes):
        (tmp_path / "plan.yaml").write_text(json.dumps(PLAN | changes))
        return tipo("study", "--config", tmp_path / "plan.yaml", *arguments)

    return run


def test_a_study_resumes_makes_nothing_twice_and_changes_no_version(study, with_reference, monkeypatch):
    trained, fit = [], lab.fit

    def interrupted_once(trainer, *arguments):
        trained.append(len(trainer.train_dataset))
        if len(trained) == 2:
            raise OSError("stopped")
        return fit(trainer, *arguments)

    monkeypatch.setattr(lab, "fit", interrupted_once)
    assert study().code == 2
    lines = study("--json").json
    assert study("--json").json == lines
    assert len(trained) == 4
    rows = {line["name"]: line["rows"] for line in lines}
    assert rows["tipo"] == rows["prompt"] > rows["final"] > rows["rule"] == 0
    folder = with_reference.home("shared") / "studies"
    assert len({str(weights_of(each)) for each in folder.glob("adapters/*/")}) == 3
    assert Findings.load(folder / "report" / "results.json").experiments[0].test == "test-apps/zh"
    assert (folder / "report" / "frontier.svg").is_file()
    assert (references(with_reference).names(), list_users(with_reference)) == (["v1"], [])


def test_workers_run_the_arms_and_a_users_study_stays_in_their_folder(study, with_reference):
    add_user(with_reference, "alice")
    lines = study("--user", "alice", "--workers", 2, "--arm", "rule", "--seed", 1, "--seed", 2, "--json").json
    assert [(line["name"], line["users"]["alice"]["episodes"]) for line in lines] == [("rule", 2)]
    assert len(list(with_reference.home("alice").glob("studies/trials/*.json"))) == 2
    assert not (with_reference.home("shared") / "studies").exists()


def test_each_worker_sees_one_gpu():
    seats = seat_environments(3, ["4", "7"], threads=8)
    assert [(each["CUDA_VISIBLE_DEVICES"], each["OMP_NUM_THREADS"]) for each in seats] == [
        ("4", "2"),
        ("7", "2"),
        ("4", "2"),
    ]


@pytest.mark.parametrize(
    ("arguments", "changes", "cause"),
    [
        (["--arm", "tpio"], {}, "did you mean 'tipo'"),
        (["--betta", "1"], {}, "did you mean 'beta'"),
        (["--dataset_name", "org/pairs"], {}, "name them with --user"),
        ([], {"comparison": {"users": USERS, "tests": ["test/en"]}}, "must be validation splits"),
        ([], {"experiments": {"late": {"users": ["strict"], "tests": ["test/en"]}}}, "unknown profile 'strict'"),
        ([], {"experiments": {"late": {"users": USERS, "tests": ["train/en"]}}}, "a held-out split"),
    ],
)
def test_a_wrong_plan_is_refused_before_any_work(study, workspace, arguments, changes, cause):
    result = study(*arguments, **changes)
    assert result.code == 2 and cause in result.err
    assert not workspace.home("shared").exists()


def test_the_packaged_plan_has_ten_arms_that_all_differ():
    jobs = Plan.read().compared({})
    assert len({(job.arm.method, job.recipe.outcome) for job in jobs}) == len(jobs) == 10
    assert len({(job.recipe.simulator_tasks, job.recipe.max_steps, job.recipe.learning_rate) for job in jobs}) == 1
    assert all(set(USERS) <= job.everybody.keys() for job in Plan.read().following("profile in the prompt", {}))


def test_the_objectives_are_taught_the_same_steps(workspace):
    recipe = DpoRecipe(learning_rate=1, objective="trajectory", simulator_tasks=30)
    dataset = build_pairs(add_user(workspace, "alice", "privacy-first"), recipe)

    def taught(objective):
        steps = [
            step for rows in rows_for(dataset, objective) for row in rows for step in row.get("chosen_steps", [row])
        ]
        said = {(prompt_of(step).text, text_of(step.get("completion") or step["chosen"])) for step in steps}
        return {each for each in said if each[1] != "no_action"}

    assert taught("tipo") == taught("dpo") == taught("trajectory") == taught("sft")


def test_a_study_trains_its_own_reference_apart_from_the_shared_episodes(study, workspace, tiny_model):
    plan = {
        "demonstrations": {"train/en": 1, "train/zh": 1},
        "sft": {"model_name_or_path": tiny_model, "image_size": 64},
    }
    assert [study("--arm", "rule", **plan).code for _ in range(2)] == [0, 0]
    (version,) = workspace.home("shared").glob("studies/reference/shared/references/v*")
    assert Manifest.of(version).mix == plan["demonstrations"]
    assert (references(workspace).names(), Store(workspace).count()) == ([], 0)


def test_fewer_pairs_flipped_labels_and_the_profile_in_the_prompt(workspace):
    def rows(arm="tipo", **experiment):
        plan = PLAN | {"experiments": {"it": {"users": USERS, "tests": ["test/en"], "arm": arm, **experiment}}}
        job = Plan.model_validate(plan | {"dpo": {"objective": "dpo"}}).following("tipo", {})[0]
        return [list(each) for each in training_rows(dataset, job, user.profile)]

    user = add_user(workspace, "alice", "privacy-first")
    dataset = build_pairs(user, Plan.model_validate(PLAN | {"dpo": {"simulator_tasks": 7}}).compared({})[0].recipe)
    (whole, _), (ten, _), (five, _), (noisy, _) = rows(), rows(pairs=10), rows(pairs=5), rows(pairs=10, flipped=0.2)
    assert len(whole) > len(rows_for(dataset, "dpo")[0])
    assert (len(ten), len(five)) == (10, 5) and all(row in ten for row in five)
    turned = [(one, other) for one, other in zip(ten, noisy, strict=True) if one != other]
    assert [text_of(one["chosen"]) == text_of(other["rejected"]) for one, other in turned] == [True, True]

    first = prompt_of(rows("prompt")[0][0]).text.splitlines()[0]
    assert first == f"Task: {whole[0]['task']} My profile: privacy-first."
    policy = Scripted("finish")
    Briefed(policy, user.profile).act([situation_of(screen_of("Hi"), whole[0]["task"])])
    assert Rendering().text(policy.situations[0]).splitlines()[0] == first


def test_the_best_arm_wins_and_the_table_says_which_arms_cannot_be_told_from_it():
    arms = {"deaf": [USERS[0]] * 2, "near": USERS, "right": USERS}
    plan = Plan.model_validate(
        PLAN | {"arms": {name: {} for name in arms}, "comparison": {**PLAN["comparison"], "episodes": 12}}
    )

    def tasks_of(job, test):
        return job.tasks(test, ())

    def outcome(job):
        tasks = tasks_of(job, "validation/en")
        played = [scripted_trial("expert", each, PRESETS[each], tasks).attempts for each in arms[job.name]]
        if job.name == "near":
            played[0][0] = played[1][0]
        return lab.Outcome(job, {"validation/en": dict(zip(USERS, played, strict=True))}, 0, 0)

    outcomes = list(map(outcome, plan.compared({})))
    winner = best_arm(Row.all_of(outcomes, tasks_of))
    findings = Findings(winner=winner, comparison=Row.all_of(outcomes, tasks_of, winner), experiments=())
    assert (winner, findings.undecided) == ("right", ["near"])
    assert "| deaf | 12 validation/en | privacy-first | 100 (100, 100) |" in markdown(findings)
    assert "| 0 (0, 0) | −50 (−50, −50) |" in markdown(findings)
