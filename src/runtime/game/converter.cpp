#include "runtime/game/converter.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "reflect/value_memory.hpp"

namespace bake::runtime {
namespace {

/// Exact, since nothing of 64 bits is ever widened.
double narrow_number(Kind kind, const std::byte* value) {
    switch (kind) {
        case Kind::i8: return load<std::int8_t>(value);
        case Kind::i16: return load<std::int16_t>(value);
        case Kind::i32: return load<std::int32_t>(value);
        case Kind::u8: return load<std::uint8_t>(value);
        case Kind::u16: return load<std::uint16_t>(value);
        case Kind::u32: return load<std::uint32_t>(value);
        default: return load<float>(value);
    }
}

void widen_number(const Conversion& conversion, const std::byte* from, std::byte* to) {
    const double value = narrow_number(conversion.from->kind, from);
    if (conversion.to->kind == Kind::f64) return store(to, value);
    if (conversion.to->kind == Kind::f32) return store(to, static_cast<float>(value));
    const auto whole = static_cast<std::int64_t>(value);
    std::memcpy(to, &whole, conversion.to->size);
}

}  // namespace

Result<void> Converter::convert(const Conversion& conversion, RawValues from, std::byte* to) {
    if (convert_all(conversion, from, to)) return {};
    return error_;
}

bool Converter::convert_all(const Conversion& conversion, RawValues from, std::byte* to) {
    const std::size_t from_size = conversion.from->size;
    const std::size_t to_size = conversion.to->size;
    if (from.count == 0 || to_size == 0) return true;
    if (conversion.is_plain) {
        std::memcpy(to, from.data, from.count * to_size);
        return true;
    }
    for (std::size_t i = 0; i < from.count; ++i) {
        if (conversion.needs_default) set_default(*conversion.to, to + i * to_size);
        if (!convert_value(conversion, from.data + i * from_size, to + i * to_size)) return false;
    }
    return true;
}

bool Converter::convert_value(const Conversion& conversion, const std::byte* from, std::byte* to) {
    if (conversion.is_plain) {
        std::memcpy(to, from, conversion.to->size);
        return true;
    }
    switch (conversion.to->kind) {
        case Kind::structure: return convert_structure(conversion, from, to);
        case Kind::enumeration: return convert_enum(conversion, load<std::uint32_t>(from), to);
        case Kind::entity:
        case Kind::prefab: return convert_entity(conversion, load<std::uint64_t>(from), to);
        case Kind::string:
        case Kind::asset:
        case Kind::file:
        case Kind::list: return convert_handle(conversion, load<detail::Handle>(from), to);
        case Kind::boolean: *to = *from; return *from <= std::byte{1} || fail_damaged(conversion);
        case Kind::vec3:
        case Kind::vec4: std::memcpy(to, from, conversion.from->size); return true;
        default: widen_number(conversion, from, to); return true;
    }
}

bool Converter::convert_structure(const Conversion& conversion, const std::byte* from, std::byte* to) {
    for (const Conversion& part : conversion.parts) {
        if (!convert_value(part, from + part.from_offset, to + part.to_offset)) return false;
    }
    if (targets_.assets == nullptr) return true;
    bool is_valid = true;
    for (const Field* field : conversion.default_assets) {
        const auto may_hold_assets = [](const Type& type) { return type.has_handles; };
        rewrite_leaves(*field->type, to + field->offset, *targets_.entity_lists->arena, may_hold_assets,
                       [&](const Type& leaf, void* value) {
                           if (leaf.kind == Kind::asset)
                               is_valid &= convert_asset(conversion, load<Asset>(value), value);
                       });
    }
    return is_valid;
}

bool Converter::convert_enum(const Conversion& conversion, std::uint32_t value, std::byte* to) {
    if (value >= conversion.enum_values.size()) return fail_damaged(conversion);
    if (conversion.enum_values[value] == Conversion::no_value) {
        return fail(conversion, "the game's enum has no value " + quote(conversion.from->values[value]));
    }
    store(to, conversion.enum_values[value]);
    return true;
}

bool Converter::convert_entity(const Conversion& conversion, std::uint64_t field, std::byte* to) {
    const bool is_kept = field == 0 || targets_.entities == nullptr;
    const std::optional<Entity> entity =
        is_kept ? Entity{field} : targets_.entities->find(field, conversion.from->kind);
    if (!entity) return fail_damaged(conversion);
    store(to, *entity);
    return true;
}

bool Converter::convert_handle(const Conversion& conversion, detail::Handle handle, std::byte* to) {
    store(to, detail::Handle{});
    if (handle.bits == 0) return true;
    ValuePool& pool = conversion.to->has_entities ? *targets_.entity_lists : *targets_.pool;
    if (pool.memos.size() <= conversion.serial) pool.memos.resize(conversion.serial + 1);
    if (const detail::Handle* known = pool.memos[conversion.serial].handles.find(handle.bits)) {
        store(to, *known);
        return true;
    }
    const std::optional<detail::Handle> contents = section_.resolve(handle, *conversion.from);
    if (!contents) return fail_damaged(conversion);
    // Only lists that overlap can add up to more than the section, and they would take memory without bound.
    const std::uint64_t stride = conversion.from->element ? std::max(conversion.from->element->size, 1U) : 1;
    pool.memos[conversion.serial].bytes_read += contents->count() * stride;
    if (pool.memos[conversion.serial].bytes_read > section_.info().size) return fail_damaged(conversion);
    if (!copy_contents(conversion, *contents, *pool.arena, to)) {
        pool.memos[conversion.serial].bytes_read -= contents->count() * stride;
        return false;
    }
    pool.memos[conversion.serial].handles[handle.bits] = load<detail::Handle>(to);
    return true;
}

bool Converter::copy_contents(const Conversion& conversion, detail::Handle contents, Arena& arena, std::byte* to) {
    if (conversion.to->kind == Kind::list) {
        std::byte* elements = allocate_elements(arena, contents.count(), conversion.to->element->size);
        store(to, detail::Handle::to(elements));
        return convert_all(conversion.parts[0], {contents.address(), contents.count()}, elements);
    }
    if (conversion.to->kind == Kind::asset && targets_.assets != nullptr) {
        return convert_asset(conversion, String{contents}, to);
    }
    store(to, make_string(arena, String{contents}));
    return true;
}

bool Converter::convert_asset(const Conversion& conversion, std::string_view name, void* to) {
    const Result<Asset> asset = targets_.assets->resolve(name);
    if (!asset) return fail(conversion, asset.error().message);
    store(to, *asset);
    return true;
}

bool Converter::fail(const Conversion& conversion, const std::string& reason) {
    error_ = {conversion.place + ": " + reason};
    return false;
}

Result<void> check_rows(const Archetype& archetype, const RawColumn& column) {
    const std::size_t rows = archetype.ids.size();
    const std::span<const std::uint32_t> offsets = column.offsets;
    const bool is_whole = column.type->is_buffer
                              ? offsets.size() == rows + 1 && offsets.back() <= column.values.count &&
                                    std::is_sorted(offsets.begin(), offsets.end())
                              : column.values.count == rows;
    if (is_whole) return {};
    return Error{"component " + quote(column.type->name) + ": the file is damaged"};
}

}  // namespace bake::runtime
