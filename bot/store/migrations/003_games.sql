-- The third format. `to_v3.py` converts its records, in the same transaction.

-- Each game has a row in `games`, and its key is in every other table. A server's own game has the
-- server's id as its key, and no `home`. A user's DMs have minus the user's id.
ALTER TABLE servers RENAME TO games;
ALTER TABLE games RENAME COLUMN server TO game;
ALTER TABLE games DROP COLUMN guest;
ALTER TABLE records RENAME COLUMN server TO game;
ALTER TABLE journal RENAME COLUMN server TO game;
ALTER TABLE players RENAME COLUMN server TO game;
ALTER TABLE deletions RENAME COLUMN server TO game;

-- These were left behind for users who had been forgotten.
DELETE FROM deletions WHERE kind IN ('gm', 'founder', 'luckclock') AND NOT EXISTS (
    SELECT 1 FROM players WHERE players.game = deletions.game AND players.user = deletions.key
);

-- These said whose limits a sheet counted against, when a server's games shared them.
DELETE FROM deletions WHERE kind IN ('madecharacter', 'madealien');
DELETE FROM records WHERE kind IN ('madecharacter', 'madealien');
