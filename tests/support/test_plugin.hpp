#pragma once

#include <array>
#include <functional>

#include "bake/plugin.hpp"
#include "support/bakery.hpp"

namespace bake::test {

/// An authoring type for tests to give bakers.
struct Probe {
    std::int32_t number = 0;
    Entity target;
    File file;
    static constexpr auto schema = authoring("Probe", field("number", &Probe::number), field("target", &Probe::target),
                                             field("file", &Probe::file));
};

struct Count {
    std::int64_t value = 0;
    static constexpr auto schema = component("Count", field("value", &Count::value));
};

struct Note {
    String text;
    static constexpr auto schema = component("Note", field("text", &Note::text)).buffer();
};

struct Pointer {
    Entity to;
    static constexpr auto schema = component("Pointer", field("to", &Pointer::to));
};

struct Flag {
    static constexpr auto schema = component("Flag");
};

struct Hint {
    std::int32_t value = 0;
    static constexpr auto schema = temporary("Hint", field("value", &Hint::value));
};

/// Links in a plugin that `define` fills, beside the types above. There are two, "first" and "second".
template <std::size_t Which = 0>
void use_plugin(Bakery& bakery, std::function<void(Plugin&)> define) {
    static std::function<void(Plugin&)> current;
    current = std::move(define);
    static const detail::PluginEntry entry{detail::plugin_interface,
                                           version,
                                           detail::library_layout,
                                           Which == 0 ? "first" : "second",
                                           [](Plugin& plugin) {
                                               plugin.components<Probe, Count, Note, Pointer, Flag, Hint>();
                                               current(plugin);
                                           },
                                           nullptr};
    bakery.options.linked_plugins.push_back(&entry);
}

/// The texts of an entity's Note buffer, joined by spaces.
inline std::string notes(const Baked& baked, const std::string& path) {
    std::string text;
    for (const Json& note : baked[path].value("Note", Json::array()))
        text += (text.empty() ? "" : " ") + note["text"].get<std::string>();
    return text;
}

}  // namespace bake::test
