"""A teacher's notes and three essays on them, all model-written."""

from benchmarks.marking import CASES
from utils.files import read_toml

_TOPIC = read_toml(CASES)["topic"][0]
QUESTION, NOTES = _TOPIC["question"], _TOPIC["notes"]
GOOD, MISTAKEN, INVENTED = (essay["text"] for essay in _TOPIC["essay"])
