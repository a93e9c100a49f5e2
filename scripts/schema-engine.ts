import { readFile } from "node:fs/promises";
import { PrismaPg } from "@prisma/adapter-pg";
import {
  bindMigrationAwareSqlAdapterFactory,
  type ColumnType,
  ColumnTypeEnum,
  type SqlQuery,
  type SqlResultSet,
} from "@prisma/driver-adapter-utils";
import type { SchemaEngine } from "@prisma/schema-engine-wasm";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import pg from "pg";

/** The engine reads only the catalog, whose "char" and name types Prisma's adapter refuses. */
const CATALOG_TYPES: Record<number, ColumnType> = {
  16: ColumnTypeEnum.Boolean,
  18: ColumnTypeEnum.Character,
  19: ColumnTypeEnum.Text,
  20: ColumnTypeEnum.Int64,
  21: ColumnTypeEnum.Int32,
  23: ColumnTypeEnum.Int32,
  25: ColumnTypeEnum.Text,
  26: ColumnTypeEnum.Int64,
  1002: ColumnTypeEnum.TextArray,
  1003: ColumnTypeEnum.TextArray,
  1009: ColumnTypeEnum.TextArray,
  1043: ColumnTypeEnum.Text,
};
const TEXT_ARRAY: number = 1009;

function getTypeParser(type: number) {
  return pg.types.getTypeParser(
    CATALOG_TYPES[type] === ColumnTypeEnum.TextArray ? TEXT_ARRAY : type,
  );
}

async function queryCatalog(pool: pg.Pool, { sql, args }: SqlQuery): Promise<SqlResultSet> {
  const { fields, rows } = await pool.query({
    text: sql,
    values: args,
    rowMode: "array",
    types: { getTypeParser },
  });
  const columnTypes = fields.map(({ name, dataTypeID }) => {
    const type = CATALOG_TYPES[dataTypeID];
    if (type === undefined) throw new Error(`Column ${name} has the unmapped type ${dataTypeID}.`);
    return type;
  });
  return { columnNames: fields.map(({ name }) => name), columnTypes, rows };
}

/** The package's own entry point imports its WebAssembly in a way that only bundlers follow. */
async function loadEngine(): Promise<typeof SchemaEngine> {
  const entry = import.meta.resolve("@prisma/schema-engine-wasm");
  const code = await readFile(new URL("schema_engine_bg.wasm", entry));
  const glue = bindings as unknown as WebAssembly.ModuleImports & {
    __wbg_set_wasm(exports: WebAssembly.Exports): void;
    SchemaEngine: typeof SchemaEngine;
  };
  const { instance } = await WebAssembly.instantiate(code, { "./schema_engine_bg.js": glue });
  glue.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  return glue.SchemaEngine;
}

const Engine = await loadEngine();

/** The SQL that takes the database to the schema, or null when they already agree. */
export async function diffToSchema(databaseUrl: string, schema: string): Promise<string | null> {
  const pool = new pg.Pool({ connectionString: databaseUrl });
  const factory = new PrismaPg(pool, { schema: "public" });
  const adapter = await factory.connect();
  adapter.queryRaw = (query) => queryCatalog(pool, query);
  factory.connect = async () => adapter;

  const path = "schema.prisma";
  const files = [{ path, content: schema }];
  try {
    const engine = await Engine.new(
      { datamodels: [[path, schema]] },
      () => {},
      bindMigrationAwareSqlAdapterFactory(factory),
    );
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: "." },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? null : `${stdout?.trim()}\n`;
  } finally {
    await pool.end();
  }
}
