"""How quickly the page's requests are answered, over loopback, for a user with many episodes."""

import tempfile
import threading
import time
from statistics import median
from typing import Any

import httpx2

from tipo_vlm.agent import expert_run
from tipo_vlm.sim import DECISIONS, draw_tasks, templates_in
from tipo_vlm.users import User, add_user
from tipo_vlm.web.server import Site
from tipo_vlm.workspace import Workspace, write_atomically

_REQUESTS = 30


def benchmark_page(episodes: int) -> dict[str, Any]:
    """The median and the longest of each kind of request, the first included."""
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace.open(folder)
        _fill(add_user(workspace, "user"), episodes)
        started = time.perf_counter()
        site = Site(workspace)
        figures: dict[str, Any] = {"episodes": episodes, "start_seconds": round(time.perf_counter() - started, 1)}
        times: dict[str, list[float]] = {}
        (serving := threading.Thread(target=site.serve)).start()
        with httpx2.Client(base_url=site.url, trust_env=False) as client:

            def timed(name: str, method: str, path: str, body: object = None) -> Any:
                started = time.perf_counter()
                reply = client.request(method, f"api/{path}", json=body).raise_for_status().json()
                times.setdefault(name, []).append(1000 * (time.perf_counter() - started))
                return reply

            try:
                for number in range(_REQUESTS):
                    listed = timed("list", "GET", "episodes")
                    timed("search", "GET", f"episodes?text={number}&order=cost")
                    timed("episode", "GET", f"episodes/user/{listed['episodes'][number % listed['total']]['id']}")
                    question = timed("question", "POST", "users/user/questions")
                    timed("label", "POST", "labels", {"ticket": question["ticket"], "answer": "ab"[number % 2]})
            finally:
                site.stop()
                serving.join()
    return figures | {
        f"{name}_ms": {"median": round(median(each)), "most": round(max(each))} for name, each in times.items()
    }


def _fill(user: User, count: int) -> None:
    """Each task is done twice, in two ways. Tasks share their screens, and count as recorded on a phone."""
    tasks, store = draw_tasks(len(templates_in("train")), "train"), user.store
    runs = [expert_run(task, stance) for task in tasks for stance in (frozenset(DECISIONS), frozenset())]
    played = [run.episode("", user.name, "runs", "expert") for run in runs]
    for number in range(count):
        episode = played[number % len(played)]
        own = {"id": str(number), "task": f"{episode.task} {number // 2}", "sim_task": None}
        stored = episode.model_copy(update=own).as_json(user.home / "screens")
        write_atomically(store.folder("runs") / f"{number}.json", stored, durable=False)
