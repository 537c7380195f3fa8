"""The adb driver against adbutils' own calls, our own work in a step, and the switch between users."""

import multiprocessing
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median
from typing import Any

from adbutils import AdbClient

from tipo_vlm.actions import Action, Tap
from tipo_vlm.agent import play
from tipo_vlm.agent.guarded import GuardedRun, Rules
from tipo_vlm.device.phone import AdbPhone
from tipo_vlm.device.private_server import private_server
from tipo_vlm.device.server import Server
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.privacy import PRESETS
from tipo_vlm.screen import Screen, Screenshot
from tipo_vlm.sim import STARTER_TEMPLATES, blank_phone, draw_tasks
from tipo_vlm.sim.served import Adbd, Handset
from tipo_vlm.training.recipes import DEFAULT_SFT, SftRecipe
from tipo_vlm.trajectories import Situation, Store
from tipo_vlm.workflows.pairs import square_rendering
from tipo_vlm.workspace import SHARED, Workspace

_DELAYS = {"with_delays": (1.0, 0.5), "without_delays": (0.0, 0.0)}

type Show = Callable[[int], None]


def benchmark_phone(model: str, repeats: int, captures: Sequence[Path] = ()) -> dict[str, Any]:
    """Medians. Each repeat has another screen: the simulator's, or the next of the `captures`."""
    figures: dict[str, Any] = {}
    with private_server() as server:
        for name, delays in _DELAYS.items():
            with _served(server, delays, captures) as (phone, show):
                in_turn = _seconds(
                    show, repeats, partial(_in_turn, AdbClient(server.host, server.port).device(phone.serial))
                )
                ours = _seconds(show, repeats, phone.observe)
                figures[name] = {
                    "observe_ratio": round(in_turn / ours, 2),
                    "adbutils_ms": round(1000 * in_turn),
                    "observe_ms": round(1000 * ours),
                    "own_work_ms": round(1000 * _own_work(phone, show, repeats), 1),
                }
    return {**figures, **_switching(model, repeats), "screens": "captures" if captures else "simulator"}


@contextmanager
def _served(server: Server, delays: tuple[float, float], captures: Sequence[Path]) -> Iterator[tuple[AdbPhone, Show]]:
    """The phone is another process, so that this one's CPU time is ours alone."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, delays, captures), daemon=True)
    process.start()

    def show(number: int) -> None:
        ours.send(number)
        ours.recv()

    try:
        with AdbPhone(ours.recv(), server=server) as phone:
            yield phone, show
    finally:
        process.kill()


def _serve(pipe: Connection, delays: tuple[float, float], captures: Sequence[Path]) -> None:
    handset = Handset(blank_phone(0), *delays)
    with Adbd(handset) as adbd:
        pipe.send(adbd.serial)
        while True:
            number = pipe.recv()
            tree = captures[number % len(captures)] if captures else None
            drawn = draw_tasks(number + 1, "validation", templates=STARTER_TEMPLATES)[-1].phone().observe()
            handset.still = still = _capture(tree) if tree else drawn
            pipe.send(still.screenshot and len(still.screenshot.data))


def _capture(tree: Path) -> Screen:
    """With its screenshot as `screencap` writes one."""
    screen = Screen.from_files(tree, next(path for path in tree.parent.glob(f"{tree.stem}.*") if path != tree))
    assert screen.screenshot
    return replace(screen, screenshot=Screenshot.drawn(partial(screen.screenshot.image().convert, "RGBA")))


def _in_turn(device: Any) -> None:
    device.screenshot()
    device.dump_hierarchy()
    device.app_current()


def _seconds(show: Show, repeats: int, job: Callable[[], object]) -> float:
    times = []
    for number in range(repeats):
        show(number)
        started = time.perf_counter()
        job()
        times.append(time.perf_counter() - started)
    return median(times)


class _Instant:
    """All that a model's policy does in a step but the model: it builds the prompt and parses a reply."""

    rendering = square_rendering(SftRecipe.read(DEFAULT_SFT))

    def act(self, situations: Sequence[Situation]) -> list[Action]:
        (situation,) = situations
        screen = situation.screen
        self.rendering.prompt(situation)
        tap = Tap.at(screen, *screen.bounds.centre)
        return [self.rendering.parse(self.rendering.spell(tap, screen), screen)]


def _own_work(phone: AdbPhone, show: Show, repeats: int) -> float:
    """CPU time, over all threads, to observe, parse, prompt, check for risk, act and store."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Workspace.open(folder))
        for number in range(repeats, 2 * repeats):
            show(number)
            started = time.process_time()
            run = GuardedRun(phone, "Tap the middle.", PRESETS["privacy-first"], Rules(max_steps=1, ask=False))
            list(play(_Instant(), [run]))
            if run.steps:
                store.add(run.episode(str(number), SHARED, "benchmark", "benchmark"))
                times.append(time.process_time() - started)
    return median(times)


def _switching(model: str, repeats: int) -> dict[str, float]:
    """Each switch is to an adapter that has not been loaded before."""
    from tipo_vlm.models.host import Host
    from tipo_vlm.models.lora import attach_new, save_adapter
    from tipo_vlm.models.manifest import Manifest
    from tipo_vlm.models.vlm import Vlm

    recipe, rendering, host = SftRecipe.read(DEFAULT_SFT), Rendering(), Host()
    vlm = Vlm.load(model, rendering)
    attach_new(vlm, recipe.lora_r, recipe.lora_alpha, recipe.lora_layers)
    blank: dict[str, Any] = {"reference": None, "collections": (), "templates": (), "recipe": {}, "metrics": {}}
    manifest = Manifest.model_validate(
        {"owner": SHARED, "base_model": vlm.name, "base_fingerprint": vlm.fingerprint, "rendering": rendering, **blank}
    )
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for number in range(repeats + 1):
            save_adapter(vlm, manifest, adapter := Path(folder, str(number)))
            started = time.perf_counter()
            with host.using(adapter):
                times.append(time.perf_counter() - started)
    return {"load_model_ms": round(1000 * times[0]), "switch_user_ms": round(1000 * median(times[1:]), 1)}
