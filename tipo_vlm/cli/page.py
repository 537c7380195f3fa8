"""Commands that open the local page."""

import sys
from typing import Annotated
from urllib.parse import urlencode

import typer

from tipo_vlm.cli import options
from tipo_vlm.cli.options import Json, WorkspaceOption, open_workspace

Port = Annotated[int, typer.Option(min=0, max=65535, help="Default: a free one.")]
Browser = Annotated[bool | None, typer.Option(help="Open the page. Default: when run in a terminal.")]


def ui(
    context: typer.Context,
    port: Port = 0,
    browser: Browser = None,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Browse episodes, answer questions, fit a profile and record, in a local page, until Ctrl-C."""
    _serve(context, "", port, browser, workspace, as_json)


def record(
    context: typer.Context,
    task: Annotated[str, typer.Argument(help="What to demonstrate. On `sim`, also a name from `tipo sim tasks`.")] = "",
    user: Annotated[str, typer.Option(metavar="NAME", help="Whose episode it is.")] = "",
    shared: Annotated[bool, typer.Option("--shared", help="Give it to the reference, and so to every user.")] = False,
    device: Annotated[str, typer.Option(metavar="SERIAL", help="Default: the simulator.")] = "",
    port: Port = 0,
    browser: Browser = None,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Open the page at its recorder, to demonstrate a task or to correct the agent."""
    from tipo_vlm.users import get_user
    from tipo_vlm.workspace import SHARED

    if user and shared:
        raise typer.BadParameter("an episode has one owner; give --user NAME or --shared.")
    if user:
        get_user(open_workspace(context, workspace), user)
    given = {"owner": SHARED if shared else user, "device": device, "task": task}
    filled = urlencode({name: value for name, value in given.items() if value}, errors="replace")
    _serve(context, f"#/record?{filled}".rstrip("?"), port, browser, workspace, as_json)


def _serve(
    context: typer.Context, view: str, port: int, browser: bool | None, workspace: str | None, as_json: bool
) -> None:
    from tipo_vlm.cli import terminal
    from tipo_vlm.web import Site

    site = Site(open_workspace(context, workspace), port)
    options.report(
        as_json,
        {"url": site.url + view},
        f"Open {site.url}{view}\nThe address is the key to your data. Stop with Ctrl-C.",
    )
    with terminal.stopping_as_ctrl_c_does():
        site.serve(view if (sys.stdout.isatty() if browser is None else browser) else None)
