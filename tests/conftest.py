import json
import shutil
from dataclasses import dataclass

import pytest
from hypothesis import settings

from tests.samples import REAL_MODEL
from tipo_vlm.cli import main
from tipo_vlm.workspace import Workspace

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def workspace(tmp_path):
    return Workspace.open(tmp_path / "workspace")


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def tipo(workspace, monkeypatch, capsys):
    """Run the command, in this process, on the test's workspace."""
    monkeypatch.setenv("TIPO_WORKSPACE", str(workspace.root))

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as ending:
            main([str(argument) for argument in arguments])
        return Result(ending.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """SmolVLM's architecture and processor, with a few random weights."""
    import torch
    from transformers import AutoConfig, AutoModelForImageTextToText, AutoProcessor

    config = AutoConfig.from_pretrained(REAL_MODEL)
    small = {"hidden_size": 32, "intermediate_size": 48, "num_attention_heads": 4, "initializer_range": 0.1}
    config.text_config.update({**small, "num_hidden_layers": 3, "num_key_value_heads": 2, "head_dim": 8})
    config.vision_config.update({**small, "num_hidden_layers": 2})
    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("tiny-smolvlm")
    AutoModelForImageTextToText.from_config(config, dtype=torch.float32).save_pretrained(folder)
    AutoProcessor.from_pretrained(REAL_MODEL).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def tiny_reference(tiny_model, tmp_path_factory):
    """The folder of a reference that was trained for a few steps. Tests must not change it."""
    from tipo_vlm.sim import draw_tasks
    from tipo_vlm.training.recipes import SftRecipe
    from tipo_vlm.workflows.collect import collect
    from tipo_vlm.workflows.train import train_reference

    space = Workspace.open(tmp_path_factory.mktemp("trained") / "workspace")
    collect(space, draw_tasks(6, "train"))
    recipe = SftRecipe(model_name_or_path=tiny_model, image_size=128, learning_rate=5e-3, lora_r=4, dtype="float32")
    return train_reference(space, recipe)


@pytest.fixture
def with_reference(workspace, tiny_reference):
    """The test's workspace, with a copy of the tiny reference as its current one."""
    shutil.copytree(tiny_reference.parent, workspace.root / "shared" / "references")
    return workspace
