#include "reflect/value_codec.hpp"

#include "reflect/value_memory.hpp"

namespace bake {

void encode_value(const Type& type, const void* value, std::string& out) {
    const auto* bytes = static_cast<const char*>(value);
    if (type.kind == Kind::structure) {
        for (const Field& field : type.fields) encode_value(*field.type, bytes + field.offset, out);
        return;
    }
    if (!type.has_handles) {
        out.append(bytes, type.size);
        return;
    }
    const auto handle = load<detail::Handle>(value);
    const std::uint32_t count = handle.count();
    out.append(reinterpret_cast<const char*>(&count), sizeof count);
    if (type.kind != Kind::list) {
        out.append(String{handle}.view());
        return;
    }
    for (std::size_t i = 0; i < count; ++i) encode_value(*type.element, handle.address() + i * type.element->size, out);
}

bool decode_value(const Type& type, std::string_view& in, void* value, Arena& arena, Checks checks) {
    if (type.kind == Kind::structure) {
        for (const Field& field : type.fields) {
            if (!decode_value(*field.type, in, static_cast<std::byte*>(value) + field.offset, arena, checks))
                return false;
        }
        return true;
    }
    if (!type.has_handles) {
        if (in.size() < type.size) return false;
        if (type.kind == Kind::boolean && load<std::uint8_t>(in.data()) > 1) return false;
        if (type.kind == Kind::enumeration && checks == Checks::all &&
            load<std::uint32_t>(in.data()) >= type.values.size())
            return false;
        std::memcpy(value, in.data(), type.size);
        in.remove_prefix(type.size);
        return true;
    }
    if (in.size() < 4) return false;
    const auto count = load<std::uint32_t>(in.data());
    in.remove_prefix(4);
    if (count > in.size()) return false;  // No field or element is a tag, so each takes a byte at least.
    if (type.kind != Kind::list) {
        store(value, make_string(arena, in.substr(0, count)));
        in.remove_prefix(count);
        return true;
    }
    std::byte* elements = allocate_elements(arena, count, type.element->size);
    store(value, detail::Handle::to(elements));
    for (std::size_t i = 0; i < count; ++i) {
        if (!decode_value(*type.element, in, elements + i * type.element->size, arena, checks)) return false;
    }
    return true;
}

}  // namespace bake
