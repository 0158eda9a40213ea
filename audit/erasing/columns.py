"""What an erasure does about every column that can hold words. A test fails if one is left out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Columns:
    """Each is the names of some columns, with spaces between."""

    goes: str = ""  # a mention here takes away the whole thing that the row is part of
    struck: str = ""  # a mention here is struck out, and the rest stays
    stays: str = ""  # the office runs on it, so the owner is told to change it themselves
    apart: str = ""  # dealt with by code of its own
    harmless: str = ""  # codes, digests, secrets and Staffroom's own words
    noun: str = ""
    page: str = ""  # where what stays can be changed


COLUMNS = {
    "auth.Permission": Columns(harmless="name codename"),
    "auth.Group": Columns(harmless="name"),
    "contenttypes.ContentType": Columns(harmless="app_label model"),
    "sessions.Session": Columns(apart="session_data", harmless="session_key"),
    "account.EmailAddress": Columns(goes="email"),
    "account.EmailConfirmation": Columns(harmless="key"),
    "mfa.Authenticator": Columns(apart="data", harmless="type"),
    "socialaccount.SocialAccount": Columns(harmless="provider uid extra_data"),  # these three stay empty
    "socialaccount.SocialApp": Columns(harmless="provider provider_id name client_id secret key settings"),
    "socialaccount.SocialToken": Columns(harmless="token token_secret"),
    "operations.Mark": Columns(harmless="name digest"),
    "operations.Pulse": Columns(harmless="part"),
    "ledger.Entry": Columns(harmless="body kind"),
    "ledger.Detail": Columns(apart="salt body"),
    "ledger.Checkpoint": Columns(harmless="note peaks"),
    "office.Person": Columns(
        goes="name email", apart="provider_account", harmless="password role session_salt"
    ),
    "office.Business": Columns(stays="name", harmless="time_zone", noun="business name", page="business"),
    "office.Invitation": Columns(harmless="token_hash role"),
    "office.Token": Columns(struck="name", harmless="digest scopes"),
    "office.Contact": Columns(goes="email name"),
    "office.MailServer": Columns(
        stays="sender host username",
        harmless="security encrypted_password",
        noun="mail server",
        page="mail_server",
    ),
    "office.StoredFile": Columns(goes="name", apart="sha256", harmless="media_type"),
    "office.Task": Columns(harmless="name arguments queue"),  # a task is given ids and numbers alone
    "probation.Employee": Columns(stays="name", harmless="fingerprint tools", noun="agent", page="home"),
    "probation.Freedom": Columns(harmless="tool label kind"),
    "probation.Request": Columns(
        goes="tool sentence payload caution comment result",
        apart="salt likeness",
        harmless="fingerprint key task digest state reason",
    ),
    "probation.Correction": Columns(goes="reason"),
    "agents.Connection": Columns(
        stays="name address", harmless="provider encrypted_key hub_file failure", noun="model", page="models"
    ),
    "agents.JobVersion": Columns(goes="text", harmless="fingerprint list_key fields_key tools_key"),
    "agents.Mailbox": Columns(
        goes="address username folder_choices",
        struck="trouble",
        harmless="host security sign_in encrypted_secret client_id encrypted_client_secret tenant",
        noun="mailbox warning",
    ),
    "agents.FetchedMessage": Columns(struck="folder", noun="record of fetched mail"),
    "agents.Period": Columns(stays="list_name", noun="list’s name", page="lists"),
    "agents.Work": Columns(goes="title note why", harmless="route state"),
    "agents.Item": Columns(
        goes="name sender subject document_json",
        struck="problem reading_json as_read",
        apart="party_key",
        harmless="read_as heap layout list_key",
        noun="reading",
    ),
    "agents.KeptReading": Columns(struck="reading_json", harmless="reader document", noun="kept reading"),
    "agents.SecondReading": Columns(struck="values objection", noun="second reading"),
    "agents.Arrival": Columns(goes="name sender opening", struck="why", harmless="key state", noun="arrival"),
    "agents.SavedFile": Columns(goes="name"),
    "agents.Page": Columns(goes="title text", harmless="token"),
    "agents.PaymentOrder": Columns(goes="payee sort_code account_number reference"),
    "agents.Listing": Columns(harmless="name problem"),
    "agents.ImportedSkill": Columns(
        stays="name description body", harmless="digest", noun="imported skill", page="skills"
    ),
    "agents.Script": Columns(harmless="tool path"),
    "agents.Classification": Columns(harmless="tool identity answers recipients"),
    "agents.ToolServer": Columns(
        stays="name origin program",
        struck="trouble",
        harmless="identity key encrypted_address header encrypted_secret",
        noun="tool server",
        page="tool_servers",
    ),
    "agents.ListedTool": Columns(
        stays="label definition before",
        harmless="name identity fault",
        noun="tool server’s description",
        page="tool_servers",
    ),
    "agents.KnownHook": Columns(harmless="name package"),
    "agents.Article": Columns(goes="title text", harmless="topic"),
    "agents.Search": Columns(struck="asked", noun="handbook search"),
    "agents.ReferenceFile": Columns(goes="summary", harmless="need"),
    "agents.Ruling": Columns(
        goes="terms_json name corrected",
        struck="sentence",
        harmless="list_name document read_as",
        noun="ruling",
    ),
    "agents.Rule": Columns(goes="terms_json sentence name party", harmless="list_name"),
    "agents.Row": Columns(
        goes="values",
        struck="cited",
        stays="list_name",
        harmless="share whole identity likeness party_key",
        noun="list row",
        page="lists",
    ),
    "agents.Run": Columns(goes="detail", harmless="exit"),
    "agents.ModelCall": Columns(
        struck="purpose instructions examples question answer_form reply", noun="model transcript"
    ),
    "exams.Exam": Columns(goes="surroundings_json confirmed paper_json", harmless="basis digest"),
    "exams.Piece": Columns(
        goes="name contents answer lines",
        struck="problem practice_json",
        harmless="state read_for",
        noun="practice read",
    ),
    "exams.Attempt": Columns(
        goes="responses_json", struck="sentence", harmless="state marks_json prose_json", noun="verdict"
    ),
    "exams.ExaminerCheck": Columns(harmless="edition mismarked"),
    "exams.VoiceCheck": Columns(goes="document_json surroundings_json responses_json problem"),
    "hiring.Draft": Columns(goes="text"),
    "hiring.Turn": Columns(goes="said answering remarks changes before", harmless="state"),
    "alerts.Concern": Columns(harmless="topic path"),
    "alerts.Subscriber": Columns(struck="failure", harmless="muted", noun="failed alert"),
    "alerts.Channel": Columns(
        struck="name", harmless="where encrypted_address off muted failure", noun="channel’s name"
    ),
    "alerts.Webhook": Columns(
        struck="name",
        stays="where",
        harmless="encrypted_address encrypted_secret encrypted_old_secret off events failure",
        noun="webhook",
        page="alerts",
    ),
    "alerts.Delivery": Columns(harmless="event message_id body state failure"),  # an entry's facts alone
    "rest.Receipt": Columns(harmless="key call answer"),
    "audit.Pack": Columns(apart="file problem"),
    "audit.Stretch": Columns(apart="words withheld"),
    "audit.Check": Columns(struck="alert", harmless="found", noun="alert"),
    "audit.Witnesses": Columns(
        stays="addresses",
        harmless="often authority certificates",
        noun="list of who is sent checkpoints",
        page="checkpoints",
    ),
    "audit.Sending": Columns(struck="addresses problem", harmless="state", noun="mailed checkpoint"),
    "audit.Erasure": Columns(
        apart="terms found_json kept reason problem", harmless="state digest paths outcome"
    ),
}
