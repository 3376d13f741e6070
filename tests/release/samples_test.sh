#!/usr/bin/env bash
# samples_test.sh BAKE: the JSON samples bake to the bytes that release 1.0 gave. The scenes are copies of that
# release's samples. Never write the hashes again: a scene that uses nothing new must keep its bytes.
bake=$(realpath "$1")
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

cp -r "$source_dir/tests/release/version1/samples/." .
"$bake" harbour.json live/yard.json -q --out-dir out
"$bake" harbour.json -q --strip-names --strip-unused -o out/stripped.entities
"$bake" game/level.json -q -t game/types.json --out-dir out
for target in client server; do
    "$bake" level/keep.json -q -t level/types.json -D target=$target -o out/$target.entities
done
"$bake" pipeline/levels -q -t pipeline/types.json --out-dir out
sha256sum out/* | diff - "$source_dir/tests/release/version1/samples.sha256"
