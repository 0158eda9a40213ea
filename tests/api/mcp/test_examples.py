import subprocess
import sys
from pathlib import Path

import pytest

from agents.models import Row
from tests import cast
from tests.api.mcp.scene import invoice
from tests.api.mcp.stand_in import standing_in
from tests.exams import sitting

ROOT = Path(__file__).parents[3]
MODELS = {"langgraph-agent": "openai:stand-in", "pydantic-ai-agent": "openai-chat:stand-in"}


@pytest.mark.parametrize("example", MODELS)
def test_it_is_under_twenty_lines_and_the_manual_shows_it_as_it_is(example):
    code = (ROOT / "examples" / example / "agent.py").read_text()
    assert len(code.splitlines()) < 20
    assert code in (ROOT / "docs" / "outside-agents.md").read_text()


@pytest.mark.examples
@pytest.mark.parametrize("example", MODELS)
def test_it_passes_the_exam_and_then_asks_before_it_acts(site, hire_otto, shop_tools, owner, cache, example):
    folder, environment = ROOT / "examples" / example, cache.mkdir(example)
    python = environment / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    subprocess.run(
        [python, "-m", "pip", "install", "-qq", "--no-compile", "-r", folder / "requirements.txt"], check=True
    )
    otto = hire_otto("send_mail", shop_tools["add_order"])
    attempt, work = otto.is_set_an_exam(), cast.give(otto.agent, [invoice()], by=owner)

    def run():
        with standing_in() as model:
            given = {"STAFFROOM_MCP": f"{site}/mcp", "STAFFROOM_TOKEN": otto.secret, "MODEL": MODELS[example]}
            given |= {"OPENAI_BASE_URL": model, "OPENAI_API_KEY": "none", "PYDANTIC_AI_NO_VERSION_CHECK": "1"}
            ran = subprocess.run(
                [python, folder / "agent.py"], env=given, capture_output=True, text=True, timeout=300
            )
        assert ran.stdout.endswith("That is all for now.\n"), ran.stderr

    run()
    assert sitting.finish(attempt).state == "passed"
    run()
    assert not Row.objects.exists()
    otto.is_approved({"request": str(cast.waiting(work).pk)})
    work.refresh_from_db()
    assert (work.state, Row.objects.get().values["gross"]) == ("done", "120.00")
