#pragma once

// All that a plugin needs.

#include "bake/plugin/baker.hpp"
#include "bake/plugin/markers.hpp"
#include "bake/plugin/plugin.hpp"
#include "bake/plugin/scopes.hpp"
#include "bake/plugin/system.hpp"
