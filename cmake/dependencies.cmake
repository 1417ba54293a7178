# What to do where a library is missing.
include(FetchContent)

# Says so, in one line.
function(crossrand_leave_out part needs)
  message(NOTICE "Left out: ${part} (needs ${needs})")
endfunction()

# Sets `result` to the sources of a header-only library at one commit, which it fetches into the build
# folder; or to nothing if they are out of reach. FETCHCONTENT_SOURCE_DIR_<NAME> names a copy.
function(crossrand_fetch_headers result name repository commit)
  string(TOUPPER ${name} capitals)
  set(${result} "" PARENT_SCOPE)
  if(NOT FETCHCONTENT_SOURCE_DIR_${capitals} AND NOT EXISTS ${FETCHCONTENT_BASE_DIR}/${name}-src/.git)
    if(FETCHCONTENT_FULLY_DISCONNECTED)
      return()
    endif()
    # FetchContent would end the configuration where there is no network.
    execute_process(COMMAND git ls-remote ${repository} HEAD TIMEOUT 20
                    RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(NOT status EQUAL 0)
      return()
    endif()
  endif()
  # A folder with no CMakeLists.txt, so that the library's own build stays out of ours.
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${commit} GIT_SUBMODULES ""
                       UPDATE_DISCONNECTED ON SOURCE_SUBDIR headers_only)
  FetchContent_MakeAvailable(${name})
  set(${result} ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# Defines CLI11::CLI11, if it can be had.
macro(crossrand_find_cli11)
  find_package(CLI11 QUIET)
  if(NOT TARGET CLI11::CLI11)
    crossrand_fetch_headers(cli11 cli11 https://github.com/CLIUtils/CLI11
                            6c7b07a878ad834957b98d0f9ce1dbe0cb204fc9) # 2.4.2
    if(cli11)
      add_library(CLI11::CLI11 INTERFACE IMPORTED)
      target_include_directories(CLI11::CLI11 INTERFACE ${cli11}/include)
    endif()
  endif()
endmacro()
