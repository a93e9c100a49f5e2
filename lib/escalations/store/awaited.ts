import { singleton } from "../../platform/singleton";
import type { Row } from "./row";

/** The pending rows that long polls in this process hold, by id. Any of them may be out of date. */
export const awaitedRows = singleton("awaitedRows", () => new Map<string, Row>());
