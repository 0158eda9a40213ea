"""warrantd's side: `prepare` a gateway that lets the tool run alone, or list the calls that it `recorded`."""

import json
import sys
from pathlib import Path

from warrantd import ApprovalRecord
from warrantd_gateway.config import DEFAULT_GRADUATION, DEFAULT_STORE
from warrantd_gateway.store import SQLiteStateStore


def prepare(command: str, *args: str) -> None:
    """The approvals are those that its dashboard would have written, and as few as it needs."""
    configuration = {
        "version": 1,
        "mode": "enforce",
        "servers": {"notes": {"command": command, "args": args}},
        "tools": {"notes": {"note": {"risk": "reversible_write", "max_state": "supervised"}}},
    }
    (home / "warrantd.yaml").write_text(json.dumps(configuration))
    for _ in range(DEFAULT_GRADUATION["supervised"]["min_samples"]):
        store.append_approval(ApprovalRecord(action="note", approved=True, approver="olive"))


def recorded() -> None:
    assert store.verify().intact
    assert store._conn.execute("PRAGMA synchronous").fetchone() == (2,), "Its commits must wait for the disk."
    for row in store.decisions():
        if row.executed and row.reason.startswith("SUPERVISED"):
            print(row.arguments["reference"])


if __name__ == "__main__":
    step, folder, *arguments = sys.argv[1:]
    home = Path(folder)
    store = SQLiteStateStore(home / DEFAULT_STORE)
    {"prepare": prepare, "recorded": recorded}[step](*arguments)
