name: Evidence

on: pull_request

permissions: { contents: read }

jobs:
  evidence:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with: { fetch-depth: 0, persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: "24", cache: npm }
      - run: sudo apt-get update -q && sudo apt-get install -qy python3-pytest
      - run: npm ci
      - run: npm run hygiene -- verify-red --base "origin/$GITHUB_BASE_REF" --evidence evidence.json
      - if: ${{ !cancelled() }}
        run: npm run coverage
      - if: ${{ !cancelled() }}
        run: npm run hygiene -- diff-coverage coverage/lcov.info --base "origin/$GITHUB_BASE_REF" --evidence evidence.json
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with: { name: evidence, path: evidence.json }
