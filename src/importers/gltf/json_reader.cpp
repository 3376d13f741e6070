#include "importers/gltf/json_reader.hpp"

#include <nlohmann/json.hpp>
#include <utility>

namespace bake::importers::gltf {
namespace {

/// Receives the events of nlohmann's parser, which does not recurse.
struct JsonEvents {
    ValueBuilder builder;
    ParsedJson result;

    bool null() { return add({}); }
    bool boolean(bool value) { return add(Value::boolean(value)); }
    bool number_integer(std::int64_t value) { return add(Value::integer(value)); }
    bool number_unsigned(std::uint64_t value) {
        return add({.form = Value::Form::number, .text = std::to_string(value)});
    }
    bool number_float(double value, const std::string& /*text*/) { return add(Value::number(value)); }
    bool string(const std::string& text) { return add(Value::string(text)); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Value::map()); }
    bool start_array(std::size_t /*size*/) { return open(Value::list()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(const std::string& name) {
        builder.key(name);
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const std::exception& error) {
        // The library's text starts with its own code and position, and may end with a token of any length.
        std::string_view reason = error.what();
        const std::size_t dash = reason.find(" - ");
        reason.remove_prefix(dash == std::string_view::npos ? reason.find("] ") + 2 : dash + 3);
        result.error = "invalid JSON: " + std::string(reason.substr(0, reason.find("; last read")).substr(0, 200));
        result.error_offset = position == 0 ? 0 : position - 1;
        return false;
    }

    bool add(Value value) {
        builder.add(std::move(value));
        return true;
    }

    bool open(Value container) {
        if (!builder.open(std::move(container))) result.error = ValueBuilder::depth_message();
        return result.error.empty();
    }

    bool close() {
        builder.close();
        return true;
    }
};

}  // namespace

ParsedJson parse_json(std::string_view text) {
    JsonEvents events;
    if (nlohmann::json::sax_parse(text.begin(), text.end(), &events, nlohmann::json::input_format_t::json, true,
                                  true)) {
        events.result.value = events.builder.take();
    }
    return std::move(events.result);
}

}  // namespace bake::importers::gltf
