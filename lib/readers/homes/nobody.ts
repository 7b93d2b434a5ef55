import { lazy } from "../../model/collections.js";

const PLACEHOLDERS = `
  you your yours me my mine myself self name login account person someone somebody anyone anybody nobody whoever other
  another one who whatever something usr uname current local owner author member customer client developer dev devel
  foo bar baz qux quux foobar fubar blah abc xyz asdf spam example sample demo dummy fake mock placeholder redacted anon
  anonymous unknown path dir directory folder project projects repo john jane joe doe johndoe janedoe jdoe johnd jsmith
  johnsmith janesmith smith joebloggs alice bob carol charlie dave eve mallory fred wilma barney octocat monalisa mona
  ferris gopher tux alex sam max utilisateur usuario benutzer nom nombre hello world etc`;

const SERVICES = `
  root admin administrator guest public shared default defaultuser all runner runneradmin runner~1 admini~1 vsts
  vssadministrator containeradministrator containeruser wdagutilityaccount travis circleci distiller appveyor jenkins
  gitlab gitlab-runner github actions buildkite buildkite-agent buildbot bamboo teamcity semaphore drone agent ci build
  builder builds worker docs rtd readthedocs node nodejs deno bun python ruby java go golang rust cargo gradle maven php
  composer linuxbrew brew vscode codespace codespaces coder gitpod theia jovyan jupyter conda mambauser rstudio sagemaker
  ubuntu debian centos fedora alpine arch rocky core ec2-user azureuser opc bitnami cloudshell pi vagrant docker podman
  container nonroot non-root rootless app apps application service services server daemon deploy deployer git www
  www-data web web_user nginx apache httpd ftp sftp mail postgres mysql mongodb redis oracle elasticsearch hadoop hdfs
  spark airflow kafka tomcat django rails laravel forge sail nextjs chrome chronos seluser pptruser pwuser headless
  sandbox kubernetes minikube argocd dependabot renovate frappe wine steam deck site system bot nix vcap ansible
  terraform packer snyk sonar dotnet pyodide wasm mobile`;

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

const GENERIC_SHAPE =
  /^.$|^(.)\1+$|user|^(?:my|your|some|the|other|another|new|old|test|fake|dummy|example|sample)(?:[_.-]|name|account|login|home|app|project|dir|folder|self|one|body|er$|ing$|s?$)|name$/;

/** Whether an account's name points at no person: a placeholder, a service, or the name of a page. */
export function namesNobody(account: string): boolean {
  const name = account.toLowerCase();
  const stem = name.replace(/[_-]?\d{1,3}$/, "");
  const isShouted = account.includes("_") && account === account.toUpperCase();
  return (
    isShouted || GENERIC_SHAPE.test(stem) || [name, stem, stem.replace(/[ ._-]/g, "")].some((form) => NAMES().has(form))
  );
}
