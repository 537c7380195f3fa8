"""Simulator runs that go through the adb driver and a real adb server, and are judged as those in process are."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tipo_vlm.actions import Action
from tipo_vlm.agent.simulated import SimRun
from tipo_vlm.device import Unable
from tipo_vlm.device.phone import AdbPhone
from tipo_vlm.device.server import Server
from tipo_vlm.sim import Task
from tipo_vlm.sim.served import Adbd, Handset
from tipo_vlm.trajectories import Situation


class _RunOverAdb(SimRun):
    def _perform(self, situation: Situation, action: Action) -> None:
        # In process too, an action that cannot be done changes nothing and the episode goes on.
        with self.phone.step(action), suppress(Unable):
            self.device.act(action)


@contextmanager
def sim_run(task: Task, max_steps: int, server: Server | None) -> Iterator[SimRun]:
    """Through `server`, or in process if there is none."""
    if server is None:
        yield SimRun(task, max_steps)
        return
    run = _RunOverAdb(task, max_steps)
    with Adbd(Handset(run.phone)) as adbd:
        try:
            with AdbPhone(adbd.serial, server=server) as run.device:
                yield run
        finally:
            server.disconnect(adbd.serial)
