from django import forms

from agents.fields import Field, FieldType


class ValueInput(forms.CharField):
    """A form field for one typed value. It takes what people type, and cleans to the canonical form."""

    def __init__(self, field: Field, value: str | None, *, unsure: bool = False) -> None:
        widget: forms.Widget | None = None
        if field.is_prose or field.type is FieldType.PASSAGE:
            widget = forms.Textarea({"rows": 6})
        elif field.options:
            widget = forms.Select(
                choices=[("", "Not stated"), *((field.show(c),) * 2 for c in field.options)]
            )
        super().__init__(
            label=f"{field.label} (check this)" if unsure else field.label,
            initial=field.show(value),
            required=False,
            widget=widget,
        )
        self.field, self.was = field, value

    def clean(self, value: object) -> str | None:
        try:
            typed = self.field.parse(super().clean(value))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        # One that the document itself has may stand. One that a person types is more likely a slip.
        if typed != self.was and (fault := self.field.fault(typed)):
            raise forms.ValidationError(f"{fault} Check it against the document.")
        return typed
