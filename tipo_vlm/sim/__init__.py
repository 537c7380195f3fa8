"""A simulated phone with apps, tasks that hold privacy decisions, and an expert that solves them."""

from tipo_vlm.sim.decisions import DECISIONS, Stance, stance_of
from tipo_vlm.sim.phone import SimPhone
from tipo_vlm.sim.tasks import TEMPLATES, Task, blank_phone, draw_tasks, find_task

__all__ = [
    "DECISIONS",
    "TEMPLATES",
    "SimPhone",
    "Stance",
    "Task",
    "blank_phone",
    "draw_tasks",
    "find_task",
    "stance_of",
]
