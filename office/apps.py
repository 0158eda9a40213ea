from datetime import timedelta

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class OfficeConfig(AppConfig):
    name = "office"

    def ready(self) -> None:
        from django.contrib.sessions.backends.db import SessionStore

        from ledger.sealing import seal
        from office import folder
        from office.people import mailing
        from office.tasks import every, task

        folder.share()
        every(timedelta(seconds=5))(seal)
        every(timedelta(hours=6))(SessionStore.clear_expired)
        task("office.mail_link", queue="files")(mailing.mail_link)
        task("office.tell_of_link", queue="files")(mailing.tell_of_link)
        autodiscover_modules("tasks")
