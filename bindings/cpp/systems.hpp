#pragma once

#include <pybind11/pybind11.h>

namespace aleator::python {

void bind_systems(pybind11::module_& module);

}  // namespace aleator::python
