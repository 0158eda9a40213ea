from django.apps import AppConfig
from django.db.models.signals import post_migrate


class OperationsConfig(AppConfig):
    name = "operations"

    def ready(self) -> None:
        from audit.watching import roles

        post_migrate.connect(roles.keep_narrow, sender=self)
