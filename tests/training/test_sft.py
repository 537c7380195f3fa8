import pytest
from trl import SFTConfig, SFTTrainer

from tipo_vlm.models.lora import load_adapted
from tipo_vlm.preferences import gather_lessons
from tipo_vlm.preferences.dataset import EXAMPLE_FEATURES, to_dataset
from tipo_vlm.privacy import PRESETS
from tipo_vlm.sim import draw_tasks
from tipo_vlm.training.fast_path import trainer_settings
from tipo_vlm.training.recipes import Optimization
from tipo_vlm.training.sft import TipoSFTTrainer


def test_training_follows_stock_sft_trainer(tiny_reference, tmp_path):
    ours, stock = (load_adapted(tiny_reference, "float32", trainable=True) for _ in range(2))
    stock.model.set_attn_implementation("sdpa")
    steps = gather_lessons([], PRESETS["balanced"], draw_tasks(14, "train")).replay
    examples = to_dataset(steps, EXAMPLE_FEATURES, ours.rendering, "shared")
    recipe = Optimization(learning_rate=1e-2, max_steps=3, per_device_train_batch_size=3, logging_steps=1)
    config = SFTConfig(**trainer_settings(recipe, tmp_path))
    histories = []
    for build in (
        lambda: TipoSFTTrainer(ours, recipe, examples, tmp_path),
        lambda: SFTTrainer(stock.model, args=config, train_dataset=examples, processing_class=stock.processor),
    ):
        trainer = build()
        trainer.train()
        histories.append([log[key] for log in trainer.state.log_history[:-1] for key in ("loss", "grad_norm")])
    assert len(histories[0]) == 6
    assert histories[0] == pytest.approx(histories[1], abs=1e-3)
