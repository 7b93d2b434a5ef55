require: [links, orphans, adrs, commands, specs, versions, stale-config, system-deps, seams]

commands:
  hygiene: { sources: [cli/*.ts], spec: specs/cli.md }

versions:
  release:
    tag: "v{version}"
    places:
      - { file: package.json, key: version }
      - { file: package-lock.json, key: version }
      - { file: README.md, pattern: 'repo-hygiene-(\S+)\.tgz' }

seams:
  # Imports point one way: cli → checks → lib/readers → lib/model.
  cli:
    why: the command line wires the rest together, so nothing depends on it
    within: [checks, lib]
    owners: []
    imports: [./cli/**, commander]
    types: true
  checks:
    why: the libraries are handed the checks and never name one
    within: [lib]
    owners: []
    imports: [./checks/**]
    types: true
  check-to-check:
    why: no check imports another; what two share belongs in lib/readers or lib/model
    within: [checks]
    owners: [checks/index.ts]
    imports: [./checks/*/**]
    types: true
  machinery:
    why: checks and readers know the world through a Tree alone
    within: [checks, lib/readers, lib/model]
    owners: []
    imports: [./lib/engine/**, ./lib/evidence/**, ./lib/machine/**, ./lib/report/**, ./lib/setup/**]
    types: true
  readers:
    why: the model and the reports depend on no format
    within: [lib/model, lib/report]
    owners: []
    imports: [./lib/readers/**]
    types: true

  subprocess:
    within: [checks, cli, lib]
    owners: [lib/engine/git.ts, lib/machine/version.ts, lib/evidence/red/process.ts]
  disk:
    why: what is judged comes from a snapshot, so that the disk, the index and a commit give the same result
    within: [checks, cli, lib]
    owners: [lib/engine, lib/evidence, lib/machine, lib/setup, cli/terminal.ts]
    imports: ["node:fs", globby]
  environment:
    why: a verdict must not depend on the machine
    within: [checks, cli, lib]
    owners: [lib/engine/git.ts, lib/engine/workspace.ts, lib/evidence, lib/machine, cli]
    imports: ["node:os"]
    apis: [process.env, process.cwd, process.platform]
  network:
    why: hygiene opens no network connection
    within: [checks, cli, lib]
    owners: []
    imports: ["node:http", "node:https", "node:http2", "node:net", "node:tls", "node:dgram", "node:dns"]
    apis: [fetch, WebSocket]
