// A game without graphics. Each line of input is one frame: "walk X", "loot", "spawn" or "look".
//
//     bake watch level.json -t types.json -o level.entities &
//     ./sample_game level.entities

#include <algorithm>
#include <bake/runtime/entt_world.hpp>
#include <bake/runtime/instance.hpp>
#include <filesystem>
#include <iostream>

#include "game_types.hpp"  // From `bake codegen -t types.json`.

namespace {

constexpr float view_distance = 50;
constexpr float reach = 5;

template <class T>
bool succeeded(const bake::Result<T>& result) {
    if (!result) std::cerr << "error: " << result.error().message << '\n';
    return static_cast<bool>(result);
}

std::filesystem::file_time_type saved_at(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::last_write_time(path, ignored);
}

/// `bake watch` replaces the file as a whole, so what opens is always a complete bake.
void follow_edits(bake::Instance& level, const std::string& path, std::filesystem::file_time_type& seen) {
    const auto now = saved_at(path);
    if (std::exchange(seen, now) == now) return;
    const auto newer = bake::SceneFile::open(path);
    if (succeeded(newer)) succeeded(level.move_to(*newer));
}

void stream_sections(bake::Instance& level, float player) {
    for (const bake::SectionInfo& section : level.file().sections()) {
        if (section.index == 0 || !section.bounds) continue;
        const float distance = std::max(section.bounds->min.x - player, player - section.bounds->max.x);
        if (distance <= view_distance) {
            succeeded(level.load_section(section.index));
        } else {
            level.unload_section(section.index);
        }
    }
}

void loot(entt::registry& registry, float player) {
    for (auto [entity, chest, place] : registry.view<baked::Chest, const baked::LocalToWorld>().each()) {
        if (std::abs(place.value.position().x - player) <= reach) chest.gold = 0;
    }
}

void spawn(entt::registry& registry, bake::Instance& level) {
    for (auto [entity, spawner, place] : registry.view<const baked::Spawner, const baked::LocalToWorld>().each()) {
        const bake::Result<bake::Entity> root = level.instantiate(spawner.what);
        if (succeeded(root))
            registry.get<baked::LocalTransform>(bake::to_entt(*root)).position = place.value.position();
    }
}

void look(const entt::registry& registry) {
    for (auto [entity, chest, place] : registry.view<baked::Chest, baked::LocalToWorld>().each()) {
        std::cout << chest.label.view() << " chest at " << place.value.position().x << " holds " << chest.gold << "; ";
    }
    for (auto [entity, monster, pose] : registry.view<baked::Monster, baked::LocalTransform>().each()) {
        std::cout << "monster at " << pose.position.x << " has health " << monster.health << "; ";
    }
    std::cout << '\n' << std::flush;
}

}  // namespace

int main(int count, char** arguments) {
    const std::string path = count > 1 ? arguments[1] : "level.entities";
    entt::registry registry;
    bake::EnttWorld world(registry);
    world.add<baked::LocalToWorld, baked::LocalTransform, baked::Parent, baked::RenderMesh>();
    world.add<baked::Chest, baked::Monster, baked::Spawner>();

    auto seen = saved_at(path);
    const auto file = bake::SceneFile::open(path);
    if (!succeeded(file)) return 1;
    auto level = bake::Instance::create(world, *file);
    if (!succeeded(level) || !succeeded(level->load_section(0))) return 1;

    float player = 0;
    for (std::string command; std::cin >> command;) {
        if (command == "walk") std::cin >> player;
        follow_edits(*level, path, seen);
        stream_sections(*level, player);
        if (command == "loot") loot(registry, player);
        if (command == "spawn") spawn(registry, *level);
        if (command == "look") look(registry);
    }
    return 0;
}
