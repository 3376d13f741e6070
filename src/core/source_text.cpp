#include "core/source_text.hpp"

#include <algorithm>
#include <cstring>

#include "core/files.hpp"
#include "core/text.hpp"

namespace bake {
namespace {

using namespace std::string_view_literals;

Result<Pages> from_utf16(std::string_view bytes, bool big_endian) {
    if (bytes.size() % 2 != 0) return Error{"the file is UTF-16, but ends in the middle of a character"};
    const auto unit = [&](std::size_t at) {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return static_cast<char32_t>(big_endian ? first << 8U | second : second << 8U | first);
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    for (std::size_t at = 2; at < bytes.size(); at += 2) {
        char32_t code_point = unit(at);
        if ((code_point & 0xFC00U) == 0xD800U && at + 2 < bytes.size() && (unit(at + 2) & 0xFC00U) == 0xDC00U) {
            at += 2;
            code_point = 0x10000 + ((code_point & 0x3FFU) << 10U | (unit(at) & 0x3FFU));
        } else if ((code_point & 0xF800U) == 0xD800U) {
            const auto line = std::count(text.begin(), text.end(), '\n') + 1;
            return Error{"the file is UTF-16, but line " + std::to_string(line) + " has half a surrogate pair"};
        }
        append_utf8(text, code_point);
    }
    if (text.size() > max_input_size) return Error{"as UTF-8, the file is larger than the limit of 2 GiB"};
    return padded_copy(text);
}

bool is_continuation(char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

}  // namespace

bool is_written_by_bake(std::string_view start) {
    return start.starts_with("\211BK");
}

Result<Pages> decode_text(Pages bytes) {
    const std::string_view text = bytes.text();
    if (is_written_by_bake(text)) return Error{"this is a baked file, not the source that it came from"};
    if (text.starts_with("\xFF\xFE\0\0"sv) || text.starts_with("\0\0\xFE\xFF"sv)) {
        return Error{"the file is UTF-32; save it as UTF-8"};
    }
    if (text.starts_with("\xFF\xFE")) return from_utf16(text, false);
    if (text.starts_with("\xFE\xFF")) return from_utf16(text, true);
    if (text.size() >= 2 && (text[0] == '\0') != (text[1] == '\0')) {
        return Error{"the file looks like UTF-16 without a byte order mark; save it as UTF-8"};
    }
    if (text.starts_with("version https://git-lfs")) {
        return Error{"this is a Git LFS pointer, not the file itself; run `git lfs pull`"};
    }
    if (text.starts_with("\xEF\xBB\xBF")) {
        std::memmove(bytes.data(), bytes.data() + 3, text.size() - 3);
        std::memset(bytes.data() + text.size() - 3, 0, 3);
        bytes.truncate(text.size() - 3);
    }
    return bytes;
}

void LineFinder::locate(std::size_t offset, Diagnostic& diagnostic) {
    offset = std::min(offset, text_.size());
    if (offset < offset_) *this = LineFinder(text_);
    const std::string_view passed = text_.substr(offset_, offset - offset_);
    std::size_t line_start = 0;
    for (std::size_t at = passed.find('\n'); at != std::string_view::npos; at = passed.find('\n', at + 1)) {
        ++line_;
        line_start = at + 1;
    }
    for (std::size_t at = passed.find('\r'); at != std::string_view::npos; at = passed.find('\r', at + 1)) {
        if (text_.substr(offset_ + at + 1, 1) == "\n") continue;
        ++line_;
        line_start = std::max(line_start, at + 1);
    }
    if (line_start != 0) column_ = 1;
    for (const char c : passed.substr(line_start)) column_ += is_continuation(c) ? 0U : 1U;
    offset_ = offset;

    constexpr std::size_t reach = 60;
    std::size_t begin = offset;
    while (begin > 0 && !is_line_end(text_[begin - 1]) && offset - begin < reach) --begin;
    while (begin < offset && is_continuation(text_[begin])) ++begin;
    std::size_t end = offset;
    while (end < text_.size() && !is_line_end(text_[end]) && end - offset < reach) ++end;
    while (end > offset && end < text_.size() && is_continuation(text_[end])) --end;
    diagnostic.line = line_;
    diagnostic.column = column_;
    diagnostic.excerpt = text_.substr(begin, end - begin);
    diagnostic.excerpt_offset = static_cast<std::uint32_t>(offset - begin);
}

}  // namespace bake
