import { lazy } from "../../model/collections.js";

const PLACEHOLDERS = `
  you your yours me my mine myself self name login account person someone somebody anyone anybody nobody whoever other
  another one who whatever something usr uname current local owner author member customer client developer dev devel
  foo bar baz qux quux foobar fubar blah abc xyz asdf spam example sample demo dummy fake mock placeholder redacted anon
  anonymous unknown path dir directory folder project projects repo john jane joe doe johndoe janedoe jdoe johnd jsmith
  johnsmith janesmith smith joebloggs alice bob carol charlie eve mallory octocat monalisa mona
  ferris gopher tux penguin allusers code utilisateur usuario benutzer nom nombre hello world etc`;

const SERVICES = `
  root admin administrator guest public shared default defaultuser all runner runneradmin runner~1 admini~1 vsts
  vssadministrator containeradministrator containeruser wdagutilityaccount travis circleci distiller appveyor jenkins
  gitlab gitlab-runner github actions buildkite buildkite-agent buildbot bamboo teamcity semaphore drone agent ci build
  builder builds worker docs rtd readthedocs node nodejs deno bun python ruby java go golang rust cargo gradle maven php
  composer linuxbrew brew vscode codespace codespaces coder gitpod theia jovyan jupyter conda mambauser rstudio sagemaker
  ubuntu debian centos fedora alpine arch rocky core ec2-user azureuser opc bitnami cloudshell pi vagrant docker podman
  container nonroot non-root rootless app apps application service services server daemon deploy deployer git www
  www-data wwwroot webroot envoy web web_user nginx apache httpd ftp sftp mail postgres mysql mongodb redis oracle elasticsearch hadoop hdfs
  spark airflow kafka tomcat django rails laravel forge sail nextjs chrome chronos seluser pptruser pwuser headless
  sandbox kubernetes minikube argocd dependabot renovate frappe wine steam deck site system bot nix vcap ansible
  terraform packer snyk sonar dotnet pyodide wasm mobile
  private html mac macbook pc linux windows computer desktop laptop`;

/** Pages and source folders that are often found under `home`. */
const PAGES = `
  home index main about contact help faq dashboard settings profile overview intro introduction welcome start pricing
  features news blog posts feed search list detail details edit new create delete update view page pages tab tabs menu
  signin signup logout register auth api assets static images img css js components styles data config files file
  messages notifications inbox explore discover products orders cart reports analytics analysis monitor console
  workplace workspace work banner header footer nav content privacy terms error info tmp temp bin lib src log logs
  cache backup backups media video videos library documents desktop downloads group groups team child children
  getting-started quickstart guide recent favorites activity summary status stats lost`;

const NAMES = lazy(() => new Set(`${PLACEHOLDERS} ${SERVICES} ${PAGES}`.trim().split(/\s+/)));

const GENERIC_SHAPE = new RegExp(
  [
    /^(.)\1*$/,
    /^user|[_.-]user|^(?:app|my|your|some|the|any|other|another|new|test|dev|demo|ftp|ssh|web|db|local|current|target|remote|normal|regular|docker|admin|build|service|win|linux|mac|example|fake|dummy|sample|azure|node|nonroot|default)user/,
    /^(?:my|your|some|the|other|another|test|fake|dummy|example|sample)(?:[_.-]|name|account|login|home|app|project|dir|folder|self|one|body|er$|ing$|s?$)/,
    /usuario|utilisateur|benutzer|^[a-z]+(?:-[a-z]+){2}/,
    /(?:[_.-]|first|last|login|account|nick|full)name$/,
    /[_.-](?:service|svc|app|bot|runner|agent|server|worker|daemon|admin|ci|data|deploy|build|builder|page|list)$/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** Whether an account's name points at no person: a placeholder, a service, or the name of a page. */
export function namesNobody(account: string): boolean {
  const name = account.toLowerCase();
  const stem = name.replace(/[_-]?\d{1,3}$/, "");
  const isIdentifier = /^[A-Z\d]+_[A-Z\d_]+$|[a-z](?:Users?|Dir|Folder|Name|Page|Id)$/.test(account);
  return (
    isIdentifier ||
    [name, stem, stem.replace(/[ ._-]/g, "")].some((form) => NAMES().has(form)) ||
    GENERIC_SHAPE.test(stem)
  );
}

/** Given names and ordinary words, which a text holds for many reasons. */
const COMMON = `
  aaron adrian alexander andre andrea andreas andrew angel anton antonio april august bruce brian carlos chase chris
  christian daniel david dennis diana emily felix frank gabriel george grace grant henry hunter jacob james jason
  jordan julia julian justin kevin laura lucas lukas marco marcus maria mario martin mason matthew michael nathan oliver
  oscar pablo patrick pedro peter philip richard robert robin roger sarah scott simon stefan stephen steve steven
  summer thomas tobias victor william black brown green white silver shadow ghost master super tiger power`;
const COMMON_NAMES = lazy(() => new Set(COMMON.trim().split(/\s+/)));
const SHORTEST_DISTINCT = 5;

/** Whether the name, met outside a path, can only mean that account. */
export function isDistinctive(account: string): boolean {
  return account.length >= SHORTEST_DISTINCT && !namesNobody(account) && !COMMON_NAMES().has(account.toLowerCase());
}
