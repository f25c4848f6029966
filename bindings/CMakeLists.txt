set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME python)

aleator_packaged_root(packaged_pybind11 pybind11 pybind11Config.cmake)
unset(pybind11_DIR CACHE)
find_package(pybind11 CONFIG REQUIRED HINTS ${packaged_pybind11})

file(GLOB sources CONFIGURE_DEPENDS cpp/*.cpp)
pybind11_add_module(_core NO_EXTRAS ${sources})
aleator_compile_options(_core)
target_compile_options(_core PRIVATE $<$<CONFIG:Release>:-Os>)  # Glue only: smaller, and quicker to build.
target_compile_definitions(_core PRIVATE ALEATOR_VERSION="${PROJECT_VERSION}")
target_link_libraries(_core PRIVATE aleator)
install(TARGETS _core DESTINATION aleator)

# pip deletes its build environment, so the package carries the TBB that it was built against, and its licence.
if(APPLE)
  set_target_properties(_core PROPERTIES INSTALL_RPATH "@loader_path/lib")
  set(tbb_name lib/libtbb.12.dylib)
elseif(WIN32)
  set(tbb_name tbb12.dll)  # Python looks for a module's DLLs beside it.
else()
  # RPATH, unlike RUNPATH, wins over LD_LIBRARY_PATH.
  set_target_properties(_core PROPERTIES INSTALL_RPATH "$ORIGIN/lib" LINK_FLAGS "-Wl,--disable-new-dtags")
  set(tbb_name lib/libtbb.so.12)
endif()
get_target_property(tbb_library TBB::tbb LOCATION)
file(REAL_PATH ${tbb_library} tbb_library)
install(PROGRAMS ${tbb_library} DESTINATION aleator RENAME ${tbb_name})

cmake_path(IS_PREFIX packaged_tbb "${TBB_DIR}" tbb_is_packaged)
if(packaged_tbb AND tbb_is_packaged)
  aleator_packaged_root(licence_folder tbb LICENSE.txt)
  aleator_packaged_root(notices_folder tbb third-party-programs.txt)
  set(tbb_licences ${licence_folder}/LICENSE.txt ${notices_folder}/third-party-programs.txt)
else()
  # Where Debian, Fedora, Arch and Homebrew keep it.
  cmake_path(GET tbb_library PARENT_PATH tbb_folder)
  file(GLOB tbb_licences /usr/share/doc/libtbb12/copyright /usr/share/common-licenses/Apache-2.0
       /usr/share/licenses/*tbb/LICENSE* ${tbb_folder}/../LICENSE.txt)
endif()
if(NOT tbb_licences)
  message(WARNING "TBB's licence was not found: add it to this wheel before you pass the wheel on")
endif()
install(FILES ${tbb_licences} DESTINATION aleator/lib/tbb-licence)
