"""Steps a second in the Gymnasium environment, resets and judging included."""

import time
from collections.abc import Iterator
from typing import Any

import gymnasium

from tipo_vlm.gym import PhoneEnv
from tipo_vlm.trajectories import Language


def benchmark_simulator(episodes: int, language: Language = "en") -> Iterator[dict[str, Any]]:
    """The expert's episodes are played again. They are short and see no screen twice, which is the slowest case."""
    for number, image_size in enumerate((None, 64, 128, 512)):
        seeds = range(number * episodes, (number + 1) * episodes)
        teacher = PhoneEnv(profile="privacy-first", language=language, image_size=None)
        scripts = {seed: _script(teacher, seed) for seed in seeds}
        env = gymnasium.make("tipo/Phone-v0", profile="privacy-first", language=language, image_size=image_size)
        started = time.perf_counter()
        for seed, actions in scripts.items():
            env.reset(seed=seed)
            for action in actions:
                env.step(action)
        steps = sum(map(len, scripts.values()))
        yield {"image_size": image_size, "steps": steps, "steps_per_second": steps / (time.perf_counter() - started)}


def _script(env: PhoneEnv, seed: int) -> list[str]:
    env.reset(seed=seed)
    actions, over = [], False
    while not over:
        actions.append(env.expert_action())
        over = any(env.step(actions[-1])[2:4])
    return actions
