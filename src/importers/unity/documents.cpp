#include "importers/unity/documents.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <utility>

#include "core/file_signs.hpp"
#include "core/padded.hpp"
#include "importers/unity/yaml_reader.hpp"
#include "text/source_text.hpp"

namespace bake::importers::unity {
namespace {

/// Removes the first line, with its line end, and gives it without.
std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    return line;
}

std::string unity_text(std::string_view bytes, Place whole_file, Reporter& reporter) {
    const Result<Pages> decoded = decode_text(padded_copy(bytes));
    const std::string_view start = (decoded ? decoded->text() : bytes).substr(0, 64);
    if (!start.starts_with('%') && !start.starts_with("\xFF\xFE") && !start.starts_with("\xFE\xFF") &&
        start.find('\0') != std::string_view::npos) {
        reporter.fail(whole_file,
                      "this is a binary-serialised Unity file; in Unity, set Project Settings > Editor > Asset "
                      "Serialization to Force Text, and save it again");
    }
    if (!decoded) reporter.fail(whole_file, decoded.error().message);
    std::string text(decoded->text());
    std::size_t kept = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\r' || text[at + 1] != '\n') text[kept++] = text[at] == '\r' ? '\n' : text[at];
    }
    text.resize(kept);
    return text;
}

/// `--- !u!4 &123 stripped`, which no YAML parser accepts.
Document parse_header(std::string_view line, Place place, Reporter& reporter) {
    Document document;
    const std::size_t anchor = line.find(" &");
    const char* digits = anchor == std::string_view::npos ? line.end() : line.data() + anchor + 2;
    if (!line.starts_with("--- !u!") || std::from_chars(digits, line.end(), document.id).ec != std::errc()) {
        reporter.fail(place, "expected an object's header, such as \"--- !u!1 &123\", with an id that fits 64 bits");
    }
    document.stripped = line.find(" stripped") != std::string_view::npos;
    return document;
}

/// The class line and the shared fields of a component, on their own lines.
std::string shared_fields(std::string_view text) {
    constexpr std::array<std::string_view, 6> names{"m_GameObject:",         "m_Enabled:",
                                                    "m_PrefabInstance:",     "m_PrefabInternal:",
                                                    "m_PrefabParentObject:", "m_CorrespondingSourceObject:"};
    std::string kept(take_line(text));
    std::size_t line_ends = 0;
    bool keeps = false;
    while (!text.empty()) {
        const std::string_view line = take_line(text);
        if (!line.starts_with("   ")) {
            keeps = line.starts_with("  ") &&
                    std::ranges::any_of(names, [&](auto name) { return line.substr(2).starts_with(name); });
        }
        ++line_ends;
        if (keeps) kept.append(std::exchange(line_ends, 0), '\n').append(line);
    }
    return kept;
}

Value parse_body(std::string_view text, Place header, const std::function<bool(std::string_view)>& wanted,
                 Reporter& reporter) {
    const Place start{header.file, header.line + 1};
    const bool is_skimmed =
        !text.starts_with('\n') && !text.starts_with('#') && !wanted(text.substr(0, text.find(':')));
    Value outer = is_skimmed ? parse_yaml(shared_fields(text), start, reporter) : parse_yaml(text, start, reporter);
    if (!outer.is_map() || outer.items.size() != 1 || (!outer.items[0].is_map() && !is_skimmed)) {
        reporter.fail(header, "the object is truncated or damaged: expected a class name with fields below it");
    }
    Value body = std::move(outer.items[0]);
    body.form = Value::Form::map;
    body.place = header;
    return body;
}

struct Chunk {
    std::string_view header;
    Place place;
    std::string_view text;
};

std::vector<Chunk> split_chunks(std::string_view text, std::uint32_t file, Reporter& reporter) {
    std::vector<Chunk> chunks;
    for (Place place{file, 1}; !text.empty(); ++place.line) {
        const std::string_view line = take_line(text);
        if (is_conflict_marker(line)) reporter.fail(place, conflict_marker_advice);
        if (line.starts_with("---")) {
            chunks.push_back({line, place, text.substr(0, 0)});
        } else if (!chunks.empty()) {
            chunks.back().text = {chunks.back().text.data(), text.data()};
        } else if (!line.empty() && !line.starts_with('%') && !line.starts_with('#')) {
            reporter.fail(place, "this is not a Unity file in text form, which starts with \"%YAML 1.1\"");
        }
    }
    return chunks;
}

}  // namespace

UnityFile read_documents(std::string_view bytes, std::uint32_t file,
                         const std::function<bool(std::string_view)>& wanted, Reporter& reporter) {
    const std::string text = unity_text(bytes, {file, 0}, reporter);
    const std::vector<Chunk> chunks = split_chunks(text, file, reporter);
    if (chunks.empty()) reporter.fail({file, 0}, "the file is empty or truncated: it holds no Unity objects");
    UnityFile result{.documents = {}, .number = file, .ends_mid_line = !text.ends_with('\n')};
    result.documents.reserve(chunks.size());
    for (const Chunk& chunk : chunks) {
        Document& document = result.documents.emplace_back(parse_header(chunk.header, chunk.place, reporter));
        document.body = parse_body(chunk.text, chunk.place, wanted, reporter);
    }
    return result;
}

}  // namespace bake::importers::unity
