"""The built-in model's second, smaller model."""

import shutil

import pytest
from django.urls import reverse

from agents.jobs.job_file import Budget
from agents.llm import builtin, connections
from agents.llm.prompt import scales_of
from agents.loop.meter import Meter
from office.tasks import run_due


def test_only_the_built_in_model_has_them_and_they_reach_a_run(owner, hub, tiny_gguf):
    builtin.prepare()

    def at_work(connection):
        return Meter(connections.open_model(connection), Budget(), lambda *told: None)

    assert scales_of(at_work(connections.choose_built_in(owner)))
    assert scales_of(at_work(connections.connect_file(tiny_gguf, by=owner))) is None


def test_an_office_without_them_works_on_and_is_offered_them(as_owner, owner, hub, models_folder):
    builtin.prepare()
    connection = connections.choose_built_in(owner)
    shutil.rmtree(next(models_folder.glob("flan-t5-*")))
    assert scales_of(connections.open_model(connection)) is None
    assert "Download the rest" in as_owner.get(reverse("models")).text

    as_owner.post(reverse("download_model", args=[connection.pk]))
    run_due("downloads")

    assert scales_of(connections.open_model(connection))
    assert "Download the rest" not in as_owner.get(reverse("models")).text
    assert hub.starts_of("model.safetensors") == [0]


@pytest.mark.real_model
def test_they_know_what_a_label_means():
    builtin.prepare()
    scales = builtin.BuiltIn().scales
    question = "Plant: cement mixer. Out: 3 May. Return by: 9 May.\n\nWhat is the {}?"

    right, wrong = scales.weigh(question.format("due back date"), ["9 May", "3 May"])

    assert 1 > right > 3 * wrong > 0
    assert scales.suggest(question.format("equipment")) == "cement mixer"
