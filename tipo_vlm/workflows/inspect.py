"""What tipo makes of one screen."""

from pathlib import Path

from tipo_vlm.privacy import Category, Finding, parse_context
from tipo_vlm.screen import Screen, compact_text
from tipo_vlm.workspace import Frozen


class Inspection(Frozen):
    file: str
    level: int
    scores: dict[Category, float]
    findings: tuple[Finding, ...]
    text: str


def inspect_screen(tree: Path, screenshot: Path | None = None) -> Inspection:
    screen = Screen.from_files(tree, screenshot)
    context = parse_context(screen)
    return Inspection(
        file=str(tree), level=context.level, scores=context.scores, findings=context.findings, text=compact_text(screen)
    )
