-- liquibase formatted sql
-- changeset eventwright:1

-- The tables of Eventwright's outbox and inbox, format 1, for PostgreSQL.
-- Times are milliseconds since 1970, in UTC.

-- The events that have not been sent. Lanes 0 to 15 are ready to send. Lane 16 waits for another
-- try, 17 is delayed, 18 waits behind an earlier event of its key, and 19 is parked.
-- Rows come and go quickly, so vacuum runs early, and does not lock the table to shrink it.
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
  event_data BYTEA NOT NULL
) WITH (
  autovacuum_vacuum_scale_factor = 0.01,
  autovacuum_vacuum_threshold = 1000,
  vacuum_truncate = false
);
CREATE INDEX IF NOT EXISTS eventwright_outbox_by_lane ON eventwright_outbox (lane, due_at, id);
CREATE INDEX IF NOT EXISTS eventwright_outbox_by_stopped_key
  ON eventwright_outbox (stopped_key, lane) WHERE stopped_key IS NOT NULL;

-- Writers lock these rows, so that the ids of one key's events follow the order of their commits.
CREATE TABLE IF NOT EXISTS eventwright_outbox_lock (slot SMALLINT PRIMARY KEY);
INSERT INTO eventwright_outbox_lock SELECT generate_series(0, 1023) ON CONFLICT DO NOTHING;

-- Which relay is sending from each lane.
CREATE TABLE IF NOT EXISTS eventwright_outbox_lease (
  lane SMALLINT PRIMARY KEY,
  holder BIGINT DEFAULT 0 NOT NULL,
  held_until BIGINT DEFAULT 0 NOT NULL
);
INSERT INTO eventwright_outbox_lease (lane) SELECT generate_series(0, 17) ON CONFLICT DO NOTHING;

-- The events that consumers have handled, or are handling.
CREATE TABLE IF NOT EXISTS eventwright_inbox (
  key_hash BYTEA PRIMARY KEY,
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
INSERT INTO eventwright_format (version) VALUES (1) ON CONFLICT DO NOTHING;
