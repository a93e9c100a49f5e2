-- What Prisma's schema cannot express.

ALTER TABLE "Installation" ADD CONSTRAINT "Installation_one_row" CHECK (id = 1);

ALTER TABLE "Escalation"
  ADD CONSTRAINT "Escalation_decided_has_verdict"
    CHECK ((status = 'decided') = (verdict IS NOT NULL)),
  ADD CONSTRAINT "Escalation_pending_is_open"
    CHECK ((status = 'pending') = ("closedAt" IS NULL)),
  -- A check that yields null passes, so a missing verdict has to be ruled out by name.
  ADD CONSTRAINT "Escalation_redeemed_was_approved"
    CHECK ("redeemedAt" IS NULL OR (verdict IS NOT NULL AND verdict IN ('approve', 'edit')));

-- By default every row over 2 KB is compressed, which an ordinary body is not worth.
ALTER TABLE "Escalation" SET (toast_tuple_target = 8160);
ALTER TABLE "Evidence" SET (toast_tuple_target = 8160);
