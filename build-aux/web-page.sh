#!/usr/bin/env bash
# web-page.sh LOWDOWN PAGE.md: prints a page of the manual as HTML, with its links leading to the other such pages.
set -euo pipefail

cat <<HEAD
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>$(sed -n '1s/^# //p' "$2")</title>
<link rel="stylesheet" href="manual.css">
<nav><a href="index.html">Inkpass manual</a></nav>
HEAD
"$1" "$2" | sed -E 's/(href|src)="docs\//\1="/g; s/(href="[a-z-]+)\.md/\1.html/g'
