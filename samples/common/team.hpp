// The processes that mpirun started. Without mpirun, or without SAMPLE_MPI, the team is one
// process.
//
// Every exchange opens with a roll call. A rank that has failed answers the next one as it leaves,
// so no other rank waits for it.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <vector>

#include "base.hpp"

#ifdef SAMPLE_MPI
#include <mpi.h>
#endif

namespace sample {

struct range {
    uint64 first;
    uint64 count;

    uint64 end() const { return first + count; }
};

class team {
public:
    static constexpr int nobody = -1;

    /// The highest exit status, and the first rank that has it.
    struct verdict {
        int status;
        int rank;
    };

    /// Thrown by an exchange that another rank has left.
    struct disbanded {};

    team() {
#ifdef SAMPLE_MPI
        // Without a launcher, MPI would spend a third of a second on starting one.
        has_launcher_ = std::getenv("PMIX_RANK") != nullptr || std::getenv("PMI_RANK") != nullptr;
        if (!has_launcher_) return;
        int threading = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threading);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
        MPI_Comm_size(MPI_COMM_WORLD, &size_);
        MPI_Comm machine = MPI_COMM_NULL;
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
        MPI_Comm_rank(machine, &local_rank_);
        MPI_Comm_size(machine, &local_size_);
        MPI_Comm_free(&machine);
#endif
    }
    team(const team&) = delete;
    team& operator=(const team&) = delete;
#ifdef SAMPLE_MPI
    ~team() {
        if (has_launcher_) MPI_Finalize();
    }
#endif

    int rank() const { return rank_; }
    int size() const { return size_; }
    /// Among the ranks of this machine.
    int local_rank() const { return local_rank_; }
    int local_size() const { return local_size_; }
    /// The rank that prints, and writes the files.
    bool is_leader() const { return rank_ == 0; }

    /// This rank's part of `total` things. If there are too few, the last ranks get none.
    range share(uint64 total) const {
        const uint64 rank = rank_;
        const uint64 least = total / size_;
        const uint64 spare = total % size_;
        return {rank * least + std::min(rank, spare), least + (rank < spare ? 1 : 0)};
    }

    /// Returns once every rank has come this far.
    void roll_call() {
        const verdict worst = compare(still_working);
        if (worst.status == still_working) return;
        verdict_ = worst;
        throw disbanded();
    }

    /// Each rank calls this once, last of all.
    verdict leave(int status) { return verdict_ ? *verdict_ : compare(status); }

    /// Adds the ranks' values, element by element, modulo 2^64.
    std::vector<uint64> sums(std::vector<uint64> values) {
        roll_call();
#ifdef SAMPLE_MPI
        if (size_ > 1) {
            MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()),
                          MPI_UNSIGNED_LONG_LONG, MPI_SUM, MPI_COMM_WORLD);
        }
#endif
        return values;
    }

    uint64 sum(uint64 value) { return sums({value})[0]; }

    /// Trades `before` with the previous rank and `after` with the next, each for as many values.
    template <class T>
    void trade_with_neighbours(std::vector<T>& before, std::vector<T>& after) {
        roll_call();
        // Even ranks start with the next and odd ones with the previous, so no queue forms.
        if (rank_ % 2 == 0) pass(after, rank_ + 1, rank_ + 1);
        pass(before, rank_ - 1, rank_ - 1);
        if (rank_ % 2 != 0) pass(after, rank_ + 1, rank_ + 1);
    }

    /// Brings each rank's `count` values to the leader, in order and a batch at a time. Their owner
    /// calls `read(range)` for a vector of them, and the leader passes it to `write`.
    template <class Read, class Write>
    void funnel(uint64 count, Read read, Write write) {
        for (int owner = 0; owner < size_; ++owner) {
            const uint64 total = sum(rank_ == owner ? count : 0);
            for (uint64 first = 0; first < total; first += funnel_batch) {
                const range part{first, std::min(funnel_batch, total - first)};
                decltype(read(part)) values;
                if (rank_ == owner) {
                    values = read(part);
                } else if (is_leader()) {
                    values.resize(part.count);
                }
                roll_call();
                if (owner != 0)
                    pass(values, is_leader() ? nobody : 0, is_leader() ? owner : nobody);
                if (is_leader()) write(values);
            }
        }
    }

    static constexpr uint64 funnel_batch = 1 << 20;

private:
    static constexpr int still_working = -1;

    verdict compare(int status) const {
        verdict worst{status, rank_};
#ifdef SAMPLE_MPI
        if (size_ > 1) MPI_Allreduce(MPI_IN_PLACE, &worst, 1, MPI_2INT, MPI_MAXLOC, MPI_COMM_WORLD);
#endif
        return worst;
    }

    /// Sends `values`, if there are any, and replaces them with those received.
    template <class T>
    void pass(std::vector<T>& values, [[maybe_unused]] int to, [[maybe_unused]] int from) const {
        if (values.empty()) return;
#ifdef SAMPLE_MPI
        const auto peer = [](int rank) { return rank == nobody ? MPI_PROC_NULL : rank; };
        // A long row has more bytes than an int can count.
        MPI_Datatype type = MPI_DATATYPE_NULL;
        MPI_Type_contiguous(sizeof(T), MPI_BYTE, &type);
        MPI_Type_commit(&type);
        MPI_Sendrecv_replace(values.data(), static_cast<int>(values.size()), type, peer(to), 0,
                             peer(from), 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Type_free(&type);
#endif
    }

#ifdef SAMPLE_MPI
    bool has_launcher_ = false;
#endif
    int rank_ = 0;
    int size_ = 1;
    int local_rank_ = 0;
    int local_size_ = 1;
    std::optional<verdict> verdict_;
};

}  // namespace sample
