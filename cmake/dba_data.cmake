# Puts the DBA's editions and presets in a header, so that the core reads no file when it runs.

file(GLOB dba_data CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/dba/data/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${dba_data})
set(dba_data_files "")
foreach(file IN LISTS dba_data)
  cmake_path(GET file STEM LAST_ONLY name)
  file(READ ${file} text)
  string(APPEND dba_data_files "DataFile{\"${name}\", R\"json(${text})json\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/dba_data.hpp @ONLY CONTENT [[
#pragma once
#include <array>
#include <string_view>
namespace aleator::dba {
struct DataFile { std::string_view name; std::string_view text; };
inline constexpr std::array kDataFiles{@dba_data_files@};
}  // namespace aleator::dba
]])
