-- DropIndex
DROP INDEX "HistoryEntry_erasures";

-- CreateIndex
CREATE INDEX "HistoryEntry_erasures" ON "HistoryEntry"("organizationId", "id") WHERE (event = ANY (ARRAY['erased'::text, 'cleared'::text]));
