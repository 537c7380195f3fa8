"""Check all that a run needs, and say how to put right what is missing."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tipo_vlm.device import DeviceError
from tipo_vlm.device.keyboard import INSTALL_ADVICE
from tipo_vlm.device.phone import AdbPhone
from tipo_vlm.device.server import Server, remedy
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.training.recipes import DEFAULT_SFT, SftRecipe
from tipo_vlm.users import references
from tipo_vlm.workspace import Workspace

_KEY_THAT_DOES_NOTHING = 0


@dataclass(frozen=True)
class Check:
    name: str
    status: Literal["ok", "note", "problem"]
    detail: str


def examine(workspace: Workspace, serial: str | None = None) -> Iterator[Check]:
    """Of every attached phone, or of one. Nothing on a phone is touched, and no screen is kept."""
    yield from _adb(serial)
    yield _gpu()
    versions = references(workspace)
    current = Manifest.of(versions.path()).base_model if versions.current_name() else None
    yield _model(current or SftRecipe.read(DEFAULT_SFT).model_name_or_path)


def _adb(serial: str | None) -> Iterator[Check]:
    try:
        server = Server()
        version, serials = server.version(), [serial] if serial else list(server.states())
    except DeviceError as error:
        yield Check("adb", "problem", str(error))
        return
    yield Check("adb", "ok", f"server version {version} at {server.host}:{server.port}")
    if not serials:
        yield Check("phone", "note", f"none is attached; {remedy(None)}")
    for each in serials:
        try:
            with AdbPhone(each) as phone:
                yield Check(each, "ok", f"ready, Android {phone.android}")
                yield from _phone(phone)
        except DeviceError as error:
            yield Check(each, "problem", str(error))


def _phone(phone: AdbPhone) -> Iterator[Check]:
    name = f"{phone.serial} screen"
    try:
        screen = phone.observe()
        seen = f"{screen.width}x{screen.height}, in {screen.package or 'an unknown app'}"
        if screen.xml:
            yield Check(name, "ok", f"{seen}, with {len(screen.elements)} elements")
        else:
            yield Check(name, "note", f"{seen}, with no view tree; try a screen where nothing moves")
    except DeviceError as error:
        yield Check(name, "problem", str(error))
    if phone.keyboard.types_unicode():
        yield Check(f"{phone.serial} typing", "ok", "any text, through ADB Keyboard")
    else:
        yield Check(f"{phone.serial} typing", "note", f"ASCII only; for Unicode, {INSTALL_ADVICE}")
    phone.link.inject("keyevent", _KEY_THAT_DOES_NOTHING)
    yield Check(f"{phone.serial} input", "ok", "accepted")


def _gpu() -> Check:
    import torch

    if not torch.cuda.is_available():
        return Check("gpu", "note", "none found; models run on the CPU")
    card = torch.cuda.get_device_properties(0)
    return Check("gpu", "ok", f"{torch.cuda.device_count()} × {card.name}, {card.total_memory / 2**30:.0f} GiB")


def _model(name: str) -> Check:
    """The Hub is asked only about a model that is not on this machine."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url, try_to_load_from_cache

    config = Path(name) / "config.json" if Path(name).is_absolute() else try_to_load_from_cache(name, "config.json")
    if isinstance(config, str | Path) and any(Path(config).parent.glob("*.safetensors")):
        return Check("model", "ok", f"{name} is on this machine")
    if Path(name).is_absolute():
        return Check("model", "problem", f"{name} holds no model; restore it, or train a new reference")
    try:
        get_hf_file_metadata(hf_hub_url(name, "config.json"), timeout=10)
    except Exception as error:  # The Hub client raises its HTTP library's errors beside its own.
        fix = "check the network, HF_ENDPOINT, HF_HUB_OFFLINE and HF_TOKEN"
        return Check("model", "problem", f"cannot download {name} ({type(error).__name__}); {fix}")
    return Check("model", "ok", f"{name} can be downloaded")
