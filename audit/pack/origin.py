"""Whose pack it is: following its changes of key back to the key or checkpoint that someone kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from audit.pack.layout import PackError
from ledger.checkpoints import TreeHead, open_checkpoint, unchecked_checkpoint
from ledger.handovers import KeyChain
from ledger.notes import NoteError, VerifierKey
from ledger.tree import Tree
from office.wording import count

_BROKEN_LINE = (
    "This pack says that the office lost its signing key and started another, which anyone could claim. "
    "Ask the business itself for its new verifier key, and check the pack again with that as the key. "
    "Give your earlier checkpoint too, to prove that the records before the loss are unchanged."
)
_RESTORED = (
    " The ledger says that the office was restored from a backup, which loses all that came after it. "
    "Ask the business what was lost, and try an earlier checkpoint."
)


@dataclass(frozen=True)
class Origin:
    chain: KeyChain
    key_was_given: bool
    extends: int | None  # the size of the earlier checkpoint
    by_earlier_key: bool  # nothing that was given comes from the key that signed the pack
    since_retired: bool = False  # known only to the office itself

    @property
    def is_checked(self) -> bool:
        return self.key_was_given or self.extends is not None

    @property
    def findings(self) -> list[str]:
        findings, handovers = [], self.chain.handovers
        if rotations := sum(handover.old is not None for handover in handovers):
            findings.append(f"The office changed its signing key {count(rotations, 'time')}.")
        if losses := len(handovers) - rotations:
            findings.append(f"The office lost its signing key and started another {count(losses, 'time')}.")
        if self.by_earlier_key:
            findings.append(
                "What you kept comes from an earlier key, which vouches for the new one. A thief with that "
                "earlier key could do the same, so confirm this new key with the business, and keep it: "
                f"{handovers[-1].new}"
            )
        if self.since_retired:
            findings.append(
                "It was signed with a key that this office no longer uses. Its entries are this office’s "
                "own. If that key may have been stolen, take the lists and the report from a new pack."
            )
        if self.extends is not None:
            findings.append(f"The {self.extends:,} entries under your earlier checkpoint are unchanged.")
        elif self.key_was_given:
            findings.append(
                "To prove also that earlier records were not rewritten, check it again with the file "
                "“checkpoint” from an earlier pack."
            )
        else:
            findings.append(
                "To prove which business it came from, ask them for the verifier key on their Packs page, "
                "or take the file “verifier-key” from an earlier pack. Then check it again with --key."
            )
        return findings


@contextmanager
def about(what: str) -> Iterator[None]:
    try:
        yield
    except NoteError as error:
        raise PackError(f"{what} {error}") from error


def check_origin(
    leaves: Iterator[bytes],
    head: TreeHead,
    signer: VerifierKey,
    chain: KeyChain,
    *,
    key: str | None,
    since: str | None,
    was_restored: bool,
) -> Origin:
    if chain.handovers and chain.handovers[-1].new != signer:
        raise PackError("This pack was signed with a key other than the one that its ledger last took up.")
    handed_over = "History was rewritten: these are not the entries that were handed over with the key."
    prefixes = [(handover.head, handed_over) for handover in chain.handovers]
    kept, earlier = [], None
    if key is not None:
        kept.append(_kept_key(key, signer, chain).name)
    if since is not None:
        name, earlier = _kept_checkpoint(since, signer, chain, key_was_given=key is not None)
        caveat = _RESTORED if was_restored else ""
        if earlier.size > head.size:
            raise PackError(
                f"Your checkpoint is for {earlier.size:,} entries, and this pack has only {head.size:,}. "
                f"Either the pack is older than the checkpoint, or entries were removed.{caveat}"
            )
        kept.append(name)
        rewritten = f"History was rewritten: these are not the entries that your checkpoint covers.{caveat}"
        prefixes.append((earlier, rewritten))
    tree = Tree()
    for prefix, problem in sorted(prefixes):
        tree.extend(islice(leaves, prefix.size - tree.size))
        if (tree.size, tree.root()) != prefix:
            raise PackError(problem)
    return Origin(
        chain,
        key_was_given=key is not None,
        extends=earlier.size if earlier else None,
        by_earlier_key=bool(kept) and signer.name not in kept,
    )


def _kept_key(pasted: str, signer: VerifierKey, chain: KeyChain) -> VerifierKey:
    with about("The key that you gave cannot be used."):
        key = VerifierKey.parse(pasted)
    if key in chain.vouching_for(signer):
        return key
    if key.name in chain.retired_names:
        raise PackError(_BROKEN_LINE)
    raise PackError(
        "This pack was signed with a different key from the one that you gave. "
        "If the office has changed its key since the pack was made, give the key that it had then."
    )


def _kept_checkpoint(
    pasted: str, signer: VerifierKey, chain: KeyChain, *, key_was_given: bool
) -> tuple[str, TreeHead]:
    # Mail and browsers change line endings, and a shell drops the last one.
    note = "".join(f"{line.strip()}\n" for line in pasted.strip().splitlines()).encode(errors="replace")
    vouching = {key.name: key for key in chain.vouching_for(signer)}
    with about("The earlier checkpoint that you gave does not fit this pack."):
        name, head = unchecked_checkpoint(note)
        if name in vouching or name not in chain.retired_names:
            return name, open_checkpoint(note, vouching.get(name, signer))
    # From before a loss, it still shows that history is unchanged, but not who has carried it on.
    if not key_was_given:
        raise PackError(_BROKEN_LINE)
    return name, head
