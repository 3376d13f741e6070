#include "pipeline/actors.hpp"

#include <algorithm>
#include <tuple>

namespace bake::pipeline {

std::vector<ActorRecord> records_in_run_order(const pipeline::Setup& project, const pipeline::Pass& pass) {
    struct Rank {
        const plugins::Actor* actor;
        std::size_t position;
    };
    const std::size_t baker_position = project.schedule.pre_baking;
    std::map<std::uint64_t, Rank> ranks;
    for (const std::vector<plugins::BakerInfo>& bakers : project.registry.bakers) {
        for (const plugins::BakerInfo& baker : bakers) ranks[baker.hash] = {&baker, baker_position};
    }
    for (std::size_t step = 0; step < project.schedule.steps.size(); ++step) {
        const plugins::SystemInfo* system = project.schedule.steps[step].system;
        ranks[system->hash] = {system, step < baker_position ? step : step + 1};
    }
    std::vector<std::pair<std::size_t, ActorRecord>> ranked;
    for (const pipeline::Worker& worker : pass.workers) {
        for (const pipeline::Worker::KeptRecord& kept : worker.records) {
            const pipeline::Record record = pipeline::Record::at(kept.bytes.data());
            const Rank& rank = ranks.at(record.head.actor);
            // One thread bakes all of an object, so a stable sort keeps its bakers in order.
            ranked.emplace_back(rank.position << 32U | kept.object,
                                ActorRecord{rank.actor, rank.position == baker_position, record});
        }
    }
    std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    std::vector<ActorRecord> result;
    result.reserve(ranked.size());
    for (const auto& [position, record] : ranked) result.push_back(record);
    return result;
}

}  // namespace bake::pipeline
