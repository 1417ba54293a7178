// Each rank fills its own part of one long array, which is the same for any number of ranks.
#include <mpi.h>

#include <algorithm>
#include <iostream>
#include <rocrand.hpp>

int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    int rank = 0;
    int ranks = 1;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);

    const size_t total = 1000000;
    const size_t first = total * rank / ranks;
    const size_t count = total * (rank + 1) / ranks - first;

    const auto where = rocrand_cpp::backend::automatic;
    rocrand_cpp::philox4x32_10 engine(where, 42);  // the same seed on every rank
    rocrand_cpp::normal_distribution<float> normal(0, 1);
    rocrand_cpp::buffer<float> values(where, count);
    engine.discard(normal, first);
    normal(engine, values.data(), count);
    engine.discard(normal, total - first - count);  // all ranks now stand at the next array

    const std::vector<float> mine = values.to_host();
    long above = std::count_if(mine.begin(), mine.end(), [](float x) { return x > 1; });
    MPI_Allreduce(MPI_IN_PLACE, &above, 1, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
    if (rank == ranks - 1)
        std::cout << above << " above 1, and the last is " << mine.back() << '\n';
    MPI_Finalize();
}
