import hashlib
import threading

import pytest

from agents.llm import builtin
from agents.llm.local import hub as hub_client
from agents.llm.local.convert import convert
from tests.agents.llm import checkpoint
from tests.agents.llm.hub_server import HubServer
from tests.model_server import ModelServer


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture
def models_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("STAFFROOM_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


@pytest.fixture
def hub(models_folder, monkeypatch):
    """An empty cache, and a hub on which the built-in model is a tiny one."""
    files = {}
    for pinned, its in {"FILES": checkpoint.files(), "SCALES_FILES": checkpoint.scales_files()}.items():
        pins = {name: (len(data), hashlib.sha256(data).hexdigest()) for name, data in its.items()}
        monkeypatch.setattr(builtin, pinned, pins)
        files |= its
    monkeypatch.setattr(builtin, "CONVERTED_SIZE", 0)
    monkeypatch.setattr(hub_client, "PAUSES", (0,))
    with HubServer(files) as hub:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        yield hub
        hub.may_hang_up.set()
        hub.shutdown()


@pytest.fixture(scope="session")
def tiny_gguf(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    for name, data in checkpoint.files().items():
        (folder / name).write_bytes(data)
    convert(folder, folder / "tiny.gguf", lambda: None)
    return folder / "tiny.gguf"


@pytest.fixture
def as_owner(client, owner):
    client.force_login(owner)
    return client
