import io
import json

import pytest
from django.utils import timezone

from audit.backups import archive
from office.errors import RefusedError
from tests.audit.packs import unzipped, zipped


def written(tmp_path, *names):
    (source := tmp_path / "source").write_bytes(b"contents")
    archive.write(
        file := io.BytesIO(), [(name, source) for name in (archive.DATABASE, *names)], timezone.now()
    )
    return file.getvalue()


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"keys/site": b"other"}, "keys/site is not as it was written"),
        ({"keys/extra": b""}, "not the ones that it lists"),
        ({archive.MANIFEST: json.dumps({"format": 2})}, "newer Staffroom"),
        ({archive.MANIFEST: "{"}, "damaged or cut short"),
    ],
)
def test_a_changed_backup_is_refused(tmp_path, change, problem):
    changed = zipped(unzipped(written(tmp_path, "keys/site")) | change)
    with pytest.raises(RefusedError, match=problem):
        archive.unpack(io.BytesIO(changed), tmp_path)


def test_a_cut_backup_is_refused(tmp_path):
    with pytest.raises(RefusedError, match="cut short"):
        archive.unpack(io.BytesIO(written(tmp_path)[:-30]), tmp_path)


def test_no_name_leads_out_of_the_folder(tmp_path):
    (folder := tmp_path / "folder").mkdir()
    with pytest.raises(RefusedError, match="not the ones that it lists"):
        archive.unpack(io.BytesIO(written(tmp_path, "files/../../out")), folder)
    assert not (tmp_path / "out").exists()
