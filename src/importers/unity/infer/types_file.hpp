#pragma once

#include <string>

#include "importers/unity/infer/survey.hpp"

namespace bake::importers::unity {

/// A types file with a type for each class of the survey. None takes the name of a `loaded` one.
std::string write_types_file(const Survey& survey, const scene::AuthoringTypes& loaded, InputLog& inputs,
                             Diagnostics& diagnostics);

}  // namespace bake::importers::unity
