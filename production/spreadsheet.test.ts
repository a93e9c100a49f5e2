import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { expect, onTestFinished, test } from "vitest";
import { escalationsCsv, metricsCsv } from "@/lib/insights/export";
import { auditCsv } from "@/lib/records/audit";
import { findBrowser } from "@/scripts/browser.mjs";
import { findProgram } from "@/scripts/debian.mjs";
import { dataFolder } from "@/tests/server/support";
import { serveApi } from "@/tests/support/api";
import { BLOCKER } from "@/tests/support/requests";
import { createTeam } from "@/tests/support/team";
import { run } from "./support/programs";

serveApi();

const PLAIN = [
  'Größe, "請求書"; <b> مرحبا Привет 🙂',
  "First line\nsecond line",
  "Order 007 of 3/4",
  "May",
];

/** Calc would run or convert each of these, so they carry the mark of text. */
const MARKED = [
  ...["=1+1", "+1+1", "-5", "@SUM(A1)", "007", "12345678901234567890", "1e5", "1,000", "1.50"],
  ...["2024-03-04", "2024-03-04T10:00:00", "3/4", "MARCH1", "Dec 25", "10:30 PM"],
  ...["50%", "$5", "(12)", "TRUE"],
];

const LONG_ID = "12345678901234567890";

/** Comma, double quote, UTF-8, English, and quoted fields converted like any other. */
const importOptions = (detectsDates: boolean) => `CSV:44,34,76,1,,1033,false,${detectsDates}`;

/** Runs in a browser, which has an XML parser. Numbers come back as numbers, and text as text. */
function readCells(xml: string) {
  const sheet = new DOMParser().parseFromString(xml, "text/xml");
  return [...sheet.getElementsByTagName("table:table-row")].map((row) =>
    [...row.children].flatMap((cell) => {
      const type = cell.getAttribute("office:value-type") ?? "string";
      const text = [...cell.children].map((line) => line.textContent).join("\n");
      const isText = type === "string" && !cell.hasAttribute("table:formula");
      const converted =
        type === "float" ? Number(cell.getAttribute("office:value")) : { type, text };
      const repeats = Number(cell.getAttribute("table:number-columns-repeated") ?? 1);
      return Array(repeats).fill(isText ? text : converted);
    }),
  );
}

/** Each file's lines after the header, by column name, as Calc holds them. */
async function openInCalc(files: Record<string, unknown>, detectsDates: boolean) {
  const folder = await dataFolder();
  const names = Object.keys(files);
  for (const name of names) await writeFile(join(folder, `${name}.csv`), files[name]);
  await run(
    findProgram("soffice"),
    [
      `-env:UserInstallation=${pathToFileURL(join(folder, "profile"))}`,
      `--infilter=${importOptions(detectsDates)}`,
      ...["--headless", "--convert-to", "fods", ...names.map((name) => `${name}.csv`)],
    ],
    { cwd: folder },
  );
  const browser = await chromium.launch({ executablePath: findBrowser() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const sheets = {};
  for (const name of names) {
    const xml = await readFile(join(folder, `${name}.fods`), "utf8");
    const [header, ...lines] = await page.evaluate(readCells, xml);
    sheets[name] = lines.map((line) =>
      Object.fromEntries(header.map((column, place) => [column, line[place]])),
    );
  }
  return sheets;
}

test.each([false, true])(
  "exports open in LibreOffice with text and numbers intact (detecting dates: %s)",
  async (detectsDates) => {
    const { agent, member, decided } = await createTeam();
    for (const note of [...PLAIN, ...MARKED]) await decided(BLOCKER, { note });
    const { id } = await agent.raise({
      action: { tool: "0042", arguments: { account: LONG_ID, amount: 40 } },
      suggestion: { confidence: 0.85 },
    });
    const edited = { account: LONG_ID, amount: -12.5 };
    await member.perform("answer", id, { verdict: "edit", arguments: edited });
    await decided({ action: { tool: "0042", arguments: {} } }, { verdict: "approve" });

    const { list, audit, tools } = await openInCalc(
      {
        list: escalationsCsv(member.actor, { view: "history" }),
        audit: auditCsv(member.actor, { kind: "decisions" }),
        tools: await metricsCsv(member.actor, { table: "overrides.byTool" }),
      },
      detectsDates,
    );

    const notes = [...PLAIN, ...MARKED.map((text) => `'${text}`)];
    for (const lines of [list, audit]) {
      const answered = lines.filter(({ verdict }) => verdict === "answer");
      expect(answered.map(({ answer }) => answer).sort()).toEqual(notes.sort());
    }
    const edit = { answer: "amount 40 → -12.5", approvedArguments: JSON.stringify(edited) };
    expect(list.find((line) => line.id === id)).toMatchObject({
      ...edit,
      tool: "'0042",
      confidence: 0.85,
      decidedBy: "Ada",
    });
    expect(audit.find((line) => line.escalationId === id)).toMatchObject({
      ...edit,
      id: expect.any(Number),
    });
    expect(tools).toMatchObject([{ label: "'0042", overridden: 1, of: 2, rate: 0.5 }]);
  },
);
