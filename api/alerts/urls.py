from django.urls import URLPattern, include, path

from api.alerts import views
from api.alerts.models import Channel, Webhook


def _buttons(kind: views.Kind) -> list[URLPattern]:
    noun = kind._meta.model_name
    return [
        path("test/", views.try_out, {"kind": kind}, name=f"try_{noun}"),
        path("on/", views.switch, {"kind": kind, "on": True}, name=f"switch_on_{noun}"),
        path("off/", views.switch, {"kind": kind, "on": False}, name=f"switch_off_{noun}"),
        path("remove/", views.remove, {"kind": kind}, name=f"remove_{noun}"),
    ]


_channel = [path("", views.channel, name="channel"), *_buttons(Channel)]
_webhook = [
    path("", views.webhook, name="webhook"),
    path("secret/", views.replace_secret, name="replace_webhook_secret"),
    path("resend/", views.resend, name="resend_given_up"),
    path("resend/<int:delivery_id>/", views.resend, name="resend_delivery"),
    *_buttons(Webhook),
]

urlpatterns = [
    path("alerts/", views.mine, name="my_alerts"),
    path("alerts/test/", views.try_mine, name="try_my_alerts"),
    path("settings/alerts/", views.overview, name="alerts"),
    path("settings/alerts/channels/new/", views.add_channel, name="add_channel"),
    path("settings/alerts/channels/<uuid:outlet_id>/", include(_channel)),
    path("settings/alerts/webhooks/new/", views.add_webhook, name="add_webhook"),
    path("settings/alerts/webhooks/<uuid:outlet_id>/", include(_webhook)),
]
