"""The parts that the API's inputs and answers are built from."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, QueryDict
from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from office.models import Person
from office.wording import listed

SOME_ID = "0b1f6c1e-5a0c-4c52-9d3e-7f2a8e4b6d10"  # for examples
MOST_NAMED = 10


class Input(serializers.Serializer[Any]):
    example: Mapping[str, object] = {}

    def to_internal_value(self, data: Any) -> Any:
        """A misspelt name is an error: passing over it would drop a file, or a filter, in silence."""
        if isinstance(data, Mapping):
            faults = {name: fault for name in data if (fault := self._fault_in(data, name))}
            if faults:
                raise serializers.ValidationError(dict(list(faults.items())[:MOST_NAMED]))
        return super().to_internal_value(data)

    def _fault_in(self, data: Mapping[str, object], name: str) -> str:
        if name not in self.fields:
            return f"This is not known here. The names are {listed(list(self.fields))}."
        if not isinstance(data, QueryDict) or isinstance(self.fields[name], serializers.ListField):
            return ""
        if len(data.getlist(name)) > 1:
            return "Give this once."
        is_left_empty = data[name] == "" and not getattr(self.fields[name], "allow_blank", False)
        return "Give this a value, or leave it out." if is_left_empty else ""


class Text(serializers.RegexField):
    """Taken as it is, so that the schema says exactly what is allowed. PostgreSQL cannot store a null."""

    default_error_messages = {"invalid": "Send this as text, with no null characters."}

    def __init__(self, **options: Any) -> None:
        super().__init__(r"^[^\x00]*$", trim_whitespace=False, **options)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str) or "\0" in data:  # DRF would take a number
            self.fail("invalid")
        return data


@extend_schema_field({"type": "string", "format": "uri"})
class Link(serializers.Field[Any, Any, str, Any]):
    """The whole address of the named route, for the id at `source`."""

    def __init__(self, route: str, *, source: str = "pk", **options: Any) -> None:
        super().__init__(source=source, **options)
        self.route = route

    def to_representation(self, value: object) -> str:
        return absolute(self.context["request"], reverse(self.route, args=[value]))


class PersonSerializer(serializers.Serializer[Person]):
    id = serializers.UUIDField()
    name = serializers.CharField()


def values_field(**options: Any) -> serializers.DictField:
    words = "By field name. Dates are ISO, amounts are decimal strings, and null means not stated."
    return serializers.DictField(child=serializers.CharField(allow_null=True), help_text=words, **options)


def absolute(request: HttpRequest, path: str) -> str:
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
