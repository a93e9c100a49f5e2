"use client";

import { CircleAlert } from "lucide-react";
import { createSerializer, useQueryStates } from "nuqs";
import type { ComponentType } from "react";
import type { Metrics, Section } from "@/lib/insights/metrics/schema";
import { humanize } from "@/lib/platform/text";
import { usePolled } from "../live/queries";
import { PageBody } from "../shell/page-body";
import { PageHeader } from "../shell/page-header";
import { CsvLink } from "../ui/csv-link";
import { EmptyState } from "../ui/empty-state";
import { Skeleton } from "../ui/skeleton";
import { useHydrated } from "../ui/use-hydrated";
import { Backlog } from "./backlog";
import { Overrides } from "./overrides";
import { Overview } from "./overview";
import { CsvQuery } from "./panel";
import { type DashboardScope, isBackwards, metricsQueryOf, SCOPE, ScopeControls } from "./range";
import { TileGrid } from "./tiles";
import { Volume } from "./volume";

const BOARDS: Record<Section, ComponentType<{ metrics: Metrics }>> = {
  overview: Overview,
  backlog: Backlog,
  overrides: Overrides,
  volume: Volume,
};

const withScope = createSerializer(SCOPE);

const TILE_COUNTS: Record<Section, number> = { overview: 4, backlog: 6, overrides: 4, volume: 3 };

function Loading({ section }: { section: Section }) {
  const tiles = [1, 2, 3, 4, 5, 6].slice(0, TILE_COUNTS[section]);
  return (
    <>
      <TileGrid>
        {tiles.map((tile) => (
          <Skeleton key={tile} className="h-29" />
        ))}
      </TileGrid>
      <Skeleton className="h-88" />
    </>
  );
}

function Board({ section, scope }: { section: Section; scope: DashboardScope }) {
  const query = `${metricsQueryOf(scope)}&section=${section}`;
  const { data: metrics, error } = usePolled<Metrics>(`metrics?${query}`, 10_000);
  const Content = BOARDS[section];
  if (!metrics && error)
    return (
      <EmptyState icon={CircleAlert} title="The numbers could not load" text={error.message} />
    );
  if (!metrics) return <Loading section={section} />;
  return (
    <CsvQuery value={query}>
      <Content metrics={metrics} />
      <p className="text-soft text-xs">
        Days are in your time zone. Each change compares this range with the period of the same
        length just before it. Test escalations are never counted.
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
        {!hydrated && <Loading section={section} />}
        {hydrated && !isBackwards(scope) && <Board section={section} scope={scope} />}
      </PageBody>
    </>
  );
}
