#pragma once

#include <vector>

#include "cli/batch/scene_baker.hpp"
#include "cli/console.hpp"

namespace bake::cli {

/// Runs all jobs, whichever fail, and prints their messages in the order of the jobs.
std::vector<JobResult> run_batch(const std::vector<Job>& jobs, SceneBaker& baker, unsigned threads, Console& console);

}  // namespace bake::cli
