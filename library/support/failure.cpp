#include "failure.hpp"

#include <cstdarg>
#include <cstdio>

namespace crossrand {

void fail(rocrand_status status, const char* format, ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    throw failure{status, cause};
}

}  // namespace crossrand
