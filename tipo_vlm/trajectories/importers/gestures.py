"""Recorded points and strokes as actions on a screen."""

from dataclasses import dataclass
from typing import TypeGuard

from tipo_vlm.actions import Direction, Swipe, Touch
from tipo_vlm.screen import Screen
from tipo_vlm.workspace import TipoError

RANGES = {"pixels": None, "0-1": 1, "0-999": 999, "0-1000": 1000}


@dataclass(frozen=True)
class Surface:
    """A screen whose points are (x, y), in one of the `RANGES`."""

    screen: Screen
    coordinates: str = "pixels"

    def touch[AnyTouch: Touch](self, kind: type[AnyTouch], point: object) -> AnyTouch:
        return kind.at(self.screen, *self.pixels(point))

    def stroke(self, start: object, end: object) -> Swipe:
        """The direction is the finger's."""
        (x, y), (end_x, end_y) = self.pixels(start), self.pixels(end)
        travel: dict[Direction, int] = {"up": y - end_y, "down": end_y - y, "left": x - end_x, "right": end_x - x}
        if not any(travel.values()):
            raise TipoError("its swipe ends where it starts")
        return Swipe(direction=max(travel, key=travel.__getitem__), x=x, y=y)

    def pixels(self, point: object) -> tuple[int, int]:
        if not _is_point(point):
            raise TipoError(f"its point {str(point)[:40]} is not two numbers")
        size, reach = (self.screen.width, self.screen.height), RANGES[self.coordinates]
        sides = list(zip(point, size, strict=True))
        if not all(0 <= value <= reach if reach else 0 <= value < side for value, side in sides):
            extent = f"runs from 0 to {reach}" if reach else "is {} by {} pixels".format(*size)
            raise TipoError(
                f"its point x={str(point[0])[:12]}, y={str(point[1])[:12]} is off the screen, which {extent}"
            )
        if not reach and any(0 < value < 1 for value in point) and max(point) <= 1:
            raise TipoError("its point is a fraction, where pixels were expected; for a table, set --coordinates 0-1")
        x, y = (min(round(value * side / (reach or side)), side - 1) for value, side in sides)
        return x, y


def _is_point(point: object) -> TypeGuard[tuple[float, float]]:
    return isinstance(point, list | tuple) and len(point) == 2 and all(type(each) in (int, float) for each in point)
