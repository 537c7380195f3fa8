"""The local page of `tipo ui`. Routes call workflows, and the page's scripts draw what they return."""

from tipo_vlm.web.server import Site

__all__ = ["Site"]
