"""What a caller can do. Validation, limits and permissions live here; the transports only translate."""
