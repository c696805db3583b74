"""A file within a request. Over REST it is the whole body, and the transport puts it here."""

import binascii
from base64 import b64decode

from tabletopo.faults import refusal
from tabletopo.model import Model


class Upload(Model):
    text: str | None = None
    """The file, if it is text."""
    base64: str | None = None
    """In place of `text`: the file's bytes in Base64."""

    def content(self) -> bytes:
        if (self.text is None) == (self.base64 is None):
            raise refusal("invalid", "Give the file either as text or as base64.", where="text")
        if self.text is not None:
            return self.text.encode(errors="replace")
        try:
            return b64decode(self.base64 or "", validate=True)
        except (binascii.Error, ValueError):
            raise refusal("invalid", "This is not Base64.", where="base64") from None
