#pragma once

// The encoder's input for the benchmark city, made without a bake: trees of ten, a quarter of them vehicles.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <map>
#include <random>
#include <string>
#include <unordered_map>
#include <vector>

#include "bake/reflect/schema.hpp"
#include "core/hash.hpp"
#include "format/test_types.hpp"
#include "reflect/value_memory.hpp"
#include "runtime/encoder.hpp"

namespace bake::test {

struct CityCollider {
    std::uint32_t shape;
    Vec3 center, size;
    float radius, height;
    std::int32_t direction;
    bool trigger;
    static constexpr auto schema =
        component("Collider", field("shape", &CityCollider::shape), field("center", &CityCollider::center),
                  field("size", &CityCollider::size), field("radius", &CityCollider::radius),
                  field("height", &CityCollider::height), field("direction", &CityCollider::direction),
                  field("trigger", &CityCollider::trigger))
            .buffer();
};

struct CityParent {
    Entity value;
    static constexpr auto schema = component("Parent", field("value", &CityParent::value));
};

struct CityLocal {
    Vec3 position;
    Quat rotation;
    float scale;
    static constexpr auto schema =
        component("LocalTransform", field("position", &CityLocal::position), field("rotation", &CityLocal::rotation),
                  field("scale", &CityLocal::scale));
};

struct CityOptions {
    bool distinct_strings = false;
    bool copied_strings = false;  ///< Equal strings do not share an address.
    std::uint32_t sections = 1;
    std::uint32_t tag_types = 0;  ///< Each entity has a random subset of them.
    bool far_references = false;  ///< Every entity refers to a random earlier one.
};

class City {
public:
    /// The same `first_tree` gives the same ids; `seed` gives the values.
    City(std::size_t trees, CityOptions options = {}, std::size_t first_tree = 0, unsigned seed = 1)
        : options_(options), random_(seed) {
        for (std::uint32_t i = 0; i < options.tag_types; ++i) tags_.push_back({.name = "Tag" + std::to_string(i)});
        entities.reserve(trees * 10);
        for (std::size_t tree = first_tree; tree < first_tree + trees; ++tree) {
            const std::uint32_t root = add(tree, UINT32_MAX, "Building" + std::to_string(tree));
            for (int part = 0; part < 3; ++part) {
                const std::uint32_t parent = add(tree, root, "Part" + std::to_string(part));
                for (int detail = 0; detail < 2; ++detail) add(tree, parent, "Detail" + std::to_string(detail));
            }
        }
    }

    std::vector<runtime::OutputEntity> entities;

private:
    float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }

    String text(const std::string& stem) {
        if (options_.distinct_strings) return make_string(arena_, stem + "." + std::to_string(entities.size()));
        String& known = strings_[stem];
        if (known.empty() || options_.copied_strings) known = make_string(arena_, stem);
        return known;
    }

    std::uint32_t add(std::size_t tree, std::uint32_t parent, const std::string& name) {
        const float angle = between(0, 6.28F);
        const float c = std::cos(angle);
        const float s = std::sin(angle);
        const Vec3 at{between(-2000, 2000), between(-2000, 2000), between(-2000, 2000)};
        std::vector<void*> values{arena_.make(Pose{{{c, 0, -s, 0, 0, 1, 0, 0, s, 0, c, 0, at.x, at.y, at.z, 1}}})};
        std::vector<const Type*> types{&type_of<Pose>(), &type_of<Look>()};
        std::byte* materials = allocate_elements(arena_, 1, sizeof(Asset));
        store(materials, text("materials/m" + std::to_string(random_() % 60) + ".mat"));
        const String mesh = text("meshes/part" + std::to_string(random_() % 500) + ".glb");
        values.push_back(arena_.make(Look{{mesh}, {detail::Handle::to(materials)}}));
        if (random_() % 2 == 0) {
            types.push_back(&type_of<CityCollider>());
            values.push_back(allocate_elements(arena_, 1, sizeof(CityCollider)));
            store(values.back(), CityCollider{0, {}, {between(1, 8), between(1, 8), between(1, 8)}, 0, 0, 0, false});
        }
        if ((tree % 4 == 0 || options_.far_references) && parent != UINT32_MAX) {
            const std::size_t target = options_.far_references ? random_() % entities.size() : parent;
            types.insert(types.end(), {&type_of<CityParent>(), &type_of<CityLocal>()});
            values.push_back(arena_.make(CityParent{{entities[target].id}}));
            values.push_back(arena_.make(CityLocal{at * 0.01F, {0, s, 0, c}, 1}));
        }
        for (const Type& tag : tags_) {
            if (random_() % 2 == 0) types.push_back(&tag);
        }
        values.resize(types.size());
        entities.push_back({hash_mix(tree, entities.size() % 10), shape_for(types),
                            arena_.copy_all<void*>(values).data(), text(name), parent,
                            static_cast<std::uint32_t>(tree % options_.sections) & INT32_MAX, 0});
        return static_cast<std::uint32_t>(entities.size() - 1);
    }

    const runtime::OutputShape* shape_for(const std::vector<const Type*>& types) {
        runtime::OutputShape& shape = shapes_[types];
        for (auto slot = static_cast<std::uint32_t>(shape.columns.size()); slot < types.size(); ++slot) {
            shape.columns.push_back({types[slot], slot});
        }
        return &shape;
    }

    CityOptions options_;
    std::mt19937 random_;
    Arena arena_;
    std::unordered_map<std::string, String> strings_;
    std::vector<Type> tags_;
    std::map<std::vector<const Type*>, runtime::OutputShape> shapes_;
};

/// Processor time, which a busy machine distorts less.
struct ProcessorClock {
    static std::chrono::duration<double> now() {
        return std::chrono::duration<double>(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    }
};

/// The median time of `runs` calls of `work`, in milliseconds. `prepare` runs before each, untimed.
template <class Prepare, class Work, class Clock = std::chrono::steady_clock>
double median_milliseconds(int runs, const Prepare& prepare, const Work& work, Clock clock = {}) {
    std::vector<double> times;
    for (int run = 0; run < runs; ++run) {
        prepare();
        const auto start = clock.now();
        work();
        times.push_back(std::chrono::duration<double, std::milli>(clock.now() - start).count());
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

}  // namespace bake::test
