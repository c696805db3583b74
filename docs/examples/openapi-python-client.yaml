# Give this to `openapi-python-client generate --config`.
literal_enums: true
# It reads few media types, and these are the nearest.
content_type_overrides:
  image/svg+xml: text/plain
  image/png: application/octet-stream
  application/pdf: application/octet-stream
