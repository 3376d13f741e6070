#include "live/scene_store.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "core/text.hpp"
#include "format/failure.hpp"
#include "live/file_image.hpp"
#include "runtime/patch/compare.hpp"
#include "runtime/patch/patch_codec.hpp"

namespace bake::runtime {
namespace {

DecodedScene decode_own_output(std::span<const std::byte> bytes, std::shared_ptr<ShapeTable> shapes, unsigned threads) {
    const SceneFile file = value_or_fail(SceneFile::open(bytes, {.verify_checksums = false, .threads = threads}));
    return {WholeScene::trusted(file), std::move(shapes), threads};
}

}  // namespace

/// The decoded scene is the truth. The file follows it while changes fit in place, and is encoded anew otherwise.
struct SceneStore::State {
    State(Pages bytes, unsigned thread_count)
        : threads(thread_count),
          scene(decode_own_output(bytes.bytes(), std::make_shared<ShapeTable>(), threads)),
          file(std::in_place, std::move(bytes)) {}

    std::vector<std::uint32_t> slots_to_replace(std::span<const std::uint64_t> old_ids,
                                                const DecodedScene& part) const {
        std::vector<std::uint32_t> slots;
        for (const std::uint64_t id : old_ids) {
            if (const std::uint32_t slot = scene.find(id); slot != DecodedScene::no_slot) slots.push_back(slot);
        }
        std::sort(slots.begin(), slots.end());
        slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
        for (const OutputEntity& entity : part.entities()) {
            const std::uint32_t slot = scene.find(entity.id);
            if (slot == DecodedScene::no_slot || std::binary_search(slots.begin(), slots.end(), slot)) continue;
            fail("two entities have the stable id " + id_text(entity.id));
        }
        return slots;
    }

    void take_changes(std::span<const EntityChange> changes, const DecodedScene& part) {
        for (const EntityChange& change : changes) {
            if (change.change == Change::added) scene.add(change.id);
            if (change.change != Change::removed) continue;
            scene.remove(scene.find(change.id));
            part_memory.erase(change.id);
            file.reset();
        }
        for (const EntityChange& change : changes) {
            if (change.change != Change::removed) take_entity(change, part);
        }
    }

    void take_entity(const EntityChange& change, const DecodedScene& part) {
        const std::uint32_t slot = scene.find(change.id);
        const std::uint32_t slot_in_part = part.find(change.id);
        OutputEntity& entity = scene.at(slot);
        scene.set_hash(slot, part.hash_at(slot_in_part));
        const bool fits = change.change == Change::changed && is_in_place(change, entity);
        if (!fits || scene.header.compress) file.reset();
        if (file) file->write(change, entity);
        if (fits) {
            for (const ComponentChange& component : change.components) {
                overwrite(component,
                          static_cast<std::byte*>(entity.values[find_component(entity, component.type->name)]));
            }
            return;
        }
        entity = part.entities()[slot_in_part];
        entity.path_parent = scene.find(part.path_parent_id(entity));
        part_memory[change.id] = part.memory;
    }

    unsigned threads;
    DecodedScene scene;
    std::optional<FileImage> file;
    /// By id, for entities that came from a part: its memory goes when the last of them does.
    std::unordered_map<std::uint64_t, DecodedScene::Memory> part_memory;
};

SceneStore::SceneStore(std::unique_ptr<State> state) : state_(std::move(state)) {}
SceneStore::SceneStore(SceneStore&& other) noexcept = default;
SceneStore& SceneStore::operator=(SceneStore&& other) noexcept = default;
SceneStore::~SceneStore() = default;

Result<SceneStore> SceneStore::open(Pages scene, unsigned threads) {
    return guarded([&] { return SceneStore(std::make_unique<State>(std::move(scene), std::max(threads, 1U))); });
}

Result<std::vector<std::byte>> SceneStore::replace(std::span<const std::uint64_t> old_ids,
                                                   std::span<const std::byte> part) {
    return guarded([&]() -> std::vector<std::byte> {
        DecodedScene& scene = state_->scene;
        const DecodedScene decoded = decode_own_output(part, scene.shapes, state_->threads);
        if (decoded.header.strip_names != scene.header.strip_names) fail("a part has another header than its scene");
        Patch patch{.base_digest = scene.digest(),
                    .name = scene.header.name,
                    .is_compressed = scene.header.compress,
                    .has_names = !scene.header.strip_names,
                    .entities = compare_entities(scene, state_->slots_to_replace(old_ids, decoded), decoded)};
        if (patch.entities.empty()) return {};
        state_->take_changes(patch.entities, decoded);
        patch.result_digest = scene.digest();
        return write_patch(patch);
    });
}

Result<std::vector<std::byte>> SceneStore::replace_all(Pages scene) {
    return guarded([&] {
        const std::uint64_t checksum = read_directory(scene.bytes()).checksum;
        auto next = std::make_unique<State>(std::move(scene), state_->threads);
        state_->scene.compact();
        Patch patch = compare_scenes(state_->scene, next->scene);
        if (!patch.is_compressed) patch.result_checksum = checksum;
        std::vector<std::byte> bytes;
        if (patch.base_digest != patch.result_digest) bytes = write_patch(patch);
        state_ = std::move(next);
        return bytes;
    });
}

Result<std::span<const std::byte>> SceneStore::bytes() {
    return guarded([&] {
        DecodedScene& scene = state_->scene;
        if (!state_->file) {
            scene.compact();
            state_->file.emplace(value_or_fail(encode_scene(scene.header, scene.entities(), state_->threads)));
        }
        return state_->file->seal(state_->threads);
    });
}

}  // namespace bake::runtime
