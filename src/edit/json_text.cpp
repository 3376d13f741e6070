#include "edit/json_text.hpp"

#include <algorithm>

#include "core/padded.hpp"
#include "core/text.hpp"
#include "json/writer.hpp"

namespace bake::edit {
namespace {

const json::Node& child_around(const json::Node& node, std::uint32_t offset) {
    const auto child = std::partition_point(node.children.begin(), node.children.end(),
                                            [&](const json::Node& item) { return item.end <= offset; });
    if (child == node.children.end()) throw json::SyntaxError{offset, "the value is nested too deeply to be edited"};
    return *child;
}

const json::Node* member_or_null(const json::Node& object, std::string_view key) {
    const auto found = std::find_if(object.children.begin(), object.children.end(),
                                    [&](const json::Node& child) { return equal_ignoring_case(child.key, key); });
    return found != object.children.end() ? &*found : nullptr;
}

}  // namespace

void JsonText::assign(std::string text) {
    const Pages padded = padded_copy(text);
    json::Reader reader(padded.text());
    root_ = json::read_node(reader, padded.text());
    reader.expect_end();
    text_ = std::move(text);
}

void JsonText::splice(std::uint32_t begin, std::uint32_t end, std::string_view replacement) {
    assign(std::string(text_).replace(begin, end - begin, replacement));
    if (followed_ >= end) followed_ += static_cast<std::uint32_t>(replacement.size()) - (end - begin);
}

const json::Node& JsonText::holder_of(std::uint32_t offset) const {
    const json::Node* node = &root_;
    while (child_around(*node, offset).offset != offset) node = &child_around(*node, offset);
    return *node;
}

const json::Node& JsonText::at(std::uint32_t offset) const {
    return root_.offset == offset ? root_ : child_around(holder_of(offset), offset);
}

std::uint32_t JsonText::set(std::uint32_t object, std::string_view key, std::string_view value) {
    const json::Node* member = member_or_null(at(object), key);
    if (member == nullptr) return append(object, value, &key);
    const std::uint32_t offset = member->offset;
    splice(offset, member->end, value);
    return offset;
}

std::uint32_t JsonText::ensure(std::uint32_t object, std::string_view key, std::string_view value) {
    const json::Node* member = at(object).find(key);
    return member != nullptr ? member->offset : set(object, key, value);
}

std::uint32_t JsonText::append(std::uint32_t container, std::string_view value, const std::string_view* key) {
    const json::Node& node = at(container);
    if (node.token != (key != nullptr ? json::Token::object : json::Token::array)) {
        throw json::SyntaxError{container,
                                "the scene has " + std::string(describe(node.token)) + " where the edit goes"};
    }
    const std::uint32_t position = node.children.empty() ? node.offset + 1 : node.children.back().end;
    const std::string lead = (node.children.empty() ? "" : ", ") + (key != nullptr ? json::quoted(*key) + ": " : "");
    splice(position, position, lead + std::string(value));
    return position + static_cast<std::uint32_t>(lead.size());
}

void JsonText::remove(std::uint32_t value) {
    const json::Node& holder = holder_of(value);
    const json::Node* node = &at(value);
    const auto start = [&](const json::Node* item) {
        return holder.token == json::Token::object ? item->key_offset : item->offset;
    };
    if (node != &holder.children.back()) return splice(start(node), start(node + 1), "");
    if (node != &holder.children.front()) return splice((node - 1)->end, node->end, "");
    splice(start(node), holder.end - 1, "");
}

void JsonText::remove_member(std::uint32_t object, std::string_view key) {
    if (const json::Node* member = member_or_null(at(object), key)) remove(member->offset);
}

}  // namespace bake::edit
