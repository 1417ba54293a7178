# Programs written against release 0.1.0, each with what it printed there. Neither may change.
function(add_released_program name source)
  add_executable(released_${name} ${source})
  target_link_libraries(released_${name} PRIVATE crossrand::crossrand)
  set_target_properties(released_${name} PROPERTIES ${ARGN})
  add_test(NAME Released.${name} COMMAND ${PROJECT_SOURCE_DIR}/test/programs/check_output
           $<TARGET_FILE:released_${name}> ${CMAKE_CURRENT_SOURCE_DIR}/${name}.txt)
endfunction()

add_released_program(c_api c_api.c C_STANDARD 99)
add_released_program(cpp_api cpp_api.cpp CXX_STANDARD 11)
add_released_program(device_api device_api.cpp CXX_STANDARD 17)
