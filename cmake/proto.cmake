find_program(PROTOC protoc REQUIRED)
find_program(GRPC_CPP_PLUGIN grpc_cpp_plugin REQUIRED)
pkg_check_modules(grpc REQUIRED IMPORTED_TARGET grpc++ protobuf-lite)
pkg_check_modules(crypto REQUIRED IMPORTED_TARGET libcrypto>=3)

set(generated ${PROJECT_BINARY_DIR}/generated)
foreach(name toolsweep health)
  set(stem ${generated}/proto/${name})
  add_custom_command(OUTPUT ${stem}.pb.cc ${stem}.pb.h ${stem}.grpc.pb.cc ${stem}.grpc.pb.h
      COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
      COMMAND ${PROTOC} -I ${PROJECT_SOURCE_DIR} --cpp_out ${generated} --grpc_out ${generated}
              --plugin protoc-gen-grpc=${GRPC_CPP_PLUGIN} proto/${name}.proto
      DEPENDS proto/${name}.proto)
  list(APPEND wire_headers ${stem}.pb.h ${stem}.grpc.pb.h)
  list(APPEND wire_sources ${stem}.pb.cc ${stem}.grpc.pb.cc)
endforeach()
add_custom_target(proto_headers DEPENDS ${wire_headers})

add_library(toolsweep_wire STATIC ${wire_sources})
target_include_directories(toolsweep_wire SYSTEM PUBLIC ${generated})
target_link_libraries(toolsweep_wire PUBLIC PkgConfig::grpc)
set_target_properties(toolsweep_wire PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)

toolsweep_module(proto USES support wire LIBRARIES PkgConfig::crypto)
