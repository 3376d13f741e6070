#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "pipeline/file_cache.hpp"
#include "pipeline/record.hpp"
#include "pipeline/run_observer.hpp"
#include "pipeline/schedule.hpp"
#include "scene/link/scene.hpp"
#include "world/editor.hpp"

namespace bake::pipeline {

inline constexpr std::size_t max_reasons = 100;

struct PassInputs {
    const plugins::Registry& registry;
    const Schedule& schedule;
    const scene::ReadContext& context;
    const scene::Scene& scene;
    const std::string& scene_path;
    FileCache& files;
    const Memo* memo;  ///< Null if runs are not to be recorded.
    bool strip_unused;
    bool explain_reruns;
    unsigned threads;
    detail::RunObserver* observer;
};

struct SystemCost {
    std::size_t runs = 0;
    double seconds = 0;
};

/// What one thread produced.
struct alignas(64) Worker {
    Worker(world::Storage& storage, std::size_t expected_bytes) : editor(storage, expected_bytes) {}

    world::Editor editor;
    std::vector<scene::Message> messages;
    bool has_errors = false;
    std::size_t baker_runs = 0;
    std::vector<SystemCost> systems;  ///< By step.
    std::vector<std::string> reasons;

    // Each with the object that it belongs to, or no_owner.
    struct KeptRecord {
        std::uint32_t object;
        std::string_view bytes;
    };
    std::vector<KeptRecord> records;
    std::set<std::pair<std::uint32_t, std::string>> files;
    Arena record_memory;

    FlatMap<const world::ComponentType*> types_by_address;
    FlatMap<bool> created_ids;
    /// Usage that bakers asked of other objects, whose own bakers may be running on another thread.
    std::vector<std::pair<world::Row*, std::uint8_t>> foreign_requests;
};

/// One run of all bakers and systems over a scene, which leaves the entities in `storage`.
class Pass {
public:
    explicit Pass(const PassInputs& pass_inputs);

    // The steps, in order. Each is of use only if has_errors() was false after the one before.
    void run_pre_baking();
    void create_entities();
    void run_bakers();
    void run_systems();

    bool has_errors() const;

    /// A message about an entity, at `place` if that is given, else at its object.
    scene::Message message(Severity severity, const world::Row* row, std::string_view text,
                           scene::Place place = {}) const;

    const PassInputs inputs;
    world::Storage storage;
    std::deque<Worker> workers;
    std::map<world::TypeId, const void*> published;

private:
    void run_steps(std::size_t begin, std::size_t end);
};

/// Gives the entities of a block the tags of their objects, and their resolved usage.
void resolve_usage(Pass& pass, const world::Block& block, world::Editor& editor);

}  // namespace bake::pipeline
