#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "pipeline/pass_run.hpp"

namespace bake::pipeline {

struct ActorRecord {
    const plugins::Actor* actor;
    bool is_baker;
    pipeline::Record record;
};

/// The records of a run that kept them, in the order of the phases: early systems, bakers, systems.
std::vector<ActorRecord> records_in_run_order(const pipeline::Setup& project, const pipeline::Pass& pass);

}  // namespace bake::pipeline
