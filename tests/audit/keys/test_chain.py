"""A pack is traced to its office through changes of key."""

import pytest

from audit.keys.changing import change_key
from ledger import key_file
from ledger.checkpoints import TreeHead
from ledger.entry_format import canonical
from ledger.handovers import REPLACED, ROTATED, sign_replacement, sign_rotation
from ledger.notes import Signer
from ledger.tree import Tree
from tests.audit.packs import check, export_files, forged, kept, lines, problem, seed
from tests.ledger.keys import key_path

THIEFS_SEED = bytes(range(32))
THIEF = Signer(THIEFS_SEED)


@pytest.fixture
def before(owner):
    return export_files()


def rotated():
    change_key(None, lost=False)
    return export_files()


def head_of(entries):
    (tree := Tree()).extend(map(canonical, entries))
    return TreeHead(tree.size, tree.root())


def handed_to_thief(files, kind, note):
    entries = lines(files)
    return forged(files, [*entries, entries[-1] | {"kind": kind, "facts": {"handover": note}}], THIEFS_SEED)


def test_anything_kept_from_an_earlier_pack_checks_a_later_one(before):
    packs = [before, rotated(), rotated()]
    for at, earlier in enumerate(packs):
        for later in packs[at:]:
            for name, given in kept(earlier).items():
                verified = check(later, **{name: given})
                assert verified.headline.endswith("The pack is verified.")
                assert ("confirm this new key" in " ".join(verified.findings)) == (later is not earlier)
    assert "The office changed its signing key 2 times." in check(packs[2]).findings
    assert "the key that it had then" in problem(before, key=kept(packs[1])["key"])


def test_a_chain_that_the_old_key_did_not_sign_is_a_fault(before):
    ours, head = key_file.first(), head_of(lines(before))
    honest = sign_rotation(ours, THIEF, head)
    *text, by_old, by_new = honest.splitlines(keepends=True)
    own_making = sign_rotation(Signer(bytes(32)), THIEF, head)
    for note in (
        "".join([*text, by_new]),
        "".join([*text, by_old]),
        honest.replace(f"\n{head.size}\n", "\n1\n"),
        sign_replacement(str(ours.key), THIEF, head),
        "",
        None,
    ):
        assert f"Entry {head.size + 1} " in problem(handed_to_thief(before, ROTATED, note))
    assert "different key" in problem(handed_to_thief(before, ROTATED, own_making), key=str(ours.key))


def test_a_stolen_old_key_fools_only_those_who_hold_nothing_newer(before):
    stolen = seed()
    after = rotated()
    fork = handed_to_thief(before, ROTATED, sign_rotation(Signer(stolen), THIEF, head_of(lines(before))))
    graft = handed_to_thief(after, ROTATED, sign_rotation(Signer(stolen), THIEF, head_of(lines(after))))

    assert "confirm this new key" in " ".join(check(fork, **kept(before)).findings)
    assert "different key" in problem(fork, key=kept(after)["key"])
    assert "does not fit" in problem(fork, since=kept(after)["since"])
    assert "not the one in use" in problem(graft)
    assert "last took up" in problem(forged(after, lines(after), stolen))


def test_the_new_key_cannot_rewrite_what_was_handed_over(before):
    after = rotated()
    entries = lines(after)
    entries[0]["at"] = "2020-01-01T00:00:00.000000Z"
    assert "handed over with the key" in problem(forged(after, entries))


def test_nothing_kept_vouches_across_a_lost_key(before):
    key_path().unlink()
    new = str(change_key(None, lost=True))
    after = rotated()
    claim = sign_replacement(check(before).key.name, THIEF, head_of(lines(before)))

    for pack in (after, handed_to_thief(before, REPLACED, claim)):
        for name, given in kept(before).items():
            assert "anyone could claim" in problem(pack, **{name: given})
    verified = check(after, key=new, since=kept(before)["since"])
    assert verified.origin.extends == len(lines(before))
    assert "The office lost its signing key and started another 1 time." in verified.findings
    assert check(before, **kept(before)).origin.is_checked
