name: Action

on:
  pull_request:
    paths: [action.yml, scripts/action, .github/workflows/action.yml]

permissions:
  contents: read

jobs:
  example:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - id: toolscore
        uses: ./
        with:
          file: docs/examples/notes.json
          baseline: docs/examples/notes.json
          fail-under: D
          lint-fail-on: never
      - env:
          TIER: ${{ steps.toolscore.outputs.tier }}
          SARIF: ${{ steps.toolscore.outputs.sarif }}
        run: test -n "$TIER" && test -s "$SARIF"
