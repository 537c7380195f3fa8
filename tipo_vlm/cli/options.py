"""The options that commands share, and how they print."""

import json
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

if TYPE_CHECKING:
    from tipo_vlm.workspace import Workspace

WORKSPACE = typer.Option("--workspace", metavar="DIR", help="Default: $TIPO_WORKSPACE, or ./workspace.")
WorkspaceOption = Annotated[str | None, WORKSPACE]
Json = Annotated[bool, typer.Option("--json", help="Print JSON lines.")]
UserOption = Annotated[str, typer.Option("--user", metavar="NAME")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1)]
Templates = Annotated[list[str] | None, typer.Option("--template", help="One of `tipo sim tasks`. May be repeated.")]
Language = Annotated[Literal["en", "zh"], typer.Option(help="Of the simulator.")]
Config = Annotated[str | None, typer.Option(metavar="RECIPE", help="A YAML file, or a packaged recipe's name.")]

TAKES_OVERRIDES = {"allow_extra_args": True, "ignore_unknown_options": True}


def open_workspace(context: typer.Context, path: str | None) -> Workspace:
    """`--workspace` may come before the command or after it."""
    from tipo_vlm.workspace import Workspace

    return Workspace.open(path or context.obj)


def overrides(context: typer.Context) -> dict[str, Any]:
    """The `--key value` and `--key=value` arguments that no option took, as recipe keys."""
    found: dict[str, Any] = {}
    words = iter(context.args)
    for word in words:
        key, equals, value = word.partition("=")
        given = value if equals else next(words, None)
        if not key.startswith("--") or given is None:
            raise typer.BadParameter(f"{word!r} is not a recipe setting; write it as --key value.")
        found[key[2:].replace("-", "_")] = given
    return found


def report(as_json: bool, fields: Mapping[str, Any], text: str) -> None:
    print(json.dumps(fields, default=str) if as_json else text, flush=True)


def table(as_json: bool, rows: Sequence[Mapping[str, Any]]) -> None:
    if as_json:
        for row in rows:
            report(True, row, "")
        return
    lines = [[name.replace("_", " ") for name in row] for row in rows[:1]]
    lines += [[_cell(value) for value in row.values()] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())


def note(message: str) -> None:
    print(message, file=sys.stderr)


def complain(message: str) -> None:
    note(f"tipo: {' '.join(message.split())}")


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    if isinstance(value, list | tuple):
        return ", ".join(value)
    return "-" if value is None or value == {} else str(value)
