#include "cli/diagnostic_text.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "core/text.hpp"

namespace bake::cli {
namespace {

std::string shown_source(std::string source) {
    std::replace(source.begin(), source.end(), '\t', ' ');
    return printable(source);
}

/// East Asian scripts and emoji take two cells of a terminal, and combining accents none.
std::size_t cells_of(std::string_view valid_utf8) {
    std::size_t cells = 0;
    for (const char c : valid_utf8) {
        const auto byte = static_cast<unsigned char>(c);
        const bool is_continuation = (byte & 0xc0U) == 0x80;
        const bool is_wide = (byte >= 0xe3 && byte <= 0xed) || byte == 0xf0;
        if (!is_continuation && byte != 0xcc) cells += is_wide ? 2 : 1;
    }
    return cells;
}

}  // namespace

std::string diagnostic_text(const Diagnostic& diagnostic, bool colours) {
    const auto paint = [&](std::string_view style, const std::string& text) {
        return colours ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : text;
    };
    std::string place = diagnostic.file.empty() ? "bake" : printable(diagnostic.file);
    if (diagnostic.line != 0) place += fmt::format(":{}:{}", diagnostic.line, std::max(diagnostic.column, 1U));
    const std::string severity =
        diagnostic.severity == Severity::error ? paint("1;31", "error:") : paint("1;35", "warning:");
    std::string text = paint("1", place + ":") + " " + severity + " " + printable(diagnostic.message);
    if (diagnostic.excerpt.empty()) return text;

    const std::size_t indent = cells_of(shown_source(diagnostic.excerpt.substr(0, diagnostic.excerpt_offset)));
    text += fmt::format("\n{:>5} | {}", diagnostic.line, shown_source(diagnostic.excerpt));
    const std::string margin(std::max<std::size_t>(5, std::to_string(diagnostic.line).size()), ' ');
    return text + "\n" + margin + " | " + std::string(indent, ' ') + paint("1;32", "^");
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string duration_text(double seconds) {
    return seconds < 1 ? fmt::format("{:.1f} ms", seconds * 1000) : fmt::format("{:.2f} s", seconds);
}

}  // namespace bake::cli
