"""A cluster that outlives its client."""

import importlib
import os
import sys

import pytest
from helpers import rules_of

from gofish_rules.arena import MatchStopped, match

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("dask")]


@pytest.fixture(scope="module")
def client():
    import dask
    from dask.distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=50, **local) as cluster,
        Client(cluster) as client,
    ):
        yield client


def on(client, bots, **options):
    """Play on one worker, so that the next match finds what this one left there."""
    worker = min(client.nthreads())
    return match(bots, games=4, seed=1, executor=client.get_executor(workers=[worker]), **options)


def test_a_cluster_gives_the_same_result(client):
    seated, options = ["listener", "forgetful", "random"], {"games": 90, "seed": 3}
    spread = match(seated, rules_of("kids"), executor=client.get_executor(), **options)
    assert spread == match(seated, rules_of("kids"), **options)


def test_a_time_limit_works_on_a_cluster(client, folder):
    result = on(client, [folder("exits", "os._exit(1)"), "random"], time_limit=60)
    assert result.standings[0].forfeits == 4


def test_an_edited_file_is_played_as_edited(client, folder):
    for answer in "ab":
        result = on(client, [folder("mine", result=repr(answer)), "random"])
        assert f"it chose '{answer}'" in result.faults[0].reason


def test_a_worker_needs_no_copy_of_the_file(client, folder):
    gone = folder("gone", top="os.path.exists(__file__) and os.remove(__file__)")
    assert on(client, [gone, "random"]).faults == ()


def test_a_worker_that_lacks_an_import_gives_an_error_and_no_forfeits(client, folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "only_here", os)
    with pytest.raises(MatchStopped, match="No module named 'only_here'"):
        on(client, [folder("needy", top="import only_here"), "random"])


def test_a_worker_with_an_old_version_of_a_module_refuses_to_play(client, folder, request):
    request.addfinalizer(lambda: sys.modules.pop("tactics"))
    folder("tactics")
    seated = [folder("mine", top="import tactics"), "random"]
    on(client, seated)
    folder("tactics", result="None")
    importlib.reload(sys.modules["tactics"])
    with pytest.raises(MatchStopped, match="another version of the module 'tactics'"):
        on(client, seated)


def test_a_killed_worker_gives_an_error_with_the_seed(client, folder):
    seated = [folder("exits", "os._exit(1)"), "random"]
    with pytest.raises(MatchStopped, match=r"KilledWorker.*time_limit.*seed 5\.") as caught:
        match(seated, games=2, seed=5, executor=client.get_executor())
    assert caught.value.result.games == 0
