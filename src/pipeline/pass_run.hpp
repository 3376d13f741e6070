#pragma once

#include <optional>

#include "core/stopwatch.hpp"
#include "filter/filter.hpp"
#include "pipeline/pass.hpp"
#include "pipeline/setup.hpp"
#include "scene/messages.hpp"

namespace bake::pipeline {

struct RunSettings {
    unsigned threads = 1;
    const pipeline::Memo* memo = nullptr;
    bool explain_reruns = false;
    std::uint64_t objects_elsewhere = 0;
    detail::RunObserver* observer = nullptr;
};

/// Takes entries of a scene file, all of them or some that need no others, through to bytes.
/// Every bake is one of these: a clean one, a later pass, a check and an explanation.
class PassRun {
public:
    PassRun(const pipeline::Setup& project, scene::SourceFile& file, pipeline::FileCache& files)
        : graph(project.prefabs, files.log().known(), file.path()),
          messages(file, project.context.types),
          project_(project),
          file_(file),
          files_(files) {}

    /// Goes up to and through filtering, or to the first step that finds an error. All that is found goes to
    /// `messages`, apart from the warnings of linking prefabs.
    void run(std::span<const scene::Entry* const> entries, const RunSettings& settings);

    /// Adds the warnings of linking the prefabs that this run needed.
    void add_prefab_warnings();

    /// Frees the objects of the file, and all else that encode() does not need. Messages can no longer be located.
    void release_objects();

    Result<Pages> encode();

    /// Ends a phase of that name.
    void lap(const char* name) { phases_.emplace_back(name, watch_.lap()); }
    const auto& phases() const { return phases_; }

    scene::PrefabGraph graph;
    scene::MessageList messages;
    std::optional<scene::Scene> scene;
    std::optional<pipeline::Pass> pass;
    std::optional<filter::Filtered> filtered;
    /// Those of `messages` that are about the entries' objects and entities.
    std::vector<scene::Message> own_messages;

private:
    void run_pipeline(const RunSettings& settings);

    const pipeline::Setup& project_;
    scene::SourceFile& file_;
    pipeline::FileCache& files_;
    unsigned threads_ = 1;
    Stopwatch watch_;
    std::vector<std::pair<std::string, double>> phases_;
};

}  // namespace bake::pipeline
