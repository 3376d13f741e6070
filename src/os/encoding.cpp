#include "os/encoding.hpp"

#include <iconv.h>
#include <cstdint>

namespace bake::os {

Utf8Text to_utf8(std::string_view bytes, const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return {};
    // Two bytes of UTF-16 take at most three.
    std::string text(bytes.size() / 2 * 3, '\0');
    char* from = const_cast<char*>(bytes.data());  // iconv only reads it.
    char* to = text.data();
    std::size_t bytes_left = bytes.size();
    std::size_t room_left = text.size();
    iconv(converter, &from, &bytes_left, &to, &room_left);
    iconv_close(converter);
    text.resize(text.size() - room_left);
    return {std::move(text), bytes_left == 0};
}

}  // namespace bake::os
