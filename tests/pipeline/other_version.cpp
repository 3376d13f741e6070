// What a plugin of a later, incompatible release looks like from outside.

#include <cstdint>

struct LaterEntry {
    std::uint32_t interface;
    const char* release;
};

extern "C" [[gnu::visibility("default")]] const LaterEntry* bake_plugins() {
    static const LaterEntry entry{99, "99.0.0"};
    return &entry;
}
