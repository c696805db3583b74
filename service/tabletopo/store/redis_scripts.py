"""The keys in Redis, and the Lua that changes them.

The keys of one script share a hash tag, so that a Cluster keeps them on one node. Every script is safe to run twice.
Redis does not undo a script that fails half-way, so each makes sure of its rights before its first write.
"""

from urllib.parse import quote

CHANNEL = "tabletopo:changes"
"""Carries the name of each log that has changed, and an empty message as a heartbeat."""


def _hash_tag(name: str) -> str:
    """A Cluster ignores a tag that is empty, or that a brace in the name closes at once."""
    return "{" + (quote(name, safe=":/") or "%") + "}"


def log_keys(log: str) -> list[str]:
    """A list of records, and a hash of receipts by request."""
    tag = _hash_tag(log)
    return [f"tabletopo:{tag}:events", f"tabletopo:{tag}:receipts"]


def document_keys(key: str) -> list[str]:
    """One string."""
    return [f"tabletopo:{_hash_tag(key)}:document"]


def quota_keys(account: str) -> list[str]:
    """A sorted set of items by their expiry, a hash of their sizes, and the sum of those sizes."""
    tag = _hash_tag(f"quota:{account}")
    return [f"tabletopo:{tag}:expiries", f"tabletopo:{tag}:sizes", f"tabletopo:{tag}:total"]


def probe_keys(number: int) -> list[str]:
    """A key that exists only while a probe runs. In a Cluster, the number decides which primary has it."""
    return [f"tabletopo:{{{number}}}:probe"]


# A connection that has outlived a failover would read the past. Deleting a key that never exists is a write that
# changes nothing, and a replica refuses it. Any other error in it is no reason to refuse a read.
_ONLY_ON_A_PRIMARY = """
local attempt = redis.pcall('DEL', KEYS[1] .. ':absent')
if type(attempt) == 'table' and attempt.err and string.find(attempt.err, 'READONLY') then
    return redis.error_reply('READONLY This is a replica.')
end
"""

_WITH_ALL_RIGHTS = """
local needed = {
    {'LLEN'}, {'LRANGE', 0, 0}, {'RPUSH', 0}, {'HGET', 0}, {'HEXISTS', 0}, {'HSET', 0, 0}, {'HDEL', 0},
    {'ZSCORE', 0}, {'ZRANGE', 0, 0}, {'ZRANGEBYSCORE', 0, 0}, {'ZADD', 0, 0}, {'ZREM', 0},
    {'GET'}, {'SET', 0}, {'DEL'}, {'PEXPIRE', 0}, {'PEXPIREAT', 0},
}
-- Redis 6 cannot be asked.
if redis.acl_check_cmd then
    local allowed = redis.acl_check_cmd('TIME')
    for _, command in ipairs(needed) do
        allowed = allowed and redis.acl_check_cmd(command[1], KEYS[1], unpack(command, 2))
    end
    if not allowed then
        return redis.error_reply('NOPERM A command that Tabletopo needs is forbidden.')
    end
end
"""

READ = f"""
{_ONLY_ON_A_PRIMARY}
local records, receipts = KEYS[1], KEYS[2]
local skip, request = ARGV[1], ARGV[2]
return {{redis.call('LLEN', records), redis.call('LRANGE', records, skip, -1), redis.call('HGET', receipts, request)}}
"""

LENGTH = f"""
{_ONLY_ON_A_PRIMARY}
return redis.call('LLEN', KEYS[1])
"""

HEARTBEAT = f"""
{_ONLY_ON_A_PRIMARY}
return type(redis.pcall('PUBLISH', '{CHANNEL}', '')) == 'number' and 1 or 0
"""

PROBE = f"""
{_WITH_ALL_RIGHTS}
redis.call('RPUSH', KEYS[1], '')
redis.call('DEL', KEYS[1])
"""

# Publishing may fail, since a user need not have the right to the channel.
APPEND = f"""
{_WITH_ALL_RIGHTS}
local records, receipts = KEYS[1], KEYS[2]
local log, length, record, request, receipt, milliseconds = unpack(ARGV)
if redis.call('LLEN', records) ~= tonumber(length) or redis.call('HEXISTS', receipts, request) == 1 then
    {_ONLY_ON_A_PRIMARY}
    return 0
end
redis.call('RPUSH', records, record)
redis.call('HSET', receipts, request, receipt)
redis.call('PEXPIRE', records, milliseconds)
redis.call('PEXPIRE', receipts, milliseconds)
redis.pcall('PUBLISH', '{CHANNEL}', log)
return 1
"""

DELETE = f"""
redis.call('DEL', KEYS[1], KEYS[2])
redis.pcall('PUBLISH', '{CHANNEL}', ARGV[1])
"""

PUT_DOCUMENT = f"""
{_WITH_ALL_RIGHTS}
local content, milliseconds = ARGV[1], ARGV[2]
local present = redis.call('GET', KEYS[1])
if present and present ~= content then
    {_ONLY_ON_A_PRIMARY}
    return 0
end
redis.call('SET', KEYS[1], content, 'PX', milliseconds)
return 1
"""

GET_DOCUMENT = f"""
{_ONLY_ON_A_PRIMARY}
local milliseconds = ARGV[1]
if milliseconds ~= '' then
    redis.pcall('PEXPIRE', KEYS[1], milliseconds)
end
return redis.call('GET', KEYS[1])
"""

DELETE_DOCUMENT = """
redis.call('DEL', KEYS[1])
"""

_QUOTA = f"""
{_WITH_ALL_RIGHTS}
local expiries, sizes, total_key = KEYS[1], KEYS[2], KEYS[3]
local total = tonumber(redis.call('GET', total_key) or 0)

local function size_of(item)
    return tonumber(redis.call('HGET', sizes, item) or 0)
end

local function forget(item)
    total = total - size_of(item)
    redis.call('ZREM', expiries, item)
    redis.call('HDEL', sizes, item)
end

-- The account's keys expire with its last item.
local function save()
    local last_expiry = redis.call('ZRANGE', expiries, -1, -1, 'WITHSCORES')[2]
    if not last_expiry then
        redis.call('DEL', total_key)
        return
    end
    redis.call('SET', total_key, total)
    for _, key in ipairs(KEYS) do
        redis.call('PEXPIREAT', key, last_expiry)
    end
end
"""

HOLD = f"""
{_QUOTA}
local item = ARGV[1]
local size, milliseconds, most, batch = tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4]), ARGV[5]
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

local expiry = redis.call('ZSCORE', expiries, item)
if expiry and tonumber(expiry) <= now then
    forget(item)
end
local growth = size - size_of(item)

local fits
repeat
    local expired = redis.call('ZRANGEBYSCORE', expiries, '-inf', now, 'LIMIT', 0, batch)
    for _, expired_item in ipairs(expired) do
        forget(expired_item)
    end
    fits = growth <= 0 or total + growth <= most
until fits or #expired == 0 or size > most

if fits then
    redis.call('ZADD', expiries, now + milliseconds, item)
    redis.call('HSET', sizes, item, size)
    total = total + growth
end
save()
return fits and 1 or 0
"""

RELEASE = f"""
{_QUOTA}
forget(ARGV[1])
save()
"""
