import type { Metrics } from "@/lib/insights/metrics/schema";
import { Disclosure } from "../ui/disclosure";
import { ItemsLink } from "../ui/org-link";
import { type Format, labelOf } from "./format";
import type { Series } from "./series";

interface Props {
  metrics: Metrics;
  series: Series[];
  format: Format;
}

/** A chart's figures and links for the keyboard, screen readers and thumbs. */
export function SeriesTable({ metrics: { series: points, step }, series, format }: Props) {
  return (
    <div className="mt-2">
      <Disclosure
        className="py-1"
        summary={<span className="text-soft text-xs leading-5">As a table</span>}
      >
        {() => (
          <table className="w-full max-w-md tabular-nums">
            <thead className="text-soft text-xs">
              <tr className="*:text-end *:font-medium">
                <th className="text-start!">From</th>
                {series.map(({ label }) => (
                  <th key={label}>{label}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {points.map((point) => (
                <tr key={point.from} className="border-t">
                  <th scope="row" className="text-start font-normal">
                    {labelOf(point, step)}
                  </th>
                  {series.map(({ label, opens, value, detail }) => (
                    <td key={label}>
                      <ItemsLink
                        items={point.items[opens]}
                        className="block py-1 text-end hover:underline"
                      >
                        {format(value(point))}
                        {detail?.(point)}
                      </ItemsLink>
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Disclosure>
    </div>
  );
}
