import { expect, test } from "vitest";
import { looksRandom } from "@/lib/evidence/detectors/appearance";
import { ANY_MARKER } from "@/lib/evidence/markers";
import { makeIban } from "../support/ibans";
import { mask, noise } from "../support/secrets";

const TOKEN = noise("kinds", 28);
const HEX = Buffer.from(noise("hex", 16)).toString("hex");
const PASSWORD = "vT4!kq9Zr2";
const CARD = "4242 4242 4242 4242";

/** `█` stands for the secret as it is sent, and for its marker as it is shown. */
function expectOnlySecretMasked(template, secret) {
  const sent = JSON.parse(JSON.stringify(template).replaceAll("█", secret));
  expect(JSON.parse(JSON.stringify(mask(sent)).replace(ANY_MARKER, "█"))).toEqual(template);
}

test.each([
  "MAPS_KEY=█ npm start",
  "export WEBHOOK_SECRET_OLD='█'",
  "GET /geocode?address=Oslo&key=█&lang=no",
  "https://files.example/a.pdf?sp=r&sig=█",
  "X-Functions-Key: █",
  "curl -u █: https://pay.example/charges",
  "git clone https://█@git.example/shop.git",
  "git clone https://█:@git.example/shop.git",
  'os.environ["SEARCH_API_KEY"] = "█"',
  "headers['X-Auth'] = '█'",
  "vault kv put api_token █ && reboot",
  "The API key is █.",
  "Use the token `█` for now",
  "PHPSESSID=█",
  'client.setHeader("x-api-key", "█")',
  "deploy --license-key █ --force",
  "Sent █ as SIGNING_KEY_OLD=█",
  { subscriptionKey: "█", region: "eu" },
  { secrets: { mailer: "█" } },
  { headers: [["Authorization", "Bearer █"]] },
  { headers: [{ key: "X-Api-Key", value: "█" }] },
])("a random value is masked in %j", (template) => {
  for (const secret of [TOKEN, HEX]) expectOnlySecretMasked(template, secret);
});

test.each([
  "connect(password=b'█')",
  "BROKER_PASS=█",
  "password: >-\n    █\nport: 1",
  "- name: SMTP_PASSWORD\n  value: █",
  '[{"name": "SMTP_PASSWORD", "value": "█"}]',
  "ParameterKey=DbPassword,ParameterValue=█",
  "HTTPBasicAuth('ada', '█')",
  "shop:█@tcp(db)/shop",
  "redis-cli -h cache -a █ flushall",
  "docker login -u ada -p █ registry.example",
  "docker exec db /usr/bin/mysqldump -uroot -p█ shop",
  "The password for ada is █ until Friday",
  "**Password:** `█`",
  { name: "SMTP_PASSWORD", value: "█" },
  { user: "ada", pass: "█" },
  { reset_password: "█" },
  { args: ["login", "--password", "█", "--force"] },
])("a password is masked in %j", (template) => expectOnlySecretMasked(template, PASSWORD));

test.each([
  ["Cookie: █", `consent=; id=${TOKEN};lang=no`],
  ["curl --cookie '█' https://shop.example", `id=${TOKEN}`],
  ["SMTP_PASSWORD=█", "ab&7cD!x"],
  ["exp 03/2029 █", CARD],
  ["exp 0329 █", CARD],
  ["Charge █ please", CARD.replaceAll(" ", "\u00a0")],
  ["Charge █ please", CARD.replaceAll(" ", "\u202f")],
  ["and the CVV is █, thanks", "737"],
  ["the security code on the back is █.", "7373"],
  ["POST /api/v1/hooks/promptise/█", `hp_hook_${noise("hook", 43)}`],
  // Only Secretlint's rules know these.
  ["Use █ today", `gsk_${noise("groq", 52)}`],
  [String.raw`{"log":"one\n█"}`, `shpat_${HEX}`],
  ["Use █; reboot", `dckr_pat_${noise("docker", 27)}`],
])("%j hides %j", expectOnlySecretMasked);

test.each([
  "Pay Nature's Secret: 2,450.50 USD",
  "Pay Top Secret: 1200 EUR",
  "find /srv/mysql -print -delete",
  "find mysql -prune",
  "docker run --name mariadb -p3307:3306 mariadb",
  "password=&reboot",
  "const apiKey = await loadKey(model);",
  "const hasToken = savedSession ? 1 : 0",
  "z.object({ password: passwordField })",
  "const secret = kind === 1 ? a : b",
  "UPDATE apps SET api_key=backup_key",
  "KEY=reports/2027/january-summary.csv",
  "SSH_KEY_PATH=/home/ada/.ssh/id_ed25519",
  "The token ConfigurationManagerFactory is unexpected",
  "CVV check failed for order 1234",
  "Bearer shares-2031-class-b",
  `git checkout ${HEX}`,
  `https://docs.example/d/${TOKEN}/edit`,
  `Idempotency-Key: ${HEX}`,
  { secrets: ["billing-db", "mail/relay-2"] },
  { delete_secret: "billing-db", rotate_api_keys: "all" },
  { change_password: "every contractor" },
  { season_pass: "Gold", boarding_pass: "LH400X7Q" },
  { columns: ["password", "createdAt"] },
  { name: "REPLICAS", value: "12" },
  { key: HEX, cache_key: TOKEN, key_id: TOKEN, publicKey: TOKEN, charge: `ch_${TOKEN}` },
  { session: "550e8400-e29b-41d4-a716-446655440000", author: TOKEN, design: TOKEN },
  { credentials: { client_id: TOKEN, region: "eu-west-1" } },
])("leaves %j alone", (value) => expect(mask(value)).toEqual(value));

test.each(["password=abc&reboot", "password=abc&k3s-uninstall.sh", "password=abc&page=2"])(
  "what follows the ampersand in %j stays",
  (text) => expect(mask(text)).toBe(text.replace("abc", "[masked: password]")),
);

test("a cookie's value is masked where it is repeated alone", () => {
  expect(mask([`Cookie: a=1; id=${TOKEN}`, `${TOKEN} has expired`]).join()).not.toContain(TOKEN);
});

test("no valid IBAN is masked, as a card or as a phone number", () => {
  const texts = Array.from({ length: 4000 }, (_, seed) => makeIban(seed)).flatMap((iban) => [
    iban,
    `Card refund to ${iban.toLowerCase()} for 1500 EUR`,
    iban.replaceAll(" ", "\u00a0"),
  ]);
  expect(texts.filter((text) => mask(text, { hidePhones: true }) !== text)).toEqual([]);
  expect(mask(`${makeIban(0)}, ${CARD}`)).toBe(`${makeIban(0)}, [masked: card number ending 4242]`);
});

test("nearly every generated token looks random", () => {
  const tokens = Array.from({ length: 2000 }, (_, seed) => noise(String(seed), 24));
  expect(tokens.filter(looksRandom).length).toBeGreaterThan(1960);
  expect(tokens.filter((token) => looksRandom(token.toLowerCase())).length).toBeGreaterThan(1800);
});

test.each([
  'echo "█" | docker login -u ci --password-stdin',
  "echo 'bob:█' | chpasswd",
  "keytool -list -storepass █",
  "ldapsearch -D cn=admin -w █",
  'ConvertTo-SecureString "█" -AsPlainText',
  "define('DB_PASSWORD', '█');",
  'smtp.login("bot@mail.example", "█")',
  "machine api.example login bob password █",
  "Temporary password for Jo: █",
  "I changed the password to █",
  "Passwort: █",
])("masks the password in %j", (template) => expectOnlySecretMasked(template, PASSWORD));

test.each([
  ["vault login █", `hvs.${TOKEN}`],
  ["https://api.telegram.org/bot123456789:█/sendMessage", `AA${TOKEN}abcde`],
  ["https://discord.com/api/webhooks/1234567890/█", TOKEN + TOKEN],
])("masks the token in %j", expectOnlySecretMasked);
