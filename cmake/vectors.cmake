# Sets `vector_targets` to the instruction sets to build, and `highway` to the folder of Highway's
# headers. If there are none though some were asked for, `scalar_reason` says why.

string(TOLOWER "${CROSSRAND_CPU_TARGETS}" asked)
string(REGEX MATCHALL "[^;, ]+" asked "${asked}")
list(REMOVE_ITEM asked none portable)
set(vector_targets "")
foreach(target IN LISTS asked)
  if(NOT target MATCHES "^(avx2|avx512|neon)$")
    message(FATAL_ERROR "CROSSRAND_CPU_TARGETS has '${target}'; it takes avx2, avx512, neon or none")
  elseif((target MATCHES "avx" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64") OR
         (target STREQUAL "neon" AND CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64"))
    list(APPEND vector_targets ${target})
  endif()
endforeach()

set(scalar_reason "")
if(vector_targets)
  # Only its headers are used, so the library does not depend on libhwy.
  find_path(CROSSRAND_HIGHWAY_INCLUDE hwy/highway.h HINTS ENV CPATH)
  set(highway ${CROSSRAND_HIGHWAY_INCLUDE})
  if(NOT highway)
    crossrand_fetch_headers(highway highway https://github.com/google/highway
                            58746ca5b9f9444a2a3549704602ecc6239f8f41) # 1.0.3
  endif()
  if(NOT highway)
    set(vector_targets "")
    set(scalar_reason "Highway (libhwy-dev) was not found, and could not be fetched")
  endif()
elseif(asked)
  set(scalar_reason "none of CROSSRAND_CPU_TARGETS runs on ${CMAKE_SYSTEM_PROCESSOR}")
endif()
if(scalar_reason AND CROSSRAND_REQUIRE_VECTORS)
  message(FATAL_ERROR "The CPU back end would be scalar: ${scalar_reason}")
elseif(scalar_reason)
  message(WARNING "THE CPU BACK END WILL BE SCALAR, AND SEVERAL TIMES SLOWER: ${scalar_reason}. "
                  "The values are the same. To accept that, set CROSSRAND_CPU_TARGETS to none.")
endif()
