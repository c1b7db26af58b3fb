# Defines the targets LLVM22::Headers, LLVM22::Clang and LLVM22::Tidy.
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
    "Run tools/dev build to install them, or pass -DLLVM_CONFIG=PATH.")
endif()

add_library(LLVM22::Headers INTERFACE IMPORTED)
target_include_directories(LLVM22::Headers INTERFACE ${LLVM_INCLUDE_DIR})

foreach(name clang-cpp LLVM)
  find_library(LLVM_${name}_LIBRARY ${name} PATHS ${LLVM_LIBRARY_DIR}
               NO_DEFAULT_PATH REQUIRED)
endforeach()
add_library(LLVM22::Clang INTERFACE IMPORTED)
target_link_libraries(LLVM22::Clang INTERFACE LLVM22::Headers
                      ${LLVM_clang-cpp_LIBRARY} ${LLVM_LLVM_LIBRARY})

file(GLOB modules ${LLVM_LIBRARY_DIR}/libclangTidy*Module.a)
add_library(LLVM22::Tidy INTERFACE IMPORTED)
target_link_libraries(LLVM22::Tidy INTERFACE
  -Wl,--whole-archive ${modules} -Wl,--no-whole-archive -Wl,--start-group
  ${LLVM_LIBRARY_DIR}/libclangTidy.a
  ${LLVM_LIBRARY_DIR}/libclangTidyUtils.a
  ${LLVM_LIBRARY_DIR}/libclangIncludeCleaner.a
  ${LLVM_LIBRARY_DIR}/libclangQuery.a
  -Wl,--end-group LLVM22::Clang)
