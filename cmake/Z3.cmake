# Defines the target Z3, the solver behind the checks of kernels.

find_path(Z3_INCLUDE_DIR z3.h PATH_SUFFIXES z3)
find_library(Z3_LIBRARY z3)
if(NOT Z3_INCLUDE_DIR OR NOT Z3_LIBRARY)
  message(FATAL_ERROR
    "gpu-tidy needs the development files of Z3. On Debian: apt install "
    "libz3-dev. If they are in another place, pass -DCMAKE_PREFIX_PATH=PATH.")
endif()
add_library(Z3 SHARED IMPORTED)
set_target_properties(Z3 PROPERTIES IMPORTED_LOCATION ${Z3_LIBRARY}
                      INTERFACE_INCLUDE_DIRECTORIES ${Z3_INCLUDE_DIR})

# A self-contained program carries the library, since Debian has no static one.
if(GPU_TIDY_SELF_CONTAINED)
  set(CMAKE_INSTALL_RPATH $ORIGIN/../share/gpu-tidy/z3)
  # LLVM's own libraries refer to it too.
  string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " \"${Z3_LIBRARY}\"")
endif()
