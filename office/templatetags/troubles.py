from django import template

from office import troubles

register = template.Library()


@register.inclusion_tag("office/_disk.html")
def disk_warning() -> dict[str, bool]:
    room = troubles.room()
    return {"is_full": room < troubles.NO_ROOM, "is_nearly_full": room < troubles.LITTLE_ROOM}
