from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
import time_machine
from django.core.files.base import ContentFile
from django.db import connection
from django.test import Client
from django.test.client import encode_multipart
from django.utils import timezone

from agents.jobs import versions
from agents.models import Work
from api.rest.models import Receipt
from api.rest.tasks import forget_old_keys
from audit.models import Pack
from ledger.models import Entry
from office.models import StoredFile, Task
from office.people.roles import change_role
from probation import employment
from tests.api.rest.calling import V1, Program, problem


def give(program, agent, data=b"Invoice 1", *, boundary="one", name="Smith.txt"):
    body = encode_multipart(boundary, {"agent": agent.pk, "files": ContentFile(data, name)})
    kind = f"multipart/form-data; boundary={boundary}"
    return program.client.generic("POST", V1 + "work/", body, kind, headers={"Idempotency-Key": "k"})


def test_a_repeat_gets_the_first_answer_and_changes_nothing(olive, ivy, owner):
    first = give(olive, ivy)
    employment.dismiss(ivy.pk, reason="", by=owner)  # so that a second go would be refused
    entries = Entry.objects.count()
    again = give(olive, ivy, boundary="another")

    assert (again.status_code, again.content, again["Location"]) == (202, first.content, first["Location"])
    assert (first.get("Idempotent-Replayed"), again["Idempotent-Replayed"]) == (None, "true")
    assert (Work.objects.count(), StoredFile.objects.count(), Entry.objects.count()) == (1, 1, entries)
    assert "Smith" not in str(Receipt.objects.values().get())


def test_the_same_key_for_another_call_is_an_error(olive, ivy):
    give(olive, ivy)
    answers = (
        give(olive, ivy, b"Invoice 2"),
        give(olive, ivy, name="Jones.txt"),
        olive.post("packs/", key="k"),
    )
    assert ["new Idempotency-Key" in problem(answer, 409) for answer in answers] == [True] * 3
    assert Work.objects.count() == 1


def test_the_order_and_spacing_of_json_do_not_matter(olive):
    olive.post("packs/", '{"first":"2026-01-01","last":null}', key="k")
    olive.post("packs/", '{ "last": null, "first": "2026-01-01" }', key="k")
    assert Pack.objects.count() == 1


def test_a_key_belongs_to_one_token_and_no_key_means_no_replay(olive, owner):
    for program, key in ((olive, "k"), (Program(owner), "k"), (olive, None), (olive, None)):
        program.post("packs/", {}, key=key)
    assert Pack.objects.count() == 4


def test_a_call_that_failed_leaves_its_key_free(olive):
    problem(olive.post("packs/", {"first": "soon"}, key="k"), 400)
    assert olive.post("packs/", {}, key="k").status_code == 202


def test_a_replay_needs_the_same_right_as_the_call(owner, reviewer, new_hire):
    ravi = Program(reviewer)
    give(ravi, new_hire)
    other = new_hire.latest.job.changed(signer=owner.pk)
    versions.revise(new_hire, other, by=owner)
    change_role(reviewer, "accountant", by=owner)
    problem(give(ravi, new_hire), 403)


@pytest.mark.parametrize("key", ["", "k" * 256, "clé"])
def test_a_key_that_cannot_be_one(olive, key):
    assert "Idempotency-Key" in problem(olive.post("packs/", {}, key=key), 400)


def test_a_key_expires_after_a_day(olive):
    olive.post("packs/", {}, key="old")
    olive.post("packs/", {}, key="reused")
    with time_machine.travel(timezone.now() + timedelta(hours=24)):
        assert olive.post("packs/", {"first": "2026-01-01"}, key="reused").status_code == 202
        forget_old_keys()
    assert (Pack.objects.count(), Receipt.objects.count()) == (3, 1)


def test_the_change_is_undone_if_its_receipt_cannot_be_kept(olive, ivy):
    def fill_the_disk(execute, sql, *others):
        if sql.startswith('INSERT INTO "rest_receipt"'):
            raise OSError("no room")
        return execute(sql, *others)

    entries = Entry.objects.count()
    with connection.execute_wrapper(fill_the_disk):
        for call in (
            lambda: give(olive, ivy),
            lambda: olive.post("packs/", {}, key="k"),
            lambda: olive.post(f"agents/{ivy.pk}/pause/", key="k"),
        ):
            with pytest.raises(OSError, match="no room"):
                call()
    assert (Work.objects.count(), Task.objects.count(), Entry.objects.count()) == (0, 0, entries)


def at_once(program, address, body, callers=4):
    """Each has a connection of its own, and has found no receipt before any of them makes its change."""
    all_have_looked = Barrier(callers, timeout=60)

    def call(_):
        looks = []

        def wait_after_looking(execute, sql, *others):
            result = execute(sql, *others)
            if "rest_receipt" in sql and not looks:
                looks.append(all_have_looked.wait())
            return result

        try:
            with connection.execute_wrapper(wait_after_looking):
                headers = program.headers | {"Idempotency-Key": address}
                return Client().post(V1 + address, body, "application/json", headers=headers)
        finally:
            connection.close()

    with ThreadPoolExecutor(callers) as pool:
        answers = list(pool.map(call, range(callers)))
    assert len({(answer.status_code, answer.content) for answer in answers}) == 1
    assert sum(answer.has_header("Idempotent-Replayed") for answer in answers) == callers - 1
    return answers[0].json()


def test_twins_that_race_make_one_change_and_get_one_answer(committed_db, olive, ivy):
    work = at_once(olive, "work/", {"agent": ivy.pk, "text": "Invoice 1"})
    assert (str(Work.objects.get().pk), Task.objects.count()) == (work["id"], 1)

    # Here the losers are refused, since the work has stopped, before they reach the key.
    assert at_once(olive, f"work/{work['id']}/stop/", "")["state"] == "stopped"
    assert Entry.objects.filter(kind="token.used").count() == 2
