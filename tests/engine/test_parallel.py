import os
import threading
from dataclasses import dataclass, field, replace

import joblib
import pytest

from foldlab.catalog import Operator, Port, Trait
from foldlab.engine import Observer, Options, Stopped, run_plan
from foldlab.engine.parallel import fork, scheduler
from foldlab.engine.pools import local
from foldlab.engine.state import State
from foldlab.engine.stores import Records
from foldlab.messages import UserError
from foldlab.plan import bind
from support.blobs import blobs
from support.processes import catalog_with, given, op, process, run, sub, validation
from support.sweeps import SCORE, seeds, sweep

DATA = blobs(80, classes=3)


@pytest.fixture
def merges(monkeypatch):
    """Threads start at the first chance. The list says of each fork whether its work was kept."""
    monkeypatch.setattr(scheduler, "LARGE_CELLS", 0)
    monkeypatch.setattr(scheduler, "THREAD_SECONDS", 0)
    kept, merge = [], fork.ForkedWork.merge

    def recording(job, changes, state):
        kept.append(merge(job, changes, state))
        return kept[-1]

    monkeypatch.setattr(fork.ForkedWork, "merge", recording)
    return kept


def assert_same_on_two_cores(document):
    assert (
        run(document, Data=DATA, options=Options(jobs=2)).json()
        == run(document, Data=DATA, options=Options(jobs=1)).json()
    )


@pytest.mark.parametrize("seed", ["Validation.local_random_seed", "Process.random_seed"])
def test_seeds_run_side_by_side(merges, seed):
    assert_same_on_two_cores(sweep(seeds(9, seed), {"score": SCORE, "i": "operator.Loop.value.iteration"}))
    assert merges == [True] * 7


def test_iterations_that_share_the_generator_stay_in_order(merges):
    assert_same_on_two_cores(sweep({"Validation.number_of_validations": "2,3,4,5,6,7"}))
    assert merges == []


@pytest.mark.parametrize("value", ["Validation.value.applycount", "Loop.value.performance"])
def test_a_log_of_earlier_iterations_is_right(merges, value):
    assert_same_on_two_cores(sweep(seeds(8), {"earlier": f"operator.{value}"}))


def test_a_macro_carried_between_iterations(merges):
    inner = sub(
        op("set_macro", macro="trail", value="%{trail}x"),
        op("log", "Log", log={"m": "operator.set_macro.value.macro_value"}),
    )
    document = process(
        op("set_macro", "Start", macro="trail", value=""),
        given("Data"),
        op("loop", "Loop", inner, iterations=6),
        wires=["Data.output > Loop.input 1"],
    )
    assert run(document, Data=DATA, options=Options(jobs=2))["Log"]["m"].tolist() == [
        "x" * n for n in range(1, 7)
    ]
    assert merges == [True, False]


def test_an_error_shows_in_its_turn(merges):
    document = sweep({"Validation.number_of_validations": "2,3,4,500,5,600,6"}, use_local_random_seed=True)
    with pytest.raises(UserError, match=r"iteration 4 .* 500 folds") as caught:
        run(document, Data=DATA, options=Options(jobs=2))
    assert caught.value.operator == "Validation"


def test_a_forest_gets_the_same_seeds_on_any_number_of_cores(merges):
    forest = op("concurrency:parallel_random_forest", number_of_trees=3)
    assert_same_on_two_cores(sweep({"Validation.number_of_validations": "3,4"}, learner=forest))
    assert merges and all(merges)


def looped(function, traits=Trait.NONE, jobs=2):
    """Run an operator eight times in a loop."""
    probe = Operator("probe", "Probe", "", traits=traits)(lambda context: function(context) or {})
    loop = op("loop", "Loop", sub(op("probe")), iterations=8)
    return run_plan(bind(process(loop), catalog_with({}) | {"probe": probe}), Options(jobs=jobs))


@pytest.mark.parametrize(
    ("traits", "in_order"), [(Trait.NONE, False), (Trait.WRITES, True), (Trait.ORDERED, True)]
)
def test_an_operator_that_writes_runs_in_order(merges, traits, in_order):
    seen = set()
    looped(lambda _context: seen.add(threading.current_thread()), traits)
    assert (seen == {threading.current_thread()}) is in_order


def test_each_round_gives_its_learner_another_seed_on_any_number_of_cores(merges):
    alone, spread = [], []
    looped(lambda context: alone.append(context.seed()), Trait.LEARNS, jobs=1)
    looped(lambda context: spread.append(context.seed()), Trait.LEARNS)
    assert len(set(alone)) == 8 and sorted(spread) == sorted(alone) and merges


def test_a_new_field_of_the_state_merges_or_is_refused():
    def forked(container):
        @dataclass(frozen=True, eq=False)
        class Wider(State):
            notes: dict = field(default_factory=container)

        state = Wider.begin(bind(process(), catalog_with({})), Options(), Observer())
        work = fork.ForkedWork.of(state, lambda inner, item: inner.notes.setdefault(item, inner.position))
        assert work.merge(work([(0, "a"), (1, "b")]), state)
        return state.notes

    assert forked(Records) == {"a": (0,), "b": (1,)}
    for mutable in (dict, Observer, lambda: (1, Observer())):  # the last two can be hashed
        with pytest.raises(TypeError, match=r"State\.notes must be a Store"):
            forked(mutable)


def test_stop_ends_the_threads(merges):
    class Stopper(Observer):
        def progress(self, operator, done, total):
            if operator == "Loop" and done > 3:
                raise Stopped

    with pytest.raises(Stopped):
        run_plan(bind(sweep(seeds(100_000)), catalog_with({"Data": DATA})), Options(jobs=2), Stopper())
    workers = [thread for thread in threading.enumerate() if thread.name.startswith("ThreadPoolExecutor")]
    for thread in workers:
        thread.join(10)
    assert not any(thread.is_alive() for thread in workers)
    assert len(merges) < 10


@pytest.fixture
def processes(merges, monkeypatch):
    monkeypatch.setattr(scheduler, "LARGE_CELLS", 10**9)
    monkeypatch.setattr(scheduler, "PROCESS_SECONDS", 0)
    monkeypatch.setattr(local, "START_SECONDS", 0)
    monkeypatch.setattr(local, "IDLE_SECONDS", 5)
    monkeypatch.setattr(local.Processes, "ready", lambda pool: True)
    return merges


def test_small_tables_go_to_processes(processes):
    assert_same_on_two_cores(sweep(seeds(30), learner=op("default_model")))
    assert processes and all(processes)


def test_a_killed_process_loses_nothing(processes):
    main = os.getpid()
    fragile = Operator("fragile", "Fragile", "", outputs=[Port("out")])(
        lambda context: {"out": DATA} if os.getpid() == main else os._exit(1)
    )
    loop = op("loop", "Loop", sub(op("fragile"), wires=["fragile.out > output 1"]), iterations=9)
    plan = bind(process(loop, wires=["Loop.output 1 > result 1"]), catalog_with({}) | {"fragile": fragile})
    results = run_plan(plan, Options(jobs=2))
    assert len(results[0].items) == 9
    assert [warning.code for warning in results.warnings] == ["workers-lost"]


def test_the_calling_program_can_still_use_joblib(processes):
    run(sweep(seeds(30), learner=op("default_model")), Data=DATA, options=Options(jobs=2))
    assert processes and joblib.Parallel(n_jobs=2)(joblib.delayed(abs)(-n) for n in range(3)) == [0, 1, 2]


def test_an_operator_that_writes_without_saying_so_runs_in_order_too(merges, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seen = []
    looped(lambda context: seen.append((context.destination("out.csv"), threading.current_thread())))
    assert [thread for _path, thread in seen] == [threading.current_thread()] * 8


@pytest.mark.parametrize("nested", [False, True])
def test_a_search_on_the_same_splits_runs_side_by_side_and_keeps_each_rounds_choice(merges, nested):
    wires = ["input 1 > Inner.training", "Inner.averagable 1 > performance", "Inner.model > result 1"]
    inner = sub(validation(op("k_nn", "Near"), name="Inner", number_of_validations=3), wires=wires)
    node = op(
        "optimize_parameters_grid", "It", inner, parameters={"Near.k": "1,3,5,9,15,21"}, same_splits=True
    )
    wires = ["Data.output > It.input 1", "It.performance > result 1"]
    if nested:
        outer = validation(op("k_nn"), number_of_validations=6)
        training = sub(node, wires=["training > It.input 1", "It.result 1 > model"])
        node = replace(outer, subprocesses=(training, outer.subprocesses[1]))
        wires = ["Data.output > Validation.training", "Validation.averagable 1 > result 1"]
    assert_same_on_two_cores(process(given("Data"), node, wires=wires))
    assert merges and all(merges)
