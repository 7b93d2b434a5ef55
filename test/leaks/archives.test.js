import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import { packTar } from "modern-tar";
import { unpack } from "../../lib/engine/facts/archives.ts";
import { fakeToken, randomText } from "../support/fakes.js";
import { assertProperty } from "../support/property.js";
import { assertPushed, pushedRepo } from "../support/remote.js";
import { createRepo } from "../support/sandbox.js";

const zip = (files, options) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])), options),
  );
const tar = async (name, body) => Buffer.from(await packTar([{ header: { name, size: body.length }, body }]));
const verdicts = ({ findings }) => findings.map(({ path, severity }) => `${path} ${severity}`);
const gapsOf = (repo) =>
  repo.report(["secrets", "--verbose"]).checks[0].gaps.map(({ path, reason }) => `${path}: ${reason}`);

/** Sets the flag that says so on the first entry, in both of the headers that have it. */
function encrypted(archive) {
  archive[6] |= 1;
  archive[archive.indexOf("PK\x01\x02") + 8] |= 1;
  return archive;
}

test("a token is found inside gzip, zip, tar and office files, by their content", async () => {
  const token = fakeToken();
  const files = {
    "a.docx": zip({
      "word/document.xml": `<w:p><w:t>${token.slice(0, 9)}</w:t><w:t>${token.slice(9)}</w:t></w:p><w:p>next</w:p>`,
    }),
    "a.log.gz": gzipSync(`start\n${fakeToken()}\n`),
    "a.tgz": gzipSync(await tar("app/a.txt", fakeToken())),
    "cut.gz": gzipSync(`${fakeToken()}\n${randomText(400_000)}`).subarray(0, 200_000),
    "nested.zip": zip({ "lib/a.jar": zip({ "a.properties": `\n${token}` }), "copy.txt": token }),
    "no-extension": zip({ [`${fakeToken()}.txt`]: fakeToken() }, { level: 0 }),
    "part.zip": encrypted(zip({ "locked.txt": "a", "open.txt": fakeToken() })),
  };
  const repo = createRepo({ ...files, "clean.zip": zip({ "a.txt": "nothing" }) });
  const report = repo.report(["secrets"]);
  assert.deepEqual(
    verdicts(report),
    Object.keys(files).map((name) => `${name} error`),
  );
  assert.match(report.findings[2].message, /in app\/a\.txt, line 1/);
  assert.doesNotMatch(report.output, /ghp_(?!x)\w/);
  assert.deepEqual(gapsOf(repo), ["cut.gz: it is a damaged archive", "part.zip: it is encrypted"]);
});

test("however an archive is nested or cut short, its text is read or it is said to be unread", async () => {
  const text = randomText(600);
  const packers = { gzip: gzipSync, zip: (bytes) => zip({ a: bytes }), tar: (bytes) => tar("a", bytes) };
  const layers = fc.array(fc.constantFrom(...Object.keys(packers)), { minLength: 1, maxLength: 6 });
  await assertProperty(
    fc.asyncProperty(layers, fc.constantFrom(0, 0, 1, 30, 200), async (names, cut) => {
      let bytes = Buffer.from(text);
      for (const name of names) bytes = await packers[name](bytes);
      const { parts, unread } = await unpack(bytes.subarray(0, bytes.length - cut));
      const isRead = parts.some((part) => part.text.includes(text));
      if (cut === 0) assert.deepEqual([isRead, !unread], [names.length <= 4, names.length <= 4]);
      else assert.ok(isRead || unread);
    }),
  );
});

test("a denied term is found inside an office file, and a private one is not shown", () => {
  const repo = createRepo({
    "a.docx": zip({ "word/document.xml": "<w:t>An</w:t><w:t>sel</w:t>", "Ansel.txt": "Ansel" }),
  });
  repo.write({ ".hygiene-denylist": "Ansel\n" });
  const report = repo.report(["denylist"]);
  assert.deepEqual(verdicts(report), ["a.docx error"]);
  const cache = path.join(repo.root, ".git/hygiene/cache");
  const stored = fs.readdirSync(cache).map((name) => repo.read(path.join(cache, name)));
  assert.doesNotMatch(report.output + stored.join(), /ansel/i);
});

test("an archive that is encrypted or past a limit is counted, and a warning in a push", () => {
  const zeros = Buffer.alloc(40 * 1024 * 1024);
  const lying = zip({ a: zeros });
  lying.writeUInt32LE(10, lying.indexOf("PK\x01\x02") + 24);
  const repo = pushedRepo();
  repo.commit({
    "bomb.gz": gzipSync(zeros),
    "deep.gz": [1, 2, 3, 4, 5].reduce((bytes) => gzipSync(bytes), fakeToken()),
    "locked.zip": encrypted(zip({ a: fakeToken() })),
    "lying.zip": lying,
    "other.7z": Buffer.from("377abcaf271c0004", "hex"),
  });
  assert.deepEqual(gapsOf(repo), [
    "bomb.gz: it unpacks to more than its limit of 16 MB",
    "deep.gz: it is packed more than 4 layers deep",
    "locked.zip: it is encrypted",
    "lying.zip: it is a damaged archive",
    "other.7z: it is encrypted, or packed in a format that hygiene cannot open",
  ]);
  const output = assertPushed(repo, ["origin", "main"]);
  assert.match(output, /warning[^]*locked\.zip/);
});

/** Each store as it is, and in base64 as a setting and wrapped. */
function inEveryForm(stores) {
  const forms = Object.entries(stores).flatMap(([name, bytes]) => [
    [name, bytes],
    [`${name}.b64`, bytes.toString("base64").replace(/.{76}/g, "$&\n")],
    [`${name}.json`, JSON.stringify({ store: bytes.toString("base64") }).replace(/(?<=.{60})\//g, "\\/")],
    [`${name}.yml`, `store: ${bytes.toString("base64")}\n`],
  ]);
  return Object.fromEntries(forms.sort(([a], [b]) => (a < b ? -1 : 1)));
}

function assertStores(withKeys, without) {
  const report = createRepo({ ...inEveryForm(withKeys), ...inEveryForm(without) }).report(["secrets"]);
  assert.deepEqual(
    report.findings.map(({ path, rule, severity }) => `${path} ${rule} ${severity}`),
    Object.keys(inEveryForm(withKeys)).map((name) => `${name} secrets/private-key error`),
  );
}

test("a private key in DER and a KeePass database are found, and a public key is not", () => {
  const pairs = [["rsa", { modulusLength: 2048 }], ["ec", { namedCurve: "P-521" }], ["ed25519"]].map(
    ([type, options]) => generateKeyPairSync(type, options),
  );
  const der = (index, type, more) => pairs[index].privateKey.export({ type, format: "der", ...more });
  assertStores(
    {
      ...Object.fromEntries(pairs.map((_, index) => [`${index}.der`, der(index, "pkcs8")])),
      pkcs1: der(0, "pkcs1"),
      sec1: der(1, "sec1"),
      locked: der(2, "pkcs8", { cipher: "aes-256-cbc", passphrase: "phrase" }),
      "a.kdbx": Buffer.concat([Buffer.from("03d9a29a67fb4bb500000400", "hex"), Buffer.from(randomText(300))]),
    },
    {
      spki: pairs[0].publicKey.export({ type: "spki", format: "der" }),
      public: pairs[0].publicKey.export({ type: "pkcs1", format: "der" }),
    },
  );
});

const tools = createRepo();
const skipWithout = (program) => ({
  skip: tools.run("sh", ["-c", `command -v ${program}`]).code !== 0 && `no ${program}`,
});

/** Runs the commands, and gives a function that reads the files that they wrote. */
function made(script) {
  const { code, output } = tools.run("sh", ["-ec", script]);
  assert.equal(code, 0, output);
  return (...names) => Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(tools.root, name))]));
}

test("an exported OpenPGP key is found, and its public half is not", skipWithout("gpg"), () => {
  const files = made(`
    export GNUPGHOME=$(mktemp -d /tmp/gpg-XXXXXX)
    trap 'gpgconf --kill gpg-agent; rm -rf "$GNUPGHOME"' EXIT
    gpg --batch --passphrase "" --quick-generate-key a@example.invalid ed25519
    gpg --export-secret-keys >secret.gpg
    gpg --export >public.gpg`);
  assertStores(files("secret.gpg"), files("public.gpg"));
});

test("a zip behind a script is read, and so is the script", skipWithout("zip"), () => {
  const files = made(`
    { seq 500; echo ${fakeToken()}; } >a.txt && zip -q a.zip a.txt
    { echo "TOKEN=${fakeToken()}"; cat a.zip; } >tool.run && zip -qA tool.run`);
  assert.deepEqual(verdicts(createRepo(files("tool.run")).report(["secrets"])), ["tool.run error", "tool.run error"]);
});

test("a PKCS #12 store is found where it holds a key", skipWithout("openssl"), () => {
  const files = made(`
    openssl req -x509 -newkey rsa:2048 -nodes -keyout k.pem -out c.pem -subj /CN=a.invalid -days 1
    openssl x509 -in c.pem -outform DER -out c.der
    openssl pkcs12 -export -inkey k.pem -in c.pem -passout pass:phrase -out a.p12
    openssl pkcs12 -export -inkey k.pem -in c.pem -passout pass: -keypbe NONE -certpbe NONE -out plain.pfx
    openssl pkcs12 -export -nokeys -in c.pem -passout pass:phrase -out trust.p12`);
  assertStores(files("a.p12", "plain.pfx"), files("trust.p12", "c.der"));
});

test(
  "a Java key store is found where it holds a key other than Android's for debugging",
  skipWithout("keytool"),
  () => {
    const files = made(`
    k() { keytool -noprompt -storepass phrase -keypass phrase "$@"; }
    new() { k -genkeypair -keyalg EC -dname CN=a -storetype "$1" -keystore "$2" -alias "$3"; }
    new JKS a.jks a; new JCEKS a.jceks a; new PKCS12 debug.keystore androiddebugkey
    keytool -storepass phrase -exportcert -keystore a.jks -alias a -file a.cer
    k -importcert -storetype JKS -keystore trust.jks -alias a -file a.cer`);
    assertStores(files("a.jks", "a.jceks"), files("trust.jks", "debug.keystore"));
  },
);

test("a key in a class of a versioned jar came with a library, and one beside the classes did not", () => {
  const key = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
  const { findings } = createRepo({
    "a-1.2.jar": zip({ "mill/Probe.class": key }),
    "b-1.2.jar": zip({ "server.key": key }),
    "c.jar": zip({ "mill/Probe.class": key }),
  }).report(["secrets"]);
  assert.deepEqual(findings.map(({ path, severity }) => `${path} ${severity}`).sort(), [
    "a-1.2.jar warning",
    "b-1.2.jar error",
    "c.jar error",
  ]);
});
