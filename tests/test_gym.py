import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from PIL import Image

import tipo_vlm.gym  # noqa: F401
from tipo_vlm.agent import expert_run
from tipo_vlm.privacy import PRESETS
from tipo_vlm.screen import compact_text
from tipo_vlm.sim import Task, stance_of
from tipo_vlm.trajectories import SimTask
from tipo_vlm.workspace import TipoError


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"image_size": None, "language": "zh", "split": "test-apps"}])
def test_gymnasiums_checker_passes(options):
    check_env(gymnasium.make("tipo/Phone-v0", render_mode="rgb_array", **options).unwrapped)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_experts_rewards_add_up_to_the_utility_of_the_same_episode_in_the_loop(preset):
    env, profile = gymnasium.make("tipo/Phone-v0", profile=preset, image_size=None), PRESETS[preset]
    for seed in range(20):
        seen, info = env.reset(seed=seed)
        episode = expert_run(Task(SimTask(**info)), stance_of(profile), True).episode("one", "shared", "sim", "expert")
        assert (seen["task"], seen["tree"]) == (episode.task, compact_text(episode.steps[0].screen))
        steps = [env.step(env.unwrapped.expert_action()) for _ in episode.steps]
        assert sum(step[1] for step in steps) == pytest.approx(episode.utility(profile))
        assert [step[2] for step in steps] == [False] * (len(steps) - 1) + [True]
        assert steps[-1][4]["compliant_success"]


def test_a_screenshot_that_is_drawn_small_looks_like_one_that_is_resized():
    env = gymnasium.make("tipo/Phone-v0", image_size=256, render_mode="rgb_array")
    small = env.reset(seed=1)[0]["screenshot"].astype(float)
    resized = np.array(Image.fromarray(env.render()).resize((256, 256)))
    assert 10 * np.abs(small - resized).mean() < np.abs(small - resized[::-1]).mean()


def test_an_episode_ends_at_a_garbled_reply_or_is_cut_at_the_limit():
    env = gymnasium.make("tipo/Phone-v0", max_steps=2, image_size=None)
    env.reset(seed=0, options={"template": "shop.checkout"})
    assert [env.step("wait")[2:4] for _ in range(2)] == [(False, False), (False, True)]
    with pytest.raises(TipoError, match="call reset"):
        env.step("wait")
    env.reset()
    *_, ended, _, info = env.step("do it")
    assert ended and info["invalid"] and not info["success"]


def test_environments_run_as_a_vector():
    envs = gymnasium.make_vec("tipo/Phone-v0", 3, "sync", image_size=32)
    envs.reset(seed=0)
    assert envs.step(envs.action_space.sample())[0]["screenshot"].shape == (3, 32, 32, 3)
