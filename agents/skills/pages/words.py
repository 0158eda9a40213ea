"""Words in the form in which they are compared."""

import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Words in lower case, with no accents or punctuation."""
    text = re.sub(r"(?<=\b[^\W\d])\.(?=[^\W\d]\b)|[°º]", "", text.casefold())  # V.A.T., N°
    plain = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return " ".join(re.findall(r"[^\W_]+|#", plain))
