from django.apps import apps
from django.db import models

from audit.erasing.columns import COLUMNS

WORDY = (models.CharField, models.TextField, models.JSONField, models.BinaryField, models.FileField)


def test_every_column_that_can_hold_words_has_one_erasure_decision():
    wordy = [
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.fields
        if isinstance(field, WORDY)
    ]
    decided = [
        f"{label}.{name}"
        for label, columns in COLUMNS.items()
        for names in (columns.goes, columns.struck, columns.stays, columns.apart, columns.harmless)
        for name in names.split()
    ]
    assert sorted(decided) == sorted(wordy), "Decide in audit/erasing/columns.py what an erasure does."
