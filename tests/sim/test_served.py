"""The served simulator, as the real adb program and adbutils see it."""

import json
import os
import subprocess
import sys

import pytest
from adbutils import AdbClient

from tipo_vlm.agent import ExpertPolicy, expert_run, play
from tipo_vlm.agent.over_adb import sim_run
from tipo_vlm.sim import DECISIONS, STARTER_TEMPLATES, TEMPLATES, draw_tasks
from tipo_vlm.sim.tasks import split_of
from tipo_vlm.trajectories import Store
from tipo_vlm.workspace import SHARED, Workspace


@pytest.fixture
def adb_command(adb, adb_program, tmp_path):
    def run(*arguments, stdin=b""):
        environment = {**os.environ, "HOME": str(tmp_path)}
        return subprocess.run(
            [adb_program, *map(str, arguments)], input=stdin, capture_output=True, env=environment, timeout=60
        )

    return run


@pytest.mark.parametrize(
    ("template", "private", "language"),
    [
        *((name, True, "en") for name in TEMPLATES),
        *((name, False, "en") for name in STARTER_TEMPLATES),
        *((name, True, "zh") for name in ("messages.reply", "bank.code")),
    ],
)
def test_an_episode_over_adb_equals_the_one_in_process(adb, tmp_path, template, private, language):
    (task,) = draw_tasks(1, split_of(template), templates=[template], language=language)
    stance = frozenset(DECISIONS if private else ())
    with sim_run(task, 30, adb) as run:
        list(play(ExpertPolicy(task, stance), [run]))
    stored = []
    for name, each in (("adb", run), ("in-process", expert_run(task, stance))):
        store = Store(Workspace.open(tmp_path / name))
        store.add(each.episode("one", SHARED, "sim", "expert"))
        # Screens are named by their content, so equal text means equal trees and pixels too.
        stored.append((store.folder("sim") / "one.json").read_text())
    assert stored[0] == stored[1]
    assert run.verdict().success


def test_the_adb_program_works_on_it(serve, adb_command, tmp_path):
    adbd = serve(connect=False)
    screen = adbd.handset.screen()
    assert b"connected to" in adb_command("connect", adbd.serial).stdout
    assert b"model:Simulator" in adb_command("devices", "-l").stdout
    assert adb_command("exec-out", "screencap", "-p").stdout == screen.screenshot.data
    assert adb_command("shell", "uiautomator", "dump").stdout == b"UI hierchary dumped to: /sdcard/window_dump.xml\n"
    assert adb_command("pull", "/sdcard/window_dump.xml", tmp_path).returncode == 0
    assert (tmp_path / "window_dump.xml").read_text() == screen.xml
    assert adb_command("pull", "/sdcard/none", tmp_path).returncode == 1

    (tmp_path / "big").write_bytes(big := os.urandom(3_000_000))
    assert adb_command("push", tmp_path / "big", "/sdcard/").returncode == 0
    assert adb_command("pull", "/sdcard", tmp_path).returncode == 0
    assert (tmp_path / "sdcard" / "big").read_bytes() == big


@pytest.mark.parametrize(
    ("script", "printed", "status"),
    [
        ("echo 'a; b' \"c d\"; echo $?", "a; b c d\n0\n", 0),
        ("false && echo no || echo yes", "yes\n", 0),
        ("echo kept > /sdcard/a; ls /sdcard; cat /sdcard/a; rm /sdcard/*; cat /sdcard/a", "a\nkept\n", 1),
        (
            "dumpsys window | grep mCurrentFocus",
            "  mCurrentFocus=Window{5e9b13b u0 org.tipo.contacts/org.tipo.contacts.Main}\n",
            0,
        ),
        ("dumpsys window windows | grep mCurrentFocus", "", 1),
        ("pm list packages shop", "package:org.tipo.shop\n", 0),
        ("python3 -c 1", "", 127),
        ("echo it's", "", 1),
        ("input tap", "", 255),
    ],
)
def test_its_shell_is_a_shell(serve, adb_command, script, printed, status):
    serve()
    result = adb_command("shell", script)
    assert (result.stdout.decode(), result.returncode) == (printed, status)


def test_its_shell_takes_commands_from_standard_input(serve, adb_command):
    serve()
    assert adb_command("shell", stdin=b"echo one\necho two\n").stdout == b"one\ntwo\n"
    assert b"tipo:/ $ echo one\r\none\r\n" in adb_command("shell", "-tt", stdin=b"echo one\rexit\r").stdout


def test_adbutils_works_on_it_with_its_usual_surprises(adb, serve):
    adbd = serve("browser.search")
    device, handset = AdbClient(adb.host, adb.port).device(adbd.serial), adbd.handset
    screen = handset.screen()
    assert device.screenshot().size == tuple(device.window_size()) == (screen.width, screen.height)
    assert (device.dump_hierarchy(), device.app_current().package) == (screen.xml, "org.tipo.browser")
    assert "org.tipo.shop" in device.list_packages()
    device.shell(["input", "text", "100%sure"])
    assert handset.phone.state.typed("address") == "100 ure"
    device.app_start("org.tipo.shop")
    assert (handset.phone.state.app.name, handset.settings["accelerometer_rotation"]) == ("Shop", "1")


def test_the_command_serves_on_loopback(adb, adb_command, tipo):
    command = [sys.executable, "-m", "tipo_vlm", "sim", "serve", "--task", "Where does Ann Lee work?", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        serial = json.loads(server.stdout.readline())["serial"]
        try:
            host, port = serial.split(":")
            adb_command("connect", serial)
            assert b"Ann Lee" in adb_command("exec-out", "uiautomator", "dump", "/dev/tty").stdout
            taken = tipo("sim", "serve", "--port", port)
            assert (host, taken.code, "cannot listen on port" in taken.err) == ("127.0.0.1", 2, True)
        finally:
            adb.disconnect(serial)
            server.kill()
    assert "did you mean 'miui'" in tipo("sim", "serve", "--fault", "mui").err
