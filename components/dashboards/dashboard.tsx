"use client";

import { CircleAlert } from "lucide-react";
import { createSerializer, useQueryStates } from "nuqs";
import type { ComponentType } from "react";
import type { Metrics, Section } from "@/lib/insights/metrics/schema";
import { humanize } from "@/lib/text";
import { usePolled } from "../live/queries";
import { PageBody } from "../shell/page-body";
import { PageHeader } from "../shell/page-header";
import { CsvLink } from "../ui/csv-link";
import { EmptyState } from "../ui/empty-state";
import { Skeleton } from "../ui/skeleton";
import { useHydrated } from "../ui/use-hydrated";
import { Backlog } from "./backlog";
import { Overrides } from "./overrides";
import { CsvQuery } from "./panel";
import { metricsQueryOf, SCOPE, type Scope, ScopeControls } from "./range";
import { Volume } from "./volume";

const BOARDS: Record<Section, ComponentType<{ metrics: Metrics }>> = {
  backlog: Backlog,
  overrides: Overrides,
  volume: Volume,
};

const withScope = createSerializer(SCOPE);

function Loading() {
  return (
    <>
      <div className="grid grid-cols-2 gap-3 lg:grid-cols-3">
        {[1, 2, 3, 4, 5, 6].map((tile) => (
          <Skeleton key={tile} className="h-32" />
        ))}
      </div>
      <Skeleton className="h-64" />
    </>
  );
}

function Board({ section, scope }: { section: Section; scope: Scope }) {
  const query = `${metricsQueryOf(scope)}&section=${section}`;
  const { data: metrics, error } = usePolled<Metrics>(`metrics?${query}`, 10_000);
  const Content = BOARDS[section];
  if (!metrics && error)
    return (
      <EmptyState icon={CircleAlert} title="The numbers could not load" text={error.message} />
    );
  if (!metrics) return <Loading />;
  return (
    <CsvQuery value={query}>
      <Content metrics={metrics} />
      <p className="text-soft text-xs">
        Days are in your time zone. “Before” is the same length of time just before this range. Test
        escalations never count.
      </p>
    </CsvQuery>
  );
}

export function Dashboard({ section }: { section: Section }) {
  const [scope, setScope] = useQueryStates(SCOPE);
  // Only the browser knows the viewer's time zone.
  const hydrated = useHydrated();
  const tabs = Object.keys(BOARDS).map((name) => ({
    label: humanize(name),
    path: withScope(`dashboards/${name}`, scope),
    current: name === section,
  }));
  return (
    <>
      <PageHeader title={scope.agent ? `Dashboards: ${scope.agent}` : "Dashboards"} tabs={tabs} />
      <PageBody width="max-w-6xl">
        <div className="flex flex-wrap items-center gap-2">
          <ScopeControls scope={scope} onChange={setScope} />
          <span className="ms-auto">
            {hydrated && (
              <CsvLink
                path={`metrics.csv?${metricsQueryOf(scope)}&section=${section}&table=totals`}
                of="the totals"
              />
            )}
          </span>
        </div>
        {hydrated ? <Board section={section} scope={scope} /> : <Loading />}
      </PageBody>
    </>
  );
}
