# shellcheck shell=bash
# What the benchmarks share. Each function takes a command, and fails if that does.

milliseconds() {
  local start=${EPOCHREALTIME//[.,]/}
  "$@" >/dev/null || exit 1
  echo $(((${EPOCHREALTIME//[.,]/} - start) / 1000))
}

# Of the numbers on its input, one to a line.
median() {
  sort -n | awk '{ sorted[NR] = $1 } END { print sorted[int((NR + 1) / 2)] }'
}

# The proportional set size of a process and all that it has started, so that shared pages count once.
kilobytes_under() {
  ps -e -o pid=,ppid= | awk -v top="$1" '
    { parent[$1] = $2 }
    END {
      for (pid in parent) {
        for (up = pid; up in parent && up != top; up = parent[up]) {}
        if (up == top) print "/proc/" pid "/smaps_rollup"
      }
    }' | { xargs -r cat 2>/dev/null || true; } | awk '/^Pss:/ { sum += $2 } END { print sum + 0 }'
}

# Sampling takes time, so this gets a run of its own.
peak_megabytes() {
  local peak=0 now
  "$@" >/dev/null &
  local pid=$!
  while kill -0 "$pid" 2>/dev/null; do
    now=$(kilobytes_under "$pid")
    ((now < peak)) || peak=$now
    sleep 0.02
  done
  wait "$pid" || exit 1
  echo $((peak / 1024))
}
