#include "bake/runtime/instance.hpp"

#include <algorithm>

#include "format/failure.hpp"
#include "runtime/game/instance_state.hpp"

namespace bake {
namespace {

using runtime::Binding;
using runtime::LoadedSection;

/// Converts and inserts a few rows at a time, so that they stay in the cache.
Result<void> insert_column(const Binding& binding, const RawColumn& column, std::span<const Entity> entities,
                           runtime::Converter& converter, std::vector<std::byte>& scratch) {
    constexpr std::size_t batch = 512;
    std::vector<std::uint32_t> offsets;
    for (std::size_t row = 0; row < entities.size(); row += batch) {
        const std::size_t count = std::min(batch, entities.size() - row);
        RawValues values{column.values.data + row * column.type->size, static_cast<std::uint32_t>(count)};
        if (column.type->is_buffer) {
            const std::uint32_t first = column.offsets[row];
            offsets.resize(count + 1);
            for (std::size_t i = 0; i <= count; ++i) offsets[i] = column.offsets[row + i] - first;
            values = {column.values.data + std::size_t{first} * column.type->size, offsets.back()};
        }
        const Result<RawValues> converted = binding.read(converter, values, scratch);
        if (!converted) return converted.error();
        binding.store->insert_raw(entities.subspan(row, count), converted->data, offsets.data());
    }
    return {};
}

Result<void> insert_components(detail::InstanceState& state, const LoadedSection& loaded) {
    if (!loaded.section) return {};
    runtime::EntityMap entities = entity_map(state.world, loaded, state.sections);
    entities.own_are_new = true;
    runtime::ValuePool pool{loaded.arena.get()};
    runtime::Converter converter(*loaded.section, {&pool, &pool, &entities, &state.assets});
    std::vector<std::byte> scratch;
    for (const Binding& binding : state.bound.bindings) {
        std::vector<std::pair<const RawColumn*, std::span<const Entity>>> columns;
        std::size_t total = 0;
        for (const Archetype& archetype : loaded.archetypes()) {
            const RawColumn* column = binding.column(archetype);
            if (column == nullptr || state.bound.is_hidden(archetype)) continue;
            columns.emplace_back(column,
                                 std::span(loaded.handles).subspan(loaded.start_of(archetype), archetype.ids.size()));
            total += archetype.ids.size();
        }
        binding.store->reserve(total);
        for (const auto& [column, handles] : columns) {
            if (Result<void> done = insert_column(binding, *column, handles, converter, scratch); !done) return done;
        }
    }
    return {};
}

void drop_section(detail::InstanceState& state, std::uint32_t index) {
    const auto found = state.sections.find(index);
    if (found == state.sections.end()) return;
    if (!state.patched) runtime::destroy_living(state.world, found->second.handles);
    for (const runtime::OutputEntity& entity :
         state.patched ? state.patched->scene.entities() : std::span<const runtime::OutputEntity>()) {
        if (entity.id == 0 || entity.section != index) continue;
        runtime::destroy_living(state.world, {&state.patched->handles[entity.id], 1});
        state.patched->handles.erase(entity.id);
    }
    state.sections.erase(found);
    if (index == 0) state.copies.forget_prefabs();
}

Result<void> add_section(detail::InstanceState& state, std::uint32_t index) {
    Result<LoadedSection> opened = LoadedSection::open(state.bound, index);
    if (!opened) return opened.error();
    if (Result<void> created = state.world.create(opened->handles); !created) return created;
    if (state.patched) state.patched->add_handles(*opened);
    return insert_components(state, state.sections.emplace(index, *std::move(opened)).first->second);
}

/// Loads all of them, or none. Section 0 is the first.
Result<void> add_sections(detail::InstanceState& state, std::vector<std::uint32_t> indices) {
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
    std::erase_if(indices, [&](std::uint32_t index) { return state.sections.contains(index); });
    for (const std::uint32_t index : indices) {
        const Result<void> added = add_section(state, index);
        if (added) continue;
        std::for_each(indices.rbegin(), indices.rend(), [&](std::uint32_t undone) { drop_section(state, undone); });
        return added.error();
    }
    return {};
}

}  // namespace

Result<Instance> Instance::create(GameWorld& world, SceneFile file, InstanceOptions options) {
    Result<runtime::BoundFile> bound = runtime::BoundFile::bind(std::move(file), world);
    if (!bound) return bound.error();
    const bool expects_patches = options.expects_patches;
    return runtime::guarded([&] {
        auto state = std::make_unique<detail::InstanceState>(world, *std::move(bound), std::move(options));
        if (expects_patches) state->patched = std::make_unique<runtime::PatchedScene>(*state);
        return Instance(std::move(state));
    });
}

Instance::Instance(std::unique_ptr<detail::InstanceState> state) : state_(std::move(state)) {}

Instance::Instance(Instance&& other) noexcept = default;

Instance& Instance::operator=(Instance&& other) noexcept {
    Instance taken(std::move(other));
    state_.swap(taken.state_);
    return *this;
}

Instance::~Instance() {
    if (!state_) return;
    state_->copies.destroy_all(state_->world);
    unload_section(0);
}

const SceneFile& Instance::file() const {
    static_cast<void>(runtime::catch_up(*state_));  // The next operation that needs the file reports a failure.
    return state_->bound.file;
}

Result<void> Instance::load_all() {
    if (Result<void> ready = runtime::catch_up(*state_); !ready) return ready;
    std::vector<std::uint32_t> indices{0};
    for (const SectionInfo& section : file().sections()) indices.push_back(section.index);
    Result<void> added = add_sections(*state_, std::move(indices));
    if (added) state_->wants_all_sections = true;
    return added;
}

Result<void> Instance::load_section(std::uint32_t index) {
    if (is_loaded(index)) return {};
    if (Result<void> ready = runtime::catch_up(*state_); !ready) return ready;
    return add_sections(*state_, {0, index});
}

void Instance::unload_section(std::uint32_t index) {
    if (!is_loaded(index)) return;
    state_->wants_all_sections = false;
    while (index == 0 && state_->sections.size() > 1) drop_section(*state_, state_->sections.rbegin()->first);
    drop_section(*state_, index);
}

bool Instance::is_loaded(std::uint32_t section) const {
    return state_->sections.contains(section);
}

Entity Instance::find(std::uint64_t stable_id) const {
    if (state_->patched) {
        const Entity* handle = stable_id != 0 ? state_->patched->handles.find(stable_id) : nullptr;
        return handle != nullptr && state_->world.is_alive(*handle) ? *handle : Entity{};
    }
    for (const auto& [number, section] : state_->sections) {
        const std::optional<std::size_t> index = section.find(stable_id);
        if (index && state_->world.is_alive(section.handles[*index])) return section.handles[*index];
    }
    return {};
}

Result<Entity> Instance::instantiate(Entity prefab) {
    if (!is_loaded(0)) return Error{"entity prefabs are in section 0, which is not loaded"};
    if (state_->patched && state_->patched->has_other_prefabs) {
        if (const Result<void> ready = runtime::catch_up(*state_); !ready) return ready.error();
    }
    return state_->copies.instantiate(state_->world, state_->bound, state_->sections.at(0), state_->assets, prefab);
}

Result<void> Instance::apply(const Patch& patch) {
    const Result<bool> is_done = runtime::apply_in_place(*state_, patch);
    if (!is_done) return is_done.error();
    if (*is_done) return {};
    if (Result<void> ready = runtime::catch_up(*state_); !ready) return ready;
    Result<SceneFile> newer = apply_patch(file(), patch);
    if (!newer) return newer.error();
    return runtime::move_instance(*state_, *std::move(newer), &patch);
}

Result<void> Instance::move_to(SceneFile newer) {
    if (Result<void> ready = runtime::catch_up(*state_); !ready) return ready;
    return runtime::move_instance(*state_, std::move(newer), nullptr);
}

}  // namespace bake
