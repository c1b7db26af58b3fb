# What `cmake --install`, CPack and pip put in place. The programs find their
# files from where they are, so an installed tree can move.

# A wheel's data folder is unpacked at the top of the environment.
if(SKBUILD)
  set(top ${SKBUILD_DATA_DIR})
else()
  set(top .)
endif()

install(TARGETS gpu-tidy gpu-clangd DESTINATION ${top}/bin)
install(PROGRAMS tools/gpu-clang-tidy DESTINATION ${top}/bin)
install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/gpu-tidy-confirm
        DESTINATION ${top}/bin OPTIONAL)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/gpu-tidy DESTINATION ${top}/share
        PATTERN .* EXCLUDE)
install(FILES cmake/GpuTidyConfig.cmake DESTINATION ${top}/share/cmake/GpuTidy)
install(FILES README.md LICENSE DESTINATION ${top}/share/doc/gpu-tidy)
install(DIRECTORY docs DESTINATION ${top}/share/doc/gpu-tidy)
if(GPU_TIDY_SELF_CONTAINED)
  install(DIRECTORY ${LLVM_LIBRARY_DIR}/clang/22/include/
          DESTINATION ${top}/share/gpu-tidy/clang/include)
  file(REAL_PATH ${Z3_LIBRARY} solver)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${solver} OUTPUT_VARIABLE headers)
  string(REGEX MATCH "SONAME +([^\n]+)" _ "${headers}")
  install(FILES ${solver} DESTINATION ${top}/share/gpu-tidy/z3
          RENAME ${CMAKE_MATCH_1})
  install(FILES /usr/share/doc/libz3-dev/copyright
          DESTINATION ${top}/share/gpu-tidy/z3 OPTIONAL)
else()
  install(TARGETS GpuTidy GpuTidyAnalyzer DESTINATION lib)
  install(TARGETS GpuTidyChecks GpuTidyAnalyzerChecks DESTINATION lib/gpu-tidy)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The gpu-tidy developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Clang's built-in headers, and those of the C and C++ libraries.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libclang-common-22-dev, g++")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-tidy-22, clang-tools-22, git, python3")
include(CPack)
