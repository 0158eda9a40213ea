import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from office.files import names_in


class CutShort(ContentFile):
    def chunks(self):
        yield b"half"
        raise OSError(28, "No space left on device")


def test_a_file_is_saved_whole_or_not_at_all(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"
    default_storage.save("ab/cd", ContentFile(b"whole"))
    with pytest.raises(OSError, match="No space"):
        default_storage.save("ab/cd", CutShort(b""))

    assert list(names_in(default_storage)) == ["ab/cd"]
    assert (tmp_path / "files/ab/cd").read_bytes() == b"whole"
