# Finds TBB, Boost and Eigen: installed copies first, then the Python packages that carry them.
#
# Gives TBB::tbb, ALEATOR_BOOST_INCLUDE and ALEATOR_EIGEN_INCLUDE.

if(ALEATOR_PYTHON)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
else()
  find_package(Python 3.11 QUIET COMPONENTS Interpreter)
endif()

# The folder in which a Python distribution put the file whose path ends with `ending`, or nothing.
function(aleator_packaged_root result distribution ending)
  set(root "")
  if(Python_EXECUTABLE)
    execute_process(COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/locate.py ${distribution} ${ending}
                    OUTPUT_VARIABLE root OUTPUT_STRIP_TRAILING_WHITESPACE)
  endif()
  set(${result} "${root}" PARENT_SCOPE)
endfunction()

if(NOT ALEATOR_SYSTEM_DEPS)
  set(only_hints NO_DEFAULT_PATH)
endif()

function(aleator_find_headers variable header distribution debian_package)
  aleator_packaged_root(packaged ${distribution} ${header})
  find_path(found ${header} PATHS ${packaged} PATH_SUFFIXES eigen3 ${only_hints} NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  if(NOT found)
    message(FATAL_ERROR "${header} was not found. Install ${debian_package}, or run: pip install ${distribution}")
  endif()
  message(STATUS "Found ${header} in ${found}")
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

aleator_find_headers(ALEATOR_BOOST_INCLUDE boost/json/parse_into.hpp boost-headers "Boost 1.84 or newer")
aleator_find_headers(ALEATOR_EIGEN_INCLUDE Eigen/Core cmeel-eigen libeigen3-dev)

if(EMSCRIPTEN)
  return()
endif()

# pip's build environment is new each time, so a place remembered from the last build may be gone.
unset(TBB_DIR CACHE)
aleator_packaged_root(packaged_tbb tbb-devel TBBConfig.cmake)
set(TBB_FIND_RELEASE_ONLY ON)
find_package(TBB 2021 CONFIG QUIET COMPONENTS tbb PATHS ${packaged_tbb} ${only_hints})
if(NOT TBB_FOUND)
  message(FATAL_ERROR "oneTBB was not found. Install libtbb-dev (Homebrew: tbb), or on x86-64 run: pip install tbb-devel")
endif()
message(STATUS "Found TBB ${TBB_VERSION} in ${TBB_DIR}")
