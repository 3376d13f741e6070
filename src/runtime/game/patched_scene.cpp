

#include "runtime/game/patched_scene.hpp"

#include "format/failure.hpp"
#include "runtime/game/instance_state.hpp"
#include "runtime/read/reader_state.hpp"

namespace bake::runtime {

PatchedScene::PatchedScene(const detail::InstanceState& state)
    : scene(state.bound.file), handles(scene.entities().size() + scene.entities().size() / 8) {
    for (const auto& [index, loaded] : state.sections) add_handles(loaded);
    std::vector<const Type*> plain;
    for (const TypePtr& type : state.bound.file.types()) {
        const KnownType* known = scene.shapes->add_type(type);
        types[known->type->name] = known;
        plain.push_back(known->type.get());
    }
    bindings = value_or_fail(bind_stores(plain, state.world));
}

void PatchedScene::add_handles(const LoadedSection& loaded) {
    constexpr std::size_t look_ahead = 16;
    const std::span<const std::uint64_t> ids =
        loaded.section ? loaded.section->ids() : std::span<const std::uint64_t>();
    for (std::size_t index = 0; index < ids.size(); ++index) {
        if (index + look_ahead < ids.size()) handles.prefetch(ids[index + look_ahead]);
        if (ids[index] != 0) handles[ids[index]] = loaded.handles[index];
    }
}

Result<void> catch_up(detail::InstanceState& state) {
    PatchedScene* patched = state.patched.get();
    if (patched == nullptr || !patched->is_ahead) return {};
    const Result<bool> done = guarded([&] {
        const OpenOptions options = detail::FileState::of(state.bound.file).options;
        patched->scene.compact();
        SceneFile file = open_pages(
            value_or_fail(encode_scene(patched->scene.header, patched->scene.entities(), options.threads)), options);
        BoundFile bound = value_or_fail(BoundFile::bind(std::move(file), state.world));
        LoadedSections sections;
        for (const auto& [index, old] : state.sections) {
            LoadedSection& loaded = sections[index] = value_or_fail(LoadedSection::open(bound, index));
            loaded.arena = old.arena;
            loaded.inherited_arenas = old.inherited_arenas;
            for (std::size_t row = 0; loaded.section && row < loaded.handles.size(); ++row)
                loaded.handles[row] = patched->handles[loaded.section->ids()[row]];
        }
        state.copies.forget_prefabs();
        state.sections.swap(sections);
        state.bound = std::move(bound);
        return true;
    });
    if (!done) return Error{"the patches do not give a valid scene: " + done.error().message};
    patched->is_ahead = patched->has_other_prefabs = false;
    return {};
}

}  // namespace bake::runtime
