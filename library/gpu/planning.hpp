// A kernel's *job* is all that it needs to know of the position. The host works it out, or for a
// resident source a one-thread kernel does, just ahead of the kernel that draws.
//
// A position type supplies `job`, `job_for(movement)`, and on the device `drop(movement)`, which
// leaves a partly used unit, and `pass(movement)`, for what the drawing kernel does not move
// itself.
#pragma once

#include "../backend/linear_position.hpp"
#include "../support/fetched.hpp"
#include "output.hpp"

namespace crossrand::gpu {

template <class Job>
struct planned {
    Job given;
    const Job* resident;

    /// `part(job)`, for a job that is too large to copy.
    template <class Part>
    __device__ __forceinline__ auto get(Part part) const {
        auto wanted = part(given);
        if (resident != nullptr) wanted = fetched(part(*resident));
        return wanted;
    }

    __device__ __forceinline__ Job get() const {
        return get([](const Job& job) -> const Job& { return job; });
    }
};

template <class Position>
struct resident_position {
    cursor at;
    Position position;
    typename Position::job next;
};

template <class Position>
__global__ void plan_kernel(uint64 /*blocks*/, resident_position<Position>* now, call wanted) {
    if (now->at.must_leave_unit(wanted)) now->position.drop(now->at.leave_unit());
    const movement move = now->at.take(wanted);
    now->next = now->position.job_for(move);
    now->position.pass(move);
}

template <class Position>
class planned_source : public device_source {
protected:
    using job = typename Position::job;

    /// Moves a resident position, so it is called once for a movement.
    planned<job> plan(const movement& move, const execution& how) {
        if (!is_replayable()) return {host_position().job_for(move), nullptr};
        launch(plan_kernel<Position>, 1, 1, how, resident(), move.asked());
        return {{}, &resident()->next};
    }

    resident_position<Position>* resident() const {
        return reinterpret_cast<resident_position<Position>*>(memory_.words);
    }

    const uint32* resident_used() const final {
        return is_replayable() ? &resident()->at.used : nullptr;
    }

    virtual Position host_position() const = 0;
    virtual void adopt(const Position& /*fetched*/) {}

    void send_position(const execution& how) override {
        const resident_position<Position> now{cursor_, host_position(), {}};
        allocate(memory_, sizeof now / sizeof(uint32));
        upload(memory_.words, &now, sizeof now, how);
    }

    void fetch_position(const execution& how) final {
        resident_position<Position> now{cursor_, host_position(), {}};
        download(&now, memory_.words, sizeof now, how);
        cursor_ = now.at;
        adopt(now.position);
    }

private:
    device_words memory_;
};

/// For a position that is an `engine` and nothing else.
template <class Position, class Engine = decltype(Position::engine)>
class planned_linear_source : public linear_position<Engine, planned_source<Position>> {
protected:
    Position host_position() const final { return {this->engine_}; }
    void adopt(const Position& fetched) final { this->engine_ = fetched.engine; }

    void skip(const movement& wanted, const execution& how) final {
        if (this->is_replayable()) this->plan(wanted, how);
        move_past(wanted, how);
    }

    /// Follows each `plan`.
    void move_past(const movement& wanted, const execution& how) {
        if (this->is_replayable()) return jump_resident(wanted, how);
        planned_linear_source::linear_position::skip(wanted, how);
    }

    virtual void jump_resident(const movement& /*wanted*/, const execution& /*how*/) {}
};

/// An engine that one thread can move any distance.
template <class Engine>
struct engine_position {
    Engine engine;

    __device__ void drop(const movement& move) { pass(move); }
    __device__ void pass(const movement& move) {
        for (uint32 i = 0; i < move.shape.steps; ++i) engine.discard(move.units);
    }
};

/// Such an engine, whose kernel starts from its state.
template <class Engine>
struct state_position : engine_position<Engine> {
    struct job {
        window output;
        typename Engine::state_type start;
    };

    __host__ __device__ job job_for(const movement& move) const {
        return {window::of(move), this->engine.state()};
    }
};

/// A position in the source's memory, which the drawing kernel moves.
struct memory_position {
    struct job {
        window output;
        uint64 first;
        uint64 units;
        uint64 touched;
    };

    __host__ __device__ static job job_for(const movement& move) {
        return {window::of(move), move.first, move.units, move.units_touched()};
    }
    __device__ static void pass(const movement& /*move*/) {}
};

using units_job = planned<memory_position::job>;

}  // namespace crossrand::gpu
