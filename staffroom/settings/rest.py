"""The REST API and its description."""

API_CALLS_A_MINUTE = 600  # for each token
API_FAILURES_A_MINUTE = 20  # calls with no live token, from each address

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["api.rest.access.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["api.rest.access.WithinScope"],
    "DEFAULT_PARSER_CLASSES": [
        "api.rest.formats.ShallowJSONParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "api.rest.formats.OneFormat",
    "DEFAULT_PAGINATION_CLASS": "api.rest.paging.Keyset",
    "DEFAULT_SCHEMA_CLASS": "api.rest.description.schema.Operation",
    "EXCEPTION_HANDLER": "api.rest.problems.explain",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Staffroom",
    "VERSION": "1",
    "DESCRIPTION": (
        "Give agents work, follow it, and collect the records. "
        "No token can decide, sign or classify: those take a person in a browser."
    ),
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enum_id_removal",
        "api.rest.description.schema.describe_tags",
    ],
}
