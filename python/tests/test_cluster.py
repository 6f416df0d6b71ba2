import os
import signal

import joblib
import numpy as np
import shapcert
from distributed import Client, LocalCluster, WorkerPlugin


def test_a_killed_dask_worker_changes_no_bit(tmp_path):
    grave = tmp_path / "killed"

    class KillOne(WorkerPlugin):
        """Kills the first worker that has finished a batch and starts another."""

        finished = False

        def transition(self, key, start, finish, **details):
            self.finished |= start == "executing" and finish == "memory"
            if self.finished and finish == "executing":
                try:
                    grave.touch(exist_ok=False)
                except FileExistsError:
                    return
                os.kill(os.getpid(), signal.SIGKILL)

    random = np.random.default_rng(0)
    data = random.random((5000, 4)), random.random(5000), random.random((60, 4)), random.random(60)
    places = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **places) as cluster,
        Client(cluster) as client,
    ):
        client.register_plugin(KillOne())
        with joblib.parallel_config(backend="dask"):
            spread = shapcert.value(*data, batch_size=4)
    assert grave.exists()
    local = shapcert.value(*data)
    assert spread.values.tobytes() == local.values.tobytes()
    assert spread.errors.tobytes() == local.errors.tobytes()
