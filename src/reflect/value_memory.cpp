#include "reflect/value_memory.hpp"

#include "bake/core/math.hpp"

namespace bake {

void set_default(const Type& type, void* value) {
    if (type.size == 0) return;
    if (type.default_value.size() == type.size) {
        std::memcpy(value, type.default_value.data(), type.size);
        return;
    }
    std::memset(value, 0, type.size);
    if (type.kind == Kind::quat) store(value, Quat{});
    if (type.kind == Kind::mat3) store(value, Mat3{});
    if (type.kind == Kind::mat4) store(value, Mat4{});
    for (const Field& field : type.fields) set_default(*field.type, static_cast<std::byte*>(value) + field.offset);
}

}  // namespace bake
