#include "cli/batch/batch.hpp"

#include <algorithm>
#include <mutex>

#include "cli/output/diagnostic_text.hpp"
#include "core/parallel.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

namespace bake::cli {
namespace {

class OrderedResults {
public:
    OrderedResults(std::size_t count, const Supervision* supervision, Console& console)
        : results_(count), supervision_(supervision), console_(console) {
        if (supervision != nullptr) printed_ = decode_summaries(supervision->finished_jobs.contents());
        done_ = printed_.size();
    }

    std::size_t first_open() const { return printed_.size(); }

    void set(std::size_t index, JobResult result) {
        const std::lock_guard lock(mutex_);
        results_[index] = std::move(result);
        while (printed_.size() < results_.size() && results_[printed_.size()]) {
            JobResult next = *std::exchange(results_[printed_.size()], std::nullopt);
            print(next.outcome);
            printed_.push_back(summarise(std::move(next)));
            if (supervision_ != nullptr) supervision_->finished_jobs.append(encode_summary(printed_.back()));
        }
        if (++done_ < results_.size()) console_.progress(done_, results_.size());
    }

    std::vector<JobSummary> take() { return std::move(printed_); }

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
    std::vector<std::optional<JobResult>> results_;  ///< Those that wait for an earlier one.
    std::vector<JobSummary> printed_;
    const Supervision* supervision_;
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
        total += sizes.emplace_back(os::status(job.scene).size);
    }
    const std::uintmax_t large = std::max(worth_splitting, total / threads / 4);
    Schedule schedule;
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        (sizes[index] >= large ? schedule.alone : schedule.side_by_side).push_back(index);
    }
    return schedule;
}

}  // namespace

std::vector<JobSummary> run_batch(const std::vector<Job>& jobs, SceneBaker& baker, const Invocation& invocation,
                                  Console& console) {
    const unsigned threads = thread_count(invocation.settings);
    const Supervision* supervision = invocation.supervision;
    if (jobs.size() > 1) os::keep_freed_memory();
    OrderedResults results(jobs.size(), supervision, console);
    const auto run = [&](std::size_t index, unsigned share) {
        results.set(index, baker.run(jobs[index], index, share, jobs.size() == 1));
    };
    if (supervision != nullptr && supervision->earlier_tries > 0) {
        // One at a time, so that another death costs only its own scene, and is that scene's for certain.
        for (std::size_t index = results.first_open(); index < jobs.size(); ++index)
            run(supervision->board.scene = index, threads);
        supervision->board.scene = RunBoard::no_scene;
        return results.take();
    }
    const Schedule schedule = schedule_jobs(jobs, threads);
    for (const std::size_t index : schedule.alone) run(index, threads);
    const std::size_t count = schedule.side_by_side.size();
    parallel_for(threads, count, [&](std::size_t position, unsigned) {
        run(schedule.side_by_side[position], static_cast<unsigned>(std::max<std::size_t>(1, threads / count)));
    });
    return results.take();
}

}  // namespace bake::cli
