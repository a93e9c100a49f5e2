import { looksLikePassword, looksPlain, looksRandom } from "./appearance";
import type { Detector } from "./detector";
import { PLAIN_DOLLAR, QUOTE, TICK, TOKEN, VALUE, WORD } from "./syntax";

// Credentials that are told by where they stand in an address, a header or a well-known command.

const URL_PASSWORD = String.raw`(?!\$)(?:[^\s/"'${TICK}\\;|<>$]|${PLAIN_DOLLAR}){1,256}`;
const CURL_USER = ` (?:-u|--user)[ =]?["']?`;
const COOKIE = String.raw`[\w.-]{1,64}=[\w.%+/=:~-]{0,4096}`;
const SAME_COMMAND = String.raw`[^\n;&|]{0,120}?`;
const MYSQL = String.raw`(?:(?<![\w/.-])|(?<=bin/|\\n))(?:mysql|mariadb)[a-z-]{0,10}(?= )`;
// Docker's published ports, and the tests of `find`.
const NOT_A_PASSWORD = /^[\d.]+:[\d:]+$|^(rint[0f]?|rune|ath|erm)$/;

// In `https://host:8443?to=jo@example.com`, what follows the at sign is not the host.
const PORT_AND_QUERY = /^(80|\d?443|80\d\d)[#?]|^\d{0,5}\?\w+=/;

function password(hint: string, pattern: string, confirm?: Detector["confirm"]): Detector {
  return { what: "password", hint, pattern: new RegExp(pattern, "g"), confirm };
}

export const POSITIONS: Detector[] = [
  password(
    "://",
    String.raw`://[^\s/:"']{0,128}:(?<secret>${URL_PASSWORD})(?=@[\w[])`,
    (found) => !PORT_AND_QUERY.test(found),
  ),
  password(
    String.raw`@(?:tcp|unix)\(`,
    String.raw`\w:(?<secret>[^\s:/"'${TICK}\\;|<>$]{1,128})(?=@(?:tcp|unix)\()`,
  ),
  password("curl ", String.raw`${CURL_USER}[\w.@-]{1,64}:(?<secret>${WORD})`),
  password(
    "mysql|mariadb",
    `${MYSQL}${SAME_COMMAND} -p${VALUE}`,
    (found) => !NOT_A_PASSWORD.test(found),
  ),
  password("sshpass", `sshpass -p ?${VALUE}`),
  password("ldap", `ldap[a-z]{3,8}(?= )${SAME_COMMAND} -w ${VALUE}`),
  password("keytool", ` -(?:src|dest)?(?:store|key)pass ${VALUE}`),
  password("SecureString", `ConvertTo-SecureString (?:-String )?(?=["'])${VALUE}`),
  password(
    "chpasswd|--password-stdin",
    String.raw`echo (?:-n )?["']?(?:[\w.-]{1,32}:)?(?<secret>[\w!#%*@^+=?.-]{1,128})(?=["']? ?\| ?${SAME_COMMAND}(?:chpasswd|--password-stdin))`,
  ),
  password("redis-cli", `redis-cli${SAME_COMMAND} -a ${VALUE}`),
  password(
    " login |mongo|sqlcmd",
    `(?: login|mongo[a-z]{0,8}|sqlcmd)(?= )${SAME_COMMAND} -[pP] ${VALUE}`,
    looksLikePassword,
  ),
  password(
    String.raw`auth ?[=(]|login\(`,
    String.raw`(?:[Aa]uth(?: ?= ?)?|login)\(${QUOTE}[\w.@-]{0,64}${QUOTE}, ?(?=${QUOTE})${VALUE}`,
  ),
  {
    // A key in the place of the user's name.
    what: "token",
    hint: "://|curl ",
    pattern: new RegExp(
      String.raw`(?:://|${CURL_USER})(?<secret>[\w-]{14,256})(?=@\w|:(?:x-oauth-basic|[xX])?(?:@\w|[\s"']|$))`,
      "g",
    ),
    confirm: looksRandom,
  },
  {
    what: "token",
    hint: "bearer ",
    pattern: /bearer (?<secret>[\w.~+/-]{12,}={0,2})/gi,
    confirm: (found) => !looksPlain(found),
  },
  {
    what: "credential",
    hint: "basic ",
    pattern: new RegExp(`Basic (?<secret>${TOKEN})`, "g"),
    confirm: (found) => /^[ -~]+:[ -~]*$/.test(Buffer.from(found, "base64").toString("latin1")),
  },
  {
    what: "credential",
    hint: "cookie|curl ",
    pattern: new RegExp(
      `(?:cookie: ?| (?:-b|--cookie) ["']?)(?<secret>${COOKIE}(?:; ?${COOKIE}){0,50})`,
      "gi",
    ),
  },
  {
    what: "credential",
    hint: "signature=|response=",
    pattern: /(?:signature|response)="?(?<secret>[0-9a-f]{32,})/gi,
  },
  {
    what: "password",
    hint: "password |identified by ",
    pattern: /(?:password|identified by) '(?<secret>[^'\s`]{1,256})(?=')/gi,
    confirm: (found) => !/^\$|\$[({]|^[;&|]/.test(found),
  },
  {
    what: "password",
    hint: "</(?:pass|secret|api)",
    pattern: /<(?:password|secret|api_?key)>(?<secret>(?!\$)[^\s<`]{1,256})(?=<\/)/gi,
  },
];
