import assert from "node:assert/strict";
import test from "node:test";
import { IGNORE } from "../support/excuse.js";
import { expectFindings } from "../support/expect.js";
import { fakeHome, fakeToken } from "../support/fakes.js";
import { places } from "../support/places.js";
import { createRepo } from "../support/sandbox.js";

test("a comment after code covers its line, and one alone covers the next", () => {
  expectFindings("secrets home-paths links", {
    "a.sh": `
      A=${fakeToken()} # ${IGNORE} secrets: revoked
      B=${fakeToken()} «error»
      # ${IGNORE} secrets: revoked
      # ${IGNORE} home-paths: the vendor's path
      C="${fakeToken()} ${fakeHome()}/x"
      D=${fakeToken()} «error»
      E="${fakeToken()} ${fakeHome()}/x" # ${IGNORE} secrets, home-paths: a sample
      F="${fakeToken()} ${fakeHome()}/x" # ${IGNORE} home-paths: a sample «error secrets»
    `,
    "b.c": `/* ${IGNORE} secrets: revoked */ f("${fakeToken()}");\n/* ${IGNORE} secrets: revoked */\nf("${fakeToken()}");`,
    "c.sql": `-- ${IGNORE} secrets: revoked\nselect '${fakeToken()}';`,
    "d.bat": `REM ${IGNORE} secrets: revoked\r\nset A=${fakeToken()}\r\n`,
    "e.md": `<!-- ${IGNORE} links: built later -->\n\n[a](built.md)\n`,
  });
});

test("an excuse with no reason, or that excuses nothing, is a warning", () => {
  expectFindings("secrets", {
    "a.sh": `
      A=${fakeToken()} # ${IGNORE} secrets «error» «warning no reason»
      B=1 # ${IGNORE} secrets: long gone «warning unused-excuse»
      C=1 # ${IGNORE} links: not judged, as that check did not run
      D="# ${IGNORE} secrets: a sample in a string"
    `,
    "b.html": `${fakeToken()} <!-- ${IGNORE} secrets: --> «error» «warning no reason»`,
    "c.md": `Write \`# ${IGNORE} secrets: why\`.\n\n~~~sh\nA=1 # ${IGNORE} secrets: a sample\n~~~\n`,
  });
  const { findings } = createRepo({
    "a.sh": `# ${IGNORE} secerts: typo\n# ${IGNORE} local-todo: a team's own\n`,
  }).report();
  assert.deepEqual(
    findings.map(({ help }) => help),
    ["did you mean secrets?"],
  );
});

test("the markers of gitleaks and detect-secrets excuse a credential and nothing else", () => {
  expectFindings("secrets home-paths", {
    "a.py": `
      a = "${fakeToken()}"  # gitleaks:allow
      b = "${fakeToken()}"  # pragma: allowlist secret
      # pragma: allowlist nextline secret
      c = "${fakeToken()}"
      d = "${fakeHome()}/x"  # gitleaks:allow «error»
    `,
  });
});

test("the config excuses a check or a rule in some paths", () => {
  expectFindings("secrets home-paths", {
    "hygiene.yaml": `
      ignore:
        - { check: home-paths, paths: [traces/**, "!traces/new.txt"], why: pasted stack traces }
        - { check: home-paths, paths: [old/**], why: long gone } «warning unused-excuse»
        - { check: links, paths: [old/**], why: not judged here }
    `,
    "traces/a.txt": `${fakeHome()}/x\n${fakeToken()} «error secrets»`,
    "traces/new.txt": `${fakeHome()}/x «error»`,
  });
});

test("the baseline is sorted, holds no secret and survives moved lines", () => {
  const token = fakeToken();
  const repo = createRepo({ "z b.env": `A=${token}\n`, "a.md": "[gone](gone.md)\n" });
  assert.equal(repo.hygiene(["baseline"]).code, 0);
  const written = repo.read("hygiene-baseline.txt");
  assert.match(written, /^format 1\n"z b.env" secrets\/\S+ \w{20}\na.md links\/\S+ \w{20}\n$/m);
  assert.ok(!written.includes(token.slice(4)));
  repo.commit({ "z b.env": `# moved\nA=${token}\n` });
  assert.deepEqual(places(repo.report(["--strict"])), []);
  repo.hygiene(["baseline"]);
  assert.equal(repo.read("hygiene-baseline.txt"), written);

  repo.write({ "z b.env": `A=${token}\nB=${token}\n`, "a.md": "mended\n" });
  assert.deepEqual(
    repo.report().findings.map(({ path, line, severity }) => [path, line, severity]),
    [
      ["hygiene-baseline.txt", 5, "warning"],
      ["z b.env", 2, "error"],
    ],
  );
  repo.write({ "z b.env": `A=${fakeToken()}\n` });
  assert.equal(repo.hygiene().code, 1);
});

test("the baseline reads the same however it was saved, and keeps people's remarks", () => {
  const repo = createRepo({ "a.env": fakeToken() });
  repo.hygiene(["baseline"]);
  const edited = `# ask the release team\n${repo.read("hygiene-baseline.txt").trimEnd()} # revoked\n`;
  const loose = edited.replaceAll("\n", "  \r\n\r\n").replace(" secrets/", "\tsecrets/");
  for (const saved of [`\ufeff${loose}`, Buffer.from(`\ufeff${edited}`, "utf16le")]) {
    repo.write({ "hygiene-baseline.txt": saved });
    assert.equal(repo.hygiene(["--strict"]).code, 0);
  }
  repo.hygiene(["baseline"]);
  assert.match(repo.read("hygiene-baseline.txt"), /# ask the release team\n[^]* # revoked\n$/);
});

test("a damaged baseline is exit 2 until it is written again; a newer one is never overwritten", () => {
  const repo = createRepo({ "a.env": fakeToken(), "hygiene-baseline.txt": "format 1\n<<<<<<< HEAD\n" });
  assert.match(repo.hygiene().stderr, /hygiene-baseline\.txt:2: this is a merge conflict/);
  assert.deepEqual([repo.hygiene(["baseline"]).code, repo.hygiene().code], [0, 0]);
  repo.write({ "hygiene-baseline.txt": "format 2\n" });
  assert.deepEqual([repo.hygiene().code, repo.hygiene(["baseline"]).code], [2, 2]);
  assert.equal(repo.read("hygiene-baseline.txt"), "format 2\n");
});

test("a baseline of history covers old commits and is not unused in the tree", () => {
  const repo = createRepo({ "a.env": fakeToken() });
  repo.commit({ "a.env": null });
  assert.equal(repo.hygiene(["--history"]).code, 1);
  repo.hygiene(["baseline", "--history"]);
  repo.hygiene(["baseline"]);
  assert.deepEqual([repo.hygiene(["--history", "--strict"]).code, repo.hygiene(["--strict"]).code], [0, 0]);
});
