from allauth.account import views as allauth
from django.urls import include, path

from office.views import (
    account,
    contacts,
    health,
    joining,
    mail,
    people,
    second_steps,
    signing_in,
    single_sign_on,
)

_signing_in = [
    path("", signing_in.SignIn.as_view(), name="account_login"),
    path("second-step/", signing_in.SecondStep.as_view(), name="mfa_authenticate"),
    path("passkey/", signing_in.PasskeySignIn.as_view(), name="passkey_sign_in"),
    path("forgotten/", signing_in.forgotten, name="forgotten"),
    path("provider/", single_sign_on.sign_in, name="provider_sign_in"),
    path(
        "provider/back/",
        single_sign_on.come_back,
        {"provider_id": single_sign_on.PROVIDER},
        name="openid_connect_callback",
    ),
]
_account = [
    path("", account.account, name="account"),
    path("confirm/", allauth.reauthenticate, name="account_reauthenticate"),
    path("password/", account.change_password, name="change_password"),
    path("elsewhere/", account.sign_out_elsewhere, name="sign_out_elsewhere"),
    path("app/", second_steps.add_app, name="add_app"),
    path("passkey/", second_steps.add_passkey, name="add_passkey"),
    path("steps/<int:step_id>/remove/", second_steps.remove, name="remove_second_step"),
    path("recovery-codes/", second_steps.recovery_codes, name="recovery_codes"),
    path("provider/", single_sign_on.link, name="link_provider"),
    path("provider/unlink/", single_sign_on.unlink, name="unlink_provider"),
]

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("join/<token>/", joining.join, name="join"),
    path("sign-in/", include(_signing_in)),
    path("sign-out/", allauth.logout, name="account_logout"),
    path("no-access/", allauth.account_inactive, name="account_inactive"),
    path("account/sign-in/", include(_account)),
    path("settings/business/", people.describe_business, name="business"),
    path("settings/people/", people.people, name="people"),
    path("settings/people/<uuid:person_id>/role/", people.change_role, name="change_role"),
    path("settings/people/<uuid:person_id>/link/", people.give_link, name="give_link"),
    path("settings/people/second-step/", people.require_second_step, name="require_second_step"),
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
