// A game without graphics. Each line of input is one frame: "walk X", "loot", "press", "spawn" or "look".
//
//     bake watch level.json -t types.json --cell-size 50 -o level.entities &
//     ./sample_game level.entities

#include <bake/runtime/entt_world.hpp>
#include <bake/runtime/streamer.hpp>

#include <array>
#include <cmath>
#include <filesystem>
#include <iostream>

#include "game_types.hpp"  // From `bake codegen -t types.json`.

namespace {

template <class T>
bool succeeded(const bake::Result<T>& result) {
    if (!result) std::cerr << "error: " << result.error().message << '\n';
    return static_cast<bool>(result);
}

/// `bake watch` replaces the file as a whole, so what opens is always a complete bake.
void follow_edits(bake::Streamer& streamer, const std::string& path) {
    static std::filesystem::file_time_type seen;
    std::error_code ignored;
    const auto saved = std::filesystem::last_write_time(path, ignored);
    if (std::exchange(seen, saved) == saved) return;
    const auto newer = bake::SceneFile::open(path);
    if (succeeded(newer)) succeeded(streamer.move_to(path, *newer));
}

void loot(entt::registry& registry, float player) {
    for (auto [entity, chest, place] : registry.view<baked::Chest, const baked::LocalToWorld>().each()) {
        if (std::abs(place.value.position().x - player) <= 5) chest.gold = 0;
    }
}

void press(entt::registry& registry, float player) {
    for (auto [entity, lever, place] : registry.view<const baked::Switch, const baked::LocalToWorld>().each()) {
        if (!lever.door || std::abs(place.value.position().x - player) > 5) continue;
        if (auto* door = registry.try_get<baked::Door>(bake::to_entt(lever.door))) door->open = true;
    }
}

void spawn(entt::registry& registry, bake::Streamer& streamer) {
    for (auto [entity, spawner, place] : registry.view<const baked::Spawner, const baked::LocalToWorld>().each()) {
        const auto root = streamer.instance_of(bake::from_entt(entity))->instantiate(spawner.what);
        if (succeeded(root))
            registry.get<baked::LocalTransform>(bake::to_entt(*root)).position = place.value.position();
    }
}

void look(const entt::registry& registry) {
    for (auto [entity, chest, place] : registry.view<baked::Chest, baked::LocalToWorld>().each())
        std::cout << chest.label.view() << " chest at " << place.value.position().x << " holds " << chest.gold << "; ";
    for (auto [entity, monster, pose] : registry.view<baked::Monster, baked::LocalTransform>().each())
        std::cout << "monster at " << pose.position.x << " has health " << monster.health << "; ";
    for (auto [entity, door, place] : registry.view<baked::Door, baked::LocalToWorld>().each())
        std::cout << "door at " << place.value.position().x << " is " << (door.open ? "open" : "shut") << "; ";
    std::cout << '\n' << std::flush;
}

}  // namespace

int main(int count, char** arguments) {
    const std::string path = count > 1 ? arguments[1] : "level.entities";
    entt::registry registry;
    bake::EnttWorld world(registry);
    world.add<baked::LocalToWorld, baked::LocalTransform, baked::Chest, baked::Monster, baked::Spawner, baked::Door,
              baked::Switch>();

    bake::Streamer streamer(world);
    streamer.add_scene(path);
    std::array viewers{bake::Viewer{.radius = 50}};
    for (std::string command; std::cin >> command;) {
        if (command == "walk") std::cin >> viewers[0].position.x;
        follow_edits(streamer, path);
        // A game with a frame rate calls update(viewers, budget) instead.
        if (!succeeded(streamer.finish(viewers))) return 1;
        if (command == "loot") loot(registry, viewers[0].position.x);
        if (command == "press") press(registry, viewers[0].position.x);
        if (command == "spawn") spawn(registry, streamer);
        if (command == "look") look(registry);
    }
    return 0;
}
