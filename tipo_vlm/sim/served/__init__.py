"""The simulator as an adb device on loopback: a real adb server lists it as a phone."""

from tipo_vlm.sim.served.faults import ALWAYS, FAULTS, Fault
from tipo_vlm.sim.served.handset import Handset
from tipo_vlm.sim.served.wire import Adbd

__all__ = ["ALWAYS", "FAULTS", "Adbd", "Fault", "Handset"]
