"""The shell programs that act on a phone, with the quirks of Android's own."""

import base64
from typing import TYPE_CHECKING

from tipo_vlm.actions import Action, Direction, KeyName, LongPress, OpenApp, PressKey, Swipe, Tap, TypeText
from tipo_vlm.device.keyboard import ADB_KEYBOARD
from tipo_vlm.sim.served.faults import LinkDown
from tipo_vlm.sim.served.readouts import REPLIES
from tipo_vlm.sim.served.shell import Output, fails, says

if TYPE_CHECKING:
    from tipo_vlm.sim.served.handset import Handset

OWN_KEYBOARD = "com.android.inputmethod.latin/.LatinIME"
_KEYS: dict[str, KeyName] = {"3": "home", "HOME": "home", "4": "back", "BACK": "back", "66": "enter", "ENTER": "enter"}
_TOUCH_SLOP, _LONG_PRESS_MS = 8, 400


def input_(handset: Handset, arguments: list[str]) -> Output:
    if handset.faults.get("no-injection"):
        return fails(REPLIES["no_injection"], 0)
    if handset.faults.show("input-crash"):
        return fails(f"java.lang.IllegalArgumentException: Invalid arguments: {' '.join(arguments)}", 0)
    with handset.busy:
        match arguments[arguments[0] in ("touchscreen", "keyboard") :]:
            case ["tap", x, y]:
                handset.phone.feel(Tap(x=int(float(x)), y=int(float(y))))
            case ["swipe", *numbers]:
                handset.phone.feel(_gesture(*(int(float(each)) for each in numbers[:5])))
            case ["text", text, *_] if not text.isascii():
                return fails(REPLIES["untypable"], 0)
            case ["text", text, *_]:
                _append(handset, text.replace("%s", " "))
            case ["keyevent", *codes]:
                for code in codes:
                    _press(handset, code.removeprefix("KEYCODE_"))
            case _:
                return fails(f"Unknown command: {arguments[0]}", 255)
    if handset.faults.show("lost-reply"):
        raise LinkDown
    return Output()


def am(handset: Handset, arguments: list[str]) -> Output:
    def option(name: str) -> str:
        return arguments[arguments.index(name) + 1] if name in arguments else ""

    if arguments[0] == "broadcast":
        # Nothing tells the sender whether anyone was listening.
        if handset.settings["default_input_method"] == ADB_KEYBOARD and option("-a") == "ADB_INPUT_B64":
            _append(handset, base64.b64decode(option("msg")).decode())
        return says(REPLIES["broadcast"].format(action=option("-a")))
    if arguments[0] != "start":
        return fails(f"Unknown command: {arguments[0]}", 255)
    activity = option("-n") or arguments[-1]
    return says(
        REPLIES["started" if _launch(handset, activity.partition("/")[0]) else "not_started"].format(activity=activity)
    )


def monkey(handset: Handset, arguments: list[str]) -> Output:
    handset.settings["accelerometer_rotation"] = "1"
    opened = _launch(handset, arguments[arguments.index("-p") + 1])
    return says("Events injected: 1" if opened else "** No activities found to run, monkey aborted.")


def ime(handset: Handset, arguments: list[str]) -> Output:
    installed = [OWN_KEYBOARD, *[ADB_KEYBOARD] * (not handset.faults.get("no-adb-keyboard"))]
    match arguments:
        case ["list", *options]:
            shape = "{id}" if "-s" in options else REPLIES["keyboard"]
            listed = (each for each in installed if "-a" in options or each in handset.keyboards)
            return says("\n".join(shape.format(id=each) for each in listed))
        case ["enable" | "disable" as verb, name] if name in installed:
            handset.keyboards = handset.keyboards | {name} if verb == "enable" else handset.keyboards - {name}
            return says(f"Input method {name}: now {verb}d for user #0")
        case ["set", name] if name in handset.keyboards:
            handset.settings["default_input_method"] = name
            return says(f"Input method {name} selected for user #0")
    return fails(f"Unknown input method {arguments[-1]} cannot be selected for user #0", 255)


def settings(handset: Handset, arguments: list[str]) -> Output:
    match arguments:
        case ["get", _, name]:
            return says(handset.settings.get(name, "null"))
        case ["put", _, name, value]:
            handset.settings[name] = value
            return Output()
        case ["delete", _, name]:
            return says(f"Deleted {int(handset.settings.pop(name, None) is not None)} rows")
    return fails("Invalid command", 255)


def _gesture(*numbers: int) -> Action:
    x, y, end_x, end_y, milliseconds = (*numbers, 300)[:5]
    across, down = end_x - x, end_y - y
    if max(abs(across), abs(down)) < _TOUCH_SLOP:
        return (LongPress if milliseconds >= _LONG_PRESS_MS else Tap)(x=x, y=y)
    sideways: Direction = "right" if across > 0 else "left"
    return Swipe(direction=sideways if abs(across) > abs(down) else "down" if down > 0 else "up", x=x, y=y)


def _press(handset: Handset, code: str) -> None:
    phone = handset.phone
    if code in _KEYS:
        phone.feel(PressKey(key=_KEYS[code]))
    elif code in ("67", "DEL") and (field := phone.field()):
        phone.state.set_typed(field.id, phone.state.typed(field.id)[:-1])


def _append(handset: Handset, text: str) -> None:
    with handset.busy:
        if field := handset.phone.field():
            handset.phone.feel(TypeText(text=handset.phone.state.typed(field.id) + text))


def _launch(handset: Handset, package: str) -> bool:
    exists = any(app.package == package for app in handset.phone.state.apps)
    if exists and not handset.faults.show("launch-fails"):
        with handset.busy:
            handset.phone.feel(OpenApp(app=package))
    return exists
