"""The shell programs that read a phone, with the output of Android 13."""

import time
from typing import TYPE_CHECKING

from PIL import Image

from tipo_vlm.screen import Node
from tipo_vlm.screen.screenshot import encode_png
from tipo_vlm.screen.tree import dump_tree
from tipo_vlm.sim.apps import system
from tipo_vlm.sim.served.shell import Output, fails, says
from tipo_vlm.workspace import packaged_yaml

if TYPE_CHECKING:
    from tipo_vlm.sim.served.handset import Handset

REPLIES = packaged_yaml(__package__, "replies.yaml")
_DISPLAY_IDS = ("4619827259835644672", "4619827551948147201")


def screencap(handset: Handset, arguments: list[str]) -> Output:
    screen, faults = handset.screen(), handset.faults
    assert screen.screenshot
    display = arguments[arguments.index("-d") + 1] if "-d" in arguments else None
    size, data = (screen.width, screen.height), screen.screenshot.data
    if faults.get("secure") or faults.get("screen-off") or faults.get("black-frame") or display == _DISPLAY_IDS[1]:
        data = encode_png(Image.new("RGB", size))
    elif faults.show("animation"):
        frame = screen.screenshot.image().copy()
        frame.paste(next(handset.video), (0, screen.height // 2, screen.width, screen.height * 3 // 4))
        data = encode_png(frame)
    elif faults.show("empty-screenshot"):
        data = b""
    elif faults.show("cut-screenshot"):
        data = data[: len(data) // 2]
    time.sleep(handset.screenshot_seconds)
    if paths := [each for each in arguments if each.startswith("/")]:
        handset.files[paths[0]] = data
        return Output()
    return Output(REPLIES["two_displays"].encode() * bool(faults.get("two-displays") and not display) + data)


def uiautomator(handset: Handset, arguments: list[str]) -> Output:
    if arguments[:1] != ["dump"]:
        return fails("Usage: uiautomator dump [--compressed] [file]")
    path = next((each for each in arguments[1:] if not each.startswith("-")), "/sdcard/window_dump.xml")
    faults = handset.faults
    handset.files.update(handset.late_files)
    handset.late_files.clear()
    time.sleep(handset.dump_seconds)
    if faults.show("killed"):
        return fails("Killed", 137)
    if faults.show("not-idle"):
        return fails("ERROR: could not get idle state.", 0)
    if faults.show("null-root"):
        return fails("ERROR: null root node returned by UiTestAutomationBridge.", 0)

    screen, done = handset.screen(), says(f"UI hierchary dumped to: {path}").stdout
    xml = screen.xml
    if faults.get("empty-tree"):
        xml = dump_tree((Node("android.webkit.WebView", screen.bounds, package=screen.package),))
    if faults.show("dirty-xml"):
        xml = xml.replace('text="', 'text="&#0;&#55357;') + done.decode()
    if path in ("/dev/tty", "/dev/stdout"):
        return Output(xml.encode() + done)
    (handset.late_files if faults.show("late-dump") else handset.files)[path] = xml.encode()
    return Output(done, REPLIES["miui"].encode(), 1) if faults.show("miui") else Output(done)


def dumpsys(handset: Handset, arguments: list[str]) -> Output:
    screen, faults = handset.screen(), handset.faults
    package, off = screen.package or "org.tipo.capture", bool(faults.get("screen-off"))
    focus = "null" if off or faults.get("no-focus") else f"Window{{5e9b13b u0 {package}/{package}.Main}}"
    facts = {
        "package": package,
        "width": screen.width,
        "height": screen.height,
        "rotation": int(screen.width > screen.height),
        "focus": "null\n  mCurrentFocus=" * bool(faults.get("two-displays")) + focus,
        "secure": " SECURE" if faults.get("secure") else "",
        "locked": str(bool(faults.get("locked"))).lower(),
        "screen": "OFF" if off else "ON",
        "interactive": "SLEEP" if off else "AWAKE",
        "wakefulness": "Asleep" if off else "Awake",
    }
    if arguments == ["SurfaceFlinger", "--display-id"]:
        ids = _DISPLAY_IDS[: 1 + bool(faults.get("two-displays"))]
        return says("\n".join(REPLIES["display_id"].format(id=each, number=n) for n, each in enumerate(ids)))
    asked, sections = " ".join(arguments), REPLIES["dumpsys"]
    found = [text for name, text in sections.items() if f"{name} ".startswith(f"{asked} ")]
    return says("\n".join(found).format(**facts)) if found else fails(f"Can't find service: {asked}", 0)


def wm(handset: Handset, arguments: list[str]) -> Output:
    screen = handset.screen()
    short, long = sorted((screen.width, screen.height))
    known = {"size": f"Physical size: {short}x{long}", "density": "Physical density: 160"}
    return says(known[arguments[0]]) if arguments[0] in known else fails(f"Unknown command: {arguments[0]}", 255)


def getprop(_: Handset, arguments: list[str]) -> Output:
    properties = REPLIES["properties"]
    if arguments:
        return says(properties.get(arguments[0], ""))
    return says("\n".join(f"[{name}]: [{value}]" for name, value in properties.items()))


def pm(handset: Handset, arguments: list[str]) -> Output:
    launchable = [app.package for app in handset.phone.state.apps]
    named = [each for each in arguments if each in launchable]
    match arguments:
        case ["list", "packages", *rest]:
            keyboards = [] if handset.faults.get("no-adb-keyboard") else ["com.android.adbkeyboard"]
            packages = [*launchable, system.LAUNCHER, system.PERMISSIONS_PACKAGE, *keyboards]
            words = [each for each in rest if not each.startswith("-")]
            return says("\n".join(f"package:{each}" for each in packages if all(word in each for word in words)))
        case ["query-activities", *_]:
            found = [REPLIES["found"].format(number=n, package=each) for n, each in enumerate(named or launchable)]
            return says("\n".join([f"{len(found)} activities found:", *found]))
        case ["resolve-activity", *_]:
            named = [system.LAUNCHER] if "android.intent.category.HOME" in arguments else named
            return says(REPLIES["resolved"].format(package=named[0]) if named else "No activity found")
    return fails(f"Unknown command: {' '.join(arguments[:1])}", 255)


def cmd(handset: Handset, arguments: list[str]) -> Output:
    if arguments[0] == "package":
        return pm(handset, arguments[1:])
    return fails(f"cmd: Can't find service: {arguments[0]}", 20)
