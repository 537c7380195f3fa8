"""Commands that drive a phone, check one, or stand in for one."""

import threading
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tipo_vlm.cli import options
from tipo_vlm.cli.options import Json, WorkspaceOption, open_workspace

SecretNames = Annotated[
    list[str] | None,
    typer.Option("--secret", metavar="NAME", help="Typed as {NAME}; read from $TIPO_SECRET_NAME or a prompt."),
]
Yes = Annotated[bool, typer.Option("--yes", help="Pay, send, delete and expose without asking.")]
MaxSteps = Annotated[int, typer.Option(min=1)]
MaxSeconds = Annotated[int, typer.Option(min=1, help="Waiting for you does not count.")]
SimSeed = Annotated[int | None, typer.Option(min=0, help="Fixes what the simulated phone holds.")]
_INTERRUPTED = 130


def run(
    context: typer.Context,
    task: Annotated[str, typer.Argument(help="What to do. On `sim`, also a name from `tipo sim tasks`.")],
    user: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose adapter acts, and whose episode it is.")
    ] = None,
    adapter: Annotated[
        str | None, typer.Option(metavar="ORG/NAME", help="Or a folder. It acts in place of the user's.")
    ] = None,
    device: Annotated[
        str | None, typer.Option(metavar="SERIAL", help="Or `sim`. Default: the one phone attached.")
    ] = None,
    secrets: SecretNames = None,
    yes: Yes = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the first action, and do nothing.")] = False,
    max_steps: MaxSteps = 15,
    max_seconds: MaxSeconds = 600,
    display: Annotated[int | None, typer.Option(min=0, help="Which of a foldable's displays to capture.")] = None,
    seed: SimSeed = None,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Do a task with a user's adapter. Exits 1 if the task is left unfinished."""
    from tipo_vlm.agent.guarded import Rules
    from tipo_vlm.cli import terminal
    from tipo_vlm.workflows.run import Agent, Interrupted

    agent = Agent(user, open_workspace(context, workspace), adapter)
    try:
        with terminal.stopping_as_ctrl_c_does():
            episode = agent.run(
                task,
                device,
                rules=Rules(max_steps, max_seconds, ask=not yes, dry_run=dry_run),
                person=terminal.person(),
                secrets=terminal.read_secrets(secrets or ()),
                on_step=partial(terminal.show_step, as_json),
                display=display,
                seed=seed,
            )
    except Interrupted as interruption:
        episode = interruption.episode
    terminal.show_episode(as_json, episode, agent.store)
    done = episode.outcome == "dry_run" or (episode.outcome == "finished" and episode.verdict.success is not False)
    raise typer.Exit(_INTERRUPTED if episode.outcome == "interrupted" else int(not done))


def collect(
    context: typer.Context,
    serials: list[str],
    tasks: Path | None,
    user: str | None,
    collection: str,
    secrets: list[str],
    yes: bool,
    max_steps: int,
    max_seconds: int,
    workspace: str | None,
    as_json: bool,
) -> None:
    """`tipo collect --device`."""
    from tipo_vlm.agent.guarded import Rules
    from tipo_vlm.cli import terminal
    from tipo_vlm.workflows.fleet import collect_on_phones, read_tasks
    from tipo_vlm.workflows.run import Agent

    if not (serials and tasks and user):
        raise typer.BadParameter("collecting on phones takes --device SERIAL, --tasks FILE and --user NAME together.")
    agent, wanted = Agent(user, open_workspace(context, workspace)), read_tasks(tasks)
    with terminal.stopping_as_ctrl_c_does():
        report = collect_on_phones(
            agent,
            wanted,
            serials,
            collection,
            Rules(max_steps, max_seconds, ask=not yes),
            terminal.person(),
            terminal.read_secrets(secrets),
            lambda serial, episode: terminal.show_episode(as_json, episode, agent.store, serial),
        )
    for problem in report.problems:
        options.complain(problem)
    counts = f"{report.already_stored} stored before, {report.left} left for a rerun"
    options.report(
        as_json, vars(report), f"{report.episodes} episodes ({report.steps} steps) added to {report.path}; {counts}"
    )
    raise typer.Exit(int(bool(report.left)))


def doctor(
    context: typer.Context,
    device: Annotated[str | None, typer.Option(metavar="SERIAL", help="Default: every phone attached.")] = None,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Check adb, each phone, Unicode typing, the GPU and the model. Exits 1 if there is a problem."""
    from tipo_vlm.workflows.doctor import examine

    statuses = set()
    for check in examine(open_workspace(context, workspace), device):
        options.report(as_json, asdict(check), f"{check.status:<8}{check.name}: {check.detail}")
        statuses.add(check.status)
    raise typer.Exit(int("problem" in statuses))


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="Default: a free one.")] = 0,
    task: Annotated[str | None, typer.Option(help="A template's name or wording. Default: the launcher.")] = None,
    seed: SimSeed = None,
    faults: Annotated[list[str] | None, typer.Option("--fault", help="A fault of real phones to show.")] = None,
    dump_seconds: Annotated[float, typer.Option(min=0, max=60)] = 0,
    screenshot_seconds: Annotated[float, typer.Option(min=0, max=60)] = 0,
    as_json: Json = False,
    workspace: Annotated[str | None, typer.Option(hidden=True)] = None,
) -> None:
    """Serve the simulator as an adb device on loopback, until Ctrl-C."""
    from tipo_vlm.workflows.serve import serve_simulator

    adbd, text = serve_simulator(port, task, seed, faults or (), dump_seconds, screenshot_seconds)
    with adbd, suppress(KeyboardInterrupt):
        set_up = f"\nIt is set up for: {text}" if text else ""
        options.report(
            as_json, {"serial": adbd.serial, "task": text}, f"Attach it with: adb connect {adbd.serial}{set_up}"
        )
        threading.Event().wait()
