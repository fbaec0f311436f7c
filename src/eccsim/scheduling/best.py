"""Gives a job with `schedule = "best"` its schedules: shipped, cached, or searched for now."""

import sys
import threading
from collections.abc import Iterable, Mapping
from functools import cache, partial
from typing import Any

from eccsim.engine import Engine
from eccsim.errors import ScheduleError
from eccsim.extras import is_installed
from eccsim.parallel import as_finished, engine_threads, usable_cores
from eccsim.progress import Progress, progress_bar
from eccsim.scheduling.problem import Answer, Problem
from eccsim.scheduling.store import SHIPPED, user_store

Document = dict[str, Any]

# Threads that need the same problem search for it once.
_searching = threading.Lock()
_looking_for_the_solver = threading.Lock()


class Problems:
    """The scheduling problems of one job's config."""

    def __init__(self, engine: Engine, job: Mapping[str, Any]) -> None:
        self.engine = engine
        self._subject = {key: job[key] for key in ("design", "config", "devices") if key in job}
        listed = engine.send({"command": "problems", **self._subject})["problems"]
        self.routines: dict[str, str] = {each["hash"]: each["routine"] for each in listed}

    def compiled(self, routine: str, *answers: Answer) -> Problem:
        """The routine as the engine compiles it; with no answer given, it anneals."""
        job = {"command": "problem", **self._subject, "routine": routine}
        return Problem.parse(self.engine.send(with_answers(job, answers)))

    def accepted(self, answer: Answer) -> Problem | None:
        try:
            return self.compiled(self.routines[answer.hash], answer)
        except ScheduleError:
            return None

    def solved(self, problem: Problem, effort: float = 1) -> Problem:
        """The problem with CP-SAT's schedule, if the engine finds that it is shorter."""
        if not problem.tasks or problem.words <= problem.lower_bound:
            return problem
        from eccsim.scheduling.solver import improve

        with progress_bar(f"solving {problem.routine}") as progress:

            def report(done: int, total: int) -> None:
                self.engine.raise_if_stopped()
                if progress:
                    progress(done, total)

            answers = improve(problem, effort, report)
        # The model knows nothing of storage, so the shortest answer may not fit.
        for answer in reversed(answers):
            if (better := self.accepted(answer)) and better.words < problem.words:
                return better
        return problem


def with_answers(job: Mapping[str, Any], answers: Iterable[Answer]) -> Document:
    return {**job, "schedules": [answer.to_dict() for answer in answers]}


def ask_best(engine: Engine, job: Mapping[str, Any], progress: Progress | None) -> Document:
    """The reply to `job`. If the checker refuses an answer, each is checked, and replaced."""
    problems = Problems(engine, job)
    try:
        return engine.send(with_answers(job, _answers(problems, trusting=True)), progress)
    except ScheduleError:
        return engine.send(with_answers(job, _answers(problems, trusting=False)), progress)


def _answers(problems: Problems, trusting: bool) -> list[Answer]:
    with _searching, engine_threads(problems.engine, usable_cores()) as pool:
        search = partial(_answer, problems, trusting=trusting)
        searches = dict(
            as_finished(lambda each: pool.submit(search, each), problems.routines, usable_cores)
        )
    # Out here, a refusal does not stop an engine that other jobs share.
    return [searches[each].result() for each in problems.routines]


def _answer(problems: Problems, problem_hash: str, trusting: bool) -> Answer:
    def known(answer: Answer | None) -> Answer | None:
        return answer if answer and (trusting or problems.accepted(answer)) else None

    solved, annealed = user_store(solved=True), user_store(solved=False)
    for store in (SHIPPED, solved):
        if answer := known(store.load(problem_hash)):
            return answer
    with _looking_for_the_solver:
        solving = _solver_is_there()
    if not solving and (answer := known(annealed.load(problem_hash))):
        return answer
    routine = problems.routines[problem_hash]
    with progress_bar(f"annealing {routine}"):
        problem = problems.compiled(routine)
    if solving:
        problem = problems.solved(problem)
    (solved if solving else annealed).save(problem.answer)
    return problem.answer


@cache
def _solver_is_there() -> bool:
    if is_installed("solver", "ortools.sat.python.cp_model"):
        return True
    print(
        'eccsim: OR-Tools is not installed, so schedule "best" stops at the built-in search; '
        "the `solver` extra installs it: pip install '.[solver]'",
        file=sys.stderr,
    )
    return False
