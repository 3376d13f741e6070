#!/usr/bin/env bash
# examples_test.sh BAKE COMPILER: runs the docs' commands on the samples, finds their C++ there, and follows their links.
program=$1
compiler=$2
# shellcheck source=tests/support/script.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/script.sh"

ln -s "$source_dir/samples" "$source_dir/include" .
bake() { "$program" "$@"; }
g++() { command "$compiler" "$@"; }

sample_code=$(find "$source_dir/samples" -name '*.cpp' -exec cat {} + | tr -d ' \n')
commands=0
for page in "$source_dir/README.md" "$source_dir"/docs/*.md; do
    while read -r line; do
        [[ $page != */tutorial-* ]] || break # Those have tests of their own.
        line=${line#build/}
        line=${line/#.\/dev run/bake}
        [[ $line =~ ^(bake|g\+\+)\ .*(samples/|\.entities) ]] || continue
        echo "$line"
        eval "$line" >/dev/null
        commands=$((commands + 1))
    done < <(code_blocks sh "$page")

    while read -r line; do
        [[ $sample_code == *"${line// /}"* ]] || { echo "$page: no sample has: $line" >&2 && exit 1; }
    done < <(code_blocks cpp "$page")

    while read -r link; do
        [[ -e $(dirname "$page")/$link ]] || { echo "$page: no such file: $link" >&2 && exit 1; }
    done < <(grep -oP '\]\(\K[^)#:]+(?=[)#])' "$page" || true)
done
((commands >= 10))
