import hashlib
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from agents.llm import builtin
from agents.llm.prompt import UnreachableError, ask
from tests.agents.llm.questions import PLAN, Plan

WEIGHTS = "model.safetensors"


def test_leaves_only_a_model_that_answers(hub, models_folder):
    reports = []
    with pytest.raises(UnreachableError, match="not finished downloading"):
        ask(builtin.BuiltIn(), PLAN)

    builtin.prepare(lambda done, total: reports.append((done, total)))

    size = sum(map(len, hub.files.values()))
    assert reports == sorted(reports)
    assert reports[0] < reports[-1] == (size, size)
    assert {path.suffix for path in models_folder.iterdir() if path.is_file()} <= {".gguf", ".lock"}
    assert {path.name for path in models_folder.glob("*/*")} == set(builtin.SCALES_FILES)
    assert isinstance(ask(builtin.BuiltIn(), PLAN), Plan)


def test_carries_on_after_dropped_connections(hub):
    hub.most_bytes = 20_000

    builtin.prepare()

    assert builtin.is_ready()
    assert hub.starts_of(WEIGHTS) == list(range(0, len(hub.files[WEIGHTS]), 20_000))


def test_carries_on_after_being_killed(hub):
    builtin.FILES.update({name: builtin.FILES.pop(name) for name in list(builtin.FILES) if name != WEIGHTS})
    hub.most_bytes = 50_000
    hub.may_hang_up.clear()
    program = (
        f"from agents.llm import builtin; builtin.FILES = {builtin.FILES}; builtin.CONVERTED_SIZE = 0\n"
        "builtin.SCALES_FILES = {}\n"
        "builtin.prepare(lambda done, total: done == 50_000 and print(done, flush=True))"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        child.kill()
    hub.may_hang_up.set()

    builtin.prepare()

    assert builtin.is_ready()
    assert hub.starts_of(WEIGHTS) == [0, 50_000]


def test_copes_with_a_mirror_that_ignores_ranges(hub):
    hub.honours_ranges, hub.most_bytes = False, 20_000
    with pytest.raises(UnreachableError, match="not answering"):
        builtin.prepare()
    hub.most_bytes = None

    builtin.prepare()

    assert builtin.is_ready()
    assert hub.starts_of(WEIGHTS)[-1] == 20_000


def test_throws_away_a_damaged_download(hub):
    good = hub.files[WEIGHTS]
    hub.files[WEIGHTS] = good[:-1] + hashlib.sha256(good).digest()[:1]
    with pytest.raises(UnreachableError, match="damaged"):
        builtin.prepare()
    assert not builtin.is_ready()
    hub.files[WEIGHTS] = good

    builtin.prepare()

    assert builtin.is_ready()


def test_checks_for_room_before_fetching_anything(hub, monkeypatch):
    monkeypatch.setattr(builtin, "CONVERTED_SIZE", 10**18)

    with pytest.raises(UnreachableError, match="GB of free disk space"):
        builtin.prepare()

    assert hub.starts == []


def test_says_when_the_cache_cannot_be_written(hub, models_folder):
    models_folder.write_text("A file is in the way.")

    with pytest.raises(UnreachableError, match="could not be saved"):
        builtin.prepare()


def test_two_at_once_download_it_once(hub):
    with ThreadPoolExecutor() as pool:
        for started in [pool.submit(builtin.prepare) for _ in range(2)]:
            started.result()

    assert hub.starts_of(WEIGHTS) == [0]
