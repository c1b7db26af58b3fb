# Defines the targets LLVM22::Headers, Clang, Tidy and Clangd. With
# GPU_TIDY_SELF_CONTAINED they link the static libraries.
#
# It asks llvm-config, because Clang's own CMake package refuses to load unless
# every Clang tool is installed.

find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config
             DOC "llvm-config of LLVM 22")
if(LLVM_CONFIG)
  execute_process(COMMAND ${LLVM_CONFIG} --version --includedir --libdir --bindir
                  OUTPUT_VARIABLE answers OUTPUT_STRIP_TRAILING_WHITESPACE)
  string(REPLACE "\n" ";" answers "${answers}")
  list(POP_FRONT answers LLVM_VERSION LLVM_INCLUDE_DIR LLVM_LIBRARY_DIR
       LLVM_TOOLS_DIR)
endif()
if(NOT LLVM_VERSION MATCHES "^22\\." OR
   NOT EXISTS "${LLVM_INCLUDE_DIR}/clang-tidy/ClangTidy.h")
  unset(LLVM_CONFIG CACHE)
  message(FATAL_ERROR
    "gpu-tidy needs the development files of LLVM 22, Clang and clang-tidy. "
    "On Debian: apt install llvm-22-dev libclang-22-dev libclang-cpp22-dev; "
    "for other systems see https://apt.llvm.org. If they are in another place, "
    "pass -DLLVM_CONFIG=PATH. Only a built wheel needs no LLVM.")
endif()

add_library(LLVM22::Headers INTERFACE IMPORTED)
target_include_directories(LLVM22::Headers INTERFACE ${LLVM_INCLUDE_DIR})

add_library(LLVM22::Clang INTERFACE IMPORTED)
target_link_libraries(LLVM22::Clang INTERFACE LLVM22::Headers)
if(GPU_TIDY_SELF_CONTAINED)
  file(GLOB archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a
                     ${LLVM_LIBRARY_DIR}/libLLVM[A-Z]*.a)
  find_library(ZLIB_ARCHIVE NAMES libz.a libz.so.1 REQUIRED)
  find_library(ZSTD_ARCHIVE NAMES libzstd.a libzstd.so.1 REQUIRED)
  # CMake reorders a target's libraries, which would empty the group. These
  # go at the end of each link as they stand.
  list(JOIN archives "\" \"" archives)
  string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -Wl,--start-group \"${archives}\""
         " -Wl,--end-group \"${ZLIB_ARCHIVE}\" \"${ZSTD_ARCHIVE}\"")
  target_link_options(LLVM22::Clang INTERFACE -static-libstdc++ -static-libgcc
                      -Wl,--gc-sections -Wl,--exclude-libs,ALL)
else()
  foreach(name clang-cpp LLVM)
    find_library(LLVM_${name}_LIBRARY ${name} PATHS ${LLVM_LIBRARY_DIR}
                 NO_DEFAULT_PATH REQUIRED)
    target_link_libraries(LLVM22::Clang INTERFACE ${LLVM_${name}_LIBRARY})
  endforeach()
endif()

file(GLOB modules ${LLVM_LIBRARY_DIR}/libclangTidy*Module.a)
add_library(LLVM22::Tidy INTERFACE IMPORTED)
target_link_libraries(LLVM22::Tidy INTERFACE
  -Wl,--whole-archive ${modules} -Wl,--no-whole-archive -Wl,--start-group
  ${LLVM_LIBRARY_DIR}/libclangTidy.a
  ${LLVM_LIBRARY_DIR}/libclangTidyUtils.a
  ${LLVM_LIBRARY_DIR}/libclangIncludeCleaner.a
  ${LLVM_LIBRARY_DIR}/libclangQuery.a
  -Wl,--end-group LLVM22::Clang)

add_library(LLVM22::Clangd INTERFACE IMPORTED)
target_link_libraries(LLVM22::Clangd INTERFACE
  ${LLVM_LIBRARY_DIR}/libclangdMain.a
  -Wl,--whole-archive,${LLVM_LIBRARY_DIR}/libclangDaemonTweaks.a,--no-whole-archive
  ${LLVM_LIBRARY_DIR}/libclangDaemon.a
  ${LLVM_LIBRARY_DIR}/libclangdSupport.a
  LLVM22::Tidy)
