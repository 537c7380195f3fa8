import pytest
from pyarrow.parquet import read_table
from trl import SFTConfig, SFTTrainer

from tests.samples import screen_of, situation_of
from tipo_vlm.actions import Mask, Wait
from tipo_vlm.models.lora import load_adapted
from tipo_vlm.preferences import Example, gather_lessons
from tipo_vlm.preferences.demonstrations import write_demonstrations
from tipo_vlm.preferences.rows import in_memory
from tipo_vlm.privacy import PRESETS
from tipo_vlm.sim import draw_tasks
from tipo_vlm.training.fast_path import trainer_settings
from tipo_vlm.training.recipes import Recipe
from tipo_vlm.training.sft import TipoSFTTrainer


def test_one_situation_is_one_row_that_teaches_each_reply_in_its_share(tiny_reference, tmp_path):
    vlm, situation = load_adapted(tiny_reference, "float32", trainable=True), situation_of(screen_of("[OK]"))
    shown = [Example("one", situation, action) for action in (Wait(), Mask(), Mask())]
    trainer = TipoSFTTrainer(
        vlm, Recipe(learning_rate=1), write_demonstrations(shown, vlm.rendering, "shared", tmp_path / "rows"), tmp_path
    )
    (row,) = trainer.train_dataset
    apart = [{**row, "replies": [reply], "shares": [1.0]} for reply in ("wait", "mask", "mask")]
    merged, separate = (trainer.compute_loss(trainer.model, trainer.collate(batch)).item() for batch in ([row], apart))
    assert merged == pytest.approx(separate, abs=1e-5)


def test_training_follows_stock_sft_trainer(tiny_reference, tmp_path):
    ours, stock = (load_adapted(tiny_reference, "float32", trainable=True) for _ in range(2))
    steps = gather_lessons([], PRESETS["balanced"], draw_tasks(14, "train")).replay
    write_demonstrations(steps, ours.rendering, "shared", tmp_path / "rows")
    examples = in_memory(read_table(tmp_path / "rows"))
    recipe = Recipe(learning_rate=1e-2, max_steps=3, per_device_train_batch_size=3, logging_steps=1)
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
