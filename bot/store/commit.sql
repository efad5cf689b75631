-- Inserting into this view applies one command's writes: a `Commit` from rows.py, as JSON.
-- That makes a whole batch a single statement, which is atomic by itself, can't be interleaved
-- with another coroutine's, and takes one trip to the database thread and back.
CREATE TEMP VIEW commits (
    server, member, event, put, gone, entry, changes, involved, rollers, undo, forget
) AS SELECT 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 WHERE 0;

CREATE TEMP TRIGGER apply_commit INSTEAD OF INSERT ON commits BEGIN
    -- A server that is being played in has not been removed.
    INSERT INTO servers (server, member) VALUES (NEW.server, NEW.member)
    ON CONFLICT DO UPDATE SET member = NEW.member, removed_at = NULL
        WHERE NEW.forget IS NULL AND (member <> NEW.member OR removed_at NOT NULL);

    DELETE FROM records WHERE rowid IN (
        SELECT records.rowid FROM json_each(NEW.gone) AS gone CROSS JOIN records
        WHERE server = NEW.server
            AND kind = json_extract(gone.value, '$[0]')
            AND records.key = json_extract(gone.value, '$[1]')
    );

    INSERT OR REPLACE INTO records
    SELECT NEW.server, json_extract(value, '$.kind'), json_extract(value, '$.key'),
        json_extract(value, '$.folded'), json_extract(value, '$.name'),
        json_extract(value, '$.owner'), json_extract(value, '$.stamp'),
        json_extract(value, '$.body')
    FROM json_each(NEW.put);

    UPDATE journal SET undone = 1 WHERE id = NEW.undo;

    INSERT INTO journal
    SELECT NEW.server,
        coalesce((SELECT max(seq) FROM journal WHERE server = NEW.server), 0) + 1,
        NEW.event, json_extract(NEW.entry, '$.channel'), json_extract(NEW.entry, '$.user'),
        json_extract(NEW.entry, '$.at'), json_extract(NEW.entry, '$.secret'),
        json_extract(NEW.entry, '$.action'), json_extract(NEW.entry, '$.undo_by'), 0,
        NEW.involved, json_extract(NEW.entry, '$.text'), json_extract(NEW.entry, '$.dice'),
        json_extract(NEW.entry, '$.memo'), NEW.changes
    WHERE NEW.entry NOT NULL;

    -- The log keeps each server's newest 10,000 entries.
    DELETE FROM journal WHERE server = NEW.server
        AND seq <= (SELECT max(seq) FROM journal WHERE server = NEW.server) - 10000;

    -- An import can copy megabytes, so only a server's last five such changes can be undone.
    -- Not NULL, which /undo would pass over as a plain roll.
    UPDATE journal SET changes = '[]' WHERE rowid IN (
        SELECT rowid FROM journal WHERE length(NEW.changes) > 500000
            AND server = NEW.server AND length(changes) > 500000
        ORDER BY seq DESC LIMIT -1 OFFSET 5
    );

    INSERT INTO players (user, server)
    SELECT value, NEW.server FROM json_each(NEW.involved) WHERE true ON CONFLICT DO NOTHING;

    UPDATE players SET last_roll = NEW.event
    WHERE server = NEW.server AND user IN (SELECT value FROM json_each(NEW.rollers));

    DELETE FROM journal WHERE NEW.forget NOT NULL AND server = NEW.server
        AND instr(involved, '"' || NEW.forget || '"');
    DELETE FROM players WHERE user = NEW.forget AND server = NEW.server;
END;
