"""The database's own full-text search: FTS5 on SQLite, and a text search index on PostgreSQL."""

import re
from collections.abc import Sequence

from django.db import connection

from agents.models import Article
from agents.values.stems import english_stem

MOST_WORDS = 100

_WORD = re.compile(r"[^\W_]{2,40}")
_VERB_OR_NOUN = re.compile(r"(\w{3,}er)(?:y|ies|s|ed|ing)?")
_COMMON = re.compile(
    "about|after|all|also|am|an|and|any|are|as|at|be|been|before|but|by|can|could|dear|did|do|does|for|from|"
    "had|has|have|he|hello|her|hi|his|how|if|in|into|is|it|its|just|kind|know|let|like|limited|ltd|me|mr|mrs|"
    "ms|much|my|no|not|of|on|or|our|out|please|re|regards|she|so|some|than|thank|thanks|that|the|their|them|"
    "then|there|they|this|to|up|us|was|we|were|what|when|where|which|who|will|with|would|you|your"
)
_BEST_FIRST = {
    "sqlite": (
        "SELECT article.* FROM agents_article_words JOIN agents_article article "
        "ON article.id = agents_article_words.rowid "
        "WHERE agents_article_words MATCH %s ORDER BY bm25(agents_article_words, 4, 1), article.id LIMIT %s"
    ),
    "postgresql": (
        "SELECT article.* FROM agents_article article, websearch_to_tsquery('english', %s) asked, LATERAL "
        "(SELECT setweight(to_tsvector('english', title), 'A') || to_tsvector('english', text)) AS _(words) "
        "WHERE ended_at IS NULL AND words @@ asked ORDER BY ts_rank(words, asked) DESC, id LIMIT %s"
    ),
}


def words_in(text: str) -> list[str]:
    """Each once, in order, less those too common to tell one article from another."""
    words = (word for word in _WORD.findall(text.lower()) if not _COMMON.fullmatch(word))
    return list(dict.fromkeys(words))


def stem(word: str) -> str:
    """Twice over, since once leaves "delivery" apart from "deliver"."""
    return english_stem(english_stem(word).removesuffix("i"))


def stems(text: str) -> set[str]:
    return set(map(stem, words_in(text)))


def _forms(word: str) -> tuple[str, ...]:
    """Neither database's stemmer joins "deliver" with "delivery"."""
    verb = _VERB_OR_NOUN.fullmatch(word)
    return (verb[1], f"{verb[1]}y") if verb else (word,)


def find(words: Sequence[str], most: int) -> list[Article]:
    """Current articles with any of the words. Each is quoted, so none can be taken for an operator."""
    forms = dict.fromkeys(form for word in words[:MOST_WORDS] for form in _forms(word))
    query = " OR ".join(f'"{form}"' for form in forms)
    return list(Article.objects.raw(_BEST_FIRST[connection.vendor], [query, most])) if query else []
