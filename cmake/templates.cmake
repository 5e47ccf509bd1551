# Embeds templates/ in the binary, each TypeScript file together with the JavaScript compiled
# from it. support/embedded.h reads them back.
find_program(NODE node REQUIRED)
file(GLOB_RECURSE template_files CONFIGURE_DEPENDS templates/*)
# cmake/bridge.cmake bundles these.
list(FILTER template_files EXCLUDE REGEX "/templates/bridge/")
set(embedded ${PROJECT_BINARY_DIR}/embedded_templates.cc)
add_custom_command(OUTPUT ${embedded}
    COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/cmake/embed-templates.js
            ${PROJECT_SOURCE_DIR}/templates ${embedded} ${template_files}
    DEPENDS ${template_files} cmake/embed-templates.js
    COMMENT "Embedding templates")
add_library(toolsweep_templates STATIC ${embedded})
target_include_directories(toolsweep_templates PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(toolsweep_templates PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
