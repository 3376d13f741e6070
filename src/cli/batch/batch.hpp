#pragma once

#include <vector>

#include "cli/batch/scene_baker.hpp"
#include "cli/output/console.hpp"

namespace bake::cli {

/// Runs all jobs, whichever fail, and prints their messages in the order of the jobs.
/// After a plugin has killed the process, the next one goes on where the messages ended.
std::vector<JobSummary> run_batch(const std::vector<Job>& jobs, SceneBaker& baker, const Invocation& invocation,
                                  Console& console);

}  // namespace bake::cli
