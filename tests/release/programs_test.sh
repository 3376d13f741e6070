#!/usr/bin/env bash
# programs_test.sh BUILD_DIR COMPILER: a plugin and a loader that were written against release 1.0 build by that
# release's commands, and do what they did then. Never change the files in version1/.
build_dir=$(realpath "$1")
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
frozen=$source_dir/tests/release/version1

cmake --install "$build_dir" --prefix . >/dev/null
"$2" -std=c++20 -O2 -ffp-contract=off -shared -fPIC -Iinclude "$frozen/plugin.cpp" -o plugin.so
"$2" -std=c++20 -Iinclude "$frozen/loader.cpp" -Llib -lbake_runtime -lbake_reflect -lbake_core -lzstd -o loader

cp "$frozen"/*.json .
bin/bake village.json -p plugin.so -D season=winter -o old.entities --verify 2>messages
sed s/Smithy/Forge/ village.json | bin/bake - --stdin-name village.json -q -p plugin.so -D season=summer -o new.entities
bin/bake diff old.entities new.entities -o change.patch >/dev/null || true
{ cat messages && sha256sum ./*.entities change.patch && ./loader old.entities change.patch; } | diff - "$frozen/programs.txt"
