from pathlib import Path

import pytest
import torch

from tests.samples import weights_of
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.training.recipes import DEFAULT_DPO, DEFAULT_SFT, RECIPES, DpoRecipe, SftRecipe
from tipo_vlm.workflows import study
from tipo_vlm.workflows.quickstart import Plan
from tipo_vlm.workspace import TipoError, read_yaml


def test_every_packaged_recipe_loads():
    from accelerate.commands.config.config_args import load_config_from_file

    readers = {
        "accelerate_configs": lambda path: load_config_from_file(str(path)),
        "quickstart": lambda path: Plan.model_validate(read_yaml(path)),
        "study": lambda path: study.Plan.read(path).following("TIPO", {}),
        "sft": SftRecipe.read,
        "dpo": DpoRecipe.read,
    }
    paths = list(RECIPES.rglob("*.yaml"))
    assert len(paths) >= 5
    for path in paths:
        assert (readers.get(path.parent.name) or readers[path.stem[:3]])(path)


def test_the_sft_objective_takes_no_loss_type():
    with pytest.raises(TipoError, match="takes no loss_type"):
        DpoRecipe.read(DEFAULT_DPO, {"objective": "sft", "loss_type": "ipo"})


def test_a_number_that_yaml_reads_as_text_is_still_a_number(tmp_path):
    (tmp_path / "dpo.yaml").write_text("learning_rate: 1e-4\n")
    assert DpoRecipe.read(tmp_path / "dpo.yaml").learning_rate == 1e-4


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ({"lerning_rate": 1}, "unknown key 'lerning_rate'; did you mean 'learning_rate'"),
        ({"push_to_hub": True}, "push_to_hub needs a hub_model_id"),
        ({"max_length": 1024}, "unknown key 'max_length'"),
        ({"dtype": "float8"}, "dtype: Input should be"),
        ({"image_size": 100}, "multiple of 64"),
        ({"max_steps": 0}, "max_steps"),
    ],
)
def test_a_wrong_key_or_value_is_named(overrides, cause):
    with pytest.raises(TipoError, match=cause):
        SftRecipe.read(DEFAULT_SFT, overrides)


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ({"loss_type": "sigmod"}, "loss_type.0: Input should be"),
        ({"loss_type": "hinge,ipo", "loss_weights": 1}, "one number for each"),
        ({"label_smoothing": 0.1}, "works only with"),
        ({"loss_type": "exo_pair"}, "label_smoothing above 0"),
        ({"loss_type": "aot"}, "objective: dpo"),
        ({"lora_r": 64}, "lora_r comes from the reference"),
        ({"model_name_or_path": "a/b", "reference": "v1"}, "not both"),
    ],
)
def test_settings_that_would_be_ignored_or_meaningless_are_refused(overrides, cause):
    with pytest.raises(TipoError, match=cause):
        DpoRecipe.read(DEFAULT_DPO, overrides)


FAMILIES = {
    "smolvlm-256m": ("smolvlm", "compact", "0-1000"),
    "gui-owl-1.5-4b": ("qwen3-vl", "mobile_use", "0-1000"),
    "qwen3-vl-2b": ("qwen3-vl", "mobile_use", "0-999"),
    "qwen2.5-vl-3b": ("qwen2.5-vl", "mobile_use", "pixels"),
}


@pytest.mark.parametrize(
    "path", sorted(RECIPES.glob("*/dpo*.yaml")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_every_recipe_runs_two_steps_on_its_stand_in(path, stand_ins, tipo):
    """Each DPO recipe, after the SFT recipe of the same name."""
    family, dialect, coordinates = FAMILIES[path.parent.name]
    model, short = ["--model_name_or_path", stand_ins[family], "--max_pixels", 20000], ["--max_steps", 2, "--json"]
    assert {each.name[3:] for each in path.parent.glob("sft*")} <= {each.name[3:] for each in path.parent.glob("dpo*")}
    tipo("user", "add", "alice")
    if (sft := path.with_name(path.name.replace("dpo", "sft"))).exists():
        tipo("collect", "--episodes", 3)
        assert tipo("train", "sft", "--config", sft, *model, *short).code == 0
        model = []
    result = tipo("train", "dpo", "--config", path, "--user", "alice", "--simulator_tasks", 2, *model, *short)
    assert result.code == 0, result.err

    adapter = Path(result.json[0]["path"])
    manifest = Manifest.of(adapter)
    assert (manifest.rendering.dialect, manifest.rendering.coordinates) == (dialect, coordinates)
    assert manifest.load_in_4bit == ("qlora" in path.name)
    before, after = weights_of(adapter.parents[3] / "shared" / "references" / manifest.reference), weights_of(adapter)
    assert all(each.dtype == torch.float32 and "vis" not in name for name, each in after.items())
    assert all(not torch.equal(before[name], each) for name, each in after.items() if "lora_B" in name)
    assert (
        tipo("run", "--user", "alice", "--device", "sim", "shop.order-status", "--json").json[-1]["outcome"]
        == "invalid"
    )
