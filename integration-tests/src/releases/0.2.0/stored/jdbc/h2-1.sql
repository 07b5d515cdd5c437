-- liquibase formatted sql
-- changeset eventwright:1

-- The tables of Eventwright's outbox and inbox, format 1, for H2.
-- Times are milliseconds since 1970, in UTC.

-- The events that have not been sent. Lanes 0 to 15 are ready to send. Lane 16 waits for another
-- try, 17 is delayed, 18 waits behind an earlier event of its key, and 19 is parked.
CREATE TABLE IF NOT EXISTS eventwright_outbox (
  id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  lane SMALLINT NOT NULL,
  due_at BIGINT NOT NULL,
  ready_at BIGINT NOT NULL,
  key_hash BIGINT,
  stopped_key BIGINT,
  attempts INTEGER DEFAULT 0 NOT NULL,
  last_error VARCHAR(1000),
  event_size INTEGER NOT NULL,
  event_data VARBINARY NOT NULL
);
CREATE INDEX IF NOT EXISTS eventwright_outbox_by_lane ON eventwright_outbox (lane, due_at, id);
CREATE INDEX IF NOT EXISTS eventwright_outbox_by_stopped_key
  ON eventwright_outbox (stopped_key, lane);

-- Writers lock these rows, so that the ids of one key's events follow the order of their commits.
CREATE TABLE IF NOT EXISTS eventwright_outbox_lock (slot SMALLINT PRIMARY KEY);
MERGE INTO eventwright_outbox_lock KEY (slot) SELECT * FROM SYSTEM_RANGE(0, 1023);

-- Which relay is sending from each lane.
CREATE TABLE IF NOT EXISTS eventwright_outbox_lease (
  lane SMALLINT PRIMARY KEY,
  holder BIGINT DEFAULT 0 NOT NULL,
  held_until BIGINT DEFAULT 0 NOT NULL
);
MERGE INTO eventwright_outbox_lease (lane) KEY (lane) SELECT * FROM SYSTEM_RANGE(0, 17);

-- The events that consumers have handled, or are handling.
CREATE TABLE IF NOT EXISTS eventwright_inbox (
  key_hash VARBINARY(32) PRIMARY KEY,
  done BOOLEAN NOT NULL,
  claims INTEGER NOT NULL,
  holder VARCHAR(255) NOT NULL,
  event_id VARCHAR(256),
  held_until BIGINT NOT NULL,
  keep_until BIGINT NOT NULL
);
CREATE INDEX IF NOT EXISTS eventwright_inbox_by_expiry ON eventwright_inbox (keep_until);

-- The tables belong to one service. The first that starts on them writes its name here.
CREATE TABLE IF NOT EXISTS eventwright_format (
  version INTEGER PRIMARY KEY,
  service VARCHAR(255)
);
MERGE INTO eventwright_format (version) KEY (version) VALUES (1);
