"""Find an app by its name among those that the phone can launch, and start it."""

import re
import time
from collections.abc import Sequence

from tipo_vlm.device import Unable
from tipo_vlm.device.capture import Camera
from tipo_vlm.device.link import Link
from tipo_vlm.device.outputs import read_components
from tipo_vlm.workspace import packaged_yaml

_LAUNCHER_INTENT = ["-a", "android.intent.action.MAIN", "-c", "android.intent.category.LAUNCHER"]
_FILLERS = ("android", "app", "mobile", "client", "messenger")
_NEW_TASK_AS_A_LAUNCHER_DOES = "0x10200000"


def launchable(link: Link) -> list[str]:
    return read_components(link.ask(["cmd", "package", "query-activities", "--brief", *_LAUNCHER_INTENT]).text)


def launcher_package(link: Link) -> str:
    home = ["-a", "android.intent.action.MAIN", "-c", "android.intent.category.HOME"]
    found = read_components(link.ask(["cmd", "package", "resolve-activity", "--brief", *home]).text)
    return found[0].partition("/")[0] if found else ""


def match_app(name: str, activities: Sequence[str]) -> str | None:
    """The launcher activity that a name can only mean. The shell cannot read an app's label, so it is inferred."""
    wanted = _letters(name)
    others = packaged_yaml(__package__, "app_names.yaml").get(wanted, [])
    packages = {activity.partition("/")[0]: activity for activity in reversed(activities)}
    if name in packages:
        return packages[name]
    if wanted in _FILLERS and not others:
        return None
    parts = {package: package.casefold().split(".") for package in packages}
    for fits in (
        lambda words: ".".join(words) in others,
        lambda words: wanted in (words[-1], "".join(words[-2:]), words[1 % len(words)] + words[-1]),
        lambda words: words[-1] in others,
        # Any other last word may name another app by the same maker.
        lambda words: words[-2:-1] == [wanted] and words[-1] in _FILLERS,
    ):
        if found := [package for package, words in parts.items() if fits(words)]:
            return packages[found[0]] if len(found) == 1 else None
    return None


def start(link: Link, camera: Camera, activity: str) -> None:
    """Not through monkey, which turns auto-rotation on and says nothing when it fails."""
    package, before = activity.partition("/")[0], camera.windows().package
    said = link.send(["am", "start", "-W", *_LAUNCHER_INTENT, "-f", _NEW_TASK_AS_A_LAUNCHER_DOES, "-n", activity]).text
    deadline = time.monotonic() + link.patience.settle
    while not re.search(r"^Error|Exception", said, re.M) and time.monotonic() < deadline:
        # An app may open behind its own permission dialog, which another package draws.
        now = camera.windows().package
        if now == package or now != before or (not now and "Status: ok" in said):
            return
        time.sleep(0.1)
    raise Unable(f"{package} did not open on the phone {link.serial}; open it by hand to see why")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
