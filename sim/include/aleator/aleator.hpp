// Aleator's C++ interface. docs/reference/api.md lists the names that it promises; the rest are details.
#pragma once

#include "core/ars/races.hpp"
#include "sim/ars/cost.hpp"
#include "sim/ars/exact.hpp"
#include "sim/ars/system.hpp"
#include "sim/dba/system.hpp"
#include "sim/registry/registry.hpp"
#include "sim/runner.hpp"
