-- liquibase formatted sql
-- changeset eventwright:1

-- The tables of Eventwright's outbox and inbox, format 1, for MySQL and MariaDB.
-- Times are milliseconds since 1970, in UTC.

-- The events that have not been sent. Lanes 0 to 15 are ready to send. Lane 16 waits for another
-- try, 17 is delayed, 18 waits behind an earlier event of its key, and 19 is parked.
CREATE TABLE IF NOT EXISTS eventwright_outbox (
  id BIGINT AUTO_INCREMENT PRIMARY KEY,
  lane SMALLINT NOT NULL,
  due_at BIGINT NOT NULL,
  ready_at BIGINT NOT NULL,
  key_hash BIGINT,
  stopped_key BIGINT,
  attempts INTEGER DEFAULT 0 NOT NULL,
  last_error VARCHAR(1000),
  event_size INTEGER NOT NULL,
  event_data LONGBLOB NOT NULL,
  KEY by_lane (lane, due_at, id),
  KEY by_stopped_key (stopped_key, lane)
) ENGINE = InnoDB CHARACTER SET = utf8mb4;

-- Writers lock these rows, so that the ids of one key's events follow the order of their commits.
CREATE TABLE IF NOT EXISTS eventwright_outbox_lock (slot SMALLINT PRIMARY KEY) ENGINE = InnoDB;
INSERT IGNORE INTO eventwright_outbox_lock
  WITH RECURSIVE digit (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM digit WHERE n < 31)
  SELECT 32 * high.n + low.n FROM digit high CROSS JOIN digit low;

-- Which relay is sending from each lane.
CREATE TABLE IF NOT EXISTS eventwright_outbox_lease (
  lane SMALLINT PRIMARY KEY,
  holder BIGINT DEFAULT 0 NOT NULL,
  held_until BIGINT DEFAULT 0 NOT NULL
) ENGINE = InnoDB CHARACTER SET = utf8mb4;
INSERT IGNORE INTO eventwright_outbox_lease (lane)
  SELECT slot FROM eventwright_outbox_lock WHERE slot <= 17;

-- The events that consumers have handled, or are handling.
CREATE TABLE IF NOT EXISTS eventwright_inbox (
  key_hash BINARY(32) PRIMARY KEY,
  done BOOLEAN NOT NULL,
  claims INTEGER NOT NULL,
  holder VARCHAR(255) NOT NULL,
  event_id VARCHAR(256),
  held_until BIGINT NOT NULL,
  keep_until BIGINT NOT NULL,
  KEY by_expiry (keep_until)
) ENGINE = InnoDB CHARACTER SET = utf8mb4;

-- The tables belong to one service. The first that starts on them writes its name here.
CREATE TABLE IF NOT EXISTS eventwright_format (
  version INTEGER PRIMARY KEY,
  service VARCHAR(255)
) ENGINE = InnoDB CHARACTER SET = utf8mb4;
INSERT IGNORE INTO eventwright_format (version) VALUES (1);
