// Start from a copy of tests/format/frozen as the corpus.

#include <cstddef>
#include <cstdint>

#include "format/untrusted_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    bake::test::exercise_patch({data, data + size});
    return 0;
}
