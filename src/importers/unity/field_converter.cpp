#include "importers/unity/field_converter.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.hpp"
#include "importers/conventions.hpp"
#include "importers/unity/serialized.hpp"
#include "text/wording.hpp"

namespace bake::importers::unity {
namespace {

/// Shared objects are copied for each use, so a few lines can stand for very many.
constexpr std::size_t max_managed_values = 1'000'000;

/// Fields of MonoBehaviour itself.
bool is_script_header(std::string_view name) {
    return name == "m_Enabled" || name == "m_Script" || name == "m_Name" || name == "m_EditorClassIdentifier";
}

/// Integers keep their digits, which a double could not hold. What is no number stays text.
Value saved_number(const Value& saved) {
    if (const std::optional<std::int64_t> integer = saved.to_integer()) return Value::integer(*integer);
    const bool is_digits = saved.text.size() <= 20 && saved.text.find_first_not_of("0123456789") == std::string::npos;
    if (is_digits && !saved.text.empty() && saved.text[0] != '0')
        return {.form = Value::Form::number, .text = saved.text};
    const std::optional<double> real = to_real(saved);
    return real ? Value::number(*real) : Value::string(saved.text);
}

/// GUIDs and packed arrays can look like numbers. Only what prints back the same is taken for one.
Value guess_scalar(const Value& saved) {
    Value number = saved_number(saved);
    const bool is_fraction =
        saved.text.find('.') != std::string::npos || saved.text == "-0" || saved.text.find("e-") != std::string::npos;
    return number.is_number() && (number.text == saved.text || is_fraction) ? number : Value::string(saved.text);
}

/// Structs that only wrap a number or a vector, such as LayerMask and Unity.Mathematics' quaternion.
const Value& unwrap(const Value& saved) {
    const Value& inner = any_of(saved, {"m_Bits", "value", "Value"});
    const std::size_t members = saved.items.size() - (saved.find("serializedVersion") == nullptr ? 0 : 1);
    return !inner.is_null() && members == 1 ? inner : saved;
}

std::vector<const Value*> matrix_parts(const Value& saved, std::size_t order) {
    std::vector<const Value*> parts;
    for (std::size_t column = 0; column < order; ++column) {
        const Value& vector = saved["c" + std::to_string(column)];
        for (std::size_t row = 0; row < order; ++row) {
            parts.push_back(vector.is_map() ? vector.find(std::string_view("xyzw").substr(row, 1))
                                            : saved.find("e" + std::to_string(row) + std::to_string(column)));
        }
    }
    return parts;
}

/// Of a vector, a colour or a rectangle. Absent parts are null.
std::vector<const Value*> vector_parts(const Value& saved, std::size_t count) {
    constexpr std::array<std::array<std::string_view, 3>, 4> names{
        {{"x", "r", "x"}, {"y", "g", "y"}, {"z", "b", "width"}, {"w", "a", "height"}}};
    std::vector<const Value*> parts;
    for (const auto& name : std::span(names).first(count)) {
        const Value& part = any_of(saved, {name[0], name[1], name[2]});
        parts.push_back(part.is_null() ? nullptr : &part);
    }
    return parts;
}

/// A Color32 is one number, with red in its lowest byte.
Value packed_color(std::int64_t rgba, std::size_t count) {
    Value color = Value::list();
    for (std::size_t i = 0; i < count; ++i) {
        color.items.push_back(
            Value::single(static_cast<double>(static_cast<std::uint64_t>(rgba) >> (8 * i) & 0xFFU) / 255));
    }
    return color;
}

/// For an element that an override added to a list and gave no value.
Value blank_element(const Type& type) {
    if (type.kind == Kind::structure) return Value::map();
    if (type.kind == Kind::enumeration) return Value::string(type.values.front());
    if (detail::is_text(type.kind)) return Value::string("");
    if (type.kind <= Kind::f64) return Value::integer(0);
    std::vector<double> parts(type.size / sizeof(float));
    if (type.kind == Kind::quat) parts.back() = 1;
    return Value::singles(parts);
}

/// The scene reader ignores keys that start with an underscore, and has its own use for a few.
std::string unmatched_key(const std::string& name) {
    const std::string key = name.substr(std::min(name.find_first_not_of('_'), name.size()));
    return keys::is_among(key, keys::of_component) ? key + "_" : key;
}

}  // namespace

FieldConverter::FieldConverter(const Value& body, std::size_t holder, const References& references, Reporter& reporter)
    : body_(body), holder_(holder), references_(references), reporter_(reporter) {
    for (const Value& entry : body["references"]["RefIds"].elements())
        managed_.emplace(entry["rid"].text, &entry["data"]);
}

void FieldConverter::add_fields(Value& component, const Type* type, bool known_only) {
    for (const Value& saved : body_.items) {
        const bool is_managed_table = type != nullptr && saved.key == "references" && saved.find("RefIds") != nullptr;
        if (!is_script_header(saved.key) && !is_managed_table) add_member(component, saved, type, known_only);
    }
    component.drop_repeated_keys();
}

void FieldConverter::add_member(Value& group, const Value& saved, const Type* type, bool known_only) {
    const Field* field = type == nullptr ? nullptr : match_field(*type, saved.key);
    if (field != nullptr) {
        group.add(field->name, convert(saved, field->type.get()));
    } else if (!known_only && saved.key != "serializedVersion") {
        group.add(unmatched_key(saved.key), convert(saved, nullptr));
    }
}

Value FieldConverter::convert(const Value& saved, const Type* type) {
    Value converted = type == nullptr ? untyped(saved) : typed(managed(saved), *type);
    converted.place = saved.place;
    return converted;
}

const Value& FieldConverter::managed(const Value& saved) {
    if (saved.items.size() != 1 || saved.find("rid") == nullptr) return saved;
    const auto found = managed_.find(saved["rid"].text);
    const Value& data = found == managed_.end() ? saved["data"] : *found->second;
    managed_values_ += data.count();
    if (managed_values_ > max_managed_values) {
        reporter_.fail(saved.place, "serialised references expand to more than the limit of " +
                                        std::to_string(max_managed_values) + " values");
    }
    return data;
}

Value FieldConverter::typed(const Value& saved, const Type& type) {
    const bool is_blank = saved.items.empty() && saved.text.empty();
    if (type.kind == Kind::list) return list(saved, type.element.get());
    if (type.kind == Kind::string && !saved.is_map() && !saved.is_list()) return Value::string(saved.text);
    if (type.kind == Kind::asset || (type.kind == Kind::string && References::is_reference(saved)))
        return references_.asset(saved, type.kind == Kind::asset);
    if (is_blank) return {};
    switch (type.kind) {
        case Kind::link:
        case Kind::entity: return references_.entity(saved, holder_);
        case Kind::prefab: return references_.prefab(saved, holder_);
        case Kind::file: return references_.file(saved);
        case Kind::scene: return references_.scene(saved);
        case Kind::structure:
            return saved.is_map() && !References::is_reference(saved) ? group(saved, &type) : untyped(saved);
        case Kind::enumeration: return enumeration(saved, type);
        default: break;
    }
    const Value& inner = unwrap(saved);
    if (type.kind >= Kind::vec2 && type.kind <= Kind::mat4) return vector(inner, type);
    if (!inner.is_string()) return untyped(saved);
    if (type.kind == Kind::boolean && (inner.text == "0" || inner.text == "1"))
        return Value::boolean(inner.text == "1");
    // A LayerMask is an int that is saved without its sign.
    if (type.kind == Kind::i32 && inner.key == "m_Bits")
        return Value::integer(static_cast<std::int32_t>(inner.to_integer().value_or(0)));
    return saved_number(inner);
}

Value FieldConverter::untyped(const Value& saved) {
    if (References::is_reference(saved)) return references_.any(saved, holder_);
    if (saved.is_map()) return group(saved, nullptr);
    if (saved.is_list()) return list(saved, nullptr);
    return saved.is_null() ? Value{} : guess_scalar(saved);
}

Value FieldConverter::group(const Value& saved, const Type* type) {
    Value converted = Value::map();
    for (const Value& member : saved.items) add_member(converted, member, type, false);
    converted.drop_repeated_keys();
    return converted;
}

Value FieldConverter::list(const Value& saved, const Type* element) {
    if (saved.is_map()) return untyped(saved);
    const std::optional<Value> unpacked = saved.is_list() ? std::nullopt : unpack_array(saved, element);
    if (!saved.is_list() && !unpacked) return untyped(saved);
    Value converted = Value::list();
    for (const Value& item : (unpacked ? *unpacked : saved).items) {
        Value& added = converted.items.emplace_back(convert(item, element));
        if (added.is_null() && element != nullptr && !detail::is_reference(element->kind))
            added = blank_element(*element);
    }
    return converted;
}

Value FieldConverter::enumeration(const Value& saved, const Type& type) const {
    const std::optional<std::int64_t> index = saved.to_integer();
    if (!index) return Value::string(saved.text);
    if (*index >= 0 && std::cmp_less(*index, type.values.size()))
        return Value::string(type.values[static_cast<std::size_t>(*index)]);
    reporter_.error(saved.place.line == 0 ? body_.place : saved.place,
                    "the enum number " + saved.text + (saved.key.empty() ? "" : " of " + quote(saved.key)) +
                        " is out of range: the type lists " + counted(type.values.size(), "value") +
                        "; for flags or numbered values, use an integer field");
    return {};
}

Value FieldConverter::vector(const Value& saved, const Type& type) {
    const std::size_t count = type.size / sizeof(float);
    const std::optional<std::int64_t> rgba = saved["rgba"].to_integer();
    if (rgba && count <= 4) return packed_color(*rgba, count);
    const std::vector<const Value*> parts =
        count > 4 ? matrix_parts(saved, count == 9 ? 3 : 4) : vector_parts(saved, count);
    if (std::ranges::count(parts, nullptr) == std::ssize(parts)) return untyped(saved);
    Value converted = Value::list();
    for (const Value* part : parts)
        converted.items.push_back(part == nullptr ? Value::integer(0) : saved_number(*part));
    // All zeros is C#'s default quaternion, which Unity treats as no rotation.
    if (type.kind == Kind::quat &&
        std::ranges::all_of(converted.items, [](const Value& part) { return part.text == "0"; })) {
        converted.items.back() = Value::integer(1);
    }
    return converted;
}

}  // namespace bake::importers::unity
