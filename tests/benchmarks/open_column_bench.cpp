// open_column_bench SMALL.entities LARGE.entities: opening a file, without checksums, and getting one column.

#include "bake/runtime/column.hpp"
#include "bake/runtime/scene_file.hpp"
#include "benchmarks/measure.hpp"

namespace {

using namespace bake;
using bench::or_exit;

struct Placement {
    Mat4 value;
    static constexpr auto schema = component("LocalToWorld", field("value", &Placement::value));
};

/// Takes the largest archetype that has the component, and reads the column's last value.
double open_and_get_column(const char* path) {
    const Stopwatch watch;
    const SceneFile file = or_exit(SceneFile::open(path, {.verify_checksums = false}));
    const Section section = or_exit(file.load(0));
    const auto rows = [](const Archetype& archetype) {
        return archetype.find("LocalToWorld") ? archetype.ids.size() : 0;
    };
    const Archetype& largest =
        *std::max_element(section.archetypes().begin(), section.archetypes().end(),
                          [&](const Archetype& a, const Archetype& b) { return rows(a) < rows(b); });
    const Column<Placement> column = or_exit(read_column<Placement>(section, largest));
    if (!column.is_in_place() || column.values().back().value.m[15] != 1) or_exit(Result<void>(Error{"wrong column"}));
    return watch.seconds();
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 3) or_exit(Result<void>(Error{"usage: open_column_bench SMALL.entities LARGE.entities"}));
    std::vector<double> small;
    std::vector<double> large;
    for (int round = 0; round < 1001; ++round) {
        small.push_back(open_and_get_column(arguments[1]));
        large.push_back(open_and_get_column(arguments[2]));
    }
    const auto print = [&](const char* path, double seconds) {
        std::printf("open and get a column, %8u entities: %6.1f us  %.2fx\n",
                    or_exit(SceneFile::open(path)).entity_count(), seconds * 1e6, seconds / bench::median(small));
    };
    print(arguments[1], bench::median(small));
    print(arguments[2], bench::median(large));
    return 0;
}
