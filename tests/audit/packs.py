"""Unpacking and repacking, and forging as only the holder of the office's key can."""

import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from audit.exporting.export import export
from audit.exporting.writer import PackWriter
from audit.pack.layout import MANIFEST, SIGNATURE, Manifest, PackError
from audit.pack.verify import verify
from ledger import key_file
from ledger.checkpoints import TreeHead, sign_checkpoint
from ledger.entry_format import canonical
from ledger.notes import Signer
from ledger.tree import Tree
from tests.ledger.keys import key_path


def export_bytes(first=None, last=None):
    export(file := io.BytesIO(), first, last, by=None)
    return file.getvalue()


def export_files(first=None, last=None):
    return unzipped(export_bytes(first, last))


def unzipped(data):
    with ZipFile(io.BytesIO(data)) as pack:
        return {name: pack.read(name) for name in pack.namelist()}


def zipped(files):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as pack:
        for name, data in files.items():
            pack.writestr(name, data)
    return file.getvalue()


def check(pack, **given):
    return verify(io.BytesIO(pack if isinstance(pack, bytes) else zipped(pack)), **given)


def problem(pack, **given):
    with pytest.raises(PackError) as caught:
        check(pack, **given)
    return str(caught.value)


def lines(files, name="entries.jsonl"):
    return [json.loads(line) for line in files[name].splitlines()]


def jsonl(values):
    return b"".join(canonical(value) + b"\n" for value in values)


def kept(files):
    """What an accountant keeps from a pack, as `check` takes it."""
    return {"key": files["verifier-key"].decode(), "since": files["checkpoint"].decode()}


def seed():
    return bytes.fromhex(key_path().read_text())


def signer_of(seed):
    return Signer(seed) if seed else key_file.first()


def with_new_manifest(files, seed=None):
    period = Manifest.model_validate_json(files[MANIFEST]).period
    with PackWriter(file := io.BytesIO()) as pack:
        for name in sorted(files.keys() - {MANIFEST, SIGNATURE}):
            pack.add(name, [files[name]])
        pack.sign(period, signer_of(seed))
    return file.getvalue()


def forged(files, entries, seed=None):
    """A pack of these entries in which every signature is good."""
    signer, tree = signer_of(seed), Tree()
    tree.extend(map(canonical, entries))
    signed = {
        "entries.jsonl": jsonl(entries),
        "checkpoint": sign_checkpoint(TreeHead(tree.size, tree.root()), signer).encode(),
        "verifier-key": f"{signer.key}\n".encode(),
    }
    return with_new_manifest(files | signed, seed)
