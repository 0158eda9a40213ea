from django import template

from audit.backups.restores import Restore, restores

register = template.Library()


@register.inclusion_tag("audit/_restores.html")
def past_restores() -> dict[str, list[Restore]]:
    """Why a checkpoint that someone kept may no longer fit."""
    return {"restores": restores()}
