# Fails a pull request in which the code and .webmcpify/manifest.json have drifted apart.
name: WebMCP tools

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  actions: read
  security-events: write

jobs:
  check:
    runs-on: ubuntu-latest
    # The package is built against this release's libraries.
    container: debian:12
    steps:
      # Before the checkout, which makes no git repository unless git is there.
      - name: Install toolsweep
        env:
          PACKAGE_URL: ${{ vars.TOOLSWEEP_DEB_URL }}
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates curl
          curl --fail --location --output /tmp/toolsweep.deb "$PACKAGE_URL"
          apt-get install -y --no-install-recommends /tmp/toolsweep.deb
          git config --global --add safe.directory "$GITHUB_WORKSPACE"

      - uses: actions/checkout@v4

      - name: Check the tools against the code
        run: toolsweep check --sarif > /tmp/toolsweep.sarif

      # Needs code scanning. Without it, drop this step: the log has the same findings.
      - name: Show the findings in the pull request
        if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: /tmp/toolsweep.sarif
          category: toolsweep
