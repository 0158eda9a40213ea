from django.urls import path

from audit.erasing import views

urlpatterns = [
    path("settings/erasure/", views.start, name="erasures"),
    path("settings/erasure/of/<uuid:picked>/", views.pick, name="erase_this"),
    path("settings/erasure/<uuid:erasure_id>/", views.detail, name="erasure"),
    path("settings/erasure/<uuid:erasure_id>/keep/", views.keep, name="keep_back"),
    path("settings/erasure/<uuid:erasure_id>/give-up/", views.give_up, name="give_up_erasure"),
]
