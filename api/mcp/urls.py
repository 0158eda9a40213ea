from django.urls import path

from api.mcp import views

urlpatterns = [
    path("llms.txt", views.llms_txt, name="llms_txt"),
    path("elsewhere/hire/", views.hire, name="hire_elsewhere"),
    path("elsewhere/<uuid:agent_id>/", views.connection, name="agent_elsewhere"),
    path("elsewhere/<uuid:agent_id>/version/", views.new_version, name="elsewhere_version"),
    path("elsewhere/tokens/<uuid:token_id>/revoke/", views.revoke, name="revoke_agent_token"),
]
