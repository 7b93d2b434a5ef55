import assert from "node:assert/strict";
import test from "node:test";
import { draftsOf } from "../../checks/secrets/drafts.ts";
import { secretReader } from "../../lib/readers/leaks/secrets/reader.ts";
import { base64, fill, leftVisible } from "./examples.js";

const read = await secretReader().load();
const verdictOf = ({ severity, isProbableLeak }) =>
  severity === "error" ? "error" : isProbableLeak ? "probable" : "warning";
const verdictsIn = (path, text) => draftsOf(path, read(text)).map(verdictOf).join();

/** Each row is a path and a text, in which § stands for the value and ¶ for a host. */
function wrongOf(rows, value, expected, host = "db3.kestrelworks.net") {
  return rows.flatMap(([path, template]) => {
    const text = fill(typeof template === "string" ? template : template(value))
      .replaceAll("¶", host)
      .replaceAll("§", () => value);
    const got = verdictsIn(path, `${text}\n`);
    return got === expected ? [] : `${got || "nothing"} in ${path}: ${text}`;
  });
}

const secretManifest = (field, entry) => `apiVersion: v1\n${field}:\n  username: b3JkZXJz\n  ${entry}\nkind: Secret`;

/** Places for a password that name its host. */
const WITH_HOST = [
  ["a.yml", "host: ¶\nuser: orders\npassword: §"],
  ["a.yml", "password: '§'\nhost: ¶"],
  ["a.yml", "url: jdbc:mysql://¶/a\npassword: ${DB_PW:§}"],
  ["a.yml", "DB_HOST: ¶\nDB_PASSWORD: ${DB_PASSWORD:-§}"],
  ["a.yml", "host: ¶\npassword: >-\n  §"],
  ["a.yml", "- name: DB_HOST\n  value: ¶\n- name: DB_PASSWORD\n  value: §"],
  ["a.ini", "[db]\nserver = ¶\npassword = §"],
  ["a.properties", "mail.host=¶\nmail.password=§"],
  ["a.json", '{ "host": "¶", "password": "§" }'],
  ["a.json", '"Server=¶;User Id=orders;Password=§;Encrypt=true"'],
  ["a.json", '"args": ["--host", "¶", "--password",\n  "§"]'],
  ["a.xml", "<host>¶</host>\n<password>§</password>"],
  ["a.py", 'connect(host="¶", password="§")'],
  ["a.py", 'HOST = "¶"\nPASSWORD = os.environ.get("DB_PW", "§")'],
  ["a.py", 's = smtplib.SMTP("¶")\ns.login("orders", "§")'],
  ["a.js", 'const host = "¶";\nconst password = process.env.DB ?? "§";'],
  ["a.php", "define('DB_PASSWORD', '§');\ndefine('DB_HOST', '¶');"],
  ["a.java", 'getConnection("jdbc:mysql://¶/a", "orders", "§")'],
  ["a.sh", "mysql -h ¶ -u orders -p'§' shop"],
  ["a.sh", "sshpass -p '§' ssh -l orders -o HostName=¶"],
  ["a.sh", "redis-cli -h ¶ \\\n  -a '§' ping"],
  ["a.sh", "PGPASSWORD='§' psql -h ¶"],
  ["a.sh", "tool --host=¶ --password '§'"],
  ["a.sh", "echo '§' | docker login ¶ -u orders --password-stdin"],
  ["a.py", 'run(["mysql", "-h", "¶", "-p§"])'],
  ["a.py", 'run(["curl", "-u", "orders:§", "-h", "¶"])'],
  ["a.php", 'new PDO("mysql:host=¶", "orders", "§")'],
];

const WITHOUT_HOST = [
  ["a.json", '{ "key": "api_key", "type": "secret", "value": "§" }'],
  ["a.json", '{ "value": "§", "name": "DB_PASSWORD" }'],
  ["a.json", '{"name":"Authorization","value":"Bearer §"}'],
  ["a.json", '{"ParameterKey": "DBPassword",\n "ParameterValue": "§"}'],
  ["a.json", '"db_password":{"sensitive":true,"value":"§"}'],
  ["a.json", '"Authorization": [\n  "Bearer §"\n]'],
  ["a.yml", "Authorization:\n- Bearer §"],
  ["a.yml", "args:\n  - --api-key\n  - §"],
  ["a.tf", 'variable "db_password" {\n  type = string\n  default = "§"\n}'],
  ["a.tf", 'name  = "API_TOKEN"\nvalue = "§"'],
  ["a.tf", 'name  = "/prod/db/password"\nvalue = "§"'],
  ["a.json", '{ "value": "§", "key": "apiKey", "enabled": true }'],
  ["a.yml", "- value: '§'\n  name: API_TOKEN"],
  ["a.yml", "DbPassword:\n  Type: String\n  Default: '§'"],
  ["a.yml", "password: &shared '§'"],
  ["a.yml", 'password: {{ .Values.pw | default "§" }}'],
  ["a.yml", "token: ${{ secrets.A || '§' }}"],
  ["a.xml", "<password>\n  §\n</password>"],
  ["a.js", 'secret: env.A ? env.A : "§",'],
  ["a.js", 'const secret = env.A || env.B || "§";'],
  ["a.js", 'jwt.sign(claims, "§")'],
  ["a.py", 'api_key: Optional[str] = Field(default="§")'],
  ["a.py", 'password = """§"""'],
  ["a.java", 'source.setPassword("§");'],
  ["a.cs", 'string Password { get; set; } = "§";'],
  ["a.c", 'char password[] = "§";'],
  ["a.rs", 'const API_KEY: &str = r#"§"#;'],
  ["a.rs", 'let token = String::from("§");'],
  ["a.sql", "CREATE LOGIN a WITH PASSWORD = N'§';"],
  ["Dockerfile", "RUN echo 'deploy:§' | chpasswd"],
  ["a.sh", 'start "${DB_PASSWORD-§}"'],
  ["Makefile", "API_TOKEN ?= §"],
  ["a.plist", "<key>ApiKey</key>\n<string>§</string>"],
  ["a.xml", '<string name="api_key">§</string>'],
  ["a.py", 'app.secret_key = (\n    "§"\n)'],
  ["a.py", 'key = os.getenv("API_KEY") or "§"'],
  ["a.py", 'get(url, auth=("orders", "§"))'],
  ["a.rb", 'ENV.fetch("API_TOKEN") { "§" }'],
  ["a.rs", 'env::var("JWT_SECRET").unwrap_or("§".into())'],
  ["a.go", 'var jwtSecret = []byte("§")'],
  ["a.h", '#define WIFI_PASSWORD "§"'],
  ["a.sql", "CREATE USER a IDENTIFIED BY '§';"],
  ["a.sql", "ALTER ROLE a WITH PASSWORD '§';"],
  ["a.ps1", "ConvertTo-SecureString '§' -AsPlainText -Force"],
  ["a.sh", "curl -sS -u 'orders:§' $URL"],
  ["a.sh", "docker login -u orders -p '§'"],
  ["a.sh", "API_KEY_STAGING=§"],
  ["a.sh", "export DB_PASSWORD_REPLICA=§"],
  ["Dockerfile", "ENV ADMIN_PW §"],
  ["redis.conf", "requirepass §"],
];

const SURE = [
  [".env", "DB_PASSWORD=§"],
  ["deploy/prod.env", 'export SMTP_PASS="§" # mail'],
  ["a.yaml", (value) => secretManifest("data", `password: ${base64(value)}`)],
  ["secrets/db_password.txt", "§"],
  ["a.json", (value) => JSON.stringify({ kind: "Secret", data: { password: base64(value) } })],
  ["a.yaml", secretManifest("stringData", "password: §")],
];

const LOGIN_FILES = [
  [".netrc", "machine ¶ login orders password §"],
  ["home/_netrc", "machine ¶\n  login orders\n  password §"],
  [".pgpass", "# orders\n¶:5432:*:orders:§"],
  [".pypirc", "[pypi]\nusername = orders\npassword = §"],
  [".my.cnf", "[client]\npassword=§"],
  [".git-credentials", (value) => ["https://orders", `${encodeURIComponent(value)}@¶`].join(":")],
  [".npmrc", (value) => `//¶/:_auth=${base64(`orders:${value}`)}`],
  ["ci/registry.json", (value) => `{ "auths": { "¶": { "auth": "${base64(`orders:${value}`)}" } } }`],
  ["config/master.key", "§"],
  [".bundle/config", '---\nBUNDLE_GEMS__KESTRELWORKS__NET: "orders:§"'],
  [".bundle/config", 'BUNDLE_HTTPS://GEMS__KESTRELWORKS__NET/SHOP/: "§"'],
];

const GENERATED = [
  "‹b62:24›",
  "‹hex:32›",
  "a‹b62:6›7Q",
  "‹lower:22›",
  "‹b62:6›)‹b62:5›*‹b62:6›,‹b62:4›",
  "‹b62:8›.‹b62:12›",
  "!‹b62:7›(‹b62:9›#",
  ["ohngeeV", "iequaeth", "ahph", "oosieng"].join("4"),
];
const CHOSEN = [
  ["Heron", "1987!"],
  ["Compass", "_58"],
  ["blue-heron", "-wades-slowly"],
  ["kestrel", "77"],
  ["Admin", "@2024"],
  ["Testarossa", "88"],
].map((parts) => parts.join(""));
const NOT_REAL = [
  "changeme",
  "your_password_here",
  "P@ssw0rd123",
  "postgres",
  "abc123def456",
  "qwertyuiop",
  "1qaz2wsx3edc",
  "mnbvcxz54321",
  "notsecure",
  "${DB_PW}",
  "{{db_pw}}",
  base64(`-----BEGIN CERTIFICATE-----\n${fill("‹b64:24›")}`),
  "********",
  "shop_password",
];

test("a generated value is a probable leak in every place, whatever its characters", () => {
  const places = [...WITH_HOST, ...WITHOUT_HOST, ...SURE];
  assert.deepEqual(
    GENERATED.flatMap((value) => wrongOf(places, fill(value), "probable")),
    [],
  );
});

test("a chosen password counts beside a remote host and where the file holds secrets, and nowhere else", () => {
  const wrong = CHOSEN.flatMap((value) => [
    ...wrongOf([...WITH_HOST, ...SURE], value, "probable"),
    ...wrongOf(WITH_HOST, value, "", "localhost"),
    ...wrongOf(WITH_HOST, value, "", "db.example.com"),
    ...wrongOf([...WITHOUT_HOST, [".env.example", "DB_PASSWORD=§"]], value, ""),
  ]);
  assert.deepEqual(wrong, []);
});

test("a quoted password with spaces counts in a .env file and a login file", () => {
  const env = [[".env", 'DB_PASSWORD="§"']];
  const phrase = ["blue", "heron", "wades 7"].join(" ");
  const wrong = [
    ...wrongOf(env, phrase, "probable"),
    ...wrongOf([[".my.cnf", "[client]\npassword = '§'"]], phrase, "error"),
    ...wrongOf([["a.yml", 'host: ¶\npassword: "§"']], phrase, ""),
    ...["your password here", "ask the team", "my secret password", "$(pass show db)", "<db login>"].flatMap((value) =>
      wrongOf(env, value, ""),
    ),
  ];
  assert.deepEqual(wrong, []);
});

test("a Supabase service key that names no project may have been made for the tests", () => {
  const key = (claims) =>
    [{ alg: "HS256" }, { role: "service_role", ...claims }]
      .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
      .concat(fill("‹url64:43›"))
      .join(".");
  assert.equal(verdictsIn("tests/a.sh", key({})), "warning");
  assert.equal(verdictsIn("deploy/a.sh", key({})), "error");
  assert.equal(verdictsIn("tests/a.sh", key({ ref: fill("‹lower:20›") })), "error");
});

test("AWS's key id is an error but in a link, and its secret key but in tests", () => {
  const [id, secret] = [
    `AKIA${fill("‹upper36:16›").replace(/[0189]/g, "Q")}`,
    fill("aws_secret_access_key = Q‹b62:39›"),
  ];
  assert.equal(verdictsIn("tests/a.ini", `id = ${id}\n${secret}`), "error,warning");
  assert.equal(verdictsIn("a.ini", secret), "error");
  assert.equal(verdictsIn("README.md", secret), "error");
  assert.equal(verdictsIn("a.html", `<a href="https://shop.example/dp/1?a=1&amp;SubscriptionId=${id}">`), "warning");
});

test("cosign's encrypted key is a probable leak, and any other encrypted key an error", () => {
  const key = (kind) =>
    ["BEGIN", "END"].map((edge) => `-----${edge} ${kind} PRIVATE KEY-----`).join(fill("\n‹b62:128›\n"));
  assert.equal(verdictsIn("cosign.key", key("ENCRYPTED SIGSTORE")), "probable");
  assert.equal(verdictsIn("cosign.key", key("ENCRYPTED")), "error");
});

test("a key that a man page or a rendered manual shows is a probable leak", () => {
  const key = ["BEGIN", "END"].map((edge) => `-----${edge} PRIVATE KEY-----`).join(fill("\n‹b62:128›\n"));
  const paths = ["kiln.1.ronn", "doc/kiln.html", "docs/key.asc", "web/index.html"];
  assert.deepEqual(
    paths.map((path) => verdictsIn(path, key)),
    ["probable", "probable", "error", "error"],
  );
});

test("any real value in a login file is an error", () => {
  assert.deepEqual(
    [...GENERATED, ...CHOSEN].flatMap((value) => wrongOf(LOGIN_FILES, fill(value), "error")),
    [],
  );
});

test("a sample is nothing in any place", () => {
  const places = [...WITH_HOST, ...WITHOUT_HOST, ...SURE, ...LOGIN_FILES];
  assert.deepEqual(
    NOT_REAL.flatMap((value) => wrongOf(places, value, "")),
    [],
  );
});

test("a call in a formatted string is no password", () => {
  assert.deepEqual(wrongOf([["a.py", 'f"no such file (pwd: `§`)"']], "{Path.cwd()}", ""), []);
});

test("a random value is masked in every place", () => {
  const value = fill("‹b62:24›");
  const texts = [...WITH_HOST, ...WITHOUT_HOST].map(([, template]) => template.replace("§", value));
  assert.deepEqual(
    texts.filter((text) => leftVisible(text).includes(value.slice(-8))),
    [],
  );
});

test("a name that ends in a vendor's KEY holds a secret, and one that describes a key does not", () => {
  const rows = (names) => names.split(" ").map((name) => ["a.yml", `${name}: §`]);
  const value = fill("‹hex:32›");
  assert.deepEqual(wrongOf(rows("MISTRAL_KEY openaiKey api.key.staging GH_PAT token_v2"), value, "probable"), []);
  assert.deepEqual(
    wrongOf(rows("CACHE_KEY API_KEY_ID primaryKey GPG_KEY SECRET_VERSION tokenAddress key monkey"), value, ""),
    [],
  );
});

test("a pair inside a string is no code, and neither is a line of a .env file", () => {
  const rows = [
    ["a.go", 'dsn := "host=¶ user=orders password=§ sslmode=disable"'],
    ["a.cs", 'Connect("¶:6380,password=§,ssl=True");'],
    [".env", "DB_PASSWORD=§"],
  ];
  assert.deepEqual(
    [["Mango.Tree", ".42"].join(""), fill("‹lower:22›")].flatMap((value) => wrongOf(rows, value, "probable")),
    [],
  );
});

test("code, labels and patterns are no values", () => {
  const rows = [
    ["a.py", 'connect(host="¶", password=dbPw2)'],
    ["a.py", "token=fetch_v2(xB9,q7Zk)"],
    ["a.js", 'u="¶?token="+e.Xa3k9+t.bQ7z+"&a="'],
    ["a.kt", 'val TOKEN = "([A-Za-z0-9!#%&*+.^_|~-]+)"'],
    ["hygiene.yaml", String.raw`pattern: \b(?<secret>sha256~[\w-]{43})(?:[^\w-]|$)`],
    ["hygiene.yaml", String.raw`pattern: (?:password)[\s=]{0,5}(?<secret>"[a-z0-9=_\-]{8,20}")(?:[\x60'"\s;]|$)`],
    ["locales/pl.json", '"password": "‹b62:12›"'],
    ["a.yml", "host: ¶\npassword: *sharedPassword"],
    [".env", "DB_PASSWORD=\nBUILD=‹hex:32›\nPASSWORD_FILE=/run/secrets/db"],
    ["a.sh", "docker run -u 1000:1000 a && mysql -p orders && mkdir -p ‹b62:20›"],
    ["config/revision.txt", "‹hex:32›"],
    ["a.yml", "checksum/db-secret: ‹hex:64›"],
    ["a.md", 'f(\n    api_key=os.environ["ANTHROPIC_API_KEY"]\n)'],
    ["a.hcl", 'host = "¶"\npassword = "@env:AC_PASSWORD"'],
    [".bundle/config", 'BUNDLE_GEM__CI: "circle"\nBUNDLE_MIRROR__RUBYGEMS__ORG: "¶"\nBUNDLE_PATH: "vendor/b3"'],
    ["poetry.lock", 'google-auth = ">=2.14.1,<3.0.dev0"'],
    ["a.json", '{"‹uuid›":"Gold Token","‹uuid›":"Token","‹uuid›":"a"}'],
    ["a.rs", 'let platform_key = "@kiln/linuxstatic-x64@11.0.0";'],
    ["a.yml", "password: dGVzdA=="],
    ["messages/da.json", '"smtp_password": "SMTP-‹lower:11›"'],
    ["a.go", "// the producer (identified by source) at host: ¶"],
    ["a.sh", 'grep "AUTH_TOKEN=.*[a-zA-Z0-9]" .env'],
    ["a.yml", "api_key: MyAPIkey"],
    ["a.md", "- `PYPI_API_TOKEN`: TestPyPI token"],
    [".npmrc", "engine-strict=true"],
    [".docker/config.json", '{"auths":{}}'],
    ["a.js", 'f({ token: kind, id: given || "‹b62:20›" }); getToken("‹b62:20›");'],
    ["a.sh", "gpg --recv-key ‹upper36:40›"],
    ["a.yaml", "kind: ConfigMap\ndata:\n  build: ‹hex:32›\n---\nkind: Secret\ndata:\n  client-id: ‹hex:32›"],
  ];
  assert.deepEqual(wrongOf(rows, "", ""), []);
});

test("among tests, examples and vendored code nothing but a vendor's token stops a push", () => {
  const rows = ["tests/a.py", "examples/a.py", "vendor/a.py", "test-stack/a.py", "testresources/a.py", "mocks.py"].map(
    (path) => [path, 'api_secret = "§"'],
  );
  // AWS makes no key in one case.
  rows.push(["tests/a.ini", "aws_secret_access_key = ‹lower36:40›"]);
  assert.deepEqual(wrongOf([...rows, ["fixtures/.netrc", LOGIN_FILES[0][1]]], fill("‹b62:24›"), "warning"), []);
});
