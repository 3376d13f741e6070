// meshes_bench: 100,000 objects with colliders from 500 meshes, against the same objects with box colliders, and
// against a scene that uses each mesh once. Whole processes, in turn.
#include <cmath>

#include "benchmarks/run_bake.hpp"
#include "support/gltf_builder.hpp"
#include "support/temp_folder.hpp"

namespace {

constexpr int mesh_count = 500;
constexpr int object_count = 100'000;

std::string mesh_name(int index) {
    return "rocks/" + std::to_string(index % mesh_count) + ".glb";
}

template <class Collider>
std::string scene_of(int objects, const Collider& collider) {
    std::string text = R"({"gameObjects": [)";
    for (int index = 0; index < objects; ++index) {
        text += R"({"name": "Rock)" + std::to_string(index) + R"(", "transform": {"position": [)" +
                std::to_string(index % 317 * 9) + ", 0, " + std::to_string(index / 317 * 9) + R"(]}, "components": [)" +
                collider(index) + "]},\n";
    }
    return text + "]}";
}

void compare(const bake::test::TempFolder& folder, const char* convex) {
    constexpr int rounds = 11;
    const auto mesh = [&](int index) {
        return R"({"type": "MeshCollider", "mesh": ")" + mesh_name(index) + R"(", "convex": )" + convex + "}";
    };
    const auto box = [](int index) {
        return R"({"type": "BoxCollider", "size": [1, )" + std::to_string(index % mesh_count) + ", 1]}";
    };
    const std::array scenes{folder.write("boxes.json", scene_of(object_count, box)),
                            folder.write("once.json", scene_of(mesh_count, mesh)),
                            folder.write("meshes.json", scene_of(object_count, mesh))};
    std::array<std::vector<double>, 3> samples;
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < scenes.size(); ++index)
            samples.at(index).push_back(
                bake::bench::time_bake({scenes.at(index), "--asset-root", folder.root(), "--strict"}));
    }
    const double boxes = bake::bench::median(samples[0]);
    const double once = bake::bench::median(samples[1]);
    const double meshes = bake::bench::median(samples[2]);
    std::printf("convex %-5s  boxes %.3f s  each mesh once %.3f s  meshes %.3f s  (at most %.3f s)\n", convex, boxes,
                once, meshes, 2 * boxes + once);
}

}  // namespace

int main() try {
    const bake::test::TempFolder folder;
    for (int index = 0; index < mesh_count; ++index) {
        const auto height = [index](float x, float z) {
            return std::sin(x * 0.7F + static_cast<float>(index)) + std::cos(z * 0.4F + x * z / 50);
        };
        folder.write(mesh_name(index), bake::test::GltfBuilder().terrain("Rock", 31, height).glb());
    }
    for (const char* convex : {"false", "true"}) compare(folder, convex);
} catch (const std::exception& exception) {
    std::fprintf(stderr, "%s\n", exception.what());
    return 1;
}
