#pragma once

#include <optional>
#include <vector>

#include "cli/batch/jobs.hpp"
#include "cli/cache/scene_cache.hpp"
#include "cli/outcome.hpp"
#include "cli/output_guard.hpp"

namespace bake::cli {

struct JobResult {
    Outcome outcome{};
    std::vector<Input> inputs{};  ///< Only for a depfile.
    bool hit_an_output = false;   ///< One of the inputs is an output of this run, so nothing was written.
};

/// Takes one job from its scene to its output file, through the cache if there is one. Thread-safe.
class SceneBaker {
public:
    SceneBaker(Project project, const Invocation& invocation, const OutputGuard& outputs);

    /// `is_last` says that the process is about to end, which frees memory much faster than we can.
    JobResult run(const Job& job, unsigned threads, bool is_last);

    /// Ends the use of the cache. Gives a warning if it could not be written.
    Diagnostics finish();

private:
    void produce(const Job& job, WorkspaceOptions options, bool is_last, JobResult& result);
    void publish(std::string_view bytes, JobResult& result) const;

    Project project_;
    const OutputGuard& outputs_;
    bool verify_;
    bool keeps_inputs_;
    std::optional<SceneCache> cache_;
};

}  // namespace bake::cli
