import pytest

from agents.handbook import articles
from agents.models import Article


@pytest.fixture
def write(owner):
    def written(title, text, replacing=None, **ticks):
        return articles.write(Article(title=title, text=text, **ticks), replacing=replacing, by=owner)

    return written


@pytest.fixture
def dot(hire_dot):
    return hire_dot(tools=("read_documents", "add_rows", "search_handbook"))
