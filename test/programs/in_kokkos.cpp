#include <Kokkos_Core.hpp>

#include "offload_work.hpp"

int main(int argc, char** argv) {
    const Kokkos::ScopeGuard runtime(argc, argv);
    const Kokkos::View<double*> values("values", size_t{work_items} * item_values);
    Kokkos::parallel_for(
        work_items, KOKKOS_LAMBDA(int item) { draw_item(item, values.data()); });
    const auto on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), values);
    return compare_with_host(on_host.data(), Kokkos::DefaultExecutionSpace::name());
}
