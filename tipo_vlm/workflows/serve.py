"""Serve the simulator to adb."""

import secrets
from collections.abc import Sequence

from tipo_vlm.sim import TEMPLATES, blank_phone, find_task
from tipo_vlm.sim.served import ALWAYS, FAULTS, Adbd, Handset
from tipo_vlm.workspace.errors import unknown


def serve_simulator(
    port: int = 0,
    task: str | None = None,
    seed: int | None = None,
    faults: Sequence[str] = (),
    dump_seconds: float = 0,
    screenshot_seconds: float = 0,
) -> tuple[Adbd, str | None]:
    """A server to enter with `with`, and the text of the task that its phone is set up for."""
    seed = secrets.randbits(32) if seed is None else seed
    known = find_task(task, seed) if task else None
    if task and not known:
        raise unknown("task template", task, TEMPLATES)
    if wrong := [name for name in faults if name not in FAULTS]:
        raise unknown("fault", wrong[0], FAULTS)
    handset = Handset(known.phone() if known else blank_phone(seed), dump_seconds, screenshot_seconds)
    handset.faults.update({fault: ALWAYS for fault in FAULTS if fault in faults})
    return Adbd(handset, port), known.text if known else None
