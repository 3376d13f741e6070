#include "scene/read/file_reader.hpp"

#include <algorithm>
#include <iterator>

#include "core/hash.hpp"
#include "core/parallel.hpp"
#include "reflect/scene_keys.hpp"
#include "scene/read/object_reader.hpp"

namespace bake::scene {
namespace {

constexpr std::uint64_t scene_version = 1;

std::vector<Guess> guess_in_parallel(const ReadContext& context, std::string_view text, unsigned threads,
                                     Fragment& fragment) {
    const std::size_t grain = std::clamp<std::size_t>(text.size() / threads / 8, 64U << 10U, 4U << 20U);
    if (threads == 1 || text.size() < 2 * grain) return {};
    std::vector<std::vector<Guess>> parts(text.size() / grain + 1);
    std::vector<std::unique_ptr<ReadState>> states(threads);
    parallel_ranges(threads, text.size(), grain, [&](std::size_t begin, std::size_t end, unsigned worker) {
        if (!states[worker]) {
            states[worker] = std::make_unique<ReadState>(context, fragment, text, fragment.object_memory[worker],
                                                         fragment.string_memory[worker]);
        }
        parts[begin / grain] = ObjectReader(*states[worker])
                                   .guess(text, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end));
    });
    std::vector<Guess> guesses;
    for (std::vector<Guess>& part : parts) std::move(part.begin(), part.end(), std::back_inserter(guesses));
    return guesses;
}

/// Finds, in their old order, the earlier entries whose text is unchanged.
class EntryMatcher {
public:
    EntryMatcher(EarlierText earlier, std::string_view text) : earlier_(earlier), text_(text) {}

    /// The entry for the element at the reader, which stays where it is.
    Entry* match(json::Reader& reader) {
        const std::uint32_t begin = reader.offset();
        if (next_ == earlier_.entries.size() || reader.peek() != json::Token::object) return nullptr;
        // The usual edits leave the next entry or the one after it in place.
        for (std::size_t index = next_; index < std::min(next_ + 2, earlier_.entries.size()); ++index) {
            if (stands_at(index, begin)) return take(index);
        }
        if (++misses_in_a_row_ < 3) return nullptr;
        reader.skip();
        const std::uint64_t hash = hash_text(text_.substr(begin, reader.closed_at() - begin));
        reader.seek(begin);
        if (hashes_.empty()) {
            for (std::size_t index = next_; index < earlier_.entries.size(); ++index) {
                hashes_.emplace_back(hash_text(old_text(index)), index);
            }
            std::sort(hashes_.begin(), hashes_.end());
        }
        const auto found = std::lower_bound(hashes_.begin(), hashes_.end(), std::pair(hash, next_));
        if (found == hashes_.end() || found->first != hash || !stands_at(found->second, begin)) return nullptr;
        return take(found->second);
    }

private:
    std::string_view old_text(std::size_t index) const {
        const Entry& entry = *earlier_.entries[index];
        return earlier_.text.substr(entry.begin, entry.end - entry.begin);
    }

    bool stands_at(std::size_t index, std::uint32_t begin) const {
        return text_.substr(begin).starts_with(old_text(index));
    }

    Entry* take(std::size_t index) {
        next_ = index + 1;
        misses_in_a_row_ = 0;
        return earlier_.entries[index];
    }

    EarlierText earlier_;
    std::string_view text_;
    std::size_t next_ = 0;
    unsigned misses_in_a_row_ = 0;
    std::vector<std::pair<std::uint64_t, std::size_t>> hashes_;
};

void read_entries(ReadState& state, ObjectReader& objects, EntryMatcher* matcher, Fragment& fragment,
                  FileContents& contents) {
    json::Reader& reader = state.reader;
    if (matcher == nullptr || reader.peek() != json::Token::array) {
        objects.read_entries(fragment.entries);
        contents.items.reserve(fragment.entries.size());
        for (const Entry& entry : fragment.entries) contents.items.push_back({nullptr, entry.begin});
    } else {
        for (bool more = reader.enter_array(); more; more = reader.next_element()) {
            if (Entry* same = matcher->match(reader)) {
                contents.items.push_back({same, reader.offset()});
                reader.seek(reader.offset() + (same->end - same->begin));
            } else {
                contents.items.push_back({nullptr, reader.offset()});
                fragment.entries.emplace_back(*objects.read_element(0).first);
            }
        }
    }
    contents.list_end = reader.closed_at() - 1;
}

void read_version(ReadState& state) {
    const std::uint32_t offset = state.reader.offset();
    const std::optional<json::Integer> version = state.values.integer(Kind::u32);
    if (!version || version->magnitude == scene_version) return;
    throw json::SyntaxError{offset, "the scene has version " + std::to_string(version->magnitude) +
                                        ", and this release of bake reads version " + std::to_string(scene_version)};
}

void close_fragment(ReadState& state, Fragment& fragment) {
    const auto by_offset = [](const Finding& a, const Finding& b) { return a.offset < b.offset; };
    fragment.findings = std::exchange(state.findings, {});
    if (!std::is_sorted(fragment.findings.begin(), fragment.findings.end(), by_offset)) {
        std::stable_sort(fragment.findings.begin(), fragment.findings.end(), by_offset);
    }
    for (Entry& entry : fragment.entries) entry.fragment = &fragment;
    fragment.live_entries = fragment.entries.size();
}

}  // namespace

FileContents read_file_contents(const ReadContext& context, std::string_view text, EarlierText earlier,
                                unsigned threads, Fragment& fragment) {
    const bool is_first = earlier.entries.empty();
    if (!is_first) threads = 1;
    for (unsigned worker = 0; worker < threads; ++worker) {
        fragment.object_memory.emplace_back(is_first ? text.size() / threads / 2 : 0);
        fragment.string_memory.emplace_back();
    }
    std::vector<Guess> guesses = guess_in_parallel(context, text, threads, fragment);
    ReadState state(context, fragment, text, fragment.object_memory[0], fragment.string_memory[0]);
    ObjectReader objects(state);
    objects.use_guesses(std::move(guesses));
    EntryMatcher matcher(earlier, text);
    json::Reader& reader = state.reader;
    reader.seek(0);
    const std::uint32_t start = reader.offset();
    if (reader.peek() != json::Token::object) {
        throw json::SyntaxError{start, R"(a scene is an object such as {"gameObjects": []}, but this is )" +
                                           std::string(describe(reader.peek()))};
    }

    FileContents contents;
    unsigned seen = 0;
    bool has_objects = false;
    for (bool more = reader.enter_object(); more; more = reader.next_member()) {
        const auto [key, name, offset] = json::read_key(reader, keys::of_file);
        if (key == keys::of_file.size()) {
            state.values.unknown_key(name, offset, keys::of_file);
        } else if ((std::exchange(seen, seen | 1U << key) >> key & 1U) != 0) {
            state.values.repeated_key(name, offset);
        } else if (!reader.skip_null()) {
            const std::size_t first_problem = state.problems.size();
            if (key == keys::game_objects)
                read_entries(state, objects, is_first ? nullptr : &matcher, fragment, contents);
            if (key == keys::version) read_version(state);
            if (key == keys::scene_name) contents.name = state.values.string().value_or(String{}).view();
            has_objects |= key == keys::game_objects;
            state.values.add_step(first_problem, keys::of_file.at(key));
        }
    }
    reader.expect_end();
    if (!has_objects) state.values.error(start, R"(the scene has no "gameObjects")");

    close_fragment(state, fragment);
    state.file_problems(0, "");
    contents.findings = std::move(state.findings);
    Entry* next_new = fragment.entries.data();
    for (FileContents::Item& item : contents.items) {
        if (item.entry == nullptr) item.entry = next_new++;
    }
    return contents;
}

void read_lone_entry(const ReadContext& context, Fragment& fragment) {
    ReadState state(context, fragment, fragment.own_text.text(), fragment.object_memory.emplace_back(),
                    fragment.string_memory.emplace_back());
    state.reader.seek(0);
    fragment.entries.emplace_back(*ObjectReader(state).read_element(0).first);
    state.reader.expect_end();
    close_fragment(state, fragment);
}

}  // namespace bake::scene
