#pragma once

// The one flat form of a value: no padding and no addresses, so equal values have equal bytes.
// A string or list is its 32-bit count and its elements; a structure is its fields; the rest is as in memory.

#include <string>
#include <string_view>

#include "bake/reflect/type.hpp"
#include "core/arena.hpp"

namespace bake {

void encode_value(const Type& type, const void* value, std::string& out);

enum class Checks : std::uint8_t { all, any_enum_value };

/// Takes one value from the front of `in`, with its strings and lists in `arena`. False if the bytes run out, or
/// hold a boolean or enum value that does not exist.
bool decode_value(const Type& type, std::string_view& in, void* value, Arena& arena, Checks checks = Checks::all);

}  // namespace bake
