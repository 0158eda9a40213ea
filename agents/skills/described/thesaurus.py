"""The words that business documents use for the same thing, and the ones that must never be confused."""


def _each(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Rewritten before words are compared. The text is folded, so it has no capitals or punctuation.
PHRASES = {
    r"d ?o ?b|born": "birth date",
    r"national insurance|nat ins|nino|nin": "ni",
    r"purchase order|p o|po|lpo": "order",
    r"(?:your|yr|customer|cust|client) (?:ref|reference)": "yours number",
    r"(?:tele)?phone (?:number|no)|(?:tel|mobile|mob|contact|daytime) (?:number|no)": "phone",
    r"e ?mail(?: address)?": "email",
    r"post(?:al)? code|zip code": "postcode",
    r"w e|week end(?:ing|ed)?": "week end",
    r"w c|week of": "week start",
    r"(?:bill|billed|invoice|sold|issued|prepared|quote|quoted|quotation) (?:to|for)|ordered by": "customer",
    r"(?:deliver|delivered|ship|shipped|send) to": "destination",
    r"(?:sold|supplied|issued|provided) by|(?:bought|purchased) (?:from|at)": "supplier",
    r"(?:underwritten|insured) by": "insurer",
    r"place of purchase": "supplier",
    r"(?:approved|authori[sz]ed|checked|signed off) by": "approver",
    r"(?:received|accepted) by|signed for by": "recipient",
    r"(?:claimed|submitted|completed) by": "employee",
    r"(?:attended|carried out|inspected|tested|serviced) by": "engineer",
    r"(?:paid|money|payments?) out": "debit",
    r"(?:paid|money|payments?) in": "credit",
    r"(?:time|clock|clocked|check) in|first day|joining": "start",
    r"(?:time|clock|clocked|check) out|last day": "end",
    r"(?:valid|good|open|holds?|stands?) (?:until|till|to|through|thru)|runs out": "end",
    r"(?:required|needed|wanted|deliver|delivery) by": "due delivery",
    r"(?:pay|paid|payable|reply|respond) (?:by|before)|no later than": "due",
    r"(?:amount|total|balance|sum) (?:now )?(?:due|payable|to pay|owed|owing)|grand total|to pay": "total",
    r"(?:inc|incl|including|with) (?:of )?(?:vat|tax)": "total",
    r"(?:total )?(?:ex|exc|excl|excluding|before|plus) (?:vat|tax)|sub total|(?:net|goods) total": "net",
    r"total (?:vat|tax)|(?:vat|tax) total": "vat",
    r"vat reg(?:istration|istered)?": "vat",
    r"(?:number|licence|license) plate|reg(?:istration)? (?:mark|plate)": "registration",
    r"(?:first|given|christian) names?|forenames?": "forename",
    r"(?:last|family|second) name": "surname",
    r"job title": "role",
    r"back ?order(?:ed)?|to follow": "outstanding",
    r"(?:brought|b) (?:forward|fwd|f)": "opening",
    r"(?:carried|c) (?:forward|fwd|f)": "closing",
    r"per (?:calendar )?month|a month|pcm": "monthly",
    r"per (?:annum|year)|a year": "annual",
    r"how many|(?:number|no) of": "quantity",
    r"how much": "amount",
    r"s n": "serial number",
    r"a c": "account",
    r"curriculum vitae": "cv",
    r"time sheets?": "timesheet",
    r"money back": "refund",
    r"call (?:me )?back|ring me|call me|phone me": "callback",
    r"as soon as (?:possible|you can)|(?:straight|right) away|at once|cannot wait|can t wait": "urgent",
    r"new one|another one": "replacement",
    r"dd ?mm ?(?:yy)?yy|if (?:known|any|applicable)|(?:in )?block (?:capitals|letters)": "",
    r"(?:for example|e ?g) .*": "",
}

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
    " arrival arrive arrived",
    "end": "end finish expiry expire expiration until till to terminate termination closing out off renewal"
    " leave left depart departure lapse cease",
    "due": "due deadline required needed expected by",
    "issue": "issue raised created written prepared printed sent submitted today document",
    "order": "order ord requested yours purchase bought buy placed sale",
    "delivery": "delivery deliver delivered del deliv delvd dlvd despatch dispatch desp shipped shipment"
    " shipping supplied sent received recd rcvd arrived came destination",
    "outstanding": "outstanding short shortage shortfall missing owing remaining",
    "supplier": "supplier vendor seller from merchant retailer shop store dealer stockist provider issuer"
    " contractor payee",
    "customer": "customer cust client buyer purchaser consignee recipient destination owner guest to",
    "firm": "company business firm organisation organization trading",
    "employee": "employee emp staff worker operative claimant starter colleague temp",
    "employer": "employer",
    "applicant": "applicant candidate",
    "sender": "sender from enquirer complainant contact",
    "engineer": "engineer technician tech fitter operative inspector installer mechanic tester assessor",
    "approver": "approver manager supervisor approved authorised",
    "landlord": "landlord lessor licensor",
    "tenant": "tenant lessee renter occupier licensee lodger",
    "insurer": "insurer underwriter provider",
    "insured": "insured policyholder holder assured",
    "authority": "authority council issuer operator",
    "driver": "driver courier carrier haulier",
    "item": "item description desc product goods details particulars article material part service"
    " narrative transaction expense",
    "product": "product model appliance equipment device machine make",
    "work": "work task activity job description",
    "total": "total gross altogether overall",
    "net": "net nett subtotal",
    "vat": "vat tax",
    "each": "each unit rate per ea",
    "debit": "debit dr withdrawal withdrawn out payments spent",
    "credit": "credit cr deposits lodgement in receipts",
    "balance": "balance bal",
    "deposit": "deposit bond",
    "rent": "rent rental",
    "pay": "pay salary wage remuneration",
    "fine": "fine penalty pcn ticket notice",
    "discount": "discount discounted reduced early",
    "limit": "limit indemnity cover coverage liability",
    "premium": "premium",
    "excess": "excess deductible",
    "hours": "hours hrs hr duration labour",
    "overtime": "overtime ot",
    "break": "break lunch",
    "miles": "miles mileage distance odometer",
    "previous": "previous prev last old prior former opening original",
    "current": "current present new latest this closing",
    "next": "next",
    "reading": "reading read index",
    "usage": "usage used consumption consumed",
    "meter": "meter mpan mprn msn",
    "serial": "serial sn ser imei",
    "vehicle": "vehicle registration reg vrm vrn plate car van",
    "account": "account acct acc",
    "policy": "policy",
    "certificate": "certificate cert",
    "invoice": "invoice inv bill",
    "quote": "quote quotation estimate proposal quoted",
    "note": "note docket advice slip ticket",
    "booking": "booking reservation booked confirmation",
    "claim": "claim claimed reimburse reimbursement expense",
    "warranty": "warranty guarantee",
    "agreement": "agreement contract tenancy lease term",
    "offence": "offence offense contravention violation incident breach event observed parked",
    "visit": "visit visited attended attendance inspection inspected service serviced test tested checked",
    "reason": "reason purpose contravention offence cause why",
    "fault": "fault problem issue defect complaint symptom",
    "remark": "remarks comments notes observations",
    "place": "location place site where premises property venue street",
    "role": "role position post occupation title job vacancy",
    "department": "department dept team division",
    "category": "category type kind class",
    "result": "result outcome status verdict",
    "people": "people guests persons party attendees covers adults",
    "period": "period week wk month",
    "monthly": "monthly month",
    "annual": "annual yearly year",
    "birth": "birth",
    "forename": "forename",
    "surname": "surname",
    "other": "emergency kin referee witness guarantor spouse partner doctor gp agent",
    "signed": "signed signature sign",
    "cv": "cv cvs resume",
    "urgent": "urgent urgently urgency asap immediately emergency rush hurry priority desperate",
    "refund": "refund refunded reimburse repay",
    "replacement": "replacement replace exchange swap resend",
    "repair": "repair fix mend",
    "cancel": "cancel cancellation",
    "complaint": "complaint complain unhappy disappointed unacceptable appalled disgusted",
    "enquiry": "enquiry inquiry question query information info wondering advice",
    "passed": "pass satisfactory compliant",
    "failed": "fail unsatisfactory unsafe",
    "travel": "travel train rail taxi bus flight fare mileage parking fuel petrol transport",
    "meals": "meal food lunch dinner breakfast coffee subsistence restaurant sandwich",
    "lodging": "accommodation hotel lodging inn",
    "electricity": "electricity electric elec",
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
        " premium/excess"
    )
]

# A label with one of these senses names something else, unless the field has that sense too.
QUALIFIERS = _each(
    "previous next due end birth other net vat deposit discount excess overtime break outstanding"
    " approver employer forename surname"
)
# Whoever a document is about or from, and so whose name, phone or address it gives when it does not say.
SUBJECTS = _each("employee applicant sender customer tenant insured")
# Whoever heads the paper.
ISSUERS = _each("supplier firm insurer authority sender customer employer")

FILLERS = _each(
    "a an the of for and or is are was were be been has have had will shall would do does did it its"
    " s i we you my our your their his her they what which who that at as with please enter print"
)
# These add nothing to a label that is otherwise right.
NEUTRAL = _each("full main home personal contact details actual agreed legal employment daytime")

# The last word of a title, which says what kind of document it heads.
KINDS = _each(
    "invoice receipt statement quote quotation estimate order note advice certificate agreement"
    " contract timesheet sheet form claim notice report cv payslip newsletter brochure menu minutes"
    " agenda card schedule checklist record list"
)
