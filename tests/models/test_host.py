"""One base model for many users, and the step that needs no device."""

import pytest
import torch
from safetensors.torch import load_file, save_file

from tests.samples import give_adapter, screen_of, situation_of
from tipo_vlm import Agent, TipoError
from tipo_vlm.actions import Invalid, Tap, TypeText
from tipo_vlm.models.host import Host
from tipo_vlm.models.lora import WEIGHTS, attach_new, load_adapted, save_adapter
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.models.scoring import Scorer
from tipo_vlm.models.vlm import Vlm


@torch.no_grad()
def score(vlm):
    rows = vlm.rows(vlm.rendering.prompt(situation_of(screen_of("[Go]"))), ["finish"])
    return Scorer(vlm).scores(rows, vlm.model.active_adapter).logps.item()


@pytest.fixture
def adapters(tiny_model, tiny_reference, tmp_path):
    """Two of one shape, and one of another rank, depth and image size."""
    made = []
    for seed, (rank, layers, size) in enumerate([(4, None, 128), (4, None, 128), (2, 1, 64)]):
        vlm = Vlm.load(tiny_model, Rendering(image_size=size), "float32")
        torch.manual_seed(seed)
        attach_new(vlm, rank, 8, layers)
        for name, weight in vlm.model.named_parameters():
            if "lora_B" in name:
                torch.nn.init.normal_(weight, std=0.1)
        made.append(tmp_path / str(seed))
        save_adapter(vlm, Manifest.of(tiny_reference).model_copy(update={"rendering": vlm.rendering}), made[-1])
    return made


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_each_adapter_acts_on_the_shared_model_as_it_does_alone(adapters, dtype):
    alone, host, models = [score(load_adapted(each, dtype)) for each in adapters], Host(dtype), set()
    assert len(set(alone)) == 3
    for number in (0, 1, 2, 1, 0, 2, 0):
        with host.using(adapters[number]) as vlm:
            assert score(vlm) == alone[number]
            models.add(id(vlm.model))
    assert len(models) == 1


def test_a_switch_that_fails_leaves_nobody_with_anothers_weights(adapters):
    good, bad, _ = adapters
    weights = load_file(bad / WEIGHTS)
    save_file({**weights, max(weights): torch.zeros(1, 1)}, bad / WEIGHTS)
    host = Host("float32")
    with host.using(good) as vlm:
        before = score(vlm)
    with pytest.raises(TipoError, match="cannot load the adapter"), host.using(bad):
        pass
    with host.using(good) as vlm:
        assert score(vlm) == before


def test_agents_share_one_model(alice, monkeypatch):
    give_adapter(alice.workspace, "bob")
    screen = screen_of("[Go]")
    first = Agent("alice", alice.workspace).step("Go.", screen.screenshot.image(), screen.xml)
    monkeypatch.setattr(Vlm, "load", None)
    assert Agent("bob", alice.workspace.root).step("Go.", screen.screenshot.data, screen.xml) == first
    assert isinstance(first, Invalid)  # Random weights spell no action.


def test_a_step_needs_no_device_and_sees_no_secret(alice, scripted):
    policy, screen = scripted('tap "Go" #2'), screen_of("Hello hunter2", "[Go]")
    agent, history = Agent("alice", alice.workspace), [TypeText(text="hunter2")]
    assert agent.step("Log in.", None, screen.xml, history, secrets={"pw": "hunter2"}) == Tap.on(screen.elements[1])
    assert Rendering().text(policy.situations[0]).splitlines()[:3] == [
        "Task: Log in. Secrets: {pw}.",
        'Done: type "{pw}"',
        'text "Hello {pw}" #1',
    ]
    assert alice.store.count() == 0
    for screenshot, tree in [(None, None), (b"not an image", screen.xml), (None, "<oops")]:
        with pytest.raises(TipoError):
            agent.step("Go.", screenshot, tree)
