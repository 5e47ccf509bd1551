# shellcheck shell=bash
# What the trials of scripts/test-deploy share. Each runs in its own scratch folder and network
# namespace, so fixed ports meet nobody.
set -euo pipefail

coordinator=127.0.0.1:7700
pages=(apples beans books chairs coats lamps maps pens plants shoes tiles toys)

fail() {
  tail -n 15 ./*.log >&2
  echo "FAILED: $1" >&2
  exit 1
}

# await WHAT COMMAND...
await() {
  local deadline=$((SECONDS + 240))
  until "${@:2}" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "$1 did not happen"
    sleep 0.2
  done
}

write_site() {
  local page
  mkdir "$1"
  echo '<!doctype html><html><head><title>Shop</title></head><body></body></html>' >"$1/index.html"
  for page in "${pages[@]}"; do
    cat >"$1/$page.html" <<HTML
<!doctype html><html><head><title>$page</title></head><body>
<form><label>Search $page <input name="query" type="search" required></label><button>Search</button></form>
<p></p>
<script>
document.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  document.querySelector("p").textContent = "No $page like " + event.target.query.value;
});
</script></body></html>
HTML
  done
}

on_cluster() {
  toolsweep -C site "$@" --listen "$coordinator" --credentials "$PWD/credentials" --workers 0 \
    --wait-for-workers 240 >coordinator.log 2>&1
}

worker_pids() { pgrep --full '^[^ ]*toolsweep worker '; }
has_two_workers() { (($(worker_pids | wc -l) == 2)); }
both_are_verifying() { (($(grep -c 'worker .* joined$' coordinator.log) >= 2)) && grep -q '^verify: 0/' coordinator.log; }

# Takes a site from nothing to verified tools on two workers, and kills one as it verifies.
run_and_kill_a_worker() {
  local run victim
  await "the start of two workers" has_two_workers
  write_site site
  write_site local
  on_cluster inventory || fail "the inventory failed"
  toolsweep -C local inventory >local.log 2>&1
  diff <(sed -n '/^  "areas"/,/^  "log"/p' site/.webmcpify/manifest.json) \
    <(sed -n '/^  "areas"/,/^  "log"/p' local/.webmcpify/manifest.json) ||
    fail "the inventory differs from a local one"
  toolsweep -C site approve --read-only >gate.log
  toolsweep -C site policy no-commit >>gate.log

  on_cluster run &
  run=$!
  await "verification on both workers" both_are_verifying
  victim=$(worker_pids | sed -n 1p)
  kill -KILL "$victim"
  wait "$run" || fail "the run failed"
  sed "/^verify: ${#pages[@]}\//q" coordinator.log | grep -E '^worker .* (left|was lost)$' ||
    fail "the coordinator lost no worker during verification"
  grep "^Phase: done.* ${#pages[@]} verified" coordinator.log || fail "not every tool is verified"
}

toolsweep credentials credentials >credentials.log
