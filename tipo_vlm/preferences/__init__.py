"""From episodes to preference pairs. `dataset` turns them into Hugging Face datasets, and imports that library."""

from tipo_vlm.preferences.gather import gather_lessons
from tipo_vlm.preferences.pairs import Example, Lessons, Pair

__all__ = ["Example", "Lessons", "Pair", "gather_lessons"]
