#!/usr/bin/env bash
# tutorial_test.sh BUILD_DIR PAGE: runs a tutorial's commands in one shell, and finds in their output what it shows.
build_dir=$1 page=$2
# shellcheck source=tests/support/script.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/script.sh"

cp -r "$source_dir/samples" .
ln -s "$source_dir/include" .
ln -s "$build_dir" build
# Blender keeps its preferences at home, and takes the Python that it finds first, which must be the system's.
export HOME=$scratch XDG_CONFIG_HOME=$scratch PATH=/usr/bin:$PATH

bash -euo pipefail -c "$(code_blocks sh "$page")" | tee printed
code_blocks text "$page" >shown
[[ -s shown ]]
while read -r line; do
    grep -qF -e "$line" printed || { echo "$page: no command printed: $line" >&2 && exit 1; }
done <shown
