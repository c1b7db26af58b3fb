file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gpu-clangd ${sources})
target_link_libraries(gpu-clangd PRIVATE TidyModule LLVM22::Clangd)

# Names a function of clangd's for Hooks.h.
function(replace macro symbol)
  target_compile_definitions(gpu-clangd PRIVATE ${macro}="${symbol}")
  target_link_options(gpu-clangd PRIVATE -Wl,--wrap=${symbol})
endfunction()

replace(MANGLE
  _ZNK5clang6clangd14CommandManglerclERNS_7tooling14CompileCommandEN4llvm9StringRefE)
replace(INFER
  _ZN5clang7tooling27inferMissingCompileCommandsESt10unique_ptrINS0_19CompilationDatabaseESt14default_deleteIS2_EE)
replace(PREAMBLE_BOUNDS
  _ZN5clang21ComputePreambleBoundsERKNS_11LangOptionsERKN4llvm15MemoryBufferRefEj)
replace(IS_FAST _ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE)
replace(TIDY_OPTIONS
  _ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_)
replace(TRANSFER
  _ZN5clang7tooling22transferCompileCommandENS0_14CompileCommandEN4llvm9StringRefE)
replace(TRANSPORT
  _ZN5clang6clangd16newJSONTransportEP8_IO_FILERN4llvm11raw_ostreamEPS4_bNS0_15JSONStreamStyleE)
