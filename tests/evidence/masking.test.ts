import { expect, test } from "vitest";
import { ANY_MARKER } from "@/lib/evidence/markers";
import { FAKE_SECRETS, GITHUB_TOKEN, mask } from "../support/secrets";

/** Each marker as a block, whatever it names. */
function blanked(text, policy) {
  return mask(text, policy).replace(ANY_MARKER, "█");
}

test.each(FAKE_SECRETS)(
  "masks a $name wherever it stands, and nothing beside it",
  ({ text, core }) => {
    const surroundings = [
      ["", ""],
      ["Use ", " today"],
      ['run "', '" && rm -rf /srv'],
      ["run ", "; rm -rf /srv"],
      ["run ", "|sh"],
      ["run ", "$(rm -rf /srv)"],
      ["run ", "`rm -rf /srv`"],
      ["line\n", "\nreboot"],
      [String.raw`{"log":"line\n`, String.raw`\nreboot"}`],
    ];
    for (const [before, after] of surroundings) {
      const masked = mask(before + text + after);
      expect(masked).not.toContain(core);
      expect([masked.slice(0, before.length), masked.slice(masked.length - after.length)]).toEqual([
        before,
        after,
      ]);
    }
  },
);

test.each([
  ["mysql --password=hunter2 shop", "mysql --password=█ shop"],
  ["mysql --password hunter2 shop", "mysql --password █ shop"],
  ["PGPASSWORD='two words' psql", "PGPASSWORD='█' psql"],
  ["export API_KEY=abc123;reboot", "export API_KEY=█;reboot"],
  ["password=abc$(reboot)", "password=█$(reboot)"],
  ["password=abc>/etc/hosts", "password=█>/etc/hosts"],
  ["curl -u ada:hunter2 https://example.com", "curl -u ada:█ https://example.com"],
  [
    "https://example.com/?access_token=abc123def&page=2",
    "https://example.com/?access_token=█&page=2",
  ],
  ["redis://:p@ss@cache:6379/0", "redis://:█@cache:6379/0"],
  ['{"client_secret": "s3cr3t", "id": 7}', '{"client_secret": "█", "id": 7}'],
  [String.raw`{\"password\": \"hunter2\"}`, String.raw`{\"password\": \"█\"}`],
  ["db:\n  password: hunter2\n  port: 5432", "db:\n  password: █\n  port: 5432"],
  ["Authorization: Basic YWRhOmh1bnRlcjI=", "Authorization: Basic █"],
  ["Cookie: session=abc123; theme=dark", "Cookie: █"],
  ['{"password": "Tr0ub;4dor&3", "id": 7}', '{"password": "█", "id": 7}'],
  ["password='p;ss|word' ./run", "password='█' ./run"],
  ['password="a b-c d@e/f"', 'password="█"'],
  ['password="abc; rm -rf /srv"', 'password="█; rm -rf /srv"'],
  [
    "DB_PASS=hunter2 SECRET_KEY_BASE=abc PASSWORD_PROD=x1",
    "DB_PASS=█ SECRET_KEY_BASE=█ PASSWORD_PROD=█",
  ],
  ["password = hunter2", "password = █"],
  ["ALTER USER app WITH PASSWORD 'S3cr3t';", "ALTER USER app WITH PASSWORD '█';"],
  ["CREATE USER app IDENTIFIED BY 'S3cr3t'", "CREATE USER app IDENTIFIED BY '█'"],
  ["mysql -u root -pS3cr3t shop", "mysql -u root -p█ shop"],
  ["sshpass -p S3cr3t ssh host", "sshpass -p █ ssh host"],
  ["<password>S3cr3t</password>", "<password>█</password>"],
  [
    `Authorization: AWS4-HMAC-SHA256 Credential=a/b, Signature=${"0f".repeat(32)}`,
    "Authorization: AWS4-HMAC-SHA256 █, Signature=█",
  ],
  ["Refund my order: 4242 4242 4242 4242", "Refund my order: █"],
  ["My password is hunter2", "My password is █"],
  ["Pay with 4242 4242 4242 4242.", "Pay with █."],
  ["Amex 3782-822463-10005, cvv: 1234", "Amex █, cvv: █"],
])("masks %j", (text, expected) => {
  expect(blanked(text)).toBe(expected);
});

test.each([
  [{ authorization: "Bearer abc" }, { authorization: "Bearer [masked: credential]" }],
  [{ dbPassword: "two words" }, { dbPassword: "[masked: password]" }],
  [{ password: "$ecret123" }, { password: "[masked: password]" }],
  [{ password_confirmation: "x1" }, { password_confirmation: "[masked: password]" }],
  [{ password: 123456 }, { password: "[masked: password]" }],
  [{ "X-Api-Key": ["one", "two"] }, { "X-Api-Key": ["[masked: secret]", "[masked: secret]"] }],
  [{ password: "abc; rm -rf /srv" }, { password: "[masked: password]; rm -rf /srv" }],
  [{ card: 4242424242424242 }, { card: "[masked: card number ending 4242]" }],
])("masks %j by its key", (value, expected) => {
  expect(mask(value)).toEqual(expected);
});

test.each([
  "550e8400-e29b-41d4-a716-446655440000",
  "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
  "sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
  "2512292042121000001",
  "order 4242424242424242",
  "4242424242424241",
  "0.4242424242424242",
  "1767225600000",
  "credit_card_4421486",
  "task-runner-for-the-nightly-build",
  "https://example.com:8443/users/@ada",
  "git@example.com:acme/shop.git",
  "password=$(cat /run/secrets/db)",
  "password=`cat key`",
  'password="$DB_PASSWORD"',
  "postgres://app:$PASSWORD@db/shop",
  "PWD=/home/ada",
  "max_tokens=4096",
  "if password == expected:",
  "Forgot password: what should I tell them?",
  "password = request.form['password']",
  "def login(user: str, password: str):",
  "api_key=os.environ['K']",
  "token = os.environ.get('X')",
  "self.password = password",
  "UPDATE users SET password = md5(email)",
  "gcloud secrets versions destroy 3 --secret=prod-db-key",
  "psql --no-password mydb",
  "mysql -u root -p shop",
  "arn:aws:secretsmanager:eu-west-1:1:secret:prod/db-AbCdEf",
  "routing_key=orders.created",
  'echo "password=";reboot;""',
  "# it's\necho 'password=';reboot;''",
  "I forgot my password: 3 times now",
  "The secret: don't tell",
  "invalid password: user=bob",
  {
    authorization: "Approved by the CFO on 3 May",
    boarding_pass: "A12",
    credentials: "./key.json",
  },
  "The password is incorrect.",
  "The bearer of this letter may collect it.",
  "Write to ada@example.com or call +44 20 7946 0958",
  { token: "USDC", nextPageToken: "CiAKGjBpNDd2", total_tokens: 123456789 },
  { password: "$(cat key)", secret: true, api_key: null },
  { orderId: "4242424242424242", amount: 4242424242424242 },
  { prior_authorization: "PA-20931" },
])("leaves %j alone", (value) => {
  expect(mask(value)).toEqual(value);
});

test("a command cannot hide between a private key's labels", () => {
  const { text } = FAKE_SECRETS.find(({ name }) => name === "private key");
  expect(mask(text.replace("\n-----END", "\nrm -rf /srv\n-----END"))).toContain("rm -rf /srv");
});

test("two secrets used as keys stay two entries", () => {
  const { text } = GITHUB_TOKEN;
  expect(Object.values(mask({ [`${text}a`]: 1, [`${text}b`]: 2 }))).toEqual([1, 2]);
});

test.each([
  ["<ada.l+shop@mail.example.com>", "<█>"],
  ["Call (415) 555-0132, +49 30 901820 or 020 7946 0958.", "Call █, █ or █."],
  [
    "react@19.3.1 on 2027-01-02 10:00:00, order 4155550132",
    "react@19.3.1 on 2027-01-02 10:00:00, order 4155550132",
  ],
])("with emails and phones hidden, %j reads %j", (text, expected) => {
  expect(blanked(text, { hideEmails: true, hidePhones: true })).toBe(expected);
});
