#!/usr/bin/env bash
# Runs a test with its output in files. Wine starts services that outlive it, and would hold a pipe open.
folder=$(mktemp -d)
"$@" >"$folder/out" 2>"$folder/errors" </dev/null
status=$?
cat "$folder/out"
cat "$folder/errors" >&2
rm -r "$folder"
exit $status
