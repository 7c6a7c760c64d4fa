from typing import Any

from django import forms

LONGEST_ADDRESS = 400


class WriteOnlyInput(forms.TextInput):
    """A text box that never sends its value back to the browser, even one that was refused."""

    def format_value(self, value: Any) -> None:
        """Show nothing, so that what was typed is never sent back."""


class WebhookForm(forms.Form):
    address = forms.CharField(
        label="Webhook URL",
        max_length=LONGEST_ADDRESS,
        help_text="In Discord: Edit Channel → Integrations → Webhooks → New Webhook → Copy "
        "Webhook URL. Anyone who has it can post there, so it is not shown again.",
        widget=WriteOnlyInput({"autocomplete": "off", "inputmode": "url", "spellcheck": "false"}),
    )
