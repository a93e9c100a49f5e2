import { removeFolder, temporaryFolder } from "./embedded/throwaway";
import { freePort } from "./free-port";
import { readSettings } from "./settings";
import { type BuildConsole, startServer } from "./start";

type RunDemo = () => Promise<{ email: string; password: string; stop(): Promise<void> }>;

/** A throwaway installation. It ignores every variable that could point at a real one. */
export async function startDemo(runDemo: RunDemo, buildConsole?: BuildConsole): Promise<void> {
  const { PORT, HOLDPOINT_HOST, HOLDPOINT_MODEL, HOLDPOINT_ENTAILMENT_MODEL } = process.env;
  const port = await freePort(readSettings({ PORT, HOLDPOINT_HOST }).port);
  const folder = await temporaryFolder();
  const settings = readSettings({
    PORT: String(port),
    HOLDPOINT_HOST,
    HOLDPOINT_MODEL,
    HOLDPOINT_ENTAILMENT_MODEL,
    HOLDPOINT_DATA: folder,
  });

  async function companion() {
    console.log("Writing a month of history…");
    const { email, password, stop } = await runDemo();
    const greeting = `Sign in as ${email} with the password ${password}\nCtrl-C ends the demo and deletes its data.`;
    return { greeting, stop };
  }

  await startServer(settings, { buildConsole, companion }).finally(() => removeFolder(folder));
}
