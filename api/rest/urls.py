from django.urls import include, path
from rest_framework.routers import SimpleRouter

from api.rest.description import views as description
from api.rest.resources import (
    agents,
    entries,
    exams,
    freedoms,
    job_files,
    lists,
    packs,
    requests,
    results,
    work,
)
from api.rest.resources.token import ThisToken
from api.rest.tokens import views as tokens

_router = SimpleRouter(use_regex_path=False)
_router.register("agents", agents.Agents, "agents")
_router.register("job-files", job_files.JobFiles, "job-files")
_router.register("exams", exams.Exams, "exams")
_router.register("attempts", exams.Attempts, "attempts")
_router.register("work", work.AllWork, "work")
_router.register("work/<uuid:id>/results", results.Results, "results")
_router.register("requests", requests.Requests, "requests")
_router.register("freedoms", freedoms.Freedoms, "freedoms")
_router.register("lists", lists.Lists, "lists")
_router.register("rows", lists.Rows, "rows")
_router.register("entries", entries.Entries, "entries")
_router.register("packs", packs.Packs, "packs")

_v1 = [path("", ThisToken.as_view({"get": "describe"}), name="token"), *_router.urls]

urlpatterns = [
    path("api/v1/", include((_v1, "v1"))),
    path("api/v1/schema/", description.schema, name="api_schema"),
    path("api/v1/docs/", description.docs, name="api_docs"),
    path("account/tokens/", tokens.mine, name="tokens"),
    path("account/tokens/new/", tokens.make, name="make_token"),
    path("account/tokens/<uuid:token_id>/revoke/", tokens.revoke, name="revoke_token"),
    path("settings/tokens/", tokens.everyones, name="every_token"),
]
