#!/usr/bin/env bash
# From a table to a finished set-up, with curl and jq.
set -euo pipefail
api=${TABLETOPO_URL:-http://127.0.0.1:8000}
call() { curl --silent --show-error --fail-with-body "$api$1" "${@:2}"; }

# What is impassable in the Putrid Pit?
call '/v1/features?table=putrid-pit&movement=impassable' | jq -r '.features[].name'

# Three rolls. The same seed always gives the same dice.
call '/v1/tables/jungle/rolls?seed=catachan&count=3' | jq -r '.rolls[] | "\(.dice) \(.entry.name)"'

# A whole battlefield with a scenario, and its set-up sheet.
link=$(call '/v1/layouts?theme=underway&generator=2&scenario=diagonal' | jq -r .link)
call "$link&format=pdf&style=print" --output sheet.pdf

# A set-up for two. Each seat acts with its own token.
session=$(call /v1/sessions -d '{"procedure": "terrain-setup", "options": {"theme": "deathburgh", "scenario": "control-points"}}')
act() { # seat, request id, version, action
    call "/v1/sessions/$(jq -r .id <<<"$session")/actions" \
        -H "Authorization: Bearer $(jq -r ".seats[$1 - 1].token" <<<"$session")" \
        -d "{\"requestId\": \"$2\", \"expectedVersion\": $3, \"action\": $4}"
}
act 1 a 1 '{"type": "roll"}' | jq -r '.choices[].label'
act 1 b 2 '{"type": "place", "kind": "obstacle", "at": [18, 18]}' | jq -c .waitingFor

# Once both ask to finish, the server places the rest, control points too, and shows the seed.
act 1 c 3 '{"type": "finish"}' >/dev/null
act 2 a 4 '{"type": "finish"}' | jq -r '"\(.status): \(.seed)"'
