#include "live/scene_store.hpp"

#include <gmock/gmock.h>

#include "bake/runtime/patch.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "format/byte_stream.hpp"
#include "format/sample_scenes.hpp"

namespace bake::test {
namespace {

using runtime::SceneStore;

struct Tally {
    std::uint8_t mark;
    std::uint32_t count;
    static constexpr auto schema =
        component("Tally", field("mark", &Tally::mark), field("count", &Tally::count)).buffer();
};

/// A scene of independent parts, with a store and a patched file that must both follow it.
class StoreFollower {
public:
    explicit StoreFollower(const runtime::SceneHeader& header) : parts_(6) {
        for (unsigned index = 0; index < parts_.size(); ++index) {
            parts_[index].header = header;
            remake(index, index);
        }
        store_.emplace(must(SceneStore::open(must(whole().encode()), 1)));
        patched_.emplace(whole().file());
    }

    void edit(std::mt19937& random) {
        const auto index = static_cast<unsigned>(random() % parts_.size());
        SceneBuilder& part = parts_[index];
        std::vector<std::uint64_t> old_ids;
        for (const auto& entry : part.objects) old_ids.push_back(entry.first);
        const auto number = static_cast<std::uint32_t>(random());
        if (old_ids.empty() || number % 4 == 0) {
            remake(index, number / 4);
        } else if (number % 4 == 1) {
            part.set_buffer(old_ids[0], std::vector<Tally>(number % 5 == 0 ? 1 : 2, {1, number}));
        } else {
            part.set(old_ids[0], pose_at(static_cast<float>(number % 200) - 100, 0, 0));
        }
        const std::vector<std::byte> patch = must(store_->replace(old_ids, must(part.encode()).bytes()));
        if (!patch.empty()) patched_ = must(apply_patch(*patched_, must(read_patch(patch))));
    }

    void expect_clean_bytes() {
        const std::string clean = whole().bytes();
        ASSERT_TRUE(as_text(must(store_->bytes())) == clean);
        ASSERT_TRUE(as_text(patched_->bytes()) == clean);
    }

private:
    void remake(unsigned index, unsigned seed) {
        std::vector<std::uint64_t> ids;
        for (unsigned i = 0; i < seed % 7; ++i) ids.push_back(hash_mix(index, i < 2 ? i : seed * 8 + i));
        parts_[index].objects.clear();
        fill_randomly(parts_[index], ids, seed);
    }

    SceneBuilder whole() const {
        SceneBuilder scene = parts_[0];
        for (const SceneBuilder& part : parts_) scene.objects.insert(part.objects.begin(), part.objects.end());
        return scene;
    }

    std::vector<SceneBuilder> parts_;
    std::optional<SceneStore> store_;
    std::optional<SceneFile> patched_;
};

TEST(SceneStore, BytesAndPatchesEqualAFreshEncodeAfterRandomEdits) {
    for (unsigned seed = 0; seed < 3; ++seed) {
        StoreFollower follower({"live", seed == 1, seed == 2});
        std::mt19937 random(seed);
        for (int step = 0; step < (seed == 0 ? 250 : 60); ++step) {
            follower.edit(random);
            if (random() % 3 == 0) continue;
            ASSERT_NO_FATAL_FAILURE(follower.expect_clean_bytes()) << "step " << step;
        }
    }
}

TEST(SceneStore, ChangesPlainFieldsInPlaceAcrossFrames) {
    SceneBuilder scene;
    scene.set(1, pose_at(0, 0, 0));
    scene.set_buffer(1, std::vector<Tally>(300'000, {1, 1}));
    SceneStore store = must(SceneStore::open(must(scene.encode()), 1));
    const std::byte* address = must(store.bytes()).data();
    scene.set(1, pose_at(1, 2, 3));
    scene.set_buffer(1, std::vector<Tally>(300'000, {2, 2}));
    must(store.replace(std::array<std::uint64_t, 1>{1}, must(scene.encode()).bytes()));
    EXPECT_EQ(must(store.bytes()).data(), address);
    EXPECT_TRUE(as_text(must(store.bytes())) == scene.bytes());
}

TEST(SceneStore, BoundsFollowMovesInsideOntoAndPastTheEdge) {
    SceneBuilder scene;
    scene.set(1, pose_at(0, 0, 0));
    scene.set(2, pose_at(10, 0, 10));
    scene.set(3, pose_at(5, 0, 5));
    SceneStore store = must(SceneStore::open(must(scene.encode()), 1));
    for (const float x : {6.0F, 10.0F, 20.0F, 15.0F, 5.0F, -1.0F, std::numeric_limits<float>::infinity(), 30.0F}) {
        SceneBuilder part;
        for (SceneBuilder* each : {&scene, &part}) each->set(3, pose_at(x, 0, 5));
        must(store.replace(std::array<std::uint64_t, 1>{3}, must(part.encode()).bytes()));
        EXPECT_TRUE(as_text(must(store.bytes())) == scene.bytes()) << x;
    }
}

TEST(SceneStore, RefusesAnIdOfAnotherEntityAndStaysAsItWas) {
    SceneStore store = must(SceneStore::open(must(camp_scene().encode()), 1));
    SceneBuilder part;
    part.objects = {{0x20, {"Impostor"}}, {0x99, {"New"}}};
    EXPECT_THAT(store.replace({}, must(part.encode()).bytes()).error().message, testing::HasSubstr("0000000000000020"));
    EXPECT_TRUE(as_text(must(store.bytes())) == camp_scene().bytes());
}

TEST(SceneStore, ReplacesEverything) {
    SceneStore store = must(SceneStore::open(must(camp_scene().encode()), 1));
    EXPECT_TRUE(must(store.replace_all(must(camp_scene().encode()))).empty());
    SceneBuilder next = edited_camp_scene();
    next.header = {"renamed", true, false};
    EXPECT_EQ(must(store.replace_all(must(next.encode()))), must(make_patch(camp_scene().file(), next.file())));
    EXPECT_TRUE(as_text(must(store.bytes())) == next.bytes());
}

}  // namespace
}  // namespace bake::test
