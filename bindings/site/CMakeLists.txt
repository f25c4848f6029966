# The core as WebAssembly: core.wasm, and core.mjs to start it. build.py puts both in the page.

add_executable(core core.cpp)
aleator_compile_options(core)
set_target_properties(core PROPERTIES SUFFIX .mjs UNITY_BUILD OFF)
target_include_directories(core SYSTEM PRIVATE ${ALEATOR_BOOST_INCLUDE})
target_link_libraries(core PRIVATE aleator embind)
target_link_options(core PRIVATE
  -sENVIRONMENT=worker -sFILESYSTEM=0 -sEXPORTED_RUNTIME_METHODS=getExceptionMessage -sEXPORT_EXCEPTION_HANDLING_HELPERS
  -Wno-version-check  # Binaryen 121 is the newest that conda-forge has, and it serves.
  -sDYNAMIC_EXECUTION=0  # The page's policy allows no eval.
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=1GB -sSTACK_SIZE=8MB)
