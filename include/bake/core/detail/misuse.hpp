#pragma once

#include <cstdio>
#include <cstdlib>

namespace bake::detail {

/// Ends a program that broke a rule of the API.
[[noreturn]] inline void abort_on_misuse(const char* what, const char* detail = "") {
    static_cast<void>(std::fprintf(stderr, "bake: %s%s\n", what, detail));
    std::abort();
}

}  // namespace bake::detail
