from django.conf import settings

from ledger import key_file


def key_path():
    return settings.STAFFROOM_HOME / key_file.IN_USE
