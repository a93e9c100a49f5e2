-- CreateIndex
CREATE INDEX "HistoryEntry_erasures" ON "HistoryEntry"("organizationId", "id") WHERE (event = 'erased'::text);
