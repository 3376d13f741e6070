#pragma once

#include "bake/reflect/type.hpp"
#include "bake/runtime/section.hpp"

namespace bake::runtime {

/// Compares contents, not padding or addresses. Numbers are equal if their bits are.
bool have_equal_contents(const Type& type, RawValues a, RawValues b);

}  // namespace bake::runtime
