"""Folders of answers, one JSON file a problem. A fault in one is never an error."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from eccsim import locations
from eccsim.errors import InputError
from eccsim.reading import read_json
from eccsim.scheduling.problem import Answer
from eccsim.writing import write_files


@dataclass(frozen=True)
class Store:
    folder: Path

    def load(self, problem_hash: str) -> Answer | None:
        path = self.folder / f"{problem_hash}.json"
        with suppress(InputError, OSError, ValueError):
            if path.is_file():
                answer = Answer.model_validate(read_json(path))
                if answer.hash == problem_hash and len(answer.cycles) == len(answer.forms):
                    return answer
        return None

    def save(self, answer: Answer) -> None:
        text = json.dumps(answer.to_dict(), separators=(",", ":")) + "\n"
        with suppress(InputError, OSError):
            write_files(self.folder, {f"{answer.hash}.json": text})


SHIPPED = Store(Path(__file__).resolve().parent / "solutions")


def user_store(solved: bool) -> Store:
    """Answers that no solver has seen are kept apart, so that installing it still improves them."""
    return Store(locations.cache() / ("solved" if solved else "annealed"))
