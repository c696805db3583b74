#!/usr/bin/env bash
# For a client's own CI: start the service, replay pinned links, and fuzz the routes that the client calls.
# First: pip install <a checkout or git URL of Tabletopo> schemathesis
set -euo pipefail
here=$(dirname "$0")
api=http://127.0.0.1:${PORT:=8000}

TABLETOPO_DATA_DIR=$(mktemp -d) TABLETOPO_RATE_LIMIT=0 TABLETOPO_LOG_LEVEL=error tabletopo serve --port "$PORT" &
trap 'kill $!' EXIT
curl --silent --fail --retry 30 --retry-connrefused --retry-delay 1 "$api/readyz"

# Pin dice and geometry, which never change. Prose and pictures may.
while IFS=$'\t' read -r link filter expected; do
    found=$(curl --silent --fail "$api$link" | jq -c "$filter")
    [[ $found == "$expected" ]] || { echo "$link: expected $expected, found $found"; exit 1; }
done <"$here/pinned-links.tsv"

# Copy schema/contract/ beside this script. Leave the options out to test every route of both APIs.
python "${CONTRACT:-$here/../../schema/contract}/run.py" "$api" --suite rest --include-tag Tables --include-tag Dice --seed 1
