"""LangGraph's interrupt and resume. Each step is on disk before the next begins, as Staffroom's are."""

import os
import sqlite3
from pathlib import Path
from typing import TypedDict
from uuid import uuid4

from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt
from psycopg import Connection
from psycopg.rows import dict_row

from benchmarks._turns import play


class State(TypedDict, total=False):
    arguments: dict[str, str]
    approved: bool
    result: str


def ask(state: State) -> State:
    """A node of its own, since only then is the approval on disk before the tool runs."""
    return {"approved": interrupt(state["arguments"])}


def tool(state: State) -> State:
    return {"result": "Done." if state["approved"] else "Refused."}


def checkpointer() -> SqliteSaver | PostgresSaver:
    if url := os.environ["DATABASE_URL"]:
        return PostgresSaver(
            Connection.connect(url, autocommit=True, prepare_threshold=0, row_factory=dict_row)
        )
    database = sqlite3.connect(Path(os.environ["STAFFROOM_HOME"], "peer.sqlite3"), check_same_thread=False)
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL")
    return SqliteSaver(database)


def held_call() -> None:
    thread = {"configurable": {"thread_id": str(uuid4())}}
    asked = graph.invoke({"arguments": {"reference": str(uuid4())}}, thread, durability="sync")
    done = graph.invoke(Command(resume=True), thread, durability="sync")
    assert asked["__interrupt__"]
    assert done["result"] == "Done."


if __name__ == "__main__":
    saver = checkpointer()
    saver.setup()
    graph = StateGraph(State).add_sequence([ask, tool]).add_edge(START, "ask").compile(checkpointer=saver)
    play({"call": held_call})
