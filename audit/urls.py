from django.urls import path

from audit.views import ledger, packs
from audit.watching import views as watching
from audit.witnessing import views as witnessing

urlpatterns = [
    path("packs/", packs.packs, name="packs"),
    path("packs/progress/", packs.progress, name="pack_progress"),
    path("packs/check/", packs.check, name="check_pack"),
    path("packs/<uuid:pack_id>/", packs.download, name="download_pack"),
    path("ledger/", ledger.ledger, name="ledger"),
    path("ledger/<int:entry_id>/", ledger.story, name="story"),
    path("ledger/documents/<uuid:item_id>/", ledger.document, name="story_document"),
    path("safekeeping/", watching.overview, name="checks"),
    path("safekeeping/check/", watching.check_now, name="check_now"),
    path("safekeeping/repair/", watching.repair, name="repair_ledger"),
    path("safekeeping/checkpoints/", witnessing.checkpoints, name="checkpoints"),
    path("safekeeping/checkpoints/send/", witnessing.send_now, name="send_checkpoint"),
    path("safekeeping/checkpoints/<uuid:sending_id>/", witnessing.download, name="sent_checkpoint"),
    path(
        "safekeeping/checkpoints/<uuid:sending_id>/stamp/",
        witnessing.download,
        {"stamp": True},
        name="sent_stamp",
    ),
]
