import type { Filter } from "../../escalations/schema/filter";
import { type Items, itemsOf } from "../items";
import type { Rows } from "../ledger/rows";
import { closedIn, type Period, pendingAtEnd, raisedIn } from "./period";

/** Some rows, with the list filter that picks the same escalations. */
export class Picked {
  constructor(
    readonly rows: Rows,
    readonly filter: Filter = {},
  ) {}

  get items(): Items {
    return itemsOf(this.filter);
  }

  where(filter: Filter): Picked {
    return new Picked(this.rows.where(filter), { ...this.filter, ...filter });
  }

  itemsWhere(filter: Filter): Items {
    return itemsOf({ ...this.filter, ...filter });
  }
}

export interface Activity {
  period: Period;
  raised: Picked;
  closed: Picked;
  /** At the period's end. */
  pending: Picked;
}

export function activityIn(all: Picked, period: Period): Activity {
  return {
    period,
    raised: all.where(raisedIn(period)),
    closed: all.where(closedIn(period)),
    pending: all.where(pendingAtEnd(period)),
  };
}
