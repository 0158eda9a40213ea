from datetime import timedelta

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class OfficeConfig(AppConfig):
    name = "office"

    def ready(self) -> None:
        from ledger.sealing import seal
        from office import folder
        from office.tasks import every

        folder.share()
        every(timedelta(seconds=5))(seal)
        autodiscover_modules("tasks")
