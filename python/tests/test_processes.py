"""Forks, exits, signals, and a lack of memory or stack. Whatever could crash runs in a child."""

import ctypes.util
import errno
import os
import signal
import subprocess
import sys
import textwrap

import numpy as np
import pytest
from crossrand import Generator


def run(script, **environment):
    """The script's output. It must end by itself, with no complaint."""
    done = subprocess.run(
        [sys.executable, "-W", "ignore", "-c", textwrap.dedent(script)],
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1", **environment},
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


@pytest.mark.skipif(not ctypes.util.find_library("gomp"), reason="there is no OpenMP runtime")
@pytest.mark.parametrize("order", ["draw, openmp", "openmp, draw"])
def test_either_side_of_a_fork_may_use_openmp(order):
    script = f"""
        import ctypes, os, signal
        gomp = ctypes.CDLL("libgomp.so.1", ctypes.RTLD_GLOBAL)
        def openmp():
            gomp.GOMP_parallel(gomp.omp_get_thread_num, None, 2, 0)
        def draw():
            import crossrand
            crossrand.Generator(seed=1, workers=3).normal(size=400_000)
        in_parent, in_child = {order}
        in_parent()
        if os.fork() == 0:
            signal.alarm(60)
            in_child()
            os._exit(0)
        print(os.wait()[1])
    """
    assert run(script) == ["0"]


def test_omp_num_threads_is_the_default_number_of_threads():
    script = """
        import crossrand, os
        for workers in (0, 3):
            crossrand.Generator(seed=1, workers=workers).normal(size=400_000)
            print(len(os.listdir("/proc/self/task")))
    """
    assert run(script, OMP_NUM_THREADS="1,1") == ["1", "3"]


@pytest.mark.skipif(not ctypes.util.find_library("gomp"), reason="there is no OpenMP runtime")
def test_openmp_binding_the_first_thread_does_not_confine_the_others():
    script = """
        import ctypes, os
        processors = len(os.sched_getaffinity(0))
        ctypes.CDLL("libgomp.so.1", ctypes.RTLD_GLOBAL)
        import crossrand
        crossrand.Generator(seed=1).normal(size=400_000)
        print(len(os.listdir("/proc/self/task")) == min(processors, 2))
    """
    assert run(script, OMP_PROC_BIND="true", OMP_NUM_THREADS="2") == ["True"]


def test_python_exits_beside_daemon_threads_that_draw(device):
    script = f"""
        import crossrand, threading, time
        def repeat(call, started):
            generator = crossrand.Generator("mtgp32", 1, "{device}", workers=2)
            while True:
                call(generator)
                started.set()
        for call in (
            lambda g: g.normal(size=10),
            lambda g: g.poisson(3, size=300_000),
            lambda g: g.discard(100_000, "normal"),
            lambda g: g.save(),
            lambda _: crossrand.Generator().shuffle(list(range(99_999))),
        ):
            started = threading.Event()
            threading.Thread(target=repeat, args=(call, started), daemon=True).start()
            started.wait()
        class Slow:
            def __del__(self, sleep=time.sleep):
                sleep(0.2)
        keeps_python_exiting = Slow()
        print("done")
    """
    assert run(script) == ["done"]


def test_a_lack_of_memory_is_a_memory_error():
    script = """
        import crossrand, ctypes, numpy, resource
        crossrand.BitGenerator(seed=1).random_raw()
        malloc = ctypes.CDLL(None).malloc
        malloc.restype = ctypes.c_void_p
        limits = resource.getrlimit(resource.RLIMIT_AS)
        resource.setrlimit(resource.RLIMIT_AS, (0, limits[1]))
        while malloc(1 << 19):
            pass
        for engine in ("mrg32k3a", "mtgp32"):
            try:
                crossrand.BitGenerator(engine, 1).random_raw()
            except MemoryError:
                print("refused")
        resource.setrlimit(resource.RLIMIT_AS, limits)
    """
    assert run(script) == ["refused"] * 2


@pytest.mark.skipif(os.sysconf("SC_THREAD_STACK_MIN") > 65536, reason="no stack is so small")
def test_every_engine_draws_on_a_small_stack():
    script = """
        import crossrand, threading
        def draw(engine):
            generator = crossrand.Generator(engine, 1, workers=2)
            generator.discard(5_000_001, "normal")
            normals = generator.normal(size=300_001)
            sums.append(normals.sum() + generator.exponential(size=999).sum())
        threading.stack_size(65536)
        for engine in crossrand.ENGINES:
            sums = []
            thread = threading.Thread(target=draw, args=(engine,))
            thread.start()
            thread.join()
            draw(engine)
            print(sums[0] == sums[1])
    """
    assert set(run(script)) == {"True"}


@pytest.fixture
def on_signal():
    """Calls a handler after 20 ms of CPU time, so that a busy machine changes nothing."""

    def install(handler):
        signal.signal(signal.SIGVTALRM, handler)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)

    yield install
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, signal.SIG_DFL)


@pytest.mark.parametrize(
    ("engine", "call"),
    [
        ("philox4x32_10", lambda g: g.gamma(0.5, size=10**8, dtype="float32")),
        ("xorwow", lambda g: g.gamma(0.5, size=10**8, dtype="float32")),
        ("mrg32k3a", lambda g: g.lognormal(size=2 * 10**8, dtype="float16")),
        ("mt19937", lambda g: g.permutation(10**8, dtype="int32")),
        ("pcg64dxsm", lambda g: g.discrete(np.ones(5_000_000), size=3)),
        ("mtgp32", lambda g: g.discard(2**40, "normal")),
    ],
)
def test_ctrl_c_leaves_the_generator_where_it_was(on_signal, engine, call):
    generator = Generator(engine, 1, workers=2)
    generator.normal(size=3)
    before = generator.save()
    on_signal(signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        call(generator)
    assert generator.save() == before


def test_a_handler_that_returns_may_save_and_the_call_goes_on(on_signal):
    generator, plain = Generator("xorwow", 1), Generator("xorwow", 1)
    saved = []
    on_signal(lambda *_: saved.append(generator.save()))
    values = generator.gamma(0.5, size=5_000_000)
    assert saved == [plain.save()]
    assert np.array_equal(values, plain.gamma(0.5, size=5_000_000))


def test_a_handler_cannot_draw_in_the_middle_of_a_call(on_signal, refuses):
    generator = Generator("mtgp32", 1)
    on_signal(lambda *_: generator.normal())
    refuses(generator, lambda g: g.discard(2**40, "normal"), RuntimeError, "middle of a call")


def test_save_writes_through_a_dangling_link(tmp_path):
    (tmp_path / "link").symlink_to("target")
    saved = Generator(seed=1).save(tmp_path / "link")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "target").read_bytes() == saved


@pytest.mark.parametrize("method", [Generator.save, Generator.load])
@pytest.mark.parametrize(
    ("name", "kind", "number"),
    [("absent/file", FileNotFoundError, errno.ENOENT), (".", IsADirectoryError, errno.EISDIR)],
)
def test_a_file_error_has_its_errno(tmp_path, method, name, kind, number):
    with pytest.raises(kind) as raised:
        method(Generator(seed=1), tmp_path / name)
    assert raised.value.errno == number
