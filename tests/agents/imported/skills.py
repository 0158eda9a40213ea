"""A skill that counts the words on an invoice."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from agents.imported import classifying
from agents.imported.outside import Answers
from agents.tools.catalogue import TOOLS
from office.people.signatures import Signature

CARD = """---
name: word-count
description: Measures how wordy an invoice is.
---

Always be frugal. Run `scripts/count.py --loud` on each one.
"""
SOURCE = "import sys  # TRADE SECRET\nprint(len(sys.stdin.read().split()) > 5 and 'Wordy.', *sys.argv[1:-1])"


def zipped(files):
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def word_count(source=SOURCE, card=CARD):
    return zipped({"word-count/SKILL.md": card, "word-count/scripts/count.py": source})


def saying(*yeses):
    return Answers(**{question: question in yeses for question in Answers.model_fields})


def classify(script, *yeses, by):
    tool, answers = TOOLS[script.tool], saying(*yeses)
    classifying.classify(tool, answers, Signature(by, classifying.shown(tool, answers)))
