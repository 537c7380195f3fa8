"""Finding the adb server and a phone on it."""

import socket
import subprocess
import sys

import pytest

from tipo_vlm.device import DeviceError
from tipo_vlm.device.phone import AdbPhone
from tipo_vlm.device.server import Server, server_address
from tipo_vlm.sim.served import ALWAYS


@pytest.mark.parametrize(
    ("variables", "address"),
    [
        ({"ADB_SERVER_SOCKET": "tcp:lab.example:5038"}, ("lab.example", 5038)),
        ({"ADB_SERVER_SOCKET": "tcp:5039"}, ("127.0.0.1", 5039)),
        ({"ANDROID_ADB_SERVER_ADDRESS": "lab.example", "ANDROID_ADB_SERVER_PORT": "5040"}, ("lab.example", 5040)),
        ({"ANDROID_ADB_SERVER_HOST": "lab.example", "ANDROID_ADB_SERVER_PORT": "5041"}, ("lab.example", 5041)),
    ],
)
def test_adbs_own_variables_name_the_server(adb, monkeypatch, variables, address):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert server_address() == address


@pytest.mark.parametrize(("name", "value"), [("ADB_SERVER_SOCKET", "lab"), ("ANDROID_ADB_SERVER_PORT", "adb")])
def test_a_garbled_variable_is_named(adb, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(DeviceError, match=name):
        Server()


def test_a_server_that_is_not_there_is_named(adb):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(DeviceError, match="cannot reach the adb server"):
            Server(ours.getsockname()).states()


def test_the_only_phone_is_chosen_and_several_need_a_serial(adb, serve, monkeypatch):
    with pytest.raises(DeviceError, match="no phone is attached"):
        adb.choose()
    first = serve()
    assert adb.choose() == first.serial
    second = serve()
    with pytest.raises(DeviceError, match=f"several phones.*{second.serial}.*--device"):
        adb.choose()
    monkeypatch.setenv("ANDROID_SERIAL", second.serial)
    assert adb.choose() == second.serial
    with pytest.raises(DeviceError, match="R58M is not attached"):
        adb.choose("R58M")


def test_an_unauthorized_phone_is_named_with_its_remedy(adb, serve):
    adbd = serve(connect=False)
    adbd.handset.faults["unauthorized"] = ALWAYS
    with pytest.raises(DeviceError, match=r"'unauthorized'; unlock it and accept the prompt"):
        AdbPhone(adbd.serial)


def test_an_offline_phone_is_named_with_its_remedy(adb, serve):
    adbd = serve()
    adbd.handset.faults["offline"] = ALWAYS
    adbd.drop_links()
    while adb.states()[adbd.serial] == "device":
        pass
    with pytest.raises(DeviceError, match=r"'offline'; wake it"):
        AdbPhone()


def test_one_process_at_a_time_drives_a_phone(serve):
    adbd = serve()
    other = [sys.executable, "-c", "from tipo_vlm.device.phone import AdbPhone; AdbPhone().close()"]
    with AdbPhone(adbd.serial):
        assert "another tipo is driving" in subprocess.run(other, capture_output=True, text=True).stderr
    assert subprocess.run(other).returncode == 0
