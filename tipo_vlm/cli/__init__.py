"""The `tipo` command. Commands parse, call a workflow and print; each imports what it needs when it runs."""

import io
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from tipo_vlm.cli import agents, data, importing, options, page, phones, screens, sharing, training, users

app = typer.Typer(
    help="Teach a phone agent each person's privacy preferences.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(agents.quickstart)
app.command()(phones.run)
app.command("eval")(agents.evaluate)
app.command(context_settings=options.TAKES_OVERRIDES)(agents.study)
app.command()(page.ui)
app.command()(page.record)
app.command()(screens.inspect)
app.command()(screens.redact)
app.command("import")(importing.import_)
app.command()(data.collect)
app.command(context_settings=options.TAKES_OVERRIDES)(data.pairs)
app.command(context_settings=options.TAKES_OVERRIDES)(sharing.push)
app.command()(sharing.pull)
app.command(context_settings=options.TAKES_OVERRIDES)(sharing.export)
app.command()(phones.doctor)
data.sim_app.command()(phones.serve)
app.add_typer(training.app, name="train")
app.add_typer(users.app, name="user")
app.add_typer(data.sim_app, name="sim")


@app.callback()
def before(context: typer.Context, workspace: Annotated[str | None, options.WORKSPACE] = None) -> None:
    context.obj = workspace


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Exit 2 with one line for bad input, 1 for a task left unfinished, and 0 otherwise."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A terminal may not take what a screen says.
    try:
        sys.exit(app(list(arguments) or ["--help"], prog_name="tipo", standalone_mode=False))
    except typer.TyperException as error:
        options.complain(f"{error.format_message()} See --help.")
    except Exception as error:
        from tipo_vlm.workspace import TipoError

        if not isinstance(error, TipoError | OSError):
            raise
        options.complain(str(error))
    sys.exit(2)
