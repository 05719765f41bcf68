name: toolscore
description: Score, lint and diff the tool definitions of an MCP server, and fail the job on a missed threshold.
branding:
  icon: check-circle
  color: green

inputs:
  file:
    description: A file with the tool list. Give one of file, url and command.
  url:
    description: The URL of a running MCP server.
  command:
    description: A command that starts a stdio server.
  headers:
    description: 'Headers for the URL, one "Name: value" on each line.'
  fail-under:
    description: The lowest overall grade that passes, as a tier (B) or a score (3.8).
  fail-tool-under:
    description: The lowest grade that passes for each tool.
  lint-fail-on:
    description: The severity of finding that fails the job (error, warning or never). By default .toolscore.yaml decides, or else error.
  profile:
    description: A directory whose requirements are errors (anthropic or openai).
  baseline:
    description: An approved tool list to compare with, as a file or a URL.
  diff-fail-on:
    description: The kinds of change from the baseline that fail the job (any, risky, breaking, lower), with commas between them. Empty means none.
    default: risky,breaking
  working-directory:
    description: The folder to run in.
    default: .

outputs:
  score:
    description: The overall score, such as 3.8. Empty for a server with no tools.
    value: ${{ steps.check.outputs.score }}
  tier:
    description: The overall tier, such as A.
    value: ${{ steps.check.outputs.tier }}
  markdown:
    description: The path of the results as Markdown, which fits a pull request comment.
    value: ${{ steps.check.outputs.markdown }}
  report:
    description: The path of the report as JSON.
    value: ${{ steps.check.outputs.report }}
  sarif:
    description: The path of the lint findings as SARIF.
    value: ${{ steps.check.outputs.sarif }}

runs:
  using: composite
  steps:
    # The binary is built from this action's own checkout, so the ref in "uses"
    # pins the release, and with it the judge.
    - id: source
      shell: bash
      env:
        REF: ${{ github.action_ref }}
      run: |
        cd "$GITHUB_ACTION_PATH"
        sum=$(find go.mod go.sum cmd crawler db internal migrations scorer static web -type f | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)
        {
          echo "key=toolscore-$RUNNER_OS-$RUNNER_ARCH-$sum"
          echo "go=$(sed -n 's/^go \([0-9]*\.[0-9]*\).*/\1/p' go.mod)"
          echo "release=${REF:-dev}"
        } >>"$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/toolscore-bin
        key: ${{ steps.source.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@v6
      with:
        go-version: ${{ steps.source.outputs.go }}
        cache: false
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        CGO_ENABLED: "0"
        GOWORK: "off"
        RELEASE: ${{ steps.source.outputs.release }}
      run: |
        cd "$GITHUB_ACTION_PATH"
        go build -buildvcs=false -ldflags "-X $(go list -m)/internal/version.release=$RELEASE" -o "$RUNNER_TEMP/toolscore-bin/" ./cmd/toolscore
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/toolscore-bin
        key: ${{ steps.source.outputs.key }}
    - id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_FILE: ${{ inputs.file }}
        INPUT_URL: ${{ inputs.url }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_HEADERS: ${{ inputs.headers }}
        INPUT_FAIL_UNDER: ${{ inputs.fail-under }}
        INPUT_FAIL_TOOL_UNDER: ${{ inputs.fail-tool-under }}
        INPUT_LINT_FAIL_ON: ${{ inputs.lint-fail-on }}
        INPUT_PROFILE: ${{ inputs.profile }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_DIFF_FAIL_ON: ${{ inputs.diff-fail-on }}
      run: |
        echo "$RUNNER_TEMP/toolscore-bin" >>"$GITHUB_PATH"
        TOOLSCORE="$RUNNER_TEMP/toolscore-bin/toolscore" bash "$GITHUB_ACTION_PATH/scripts/action"
