-- The third format. `to_v3.py` converts its records, in the same transaction.

-- These were left behind for users who had been forgotten.
DELETE FROM deletions WHERE kind IN ('gm', 'founder', 'luckclock') AND NOT EXISTS (
    SELECT 1 FROM players WHERE players.server = deletions.server AND players.user = deletions.key
);
