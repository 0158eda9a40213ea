from django.urls import include, path

from agents.views import documents, inbox, lists, periods, references, requests, rulings, runs, staff, work
from agents.views.teamwork import teamwork
from agents.work import routing

_agent = [
    path("", staff.agent, name="agent"),
    path("pause/", staff.pause, name="pause"),
    path("resume/", staff.resume, name="resume"),
    path("dismiss/", staff.dismiss, name="dismiss"),
    path("work/", work.give, name="give_work"),
    path("work/sample/", work.give_sample_mailbox, name="give_sample_mailbox"),
    path("teamwork/", teamwork, name="teamwork"),
    path("works-from/", references.references, name="references"),
    path("works-from/<slug:name>/", references.change, name="change_reference"),
]

_request = [
    path("", requests.detail, name="request"),
    path("approve/", requests.approve, name="approve"),
    path("edit/", requests.edit, name="edit_request"),
    path("refuse/", requests.refuse, name="refuse"),
    path("unsafe/", requests.correct, name="correct"),
    path("wrong/", requests.rule_wrong, name="rule_wrong"),
    path("fine/", requests.find_fine, name="find_fine"),
    path("happened/", requests.settle, {"happened": True}, name="it_happened"),
    path("did-not-happen/", requests.settle, {"happened": False}, name="it_did_not_happen"),
]

_period = [
    path("", periods.detail, name="period"),
    path("freeze/", periods.freeze, name="freeze_period"),
    path("reopen/", periods.reopen, name="reopen_period"),
    path("send/", periods.send, name="send_period"),
    path("files/<slug:kind>/", periods.download, name="period_file"),
]

urlpatterns = [
    path("", staff.home, name="home"),
    path("agents/pause/", staff.pause_all, name="pause_all"),
    path("agents/<uuid:agent_id>/", include(_agent)),
    path("inbox/", inbox.inbox, name="inbox"),
    path("inbox/approve/", inbox.approve_ticked, name="approve_ticked"),
    path("inbox/approved/", inbox.batch_report, name="batch_report"),
    path("inbox/<uuid:request_id>/", include(_request)),
    path("work/", work.everything, name="work"),
    path("work/<uuid:work_id>/", work.detail, name="work_detail"),
    path("work/<uuid:work_id>/try-again/", work.move, {"change": routing.try_again}, name="retry_work"),
    path("work/<uuid:work_id>/close/", work.move, {"change": routing.close}, name="close_work"),
    path("work/<uuid:work_id>/stop/", work.move, {"change": routing.stop}, name="stop_work"),
    path("work/<uuid:work_id>/resume/", work.move, {"change": routing.resume}, name="resume_work"),
    path("work/post/", include("agents.views.post")),
    path("work/period/", periods.say_back, name="say_period_back"),
    path("work/documents/<uuid:item_id>/", rulings.item, name="item"),
    path("work/documents/<uuid:item_id>/pages/", rulings.document, name="item_pages"),
    path("work/documents/<uuid:item_id>/report/", documents.report, name="item_report"),
    path("work/runs/<uuid:run_id>/", runs.run, name="run"),
    path("lists/", lists.lists, name="lists"),
    path("lists/workbook/", lists.workbook, name="list_workbook"),
    path("lists/rows/<uuid:row_id>/", lists.row, name="row"),
    path("lists/periods/", periods.open_one, name="open_period"),
    path("lists/periods/<uuid:period_id>/", include(_period)),
    path("lists/rulings/<uuid:ruling_id>/rule/", rulings.offer, name="offer_rule"),
    path("lists/rules/", rulings.standing, name="rules"),
    path("lists/rules/<uuid:rule_id>/retire/", rulings.retire, name="retire_rule"),
    path("files/<uuid:file_id>/", documents.download, name="file"),
    path("files/<uuid:file_id>/<int:page>.png", documents.picture, name="file_picture"),
    path("models/", include("agents.views.connections")),
    path("settings/mailboxes/", include("agents.views.mailboxes")),
    path("", include("agents.views.cabinet")),
    path("settings/signers/", staff.signers, name="signers"),
]
