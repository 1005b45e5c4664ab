#!/usr/bin/env bash
# "./run package": makes a source archive of the last commit in dist/, builds the Debian packages from it, and checks all.
set -euo pipefail

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$top"
name=inkpass-$(dpkg-parsechangelog --show-field Version)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git diff --quiet HEAD || echo "Changes that are not committed are left out." >&2
mkdir -p dist
git archive --prefix="$name/" HEAD | xz >"dist/$name.tar.xz"
tar -xf "dist/$name.tar.xz" -C "$work"

(cd "$work/$name" && DEB_BUILD_OPTIONS="noautodbgsym ${DEB_BUILD_OPTIONS:-}" dpkg-buildpackage --no-sign) \
  >"$work/log" 2>&1 || { tail -n 60 "$work/log" >&2 && exit 1; }
lintian --allow-root --fail-on error "$work"/*.changes
appstreamcli validate --no-net "$work/$name"/data/*.metainfo.xml

cp "$work"/*.deb dist/
ls dist/"$name"* dist/*.deb
