import pytest

from tipo_vlm.training.recipes import DEFAULT_SFT, RECIPES, DpoRecipe, SftRecipe
from tipo_vlm.workflows.quickstart import Plan
from tipo_vlm.workspace import TipoError, read_yaml


def test_every_packaged_recipe_loads():
    from accelerate.commands.config.config_args import load_config_from_file

    readers = {
        "accelerate_configs": lambda path: load_config_from_file(str(path)),
        "quickstart": lambda path: Plan.model_validate(read_yaml(path)),
        "sft": SftRecipe.read,
        "dpo": DpoRecipe.read,
    }
    paths = list(RECIPES.rglob("*.yaml"))
    assert len(paths) >= 5
    for path in paths:
        assert (readers.get(path.parent.name) or readers[path.stem])(path)


def test_a_number_that_yaml_reads_as_text_is_still_a_number(tmp_path):
    (tmp_path / "dpo.yaml").write_text("learning_rate: 1e-4\n")
    assert DpoRecipe.read(tmp_path / "dpo.yaml").learning_rate == 1e-4


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ({"lerning_rate": 1}, "unknown key 'lerning_rate'; did you mean 'learning_rate'"),
        ({"push_to_hub": True}, "unknown key 'push_to_hub'"),
        ({"max_length": 1024}, "unknown key 'max_length'"),
        ({"dtype": "float8"}, "dtype: Input should be"),
        ({"image_size": 100}, "multiple of 64"),
        ({"max_steps": 0}, "max_steps"),
    ],
)
def test_a_wrong_key_or_value_is_named(overrides, cause):
    with pytest.raises(TipoError, match=cause):
        SftRecipe.read(DEFAULT_SFT, overrides)
