#pragma once

#include <cstdint>
#include <vector>

#include "importers/unity/link/linked_file.hpp"

namespace bake::importers::unity {

/// The section that the Entities package's script puts each object in. A scene file may not refer across sections,
/// where Unity drops the reference, so the import must know them.
class Sections {
public:
    /// `objects` are those that are kept, parents first.
    Sections(LinkedFile& file, const std::vector<std::size_t>& objects, Context& context);

    bool are_used() const { return !ranges_.empty(); }
    /// 0 for no_index.
    std::uint32_t of(std::size_t object) const { return object < ranges_.size() ? ranges_[object].own : 0; }
    bool may_refer(std::size_t holder, std::size_t target) const { return of(target) == 0 || of(target) == of(holder); }
    bool may_refer_to_descendants(std::size_t object) const;

private:
    struct Range {
        std::uint32_t own = 0;
        // Of the object and its descendants, apart from section 0.
        std::uint32_t lowest = UINT32_MAX;
        std::uint32_t highest = 0;
    };

    std::vector<Range> ranges_;  ///< By element.
};

/// As saved by the package's section script.
const Value& saved_section(const Value& body);

}  // namespace bake::importers::unity
