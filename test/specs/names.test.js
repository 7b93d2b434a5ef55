import assert from "node:assert/strict";
import test from "node:test";
import fc from "fast-check";
import { fitsParts } from "../../checks/specs/names.ts";
import { expectFindings } from "../support/expect.js";
import { assertProperty } from "../support/property.js";

/** A spec with one marker for each citation, which may end with the finding that it expects. */
const spec = (file, citations) =>
  citations.map((citation) => `- _(tested: ${file}${citation.replace(/( «.*)?$/, ")_$1")}`).join("\n");

test("a name is a test or suite of node:test, Vitest or Jest", () => {
  const { report } = expectFindings("specs", {
    "a.test.ts": `
      import { describe, it, test as check } from "vitest";
      describe("sync", () => {
        it("pulls, then pushes", () => {});
        it.concurrent('says "no"', async () => {});
        it.each([1, 2])("retries %i times", () => {});
        it.skip("sleeps", () => {});
        // it("was removed", () => {});
      });
      check("parent", async (t) => { await t.test("child", () => {}); });
      for (const kind of kinds) it(\`reads \${kind} files\`, () => {});
      it("keeps __proto__ and *.md", () => expect(log).toBe("only a string"));`,
    "SPEC.md": spec("a.test.ts::", [
      ...["sync", "pulls, then pushes", "sync > pulls, then pushes", "sync::pulls, then pushes", 'says "no"'],
      ...["retries 2 times", "retries %i times", "child", "parent > child", "reads YAML files", '"parent"'],
      ...["keeps \\_\\_proto\\_\\_ and \\*.md", "parent, through a mock", "sleeps"],
      "pulls «error missing-test»",
      "chilld «error did you mean `child`»",
      "sync > child «error»",
      "was removed «error»",
      "only a string «error»",
    ]),
  });
  assert.equal(report.checks[0].notChecked, 1, "the skipped test");
});

test("a name is a function, class or method of pytest", () => {
  const { report } = expectFindings("specs", {
    "tests/test_lock.py": `
      import pytest
      @pytest.mark.parametrize("n", [1])
      async def test_held(n): "def test_quoted(): pass"
      # def test_old(): pass
      def helper(): pass
      class TestLock:
          def test_free(self): pass
      class TestShared(Base): pass`,
    "SPEC.md": spec("", [
      ...["::test_held", "::test_held[1]", "::TestLock", "::TestLock::test_free", "::test_free", ".test_held"]
        .concat("::TestShared::test_inherited", "::test_held, test_free")
        .concat(
          ["::test_old", "::test_quoted", "::helper", "::TestLock::test_held", "::test_hel"].map(
            (name) => `${name} «error»`,
          ),
        )
        .map((name) => `tests/test_lock.py${name}`),
      ...["tests/test_lock.test_held", "test_lock.test_held", "tests.test_lock.TestLock.test_free", "test_held"],
      "tests/test_lock.test_gone «error test_gone»",
      "test_lock.test_gone «error test_gone»",
      "tests/test_gone.test_held «error missing-file»",
      "test_gone «warning test_gone»",
    ]),
  });
  assert.equal(report.checks[0].notChecked, 1, "the inherited test");
});

test("a name is a test, subtest or suite method of Go", () => {
  const { report } = expectFindings("specs", {
    "lock/lock_test.go": `
      package lock
      func TestHeld(t *testing.T) { t.Run("by two", func(t *testing.T) {}) }
      func TestTable(t *testing.T) { for _, c := range []row{{name: "empty"}} { t.Run(c.name, c.run) } }
      func (s *Suite) TestFree() {}
      // func TestOld(t *testing.T) {}
      func helper() {}`,
    "SPEC.md": spec("lock/lock_test", [
      ...[
        ".go::TestHeld",
        ".go::TestHeld/by_two",
        ".go::TestHeld/by two",
        ".go::TestFree",
        ".TestHeld",
        ".go.TestHeld",
      ],
      ".go::TestTable/empty",
      ".go::TestTable/full «warning computed»",
      ...[".go::TestOld", ".go::helper", ".go::TestHeld/by_three", ".TestGone"].map((name) => `${name} «error»`),
    ]),
  });
  assert.equal(report.checks[0].notChecked, 1, "the row of a table");
});

test("in another language, a name must at least be written in the file", () => {
  const { report } = expectFindings("specs", {
    "tests/lock.rs": "#[test]\nfn is_held() {}\n",
    "SPEC.md": spec("tests/lock.rs", ["", "::is_held", "::is_free «error is_free»"]),
  });
  assert.equal(report.checks[0].notChecked, 1);
});

test("a computed name fits what a regular expression of its parts matches", () => {
  const text = fc.stringMatching(/^[ab]{0,3}$/);
  assertProperty(
    fc.property(fc.stringMatching(/^[ab]{0,7}$/), fc.array(text, { minLength: 1, maxLength: 4 }), (name, parts) => {
      assert.equal(fitsParts(name, parts), new RegExp(`^${parts.join(".*")}$`).test(name));
    }),
    1000,
  );
});
