from datetime import timedelta

from api.alerts.telling import sending
from api.alerts.webhooks import delivering
from office.tasks import every

every(timedelta(seconds=30))(sending.send_alerts)
every(timedelta(seconds=5))(delivering.send_webhooks)
every(timedelta(hours=1))(delivering.forget_old_deliveries)
