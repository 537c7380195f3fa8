"""Commands for single screens."""

from pathlib import Path
from typing import Annotated

import typer

from tipo_vlm.cli import options
from tipo_vlm.cli.options import Json


def inspect(
    trees: Annotated[list[Path], typer.Argument(metavar="XML...", help="View trees, as uiautomator dumps them.")],
    screenshot: Annotated[Path | None, typer.Option(metavar="IMG", help="The screenshot of the one tree.")] = None,
    as_json: Json = False,
    workspace: Annotated[str | None, typer.Option(hidden=True)] = None,
) -> None:
    """Show how private a screen is, and its tree as the model reads it."""
    from tipo_vlm.workflows.inspect import inspect_screen
    from tipo_vlm.workspace import TipoError

    if screenshot and len(trees) > 1:
        raise TipoError("--screenshot belongs to one tree; give one XML file with it")
    failed = False
    for tree in trees:
        try:
            found = inspect_screen(tree, screenshot)
        except TipoError as error:
            options.complain(str(error))
            failed = True
            continue
        findings = "".join(f"\n  {each.kind} ({each.category}) at {list(each.bounds)}" for each in found.findings)
        options.report(as_json, found.model_dump(), f"{tree}: level {found.level}{findings}\n\n{found.text}\n")
    raise typer.Exit(2 if failed else 0)
