#include "pipeline/pass.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "pipeline/baker_runner.hpp"
#include "pipeline/system_runner.hpp"

namespace bake::pipeline {
namespace {

/// About as many entities as stay in a processor's second-level cache while all systems visit them.
constexpr std::uint32_t block_size = 1024;

}  // namespace

Pass::Pass(const PassInputs& pass_inputs) : inputs(pass_inputs) {
    constexpr std::size_t usual_entity_bytes = 128;
    const std::size_t expected_bytes = std::size_t{inputs.scene.size()} * usual_entity_bytes / inputs.threads;
    for (unsigned index = 0; index < inputs.threads; ++index) {
        workers.emplace_back(storage, expected_bytes).systems.resize(inputs.schedule.steps.size());
    }
}

bool Pass::has_errors() const {
    return std::any_of(workers.begin(), workers.end(), [](const Worker& worker) { return worker.has_errors; });
}

void Pass::run_pre_baking() {
    run_steps(0, inputs.schedule.pre_baking);
}

void Pass::create_entities() {
    const scene::Scene& scene = inputs.scene;
    storage.rows = PageArray<world::Row>(scene.size());
    storage.poses = PageArray<Pose>(scene.size());
    const std::vector<std::uint32_t> roots = scene.hierarchy().siblings(0, scene.size());
    storage.trees.reserve(roots.size());
    for (std::uint32_t tree = 0, block_start = 0; tree < roots.size(); ++tree) {
        const std::uint32_t root = roots[tree];
        if (tree == 0 || root - block_start >= block_size) {
            storage.blocks.push_back({tree, tree});
            block_start = root;
        }
        ++storage.blocks.back().end_tree;
        const std::uint32_t end = tree + 1 < roots.size() ? roots[tree + 1] : scene.size();
        storage.trees.push_back({root, end, 0, {}, root >= scene.hierarchy().scene_size});
    }
    // Several blocks at a time, so that threads seldom wait for the same page.
    parallel_ranges(inputs.threads, storage.blocks.size(), 32, [&](std::size_t begin, std::size_t end, unsigned) {
        for (std::uint32_t tree = storage.blocks[begin].first_tree; tree < storage.blocks[end - 1].end_tree; ++tree) {
            for (std::uint32_t index = storage.trees[tree].first; index < storage.trees[tree].end; ++index) {
                scene.hierarchy().prefetch_data(index, 3);
                const scene::Object& object = scene[index];
                world::Row& row = storage.rows[index];
                row.bits = object.id;
                row.archetype = &storage.archetypes.empty();
                row.name = object.data->name;
                row.tree = tree;
                const bool is_root = object.parent == scene::no_object;
                row.parent = is_root ? nullptr : &storage.rows[object.parent];
                row.is_inactive = !object.data->active || (!is_root && row.parent->is_inactive);
                row.is_static = object.data->is_static;
                if ((object.data->given & scene::given_usage) != 0)
                    row.requests = world::Row::request(object.data->usage);
                const Pose local = object.data->local_pose();
                storage.poses[index] = is_root ? local : storage.poses[object.parent] * local;
            }
        }
    });
}

void Pass::run_bakers() {
    std::vector<std::vector<world::Row*>> created(storage.rows.size() / block_size + 1);
    parallel_ranges(inputs.threads, storage.rows.size(), block_size,
                    [&](std::size_t begin, std::size_t end, unsigned worker) {
                        BakerRunner runner(*this, workers[worker], created[begin / block_size]);
                        for (std::size_t index = begin; index < end; ++index)
                            runner.bake_object(static_cast<std::uint32_t>(index));
                    });
    for (const Worker& worker : workers) {
        for (const auto& [row, flags] : worker.foreign_requests) row->requests |= flags;
    }
    for (const std::vector<world::Row*>& rows : created) {
        for (world::Row* row : rows) storage.attach(*row);
    }
}

void Pass::run_systems() {
    run_steps(inputs.schedule.pre_baking, inputs.schedule.steps.size());
}

void Pass::run_steps(std::size_t begin, std::size_t end) {
    const auto is_world = [&](std::size_t step) {
        return inputs.schedule.steps[step].system->entry.scope == detail::Scope::world;
    };
    // Each block goes through all the steps up to the next world system while it is in the cache.
    for (std::size_t first = begin;;) {
        std::size_t last = first;
        while (last < end && !is_world(last)) ++last;
        parallel_for(inputs.threads, storage.blocks.size(), [&](std::size_t index, unsigned worker) {
            if (first == begin) resolve_usage(*this, storage.blocks[index], workers[worker].editor);
            SystemRunner runner(*this, workers[worker]);
            for (std::size_t step = first; step < last; ++step) runner.run_on_block(step, storage.blocks[index]);
        });
        if (last == end || has_errors()) return;
        SystemRunner(*this, workers[0]).run_on_world(last);
        if (has_errors()) return;
        first = last + 1;
    }
}

scene::Message Pass::message(Severity severity, const world::Row* row, std::string_view text,
                             scene::Place place) const {
    if (row == nullptr) return {severity, place, std::string(text)};
    const char* noun = row->extra != nullptr ? "entity " : "object ";
    scene::Message result{severity, place, noun + quote(row->path()) + ": " + std::string(text)};
    const std::uint32_t object = storage.object_of(*row);
    if (object == world::no_owner) return result;
    if (place.fragment == nullptr) result.place = inputs.scene[object].data->place();
    if (severity == Severity::error) result.marks = inputs.scene.hierarchy().chain(object);
    result.subject = inputs.scene[object].id;
    return result;
}

}  // namespace bake::pipeline
