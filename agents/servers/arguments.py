"""A server's tool takes whatever its JSON Schema allows, and is sent exactly that."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar

import rfc8785
from pydantic import model_validator

from agents.imported.quoting import one_line
from agents.servers.definitions import EXACT_INTEGERS, LONGEST_DEFINITION, LONGEST_NAME, Definition
from agents.servers.schemas import DEEPEST, Place, Shape, name_of, values_in
from agents.tools.text import fault
from agents.tools.tool import Arguments

if TYPE_CHECKING:
    from jsonschema_rs import Validator

MOST_BYTES = 200_000
MOST_VALUES = 2_000

_TOO_DEEP = f"Its details are nested more than {DEEPEST} deep."
_INEXACT = "Its details hold a number or a character that cannot be recorded exactly."


class Given(Arguments, frozen=True, extra="allow"):
    """It has no fields of its own, so nothing is converted, renamed or filled in."""

    definition: ClassVar[Definition]
    shape: ClassVar[Shape]

    @model_validator(mode="before")
    @classmethod
    def _fits(cls, given: Any) -> Any:
        if why := _past_a_limit(given) or " ".join(said for _, said in islice(cls.faults(given), 5)):
            raise fault(why)
        return given

    @classmethod
    def faults(cls, given: Mapping[str, Any]) -> Iterator[tuple[Place, str]]:
        for error in _validator(cls.definition).iter_errors(given):
            place = tuple(error.instance_path)
            said = one_line(error.message, 200)
            yield place, f"{name_of(place)}: {said}." if place else f"{said}."

    @classmethod
    def model_json_schema(cls, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return deepcopy(cls.definition.schema)


@lru_cache(maxsize=256)
def input_for(definition: Definition) -> type[Given]:
    class Input(Given, frozen=True):
        pass

    Input.definition, Input.shape = definition, Shape.of(definition.schema)
    return Input


def fault_in(definition: Definition) -> str:
    """Why a tool cannot be used at all; empty when it can."""
    if len(definition.text) > LONGEST_DEFINITION:
        return f"Its description is longer than {LONGEST_DEFINITION:,} characters."
    if not (0 < len(definition.name) <= LONGEST_NAME and definition.name.isprintable()):
        return "Its name is too long, or holds hidden characters."
    try:
        rfc8785.dumps(definition.schema)
        _validator(definition)
    except ValueError:
        return "Its list of what it takes is faulty, or refers to another address, which is never fetched."
    return ""


def lines_of(arguments: Mapping[str, Any], shape: Shape) -> Iterator[tuple[str, str]]:
    """Every value, under a name made from its own keys. A server's titles could mislead."""
    in_order = {key: arguments[key] for key in (*shape.properties, *arguments) if key in arguments}
    return ((name_of(place), in_plain(value)) for place, value in values_in(in_order))


def in_plain(value: Any) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return "" if value in (None, [], {}) else str(value)


@lru_cache(maxsize=256)
def _validator(definition: Definition) -> "Validator":
    import jsonschema_rs  # unlike `re`, its patterns cannot be made to run for ever

    return jsonschema_rs.validator_for(definition.schema, offline=True, mask="it")


def _past_a_limit(given: Any) -> str:
    if not isinstance(given, dict):
        return "Its details must be given by name."
    try:
        values = dict(islice(values_in(given), MOST_VALUES + 1))
        size = len(rfc8785.dumps(given))
    except RecursionError:
        return _TOO_DEEP
    except ValueError:
        return _INEXACT
    if any(len(place) > DEEPEST for place in values):
        return _TOO_DEEP
    if any(isinstance(value, float) and abs(value) >= EXACT_INTEGERS for value in values.values()):
        return _INEXACT  # it would be read back as a whole number, and too large a one
    if size > MOST_BYTES or len(values) > MOST_VALUES:
        return f"Its details can hold up to {MOST_VALUES:,} values and {MOST_BYTES // 1000} KB."
    return ""
