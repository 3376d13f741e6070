#include <algorithm>

#include "bake/runtime/section.hpp"
#include "core/flat_map.hpp"
#include "core/text.hpp"
#include "runtime/format/failure.hpp"
#include "runtime/format/value_layout.hpp"
#include "runtime/read/reader_state.hpp"

namespace bake {
namespace runtime {
namespace {

class SectionChecker {
public:
    explicit SectionChecker(const Section& section) : section_(section) {
        const detail::SectionState& state = detail::SectionState::of(section);
        const SectionInfo& first = state.file->sections.front();
        entities_in_zero_ = first.index == 0 ? first.entity_count : 0;
        heap_left_ = state.heap.size() + state.shared_heap.size();
    }

    void check() {
        for (const Archetype& archetype : section_.archetypes()) {
            const auto ids = archetype.ids;
            require(ids[0] != 0 && std::adjacent_find(ids.begin(), ids.end(), std::greater_equal<>()) == ids.end(),
                    "the ids are out of order");
            for (const RawColumn& column : archetype.columns) check_column(column);
        }
        const SectionInfo& info = section_.info();
        for (std::uint32_t row = 0; row < info.entity_count; ++row) {
            require(section_.path_step(info.first_entity + row).has_value(), "a path is broken");
        }
        value_or_fail(section_.assets());
    }

private:
    void require(bool condition, const char* otherwise) const {
        if (condition) return;
        fail_damaged("section " + std::to_string(section_.info().index) +
                     (component_ != nullptr ? ", component " + quote(component_->name) : "") + ": " + otherwise);
    }

    void check_column(const RawColumn& column) {
        component_ = column.type;
        const auto offsets = column.offsets;
        require(offsets.empty() || (offsets.front() == 0 && offsets.back() == column.values.count &&
                                    std::is_sorted(offsets.begin(), offsets.end())),
                "the buffer's offsets are out of order");
        check_values(layouts_.of(*column.type), column.values);
        component_ = nullptr;
    }

    void check_values(const ValueLayout& layout, RawValues values) {
        if (layout.is_opaque()) return;
        for (std::size_t i = 0; i < values.count; ++i) {
            const std::byte* value = values.data + i * layout.size;
            for (const auto& choice : layout.choices) {
                require(choice.exists_in(value), "a boolean or enum value does not exist");
            }
            for (const std::uint32_t offset : layout.entities) {
                const auto bits = load<std::uint64_t>(value + offset);
                require(bits <= entities_in_zero_ || section_.info().contains(bits - 1),
                        "an entity field points outside its section and section 0");
            }
            for (const auto& field : layout.handles) check_handle(field, load<detail::Handle>(value + field.offset));
        }
    }

    void check_handle(const ValueLayout::HandleField& field, detail::Handle stored) {
        const std::optional<detail::Handle> handle = section_.resolve(stored, *field.type);
        if (!handle) return require(false, "a string or list is outside its heap");
        if (stored.bits == 0 || field.element == nullptr || field.element->is_opaque()) return;
        const auto [element, is_new] = checked_lists_.insert(stored.bits);
        if (!is_new) return require(element == field.element, "a list is used with two types");
        element = field.element;
        // Overlapping lists would make a small file slow to check and huge to load.
        const std::uint64_t size = handle->count() * field.element->size;
        require(size <= heap_left_, "lists overlap");
        heap_left_ -= size;
        check_values(*field.element, {handle->address(), handle->count()});
    }

    const Section& section_;
    std::uint32_t entities_in_zero_ = 0;
    std::uint64_t heap_left_ = 0;
    const Type* component_ = nullptr;
    ValueLayouts layouts_;
    FlatMap<const ValueLayout*> checked_lists_;
};

}  // namespace
}  // namespace runtime

Result<void> Section::check() const {
    return runtime::guarded([&] { runtime::SectionChecker(*this).check(); });
}

}  // namespace bake
