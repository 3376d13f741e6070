// Times the steps of a live scene after its pass. Usage: store_bench [ENTITIES]

#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>
#include <optional>

#include "core/parallel.hpp"
#include "format/city_entities.hpp"
#include "runtime/scene_store.hpp"

namespace {

using namespace bake;
using namespace bake::test;

long peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}

Pages encoded(const City& city) {
    return *runtime::encode_scene({"city"}, city.entities, available_threads());
}

class EditedTree {
public:
    /// Another seed changes its components and assets.
    void set(std::size_t tree, unsigned seed, float height) {
        City city(1, {}, tree, seed);
        static_cast<Pose*>(city.entities[0].values[0])->value.m[13] = height;
        ids_.clear();
        for (const runtime::OutputEntity& entity : city.entities) ids_.push_back(entity.id);
        part_ = encoded(city);
    }

    void replace_in(runtime::SceneStore& store) const {
        if (store.replace(ids_, part_.bytes())->empty()) std::abort();
    }

private:
    std::vector<std::uint64_t> ids_;
    Pages part_;
};

}  // namespace

int main(int argc, char** argv) {
    const std::size_t trees = (argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 1'000'000) / 10;
    const City city(trees);
    Pages file;
    std::optional<runtime::SceneStore> store;
    const auto report = [](const char* step, int runs, const auto& prepare, const auto& work) {
        std::printf("%-40s %10.3f ms\n", step, median_milliseconds(runs, prepare, work));
    };
    const auto forget = [&] { store.reset(), file = {}; };
    report("fresh encode", 5, forget, [&] { file = encoded(city); });
    report(
        "open the store", 3, [&] { forget(), file = encoded(city); },
        [&] { store = *runtime::SceneStore::open(std::move(file), available_threads()); });

    EditedTree tree;
    unsigned step = 1;
    const auto reshape = [&] { ++step, tree.set(step % 100, step, 0); };
    const auto move = [&] { tree.set(0, 0, static_cast<float>(++step)); };
    const auto replace = [&] { tree.replace_in(*store); };
    const auto write = [&] { (void)*store->bytes(); };
    report("replace ten entities", 1001, reshape, replace);
    report(
        "bytes after that", 5, [&] { reshape(), replace(); }, write);
    report("move one entity", 1001, move, replace);
    report(
        "bytes after that", 21, [&] { move(), replace(); }, write);

    const long before = peak_megabytes();
    for (int i = 0; i < 100'000; ++i) reshape(), replace();
    write();
    std::printf("peak memory before and after 100,000 more: %ld MB, %ld MB\n", before, peak_megabytes());
}
