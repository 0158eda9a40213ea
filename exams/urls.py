from django.urls import include, path

from exams.views import attempts, lessons, voices, wizard

_agent = [
    path("", wizard.where_it_stands, name="exam"),
    path("order/", wizard.order, name="exam_order"),
    path("documents/", wizard.mark_pieces, name="exam_pieces"),
    path("documents/add/", wizard.add_pieces, name="exam_add_pieces"),
    path("documents/labels/", lessons.change, name="exam_lessons"),
    path("lessons/", lessons.from_work, name="exam_work_lessons"),
    path("check/", wizard.confirm, name="exam_confirm"),
    path("sign/", wizard.sign, name="exam_sign"),
    path("discard/", wizard.discard, name="exam_discard"),
    path("retake/", attempts.retake, name="exam_retake"),
    path("another-model/", attempts.try_model, name="exam_try_model"),
    path("voices/", voices.check, name="voice_check"),
    path("voices/take/", voices.take, name="take_voice"),
]

urlpatterns = [
    path("exams/<uuid:agent_id>/", include(_agent)),
    path("exams/documents/<uuid:piece_id>/", wizard.watch_piece, name="exam_piece"),
    path("exams/documents/<uuid:piece_id>/remove/", wizard.remove_piece, name="exam_remove_piece"),
    path("exams/documents/<uuid:piece_id>/try-again/", wizard.practise_again, name="exam_practise_again"),
    path("exams/signed/<uuid:exam_id>/", wizard.signed_paper, name="exam_paper"),
    path("exams/attempts/<uuid:attempt_id>/", attempts.detail, name="attempt"),
    path("exams/attempts/<uuid:attempt_id>/mark/", attempts.mark_prose, name="exam_mark_prose"),
    path("exams/attempts/<uuid:attempt_id>/resume/", attempts.resume, name="exam_resume"),
    path("exams/attempts/<uuid:attempt_id>/put-to-work/", attempts.start_work, name="exam_start_work"),
]
