# `cmake --install` and `cpack -G DEB`. The binary embeds all that it needs, so the other files are
# only for people, shells and editors.
include(GNUInstallDirs)

install(TARGETS toolsweep)
install(FILES templates/completion/toolsweep.bash RENAME toolsweep
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES templates/completion/toolsweep.fish
    DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Debian's zsh reads only the first below /usr/local, and only the second below /usr.
foreach(folder site-functions vendor-completions)
  install(FILES templates/completion/toolsweep.zsh RENAME _toolsweep
      DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder})
endforeach()
install(FILES templates/manifest.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/toolsweep)

# Laid out as in the checkout, so that the manual's links hold.
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)
install(DIRECTORY docs deploy TYPE DOC USE_SOURCE_PERMISSIONS)
install(FILES LICENSE RENAME copyright TYPE DOC)
foreach(embedded_package tree-sitter-html tree-sitter-typescript)
  install(FILES ${NODE_MODULES}/${embedded_package}/LICENSE RENAME ${embedded_package}
      DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses)
endforeach()
set(runtime_source ${NODE_MODULES}/tree-sitter/vendor/tree-sitter)
install(FILES ${runtime_source}/LICENSE RENAME tree-sitter
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses)
install(FILES ${runtime_source}/lib/src/unicode/LICENSE RENAME tree-sitter-unicode
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses)
install(FILES ${PROJECT_BINARY_DIR}/bridge/files/.webmcp/c2pa/reader.LICENSES.txt RENAME c2pa
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses)
install(FILES ${PROJECT_BINARY_DIR}/bridge/files/.webmcp/packs/mcp-server-client.LICENSES.txt
    RENAME mcp-client DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses)

file(STRINGS support/version.h version_line REGEX "kVersion =")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" CPACK_PACKAGE_VERSION "${version_line}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS support/version.h)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The toolsweep authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Makes web apps usable by browser agents, as WebMCP tools")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "toolsweep finds what a user can do in the web apps of a repository, asks which
of it to expose, adds WebMCP tools with a minimal diff, and proves each tool in
a real browser for each role.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "git, chromium-headless-shell | chromium | google-chrome-stable")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "nodejs, npm")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
