"""Crashes, hangs, kills and full disks lose no finished point, and mix in no other."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

import eccsim
from eccsim.engine import Engine
from shell import LAUNCHER, cli, script, write
from sweeps import GRID, GRID_TOML, count_runs, engine_with, read_rows

LAST = """*'"pipeline_depth": 4, "cores": 2'*)"""


def sweep(config=GRID, **options):
    return eccsim.sweep(config, **{"out": "out", "report": False, **options})


@pytest.fixture(scope="module")
def uninterrupted(tmp_path_factory):
    out = tmp_path_factory.mktemp("whole")
    sweep(out=out, jobs=1)
    return (out / "results.csv").read_bytes()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(process_id):
    try:
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_sweep_leaves_no_engine_and_resumes_to_the_same_file(number, uninterrupted):
    write("grid.toml", GRID_TOML)
    os.mkfifo("started")
    engine = engine_with(f"{LAST} sleep 300 & echo $! >started; wait ;;")
    with subprocess.Popen(
        [LAUNCHER, "sweep", "grid.toml", "--out", "out", "--jobs", "2", "--engine", engine],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            hanging = int(Path("started").read_text())
            wait_until(lambda: Path("out/points.jsonl").read_bytes().count(b"\n") == 5)
            with pytest.raises(eccsim.InputError, match="another sweep is running"):
                sweep()
        finally:
            process.send_signal(number)
        assert b"Traceback" not in process.communicate(timeout=120)[1]
    assert process.returncode == (130 if number == signal.SIGINT else -number)
    wait_until(lambda: not is_running(hanging))
    count_runs()
    assert sweep(jobs=5, engine=engine_with()).resumed == 5
    assert count_runs() == 1
    assert Path("out/results.csv").read_bytes() == uninterrupted


def test_a_full_disk_is_reported_and_then_resumed(uninterrupted):
    write("grid.toml", GRID_TOML)
    done = subprocess.run(
        [LAUNCHER, "sweep", "grid.toml", "--out", "out"],
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (7000, 7000)),
    )
    assert (done.returncode, "the same command resumes" in done.stderr) == (2, True)
    assert not Path("out/points.jsonl").read_bytes().endswith(b"\n")
    assert 0 < sweep().resumed < 6
    assert Path("out/results.csv").read_bytes() == uninterrupted
    assert sweep().resumed == 6


def test_a_damaged_line_is_simulated_again(uninterrupted):
    sweep()
    journal = Path("out/points.jsonl")
    text = journal.read_bytes().replace(b'"latency_cycles":1428', b'"latency_cycles":1429', 1)
    journal.write_bytes(b"\0\xff\n[]\n" + text)
    assert sweep().resumed == 5
    assert Path("out/results.csv").read_bytes() == uninterrupted


def test_a_crash_is_a_failed_row_that_is_tried_again(uninterrupted):
    write("grid.toml", GRID_TOML)
    engine = engine_with(f"{LAST} echo '=last words' >&2; kill -KILL $$ ;;")
    done = cli("sweep", "grid.toml", "--out", "out", "--engine", engine, status=1)
    assert "last words" in done.stdout
    assert [row["status"] for row in read_rows("out")] == ["ok"] * 5 + ["failed"]
    assert sweep().resumed == 5
    assert Path("out/results.csv").read_bytes() == uninterrupted


def test_a_first_point_that_crashes_the_checks_too_is_only_a_failed_row():
    body = f"""job=$(cat); case $job in *B-233*) kill -KILL $$ ;; esac
    printf %s "$job" | "{Engine().path}" """
    config = {"design": "gf2m", "sweep": {"curve": ["B-233", "B-163"]}}
    rows = sweep(config, engine=script("engine", body)).rows
    assert [row.status for row in rows] == ["failed", "ok"]


@pytest.mark.parametrize("hang", ["sleep 300", "exec 2>&-; sleep 300"])
def test_a_hang_is_a_failed_row(hang):
    (row,) = sweep("gf2m", engine=engine_with(f"*) {hang} ;;"), timeout=0.3).rows
    assert (row.status, "time limit of 0.3 s" in row.reason) == ("failed", True)


def test_a_wrong_result_is_a_failed_row_and_never_the_best():
    result = sweep("gf2m", engine=engine_with(edit='s/"verified":true/"verified":false/'))
    assert (result.rows[0].status, result.rows[0].pareto, result.best) == ("failed", False, None)


def test_a_machine_that_cannot_be_built_is_an_infeasible_row():
    refuse = """echo '{"error": {"kind": "infeasible", "message": "no room"}}'; exit 2"""
    result = sweep(engine=engine_with(f"{LAST} {refuse} ;;"))
    assert (result.rows[5].status, result.rows[5].reason) == ("infeasible", "no room")
    assert result.passed


def test_other_results_are_replaced_only_on_request(uninterrupted):
    sweep()
    wider = {**GRID, "sweep": {**GRID["sweep"], "cores": [1, 2, 3]}}
    rebuilt = engine_with(edit='s/"build":"/"build":"x/')
    with pytest.raises(eccsim.InputError, match=r"another config \(cores was \[1, 2\]\)"):
        sweep(wider)
    with pytest.raises(eccsim.InputError, match=r"another config \(curve was unset"):
        sweep(curve="B-233")
    with pytest.raises(eccsim.InputError, match="another version of the models"):
        sweep(engine=rebuilt)
    with pytest.raises(eccsim.InputError, match="holds a sweep"):
        eccsim.reproduce("fourq-asic", out="out")
    assert Path("out/results.csv").read_bytes() == uninterrupted
    assert sweep(wider, overwrite=True).resumed == 6
    assert sweep(overwrite=True, engine=rebuilt).resumed == 0


def test_a_results_file_of_unknown_origin_is_kept():
    write("out/results.csv", "mine")
    with pytest.raises(eccsim.InputError, match="--overwrite"):
        sweep()
    assert [(path.name, path.read_text()) for path in Path("out").iterdir()] == [
        ("results.csv", "mine")
    ]


def test_an_engine_that_is_rebuilt_halfway_stops_the_sweep():
    def rebuild(done, _total):
        if done == 1:
            engine_with(edit='s/"build":"/"build":"x/', name="new").replace("engine")

    with pytest.raises(eccsim.InputError, match="rebuilt"):
        sweep(engine=engine_with(), progress=rebuild, jobs=1)
    assert sweep().resumed == 1
