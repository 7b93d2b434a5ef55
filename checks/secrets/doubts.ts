import { spareCause, type CommonCause } from "../../lib/model/common-cause.js";
import { isDocument, isSampleCode, isSourceCode, isTestSide, isVendored } from "../../lib/model/file-kinds.js";
import { folderOf } from "../../lib/model/paths.js";
import { docsFolderOf } from "../../lib/readers/docs/samples.js";
import { DOUBTS } from "../../lib/readers/leaks/secrets/detector.js";
import type { SecretFact } from "../../lib/readers/leaks/secrets/reader.js";

/** Why a credential may guard nothing. One that is still probably a leak stops a push. */
interface Doubt {
  reason: string;
  isProbable: boolean;
  cause?: CommonCause;
}

/** As in `test-environments/`, `e2etest_service.go`, `mocks.ts` or `testkey.pem`. */
const NAMED_FOR_TESTS = /(?:^|[/_-])(?:(?:e2e)?test(?:s|er)?|mocks?)(?:[/._-]|key|cert|rsa|priv)/i;
/** As in `testresources/` or `testserver/`. */
const FOLDER_FOR_TESTS = /(?:^|\/)test(?!imon|net|flight)[a-z]+\//i;
/** Weaker signs, as in `apitest/`, `dummyserver/`, `.examples/` or `localhost.key`. */
const HINTS_AT_THROWAWAY =
  /(?<!la|at|con|pro|grea|fas)test|dummy|fake|mock|example|sample|fixture|snakeoil|self-?signed|insecure|e2e|interop|compliance|conformance|fuzz|playground|bench|(?<![a-z])(?:demo|local(?:host)?|dev(?:elopment)?)(?![a-z])/i;
const NAMED_FOR_SCANNING = /[a-z]leaks|secretlint|trufflehog|detect.?secrets|secrets?.?(?:scan|detect)|redact|scrub/i;
/** Pages in the markups of man pages, and rendered ones. */
const MANUAL_PAGE = /\.(?:ronn|scd|pod|texi|rdoc)$|(?:^|\/)(?:docs?|man)\/.+\.(?:html?|txt|[1-9])$/i;
/** Anybody can make one, like a private key. An AWS secret key is any 40 characters; its id tells a real one. */
const HOMEMADE_TOKEN = /^(?:age |self-hosted |AWS secret key)/;

/** A class in a jar that has a version in its name. */
const IN_JAVA_LIBRARY = /-\d+\.\d+[^/]*\.jar\/.+\.class$/;

const isForTests = (path: string, { isInTest }: SecretFact) =>
  isInTest || isTestSide(path) || NAMED_FOR_TESTS.test(path) || FOLDER_FOR_TESTS.test(path);

/** Tests, examples and other projects make keys and passwords of their own. */
function ofThrowawayFile(path: string, fact: SecretFact): Doubt | undefined {
  const place = isForTests(path, fact)
    ? "tests"
    : isSampleCode(path)
      ? "examples"
      : (isVendored(path) || IN_JAVA_LIBRARY.test(path)) && "vendored code";
  if (!place) return undefined;
  const reason =
    place === "vendored code" ? "it came with another project's files" : `it may have been made for the ${place}`;
  return { reason, isProbable: false, cause: spareCause("credentials", place) };
}

const SCANNERS_SAMPLE: Doubt = {
  reason: "this file finds, hides or compares credentials, so it may be a sample",
  isProbable: true,
};

/** Only a vendor can make a vendor's token, so whatever the doubt, it still stops a push. */
function ofVendorsToken(path: string, fact: SecretFact): Doubt | undefined {
  const [vendor = ""] = fact.name.toLowerCase().split(/\W/);
  const manual = isDocument(path) ? docsFolderOf(path) : undefined;
  if (manual !== undefined && path.slice(manual.length).toLowerCase().split(/[\W_]/).includes(vendor))
    return { reason: "this page of the manual is about that service, so it may be a sample", isProbable: true };
  if (isVendored(path)) return { reason: "it came with another project's files", isProbable: true };
  const isSample = fact.exhibit === "pattern" || (fact.exhibit === "test" && isForTests(path, fact));
  return isSample && isSourceCode(path) ? SCANNERS_SAMPLE : undefined;
}

function ofPlace(path: string, { class: kind, name }: SecretFact, testKeys: ReadonlySet<string>): Doubt | undefined {
  if (kind === "private-key" && testKeys.has(folderOf(path)) && /\.(?:key|pem)$/i.test(path))
    return { reason: "the certificates beside it are for tests or localhost", isProbable: true };
  if (kind === "private-key" && HINTS_AT_THROWAWAY.test(path))
    return { reason: "its path suggests that it was made to be thrown away", isProbable: true };
  const mayBeShown = kind !== "url-password" && kind !== "assignment" && name !== "AWS secret key";
  return mayBeShown && (isDocument(path) || MANUAL_PAGE.test(path))
    ? { reason: "it may have been made for the manual", isProbable: true }
    : undefined;
}

export function doubtAbout(path: string, fact: SecretFact, testKeys: ReadonlySet<string>): Doubt | undefined {
  const ofFile = ofThrowawayFile(path, fact);
  if (fact.doubt) return { ...DOUBTS[fact.doubt], ...ofFile, reason: DOUBTS[fact.doubt].reason };
  const isVendors = fact.class === "token" && !HOMEMADE_TOKEN.test(fact.name);
  const doubt = isVendors ? ofVendorsToken(path, fact) : (ofFile ?? ofPlace(path, fact, testKeys));
  return doubt ?? (NAMED_FOR_SCANNING.test(path) ? SCANNERS_SAMPLE : undefined);
}
