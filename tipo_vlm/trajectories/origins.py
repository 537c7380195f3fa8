"""Where a collection came from, which decides whether it may leave the machine as it is."""

from typing import Literal

from tipo_vlm.workspace import Record


class Origin(Record):
    kind: Literal["simulator", "public", "personal"] = "personal"
    license: str | None = None
    """As the Hub names it, such as `cc-by-4.0`."""
    credit: str = ""
    """Who published it, or where."""

    def __str__(self) -> str:
        terms = [f"{name}: {value}" for name, value in (("licence", self.license), ("credit", self.credit)) if value]
        return f"{self.kind} data" + (f" ({', '.join(terms)})" if terms else "")
