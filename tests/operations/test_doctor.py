from datetime import timedelta

import pytest
from django.utils import timezone

from benchmarks._services import free_port
from ledger.sealing import seal
from office.models import Task
from operations.doctor import examine
from tests.ledger.keys import key_path
from tests.ledger.triggers import drop_triggers


def amiss():
    results = (each for each in examine() if each.grade != "ok" and each.subject != "role")
    return {result.subject: f"{result.grade}: {result.text}" for result in results}


def test_a_sound_office_lacks_only_a_backup(owner):
    assert list(amiss()) == ["backup"]
    assert amiss()["backup"].startswith("warning: None was taken")


def test_each_fault_comes_with_its_remedy(committed_db, owner, settings, tmp_path):
    seal()
    key = key_path().rename(tmp_path / "key")
    settings.MEDIA_ROOT = key / "not-a-folder"
    settings.SITE_URL = "http://office.example"
    settings.CELERY_BROKER_URL = f"redis://:hush@127.0.0.1:{free_port()}"
    Task.objects.create(name="x", arguments={}, queue="actions", due_at=timezone.now() - timedelta(hours=1))
    put_back = drop_triggers()
    found = amiss()
    put_back()
    key.rename(key_path())

    remedies = {
        "files": "Check its owner and its disk",
        "redis": "check REDIS_URL",
        "keys": "keys",
        "ledger": "staffroom migrate --repair",
        "workers": "`staffroom worker models`",
        "tasks": "1 action waited",
        "address": "TLS proxy",
    }
    assert [subject for subject, remedy in remedies.items() if remedy not in found[subject]] == []
    assert "hush" not in str(found)


@pytest.mark.parametrize(
    ("environment", "said"),
    [
        ({"DATABASE_URL": "mysql://me:hush@db/office"}, "DATABASE_URL cannot be used. It should begin"),
        ({"DATABASE_URL": "postgres://me:hush/@db/office"}, "DATABASE_URL cannot be used."),
        ({"STAFFROOM_FILES": "s3://office"}, "set DATABASE_URL too"),
        ({"STAFFROOM_METRICS_TOKEN": "hush"}, "at least 20"),
        ({}, "Run `staffroom migrate`"),
    ],
)
def test_the_command_fails_plainly_and_repeats_no_secret(host, environment, said):
    printed = host("office", **environment).refuses("doctor")
    assert (said in printed, "hush" in printed) == (True, False)
