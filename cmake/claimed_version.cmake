# The version of rocRAND that the headers and the library claim to be.

set(CROSSRAND_ROCRAND_VERSION "" CACHE STRING "The rocRAND version to claim; see docs/compatibility.md")
set(oldest_rocrand 3.2.0)
set(newest_rocrand 5.0.0)

if(CROSSRAND_ROCRAND_VERSION STREQUAL "")
  set(rocrand_version ${oldest_rocrand})
  if(CROSSRAND_DROP_IN AND hip_major GREATER_EQUAL 7)
    set(rocrand_version ${newest_rocrand})
  endif()
  # Their functions are the same, so a package that asks for any of them is served.
  set(newest_request ${newest_rocrand})
elseif(CROSSRAND_ROCRAND_VERSION MATCHES "^[3-5](\\.[0-9][0-9]?)?(\\.[0-9][0-9]?)?$")
  string(REGEX MATCH "^[0-9]+\\.[0-9]+\\.[0-9]+" rocrand_version ${CROSSRAND_ROCRAND_VERSION}.0.0)
  set(newest_request ${rocrand_version})
else()
  message(FATAL_ERROR "CROSSRAND_ROCRAND_VERSION is '${CROSSRAND_ROCRAND_VERSION}'; "
                      "it must be a version of rocRAND 3, 4 or 5, such as 4.2.0, and not one of ROCm")
endif()

string(REGEX REPLACE "([0-9]+).([0-9]+).([0-9]+)" "\\1 * 100000 + \\2 * 100 + \\3" sum ${rocrand_version})
math(EXPR rocrand_version_number ${sum})

# Build systems read the number out of the installed header, so it stands there as a literal.
set(version_header ${PROJECT_BINARY_DIR}/claimed/rocrand_version.h)
file(READ ${PROJECT_SOURCE_DIR}/include/rocrand/rocrand_version.h text)
string(REPLACE 300200 ${rocrand_version_number} text "${text}")
file(CONFIGURE OUTPUT ${version_header} CONTENT "${text}" @ONLY)

if(NOT rocrand_version STREQUAL oldest_rocrand)
  set(claim ROCRAND_VERSION=${rocrand_version_number})
  target_compile_definitions(crossrand INTERFACE $<BUILD_INTERFACE:${claim}>)
  set_property(SOURCE library/api/library.cpp TARGET_DIRECTORY crossrand PROPERTY COMPILE_DEFINITIONS ${claim})
endif()
