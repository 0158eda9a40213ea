"""What the forms for a job file's lines share."""

from typing import Any, ClassVar

from django import forms

from hiring.drafts.sketch import Patch, Sketch


class LinesField(forms.CharField):
    """One entry on each line."""

    def __init__(self, *, most: int, rows: int = 6, **options: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": rows}), **options)
        self.most = most

    def prepare_value(self, value: str | tuple[str, ...] | None) -> str | None:
        return "\n".join(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        entries = tuple(dict.fromkeys(filter(None, map(str.strip, super().clean(value).splitlines()))))
        if len(entries) > self.most:
            raise forms.ValidationError(f"There can be up to {self.most}, and this is {len(entries)}.")
        return entries


class LineForm(forms.Form):
    heading: ClassVar[str]

    def __init__(self, data: Any, sketch: Sketch) -> None:
        super().__init__(data, initial=dict(sketch))
        self.sketch = sketch
        self.fit()

    def fit(self) -> None:
        """Fill in whatever depends on the sketch or the office."""

    def patch(self) -> Patch:
        return Patch.model_validate(self.cleaned_data)

    def offer(self, name: str, choices: list[tuple[Any, str]]) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]
