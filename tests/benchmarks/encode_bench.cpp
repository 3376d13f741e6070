// Times encode_scene() on the city and on shapes that could be slower. Usage: encode_bench [ENTITIES [CASE]]

#include <cstdio>
#include <cstdlib>

#include "core/parallel.hpp"
#include "format/city_entities.hpp"

namespace {

using namespace bake;
using namespace bake::test;

struct Case {
    std::string_view name;
    CityOptions options{};
    bool compress = false;
};

void run_case(const Case& item, std::size_t count, double& reference) {
    const City city(count / 10, item.options);
    Pages file;
    const auto time = [&](unsigned threads, auto clock) {
        return median_milliseconds(
            count > 1000 ? 7 : 1001, [&] { file = {}; },
            [&] {
                file = *runtime::encode_scene({"city", item.compress}, city.entities, threads);
            },
            clock);
    };
    const double alone = time(1, ProcessorClock{});
    const double together = time(available_threads(), std::chrono::steady_clock{});
    if (reference == 0) reference = together;
    std::printf("%-12s %9zu %10.3f %10.3f %7.2fx %13.1f\n", item.name.data(), count, alone, together,
                together / reference, static_cast<double>(file.size()) / static_cast<double>(count));
}

}  // namespace

int main(int argc, char** argv) {
    const std::size_t count = argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 950'000;
    std::printf("case          entities     cpu ms  ms, %2u jobs  to city  bytes/entity\n", available_threads());
    double reference = 0;
    for (const Case& item :
         {Case{"city"}, Case{"copies", {.copied_strings = true}}, Case{"distinct", {.distinct_strings = true}},
          Case{"sections", {.sections = 3000}}, Case{"archetypes", {.tag_types = 10}},
          Case{"references", {.far_references = true}}, Case{"compressed", {}, true}}) {
        if (argc <= 2 || item.name == argv[2]) run_case(item, count, reference);
    }
    if (argc <= 2) run_case({"ten"}, 10, reference);
}
