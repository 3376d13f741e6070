#include "cli/json_lines.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace bake::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string one_line(const Json& value) {
    return value.dump(-1, ' ', true, Json::error_handler_t::replace);
}

}  // namespace

std::string diagnostic_json(const Diagnostic& diagnostic) {
    return one_line({{"file", diagnostic.file},
                     {"line", diagnostic.line},
                     {"column", diagnostic.column},
                     {"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
                     {"message", diagnostic.message}});
}

std::string report_json(const Outcome& outcome) {
    const PassResult& pass = outcome.pass;
    const auto count = [&](Severity severity) {
        return std::count_if(pass.diagnostics.begin(), pass.diagnostics.end(),
                             [&](const Diagnostic& diagnostic) { return diagnostic.severity == severity; });
    };
    Json line{{"version", 1},
              {"scene", outcome.scene},
              {"output", outcome.output},
              {"ok", pass.ok},
              {"cached", outcome.cached},
              {"errors", count(Severity::error)},
              {"warnings", count(Severity::warning)},
              {"objects", pass.objects},
              {"entities", pass.entities},
              {"bakerRuns", pass.baker_runs},
              {"seconds", pass.seconds},
              {"systems", Json::array()},
              {"phases", Json::array()}};
    for (const PassResult::System& system : pass.systems) {
        line["systems"].push_back(
            {{"name", system.name}, {"group", system.group}, {"runs", system.runs}, {"seconds", system.seconds}});
    }
    for (const PassResult::Phase& phase : pass.phases) {
        line["phases"].push_back({{"name", phase.name}, {"seconds", phase.seconds}});
    }
    if (!outcome.patch_file.empty()) line["patch"] = outcome.patch_file;
    return one_line(line);
}

}  // namespace bake::cli
