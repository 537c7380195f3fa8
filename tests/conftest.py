import json
import shutil
from contextlib import ExitStack
from dataclasses import dataclass

import pytest
from hypothesis import settings

from tests.samples import REAL_MODEL, save_llava
from tipo_vlm.cli import main
from tipo_vlm.workspace import Workspace

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "adb_program" in item.fixturenames:
            item.add_marker("adb")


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
def stand_ins(tiny_model, tmp_path_factory):
    """A tiny random model of each family's real architecture, and of one that takes the unshared path."""
    from tipo_vlm.models.prompt import Rendering
    from tipo_vlm.models.stand_ins import save_stand_in
    from tipo_vlm.workflows.benchmarks.data import simulator_lessons

    spelling, folder = Rendering(dialect="mobile_use"), tmp_path_factory.mktemp("stand-ins")
    texts = [
        spelling.system(screen) + spelling.text(pair.situation) + spelling.spell(pair.chosen, screen)
        for pair in simulator_lessons(12, seed=0)[0]
        for screen in [pair.situation.screen]
    ]
    qwen = {name: save_stand_in(f"{name}-tiny", folder / name, texts) for name in ("qwen2.5-vl", "qwen3-vl")}
    return {"smolvlm": tiny_model, **qwen, "llava": save_llava(folder / "llava", qwen["qwen3-vl"])}


@pytest.fixture(scope="session")
def tiny_reference(tiny_model, tmp_path_factory):
    """The folder of a reference that was trained for a few steps. Tests must not change it."""
    from tipo_vlm.sim import draw_tasks
    from tipo_vlm.training.recipes import SftRecipe
    from tipo_vlm.workflows.collect import collect
    from tipo_vlm.workflows.train import train_reference

    space = Workspace.open(tmp_path_factory.mktemp("trained") / "workspace")
    collect(space, draw_tasks(6, "train"))
    recipe = SftRecipe(
        model_name_or_path=tiny_model, image_size=128, learning_rate=5e-3, lora_r=4, lora_layers=2, dtype="float32"
    )
    return train_reference(space, recipe)


@pytest.fixture
def with_reference(workspace, tiny_reference):
    """The test's workspace, with a copy of the tiny reference as its current one."""
    shutil.copytree(tiny_reference.parent, workspace.root / "shared" / "references")
    return workspace


@pytest.fixture(scope="session")
def adb_program():
    from adbutils import adb_path

    return adb_path()


@pytest.fixture
def adb_server(adb_program):
    from tipo_vlm.device.private_server import private_server

    with private_server() as server:
        yield server


@pytest.fixture
def adb(adb_server, monkeypatch):
    """The tests' own adb server, as the one that the environment names. No other can be started."""
    for name in ("ADB_SERVER_SOCKET", "ANDROID_ADB_SERVER_ADDRESS", "ANDROID_ADB_SERVER_HOST", "ANDROID_SERIAL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(adb_server.port))
    monkeypatch.setenv("ADBUTILS_ADB_PATH", shutil.which("false"))
    return adb_server


@pytest.fixture
def serve(adb):
    """Attach a simulated phone that is set up for a template. Its `handset` takes faults."""
    from tipo_vlm.sim import draw_tasks
    from tipo_vlm.sim.served import Adbd, Handset

    with ExitStack() as stack:

        def attach(template="contacts.employer", connect=True):
            task = draw_tasks(1, "train", templates=[template])[0]
            adbd = stack.enter_context(Adbd(Handset(task.phone())))
            adbd.task = task
            if connect:
                adb.choose(adbd.serial)
            return adbd

        yield attach


@pytest.fixture
def drive(serve):
    """A served phone, and the driver on it."""
    from tests.samples import QUICK
    from tipo_vlm.device.phone import AdbPhone

    with ExitStack() as stack:

        def open_phone(template="contacts.employer", **options):
            adbd = serve(template)
            return adbd.handset, stack.enter_context(AdbPhone(adbd.serial, **{"patience": QUICK, **options}))

        yield open_phone


@pytest.fixture
def alice(with_reference):
    """A privacy-first user whose adapter is a copy of the tiny reference."""
    from tests.samples import give_adapter

    return give_adapter(with_reference, "alice")


@pytest.fixture
def scripted(monkeypatch):
    """Have every `Agent` reply with these lines in turn. Returns the policy, which keeps its prompts."""
    from tests.samples import Scripted
    from tipo_vlm import Agent

    def script(*replies):
        policy = Scripted(*replies)
        monkeypatch.setattr(Agent, "policy", policy)
        return policy

    return script


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """A stand-in Hub as the endpoint, and empty Hugging Face caches."""
    from datasets import config
    from huggingface_hub import constants

    from tests.hub.stand_in import StandInHub

    with StandInHub() as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("HF_TOKEN", "stand-in-token")
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", True)  # The stand-in takes large files by LFS.
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hf" / "hub"))
        monkeypatch.setattr(config, "HF_DATASETS_CACHE", tmp_path / "hf" / "datasets")
        yield server
        server.shutdown()
