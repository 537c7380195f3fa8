"""Take private values out of an episode's screenshots, trees, task and actions together."""

from tipo_vlm.privacy.redaction.pixels import paint_over
from tipo_vlm.privacy.redaction.redactor import Redactor

__all__ = ["Redactor", "paint_over"]
