"""Every operation in the schema."""

import re

from api.rest.description import reference
from api.rest.description.views import described


def operations(site=""):
    return [operation for _, listed in reference.sections(described(), site) for operation in listed]


def resource_of(operation):
    return operation.path.split("/")[3]


def address_of(operation, ids):
    return re.sub(r"{\w+}", lambda _: ids[resource_of(operation)], operation.path)
