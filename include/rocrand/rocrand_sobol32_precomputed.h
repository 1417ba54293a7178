#pragma once

#include "cpp/sobol_tables.hpp"
