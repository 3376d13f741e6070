# shellcheck shell=bash
# Sourced by tests that are scripts. They stop at the first failure, and work in a new folder.
set -euo pipefail
trap 'echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
set -o errtrace

# shellcheck disable=SC2034
source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
remove_scratch() { chmod -R u+w "$scratch" && rm -rf "$scratch"; }
trap remove_scratch EXIT
cd "$scratch"

expect_equal() {
    [[ $1 == "$2" ]] || { echo "expected \"$2\", but found \"$1\"" >&2 && return 1; }
}

# code_blocks LANGUAGE PAGE prints the lines of that language's code blocks in a page of the manual.
code_blocks() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$2"; }
