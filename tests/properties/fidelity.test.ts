import fc from "fast-check";
import { expect, test } from "vitest";
import { Masker } from "@/lib/evidence/masker";
import { Vault } from "@/lib/evidence/vault";
import { parseJson } from "@/lib/platform/json/parse";
import { stringifyJson } from "@/lib/platform/json/stringify";
import { serveApi } from "../support/api";
import { FAKE_SECRETS } from "../support/secrets";
import { createTeam } from "../support/team";
import { jsonText, oddText, SEED } from "./json-text";

serveApi();

test("any JSON comes back the same from trigger, attempts, arguments, state and an edit", async () => {
  const { agent, member } = await createTeam();
  const comesBack = fc.asyncProperty(jsonText(), async (json) => {
    const shown = [
      `"trigger":{"content":${json}}`,
      `"attempts":[{"tool":"look","arguments":${json},"result":${json},"error":${json}}]`,
      `"action":{"tool":"pay","arguments":[${json}]}`,
    ];
    const run = `"run":{"id":"run","state":${json}}`;
    // Something sealed, so that the agent's copy is parsed and rebuilt where the member's is not.
    const { id } = await agent.raise(`{${shown},${run},"title":"x","sensitive":["/title"]}`);
    const edited = await member.attempt("answer", id, `{"verdict":"edit","arguments":[${json},1]}`);
    const own = await agent.get(`/escalations/${id}`);
    for (const field of shown) expect(edited.text).toContain(field);
    for (const field of [...shown, run]) expect(own.text).toContain(field);
    const call = await agent.attempt("redeem", id, { holder: "one" });
    expect(call.text).toBe(`{"tool":"pay","arguments":[${json},1]}`);
  });
  await fc.assert(comesBack, { seed: SEED, numRuns: 100 });
});

const secretive = fc
  .array(
    fc.oneof(
      oddText,
      fc.constantFrom(...FAKE_SECRETS.map(({ text }) => text)),
      fc.constantFrom(" ", "password", "token=", "ada@example.com", "+44 20 7946 0958", "$&"),
    ),
    { maxLength: 4 },
  )
  .map((parts) => parts.join(""));

test("sealing and then unsealing changes nothing, even when sealed twice as in an edit", () => {
  const policy = { hiddenPaths: ["/0/1"], hideEmails: true, hidePhones: true };
  const paths = fc.subarray(["/0", "/*/password", "/1/*", "/text"]);
  let sealedSomething = 0;
  const isIdentity = fc.property(jsonText(secretive), paths, (json, sensitive) => {
    let value = parseJson(json);
    let sealed = null;
    for (let round = 0; round < 2; round++) {
      const vault = new Vault(sealed);
      value = new Masker(vault, policy, sensitive).mask(value, { free: true }, []);
      sealed = vault.encrypted();
      expect(stringifyJson(new Vault(sealed).unseal(value))).toBe(json);
    }
    if (sealed) sealedSomething += 1;
  });
  fc.assert(isIdentity, { seed: SEED, numRuns: 1000 });
  expect(sealedSomething).toBeGreaterThan(300);
});
