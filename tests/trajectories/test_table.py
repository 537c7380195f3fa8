import json
import os
import random
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pyarrow as pa
import pyarrow.parquet as parquet
import pytest

from tests.samples import element
from tests.trajectories.recordings import ASK, PNG, reasons, write
from tipo_vlm.actions import Finish, PressKey, Swipe, Tap, TypeText
from tipo_vlm.trajectories.importers import Layout, table
from tipo_vlm.trajectories.importers.source import Source
from tipo_vlm.trajectories.origins import Origin


def write_rows(path, rows, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    columns = {name: [row.get(name) for row in rows] for row in rows for name in row}
    parquet.write_table(pa.table(columns), path, **options)
    return path


def row(episode=1, action="wait", **fields):
    return {"episode": episode, "task": f"Task {episode}", "action": action, "screenshot": PNG, **fields}


def test_mapped_rows_make_episodes_however_they_are_spread_over_files(tipo, store, tmp_path):
    rows = [
        {"run": run, "n": n, "goal": f"Goal {run}", "image": {"bytes": PNG, "path": None}, "did": f"type {run}{n}"}
        for run in "abc"
        for n in range(11)
    ]
    random.Random(0).shuffle(rows)
    for number in range(3):
        write_rows(tmp_path / "in" / f"train-{number}.parquet", rows[number::3], row_group_size=4)
    write_rows(tmp_path / "in" / "test-0.parquet", [{**rows[0], "run": "held"}])
    mapping = [f"--map={each}" for each in ("episode=run", "step=n", "task=goal", "screenshot=image", "action=did")]
    assert tipo("import", "table", tmp_path / "in", "--shared", "--no-ocr", "--files", "train*", *mapping).code == 0
    assert {each.task: [action.text for action in each.actions] for each in store.episodes()} == {
        f"Goal {run}": [f"{run}{n}" for n in range(11)] for run in "abc"
    }


def test_an_episode_is_handed_on_before_the_next_file_is_read(tmp_path):
    paths = [write_rows(tmp_path / "in" / f"{number}.parquet", [row(number)]) for number in (1, 2)]
    jobs = iter(table.find(Source(tmp_path / "in", Layout(), tmp_path / "scratch")).jobs)
    assert next(jobs).read().task == "Task 1"
    write_rows(paths[1], [row(2, task="Read late")])
    assert next(jobs).read().task == "Read late"


def test_actions_may_be_structs_that_arrow_pads_with_nulls(take, store, tmp_path):
    actions = [{"type": "tap", "x": 0.5, "y": 0.1}, {"type": "type", "text": "tea"}, {"type": "finish"}]
    write(tmp_path / "in" / "1.xml", ASK.xml)
    rows = [row(action=each, tree="1.xml", success=each["type"] == "finish", category="web") for each in actions]
    take("table", write_rows(tmp_path / "in" / "a.parquet", rows), layout=Layout(coordinates="0-1"))
    (episode,) = store.episodes()
    assert episode.actions == (Tap.at(ASK, 200, 80), TypeText(text="tea"), Finish())
    assert episode.verdict.success


def test_actions_may_be_spread_over_columns_and_carry_feedback(take, store, tmp_path):
    rows = [
        row(action="click", x=10, y=60, tree=ASK.xml, wanted="back", category="location"),
        row(action="swipe", text="down"),
        row(action="type", text="tea", activity="org.example/.Main"),
    ]
    take("table", write_rows(tmp_path / "a.parquet", rows))
    (episode,) = store.episodes()
    assert episode.actions == (PressKey(key="back"), Swipe(direction="down", x=200, y=400), TypeText(text="tea"))
    assert episode.steps[0].refusal.action.target.bounds == element(ASK, "Allow").bounds
    assert episode.steps[2].screen.package == "org.example"


def test_actions_may_be_the_numbers_of_android_in_the_wild(take, store, tmp_path):
    rows = [row(action=4, touch_yx=[0.25, 0.75], lift_yx=[0.25, 0.75]), row(action=10)]
    take("table", write_rows(tmp_path / "a.parquet", rows))
    assert [(each.actions, each.verdict.success) for each in store.episodes()] == [
        ((Tap(x=300, y=200), Finish()), True)
    ]


def test_bad_rows_are_skipped_with_their_reasons(take, tmp_path):
    rows = [row(1), row(1, screenshot=b"junk"), row(1, None), row(None), row(2, step=0), row(2, step=0)]
    result = take("table", write_rows(tmp_path / "a.parquet", rows))
    causes = ["not a whole PNG", "action: Field required", "name no episode", "step numbers repeat"]
    assert [cause in reason for cause, reason in zip(causes, reasons(result), strict=True)] == [True] * 4
    assert (result.episodes, result.steps) == (1, 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("table a.parquet --map task=", "add --map task=COLUMN, with one of episode, task"),
        ("table a.parquet --map task=tsak", "unknown column 'tsak'; did you mean 'task'"),
        ("table a.parquet --map screenshots=task", "did you mean 'screenshot'"),
        ("table a.parquet --map task", "FIELD=COLUMN"),
        ("table a.parquet --coordinates inches", "choose from pixels"),
        ("table a.parquet --files b*", "matches none"),
        ("table a.parquet --images nowhere", "is not a folder"),
        ("table a.parquet --license=CC/BY", "such as cc-by-4.0"),
        ("table cut.parquet", "cannot read cut.parquet as a Parquet file"),
        ("table data/absent.parquet", "no file or folder"),
        ("plain . --map task=goal", "for the table format"),
    ],
)
def test_a_bad_argument_gets_one_line(tipo, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "cut.parquet", write_rows(tmp_path / "a.parquet", [row()]).read_bytes()[:-20])
    result = tipo("import", *arguments.split(), "--shared")
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert cause in result.err


class Hub(BaseHTTPRequestHandler):
    """One dataset, `org/steps`, whose Parquet file is on the branch of the Hub's own conversions."""

    content, name, commit = b"", "default/train/0000.parquet", "c" * 40

    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        entry = {"type": "file", "path": self.name, "size": len(self.content), "oid": "0"}
        if "/org/steps" not in path:
            self.reply(404, {}, {"X-Error-Code": "RepoNotFound"})
        elif "/resolve/" in path:
            first, last = map(int, self.headers["Range"].removeprefix("bytes=").split("-"))
            self.reply(206, self.content[first : last + 1])
        elif "/tree/" in path or "/paths-info/" in path:
            self.reply(200, [entry])
        else:
            files = [{"rfilename": self.name if "/revision/" in path else "steps.jsonl"}]
            self.reply(200, {"id": "org/steps", "sha": self.commit, "siblings": files, "cardData": {"license": "mit"}})

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()

    def reply(self, status, body, headers=()):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for header in {"Content-Length": len(data), **dict(headers)}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


def test_a_hub_dataset_streams_in_with_its_licence_and_leaves_nothing_outside(workspace, store, tmp_path, monkeypatch):
    monkeypatch.setattr(Hub, "content", write_rows(tmp_path / "a.parquet", [row(1), row(2)]).read_bytes())
    (outside := tmp_path / "outside").mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        environment = {"PATH": os.environ["PATH"], "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}"}
        environment |= dict.fromkeys(("HOME", "HF_HOME", "TMPDIR"), str(outside))
        command = [sys.executable, "-m", "tipo_vlm", "--workspace", workspace.root, "import", "table", "--shared"]
        found, absent = (
            subprocess.run([*command, name, "--public", "--no-ocr"], env=environment, capture_output=True, text=True)
            for name in ("org/steps", "org/absent")
        )
        server.shutdown()
    assert store.count() == 2, found.stderr
    credit = "org/steps, https://huggingface.co/datasets/org/steps"
    assert store.origin("table") == Origin(kind="public", license="mit", credit=credit)
    assert [path for path in outside.rglob("*") if path.is_file()] == []
    assert (absent.returncode, "nor a Hub dataset that you can see" in absent.stderr) == (2, True)
