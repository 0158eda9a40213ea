from django.http import HttpResponse
from django.shortcuts import render

from office.access import EVERYONE, SignedInRequest, allow


@allow(EVERYONE)
def account(request: SignedInRequest) -> HttpResponse:
    return render(request, "account/account.html")
