import { once } from "node:events";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";
import { createInbox } from "./inbox";

const LOGIN = { user: "holdpoint", password: "the mail password" };

function refusal(responseCode: number, words: string) {
  return Object.assign(new Error(words), { responseCode });
}

/** `options` are those of `SMTPServer`. */
export async function fakeMailServer(options = {}) {
  const inbox = createInbox();
  const codes = [];
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disableReverseLookup: true,
    disabledCommands: ["STARTTLS"],
    closeTimeout: 100,
    onAuth({ username, password }, _session, done) {
      const isKnown = username === LOGIN.user && password === LOGIN.password;
      done(isKnown ? null : refusal(535, "Wrong password"), { user: username });
    },
    onRcptTo: (_address, _session, done) =>
      done(codes.length > 0 ? refusal(codes.shift(), "Mailbox unavailable") : undefined),
    async onData(stream, { envelope, secure }, done) {
      const { subject, text, html, headers } = await simpleParser(stream);
      const to = envelope.rcptTo.map(({ address }) => address).join();
      inbox.add({ to, subject, text, html, secure, headerNames: [...headers.keys()] });
      done();
    },
    ...options,
  });
  // A client that refuses the certificate hangs up, which the server reports.
  server.on("error", () => {});
  const listener = server.listen(0, "127.0.0.1");
  await once(listener, "listening");
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  const address = { host: "127.0.0.1", port: listener.address().port, security: "none" };
  return {
    ...inbox,
    /** One SMTP code for each of the next recipients. */
    failWith: (...given) => codes.push(...given),
    settings: { type: "email", ...address, ...LOGIN, from: "holdpoint@acme.example" },
  };
}
