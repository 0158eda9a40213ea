"""Nothing in a document, or in a model's words, is run or fetched."""

from urllib.request import urlopen

import pytest
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from office.models import StoredFile
from tests.agents.tools.scene import clem  # noqa: F401
from tests.api.sign_in.baited import MARK, baited, counter, downloads, pages  # noqa: F401
from tests.audit.packs import export_files


@pytest.mark.usefixtures("baited")
def test_reading_showing_and_packing_them_calls_nobody(owner, browse, counter):  # noqa: F811
    client, quoting = browse(owner), 0
    for address in pages():
        page = client.get(address)
        assert page.status_code == 200, address
        assert "default-src 'self'" in page["Content-Security-Policy"]
        tree = LexborHTMLParser(page.text)
        values = [value or "" for node in tree.css("*") for value in node.attributes.values()]
        assert not tree.css(f".{MARK}"), address
        assert not [value for value in values if value.startswith(counter.url)], address
        quoting += counter.url in page.text
    assert quoting > 10

    for address in downloads():
        answer = client.get(address)
        assert answer["Content-Disposition"].startswith("attachment"), address
        assert answer["Content-Type"] == "application/octet-stream"
        assert answer["X-Content-Type-Options"] == "nosniff"

    pictures = {
        file.name: answer.content[:4]
        for file in StoredFile.objects.all()
        if (answer := client.get(reverse("file_picture", args=[file.pk, 0]))).status_code != 404
    }
    assert pictures == {"a.pdf": b"\x89PNG"}

    export_files()
    assert counter.hits == 0
    with pytest.raises(OSError, match="501"):
        urlopen(counter.url)
    assert counter.hits == 1
