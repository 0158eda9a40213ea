from allauth.account import views as allauth
from django.urls import path

from office.views import account, contacts, health, joining, mail, people

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("join/<token>/", joining.join, name="join"),
    path("sign-in/", allauth.login, name="account_login"),
    path("sign-out/", allauth.logout, name="account_logout"),
    path("no-access/", allauth.account_inactive, name="account_inactive"),
    path("account/sign-in/", account.account, name="account"),
    path("settings/business/", people.describe_business, name="business"),
    path("settings/people/", people.people, name="people"),
    path("settings/people/<uuid:person_id>/role/", people.change_role, name="change_role"),
    path(
        "settings/invitations/<uuid:invitation_id>/cancel/",
        people.cancel_invitation,
        name="cancel_invitation",
    ),
    path("settings/contacts/", contacts.contacts, name="contacts"),
    path("settings/contacts/import/", contacts.import_contacts, name="import_contacts"),
    path("settings/contacts/<uuid:contact_id>/remove/", contacts.remove_contact, name="remove_contact"),
    path("settings/mail/", mail.mail_server, name="mail_server"),
    path("settings/mail/test/", mail.try_mail_server, name="try_mail_server"),
    path("settings/mail/forget/", mail.forget_mail_server, name="forget_mail_server"),
]
