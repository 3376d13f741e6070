#include <gtest/gtest.h>

#include "bake/reflect/schema.hpp"
#include "reflect/type_info.hpp"
#include "reflect/value_codec.hpp"
#include "reflect/value_memory.hpp"

namespace bake {
namespace {

enum class Team { red, blue };

struct Order {
    bool urgent = true;
    Entity target;
    static constexpr auto schema = structure("Order", field("urgent", &Order::urgent), field("target", &Order::target));
};

struct Unit {
    Team team = Team::blue;
    String motto;
    List<Order> orders;
    static constexpr auto schema = component("Unit", field("team", &Unit::team).values("red", "blue"),
                                             field("motto", &Unit::motto).alias("cry"), field("orders", &Unit::orders));
};

struct Range {
    float low, high;
    static constexpr auto schema = component("Range", field("low", &Range::low), field("high", &Range::high));
};

struct SwappedRange {
    float high, low;
    static constexpr auto schema =
        component("Range", field("low", &SwappedRange::low), field("high", &SwappedRange::high));
};

TEST(Reflect, DescribesNestedFields) {
    const Type& type = type_of<Unit>();
    EXPECT_EQ(type.fields[1].offset, offsetof(Unit, motto));
    EXPECT_EQ(type.fields[1].aliases, std::vector<std::string>{"cry"});
    EXPECT_EQ(type_spelling(*type.fields[2].type), "Order[]");
    EXPECT_TRUE(type.has_entities);
    Unit unit{Team::red, {}, {}};
    set_default(type, &unit);
    EXPECT_EQ(unit.team, Team::blue);
}

TEST(Reflect, LayoutHashSeesTwoSwappedFieldsOfOneType) {
    EXPECT_NE(layout_hash(type_of<Range>()), layout_hash(type_of<SwappedRange>()));
}

TEST(Reflect, ValuesSurviveEncodingAndEveryTruncationIsRefused) {
    Arena arena;
    std::byte* orders = allocate_elements(arena, 1, sizeof(Order));
    store(orders, Order{false, {77}});
    const Unit unit{Team::red, make_string(arena, "onward"), {detail::Handle::to(orders)}};
    std::string bytes;
    encode_value(type_of<Unit>(), &unit, bytes);
    Unit copy;
    for (std::size_t size = 0; size <= bytes.size(); ++size) {
        std::string_view in = std::string_view(bytes).substr(0, size);
        EXPECT_EQ(decode_value(type_of<Unit>(), in, &copy, arena), size == bytes.size());
    }
    EXPECT_EQ(copy.motto.view(), "onward");
    EXPECT_EQ(copy.orders[0].target.bits, 77U);
}

}  // namespace
}  // namespace bake
