#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "bake/workspace/workspace.hpp"
#include "cli/cache/cached_scene.hpp"
#include "cli/cache/entry_store.hpp"
#include "cli/invocation.hpp"

namespace bake::cli {

struct CacheHit {
    PassResult pass;
    std::vector<Input> inputs;
    std::string_view output;
    Pages memory;  ///< Holds `output`.
};

/// Results by the content of all that made them. Thread-safe.
///
/// Which files a bake reads is known only afterwards. So the scene's key leads to a manifest, the lists of paths
/// that bakes of it have read, and that key with the present content of one list's files leads to a result.
class SceneCache {
public:
    SceneCache(const Project& project, const Invocation& invocation);

    std::optional<CacheHit> find(const CachedScene& scene, unsigned threads);

    /// Takes a bake of the scene's path_to_bake(), and stores it if it succeeded.
    /// Leaves the paths in `pass` and `inputs` as a bake of the scene's own path has them.
    void keep(const CachedScene& scene, PassResult& pass, std::vector<Input>& inputs, std::string_view output);

    /// Evicts entries if need be. Gives a warning if something could not be stored.
    Diagnostics finish();

private:
    Hash128 scene_key(const CachedScene& scene, Hash128 contents) const;
    std::vector<Words> read_manifest(Hash128 key) const;
    Result<void> add_to_manifest(Hash128 key, const Words& paths);
    Result<void> store(const CachedScene& scene, const PassResult& pass, const std::vector<Input>& inputs,
                       std::string_view output);
    /// Reads a prefab once, however many scenes use it.
    Input present_state(const std::string& path);

    std::string folder_;
    EntryStore entries_;
    Hash128 project_key_;
    std::mutex mutex_;
    std::map<std::string, Input> present_;
    std::optional<Error> failure_;
};

}  // namespace bake::cli
