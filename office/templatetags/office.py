import unicodedata
from collections.abc import Mapping

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from office.wording import at_most

register = template.Library()
register.filter(at_most)

_INVISIBLE_CATEGORIES = {"Cc", "Cf", "Co", "Cs", "Cn", "Zl", "Zp"}
_BLANK_LETTERS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"


@register.simple_tag(takes_context=True)
def nav_link(context: RequestContext, name: str, label: str, *also_under: str, count: str = "") -> SafeString:
    """A link that knows when its page, or one under it, is the current one."""
    url, here = reverse(name), context.request.path
    current = here == url or here.startswith(also_under) or (url != "/" and here.startswith(url))
    badge = format_html(' <span class="count">{}</span>', count) if count else ""
    return format_html(
        '<a href="{}" aria-current="{}">{}{}</a>', url, "page" if current else "false", label, badge
    )


@register.filter
def visible(text: object) -> str:
    """Spell out characters that take no room or reorder their neighbours, so that nothing hides."""
    return "".join(f"⟦U+{ord(c):04X}⟧" if _is_invisible(c) else c for c in str(text).replace("\r\n", "\n"))


@register.filter
def get(mapping: Mapping[str, object], key: str) -> object:
    return mapping.get(key)


def _is_invisible(character: str) -> bool:
    if character in "\n\t":
        return False
    return (
        unicodedata.category(character) in _INVISIBLE_CATEGORIES
        or character in _BLANK_LETTERS
        or "VARIATION SELECTOR" in unicodedata.name(character, "")
    )
