from django.urls import path

from api.mcp import views

urlpatterns = [
    path("llms.txt", views.llms_txt, name="llms_txt"),
    path("hiring/elsewhere/", views.hire, name="hire_elsewhere"),
    path("agents/<uuid:agent_id>/elsewhere/", views.connection, name="agent_elsewhere"),
    path("agents/<uuid:agent_id>/elsewhere/version/", views.new_version, name="elsewhere_version"),
    path("agents/tokens/<uuid:token_id>/revoke/", views.revoke, name="revoke_agent_token"),
]
