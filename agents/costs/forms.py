from typing import Any

from django import forms

from agents.costs.pricing import HIGHEST


class BudgetForm(forms.Form):
    dollars = forms.DecimalField(
        label="The most for a calendar month, in US dollars",
        help_text="Leave it empty for no limit.",
        min_value=0,
        max_digits=9,
        decimal_places=2,
        required=False,
    )


def _price(label: str) -> forms.DecimalField:
    return forms.DecimalField(label=label, min_value=0, max_value=HIGHEST, decimal_places=6, required=False)


class PriceForm(forms.Form):
    price_in = _price("Dollars for a million tokens read")
    price_out = _price("Dollars for a million tokens written")
    listed_as = forms.CharField(
        label="Its id in OpenRouter’s list",
        help_text="Such as openai/gpt-5-mini. Staffroom then compares prices each day, and changes none. "
        "Leave it empty to compare nothing.",
        max_length=200,
        required=False,
    )

    def clean(self) -> dict[str, Any]:
        given = [self.cleaned_data.get(name) is not None for name in ("price_in", "price_out")]
        if not self.errors and any(given) != all(given):
            raise forms.ValidationError(
                "Give both prices, or neither. For a server of your own, give 0 and 0."
            )
        return self.cleaned_data
