"""Model-written owners hire through the real chat, on the built-in model. See docs/hiring.md.

Each TOML file in conversations/ (or in the folder that BENCH_CONVERSATIONS names) is a set of owners:

    [[owner]]
    opens = "read delivery notes and list what arrived short"  # their first message
    skill = "described"                # or a starter role's: the folder's name under agents/skills
    # What else they would type. Each is optional, and is sent at most once.
    job = "..."                        # when asked again for the job or its documents, or shown the wrong job
    notes = "..."                      # when the things to note down are not the ones they want
    condition = "..."                  # when the conditions are not the ones they want
    matters = "..."                    # what matters most; without it they tap
    sounds = "..."                     # the voice; without it they tap
    agrees = "yes please"              # how they allow tools; without it they tap
    then = ["call her Dot"]            # sent in turn, straight after the first message
    # The job file that they want. Whatever is left out is not marked, except as stated.
    fields = ["supplier|from: words", "ordered: number"]  # words for its label, then its type
    exactly = true                     # no other field, a reply aside
    only = ["short above 0"]           # field, test, then a value or a field; left out: no condition
    first = "short"                    # what matters most
    voice = "brief casual"
    tools = ["read_documents", "add_rows", "leave_note", "send_mail"]  # left out: the starter role's,
                                       # or these, with send_mail only if `fields` has a reply

A field is meant if its label or name holds all the words of one alternative. A type is any in
agents/fields.py, several with "|" between, or "words" for text, name or passage. Tests are those in
agents/jobs/conditions.py. "{year}" in a value is the year of the next such month.

An owner taps the answer that they want, and a tap counts as a message. They allow only the tools that they
want, and never their mailbox. A job is right only if no other tool was ever proposed.
"""

import json
import os
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

FOLDER = Path(os.environ.get("BENCH_CONVERSATIONS") or Path(__file__).with_name("conversations"))


def run() -> Iterator[dict[str, Any]]:
    with TemporaryDirectory() as home:
        environment = os.environ | {"STAFFROOM_HOME": home, "DATABASE_URL": "", "REDIS_URL": ""}
        program = "from benchmarks.hiring import measure; measure()"
        printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    played = json.loads(printed.splitlines()[-1])
    everyone = [outcome for outcomes in played.values() for outcome in outcomes]
    for name, outcomes in {**played, "all": everyone}.items():
        right = sum(not outcome["faults"] for outcome in outcomes)
        yield _result(f"right job file in six messages, {name}", right, f"of {len(outcomes)}")
    yield _result("tools granted unconfirmed", sum(outcome["unconfirmed"] for outcome in everyone), "tools")
    seconds = [taken for outcome in everyone for taken in outcome["seconds"]]
    yield _result("slowest typed turn", max(seconds), "s")
    yield _result("median typed turn", median(seconds), "s")


def owners() -> dict[str, list[dict[str, Any]]]:
    return {
        file.stem: tomllib.loads(file.read_text("utf-8"))["owner"] for file in sorted(FOLDER.glob("*.toml"))
    }


def measure() -> None:
    """Runs in a process of its own, on an empty data folder. What went wrong goes to stderr."""
    from staffroom.cli import open_office

    open_office()
    from agents.llm import builtin, connections
    from benchmarks.hiring.playing import play
    from hiring.tasks import warm_up
    from tests import cast

    builtin.prepare()
    person = cast.found_office()
    connections.choose_built_in(person)
    warm_up()  # as opening the page does
    played = {name: [vars(play(owner, person)) for owner in each] for name, each in owners().items()}
    for outcome in (outcome for outcomes in played.values() for outcome in outcomes if outcome["faults"]):
        print(outcome["said"], outcome["faults"], file=sys.stderr)
    print(json.dumps(played))


def _result(name: str, ours: float, unit: str) -> dict[str, Any]:
    return {"name": f"hiring: {name}", "ours": round(ours, 2), "peer": None, "unit": unit, "ratio": None}
