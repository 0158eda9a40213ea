from datetime import timedelta

from api.rest.models import Receipt
from office.tasks import every


@every(timedelta(hours=1))
def forget_old_keys() -> None:
    Receipt.objects.expired().delete()
