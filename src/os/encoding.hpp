#pragma once

#include <string>
#include <string_view>

namespace bake::os {

struct Utf8Text {
    std::string text;
    bool is_whole = false;  ///< Otherwise `text` ends before the first bytes that are no character.
};

/// `encoding` is a standard name, such as "UTF-16LE".
Utf8Text to_utf8(std::string_view bytes, const char* encoding);

}  // namespace bake::os
