"""What the context parser says of a screen."""

from tipo_vlm.privacy.categories import CATEGORIES, Category
from tipo_vlm.screen import Bounds
from tipo_vlm.workspace import Frozen

LOW, HIGH = 1, 2
MASKED = "[masked]"


class Finding(Frozen):
    kind: str
    category: Category
    level: int
    bounds: Bounds
    is_value: bool = False
    """Whether these bounds hold private content, rather than a request for it or a mention of it."""


class Context(Frozen):
    findings: tuple[Finding, ...] = ()

    @property
    def level(self) -> int:
        """0 for nothing private, 1 for low risk, 2 for high."""
        return max((finding.level for finding in self.findings), default=0)

    @property
    def scores(self) -> dict[Category, float]:
        return {
            category: max((each.level / HIGH for each in self.findings if each.category == category), default=0.0)
            for category in CATEGORIES
        }

    @property
    def values(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_value]
