import pytest
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from drf_spectacular.drainage import GENERATOR_STATS, reset_generator_stats
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema
from hypothesis import HealthCheck, Phase, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from api.rest.problems import Problem
from tests.api.rest.calling import V1
from tests.api.rest.operations import operations


def test_the_schema_is_valid_with_no_warnings_and_needs_no_sign_in(client, db):
    reset_generator_stats()
    SchemaGenerator().get_schema(public=True)
    assert not GENERATOR_STATS

    served = client.get(V1 + "schema/").json()
    validate_schema(served)
    assert served["openapi"] == "3.1.0"


def test_the_docs_page_shows_every_operation_and_loads_nothing_from_elsewhere(client, db):
    page = client.get(V1 + "docs/")
    tree = LexborHTMLParser(page.text)
    anchors = [node.id for node in tree.css("[id]")]

    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert not tree.css("style, [style], script:not([src^='/static/']), link:not([href^='/static/'])")
    assert len(anchors) == len(set(anchors))
    assert {link.attrs["href"][1:] for link in tree.css("a[href^='#']")} <= set(anchors)
    assert {problem.code for problem in Problem} <= set(anchors)
    for operation in operations():
        assert tree.css_first(f"#{operation.described['operationId']} pre").text().startswith("curl ")


@pytest.fixture
def site():
    """Like Django's test client, it must not close the connection that holds the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_schemathesis_finds_no_server_error_or_mismatch(busy_office, olive, site, settings):
    import schemathesis  # slow to import
    from schemathesis.specs.openapi import checks

    settings.API_CALLS_A_MINUTE = 100_000
    conformance = [
        schemathesis.checks.not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_headers_conformance,
        checks.response_schema_conformance,
    ]
    succeeded = set()

    def call(case, *, with_real_ids):
        if with_real_ids:  # a made-up id gets no further than "not found"
            case.path_parameters = dict.fromkeys(
                case.path_parameters, busy_office.ids.get(case.path.split("/")[3])
            )
            if isinstance(case.body, dict) and "agent" in case.body:
                case.body["agent"] = busy_office.ids["agents"]
        if case.call_and_validate(headers=olive.headers, checks=conformance).status_code < 300:
            succeeded.add(case.operation.label)

    for found in schemathesis.openapi.from_wsgi(V1 + "schema/", site).get_all_operations():
        operation = found.ok()
        call(
            operation.Case(path_parameters={p.name: "" for p in operation.path_parameters}),
            with_real_ids=True,
        )

        @hypothesis_settings(
            max_examples=10,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of(map(operation.as_strategy, schemathesis.GenerationMode)), st.booleans())
        def fuzz(case, with_real_ids):
            call(case, with_real_ids=with_real_ids)

        fuzz()

    assert {f"GET {operation.path}" for operation in operations() if operation.method == "GET"} <= succeeded
