"""The tables in SQLite, and the statements that change them. Each function runs inside a transaction."""

import time
from sqlite3 import Connection

from tabletopo.store.log import SWEEP_BATCH, Tail

PROBE_BYTES = 64 * 1024
"""More than a usual action writes with its indexes, so that a filling disk fails the probe first."""

SCHEMA = """
CREATE TABLE IF NOT EXISTS logs (id TEXT PRIMARY KEY, length INTEGER NOT NULL, expires REAL NOT NULL);
CREATE INDEX IF NOT EXISTS logs_by_expiry ON logs (expires);
CREATE TABLE IF NOT EXISTS records (
    log TEXT NOT NULL REFERENCES logs ON DELETE CASCADE,
    number INTEGER NOT NULL,
    record BLOB NOT NULL,
    request TEXT NOT NULL,
    receipt TEXT NOT NULL,
    PRIMARY KEY (log, number),
    UNIQUE (log, request)
);

-- The content comes last, so that the expiry can be read without it.
CREATE TABLE IF NOT EXISTS documents (id TEXT PRIMARY KEY, expires REAL NOT NULL, content BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS documents_by_expiry ON documents (expires);

CREATE TABLE IF NOT EXISTS holds (
    account TEXT NOT NULL,
    item TEXT NOT NULL,
    size INTEGER NOT NULL,
    expires REAL NOT NULL,
    PRIMARY KEY (account, item)
);
CREATE INDEX IF NOT EXISTS holds_by_expiry ON holds (expires);
CREATE INDEX IF NOT EXISTS holds_by_account_and_expiry ON holds (account, expires);

-- The sum of each account's holds, so that no call has to add them up.
CREATE TABLE IF NOT EXISTS accounts (id TEXT PRIMARY KEY, total INTEGER NOT NULL);
CREATE TRIGGER IF NOT EXISTS add_to_total AFTER INSERT ON holds BEGIN
    INSERT INTO accounts VALUES (new.account, new.size) ON CONFLICT (id) DO UPDATE SET total = total + new.size;
END;
CREATE TRIGGER IF NOT EXISTS take_from_total AFTER DELETE ON holds BEGIN
    UPDATE accounts SET total = total - old.size WHERE id = old.account;
    DELETE FROM accounts WHERE id = old.account AND total = 0;
END;

CREATE TABLE IF NOT EXISTS probe (id INTEGER PRIMARY KEY, filler BLOB NOT NULL);
"""


def length_of(db: Connection, log: str) -> int:
    row = db.execute("SELECT length FROM logs WHERE id = ? AND expires > ?", (log, time.time())).fetchone()
    return int(row[0]) if row else 0


def _receipt(db: Connection, log: str, request: str) -> str | None:
    row = db.execute("SELECT receipt FROM records WHERE log = ? AND request = ?", (log, request)).fetchone()
    return str(row[0]) if row else None


def read(db: Connection, log: str, skip: int, request: str) -> Tail:
    length = length_of(db, log)
    if length == 0:
        return Tail(0, [], None)
    rows = db.execute("SELECT record FROM records WHERE log = ? AND number > ? ORDER BY number", (log, skip))
    return Tail(length, [record for (record,) in rows], _receipt(db, log, request))


def append(db: Connection, log: str, length: int, record: bytes, request: str, receipt: str, seconds: float) -> bool:
    if length_of(db, log) != length:
        return False
    if length == 0:
        # An expired log of the same name may still lie there.
        delete(db, log)
        _sweep(db)
    if _receipt(db, log, request) is not None:
        return False
    db.execute(
        "INSERT INTO logs VALUES (:log, :length, :expires)"
        " ON CONFLICT (id) DO UPDATE SET length = :length, expires = :expires",
        {"log": log, "length": length + 1, "expires": time.time() + seconds},
    )
    db.execute("INSERT INTO records VALUES (?, ?, ?, ?, ?)", (log, length + 1, record, request, receipt))
    return True


def delete(db: Connection, log: str) -> None:
    db.execute("DELETE FROM logs WHERE id = ?", (log,))


def get_document(db: Connection, key: str) -> bytes | None:
    row = db.execute("SELECT content FROM documents WHERE id = ? AND expires > ?", (key, time.time())).fetchone()
    return bytes(row[0]) if row else None


def put_document(db: Connection, key: str, content: bytes, seconds: float) -> bool:
    if get_document(db, key) not in (None, content):
        return False
    _sweep(db)
    db.execute("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", (key, time.time() + seconds, content))
    return True


def renew_document(db: Connection, key: str, seconds: float) -> None:
    now = time.time()
    db.execute("UPDATE documents SET expires = ? WHERE id = ? AND expires > ?", (now + seconds, key, now))


def delete_document(db: Connection, key: str) -> None:
    db.execute("DELETE FROM documents WHERE id = ?", (key,))


def hold(db: Connection, account: str, item: str, size: int, seconds: float, most: int) -> bool:
    now = time.time()
    _sweep(db)
    db.execute("DELETE FROM holds WHERE account = ? AND item = ? AND expires <= ?", (account, item, now))
    earlier = db.execute("SELECT size FROM holds WHERE account = ? AND item = ?", (account, item)).fetchone()
    growth = size - earlier[0] if earlier else size
    while growth > 0 and _total(db, account) + growth > most:
        if size > most or not _forget_some_expired(db, account, now):
            return False
    release(db, account, item)
    db.execute("INSERT INTO holds VALUES (?, ?, ?, ?)", (account, item, size, now + seconds))
    return True


def release(db: Connection, account: str, item: str) -> None:
    db.execute("DELETE FROM holds WHERE account = ? AND item = ?", (account, item))


def probe(db: Connection) -> None:
    _sweep(db)
    # The bytes are random, since SQLite does not write a page that stays the same.
    db.execute("INSERT OR REPLACE INTO probe VALUES (1, randomblob(?))", (PROBE_BYTES,))


def data_version(db: Connection) -> int:
    """A number that changes whenever another connection commits."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])


def _total(db: Connection, account: str) -> int:
    row = db.execute("SELECT total FROM accounts WHERE id = ?", (account,)).fetchone()
    return int(row[0]) if row else 0


def _forget_some_expired(db: Connection, account: str, now: float) -> bool:
    """False if the account has no expired item."""
    deleted = db.execute(
        "DELETE FROM holds WHERE rowid IN (SELECT rowid FROM holds WHERE account = ? AND expires <= ? LIMIT ?)",
        (account, now, SWEEP_BATCH),
    )
    return deleted.rowcount > 0


def _sweep(db: Connection) -> None:
    """Whatever adds a log, a document or a hold first removes several expired ones, so those cannot pile up."""
    expired = (time.time(), SWEEP_BATCH)
    db.execute("DELETE FROM logs WHERE id IN (SELECT id FROM logs WHERE expires <= ? LIMIT ?)", expired)
    db.execute("DELETE FROM documents WHERE id IN (SELECT id FROM documents WHERE expires <= ? LIMIT ?)", expired)
    db.execute("DELETE FROM holds WHERE rowid IN (SELECT rowid FROM holds WHERE expires <= ? LIMIT ?)", expired)
