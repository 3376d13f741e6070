#include "cli/batch/batch.hpp"

#include <algorithm>
#include <filesystem>
#include <mutex>

#include "cli/diagnostic_text.hpp"
#include "core/parallel.hpp"
#include "core/process.hpp"

namespace bake::cli {
namespace {

class OrderedResults {
public:
    OrderedResults(std::size_t count, Console& console) : results_(count), is_done_(count), console_(console) {}

    void set(std::size_t index, JobResult result) {
        const std::lock_guard lock(mutex_);
        results_[index] = std::move(result);
        is_done_[index] = true;
        for (; printed_ < results_.size() && is_done_[printed_]; ++printed_) print(results_[printed_].outcome);
        if (++done_ < results_.size()) console_.progress(done_, results_.size());
    }

    std::vector<JobResult> take() { return std::move(results_); }

private:
    void print(const Outcome& outcome) {
        console_.report(outcome.pass.diagnostics);
        console_.detail(describe(outcome));
        if (results_.size() > 1) return;
        for (const PassResult::Phase& phase : outcome.pass.phases) {
            console_.detail("  " + phase.name + ": " + duration_text(phase.seconds));
        }
    }

    std::mutex mutex_;
    std::vector<JobResult> results_;
    std::vector<bool> is_done_;
    std::size_t printed_ = 0;
    std::size_t done_ = 0;
    Console& console_;
};

struct Schedule {
    std::vector<std::size_t> alone;         ///< One after another, each on all threads.
    std::vector<std::size_t> side_by_side;  ///< Each on its share of the threads.
};

/// A thread for each scene is the most efficient, unless one scene would keep the other threads waiting.
Schedule schedule_jobs(const std::vector<Job>& jobs, unsigned threads) {
    constexpr std::uintmax_t worth_splitting = 4U << 20U;
    std::vector<std::uintmax_t> sizes;
    std::uintmax_t total = 0;
    for (const Job& job : jobs) {
        std::error_code error;
        const std::uintmax_t size = std::filesystem::file_size(job.scene, error);
        total += sizes.emplace_back(error ? 0 : size);
    }
    const std::uintmax_t large = std::max(worth_splitting, total / threads / 4);
    Schedule schedule;
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        (sizes[index] >= large ? schedule.alone : schedule.side_by_side).push_back(index);
    }
    return schedule;
}

}  // namespace

std::vector<JobResult> run_batch(const std::vector<Job>& jobs, SceneBaker& baker, unsigned threads, Console& console) {
    if (jobs.size() > 1) keep_freed_memory();
    OrderedResults results(jobs.size(), console);
    const auto run = [&](std::size_t index, unsigned share) {
        results.set(index, baker.run(jobs[index], share, jobs.size() == 1));
    };
    const Schedule schedule = schedule_jobs(jobs, threads);
    for (const std::size_t index : schedule.alone) run(index, threads);
    const std::size_t count = schedule.side_by_side.size();
    parallel_for(threads, count, [&](std::size_t position, unsigned) {
        run(schedule.side_by_side[position], static_cast<unsigned>(std::max<std::size_t>(1, threads / count)));
    });
    return results.take();
}

}  // namespace bake::cli
