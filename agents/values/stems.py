from functools import lru_cache

import snowballstemmer


@lru_cache(maxsize=20_000)
def english_stem(word: str) -> str:
    # A stemmer holds the word that it is working on, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))
