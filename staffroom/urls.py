from django.urls import include, path

handler500 = "office.troubles.explain"

urlpatterns = [
    path("", include("office.urls")),
    path("", include("probation.urls")),
    path("", include("agents.urls")),
    path("", include("agents.views.extensions")),
    path("handbook/", include("agents.views.handbook")),
    path("settings/costs/", include("agents.views.costs")),
    path("", include("exams.urls")),
    path("", include("hiring.urls")),
    path("", include("audit.urls")),
    path("", include("audit.keys.urls")),
    path("", include("audit.erasing.urls")),
    path("", include("api.alerts.urls")),
    path("", include("api.mcp.urls")),
    path("", include("api.rest.urls")),
]
