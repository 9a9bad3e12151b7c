from pylogic.core.executors import open_executor, ordered_map


def test_a_job_that_ends_its_worker_costs_only_its_own_result():
    jobs = ["1", "2", "__import__('os')._exit(1)", "4", "5"]
    with open_executor(2) as executor:
        assert list(ordered_map(executor, eval, jobs, lambda _: "fatal")) == [1, 2, "fatal", 4, 5]
