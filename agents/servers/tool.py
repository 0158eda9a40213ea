"""A tool on an MCP server. It is whatever an owner has signed that it is, whatever its server claims."""

from collections.abc import Collection

from django.db.models import Count, Q, QuerySet
from pydantic import BaseModel

from agents.imported.outside import Outside
from agents.loop.desk import Desk
from agents.models import Classification, ListedTool, ToolServer
from agents.servers import filling
from agents.servers.arguments import Given, input_for
from agents.servers.connecting import is_this_computer
from agents.servers.definitions import Definition
from agents.servers.listing import take_in
from agents.servers.reach import ChangedError, CutOffError, Reach, TroubleError
from agents.servers.recipients import UnclearError, recipients_in
from agents.servers.schemas import Path, name_of
from agents.tools.earned_mail import beyond_a_freedom
from agents.tools.tool import Offer, OutcomeUnknownError, Said, Setting, ToolFailedError
from agents.work.vouching import doubt_about
from ledger.prepared import Select
from office.contacts.book import strangers_among
from office.errors import RefusedError
from probation.gate import Findings
from probation.models import Request
from probation.rules.gate import HARMLESS, Kind

MISSING = "Its server has been disconnected, or no longer offers it."
FEW = 20  # tools on one server


class ServerTool(Outside[Given]):
    def __init__(self, listed: ListedTool, classification: Classification | None) -> None:
        self.listed, self.server, self.classification = listed, listed.server, classification
        self.name, self.identity = listed.name, listed.identity
        self.label = f"{listed.label} ({self.server})"

    @property
    def Input(self) -> type[Given]:  # type: ignore[override]  # noqa: N802
        return input_for(Definition(self.listed.definition))

    @property
    def description(self) -> str:
        return self.Input.definition.description

    @property
    def page(self) -> str:  # type: ignore[override]
        return self.listed.get_absolute_url()

    @property
    def editable(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(self.Input.shape.properties)

    @property
    def sends_to(self) -> str:
        origin = self.server.origin
        return "" if not origin or is_this_computer(origin) else origin

    @property
    def possible_recipients(self) -> dict[Path, str]:
        arguments = self.Input.shape.arguments()
        return {path: name_of(path) for path, shape in arguments.items() if shape.is_text}

    def offer(self, desk: Desk) -> Offer | None:
        return filling.offer(self.name, self.Input, desk)

    def more_turns(self, desk: Desk) -> int:
        return sum(paper.is_its_work for paper in desk.papers)

    def prepare(self, choice: BaseModel, desk: Desk) -> Given:
        return filling.prepare(self.name, self.Input, choice, desk)

    def sentence(self, arguments: Given) -> str:
        return self.label

    def inspect(self, arguments: Given, setting: Setting) -> Findings:
        examined, shape = self.terms_in(setting.version.job), self.Input.shape
        if examined and examined.kind is Kind.MESSAGE:
            return self._inspect_message(arguments, examined.recipients, setting)
        unlisted = [key for key, _ in arguments if key not in shape.properties]
        takes_any = any(said is not False for said in shape.said("additionalProperties"))
        why = f"The tool does not list “{name_of((unlisted[0],))}”." if unlisted and not takes_any else ""
        if examined and examined.kind in HARMLESS:  # nobody would be asked
            return Findings(invalid=why)
        return Findings(not_covered=why or doubt_about(setting.work))

    def _inspect_message(self, arguments: Given, paths: tuple[Path, ...], setting: Setting) -> Findings:
        try:
            recipients = recipients_in(arguments.model_dump(), self.Input.shape, paths)
        except UnclearError as unclear:
            return Findings(stranger=True, not_covered=str(unclear))
        if strangers_among(recipients):
            return Findings(stranger=True)
        return Findings(not_covered=beyond_a_freedom(recipients, setting) or doubt_about(setting.work))

    def carry_out(self, arguments: Given, setting: Setting, request: Request) -> Said:
        from agents.servers import talking

        try:
            said = talking.call(Reach.of(self.server), self.Input.definition, arguments.model_dump())
        except ChangedError as change:
            take_in(self.server, change.listed)
            raise ToolFailedError(
                f"{self.server} has changed or withdrawn this tool, so it was not called."
            ) from None
        except (TroubleError, RefusedError) as trouble:
            raise ToolFailedError(f"{self.server} did not carry it out. {trouble}") from None
        except CutOffError as doubt:
            # A read has no freedom, and no effect to be unsure of.
            ending = OutcomeUnknownError if request.freedom_id else ToolFailedError
            raise ending(f"It was sent to {self.server}. {doubt}") from None
        return Said(text=f"{self.server} answered: {said}" if said else f"{self.server} carried it out.")


@Select
def _listed(name: str) -> QuerySet[ListedTool]:
    return ListedTool.objects.select_related("server").filter(pk=name, fault="").order_by()


@Select
def _newest_signed(name: str, identity: str) -> QuerySet[Classification]:
    return Classification.objects.filter(tool=name, identity=identity).order_by("-pk")[:1]


def find_tool(name: str) -> ServerTool | None:
    listed = _listed.first(name)
    return ServerTool(listed, _newest_signed.first(name, listed.identity)) if listed else None


def tools_among(listed: QuerySet[ListedTool]) -> list[ServerTool]:
    signed = Classification.objects.filter(tool__in=listed.values("pk")).order_by("pk")
    newest = {(each.tool, each.identity): each for each in signed}
    return [ServerTool(t, newest.get((t.name, t.identity))) for t in listed.select_related("server")]


def worth_offering(held: Collection[str]) -> tuple[list[ServerTool], bool]:
    """What a job may be given, and whether that is all. Of a long list, it is those ever signed for."""
    short = ToolServer.objects.annotate(Count("tools")).filter(tools__count__lte=FEW).values("pk")
    usable = ListedTool.objects.filter(fault="").order_by("server__name", "label", "name")
    wanted = Q(server__in=short) | Q(pk__in=held) | Q(pk__in=Classification.objects.values("tool"))
    return tools_among(usable.filter(wanted)), not usable.exclude(wanted).exists()
