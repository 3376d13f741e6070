#pragma once

#include <cstddef>
#include <string_view>
#include <unordered_map>

#include "bake/reflect/type.hpp"
#include "importers/reporter.hpp"
#include "importers/unity/references.hpp"

namespace bake::importers::unity {

/// Turns the saved fields of one component into those of a scene file. Unity's text does not say whether `1` is a
/// number, a flag, an enum or a string, so the authoring type decides where there is one.
class FieldConverter {
public:
    FieldConverter(const Value& body, std::size_t holder, const References& references, Reporter& reporter);

    /// Adds to `component`. Fields that `type` lacks are left out if `known_only`. `type` may be null.
    void add_fields(Value& component, const Type* type, bool known_only);

private:
    void add_member(Value& group, const Value& saved, const Type* type, bool known_only);
    Value convert(const Value& saved, const Type* type);
    Value typed(const Value& saved, const Type& type);
    Value untyped(const Value& saved);
    Value group(const Value& saved, const Type* type);
    Value list(const Value& saved, const Type* element);
    Value enumeration(const Value& saved, const Type& type) const;
    Value vector(const Value& saved, const Type& type);
    const Value& managed(const Value& saved);

    const Value& body_;
    std::size_t holder_;
    const References& references_;
    Reporter& reporter_;
    /// The objects of [SerializeReference] fields, by id.
    std::unordered_map<std::string_view, const Value*> managed_;
    std::size_t managed_values_ = 0;
};

}  // namespace bake::importers::unity
