#include <omp.h>

#include "offload_work.hpp"

int main() {
    constexpr int count = work_items * item_values;
    std::vector<double> storage(count);
    double* const values = storage.data();
    bool is_host = true;
#pragma omp target teams distribute parallel for map(from : values[:count]) map(tofrom : is_host)
    for (int item = 0; item < work_items; ++item) {
        draw_item(item, values);
        if (item == 0) is_host = omp_is_initial_device() != 0;
    }
    return compare_with_host(values, is_host ? "OpenMP on the host" : "OpenMP on a device");
}
