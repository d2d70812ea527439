# What `cmake --install` installs, and the .deb, .rpm and .tar.gz that CPack makes of it.
include(GNUInstallDirs)

# A static program does not depend on the host's glibc version, and starts faster.
option(TRACELSP_STATIC "Link the program statically (requires each library's archive)" OFF)
if(TRACELSP_STATIC)
  target_sources(tracelsp PRIVATE static_glibc.cpp)
  target_link_options(tracelsp PRIVATE -static
    LINKER:--wrap=getpwnam_r,--wrap=getpwuid_r,--wrap=mallinfo2)
  # Debian has no archive of Highway; cpu_targets.cpp defines what a release build uses of it.
  set_property(TARGET PkgConfig::HWY PROPERTY INTERFACE_LINK_LIBRARIES "")
endif()

set(share "${CMAKE_INSTALL_DATADIR}")
install(TARGETS tracelsp)
install(FILES tracelsp.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES tracelsp.bash DESTINATION "${share}/bash-completion/completions" RENAME tracelsp)
install(FILES tracelsp.fish DESTINATION "${share}/fish/vendor_completions.d")
# Debian's zsh looks in the first directory under /usr; elsewhere zsh looks in the second.
foreach(directory vendor-completions site-functions)
  install(FILES tracelsp.zsh DESTINATION "${share}/zsh/${directory}" RENAME _tracelsp)
endforeach()
install(FILES "${PROJECT_SOURCE_DIR}/index/rules/tracelsp.schema.json"
  DESTINATION "${share}/tracelsp")
# Neovim loads this directory automatically under /usr, /usr/local and ~/.local.
install(DIRECTORY "${PROJECT_SOURCE_DIR}/editors/nvim/"
  DESTINATION "${share}/nvim/site/pack/tracelsp/start/tracelsp" PATTERN ".*" EXCLUDE)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/CHANGELOG.md" TYPE DOC)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC PATTERN ".*" EXCLUDE)

# The notices of the libraries that are compiled in, where Debian keeps them.
execute_process(COMMAND "${LLVM_CONFIG}" --version OUTPUT_VARIABLE llvm_version)
string(REGEX MATCH "^[0-9]+" llvm_major "${llvm_version}")
set(notices "${CMAKE_INSTALL_DOCDIR}/licenses")
foreach(library libarchive libbz2 libhwy libjemalloc liblz4 liblzma libre2 libzstd
    llvm-${llvm_major} nlohmann-json3 zlib1g)
  install(FILES /usr/share/doc/${library}-dev/copyright
    DESTINATION "${notices}" RENAME ${library}.txt OPTIONAL)
endforeach()
install(FILES /usr/share/doc/libc6-dev/copyright DESTINATION "${notices}" RENAME glibc.txt OPTIONAL)
install(FILES /usr/share/common-licenses/Apache-2.0 /usr/share/common-licenses/LGPL-2.1
  DESTINATION "${notices}" OPTIONAL)

set(CPACK_GENERATOR DEB RPM TGZ)
set(CPACK_STRIP_FILES ON)
string(TOLOWER "tracelsp-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
  CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The tracelsp project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Finds the statement that printed a log line, searches what a source tree can print,\n"
  "and says how to switch a message on. It needs no build and no configuration.")
string(JOIN "" CPACK_DEBIAN_PACKAGE_DESCRIPTION ${CPACK_DEBIAN_PACKAGE_DESCRIPTION})
set(CPACK_RPM_FILE_NAME RPM-DEFAULT)
set(CPACK_RPM_PACKAGE_DESCRIPTION "${CPACK_DEBIAN_PACKAGE_DESCRIPTION}")
set(CPACK_RPM_SPEC_MORE_DEFINE "%define _build_id_links none")
# Other packages own these directories.
foreach(directory bash-completion bash-completion/completions fish fish/vendor_completions.d man
    man/man1 nvim nvim/site nvim/site/pack zsh zsh/site-functions)
  list(APPEND CPACK_RPM_EXCLUDE_FROM_AUTO_FILELIST_ADDITION "/usr/share/${directory}")
endforeach()
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_OUTPUT_CONFIG_FILE "${PROJECT_BINARY_DIR}/CPackConfig.cmake")
include(CPack)
