"""The placers, which finish a set-up and help its players. `placers` picks one by the `generator` of a request."""
