#include <gtest/gtest.h>

#include "game/level.hpp"
#include "game/test_world.hpp"
#include "support/flat_value.hpp"

namespace bake::test::level {
namespace {

constexpr std::uint64_t most_ids = 24;
constexpr std::uint32_t section_count = 4;

/// Each entity's components by stable id, with stable ids in place of handles.
using Contents = std::map<std::uint64_t, std::map<std::string, std::string>>;

Contents contents_of(const TestWorld& world, const Instance& instance) {
    std::map<std::uint64_t, std::uint64_t> ids;
    for (std::uint64_t id = 1; id <= most_ids; ++id) ids[instance.find(id).bits] = id;
    ids[0] = 0;
    Contents contents;
    Arena arena;
    for (const auto& [handle, components] : world.entities) {
        auto& texts = contents[ids.at(handle)];
        for (const auto& [name, component] : components) {
            const Type& type = *component.type;
            std::string& text = texts[name];
            for (std::size_t at = 0; type.size != 0 && at < component.bytes.size(); at += type.size) {
                std::byte* value = arena.copy(&component.bytes[at], type.size);
                rewrite_leaves(type, value, arena, holds_entities,
                               [&](const Type&, void* field) { store(field, ids.at(load<std::uint64_t>(field))); });
                encode_value(type, value, text);
            }
        }
    }
    return contents;
}

class RandomEditor {
public:
    SceneBuilder source;

    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(random_() % count); }

    void edit() {
        const std::uint64_t id = 1 + below(most_ids);
        switch (below(9)) {
            case 0: source.objects.erase(id); break;
            case 1: source.objects[id].section = below(section_count); break;
            case 2: source.set(id, Weight{static_cast<float>(below(3))}); break;
            case 3: source.set(id, Glows{}); break;
            case 4: source.set_buffer(id, std::vector<LinkedEntityGroup>(below(3), {target()})); break;
            case 5:
                source.objects[id].components.erase(std::array{"Chest", "Glows", "LinkedEntityGroup"}[below(3)]);
                break;
            case 6: source.header.compress = below(4) == 0; break;
            default: source.set(id, random_chest());
        }
    }

    /// As a bake does, nulls the references to entities that are gone or out of reach.
    SceneBuilder baked() const {
        SceneBuilder result;
        result.header = source.header;
        result.objects = source.objects;
        for (auto& entry : result.objects) {
            for (auto& component : entry.second.components) {
                auto& [type, values] = component.second;
                values = repaired(*type, values, entry.second.section, result.arena());
            }
        }
        return result;
    }

private:
    Entity target() { return {below(most_ids + 1)}; }
    Loot random_loot() { return {target(), source.asset(std::string(below(3), 'a'))}; }

    Chest random_chest() {
        return {{0, static_cast<float>(below(2)), 0},
                static_cast<std::uint16_t>(below(2)),
                static_cast<Lock>(below(3)),
                source.text(std::string(below(3), 'b')),
                random_loot(),
                source.list(std::vector(below(3), random_loot()))};
    }

    void* repaired(const Type& type, void* values, std::uint32_t section, Arena& arena) const {
        if (!type.has_entities) return values;
        const std::size_t count = type.is_buffer ? detail::Handle::to(values).count() : 1;
        std::byte* copy = allocate_elements(arena, count, type.size);
        for (std::size_t at = 0; at < count * type.size; at += type.size) {
            std::memcpy(copy + at, static_cast<std::byte*>(values) + at, type.size);
            rewrite_leaves(type, copy + at, arena, holds_entities, [&](const Type&, void* field) {
                const auto found = source.objects.find(load<std::uint64_t>(field));
                if (found != source.objects.end() && (found->second.section == 0 || found->second.section == section))
                    return;
                store(field, Entity{});
            });
        }
        return copy;
    }

    std::mt19937 random_{2024};  // NOLINT(cert-*): a failure must be repeatable.
};

TEST(RandomPatches, AThousandLeaveTheWorldEqualToAFreshLoad) {
    RandomEditor editor;
    TestWorld world;
    add_components(world);
    Instance instance = load_whole(world, editor.baked());
    for (std::uint32_t index = 0; index < section_count; ++index) must(instance.load_section(index));
    std::size_t most_entities = 0;
    SceneFile previous = editor.baked().file();
    for (int patches = 0; patches < 1000;) {
        for (std::uint32_t edits = 1 + editor.below(3); edits > 0; --edits) editor.edit();
        const SceneBuilder baked = editor.baked();
        const Patch patch = must(read_patch(must(make_patch(previous, baked.file()))));
        previous = baked.file();
        const bool is_patched = editor.below(8) != 0;
        must(is_patched ? instance.apply(patch) : instance.move_to(baked.file()));
        patches += is_patched && !patch.entities.empty() ? 1 : 0;
        if (editor.below(10) == 0) must(instance.load_section(editor.below(section_count)));
        if (editor.below(30) == 0) instance.unload_section(1 + editor.below(section_count - 1));

        // Looking at its file makes an instance encode that, so let patches pile up too.
        if (editor.below(2) == 0) continue;
        TestWorld fresh_world;
        add_components(fresh_world);
        Instance fresh = must(Instance::create(fresh_world, baked.file()));
        for (std::uint32_t index = 0; index < section_count; ++index) {
            if (instance.is_loaded(index)) must(fresh.load_section(index));
        }
        ASSERT_EQ(contents_of(world, instance), contents_of(fresh_world, fresh)) << "after patch " << patches;
        most_entities = std::max(most_entities, world.entities.size());
    }
    EXPECT_GT(most_entities, most_ids / 2);
    EXPECT_GT(world.updates, 100U);
}

}  // namespace
}  // namespace bake::test::level
