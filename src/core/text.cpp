#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

namespace bake {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";

/// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> before(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> current(b.size() + 1);
    std::iota(previous.begin(), previous.end(), 0);
    const auto same = [&](std::size_t i, std::size_t j) { return to_lower(a[i - 1]) == to_lower(b[j - 1]); };
    for (std::size_t i = 1; i <= a.size(); ++i) {
        current[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            current[j] = std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
                current[j] = std::min(current[j], before[j - 2] + 1);
        }
        before.swap(previous);
        previous.swap(current);
    }
    return previous.back();
}

}  // namespace

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = to_lower(c);
    return lower;
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 200;
    if (text.size() <= longest) return '"' + std::string(text) + '"';
    std::size_t cut = longest;
    while (cut > 0 && (static_cast<unsigned char>(text[cut]) & 0xC0U) == 0x80U) --cut;
    return '"' + std::string(text.substr(0, cut)) + "...\"";
}

std::string did_you_mean(std::string_view written, std::span<const std::string_view> candidates) {
    constexpr std::size_t longest_compared = 256;
    if (written.size() > longest_compared) return {};
    std::size_t best_distance = std::max<std::size_t>(written.size() / 3, 2) + 1;
    std::string_view best;
    for (const std::string_view candidate : candidates) {
        const std::size_t shorter = std::min(candidate.size(), written.size());
        const std::size_t longer = std::max(candidate.size(), written.size());
        const bool is_prefix =
            shorter >= 3 && equal_ignoring_case(candidate.substr(0, shorter), written.substr(0, shorter));
        if (!is_prefix && longer - shorter > best_distance) continue;
        const std::size_t distance =
            is_prefix ? std::min<std::size_t>(longer - shorter, 2) : edit_distance(written, candidate);
        if (distance >= longer) continue;
        if (distance < best_distance || (distance == best_distance && candidate < best)) {
            best_distance = distance;
            best = candidate;
        }
    }
    return best.empty() ? std::string() : "; did you mean " + quote(best) + "?";
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const auto first = static_cast<unsigned char>(text[0]);
        const std::size_t length = utf8_length(text);
        const bool is_c1_control = length == 2 && first == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0;
        if (length == 0 || first < 0x20 || first == 0x7F || is_c1_control) {
            result += {'\\', 'x', hex_digits[first >> 4U], hex_digits[first & 15U]};
            text.remove_prefix(1);
        } else {
            result += text.substr(0, length);
            text.remove_prefix(length);
        }
    }
    return result;
}

std::string id_text(std::uint64_t id) {
    std::string text(16, '0');
    for (auto digit = text.rbegin(); digit != text.rend(); ++digit, id >>= 4U) *digit = hex_digits[id & 15U];
    return text;
}

std::size_t utf8_length(std::string_view text) {
    if (text.empty()) return 0;
    const auto first = static_cast<unsigned char>(text[0]);
    if (first < 0x80) return 1;
    if (first < 0xC2 || first > 0xF4) return 0;
    const std::size_t length = 2 + static_cast<std::size_t>(first >= 0xE0) + static_cast<std::size_t>(first >= 0xF0);
    if (text.size() < length) return 0;
    char32_t code_point = first & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        const auto next = static_cast<unsigned char>(text[i]);
        if ((next & 0xC0U) != 0x80U) return 0;
        code_point = code_point << 6U | (next & 0x3FU);
    }
    constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
    return code_point < smallest[length] || code_point > 0x10FFFF || is_surrogate ? 0 : length;
}

void append_utf8(std::string& text, char32_t code_point) {
    if (code_point < 0x80) {
        text += static_cast<char>(code_point);
        return;
    }
    const unsigned trailing = 1U + (code_point >= 0x800 ? 1U : 0U) + (code_point >= 0x10000 ? 1U : 0U);
    text += static_cast<char>((0xFF80U >> trailing) | code_point >> (6 * trailing));
    for (unsigned i = trailing; i-- > 0;) text += static_cast<char>(0x80U | (code_point >> (6 * i) & 0x3FU));
}

}  // namespace bake
