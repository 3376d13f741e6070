// parse_only_bench SCENE simdjson|nlohmann: reads a JSON file into a document and does nothing else.

#include <simdjson.h>

#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <string_view>

namespace {

/// Freeing the document is no part of parsing.
[[noreturn]] void finish(std::size_t roots) {
    std::printf("%zu\n", roots);
    std::fflush(stdout);
    std::_Exit(0);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const simdjson::padded_string text = simdjson::padded_string::load(argv[1]);
    if (std::string_view(argv[2]) == "nlohmann") {
        finish(nlohmann::json::parse(text.data(), text.data() + text.size()).at("gameObjects").size());
    }
    simdjson::dom::parser parser;
    finish(parser.parse(text)["gameObjects"].get_array().size());
}
