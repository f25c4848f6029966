cmake_minimum_required(VERSION 3.24)
project(aleator VERSION 0.1.0 LANGUAGES CXX)

option(ALEATOR_SYSTEM_DEPS "Prefer installed TBB, Boost, Eigen and GoogleTest" ON)
option(ALEATOR_PYTHON "Build the Python module" OFF)
option(ALEATOR_TESTS "Build the C++ tests" OFF)
option(ALEATOR_BENCHES "Build the benchmarks" OFF)
option(ALEATOR_UNITY "Compile each folder as one file, which is quicker from cold" ON)
option(ALEATOR_SANITIZE "Build with ASan and UBSan" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_CHECKED "-O1 -g1 -D_GLIBCXX_ASSERTIONS")  # A build type for tests: quick enough, with asserts.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(MSVC)
  # Microsoft's compiler has no vector types, and an old clang-cl cannot give AVX2 to part of a file.
  include(CheckCXXSourceCompiles)
  check_cxx_source_compiles([[
    using Lanes __attribute__((vector_size(16))) = int;
    #ifdef _M_X64
    #include <immintrin.h>
    __attribute__((target("avx2"))) void twice(__m256i* x) { *x = _mm256_add_epi32(*x, *x); }
    #endif
    int main() { return Lanes{}[0]; }]] ALEATOR_HAS_VECTORS)
  if(NOT ALEATOR_HAS_VECTORS)
    message(FATAL_ERROR "Aleator's vector code needs GCC or Clang. Add the newest Clang to Visual Studio, and give "
                        "CMake -TClangCL (pip: -Ccmake.args=-TClangCL)")
  endif()
endif()

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/dba_data.cmake)

if(ALEATOR_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(ALEATOR_SANITIZE)
endif()

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-msimd128 -fwasm-exceptions)
endif()

function(aleator_compile_options target)
  # A fused multiply-add rounds differently, and the tables must be the same on every machine.
  if(MSVC)
    # To clang-cl, -Wall means every warning that there is.
    target_compile_options(${target} PRIVATE /clang:-ffp-contract=off /W4 /utf-8)
    target_compile_definitions(${target} PRIVATE NOMINMAX)
  else()
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra)
  endif()
  target_compile_options(${target} PRIVATE -Wshadow -Wconversion -Wno-sign-conversion
                         $<$<PLATFORM_ID:Emscripten>:-Wno-shorten-64-to-32>)  # Its sizes have 32 bits.
  if(ALEATOR_UNITY)
    aleator_unite_folders(${target})
  endif()
endfunction()

function(aleator_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(files ${target} SOURCES)
  list(FILTER files EXCLUDE REGEX "_avx[0-9]+[.]cpp$")  # Its headers must be compiled for that instruction set alone.
  foreach(file IN LISTS files)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    if(file MATCHES "/declare[^/]*$")
      set(folder sim/registry)  # Declarations share most of their templates.
    endif()
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp sim/*.cpp)

# No trial runs this code, so it is compiled for size, which is several times quicker.
file(GLOB glue CONFIGURE_DEPENDS core/common/json/*.cpp sim/odds.cpp sim/ratings.cpp sim/registry/*.cpp sim/*/declare*.cpp)
list(REMOVE_ITEM sources ${glue})
if(EMSCRIPTEN)
  # The site has the two battle systems, on one thread.
  foreach(files sources glue)
    list(FILTER ${files} EXCLUDE REGEX "/(core/campaigns|sim/(britannia|conquest|emperors|excidio|threads))")
  endforeach()
endif()
add_library(aleator-glue OBJECT ${glue})
target_compile_options(aleator-glue PRIVATE $<$<CONFIG:Release>:-Os>)

# GCC's -O3 copies their loops until the lanes no longer stay in registers.
file(GLOB wide CONFIGURE_DEPENDS core/ars/kernel_avx*.cpp)
set_source_files_properties(${wide} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

# With ASan's checks written out in line, GCC takes ten minutes over each kernel.
if(ALEATOR_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set_property(SOURCE core/ars/kernel.cpp ${wide} APPEND PROPERTY COMPILE_OPTIONS
               -fno-sanitize-address-use-after-scope --param=asan-instrumentation-with-call-threshold=0)
endif()

# core/dba/elements.hpp says why this is compiled a second time.
file(GLOB_RECURSE sized CONFIGURE_DEPENDS core/dba/*.cpp sim/dba/play/*.cpp)
list(FILTER sized EXCLUDE REGEX "/(arrange|combat|editions|file|ground|lists|rules)[.]cpp$")
add_library(aleator-dba-64 OBJECT ${sized})
target_compile_definitions(aleator-dba-64 PRIVATE ALEATOR_DBA_UP_TO_64)

add_library(aleator STATIC ${sources} $<TARGET_OBJECTS:aleator-glue> $<TARGET_OBJECTS:aleator-dba-64>)
add_library(aleator::aleator ALIAS aleator)
foreach(target aleator aleator-glue aleator-dba-64)
  aleator_compile_options(${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/sim/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/aleator>)
  target_include_directories(${target} SYSTEM PRIVATE ${ALEATOR_BOOST_INCLUDE} ${ALEATOR_EIGEN_INCLUDE})
  target_compile_definitions(${target} PRIVATE BOOST_ALL_NO_LIB)  # On Windows, Boost would ask for its libraries.
endforeach()
target_include_directories(aleator SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
if(EMSCRIPTEN)
  add_subdirectory(bindings/site)
  return()
endif()
target_link_libraries(aleator PRIVATE TBB::tbb)

include(cmake/install.cmake)
if(ALEATOR_PYTHON)
  add_subdirectory(bindings)
endif()
if(ALEATOR_TESTS)
  add_subdirectory(tests)
endif()
if(ALEATOR_BENCHES)
  add_subdirectory(benches)
endif()
