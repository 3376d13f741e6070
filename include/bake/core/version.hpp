#pragma once

namespace bake {

inline constexpr const char* version = "1.0.0";

}  // namespace bake
