#!/bin/sh
# Installs schedlab outside the checkout, from a tarball and from a git URL, and uses each as the README says.
set -eu
checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

use() {
  mkdir "$work/$1" && cd "$work/$1"
  echo '{ "private": true }' >package.json
  npm install --no-audit --no-fund --loglevel=error "$2"
  cp "$checkout/test/fixtures/scenario-v1.yaml" scenario.yaml
  npx --no-install schedlab run scenario.yaml | grep 'pods placed on'
  node "$checkout/test/install/serves.js"
  cp "$checkout/test/install/consumer.mts" .
  "$checkout/node_modules/.bin/tsc" --strict --module nodenext --target es2023 \
    --types node --typeRoots "$checkout/node_modules/@types" consumer.mts
  node consumer.mjs
  echo "The install from $1 works."
}

cd "$checkout"
tarball=$(npm pack --silent --pack-destination "$work" | tail -n 1)
use tarball "$work/$tarball"

# A copy of the work tree, so that what is checked is what is here, committed or not.
mkdir "$work/repository" && cd "$work/repository"
tar -c -C "$checkout" --exclude=./node_modules --exclude=./dist --exclude=./.git . | tar -x --no-same-owner
git init -q && git add -A && git -c user.name=schedlab -c user.email=schedlab@example.com commit -qm Copy
use git "git+file://$work/repository"
