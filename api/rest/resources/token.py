from typing import Any

from rest_framework import serializers
from rest_framework.response import Response

from api.rest.endpoints import Endpoint
from api.rest.fields import PersonSerializer
from api.rest.scopes import Scope, in_force
from office.models import Role, Token


class TokenSerializer(serializers.Serializer[Token]):
    name = serializers.CharField()
    holder = PersonSerializer(source="person")
    role = serializers.ChoiceField(Role.values, source="person.role")
    scopes = serializers.SerializerMethodField(help_text="Those that the holder’s role allows today.")
    expires_at = serializers.DateTimeField()

    def get_scopes(self, token: Token) -> list[Scope]:
        return in_force(token)


class ThisToken(Endpoint):
    """A token acts for the person who made it, within its scopes and their role."""

    scope = None
    plural = "token"
    serializer_class = TokenSerializer

    def describe(self, request: Any) -> Response:
        """See what this token may do"""
        return Response(self.get_serializer(request.auth).data)
