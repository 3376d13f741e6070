// live_bench CITY_1000000 CITY_100000: direct edits and saved edits against a full bake, and memory over many passes.

#include <csignal>
#include <functional>
#include <thread>

#include "bake/workspace/workspace.hpp"
#include "benchmarks/run_bake.hpp"
#include "support/temp_folder.hpp"

namespace bake::bench {
namespace {

double full_bake(const std::string& scene, const test::TempFolder& scratch) {
    std::vector<double> samples(7);
    for (double& sample : samples) sample = time_bake({scene, "-o", scratch.path("full.entities")});
    return median(samples);
}

double resident_megabytes() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

std::string vehicle(int index) {
    return "Vehicle" + std::to_string(index * 20 + 1);
}

void direct_edits(const std::string& scene, const test::TempFolder& scratch) {
    const double full = full_bake(scene, scratch);
    Diagnostics diagnostics;
    Workspace workspace(Project::load({}, diagnostics).value(), scene, {.live = true});
    const double first = workspace.bake().seconds;
    std::printf("Direct edits at 1,000,000 objects: a full bake takes %.3f s, the first live pass %.3f s\n", full,
                first);
    const std::vector<std::pair<const char*, std::function<Result<void>(int)>>> edits{
        {"set a field", [&](int at) { return workspace.set_field(vehicle(at), "Rigidbody", "mass", "7"); }},
        {"move", [&](int at) { return workspace.set_key(vehicle(at), "transform.position", "[1, 2, 3]"); }},
        {"add", [&](int at) { return workspace.add_object(vehicle(at), R"({"name": "New"})"); }},
        {"reparent", [&](int at) { return workspace.reparent(vehicle(at) + "/New", vehicle(at + 1000)); }},
        {"remove", [&](int at) { return workspace.remove_object(vehicle(at + 1000) + "/New"); }}};
    const auto timed_pass = [&](const std::function<Result<void>()>& edit) {
        const Stopwatch watch;
        or_exit(edit());
        if (workspace.bake().patch.empty()) throw std::runtime_error("an edit gave no patch");
        return watch.seconds();
    };
    for (const auto& item : edits) {
        std::vector<double> samples;
        samples.reserve(101);
        for (int at = 0; at < 101; ++at) samples.push_back(timed_pass([&] { return item.second(at); }));
        std::printf("  %-12s %.3f ms  1/%.0f of a full bake (at most 1/100)\n", item.first, median(samples) * 1e3,
                    full / median(samples));
    }
    const double before = resident_megabytes();
    for (int pass = 0; pass < 1000; ++pass) {
        timed_pass(
            [&] { return workspace.set_field(vehicle(pass % 101), "Rigidbody", "mass", std::to_string(8 + pass)); });
    }
    std::printf("  memory %.1f MB, and %.1f MB after 1,000 more passes\n", before, resident_megabytes());
}

void saved_edits(const std::string& scene, const test::TempFolder& scratch) {
    const double full = full_bake(scene, scratch);
    std::filesystem::copy_file(scene, scratch.path("live.json"));
    std::string text = scratch.read("live.json");
    const std::string report = scratch.write("report.jsonl", "");
    const pid_t watcher =
        start_bake({"watch", scratch.path("live.json"), "-o", scratch.path("live.entities"), "--report", report});
    // The report line is written after the output.
    const auto wait_for_pass = [&](std::uintmax_t size) {
        for (const Stopwatch limit; std::filesystem::file_size(report) == size;) {
            if (limit.seconds() > 30) throw std::runtime_error("no pass came");
            std::this_thread::sleep_for(std::chrono::microseconds(200));
        }
    };
    wait_for_pass(0);
    std::printf("Saved edits at 100,000 objects: a full bake takes %.3f s\n", full);
    for (const auto& [title, key, addition] :
         {std::array{"change a number", "\"mass\":", "1"}, std::array{"rename", "\"name\":\"Detail1", "x"}}) {
        std::vector<double> samples;
        for (std::size_t round = 1; round <= 21; ++round) {
            text.insert(text.find(key, text.size() / 22 * round) + std::string_view(key).size(), addition);
            const std::string saving = scratch.write("saving.tmp", text);
            const std::uintmax_t size = std::filesystem::file_size(report);
            const Stopwatch watch;  // The pass may start before the renaming returns.
            std::filesystem::rename(saving, scratch.path("live.json"));
            wait_for_pass(size);
            samples.push_back(watch.seconds());
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
        }
        std::printf("  %-16s %.1f ms  %.2fx a full bake (at most 0.5x)\n", title, median(samples) * 1e3,
                    median(samples) / full);
    }
    kill(watcher, SIGTERM);
    waitpid(watcher, nullptr, 0);
}

}  // namespace
}  // namespace bake::bench

int main(int argc, char** argv) try {
    if (argc != 3) throw std::runtime_error("usage: live_bench CITY_1000000 CITY_100000");
    const bake::test::TempFolder scratch;
    bake::bench::saved_edits(argv[2], scratch);
    bake::bench::direct_edits(argv[1], scratch);
} catch (const std::exception& exception) {
    std::fprintf(stderr, "%s\n", exception.what());
    return 1;
}
