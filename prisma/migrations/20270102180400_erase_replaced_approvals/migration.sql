-- The words of a first approval that was replaced are text that an erasure must blank.
CREATE OR REPLACE FUNCTION "refuse_to_rewrite_history"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'UPDATE' AND OLD.event IN ('recurred', 'noted', 'handed_back', 'approval_replaced') THEN
    OLD.detail := NULL;
    IF NEW IS NOT DISTINCT FROM OLD THEN RETURN NEW; END IF;
  END IF;
  RAISE EXCEPTION 'The history is append-only.';
END $$;
