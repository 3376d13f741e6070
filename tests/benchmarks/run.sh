#!/usr/bin/env bash
# run.sh [PART...] runs the benchmarks; `./dev bench` builds them first.
# Parts: city shapes prefabs live loading batch import meshes
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
build=${BAKE_BUILD:-build}
scenes=$build/scenes
programs=$build/benchmarks

(($#)) || set -- city shapes prefabs live loading batch import meshes
[[ -d $scenes/batch ]] || echo "Writing 6 GB of scenes to $scenes; this takes some minutes, once." >&2
python3 "$here/scenes.py" "$scenes"

loading() {
    "$build/bake" --quiet --no-config "$scenes/city.json" "$scenes/city_10k.json" --out-dir "$scenes/out"
    "$programs/open_column_bench" "$scenes/out/city_10k.entities" "$scenes/out/city.entities"
    if [[ -x $programs/entt_load_bench ]]; then
        "$programs/entt_load_bench" "$scenes/out/city.entities"
    else
        echo "EnTT was not found, so its benchmark is left out; set EnTT_ROOT." >&2
    fi
}

for part; do
    case $part in
    city | shapes | prefabs) python3 "$here/compare.py" "$build" "$scenes" "$part" ;;
    live) "$programs/live_bench" "$scenes" "$build/plugins/fleet.so" ;;
    loading) loading ;;
    batch) "$programs/batch_bench" "$scenes/batch" "$scenes/city.json" ;;
    import) "$programs/import_bench" ;;
    meshes) "$programs/meshes_bench" ;;
    *) echo "There is no benchmark named $part." >&2 && exit 2 ;;
    esac
done
