#include "filter/filter.hpp"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <numeric>

#include "core/parallel.hpp"
#include "filter/references.hpp"
#include "reflect/value_memory.hpp"

namespace bake::filter {
namespace {

constexpr std::size_t blocks_at_a_time = 16;
constexpr std::size_t max_joined_bytes = std::size_t{1} << 30U;

std::vector<runtime::OutputShape> output_shapes(const FilterInputs& inputs) {
    std::vector<runtime::OutputShape> shapes;
    for (const world::Archetype& archetype : inputs.storage.archetypes.all()) {
        runtime::OutputShape& shape = shapes.emplace_back();
        for (std::uint32_t slot = 0; slot < archetype.types.size(); ++slot) {
            const world::ComponentType& type = inputs.types[archetype.types[slot]];
            if (type.is_output) shape.columns.push_back({type.type.get(), slot});
        }
    }
    return shapes;
}

template <class Task>
void for_each_block(const FilterInputs& inputs, const Task& task) {
    parallel_ranges(inputs.threads, inputs.storage.blocks.size(), blocks_at_a_time,
                    [&](std::size_t begin, std::size_t end, unsigned worker) {
                        for (std::size_t block = begin; block < end; ++block) task(block, worker);
                    });
}

/// Sets Row::is_kept, and gives each block's first index in the output, then the total.
std::vector<std::uint32_t> choose_entities(const FilterInputs& inputs, const References& references) {
    world::Storage& storage = inputs.storage;
    std::vector<std::uint32_t> starts(storage.blocks.size() + 1);
    std::atomic<bool> has_candidates = false;
    for_each_block(inputs, [&](std::size_t block, unsigned) {
        std::uint32_t count = 0;
        bool found_candidate = false;
        storage.for_each_row(storage.blocks[block], [&](world::Row& row) {
            const bool is_candidate = row.is_unused || storage.trees[row.tree].is_entity_prefab;
            row.is_kept = !is_candidate && may_be_kept(row, inputs);
            count += row.is_kept ? 1 : 0;
            found_candidate |= is_candidate;
        });
        starts[block + 1] = count;
        if (found_candidate) has_candidates = true;
    });
    if (has_candidates) {
        references.keep_reachable();
        for_each_block(inputs, [&](std::size_t block, unsigned) {
            std::uint32_t count = 0;
            storage.for_each_row(storage.blocks[block], [&](const world::Row& row) { count += row.is_kept ? 1 : 0; });
            starts[block + 1] = count;
        });
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    return starts;
}

/// An entity's path goes on from its nearest kept ancestor's, through the names of those in between.
void set_path(runtime::OutputEntity& entity, const world::Row& row, Arena& memory,
              std::atomic<std::size_t>& joined_bytes) {
    const world::Row* top = &row;
    if (row.parent != nullptr && !row.parent->is_kept && joined_bytes <= max_joined_bytes) {
        std::string reversed(row.name.view().rbegin(), row.name.view().rend());
        for (; top->parent != nullptr && !top->parent->is_kept; top = top->parent) {
            const std::string_view name = top->parent->name;
            reversed.append(1, top->extra != nullptr ? '#' : '/').append(name.rbegin(), name.rend());
        }
        std::reverse(reversed.begin(), reversed.end());
        entity.name = make_string(memory, reversed);
        joined_bytes += reversed.size();
    } else {
        entity.name = row.name;
    }
    if (top->parent == nullptr) return;
    entity.path_parent = top->parent->output_index;
    entity.is_additional = top->extra != nullptr ? 1 : 0;
}

}  // namespace

Filtered filter_entities(const FilterInputs& inputs) {
    const References references(inputs);
    const std::vector<std::uint32_t> starts = choose_entities(inputs, references);
    Filtered result{
        PageArray<runtime::OutputEntity>(starts.back()), output_shapes(inputs), std::vector<Arena>(inputs.threads), {}};
    std::vector<std::vector<FilterProblem>> problems(inputs.threads);
    std::atomic<std::size_t> joined_bytes = 0;
    for_each_block(inputs, [&](std::size_t block, unsigned worker) {
        std::uint32_t next = starts[block];
        inputs.storage.for_each_row(inputs.storage.blocks[block], [&](world::Row& row) {
            if (!row.is_kept) return;
            row.output_index = next++;
            references.check(row, result.memory[worker], problems[worker]);
            runtime::OutputEntity& entity = result.entities[row.output_index];
            entity = {row.id(), &result.shapes[row.archetype->index],  row.values,
                      {},       runtime::OutputEntity::no_path_parent, row.resolved_section() & 0x7FFFFFFFU,
                      0};
            if (!inputs.strip_names) set_path(entity, row, result.memory[worker], joined_bytes);
        });
    });
    for (auto& found : problems) std::move(found.begin(), found.end(), std::back_inserter(result.problems));
    if (joined_bytes > max_joined_bytes) {
        result.problems.push_back({Severity::error, nullptr,
                                   "the paths through left-out objects exceed the limit of 1 GiB; use --strip-names"});
    }
    return result;
}

}  // namespace bake::filter
