#include <sycl/sycl.hpp>

#include "offload_work.hpp"

int main() {
    sycl::queue queue;
    double* const values = sycl::malloc_shared<double>(size_t{work_items} * item_values, queue);
    queue
        .parallel_for(work_items,
                      [=](sycl::id<1> item) { draw_item(static_cast<int>(item), values); })
        .wait_and_throw();
    const int status =
        compare_with_host(values, queue.get_device().get_info<sycl::info::device::name>().c_str());
    sycl::free(values, queue);
    return status;
}
