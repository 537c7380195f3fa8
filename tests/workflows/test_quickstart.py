import json

import pytest

from tipo_vlm.trajectories import Store
from tipo_vlm.users import get_user, references
from tipo_vlm.workflows import train
from tipo_vlm.workflows.quickstart import Plan, quickstart
from tipo_vlm.workspace import TipoError


@pytest.fixture
def plan(tiny_model):
    sft = {"model_name_or_path": tiny_model}
    return Plan(demonstrations=3, episodes=2, max_steps=1, sft=sft, dpo={"simulator_tasks": 2})


def test_a_rerun_resumes_at_the_interrupted_stage(workspace, plan, monkeypatch):
    trained, train_adapter = [], train.train_adapter

    def interrupt_once(user, *arguments, **options):
        trained.append(user.name)
        if len(trained) == 2:
            raise KeyboardInterrupt
        return train_adapter(user, *arguments, **options)

    monkeypatch.setattr(train, "train_adapter", interrupt_once)
    with pytest.raises(KeyboardInterrupt):
        quickstart(workspace, plan=plan)
    results = quickstart(workspace, plan=plan)
    assert quickstart(workspace, plan=plan) == results
    assert trained == ["privacy-first", "utility-first", "utility-first"]
    assert references(workspace).names() == ["v1"]
    assert list(results.policies) == ["reference", "privacy-first", "utility-first"]
    assert {episode.sim_task.split for episode in Store(workspace).episodes()} == {"train"}
    assert get_user(workspace, "privacy-first").store.count() == 0


def test_a_smoke_run_does_not_displace_the_current_reference(with_reference, plan):
    quickstart(with_reference, smoke=True, plan=plan)
    versions = references(with_reference)
    assert (versions.names(), versions.current_name()) == (["v1", "v2"], "v1")


def test_an_adapter_that_the_guard_refuses_is_not_passed_over(workspace, plan, monkeypatch):
    monkeypatch.setattr(train.Guard, "conclude", lambda self: ({}, "it lost skill"))
    with pytest.raises(TipoError, match="privacy-first's adapter did not become current: it lost skill"):
        quickstart(workspace, plan=plan)
    assert (workspace.report / "index.html").is_file()


def test_the_smoke_run_does_every_stage_on_the_real_model(tipo, workspace):
    result = tipo("quickstart", "--smoke", "--json")
    assert result.code == 0
    assert [line["policy"] for line in result.json] == ["reference", "privacy-first", "utility-first"]
    stages = json.loads((workspace.report / "metrics.json").read_text())["seconds"]
    assert {stage.split()[0] for stage in stages} == {"collect", "sft", "pairs", "dpo", "evaluate"}
    assert (workspace.report / "index.html").is_file()
