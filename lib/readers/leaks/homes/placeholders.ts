import { lazy } from "../../../model/collections.js";
import { namesPage } from "./routes.js";

const PLACEHOLDERS = `
  you your yours me my mine myself self name login account person someone somebody anyone anybody nobody whoever other
  another one who whatever something usr uname current local owner author member customer client developer dev devel
  foo bar baz qux quux foobar fubar blah abc xyz asdf spam example sample demo dummy fake mock placeholder redacted anon
  anonymous unknown path dir directory folder project projects repo john jane joe doe johndoe janedoe jdoe johnd jsmith
  johnsmith janesmith smith joebloggs alice bob carol charlie eve mallory octocat monalisa mona
  ferris gopher tux penguin allusers code utilisateur usuario benutzer nom nombre nome naam utente gebruiker hello world etc
  moby sweet proj firstlast student teacher learner trainee 用户 用户名 你的用户名 ユーザー ユーザー名 사용자 사용자명 пользователь`;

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
  terraform packer snyk sonar dotnet pyodide wasm cnb opam argo mongod odoo homeassistant logfiles grafana prometheus
  nexus jboss wildfly keycloak solr rabbitmq zookeeper flink hive trino splunk zabbix nagios gitea discourse mastodon
  qemu libvirt sshd syslog nvidia postfix squid haproxy caddy traefik influxdb clickhouse cassandra etcd consul vault minio
  cloudsdk weblogic mssql nifi cdsw daytona phablet orangepi jetson robot aistudio onyxia xilinx webapp dokku ploi
  stack zuul prow wsl ctf volumio octoprint osmc dietpi umbrel
  private html mac macbook pc linux windows computer desktop laptop`;

const NAMES = lazy(() => new Set(`${PLACEHOLDERS} ${SERVICES}`.trim().split(/\s+/)));

const GENERIC_SHAPE = new RegExp(
  [
    /^(.)\1*$/,
    /^user|[_.-]user|^(?:app|my|your|some|the|any|other|another|new|test|dev|demo|ftp|ssh|web|db|local|current|target|remote|normal|regular|docker|admin|build|service|win|linux|mac|example|fake|dummy|sample|azure|node|nonroot|default)user/,
    /^(?:my|your|some|the|other|another|test|fake|dummy|example|sample)(?:[_.-]|name|account|login|home|app|project|dir|folder|self|one|body|er$|ing$|s?$)/,
    /[^aeo]user$/, // but not Hauser or Clouser
    /usuario|utilisateur|benutzer/,
    /(?:[_.-]|first|last|login|account|nick|full)name$/,
    /[_.-](?:service|svc|app|bot|runner|agent|server|worker|daemon|admin|ci|data|deploy|build|builder|page|list)$/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** Whether an account's name points at no person: a placeholder, a service, or the name of a page. */
export function namesNobody(account: string): boolean {
  const name = account.toLowerCase();
  const stem = name.replace(/[_-]?\d{1,3}$/, "").replaceAll(" ", "-");
  const isIdentifier = /^[A-Z\d]+_[A-Z\d_]+$|[a-z](?:Users?|Dir|Folder|Name|Page|Id)$/.test(account);
  return (
    isIdentifier ||
    namesPage(account) ||
    [name, stem, stem.replace(/[ ._-]/g, "")].some((form) => NAMES().has(form)) ||
    stem.split(/[._-]/).every((word) => NAMES().has(word)) ||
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

export const isCommonName = (account: string): boolean => COMMON_NAMES().has(account.toLowerCase());

/** Whether the name, met outside a path, can only mean that account. */
export function isDistinctive(account: string): boolean {
  return account.length >= SHORTEST_DISTINCT && !namesNobody(account) && !isCommonName(account);
}
