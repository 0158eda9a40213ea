from django.urls import path

from audit.keys import views

urlpatterns = [path("settings/signing-key/", views.signing_key, name="signing_key")]
