#include "importers/gltf/json_reader.hpp"

#include <cmath>

namespace bake::importers::gltf {
namespace {

Value read_number(json::Reader& reader) {
    const std::uint32_t offset = reader.offset();
    const json::Number number = reader.number();
    const bool is_integer = number.text.find_first_of(".eE") == std::string_view::npos && number.to_integer();
    if (is_integer && number.text != "-0") return {.form = Value::Form::number, .text = std::string(number.text)};
    if (std::isinf(number.to_double())) throw json::SyntaxError{offset, "the number is too large"};
    return Value::number(number.to_double());
}

}  // namespace

Value read_value(json::Reader& reader, std::size_t depth) {
    const json::Token token = reader.peek();
    if (token == json::Token::number) return read_number(reader);
    if (token == json::Token::string) return Value::string(reader.string());
    if (token == json::Token::boolean) return Value::boolean(reader.boolean());
    if (reader.skip_null()) return {};

    if (depth == ValueBuilder::max_depth) throw json::SyntaxError{reader.offset(), ValueBuilder::depth_message()};
    Value container = token == json::Token::object ? Value::map() : Value::list();
    if (token == json::Token::object) {
        for (bool more = reader.enter_object(); more; more = reader.next_member()) {
            const std::string key(reader.key());
            container.add(key, read_value(reader, depth + 1));
        }
    } else {
        for (bool more = reader.enter_array(); more; more = reader.next_element()) {
            container.items.push_back(read_value(reader, depth + 1));
        }
    }
    return container;
}

Value parse_json(std::string_view text) {
    json::Reader reader(text);
    Value value = read_value(reader, 0);
    reader.expect_end();
    return value;
}

}  // namespace bake::importers::gltf
