import json

import pytest

from audit.erasing.sought import Sought


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("Zoë O’Brien", "from ZOE O'BRIEN."),
        ("Zoe OBrien", "Zoe\u0308\u00a0Obrien"),
        ("Ann Lee", "Lee, Ann"),
        ("Ann Lee", "cv_ann-lee2.pdf"),
        ("Ann Lee", "Ann M. Lee’s order"),
        ("Ann Lee", "Dear\\nAnn\n   Lee"),
        ("Mrs Ann Lee", "ann.lee@example.org"),
        ("Zenobia Quillfeather", "Z E N O B I A  Q U I L L F E A T H E R"),
        ("Ann Lee", json.dumps({"cells": [{"text": "Ann", "page": 0}, {"text": "Lee"}]})),
        ("李小龍明", json.dumps(["李小龍明"])),
        ("QQ123456C", "NI: qq 12 34 56 c"),
        ("07700 900123", "+44 (0)7700 900-123"),
        ("+44 7700 900123", "Tel 07700900123."),
        ("ann@lee.example", "<Ann@Lee.Example>."),
    ],
)
def test_it_is_known_however_it_is_written(term, text):
    assert Sought([term]).is_in(text)


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("Ann Lee", "Joann Lee"),
        ("Ann Lee", "Ann Leeson"),
        ("Ann Lee", "Ann met Lee"),
        ("Mrs Okafor", "Mr Okafor"),
        ("ann@lee.example", "jo.ann@lee.example"),
        ("ann@lee.example", "ann@lee.example.org"),
        ("01234567", "9012345678"),
        ("20-45-77", "Total 2045.77"),
        ("a.*b+ (c", "aXXb c"),
    ],
)
def test_someone_else_is_not(term, text):
    assert not Sought([term]).is_in(text)


def test_striking_out_keeps_the_rest_and_the_shape():
    struck = Sought(["Zoë Okafor"]).struck(json.dumps({"cited": ["Café: ZOË OKAFOR said so"], "page": 1}))
    assert json.loads(struck) == {"cited": ["Café: [erased] said so"], "page": 1}
