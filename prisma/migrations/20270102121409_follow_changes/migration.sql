-- AlterTable
ALTER TABLE "Escalation" ADD COLUMN     "changed" BIGINT;

-- CreateIndex
CREATE INDEX "Escalation_changed" ON "Escalation"("changed") WHERE (changed IS NOT NULL);

CREATE FUNCTION "stamp_change"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.changed := pg_current_xact_id()::text::int8;
  RETURN NEW;
END $$;

CREATE TRIGGER "Escalation_stamp_change" BEFORE UPDATE ON "Escalation"
  FOR EACH ROW EXECUTE FUNCTION "stamp_change"();
