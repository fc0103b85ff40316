"""Writing a card on a phone: its form, and trying it on the judge."""
