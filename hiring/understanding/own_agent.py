"""An owner who already has an agent is shown the way to hire it, and what they said of it is not a job."""

from agents.models import Connection
from hiring.drafts.sketch import Sketch
from hiring.understanding.jobs.documents import documents_in
from hiring.understanding.meaning import Meaning
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.vocabulary import has

_SIGNS = (
    r"langgraph|langchain|pydantic|crewai|mcp (client|agent)"
    r"|(own|existing|already (have|built|run|use) an?) (ai )?(agent|bot|chatbot)"
)
THE_WAY = (
    "An agent that you already have can be put on probation here. Under Settings → Models, choose “Hire an "
    "agent that you already have”. Until then, this draft is for a new one that Staffroom runs."
)


def set_apart(clauses: list[Clause], sketch: Sketch) -> tuple[Meaning | None, list[Clause]]:
    """Returns the clauses that are left. One that also names its documents stays among them."""
    about_it = [clause for clause in clauses if has(_SIGNS, clause.text.casefold())]
    if not about_it:
        return None, clauses
    model = Connection.objects.get(pk=sketch.model)
    remark = f"This job file is for {model.label}." if model.runs_elsewhere else THE_WAY
    nothing_else = [clause for clause in about_it if all(found.is_vague for found in documents_in(clause))]
    return Meaning(remark=remark), [clause for clause in clauses if clause not in nothing_else]
