#!/usr/bin/env bash
# check_includes.sh ROOT MODULE:USED,USED...
# Fails if a module includes one that it does not use, or a public header includes a private one.
# Modules come in the order of their definition, and may use only earlier ones, so there is no cycle.
set -euo pipefail
cd "$1"
shift

status=0
complain() { echo "$*" >&2 && status=1; }

declare -A reach
for entry; do
    module=${entry%%:*}
    IFS=, read -ra uses <<<"${entry#*:}"
    reach[$module]+=" $module "
    for used in "${uses[@]}"; do
        [[ -v reach[$used] ]] || complain "$module uses $used, which is not defined before it"
        reach[$module]+=${reach[$used]:-}
    done

    while IFS=: read -r file line text; do
        header=${text#*\"}
        header=${header%%\"*}
        owner=${header#bake/}
        # These public headers are plain values, and their paths cannot change.
        [[ $header != bake/core/* && ($header != bake/standard/* || ${reach[$module]} != *" reflect "*) ]] || continue
        [[ $module != world || $header != bake/plugin/detail/host.hpp ]] || continue
        [[ $module != format || $header != bake/runtime/s* ]] || continue
        if [[ $owner == */* && ${reach[$module]} != *" ${owner%%/*} "* ]]; then
            complain "$file:$line: $module may not include $header"
        elif [[ $file == include/* && $header != bake/* ]]; then
            complain "$file:$line: a public header may not include $header"
        fi
    done < <(grep -rnsH --include='*.[ch]pp' '^#include "' "src/$module" "include/bake/$module")
done
exit $status
