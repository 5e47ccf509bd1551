find_program(PROTOC protoc REQUIRED)
find_program(GRPC_CPP_PLUGIN grpc_cpp_plugin REQUIRED)
pkg_check_modules(grpc REQUIRED IMPORTED_TARGET grpc++ protobuf-lite)

set(generated ${PROJECT_BINARY_DIR}/generated)
set(stem ${generated}/proto/toolsweep)
add_custom_command(OUTPUT ${stem}.pb.cc ${stem}.pb.h ${stem}.grpc.pb.cc ${stem}.grpc.pb.h
    COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
    COMMAND ${PROTOC} -I ${PROJECT_SOURCE_DIR} --cpp_out ${generated} --grpc_out ${generated}
            --plugin protoc-gen-grpc=${GRPC_CPP_PLUGIN} proto/toolsweep.proto
    DEPENDS proto/toolsweep.proto)
add_custom_target(proto_headers DEPENDS ${stem}.pb.h ${stem}.grpc.pb.h)

add_library(toolsweep_proto STATIC ${stem}.pb.cc ${stem}.grpc.pb.cc)
target_include_directories(toolsweep_proto SYSTEM PUBLIC ${generated})
target_link_libraries(toolsweep_proto PUBLIC PkgConfig::grpc)
set_target_properties(toolsweep_proto PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
