#pragma once

#include <string>
#include <vector>

#include "bake/core/diagnostic.hpp"
#include "core/arena.hpp"
#include "encode/encoder.hpp"
#include "world/storage.hpp"

namespace bake::filter {

struct FilterInputs {
    world::Storage& storage;
    const world::ComponentTypes& types;
    world::TypeId baking_only_tag;
    world::TypeId linked_group;
    bool strip_names;
    unsigned threads;
};

struct FilterProblem {
    Severity severity;
    const world::Row* row;
    std::string text;
};

/// The entities and components that are output, ready to be encoded. They point into the storage's values.
struct Filtered {
    PageArray<runtime::OutputEntity> entities;
    std::vector<runtime::OutputShape> shapes;
    std::vector<Arena> memory;
    std::vector<FilterProblem> problems;
};

/// Sets Row::is_kept, and changes references to entities that are left out.
Filtered filter_entities(const FilterInputs& inputs);

}  // namespace bake::filter
