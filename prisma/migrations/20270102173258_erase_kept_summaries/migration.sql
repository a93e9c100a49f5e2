INSERT INTO "Backfill" (name) SELECT 'erased summaries' WHERE EXISTS (SELECT FROM "Escalation" WHERE erased = 'evidence');
