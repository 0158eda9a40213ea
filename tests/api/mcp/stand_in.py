"""An OpenAI-compatible server for the examples. It follows the starter prompt, and reads as Otto does."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

from tests.api.mcp.scene import read


def next_call(messages, tools):
    """From the last result alone. None when there is nothing left to do."""
    if messages[-1]["role"] != "tool":
        return ("next_case" if "next_case" in tools else "take_work"), {}
    content, called = messages[-1]["content"], messages[-2]["tool_calls"][0]["function"]["name"]
    result = json.loads(content if isinstance(content, str) else content[0]["text"])
    if result["status"] == "none":
        return None
    if called == "next_case":
        return "answer_case", {"case": result["case"], **read(result["document"])}
    if called in ("answer_case", "finish_work"):
        return ("next_case" if called == "answer_case" else "take_work"), {}
    if "documents" in result:
        return "hand_in", {"documents": [{"document": d["document"], **read(d)} for d in result["documents"]]}
    needed = [step for step in result["steps"] if step["needed"] and result["status"] != "waiting"]
    return (needed[0]["tool"], needed[0]["arguments"]) if needed else ("finish_work", {})


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        message = {"role": "assistant", "content": "That is all for now."}
        if call := next_call(asked["messages"], [tool["function"]["name"] for tool in asked["tools"]]):
            function = {"name": call[0], "arguments": json.dumps(call[1])}
            message |= {
                "content": None,
                "tool_calls": [{"id": uuid4().hex, "type": "function", "function": function}],
            }
        choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if call else "stop"}
        reply = {"id": uuid4().hex, "object": "chat.completion", "created": 1, "model": "stand-in"}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply | {"choices": [choice]}).encode())

    def log_message(self, *_):
        pass


@contextmanager
def standing_in():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()
