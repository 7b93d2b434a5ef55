import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { expectFindings } from "../support/expect.js";
import { fakeHome, fakeToken, randomText } from "../support/fakes.js";
import { createRepo } from "../support/sandbox.js";
import { base64, fill } from "./examples.js";

const KEY = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
const markedKey = (mark) => KEY.replace("\n", ` ${mark}\n`);
const url = () => `postgres://app:${randomText(20)}@db.corp.net/app`;

test("each class of credential has its rule and severity", () => {
  expectFindings("secrets", {
    "settings.py": `
      TOKEN = "${fakeToken()}" «error secrets/token GitHub token (ghp_…)»
      DATABASE = "${url()}" «error secrets/url-password»
      client_secret = "${randomText(32)}" «warning secrets/assignment»
      MAPS = "AIza${randomText(35)}" «warning meant to be public»
      WRAPPED = "${base64(fakeToken())}" «error encoded in base64»
    `,
    "deploy/key.pem": markedKey("«error secrets/private-key»"),
  });
});

test("among tests a key or a password is a warning, and a vendor's token is an error", () => {
  expectFindings("secrets", {
    "test/key.pem": markedKey("«warning made for the tests»"),
    "http/testkey.pem": markedKey("«warning made for the tests»"),
    "demo-setups/key.pem": markedKey("«warning made for the examples»"),
    "keys_test.go": fill("AGE-SECRET-KEY-1‹bech32:58› «warning made for the tests»"),
    "http/latestkey.pem": markedKey("«error»"),
    "pkg/testdata/db.txt": `${url()} «warning»\n${fakeToken()} «error»`,
    "vendor/lib/key.pem": markedKey("«warning another project»"),
    "src/lib.rs": `const A: &str = "${url()}"; «error»\n#[cfg(test)]\nmod tests {\n  const B: &str = "${url()}"; «warning»\n}`,
  });
});

test("a token in code that finds, hides or compares tokens is a warning that still stops a change", () => {
  const [twice, sample] = [fakeToken(), "«warning may be a sample»"];
  const { repo } = expectFindings("secrets", {
    "src/scan.rs": `let rule = r"ghp_[0-9A-Za-z]{36}";\nlet hit = "${fakeToken()}"; ${sample}`,
    "src/other.rs": `let rule = r"id_[0-9]{4}";\nlet key = "${fakeToken()}"; «error»`,
    "test/log.test.js": `test("redacts", () => log("${fakeToken()}")); ${sample}`,
    "test/echo.test.js": `send("${twice}"); ${sample}\nexpect("${twice}"); ${sample}`,
    "test/table_test.go": [0, 1, 2].map(() => `{"${fakeToken()}"}, ${sample}`).join("\n"),
    "builtins/gitleaks.pkl": `checkFail("${fakeToken()}") ${sample}`,
    "leak.txt": `${fakeToken()} «error»`,
    "test/live.test.js": `test("logs in", () => login("${fakeToken()}")); «error»`,
    "test/cassette.yml": `note: redacted\ntoken: ${fakeToken()} «error»`,
    "src/log.js": `redact(login("${fakeToken()}")); «error»`,
  });
  repo.write({ "test/new.test.js": `test("redacts", () => log("${fakeToken()}"));` });
  repo.git("add", "-A");
  const staged = repo.report(["secrets", "--staged"]).findings.find(({ path }) => path === "test/new.test.js");
  assert.equal(staged.severity, "error");
});

test("a word in a token, an ellipsis after it, or a word in a key's path makes a warning", () => {
  const short = `${randomText(4, "BCDFGHJK")}^${randomText(3, "2468")}${randomText(4, "qwxzv")}`;
  expectFindings("secrets", {
    "a.md": `ghp_${randomText(31)}Token «warning made-up»\n${fakeToken()}... «warning only the start»`,
    "b.sh": `ghp_${[...randomText(18)].map((character) => `${character}q`).join("")} «warning made-up»`,
    "apitest/key.pem": markedKey("«warning thrown away»"),
    "certs/localhost.key": markedKey("«warning thrown away»"),
    "devices/locale.key": markedKey("«error»"),
    "setup.cfg": `
      a = mssql://app:${short}@sql2022/app «warning local or made up»
      b = mssql://app:${short}@db.corp.net/app «error»
      c = mssql://app:${randomText(20)}@sql2022/app «error»
      d = mssql://app:${randomText(20)}@your-server.com/app «warning local or made up»`,
  });
});

test("many made-up credentials in the tests are one warning, which --verbose opens", () => {
  const files = (count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, n) => [`test/${n}.json`, `{ "secret": "${randomText(32)}" }`]),
    );
  assert.equal(createRepo(files(24)).report(["secrets"]).findings.length, 24);
  const repo = createRepo({ ...files(25), "test/live.json": fakeToken() });
  assert.deepEqual(
    repo.report(["secrets"]).findings.map(({ severity, message }) => `${severity} ${/\d+ findings/.exec(message)}`),
    ["warning 25 findings", "error null"],
  );
  assert.equal(repo.report(["secrets", "--verbose"]).findings.length, 26);
});

test("no file is skipped for its name, its encoding, a NUL byte or a long line", () => {
  const line = () => `größe=1\r\ntoken=${fakeToken()}\r\n`;
  const files = {
    "package-lock.json": line(),
    "not-an-image.png": line(),
    "latin1.txt": Buffer.from(line(), "latin1"),
    "utf16.txt": Buffer.from(`\ufeff${line()}`, "utf16le"),
    "appended.txt": Buffer.concat([Buffer.from("a=1\n"), Buffer.from(`${fakeToken()}\r\n`, "utf16le")]),
    "nul.bin": `\0\0${line()}`,
    "bundle.min.js": `\n${"a=1;".repeat(500_000)}"${fakeToken()}"`,
  };
  const { findings } = createRepo(files).report(["secrets"]);
  assert.deepEqual(
    findings.map(({ path, line }) => `${path}:${line}`),
    Object.keys(files)
      .sort()
      .map((name) => `${name}:2`),
  );
});

test("no credential reaches a report, the cache or the baseline", () => {
  const [token, password, value] = [fakeToken(), randomText(20), randomText(32)];
  const repo = createRepo({
    "a.env": `A=${token} B=https://app:${password}@corp.net API_KEY=${value} C=${fakeHome()}/${token}\n`,
    "README.md": `[a](gone.md?api_key=${value}) [b](${token}.md)\n`,
    "key.pem": KEY,
  });
  const reports = ["text", "json", "sarif", "github"].map((format) => repo.hygiene(["--format", format]));
  assert.deepEqual(
    reports.map(({ code }) => code),
    [1, 1, 1, 1],
  );
  repo.hygiene(["baseline"]);
  const cache = path.join(repo.root, ".git/hygiene/cache");
  const stored = fs.readdirSync(cache).map((name) => repo.read(path.join(cache, name)));
  const all = [...reports.map(({ output }) => output), ...stored, repo.read("hygiene-baseline.txt")].join("\n");
  for (const secret of [token, password, value, KEY.split("\n")[1]]) assert.ok(!all.includes(secret.slice(-12)));
});

test("a fingerprint follows the value, not the line", () => {
  const token = fakeToken();
  const repo = createRepo({ "a.txt": token });
  const fingerprintOf = (text) => {
    repo.write({ "a.txt": text });
    return repo.report(["secrets"]).findings[0].fingerprint;
  };
  assert.equal(fingerprintOf(token), fingerprintOf(`\n\nkey = "${token}"`));
  assert.notEqual(fingerprintOf(token), fingerprintOf(fakeToken()));
});

test("a key is a warning where every certificate beside it bears a made-up name", () => {
  const certificate = (name) =>
    `-----BEGIN CERTIFICATE-----\n${base64(`0\x02\x0c\x09${name}\x01`)}\n-----END CERTIFICATE-----\n`;
  expectFindings("secrets", {
    "db/tls/server.key": markedKey("«warning the certificates beside it»"),
    "db/tls/server.crt": certificate("Mill Test"),
    "db/tls/id_ed25519": markedKey("«error»"),
    "web/tls/server.key": markedKey("«error»"),
    "web/tls/server.crt": certificate("latest.mill.net"),
    "web/tls/old.crt": certificate("localhost"),
  });
});

test("a token that repeats a piece, or a password on a scanner's page, is a warning", () => {
  expectFindings("secrets", {
    "a.md": `ghp_${randomText(18)}${randomText(9).repeat(2)} «warning made-up»`,
    "secretlint-rules/README.md": `${url()} «warning may be a sample»`,
    "README.md": `${url()} «error»`,
  });
});

test("a counted id, a run on the keyboard and a formula are made up", () => {
  const bot = (id) => `${id}:AA${randomText(33)}`;
  expectFindings("secrets", {
    "a.md": `${bot("0123456789")}\n${bot("7305918264")} «error»\nghp_${randomText(31)}asdsf «warning made-up»`,
    "config.json": `{ "auths": { "a.net": { "auth": "base64(name:word)" } } }`,
  });
});

test("a short prefix comes about by chance in a font's name and in wrapped base64", () => {
  const [name, key] = [() => `tss_${randomText(60)}`, () => `EXO${randomText(24, "0123456789abcdef")}`];
  expectFindings("secrets", {
    "fonts.json": `"/s/${name()}.ttf",\n"${name()}" «error»`,
    "a.crt": `${randomText(64)}\n${randomText(20)}/${key()}+${randomText(15)}\n\nkey = ${key()} «error»`,
  });
});

test("an OAuth secret that a comment calls public, and a key in a cram test, are warnings", () => {
  const secret = () => `GOCSPX-${randomText(28)}`;
  expectFindings("secrets", {
    "a.go": `// An installed program must ship this; it is not a secret.\nid := "${secret()}" «warning a comment beside it»`,
    "b.go": `id := "${secret()}" «error»`,
    "c.go": `// This is not a secret.\nid := "${fakeToken()}" «error»`,
    "tool/cli.t": markedKey("«warning for the tests»"),
  });
});

test("a token on the manual's page about its service is a warning", () => {
  expectFindings("secrets", {
    "docs/forges/github/index.md": `${fakeToken()} «warning about that service»`,
    "docs/deploy.md": `${fakeToken()} «error»`,
    "vendor/lib/ci.yml": `${fakeToken()} «warning another project»`,
    "docs/github.sh": `${fakeToken()} «error»`,
    ".github/docs/notes.md": `${fakeToken()} «error»`,
  });
});

test("a meeting's link is a warning, and the first line of an OpenPGP key gives nothing away", () => {
  const packet = (length) =>
    Buffer.concat([Buffer.from("9503ac04622a644101", "hex"), Buffer.from(randomText(length))]).toString("base64");
  expectFindings("secrets", {
    "a.md": `https://zoom.corp.net/j/1?password=${randomText(24)} «warning»\nhttps://db.corp.net/?password=${randomText(24)} «error»`,
    "b.toml": `a = "${packet(39)}"\nb = "${packet(934)}" «error private key»`,
  });
});
