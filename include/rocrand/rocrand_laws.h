/* The earlier name of rocrand_special_distributions.h. It has always brought all of rocrand.h. */
#include "rocrand.h"
