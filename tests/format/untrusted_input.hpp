#pragma once

// Runs all that reads a scene or a patch on any bytes, with checksums bypassed. Shared by the fuzzers and the tests.

#include <string>

namespace bake::test {

/// Makes every checksum match. False if the directory is refused even so.
bool forge_scene_checksums(std::string& bytes);

/// Whether the bytes are a sound scene. Throws if the reader contradicts itself.
/// Printing and patching a sound one takes most of the time.
bool exercise_scene(std::string bytes, bool use_if_sound = true);

/// Whether the bytes are a patch that applies to the camp scene. Throws if it gives an unsound file.
bool exercise_patch(std::string bytes);

}  // namespace bake::test
