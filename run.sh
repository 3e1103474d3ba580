#!/bin/sh
# Builds the judge and runs it: `judge test` on this repository, or else `judge ARGS...`.
set -eu

script=$(readlink -f -- "$0" 2>/dev/null || echo "$0")
root=$(CDPATH='' cd -- "$(dirname -- "$script")" && pwd)

if ! command -v go >/dev/null; then
	echo "run.sh: go is not on PATH; install Go 1.26 or later" >&2
	exit 2
fi

# `go run` keeps the binary in Go's own cache, so the tree stays clean and
# two runs at once cannot spoil each other's build. Unlike `go tool`, it takes
# the compiler's flags from GOFLAGS, and so shares its work with `go test`.
build() { GOWORK=off go -C "$root" run -exec echo ./judge; }
judge=$(build) || exit 2
# The run that links the binary names a temporary copy, which is gone by now.
[ -x "$judge" ] || judge=$(build) || exit 2

[ $# -gt 0 ] || set -- -C "$root" test
JUDGE_WORKSPACE=$root exec "$judge" "$@"
