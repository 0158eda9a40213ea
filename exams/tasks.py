from exams import practice, verdicts, voices
from exams.models import Attempt, Piece, VoiceCheck
from office.tasks import task


@task("exams.open", queue="files")
def open_piece(piece_id: str) -> None:
    if piece := Piece.objects.filter(pk=piece_id, state=Piece.State.OPENING).first():
        practice.open_piece(piece)


@task("exams.practise", queue="models")
def practise(piece_id: str) -> None:
    if piece := Piece.objects.filter(pk=piece_id, state=Piece.State.READING).first():
        practice.practise(piece)


@task("exams.sit", queue="models")
def sit(attempt_id: str, case: int) -> None:
    """One case to a task, so that progress shows and a restart loses little."""
    if attempt := Attempt.objects.filter(pk=attempt_id, state=Attempt.State.SITTING, done=case).first():
        verdicts.advance(attempt)


@task("exams.try_voice", queue="models")
def try_voice(check_id: str, voice: int) -> None:
    if check := VoiceCheck.objects.filter(pk=check_id, done=voice, problem="").first():
        voices.try_next(check)
