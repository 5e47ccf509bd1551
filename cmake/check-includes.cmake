# Usage: cmake -DROOT=FOLDER "-DMODULES=a:;b:a;c:a,b" -P check-includes.cmake
# Each of MODULES is a folder and those that it names, in the order of CMakeLists.txt. Fails if a
# source file includes from any other folder, or lies in no module.
cmake_minimum_required(VERSION 3.25)

foreach(declaration IN LISTS MODULES)
  string(REGEX MATCH "^([^:]+):(.*)$" matched "${declaration}")
  set(module ${CMAKE_MATCH_1})
  string(REPLACE "," ";" uses "${CMAKE_MATCH_2}")
  list(APPEND modules ${module})
  set(allowed_${module} ${module} ${uses})
  foreach(used IN LISTS uses)
    list(APPEND allowed_${module} ${allowed_${used}})
  endforeach()
  list(REMOVE_DUPLICATES allowed_${module})
  # They talk only through proto/.
  if(allowed_${module} MATCHES "coordinator/" AND allowed_${module} MATCHES "worker/"
      AND NOT module STREQUAL "cli")
    message(SEND_ERROR "${module} may not use both coordinator/ and worker/")
  endif()
endforeach()

list(JOIN modules "|" any_module)
list(TRANSFORM modules REPLACE "/.*" "" OUTPUT_VARIABLE tops)
list(REMOVE_DUPLICATES tops)
list(JOIN tops "|" any_top)

foreach(top IN LISTS tops)
  file(GLOB_RECURSE sources RELATIVE ${ROOT} ${ROOT}/${top}/*.cc ${ROOT}/${top}/*.h)
  foreach(source IN LISTS sources)
    if(NOT source MATCHES "^(${any_module})/")
      message(SEND_ERROR "${source} lies in no module. Declare its folder in CMakeLists.txt")
      continue()
    endif()
    list(JOIN allowed_${CMAKE_MATCH_1} "|" any_allowed)
    file(STRINGS ${ROOT}/${source} includes REGEX "^ *# *include *(\"|<(${any_top})/)")
    foreach(include IN LISTS includes)
      if(NOT include MATCHES "[\"<](${any_allowed})/" OR include MATCHES "\\.\\./")
        message(SEND_ERROR "${source}: ${include}\nIts module may include only ${any_allowed}")
      endif()
    endforeach()
  endforeach()
endforeach()
