"""The words that business documents use for the same thing, and the ones that must never be confused."""


def _each(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Words that say only what sort of value follows.
HEADS = {
    "date": "date dated dt when",
    "time": "time",
    "reference": "number no nr num nbr # ref reference id code",
    "name": "name",
    "amount": "amount amt sum value cost price charge fee figure gbp",
    "quantity": "quantity qty qnty count units pcs pieces",
    "address": "address addr",
    "postcode": "postcode zip",
    "phone": "phone telephone tel mobile mob cell landline ph",
    "email": "email",
}

# A word may have several senses. Two words that share one can stand for each other.
SENSES = {
    "start": "start begin began beginning commence commencement effective inception from join opening in on"
    " arrival arrive arrived available earliest",
    "end": "end finish expiry expire expiration until till to terminate termination closing out off renewal"
    " leave left depart departure lapse cease renew",
    "due": "due deadline required needed expected expect by eta target",
    "issue": "issue raised created written prepared printed sent submitted today document process",
    "order": "order ord requested yours purchase bought buy placed sale",
    "yours": "yours",
    "delivery": "delivery deliver delivered del deliv delvd dlvd despatch dispatch desp shipped shipment"
    " shipping supplied sent received recd rcvd arrived arrive came destination",
    "outstanding": "outstanding short shortage shortfall missing owing remaining",
    "supplier": "supplier vendor seller from merchant retailer shop store dealer stockist provider issuer"
    " contractor payee subcontractor wholesaler manufacturer",
    "establishment": "garage hotel school college university laboratory lab bank lender agency practice"
    " surgery charity utility airline restaurant broker publisher organiser",
    "funder": "funder grantor sponsor",
    "payer": "payer remitter from",
    "customer": "customer cust client buyer purchaser hirer reviewer consignee"
    " recipient destination owner to",
    "guest": "guest visitor passenger traveller attendee delegate",
    "patient": "patient casualty injured victim",
    "learner": "learner trainee student pupil candidate delegate participant apprentice child son daughter",
    "member": "member membership subscriber volunteer resident",
    "donor": "donor giver supporter",
    "person": "person individual who",
    "firm": "company business firm organisation organization trading",
    "employee": "employee emp staff worker operative claimant starter colleague temp",
    "employer": "employer",
    "applicant": "applicant candidate",
    "sender": "sender from enquirer complainant contact",
    "engineer": "engineer technician tech fitter operative inspector installer mechanic tester assessor"
    " surveyor examiner auditor electrician plumber stocktaker",
    "trainer": "trainer instructor tutor teacher",
    "assignee": "owner who responsible assigned assignee lead",
    "approver": "approver manager supervisor approved authorised",
    "landlord": "landlord lessor licensor",
    "tenant": "tenant lessee renter occupier licensee lodger",
    "insurer": "insurer underwriter provider",
    "insured": "insured policyholder holder assured",
    "authority": "authority council issuer operator",
    "driver": "driver",
    "carrier": "courier carrier haulier shipper",
    "vessel": "vessel ship boat",
    "container": "container cntr",
    "tracking": "tracking track consignment waybill awb parcel",
    "course": "course qualification programme program training module",
    "condition": "condition diagnosis illness injury suffering",
    "sample": "sample specimen",
    "diet": "diet dietary allergies",
    "vaccine": "vaccine vaccination immunisation jab",
    "pet": "pet animal dog cat puppy kitten",
    "hospital": "hospital ambulance infirmary",
    "weight": "weight weighed wt kg kgs kilos tonnes tons load",
    "temperature": "temperature temp degrees deg",
    "counted": "counted",
    "gift": "donation gift donated",
    "grant": "grant award awarded funding offered",
    "paid": "paid pay payment remittance remitted proceeds payable",
    "return": "return",
    "rating": "rating score stars mark grade",
    "instalment": "instalment installment payment repayment",
    "approved": "approved authorised granted grants accepted agree agreed",
    "consent": "consent permission",
    "recommend": "recommend rehire reemploy",
    "refused": "refused refusal rejected declined denied",
    "cumulative": "cumulative",
    "estimated": "estimated approx forecast budget",
    "new": "new revised proposed now amended updated",
    "item": "item description desc product goods details particulars article material part service"
    " narrative transaction expense",
    "product": "product model appliance equipment device machine make",
    "work": "work task activity job description",
    "total": "total gross altogether overall",
    "net": "net nett subtotal",
    "vat": "vat tax gst",
    "each": "each unit rate per ea",
    "debit": "debit dr withdrawal withdrawn out payments spent",
    "credit": "credit cr deposits lodgement in receipts",
    "balance": "balance bal",
    "deposit": "deposit bond",
    "rent": "rent rental",
    "pay": "pay salary wage remuneration earnings",
    "fine": "fine penalty pcn ticket notice",
    "discount": "discount discounted reduced early",
    "limit": "limit indemnity cover coverage liability",
    "premium": "premium",
    "excess": "excess deductible",
    "hours": "hours hrs hr duration labour timesheet",
    "overtime": "overtime ot",
    "break": "break lunch",
    "miles": "miles mileage distance odometer",
    "previous": "previous prev last old prior former opening original history replaces",
    "current": "current present latest this closing now",
    "next": "next retest recheck reinspection booster refresher",
    "reading": "reading read index",
    "usage": "usage used consumption consumed kwh",
    "meter": "meter mpan mprn msn",
    "serial": "serial sn ser imei",
    "vehicle": "vehicle registration reg vrm vrn plate car van",
    "account": "account acct acc",
    "policy": "policy",
    "certificate": "certificate cert",
    "invoice": "invoice inv bill",
    "quote": "quote quotation estimate proposal quoted",
    "note": "note docket advice slip ticket",
    "booking": "booking book reservation reserve confirmation appointment",
    "claim": "claim claimed reimburse reimbursement expense",
    "warranty": "warranty guarantee",
    "agreement": "agreement contract tenancy lease term",
    "offence": "offence offense contravention violation incident breach event observed parked"
    " accident occurred happened",
    "visit": "visit visited attended attendance inspection inspected service serviced test tested checked"
    " examined assessed weighed collection collected taken given held",
    "reason": "reason purpose contravention offence cause why because",
    "fault": "fault problem issue defect complaint symptom",
    "remark": "remarks comments notes observations",
    "place": "location place site where premises property venue street",
    "role": "role position post occupation job vacancy",
    "department": "department dept team division",
    "category": "category type kind class",
    "result": "result outcome status verdict",
    "people": "people guests persons party attendees covers adults",
    "period": "period week weekly wk month",
    "monthly": "monthly month",
    "annual": "annual yearly year",
    "birth": "birth",
    "forename": "forename",
    "surname": "surname",
    "other": "another emergency kin referee witness guarantor spouse partner doctor gp agent",
    "signed": "signed signature sign",
    "cv": "cv cvs resume",
    "urgent": "urgent urgently urgency asap immediately emergency rush hurry priority desperate",
    "refund": "refund refunded reimburse repay",
    "replacement": "replacement replace exchange swap resend",
    "repair": "repair fix mend",
    "cancel": "cancel cancellation",
    "complaint": "complaint complain unhappy disappointed unacceptable appalled disgusted",
    "enquiry": "enquiry inquiry question query information info wondering advice",
    "passed": "pass satisfactory compliant ok",
    "failed": "fail unsatisfactory unsafe",
    "travel": "travel train rail taxi bus flight fare mileage parking fuel petrol transport",
    "meals": "meal food lunch dinner breakfast coffee subsistence restaurant sandwich",
    "lodging": "accommodation hotel lodging inn",
    "electricity": "electricity electric elec electrical electrician socket fuse wiring",
    "plumbing": "plumbing plumber leak pipe tap drain toilet sink drip",
    "heating": "heating boiler radiator thermostat",
    "locks": "locksmith lock",
    "completed": "complete completion done finished",
    "ni": "ni",
}

OPPOSITES = [
    pair.split("/")
    for pair in _each(
        "start/end start/due issue/due issue/end order/delivery order/invoice previous/current"
        " debit/credit supplier/customer landlord/tenant employee/employer employee/approver"
        " insurer/insured net/total vat/total net/vat each/total rent/deposit forename/surname"
        " delivery/outstanding order/outstanding engineer/customer premium/limit excess/limit"
        " premium/excess previous/new start/return payer/supplier learner/trainer learner/engineer"
    )
]

# A label with one of these senses names something else, unless the field has that sense too.
QUALIFIERS = _each(
    "previous next due end birth other net vat deposit discount excess overtime break outstanding"
    " approver employer forename surname cumulative estimated signed balance"
)
# Those of them that can bear on a date or a time. "Lunch at 1pm" gives no break.
TIMELY = _each("previous next due end birth signed")
# Whoever a document is about or from, and so whose name, phone or address it gives when it does not say.
WRITERS = _each("employee applicant sender customer tenant donor member driver")
SUBJECTS = WRITERS | _each("insured guest patient learner person")
# Whoever heads the paper.
ISSUERS = _each("supplier firm insurer authority employer establishment funder payer")
# Others to whom a part of a form may belong.
ROLES = _each("other landlord approver previous signed carrier pet")
# These are never a business.
HUMANS = _each("employee applicant driver guest patient learner person engineer trainer approver")

# Silence about one of these does not mean no.
OUTCOMES = _each("passed failed approved refused completed paid consent recommend")
# Most papers have a value with one of these labels, so it is unlikely to be a missing field's.
EVERYDAY = _each("issue total net vat account invoice note order policy customer supplier")

# Where no label has a field's own sense, one with any of these will do.
STAND_INS = {
    **dict.fromkeys(SUBJECTS, SUBJECTS - {"sender"}),
    **dict.fromkeys(("end", "due", "next"), _each("end due next")),
    **dict.fromkeys(("establishment", "funder", "insurer"), _each("firm")),
    "engineer": _each("supplier approver employee"),
    "customer": SUBJECTS - {"sender"} | {"account"},
    "pet": _each("patient"),
    "category": _each("item"),
    "invoice": _each("yours issue"),
    "account": _each("yours customer"),
    "balance": _each("total"),
    "total": _each("balance paid"),
    "paid": _each("issue"),
    "return": _each("end due"),
    "sample": _each("visit"),
    "new": _each("current"),
    "current": _each("new"),
    "temperature": _each("reading current"),
    "visit": _each("current"),
}

# A sentence may speak of a thing by what is done with it: a product is bought.
CUES = {"product": {"order"}, "item": {"order"}, "course": {"passed", "completed"}}

# A name with one of these words is not a person's.
TRADES = _each(
    "trust foundation fund council society association club hotel inn garage motors services group homes"
    " bank school college academy hospital hospitals clinic surgery practice centre company training energy"
    " insurance systems solutions supplies direct portal team department office partners dental"
)
POSTS = _each(
    "manager director officer clerk secretary executive assistant administrator supervisor chair treasurer"
    " coordinator adviser advisor accountant consultant engineer partner owner accounts"
)

FILLERS = _each(
    "a an the of for and or is are was were be been has have had will shall would do does did it its"
    " s i we you my our your their his her they what which that at as with please enter print"
)
# These add nothing to a label that is otherwise right.
NEUTRAL = _each(
    "full main home personal contact details actual agreed legal employment daytime final applied any event"
)

# Nor do these to a yes or a no: "Went to hospital" is about a hospital.
LIGHT = _each("went to needs needed required wants wanted requested taken found attended like")

# The last word of a title, which says what kind of document it heads.
KINDS = _each(
    "invoice receipt statement quote quotation estimate order note advice certificate agreement"
    " contract timesheet sheet form claim notice report cv payslip newsletter brochure menu minutes"
    " agenda card schedule checklist record list log confirmation notification remittance letter"
)
