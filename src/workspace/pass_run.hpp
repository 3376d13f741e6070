#pragma once

#include <optional>

#include "bake/workspace/workspace.hpp"
#include "core/stopwatch.hpp"
#include "pipeline/pass.hpp"
#include "scene/messages.hpp"
#include "workspace/project_state.hpp"
#include "writer/filter.hpp"

namespace bake::workspace {

struct RunSettings {
    unsigned threads = 1;
    const pipeline::Memo* memo = nullptr;
    bool explain_reruns = false;
    std::uint64_t objects_elsewhere = 0;
};

/// Takes entries of a scene file, all of them or some that need no others, through to bytes.
/// Every bake is one of these: a clean one, a later pass, a check and an explanation.
class PassRun {
public:
    PassRun(const detail::ProjectState& project, scene::SourceFile& file, pipeline::FileCache& files)
        : graph(project.prefabs),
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
    void lap(const char* name) { phases_.push_back({name, watch_.lap()}); }
    /// Fills in the counts of runs, the times and the reasons.
    void describe(PassResult& result) const;

    scene::PrefabGraph graph;
    scene::MessageList messages;
    std::optional<scene::Scene> scene;
    std::optional<pipeline::Pass> pass;
    std::optional<writer::Filtered> filtered;
    /// Those of `messages` that are about the entries' objects and entities.
    std::vector<scene::Message> own_messages;

private:
    void run_pipeline(const RunSettings& settings);

    const detail::ProjectState& project_;
    scene::SourceFile& file_;
    pipeline::FileCache& files_;
    unsigned threads_ = 1;
    Stopwatch watch_;
    std::vector<PassResult::Phase> phases_;
};

}  // namespace bake::workspace
